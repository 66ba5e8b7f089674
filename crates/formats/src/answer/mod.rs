//! Finds the board that a reply gives as its answer.
//!
//! A reply is read from its end: lines to [tokens](token), tokens to [runs](run) of cells, and runs
//! to [pieces](piece). A board stands if [what is left over](leftover) after it only restates it.

mod block;
mod dress;
mod label;
mod leftover;
mod piece;
mod placements;
mod reply;
mod rows;
mod run;
mod sought;
mod tags;
mod token;

use sudoku_check::Board;

use crate::answer::sought::Sought;
use crate::base::error::{Fault, Severity};
use crate::base::extract::{Extract, Found};
use crate::base::limits::SMALLEST_SIDE;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::{RawBoard, RawCell};
use crate::base::record::{Answer, Written};
use crate::base::symbol::{Alphabet, FIRST_LETTER, Symbol};
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;
use crate::syntax::value::{Kind, Value};

/// The largest side that is tried in free text when none is known. Each try reads the reply again.
const LARGEST_GUESS: usize = 25;

/// The answer to `puzzle` in a model's `reply`, under the puzzle's rules.
///
/// It is in the last `<answer>` block. With no block, it is the last board of the puzzle's size.
/// There is none if another board follows it, whole or damaged.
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
    let answer = find(&reply, puzzle, alphabet, &Options::default())?;
    (!answer.has_strays).then_some(answer.written.board)
}

/// The answer to `puzzle` in one `reply`: a null, a text, or a board as a list.
pub(crate) fn find(
    reply: &Value,
    puzzle: &Board,
    alphabet: Option<Alphabet>,
    options: &Options,
) -> Option<Answer> {
    let side = puzzle.size();
    let (board, found) = match reply.kind {
        Kind::Text { .. } => in_text(reply, &Sought::new(side, Some(puzzle), alphabet, options))?,
        _ => (one_board(reply, Expect::new(options).of_size(Some(side))).ok()?, Found::Field),
    };
    Some(Answer { found, ..read(board, puzzle, alphabet, options)? })
}

/// Reads an answer, which counts from the same symbol as its puzzle, if that is `known`.
pub(crate) fn read(
    mut board: RawBoard,
    puzzle: &Board,
    known: Option<Alphabet>,
    options: &Options,
) -> Option<Answer> {
    let own = options.alphabet(board.symbols(), board.size);
    let letters = own.map_or_else(|| board.symbols().any(Symbol::is_letter), |own| own.letters);
    let known = known.filter(|known| letters || i64::from(known.first) != FIRST_LETTER);
    let alphabet = Alphabet { first: known.or(own).map_or(1, |alphabet| alphabet.first), letters };
    let has_strays = board.blank_strays(alphabet, options);
    let written = board.read(puzzle.rules().clone(), alphabet, options).ok()?;
    Some(Answer { written, found: Found::Field, has_strays })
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
    if reply.as_text().is_none() {
        let board = one_board(reply, Expect::new(options).of_size(size));
        return board.map_err(|fault| Fault { severity: Severity::Malformed, ..fault });
    }
    // From the largest down, since a row of 16 is also a board of 4.
    let mut sides = size.map_or(SMALLEST_SIDE..=LARGEST_GUESS, |side| side..=side).rev();
    let found = sides.find_map(|side| in_text(reply, &Sought::new(side, None, None, options)));
    found.map(|(board, _)| board).ok_or_else(|| Fault::new(reply.pos, "the reply has no board"))
}

fn in_text(reply: &Value, sought: &Sought) -> Option<(RawBoard, Found)> {
    let Kind::Text { text, is_verbatim } = &reply.kind else { return None };
    let (size, options) = (Some(sought.side), sought.options);
    let digits = RawBoard::digits(text, reply.pos, size, options);
    // The shortcut takes 0 for a blank.
    let is_plain = options.extract != Extract::Tagged && sought.alphabet.first == 1;
    let (board, found) = match digits.filter(|_| is_plain) {
        Some(board) => (board, Found::Field),
        None => {
            let (cells, found) = reply::answer(text, sought)?;
            let (mut pos, mut counted) = (reply.pos, 0);
            let placed = cells.into_iter().map(|run::Cell { symbol, at }| {
                // Placements come in any order, and are then pointed at from further down the list.
                if *is_verbatim && at > counted {
                    (pos, counted) = (pos.after(&text[counted..at]), at);
                }
                RawCell { symbol, pos }
            });
            (RawBoard::flat(placed.collect(), reply.pos, size, options).ok()?, found)
        }
    };
    Some((if *is_verbatim { board } else { board.pinned(reply.pos) }, found))
}
