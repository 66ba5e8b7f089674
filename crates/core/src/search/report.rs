//! What a board must be to pass, and how it stands against that.

use std::vec::Vec;

use super::{Limit, Solutions, Solver, Work};
use crate::{Board, Cell, Error, Status};

/// What a board must be to pass. It parses from its [name](Require::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Require {
    /// No rule is broken.
    #[default]
    Valid,
    /// Valid, with no blank.
    Solved,
    /// It has a solution. One is enough, even if the search for a second stops short.
    Solvable,
    /// It has exactly one solution.
    Unique,
    /// Unique, with no clue to spare.
    Minimal,
}

impl Require {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Solved => "solved",
            Self::Solvable => "solvable",
            Self::Unique => "unique",
            Self::Minimal => "minimal",
        }
    }

    /// Whether the rule check alone cannot decide this.
    pub fn needs_search(self) -> bool {
        !matches!(self, Self::Valid | Self::Solved)
    }
}

impl core::str::FromStr for Require {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all = [Self::Valid, Self::Solved, Self::Solvable, Self::Unique, Self::Minimal];
        all.into_iter().find(|known| known.name() == name).ok_or(Error::UnknownRequirement)
    }
}

/// How a board stands against a requirement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The result of the rule check.
    pub status: Status,
    /// Whether the requirement is known to be met.
    pub passed: bool,
    /// The result of the search, if one was called for and the board is valid.
    pub search: Option<Solutions>,
    /// For [`Require::Minimal`] and a unique puzzle, the clues that could each be removed.
    pub redundant: Option<Vec<Cell>>,
}

impl Report {
    fn new(
        require: Require,
        status: Status,
        search: Option<Solutions>,
        redundant: Option<Vec<Cell>>,
        work: &Work,
    ) -> Self {
        let passed = match require {
            Require::Valid => status != Status::Invalid,
            Require::Solved => status == Status::Solved,
            Require::Solvable => work.has_solution,
            Require::Unique => matches!(search, Some(Solutions::Unique(_))),
            Require::Minimal => redundant.as_ref().is_some_and(Vec::is_empty),
        };
        Self { status, passed, search, redundant }
    }

    /// What kept the search from a verdict, if anything did.
    pub fn limit(&self) -> Option<Limit> {
        match self.search {
            Some(Solutions::Undecided(limit)) if !self.passed => Some(limit),
            _ => None,
        }
    }
}

impl Solver {
    /// Checks `board` against `require`.
    ///
    /// ```
    /// use sudoku_check::{Require, Solver};
    ///
    /// let report = Solver::new().check(&"1234 3412 2143 432.".parse()?, Require::Minimal);
    /// assert!(!report.passed && report.redundant.is_some_and(|clues| clues.len() == 15));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn check(&self, board: &Board, require: Require) -> Report {
        let (status, work) = (board.status(), &mut self.work());
        let is_searched = status != Status::Invalid && require.needs_search();
        let (mut search, mut redundant) = (is_searched.then(|| self.count(board, work)), None);
        if require == Require::Minimal && matches!(search, Some(Solutions::Unique(_))) {
            // One budget covers all the searches.
            match self.redundant_clues(board, work) {
                Ok(clues) => redundant = Some(clues),
                Err(limit) => search = Some(Solutions::Undecided(limit)),
            }
        }
        Report::new(require, status, search, redundant, work)
    }

    /// As [`Solver::check`] for each of `boards`, at the speed of [`Solver::solve_many`].
    pub fn check_many<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
        require: Require,
    ) -> Vec<Report> {
        if !matches!(require, Require::Solvable | Require::Unique) {
            return boards.into_iter().map(|board| self.check(board, require)).collect();
        }
        self.count_each(boards, |board, solutions, work| {
            // A solution has been through the rule check, and so has every part of it.
            let status = match solutions.witnesses() {
                [] => board.status(),
                [first, ..] if first.values() == board.values() => Status::Solved,
                _ => Status::Incomplete,
            };
            let search = (status != Status::Invalid).then_some(solutions);
            Report::new(require, status, search, None, work)
        })
    }
}
