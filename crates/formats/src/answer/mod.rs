//! Finds the board that a reply gives as its answer.

mod block;
mod markup;
mod passages;
mod reply;

use sudoku_check::Board;

use crate::base::error::{Fault, Severity};
use crate::base::extract::Found;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::record::{Answer, Written};
use crate::base::symbol::{Alphabet, FIRST_LETTER, Symbol};
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;
use crate::syntax::value::{Kind, Value};

/// The answer to `puzzle` in a model's `reply`, under the puzzle's rules.
///
/// It is in the last `<answer>` block. With no block, it is the last board of the puzzle's size.
///
/// ```
/// let puzzle = "..34 3412 ..43 4321".parse()?;
/// let reply = "Row 1: 2 1 3 4\nRow 2: 3 4 1 2\nRow 3: 1 2 4 3\nRow 4: 4 3 2 1\nDone!";
/// let answer = sudoku_check_formats::find_answer(reply, &puzzle).unwrap();
/// assert_eq!(answer.to_string(), "2134341212434321");
/// # Ok::<(), sudoku_check::Error>(())
/// ```
pub fn find_answer(reply: &str, puzzle: &Board) -> Option<Board> {
    find_in_str(reply, puzzle, None)
}

impl Written {
    /// As [`find_answer`], for a reply in this puzzle's own symbols.
    pub fn find_answer(&self, reply: &str) -> Option<Board> {
        find_in_str(reply, self, Some(self.alphabet))
    }
}

fn find_in_str(reply: &str, puzzle: &Board, alphabet: Option<Alphabet>) -> Option<Board> {
    let reply = Value::pinned(reply.as_bytes(), Pos::START);
    find(&reply, puzzle, alphabet, &Options::default()).map(|answer| answer.written.board)
}

/// The answer to `puzzle` in one `reply`: a null, a text, or a board as a list.
pub(crate) fn find(
    reply: &Value,
    puzzle: &Board,
    alphabet: Option<Alphabet>,
    options: &Options,
) -> Option<Answer> {
    let board = board_in(reply, Some(puzzle.size()), options).ok()?;
    Some(Answer { written: read(board, puzzle, alphabet, options)?, found: Found::Field })
}

/// Reads an answer, which counts from the same symbol as its puzzle, if that is `known`.
pub(crate) fn read(
    board: RawBoard,
    puzzle: &Board,
    known: Option<Alphabet>,
    options: &Options,
) -> Option<Written> {
    let own = options.alphabet(board.symbols(), board.size);
    let letters = own.map_or_else(|| board.symbols().any(Symbol::is_letter), |own| own.letters);
    let known = known.filter(|known| letters || i64::from(known.first) != FIRST_LETTER);
    let first = known.or(own).map_or(1, |alphabet| alphabet.first);
    board.read(puzzle.rules().clone(), Alphabet { first, letters }, options).ok()
}

/// The board in one reply whose puzzle is not at hand.
///
/// # Errors
/// If there is none, which is never more than malformed.
pub(crate) fn board_in(
    reply: &Value,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    let board = match &reply.kind {
        Kind::Text { text, is_verbatim } => {
            reply::board_in(text, reply.pos, *is_verbatim, size, options)
        }
        _ => one_board(reply, Expect::new(options).of_size(size)),
    };
    board.map_err(|fault| Fault { severity: Severity::Malformed, ..fault })
}
