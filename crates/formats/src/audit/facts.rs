//! What can be worked out from one record alone, and so on any thread.

use sudoku_check::{Board, Require, Solutions, Solver};

use crate::audit::finding::Finding;
use crate::audit::index::Marks;
use crate::base::record::Record;
use crate::report::check::Outcome;

pub(crate) struct Facts {
    pub(super) findings: Vec<Finding>,
    puzzle: Option<Marks>,
    /// The boards beside the puzzle and its solution, if leaks are sought.
    others: Box<[Marks]>,
}

impl Facts {
    /// The boards of `record`, with no findings.
    pub(super) fn marked(record: &Record, seeks_leaks: bool, may_repeat: bool) -> Self {
        let others = record.others().filter(|_| seeks_leaks);
        Self {
            findings: Vec::new(),
            puzzle: record.puzzle().ok().map(|puzzle| Marks::of(puzzle, may_repeat)),
            others: others.map(|board| Marks::of(board, false)).collect(),
        }
    }

    pub(super) fn examined(
        records: &[Record],
        solver: &Solver,
        seeks_leaks: bool,
        may_repeat: bool,
    ) -> impl Iterator<Item = Self> {
        let outcomes = Outcome::of_each(records, Require::Unique, solver);
        records.iter().zip(outcomes).map(move |(record, outcome)| Self {
            findings: outcome.as_ref().map_or_else(|| vec![Finding::Malformed], findings),
            ..Self::marked(record, seeks_leaks, may_repeat)
        })
    }

    /// The boards of the `record` that these facts are about, the puzzle first.
    pub(super) fn boards<'a>(
        &'a self,
        record: &'a Record,
    ) -> impl Iterator<Item = (&'a Board, &'a Marks)> {
        let puzzle = record.puzzle().ok().zip(self.puzzle.as_ref());
        let boards = puzzle.into_iter().chain(record.others().zip(&self.others));
        boards.map(|(board, marks)| (&**board, marks))
    }
}

fn findings(outcome: &Outcome) -> Vec<Finding> {
    let search = match outcome.report().search {
        None => Some(Finding::Invalid),
        Some(Solutions::None) => Some(Finding::Unsolvable),
        Some(Solutions::Unique(_)) => None,
        Some(Solutions::Multiple(_)) => Some(Finding::Multiple),
        Some(Solutions::Undecided(limit)) => Some(Finding::Undecided(limit)),
    };
    search
        .into_iter()
        .chain(outcome.has_wrong_solution().then_some(Finding::WrongSolution))
        .collect()
}
