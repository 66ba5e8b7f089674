//! Is each answer right for its puzzle?

pub(crate) mod by;
pub(crate) mod graded;
mod interval;
pub(crate) mod separate;
pub(crate) mod tally;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use sudoku_check::Verdict;
use sudoku_check_formats::{
    Error, Hint, Input, Object, Options, Record, Refusal, Role, Screen, ScreenedAnswers, Sieve,
    agree_on_answers,
};

use crate::driver::Driver;
use crate::event::{Event, Notice};
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::settings::Settings;
use by::By;
use graded::{Graded, grade_of};
use tally::{GradeCounts, fingerprint};

/// A puzzle that was put to a model, whose answer comes from elsewhere.
const ASKED: &[Role] = &[Role::Puzzle, Role::Prompt, Role::Reference, Role::Id];

/// Grades the answers that stand beside their puzzles in `inputs`. Only those that are not correct
/// get results, unless [all are wanted](Settings::reports_all).
///
/// ```
/// use std::ops::ControlFlow;
/// use sudoku_check_jobs::{Input, Settings, grade};
///
/// let log = r#"{"puzzle": "..343412..434321", "response": "It is 2134 3412 1243 4321"}"#;
/// let summary = grade(&[Input::Board(log.into())], &Settings::default(), |_| ControlFlow::Continue(()));
/// assert_eq!(summary.counts.total.accuracy(), 1.0);
/// ```
pub fn grade(
    inputs: &[Input],
    settings: &Settings,
    mut hear: impl FnMut(Event<Graded>) -> ControlFlow<()>,
) -> Summary<GradeCounts> {
    let mut driver = Driver::new(settings, &mut hear);
    let (options, screen) =
        (grouped(settings, Role::ANSWERED), settings.by.is_empty().then_some(Screen::Valid));
    let judge = |records: &[Record]| {
        records
            .iter()
            .map(|record| Some((grade_of(record, &settings.solver), fingerprint(record))))
            .collect()
    };
    let mut counts = GradeCounts::new(!settings.by.is_empty());
    for input in inputs {
        driver.each_file(input, settings.selection(&options), |driver, source, reader| {
            driver.scan(reader, Sieve { screen, ..Sieve::default() }, judge, |driver, step| {
                let ScreenedAnswers { puzzles, have_solutions, .. } = step.screened_answers;
                puzzles.into_iter().for_each(|puzzle| counts.add_screened(puzzle, have_solutions));
                let graded = step.kept.into_iter().map(|(record, (grade, puzzle))| {
                    (Graded::new(Located::new(source, record), None, grade, settings), puzzle)
                });
                driver.tally(graded, &mut counts);
            })
        });
        counts.answer_columns.extend(driver.take_answer_columns(&input.name()));
    }
    driver.finish_grades(counts)
}

/// Grades one `reply`: a board, free text, a chat or an API's response. The `puzzle` may stand in
/// a prompt or a record. A stored `solution` gives the share of cells that match it, and the verdict
/// where rules that are not checked leave none.
///
/// ```
/// let (puzzle, reply) = ("..343412..434321", "<answer>2134 3412 1243 4321</answer>");
/// assert!(sudoku_check_jobs::grade_one(puzzle.into(), reply.into(), None, &Default::default())?.passed());
/// # Ok::<(), sudoku_check_jobs::formats::Refusal>(())
/// ```
///
/// # Errors
/// If a value is not the kind of thing that it should be, or the puzzle may have rules that are
/// not checked and has no solution stored. A damaged puzzle or answer is a verdict, and no error.
pub fn grade_one(
    puzzle: Object,
    reply: Object,
    solution: Option<Object>,
    settings: &Settings,
) -> Result<Graded, Refusal> {
    let options = match settings.options.roles {
        Some(ASKED) => Cow::Borrowed(&settings.options),
        _ => Cow::Owned(settings.options_for(ASKED)),
    };
    let record = puzzle.answered(reply, solution, &options)?;
    let grade = grade_of(&record, &settings.solver);
    let graded = Graded::new(Located::nowhere(record), None, grade, settings);
    graded.unchecked_rules().map_or(Ok(graded), |error| Err(Refusal::Unsettled(error)))
}

impl Settings {
    /// Has the options read puzzles as [`grade_one`] does, which spares each such call a copy of them.
    pub fn expect_prompts(&mut self) {
        self.options.roles = Some(ASKED);
    }
}

/// The options for reading these `roles`, and the columns that grades are grouped by.
fn grouped(settings: &Settings, roles: &'static [Role]) -> Options {
    let mut options = settings.options_for(roles);
    options.group_columns = settings.by.iter().filter_map(By::column).collect();
    options
}

impl Driver<'_, Graded> {
    /// Counts some `grades`, each with its puzzle's fingerprint, and hands on those that are wanted.
    fn tally(
        &mut self,
        grades: impl IntoIterator<Item = (Graded, Option<u64>)>,
        counts: &mut GradeCounts,
    ) {
        let reported = |(graded, puzzle): (Graded, _)| {
            if counts.has_seen(graded.reply(), puzzle) {
                self.coverage.passed_over += 1;
                return None;
            }
            counts.add(&graded, puzzle);
            // The reader has told of a plain sign, if it had the answer too.
            let is_told =
                graded.at.record.has_unchecked_rule() && std::ptr::eq(graded.reply(), &graded.at);
            if let Some(error) = graded.unchecked_rules().filter(|_| !is_told) {
                self.tell(Notice::Undecided { source: graded.at.source.to_string(), error });
            }
            (self.settings.reports_all || !graded.passed()).then_some(graded)
        };
        let results = grades.into_iter().filter_map(reported).collect();
        self.report(results);
    }

    /// The columns that were graded in the input called `name`.
    fn take_answer_columns(&mut self, name: &str) -> BTreeSet<String> {
        let mut columns = std::mem::take(&mut self.answer_columns);
        if let Err(error) = agree_on_answers(columns.iter().map(String::as_str)) {
            self.trouble(Some(name), error);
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
            let error =
                Error::new("the grades are grouped by a column or key, and this input has none");
            self.trouble(
                None,
                error.with_hint(Hint::setting("by", "@source").after("to group them by file")),
            );
        }
        self.finish(counts, answers, correct)
    }
}
