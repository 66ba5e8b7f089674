//! Grades every answer of some inputs.

use std::collections::BTreeMap;

use sudoku_check::Verdict;

use crate::base::error::Error;
use crate::base::options::Answers;
use crate::base::options::Options;
use crate::base::record::Record;
use crate::input::Input;
use crate::report::grade::{Answer, GradeCounts, Graded};
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::run::answers_apart;
use crate::run::listener::Listener;
use crate::run::state::Run;
use crate::scan::step::Screen;

impl<L: Listener> Run<'_, L> {
    /// Grades the answers that stand beside their puzzles. The rest is as in [`Run::check`].
    pub fn grade<T: Send>(
        mut self,
        inputs: &[Input],
        prepare: impl Fn(&Graded) -> T + Sync,
        mut visit: impl FnMut(&mut L, &Graded, T),
    ) -> Summary<GradeCounts> {
        let (settings, mut counts) = (self.settings, self.no_grades());
        let options = Options { answers: Some(Answers::Beside), ..settings.options.clone() };
        for input in inputs {
            self.each_file(input, settings.selection(&options), |run, source, reader| {
                let keep = |record: &Record| {
                    let at = Located { source, record };
                    let graded = Graded::new(at, Answer::beside(at));
                    let prepared =
                        (settings.reports_all || !graded.passed()).then(|| prepare(&graded));
                    (prepared.is_some() || record.group().is_some())
                        .then_some((graded.grade, prepared))
                };
                let judge = |records: &[Record]| records.iter().map(keep).collect();
                run.scan(reader, Some(Screen::Valid), judge, |run, step| {
                    counts.add_correct(step.passed);
                    for (record, (grade, prepared)) in step.kept {
                        counts.add(&record, grade.verdict);
                        if let Some(prepared) = prepared {
                            let at = Located { source, record: &record };
                            let graded = Graded { at, answer: Answer::beside(at), grade };
                            visit(run.listener, &graded, prepared);
                        }
                    }
                })
            });
        }
        self.finish_grades(counts)
    }

    /// Grades the `answers` of one input, matched in order with the `puzzles` of another.
    pub fn grade_apart(
        mut self,
        puzzles: &Input,
        answers: &Input,
        mut visit: impl FnMut(&mut L, &Graded),
    ) -> Summary<GradeCounts> {
        let mut counts = self.no_grades();
        let matched = answers_apart::match_up(&mut self, puzzles, answers, |run, graded| {
            counts.add(graded.at.record, graded.grade.verdict);
            if run.settings.reports_all || !graded.passed() {
                visit(run.listener, graded);
            }
        });
        matched.unwrap_or_else(|error| self.trouble(None, error));
        self.finish_grades(counts)
    }

    fn no_grades(&self) -> GradeCounts {
        let groups = self.settings.options.group_column.as_ref().map(|_| BTreeMap::new());
        GradeCounts { groups, ..GradeCounts::default() }
    }

    fn finish_grades(mut self, counts: GradeCounts) -> Summary<GradeCounts> {
        let (answers, correct) = (counts.total.answers(), counts.total.of(Verdict::Correct));
        if answers > 0 && counts.groups.as_ref().is_some_and(BTreeMap::is_empty) {
            self.trouble(None, Error::new("--by names a column or key, and this input has none"));
        }
        self.finish(counts, answers, correct)
    }
}
