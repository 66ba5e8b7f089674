//! What an audit can find.

use std::sync::Arc;

use serde::Serialize;
use sudoku_check::Limit;

/// One problem with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// It is not a board.
    Malformed,
    /// It breaks a rule.
    Invalid,
    /// It has no solution.
    Unsolvable,
    /// It has more than one solution.
    Multiple,
    /// Its search stopped short.
    Undecided(Limit),
    /// Its stored solution is not solved, or changes a clue. Or it is a paired solution that does so.
    WrongSolution,
    /// It equals an earlier board, cell for cell.
    Duplicate(Origin),
    /// It is an earlier board in disguise.
    Equivalent(Origin),
    /// It is among the boards to keep out, exactly or in disguise.
    Leaked(Origin),
    /// It is not leaked, but has the solution of a board to keep out. [`Leaks`](crate::Leaks) says
    /// when this is a finding.
    SharedSolution(Origin),
}

impl Finding {
    /// The word for this kind of finding in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Undecided(_) => "undecided",
            Self::WrongSolution => "wrong_solution",
            Self::Duplicate(_) => "duplicate",
            Self::Equivalent(_) => "equivalent",
            Self::Leaked(_) => "leaked",
            Self::SharedSolution(_) => "shared_solution",
        }
    }

    /// The record that is repeated, for a repeat or a leak.
    pub fn origin(&self) -> Option<&Origin> {
        match self {
            Self::Duplicate(origin)
            | Self::Equivalent(origin)
            | Self::Leaked(origin)
            | Self::SharedSolution(origin) => Some(origin),
            _ => None,
        }
    }
}

/// Names a record that was read earlier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Origin {
    /// The name that its input was given.
    pub source: Arc<str>,
    /// Its number within that input, from 1.
    pub index: u64,
    /// Its line. Binary formats have none.
    pub line: Option<u64>,
}
