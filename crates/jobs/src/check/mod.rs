//! Is each board right?

pub(crate) mod checked;
pub(crate) mod outcome;
pub(crate) mod report;
mod trial;

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;
use sudoku_check::Require;
use sudoku_check_formats::{Input, Object, Record, Refusal, Role, Screen, Selection, Sieve};

use crate::book::entry::Pairing;
use crate::book::scan::BoardJob;
use crate::driver::Driver;
use crate::event::Event;
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::settings::Settings;
use checked::Checked;
use outcome::Outcome;
use trial::SearchTrial;

/// Checks every board of `inputs`. Only those that fail get results, unless
/// [all are wanted](Settings::reports_all).
///
/// ```
/// use std::ops::ControlFlow;
/// use sudoku_check_jobs::{Event, Exit, Input, Settings, check};
///
/// let input = Input::Board("12..34..........\n11..34......3...\n".into());
/// let summary = check(&[input], &Settings::default(), |event| {
///     if let Event::Results(failures) = event {
///         assert_eq!(failures[0].address().line, Some(2));
///     }
///     ControlFlow::Continue(())
/// });
/// assert_eq!((summary.exit, summary.counts.failed), (Exit::Failed, 1));
/// ```
pub fn check(
    inputs: &[Input],
    settings: &Settings,
    mut hear: impl FnMut(Event<Checked>) -> ControlFlow<()>,
) -> Summary<CheckCounts> {
    let mut driver = Driver::new(settings, &mut hear);
    let options = settings.options_for(Role::BOARDS);
    let selection = Selection { skips_git_ignored: true, ..settings.selection(&options) };
    let mut counts = CheckCounts::default();
    let job = Check { settings, trial: Arc::new(SearchTrial::new(settings)) };
    counts.paired = driver.each_board(inputs, selection, &job, |driver, source, step| {
        counts.add_passed(step.passed);
        let result = |(record, outcome)| {
            let checked = Checked::new(Located::new(source, record), outcome, settings);
            counts.add(&checked);
            if checked.outcome.as_ref().is_some_and(|outcome| outcome.is_unsure) {
                driver.unsure(&checked.at);
            }
            checked.limit().into_iter().for_each(|limit| driver.undecided(&checked.at, limit));
            checked
        };
        let results = step.kept.into_iter().map(result).collect();
        driver.report(results);
    });
    let CheckCounts { boards, passed, .. } = counts;
    driver.finish(counts, boards, passed)
}

struct Check<'a> {
    settings: &'a Settings,
    trial: Arc<SearchTrial>,
}

impl BoardJob for Check<'_> {
    type Verdict = Option<Box<Outcome>>;

    fn sieve(&self) -> Sieve {
        let (screen, trial) = match self.settings.require {
            Require::Valid => (Some(Screen::Valid), None),
            Require::Solved => (Some(Screen::Solved), None),
            _ if self.trial.is_resting() => (None, None),
            _ => (Some(Screen::Valid), Some(Arc::clone(&self.trial) as _)),
        };
        Sieve { screen, trial, ..Sieve::default() }
    }

    fn judge(
        &self,
        records: &[Record],
        pairings: &[Option<Arc<Pairing>>],
    ) -> Vec<Option<Self::Verdict>> {
        let Settings { require, solver, reports_all, .. } = self.settings;
        let verdicts = Outcome::of_each(records, pairings, *require, solver, |_, outcome| {
            let is_reported = *reports_all || !outcome.as_ref().is_some_and(Outcome::passed);
            is_reported.then(|| outcome.map(Box::new))
        });
        // While trials go on, only their failures come here.
        if self.trial.is_resting() {
            self.trial.note(verdicts.iter().flatten().count(), verdicts.len());
        }
        verdicts
    }
}

/// Checks one board or record, in any layout.
///
/// ```
/// let checked = sudoku_check_jobs::check_one("11..34......3...".into(), &Default::default())?;
/// assert_eq!(checked.diagnostics(false)[0].messages[0].place.column(), Some(2));
/// # Ok::<(), sudoku_check_jobs::formats::Refusal>(())
/// ```
///
/// # Errors
/// If `board` is not exactly one whole puzzle.
pub fn check_one(board: Object, settings: &Settings) -> Result<Checked, Refusal> {
    Ok(Checked::of(board.into_record(&settings.options)?, settings))
}

impl Checked {
    /// As [`check_one`] for a record that has been read, or a [`Board`](sudoku_check::Board). This
    /// links no reader into a program.
    pub fn of(record: impl Into<Record>, settings: &Settings) -> Self {
        let (record, Settings { require, solver, .. }) = (record.into(), settings);
        let mut outcomes =
            Outcome::of_each(std::slice::from_ref(&record), &[], *require, solver, |_, it| it);
        Self::new(Located::nowhere(record), outcomes.pop().flatten().map(Box::new), settings)
    }
}

/// How the records of a check stand.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckCounts {
    /// Every record.
    pub boards: u64,
    /// Those that meet the requirement.
    pub passed: u64,
    /// All the others, the malformed and the undecided too.
    pub failed: u64,
    /// Those that are no board.
    pub malformed: u64,
    /// The solutions that stand apart from their puzzles, and were checked against them.
    pub paired: u64,
    /// Those with no verdict.
    #[serde(skip)]
    pub undecided: u64,
}

impl CheckCounts {
    fn add_passed(&mut self, boards: u64) {
        self.boards += boards;
        self.passed += boards;
    }

    fn add(&mut self, checked: &Checked) {
        self.boards += 1;
        self.passed += u64::from(checked.passed());
        self.failed += u64::from(!checked.passed());
        self.malformed += u64::from(checked.outcome.is_none());
        let is_unsure = checked.outcome.as_ref().is_some_and(|outcome| outcome.is_unsure);
        self.undecided += u64::from(is_unsure || checked.limit().is_some());
    }
}
