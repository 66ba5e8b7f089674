//! What a book remembers of a board, and what a solution is told of its puzzle.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use sudoku_check::{Board, Status};
use sudoku_check_formats::{Fill, Part, Place, Record};

use crate::report::located::display_title;

/// A puzzle that a solution refers to. It serialises as its `source` and `index`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Partner {
    /// Its file.
    pub source: Arc<str>,
    /// Its number within that, from 1.
    pub index: u64,
    #[serde(skip)]
    pub(super) place: Place,
    #[serde(skip)]
    pub(super) title: Option<Box<str>>,
}

impl fmt::Display for Partner {
    /// Its name and its place, which are safe to print.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.title {
            Some(title) => write!(f, "{}", display_title(title))?,
            None => write!(f, "board {}", self.index)?,
        }
        match self.place.line() {
            Some(line) => write!(f, " (line {line})"),
            None => write!(f, " ({})", self.place),
        }
    }
}

/// How a board stands to the puzzle that it is printed apart from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pairing {
    /// The puzzle whose solution the book says that it is.
    pub solves: Partner,
    /// If it is wrong, another puzzle that it does solve.
    pub fits: Option<Partner>,
    pub(crate) puzzle: Board,
    /// Whether it is a game in play, which may have blanks.
    pub(crate) is_state: bool,
}

impl Pairing {
    /// The puzzle, if `board` is of its size, so that their cells can be compared.
    pub(crate) fn clues_for(&self, board: &Board) -> Option<&Board> {
        Some(&self.puzzle).filter(|puzzle| puzzle.size() == board.size())
    }

    /// Whether a board that has this `status` for the puzzle is right.
    pub(crate) fn accepts(&self, status: Status) -> bool {
        status == Status::Solved || (self.is_state && status == Status::Incomplete)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Puzzle,
    Solution,
}

pub(super) struct Entry {
    pub at: Partner,
    /// `None` if it is malformed, or brings its own solution.
    pub board: Option<(Board, Fill)>,
    pub is_malformed: bool,
    pub is_state: bool,
    /// The side that a label, or the user, puts it on.
    pub label: Option<Side>,
}

impl Entry {
    pub fn new(source: &Arc<str>, record: &Record, side: Option<Side>) -> Self {
        let (fill, part) = (record.fill(), record.part());
        let is_labelled = part == Some(Part::Solution)
            || (part == Some(Part::BelowSolutions) && fill != Some(Fill::Open));
        let (index, place, title) = (record.index(), record.place(), record.title().map(Box::from));
        Self {
            at: Partner { source: Arc::clone(source), index, place, title },
            board: record.puzzle().ok().map(|board| Board::clone(board)).zip(fill),
            is_malformed: record.puzzle().is_err(),
            is_state: part == Some(Part::State),
            label: side.or(is_labelled.then_some(Side::Solution)),
        }
    }

    pub fn fill(&self) -> Option<Fill> {
        self.board.as_ref().map(|board| board.1)
    }

    /// Whether it could come to be paired with an earlier or a later board.
    pub fn may_be_solution(&self) -> bool {
        let looks_like_one = self.is_state || self.fill().is_some_and(|fill| fill != Fill::Open);
        self.label.map_or(looks_like_one, |side| side == Side::Solution)
    }

    /// Whether it is a full board with every clue of `puzzle`.
    #[inline]
    pub fn fits(&self, puzzle: &Self) -> bool {
        let (Some((board, Fill::Full)), Some((puzzle, _))) = (&self.board, &puzzle.board) else {
            return false;
        };
        board.size() == puzzle.size() && board.changed_clues(puzzle).next().is_none()
    }
}
