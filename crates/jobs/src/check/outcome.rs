//! The part of a check that any thread can do.

use sudoku_check::{Board, Report, Require, Solutions, Solver, Status};
use sudoku_check_formats::{Record, Written};

/// Whether a search fails to show that `puzzle` has one solution or none.
pub(crate) fn may_have_several(puzzle: &Board, solver: &Solver) -> bool {
    matches!(solver.solve(puzzle), Solutions::Multiple(_) | Solutions::Undecided(_))
}

/// How a well-formed record stands.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub puzzle: Report,
    pub solution: Option<Status>,
    pub entries: Option<Status>,
    /// Whether it gets no verdict, since it may have rules that are not checked.
    pub is_unsure: bool,
}

impl Outcome {
    /// What `then` makes of each record and its outcome, which a malformed one lacks. Outcomes are
    /// large, and an iterator would copy each several times.
    pub fn of_each<T>(
        records: &[Record],
        require: Require,
        solver: &Solver,
        mut then: impl FnMut(&Record, Option<Self>) -> T,
    ) -> Vec<T> {
        let puzzles = records.iter().filter_map(|record| Some(&**record.puzzle().ok()?));
        let mut reports = solver.check_many(puzzles, require).into_iter();
        let judge = |record: &Record| {
            let Ok(puzzle) = record.puzzle() else { return then(record, None) };
            let status = |board: &Written| board.status_for(puzzle);
            let (solution, entries) = (record.solution().map(status), record.entries().map(status));
            let outcome = |mut report: Report| {
                let is_unsure = record
                    .unchecked_rules(|puzzle| {
                        require != Require::Valid && may_have_several(puzzle, solver)
                    })
                    .is_some();
                // A solver's finished grid is all entries, but for its clues.
                report.passed |= require == Require::Solved && entries == Some(Status::Solved);
                Self { puzzle: report, solution, entries, is_unsure }
            };
            then(record, reports.next().map(outcome))
        };
        records.iter().map(judge).collect()
    }

    /// Whether the stored solution is none, or the entries break a rule.
    pub fn has_wrong_solution(&self) -> bool {
        self.solution.is_some_and(|status| status != Status::Solved)
            || self.entries == Some(Status::Invalid)
    }

    pub fn passed(&self) -> bool {
        self.puzzle.passed && !self.has_wrong_solution() && !self.is_unsure
    }
}
