//! Grades every answer of some inputs.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_check::Verdict;

use crate::base::error::{Error, quote};
use crate::base::hint::Hint;
use crate::base::options::{Answers, Options};
use crate::base::record::Record;
use crate::input::Input;
use crate::records::run_names::Rank;
use crate::report::grade::{By, Graded, Score};
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::report::tally::GradeCounts;
use crate::run::apart::Apart;
use crate::run::listener::{Listener, Notice};
use crate::run::state::Run;
use crate::scan::step::{Screen, ScreenedAnswers};

impl<L: Listener> Run<'_, L> {
    /// Grades the answers that stand beside their puzzles. The rest is as in [`Run::check`].
    pub fn grade<T: Send>(
        mut self,
        inputs: &[Input],
        prepare: impl Fn(&Graded) -> T + Sync,
        mut visit: impl FnMut(&mut L, &Graded, T),
    ) -> Summary<GradeCounts> {
        let (settings, by) = (self.settings, &self.settings.by[..]);
        let options = Options { answers: Some(Answers::Beside), ..self.grading_options() };
        let mut counts = GradeCounts::new(!by.is_empty());
        for input in inputs {
            self.each_file(input, settings.selection(&options), |run, source, reader| {
                let judge = |record: &Record| {
                    let score = Score::new(record, record.found_answer());
                    let graded =
                        Graded::beside(Located { source, record }, score, by, settings.explainer());
                    let is_shown = settings.reports_all || !graded.passed();
                    Some((score, is_shown.then(|| prepare(&graded))))
                };
                let judge = |records: &[Record]| records.iter().map(judge).collect();
                run.scan(reader, by.is_empty().then_some(Screen::Valid), judge, |run, step| {
                    let ScreenedAnswers { puzzles, have_solutions } = step.screened_answers;
                    puzzles.into_iter().for_each(|it| counts.add_screened(it, have_solutions));
                    for (record, (score, prepared)) in step.kept {
                        let graded = Graded::beside(
                            Located { source, record: &record },
                            score,
                            by,
                            settings.explainer(),
                        );
                        counts.add(&graded);
                        if let Some(prepared) = prepared {
                            visit(run.listener, &graded, prepared);
                        }
                    }
                })
            });
            counts.answer_columns.extend(self.settle_answer_columns(input));
        }
        self.finish_grades(counts)
    }

    /// Grades the `answers` of one input, which are matched in order or by id with the `puzzles`
    /// of another.
    pub fn grade_apart(
        mut self,
        puzzles: &Input,
        answers: &Input,
        mut visit: impl FnMut(&mut L, &Graded),
    ) -> Summary<GradeCounts> {
        let mut counts = GradeCounts::new(!self.settings.by.is_empty());
        let apart = Apart { puzzles, answers, options: self.grading_options() };
        let matched = apart.grade(&mut self, |run, graded| {
            counts.add(graded);
            if let Some(fault) = graded.unchecked_rules() {
                let place = graded.at.record.place();
                let error = Error::at(place, fault.message).with_hint(Hint::ignore_unchecked());
                run.tell(Notice::Undecided { source: graded.at.source.into(), error });
            }
            if run.settings.reports_all || !graded.passed() {
                visit(run.listener, graded);
            }
        });
        matched.unwrap_or_else(|error| self.trouble(None, error));
        counts.answer_columns = self.settle_answer_columns(answers);
        self.finish_grades(counts)
    }

    fn grading_options(&self) -> Options {
        let mut columns = self.settings.by.iter().filter_map(By::column).map(String::from);
        Options {
            group_column: columns.next(),
            more_group_columns: columns.collect(),
            id_column: self.settings.id_column.clone(),
            ..self.settings.options.clone()
        }
    }

    /// The columns of `input` that were graded. If records differ in that, some of them have lost
    /// their reply, and what stands in for it may be a stored solution.
    fn settle_answer_columns(&mut self, input: &Input) -> BTreeSet<String> {
        let mut columns = std::mem::take(&mut self.answer_columns);
        let fields: BTreeSet<_> =
            columns.iter().filter_map(|path| path.split('.').next()).collect();
        if let [first, second, ..] = Vec::from_iter(&fields)[..]
            && !fields.iter().all(|field| Rank::is_plain(field.as_bytes()))
        {
            let (first, second) = (quote(first), quote(second));
            let message =
                format!("some records have their answer under {first}, and some under {second}");
            self.trouble(
                Some(&input.name()),
                Error::new(message).with_hint(Hint::option("answer-column")),
            );
        }
        // A column with no name has the number that the user gave.
        if columns.remove("") {
            columns.extend(self.settings.options.answer_column.clone());
        }
        columns
    }

    fn finish_grades(mut self, counts: GradeCounts) -> Summary<GradeCounts> {
        let (answers, correct) = (counts.total.answers(), counts.total.of(Verdict::Correct));
        if answers > 0 && counts.groups.as_ref().is_some_and(BTreeMap::is_empty) {
            self.trouble(None, Error::new("--by names a column or key, and this input has none"));
        }
        self.finish(counts, answers, correct)
    }
}
