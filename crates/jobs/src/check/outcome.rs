//! The part of a check that any thread can do.

use std::sync::Arc;

use sudoku_check::{Board, Report, Require, Solutions, Solver, Status};
use sudoku_check_formats::{Record, Written};

use crate::book::entry::Pairing;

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
    /// If it is the solution of a puzzle elsewhere, that puzzle. Its status is then as a solution.
    pub pairing: Option<Arc<Pairing>>,
}

impl Outcome {
    /// What `then` makes of each record and its outcome, which a malformed one lacks. Outcomes are
    /// large, and an iterator would copy each several times.
    pub fn of_each<T>(
        records: &[Record],
        pairings: &[Option<Arc<Pairing>>],
        require: Require,
        solver: &Solver,
        mut then: impl FnMut(&Record, Option<Self>) -> T,
    ) -> Vec<T> {
        let puzzles = records.iter().filter_map(|record| Some(&**record.puzzle().ok()?));
        let mut reports = solver.check_many(puzzles, require).into_iter();
        let mut pairings = pairings.iter().cloned();
        let judge = |record: &Record| {
            let pairing = pairings.next().flatten();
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
                if let Some(pairing) = &pairing {
                    let status = puzzle.status_for(&pairing.puzzle);
                    // What is required of puzzles, such as no clue to spare, is not of solutions.
                    report.passed = pairing.accepts(status);
                    (report.status, report.redundant) = (status, None);
                }
                Self { puzzle: report, solution, entries, is_unsure, pairing }
            };
            then(record, reports.next().map(outcome))
        };
        records.iter().map(judge).collect()
    }

    /// Whether a stored or a paired solution is none, or the entries break a rule.
    pub fn has_wrong_solution(&self) -> bool {
        (self.pairing.is_some() && !self.puzzle.passed)
            || self.solution.is_some_and(|status| status != Status::Solved)
            || self.entries == Some(Status::Invalid)
    }

    pub fn passed(&self) -> bool {
        self.puzzle.passed && !self.has_wrong_solution() && !self.is_unsure
    }
}
