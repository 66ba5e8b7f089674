//! The boards that objects give.

use sudoku_check::{Board, Grade};

use crate::base::extract::Found;
use crate::base::symbol::Alphabet;

/// A board, and the symbols that its answers are written in.
pub struct Puzzle {
    pub board: Board,
    /// The keys of a link that may hold rules which are not checked.
    pub unchecked: Vec<String>,
    /// `None` for integers, which say nothing of how a reply spells them.
    pub(super) alphabet: Option<Alphabet>,
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self { board, unchecked: Vec::new(), alphabet: None }
    }
}

impl Puzzle {
    /// Judges `answer` by the rules. A stored `solution` only gives [`Grade::matching`].
    pub fn grade(&self, answer: Option<&Answer>, solution: Option<&Board>) -> Grade {
        match answer {
            Some(Answer { readable, has_strays: true, .. }) => {
                Grade::with_strays(&self.board, readable, solution)
            }
            _ => Grade::new(&self.board, answer.and_then(Answer::board), solution),
        }
    }
}

/// The board in a reply.
pub struct Answer {
    /// Each symbol out of range is a blank here.
    pub(super) readable: Board,
    pub(super) has_strays: bool,
    pub(super) found: Found,
}

impl From<Board> for Answer {
    fn from(board: Board) -> Self {
        Self { readable: board, has_strays: false, found: Found::Field }
    }
}

impl Answer {
    /// `None` if a symbol was out of range, which makes it no answer.
    pub fn board(&self) -> Option<&Board> {
        (!self.has_strays).then_some(&self.readable)
    }

    /// Where the board was, if there is one: `field`, `tag`, `text` or `reasoning`.
    pub fn found(&self) -> Option<&'static str> {
        self.board().map(|_| self.found.name())
    }

    /// Whether every clue of `puzzle` is in its place. An erased one breaks no rule.
    pub fn keeps_clues(&self, puzzle: &Board) -> bool {
        let cells = puzzle.values().iter().zip(self.readable.values());
        cells.fold(true, |all, (&clue, &value)| all & ((clue == 0) | (clue == value)))
    }
}
