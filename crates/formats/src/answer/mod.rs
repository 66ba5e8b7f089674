//! Answers, for grading: which value holds one, and how it becomes a board.

mod block;
mod markup;
mod passages;
mod reply;

use sudoku_check::Board;

use crate::base::error::{Fault, Severity};
use crate::base::hint::Hint;
use crate::base::options::{Answers, Options};
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::record::{Content, Written};
use crate::base::symbol::{Alphabet, FIRST_LETTER, Symbol};
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;
use crate::records::raw_record::{RawAnswer, RawRecord};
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
    find(reply, puzzle, None)
}

impl Written {
    /// As [`find_answer`], for a reply in this puzzle's own symbols.
    pub fn find_answer(&self, reply: &str) -> Option<Board> {
        find(reply, self, Some(self.alphabet))
    }
}

fn find(reply: &str, puzzle: &Board, alphabet: Option<Alphabet>) -> Option<Board> {
    let options = &Options::default();
    let board =
        reply::board_in(reply.as_bytes(), Pos::START, false, Some(puzzle.size()), options).ok()?;
    read(board, puzzle, alphabet, options).map(|answer| answer.board)
}

/// Reads `record`, and finds the board in its reply.
pub(crate) fn read_record(mut record: RawRecord, options: &Options) -> Result<Content, Fault> {
    let (start, answer) = (record.puzzle.start, record.answer.take());
    let mut content = record.read(options)?;
    let board = match answer {
        Some(RawAnswer::Unread(reply)) => board_in(reply, Some(content.puzzle.size()), options),
        Some(RawAnswer::Board(board)) => *board,
        None if options.answers == Some(Answers::Beside) => {
            let hint = Hint::option("answer-column").or(Hint::setting("answers", "FILE"));
            return Err(Fault::fatal(start, "no column or key is known to hold the answers")
                .with_hint(hint));
        }
        None => return Ok(content),
    };
    let puzzle = &content.puzzle;
    content.answer = match board {
        Ok(board) => read(board, puzzle, Some(puzzle.alphabet), options).map(Box::new),
        Err(fault) if fault.severity == Severity::Unsettled => return Err(fault),
        Err(_) => None,
    };
    Ok(content)
}

/// Reads an answer, which counts from the same symbol as its puzzle, if that is `known`.
fn read(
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

/// The answer in a board, a reply, a chat message, or a list that ends with one.
///
/// # Errors
/// If there is none. It is more than malformed only if there are several replies.
pub(crate) fn board_in(
    value: &Value,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    let is_reply =
        |item: &&Value| item.as_text().is_some() && board_in(item, size, options).is_ok();
    let board = match (&value.kind, value.get("content").or(value.get("text"))) {
        (Kind::Text { text, is_verbatim }, _) => {
            reply::board_in(text, value.pos, *is_verbatim, size, options)
        }
        (_, Some(text)) => return board_in(text, size, options),
        (Kind::List(items), _) => match &items[..] {
            [last] | [.., last @ Value { kind: Kind::Object(_), .. }] => {
                return board_in(last, size, options);
            }
            _ if items.iter().filter(is_reply).nth(1).is_some() => {
                let message = "this record has several replies; write one record for each";
                return Err(Fault::unsettled(value.pos, message));
            }
            _ => one_board(value, Expect::new(options).of_size(size)),
        },
        _ => one_board(value, Expect::new(options).of_size(size)),
    };
    board.map_err(|fault| Fault { severity: Severity::Malformed, ..fault })
}
