//! Is each board right?

use serde::Serialize;
use sudoku_check::{Board, Limit, Report, Require, Solutions, Solver, Status};

use crate::base::hint::Hint;
use crate::base::record::{Malformed, Record};
use crate::report::advice;
use crate::report::diagnostic::Diagnostic;
use crate::report::fields::{Notation, NotedCell, Text, Violations};
use crate::report::located::Located;

/// How a well-formed record stands.
pub(crate) struct Outcome {
    puzzle: Report,
    solution: Option<Status>,
}

impl Outcome {
    /// The outcome of each record, or `None` for one that is malformed.
    pub fn of_each(
        records: &[Record],
        require: Require,
        solver: &Solver,
    ) -> impl Iterator<Item = Option<Self>> {
        let puzzles = records.iter().filter_map(|record| Some(&**record.puzzle().ok()?));
        let mut reports = solver.check_many(puzzles, require).into_iter();
        records.iter().map(move |record| {
            let puzzle = record.puzzle().ok()?;
            let solution = record.solution().map(|solution| solution.status_for(puzzle));
            Some(Self { puzzle: reports.next()?, solution })
        })
    }

    pub fn report(&self) -> &Report {
        &self.puzzle
    }

    pub fn has_wrong_solution(&self) -> bool {
        self.solution.is_some_and(|status| status != Status::Solved)
    }
}

/// A record that has been checked.
#[non_exhaustive]
pub struct Checked<'a> {
    pub at: Located<'a>,
    pub(crate) outcome: Option<&'a Outcome>,
    pub(crate) require: Require,
    pub(crate) solver: &'a Solver,
}

impl<'a> Checked<'a> {
    pub fn passed(&self) -> bool {
        self.outcome.is_some_and(|outcome| outcome.puzzle.passed && !outcome.has_wrong_solution())
    }

    /// The most that is known of a record that passed, in a word.
    pub fn merit(&self) -> &'static str {
        let unsearched = self.outcome.filter(|outcome| outcome.puzzle.search.is_none());
        unsearched.map_or(self.require.name(), |outcome| outcome.puzzle.status.name())
    }

    pub(crate) fn limit(&self) -> Option<Limit> {
        self.outcome?.puzzle.limit()
    }

    /// What would likely make a well-formed record pass. A malformed one's cause has its own.
    pub fn hint(&self) -> Option<Hint> {
        let (record, outcome) = (self.at.record, self.outcome?);
        if ![Some(outcome.puzzle.status), outcome.solution].contains(&Some(Status::Invalid)) {
            return self.limit().and_then(advice::for_limit);
        }
        let passes = |puzzle: &Board| self.solver.check(puzzle, self.require).passed;
        advice::for_broken_rules(record.puzzle().ok()?, record.solution().map(|s| &**s), passes)
    }

    pub fn report(&self, notation: Notation) -> BoardReport<'a> {
        let record = self.at.record;
        let (Ok(puzzle), Some(outcome)) = (record.puzzle(), self.outcome) else {
            let cause = record.puzzle().err();
            return BoardReport {
                status: "malformed",
                message: cause.map(Text),
                hint: cause.and_then(Malformed::hint).cloned().map(Text),
                ..BoardReport::default()
            };
        };
        let solution = record.solution().zip(outcome.solution).map(|(solution, status)| {
            let board = (status == Status::Invalid).then_some(&**solution);
            let violations = Violations { board, puzzle: Some(puzzle), notation };
            SolutionReport { board: Text(solution), status: status.name(), violations }
        });
        BoardReport {
            passed: self.passed(),
            solution,
            hint: self.hint().map(Text),
            ..BoardReport::new(puzzle, &outcome.puzzle, notation)
        }
    }

    /// Why it failed. There is none for a search that stopped short, which is no verdict.
    pub fn diagnostics(&self) -> Vec<Diagnostic<'a>> {
        let at = self.at;
        let (Ok(puzzle), Some(Outcome { puzzle: report, .. })) = (at.record.puzzle(), self.outcome)
        else {
            return Diagnostic::malformed(at).into_iter().collect();
        };
        let mut all = Vec::new();
        if !report.passed {
            all.extend(match (report.status, &report.search, &report.redundant) {
                (Status::Invalid, ..) => Diagnostic::violations(at, "", puzzle, puzzle, None),
                (.., Some(clues)) => Diagnostic::redundant(at, puzzle, clues),
                (_, Some(search), _) => Diagnostic::search(at, puzzle, search),
                _ => Diagnostic::blanks(at, "", puzzle),
            });
        }
        if let Some(solution) = at.record.solution() {
            let prefix = "in the solution: ";
            all.extend(Diagnostic::violations(at, prefix, solution, solution, Some(puzzle)));
            all.extend(Diagnostic::blanks(at, prefix, solution));
        }
        all
    }
}

/// The fields of a checked board.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct BoardReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Text<&'a Board>>,
    status: &'static str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violations: Option<Violations<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<SolutionReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witnesses: Option<Vec<Text<&'a Board>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redundant: Option<Vec<NotedCell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Text<&'a Malformed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Text<Hint>>,
}

#[derive(Serialize)]
struct SolutionReport<'a> {
    board: Text<&'a Board>,
    status: &'static str,
    violations: Violations<'a>,
}

impl<'a> BoardReport<'a> {
    /// The fields of `board`, of which a solver gave this `report`.
    pub fn new(board: &'a Board, report: &'a Report, notation: Notation) -> Self {
        let invalid = (report.status == Status::Invalid).then_some(board);
        let search = report.search.as_ref();
        let multiple = search.filter(|search| matches!(search, Solutions::Multiple(_)));
        let noted = |&cell| NotedCell(cell, notation);
        Self {
            size: Some(board.size()),
            board: Some(Text(board)),
            status: report.status.name(),
            passed: report.passed,
            violations: Some(Violations { board: invalid, puzzle: None, notation }),
            search: search.map(Solutions::name),
            witnesses: multiple.map(|search| search.witnesses().iter().map(Text).collect()),
            redundant: report.redundant.as_ref().map(|clues| clues.iter().map(noted).collect()),
            ..Self::default()
        }
    }
}

#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckCounts {
    pub boards: u64,
    pub passed: u64,
    /// This includes the malformed and the undecided.
    pub failed: u64,
    pub malformed: u64,
    #[serde(skip)]
    pub undecided: u64,
}

impl CheckCounts {
    pub(crate) fn add_passed(&mut self, boards: u64) {
        self.boards += boards;
        self.passed += boards;
    }

    pub(crate) fn add(&mut self, checked: &Checked) {
        self.boards += 1;
        self.passed += u64::from(checked.passed());
        self.failed += u64::from(!checked.passed());
        self.malformed += u64::from(checked.outcome.is_none());
        self.undecided += u64::from(checked.limit().is_some());
    }
}
