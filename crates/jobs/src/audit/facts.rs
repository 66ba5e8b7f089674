//! What can be worked out from one record alone, and so on any thread.

use std::sync::Arc;

use sudoku_check::{Board, Require, Solutions, Solver, Status};
use sudoku_check_formats::Record;

use crate::audit::finding::Finding;
use crate::audit::index::Signature;
use crate::audit::leaks::Leaks;
use crate::audit::solved::Solved;
use crate::book::entry::Pairing;
use crate::check::outcome::Outcome;

#[derive(Default)]
pub(crate) struct Facts {
    pub(super) findings: Vec<Finding>,
    /// Whether rules that are not checked could overturn those.
    pub(super) is_unsure: bool,
    pub(super) pairing: Option<Arc<Pairing>>,
    puzzle: Option<Signature>,
    /// The boards beside the puzzle and its solution, if leaks are sought.
    others: Box<[Signature]>,
    /// The solutions of all these boards, if leaks are sought.
    pub(super) solved: Solved,
}

impl Facts {
    /// Of `records` to keep out, which have no findings.
    pub(super) fn marked(
        records: &[Record],
        solver: &Solver,
        leaks: Leaks,
    ) -> impl Iterator<Item = Self> {
        // A stored solution gives its grid away, whether or not the puzzle has another.
        let stored: Vec<_> = records.iter().map(right_solution).collect();
        let unsolved = |(record, stored)| unsolved(record, stored);
        let boards = records.iter().zip(stored.iter().copied()).flat_map(unsolved);
        let mut searches = solver.solve_many(boards).into_iter();
        records.iter().zip(stored).map(move |(record, stored)| {
            let searches = searches.by_ref().take(unsolved((record, stored)).count());
            Self::of(record, false).with_leaks(record, Solved::new(stored, searches, leaks))
        })
    }

    /// Of `records` to audit, in which some `leaks` may be sought.
    pub(super) fn examined(
        records: &[Record],
        pairings: &[Option<Arc<Pairing>>],
        solver: &Solver,
        leaks: Option<Leaks>,
        may_repeat: bool,
    ) -> Vec<Self> {
        Outcome::of_each(records, pairings, Require::Unique, solver, |record, outcome| {
            let findings = outcome.as_ref().map_or_else(|| vec![Finding::Malformed], findings);
            let is_unsure = outcome.as_ref().is_some_and(|outcome| outcome.is_unsure);
            let pairing = outcome.as_ref().and_then(|outcome| outcome.pairing.clone());
            let facts = Self { findings, is_unsure, pairing, ..Self::of(record, may_repeat) };
            let Some((leaks, outcome)) = leaks.zip(outcome.as_ref()) else { return facts };
            let unique = match &outcome.puzzle.search {
                Some(Solutions::Unique(solution)) => Some(solution),
                _ => None,
            };
            let searches = record.others().map(|other| solver.solve(other));
            facts.with_leaks(record, Solved::new(unique, searches, leaks))
        })
    }

    fn of(record: &Record, may_repeat: bool) -> Self {
        let puzzle = record.puzzle().ok().map(|puzzle| Signature::of(puzzle, may_repeat));
        Self { puzzle, ..Self::default() }
    }

    /// Adds what can leak beside the puzzle of `record`.
    fn with_leaks(self, record: &Record, solved: Solved) -> Self {
        let others = record.others().map(|board| Signature::of(board, false)).collect();
        Self { others, solved, ..self }
    }

    /// The boards of the `record` that these facts are about, the puzzle first.
    pub(super) fn boards<'a>(
        &'a self,
        record: &'a Record,
    ) -> impl Iterator<Item = (&'a Board, &'a Signature)> {
        let puzzle = record.puzzle().ok().zip(self.puzzle.as_ref());
        let boards = puzzle.into_iter().chain(record.others().zip(&self.others));
        boards.map(|(board, signature)| (&**board, signature))
    }
}

fn right_solution(record: &Record) -> Option<&Board> {
    let (puzzle, solution) = (record.puzzle().ok()?, record.solution()?);
    (solution.status_for(puzzle) == Status::Solved).then_some(solution)
}

/// The boards of `record` that need a search, if it has this `stored` solution.
fn unsolved<'a>(
    record: &'a Record,
    stored: Option<&Board>,
) -> impl Iterator<Item = &'a Board> + use<'a> {
    let puzzle = record.puzzle().ok().filter(|_| stored.is_none());
    puzzle.into_iter().chain(record.others()).map(|board| &**board)
}

fn findings(outcome: &Outcome) -> Vec<Finding> {
    let search = match outcome.puzzle.search {
        None => Some(Finding::Invalid),
        Some(Solutions::None) => Some(Finding::Unsolvable),
        Some(Solutions::Unique(_)) => None,
        Some(Solutions::Multiple(_)) => Some(Finding::Multiple).filter(|_| !outcome.is_unsure),
        Some(Solutions::Undecided(limit)) => Some(Finding::Undecided(limit)),
    };
    search
        .into_iter()
        .chain(outcome.has_wrong_solution().then_some(Finding::WrongSolution))
        .collect()
}
