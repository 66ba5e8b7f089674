//! What is known of an answer before its reply is read.

use sudoku_check::Board;

use crate::answer::cell::ReplyCell;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::options::Options;
use crate::base::symbol::{Alphabet, Blank, FIRST_LETTER, Symbol, Symbols};

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub side: usize,
    pub puzzle: &'a Board,
    /// The puzzle's.
    pub alphabet: Alphabet,
    pub options: &'a Options,
}

impl<'a> Target<'a> {
    pub fn new(puzzle: &'a Board, alphabet: Option<Alphabet>, options: &'a Options) -> Self {
        let alphabet = alphabet.or(options.symbols.map(Symbols::alphabet));
        Self {
            side: puzzle.size(),
            puzzle,
            alphabet: alphabet.unwrap_or(Alphabet::DIGITS),
            options,
        }
    }

    pub fn cells(&self) -> usize {
        self.side * self.side
    }

    /// The highest ordinal that a value may have. A large board may count from A.
    pub fn top(&self) -> i64 {
        let counts_from_a = self.side > CLASSIC_SIDE;
        let first = if counts_from_a { FIRST_LETTER } else { self.alphabet.first.into() };
        first + self.side as i64 - 1
    }

    /// What `symbol` is compared by: its value, 0 for a blank, and more than the side for a stray.
    pub fn value(&self, symbol: &Symbol) -> usize {
        // A puzzle in letters may be answered in numbers.
        let first = match i64::from(self.alphabet.first) {
            FIRST_LETTER if !symbol.is_letter() => 1,
            first => first,
        };
        let distance = symbol.ordinal().map(|ordinal| ordinal.saturating_sub(first));
        match distance.and_then(|distance| usize::try_from(distance).ok()) {
            _ if self.is_chosen_blank(symbol) => 0,
            Some(distance) if distance < self.side || !symbol.is_blank() => {
                distance.saturating_add(1)
            }
            _ if symbol.is_blank() => 0,
            _ => usize::MAX,
        }
    }

    pub fn is_chosen_blank(&self, symbol: &Symbol) -> bool {
        matches!(&self.options.blank, Some(Blank(blank)) if blank == symbol)
    }

    /// Whether `cells` restate the puzzle. One with no blank is its own answer.
    pub fn is_puzzle<'c>(&self, cells: impl IntoIterator<Item = &'c ReplyCell>) -> bool {
        cells.into_iter().map(|cell| self.value(&cell.symbol)).eq(self.clues())
            && self.clues().any(|clue| clue == 0)
    }

    /// Whether `cells` are a row of the puzzle, and then that row with its blanks filled.
    pub fn is_row_then_filled(&self, cells: &[&ReplyCell]) -> bool {
        let values: Vec<_> = cells.iter().map(|cell| self.value(&cell.symbol)).collect();
        let (before, after) = values.split_at(self.side);
        let is_row =
            |row: &[u8]| row.iter().map(|&clue| usize::from(clue)).eq(before.iter().copied());
        self.puzzle.values().chunks(self.side).any(is_row)
            && before
                .iter()
                .zip(after)
                .all(|(&clue, &value)| value != 0 && (clue == 0 || clue == value))
    }

    /// The puzzle's values.
    pub fn clues(&self) -> impl Iterator<Item = usize> + Clone {
        self.puzzle.values().iter().map(|&clue| clue.into())
    }
}
