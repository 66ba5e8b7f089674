//! The boards that objects give.

use sudoku_check::{Board, Grade};

use crate::base::extract::Found;
use crate::base::symbol::Alphabet;

/// A board, and the symbols that its answers are written in.
pub struct Puzzle {
    pub board: Board,
    /// `None` for integers, which say nothing of how a reply spells them.
    pub(super) alphabet: Option<Alphabet>,
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self { board, alphabet: None }
    }
}

impl Puzzle {
    /// Judges `answer` by the rules. A stored `solution` only gives [`Grade::matching`].
    pub fn grade(&self, answer: Option<&Answer>, solution: Option<&Board>) -> Grade {
        Grade::new(&self.board, answer.map(|answer| &answer.board), solution)
    }
}

/// The board in a reply.
pub struct Answer {
    pub board: Board,
    /// Where it was: `field`, `tag`, `text` or `reasoning`.
    pub found: &'static str,
}

impl From<Board> for Answer {
    fn from(board: Board) -> Self {
        Self { board, found: Found::Field.name() }
    }
}

impl Answer {
    /// Whether every clue of `puzzle` is in its place. An erased one breaks no rule.
    pub fn keeps_clues(&self, puzzle: &Board) -> bool {
        let cells = puzzle.values().iter().zip(self.board.values());
        cells.fold(true, |all, (&clue, &value)| all & ((clue == 0) | (clue == value)))
    }
}
