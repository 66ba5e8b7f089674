//! Answers, for grading: which value holds one, and how it becomes a board.

mod reply;

use sudoku_check::Board;

use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::record::Written;
use crate::base::symbol::{Alphabet, Symbol};
use crate::syntax::value::{Kind, Value};

/// The one trouble with a reply that does not simply make it no answer.
pub(crate) const SEVERAL: &str = "this record has several replies; write one record for each";

/// Where the answers to grade are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answers {
    /// In a column or key beside each puzzle. [`Record::answer`](crate::Record::answer) gives them.
    Beside,
    /// In an input of their own, where they take the place of the puzzles.
    Alone,
}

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
    find(reply, puzzle, None, &Options::default())
}

impl Written {
    /// As [`find_answer`], for a reply in this puzzle's own symbols.
    pub fn find_answer(&self, reply: &str) -> Option<Board> {
        find(reply, self, Some(self.alphabet), &Options::default())
    }
}

fn find(
    reply: &str,
    puzzle: &Board,
    alphabet: Option<Alphabet>,
    options: &Options,
) -> Option<Board> {
    let draft = reply::answer_in(reply, Pos::START, Some(puzzle.size()), options).ok()?;
    read(draft, puzzle, alphabet, options).ok().map(|answer| answer.board)
}

pub(crate) fn read_with_reply(
    raw: crate::records::raw_record::RawRecord,
    options: &Options,
) -> Result<crate::base::record::Content, Fault> {
    raw.read(options)
}

/// Reads an answer, which counts from the same symbol as its puzzle, if that is known.
pub(crate) fn read(
    draft: RawBoard,
    puzzle: &Board,
    known: Option<Alphabet>,
    options: &Options,
) -> Result<Written, Fault> {
    let own = Alphabet::detect(draft.symbols(), draft.size, options);
    let letters = own.map_or_else(|| draft.symbols().any(Symbol::is_letter), |own| own.letters);
    let first = known
        .filter(|known| known.first != 10 || letters)
        .or(own)
        .map_or(1, |alphabet| alphabet.first);
    draft.read(puzzle.rules().clone(), Alphabet { first, letters }, options)
}

/// The answer in a board, a reply, a chat message, or a list that ends with one.
pub(crate) fn draft(
    value: &Value,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    match &value.kind {
        Kind::Text { text, verbatim } => {
            let found = reply::answer_in(text, value.pos, size, options);
            match verbatim {
                true => found,
                false => found
                    .map(|draft| draft.pinned(value.pos))
                    .map_err(|fault| Fault::new(value.pos, fault.message)),
            }
        }
        Kind::Object(members) => {
            match members.iter().find(|(key, _)| matches!(&**key, "content" | "text")) {
                Some((_, text)) => draft(text, size, options),
                None => value.draft(size, options),
            }
        }
        Kind::List(items) => match &items[..] {
            [only] | [.., only @ Value { kind: Kind::Object(_), .. }] => draft(only, size, options),
            _ if items
                .iter()
                .filter(|item| item.as_text().is_some() && draft(item, size, options).is_ok())
                .count()
                > 1 =>
            {
                Err(Fault::unsettled(value.pos, SEVERAL))
            }
            _ => value.draft(size, options),
        },
        _ => value.draft(size, options),
    }
}
