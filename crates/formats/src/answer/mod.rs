//! Finds the board that a reply gives as its answer.
//!
//! A reply is read from its end: lines to [tokens](token), tokens to [runs](run) of cells, and runs
//! to [passages](passage). A board stands if [what is left over](leftover) after it only restates it.

mod block;
mod cell;
mod label;
mod leftover;
mod markup;
mod passage;
mod placements;
mod reply;
mod rows;
mod run;
mod tags;
mod target;
mod token;

use sudoku_check::Board;

use crate::answer::target::Target;
use crate::base::extract::{Extract, Found};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::{RawBoard, RawCell};
use crate::base::record::{Answer, Body, Record, Written};
use crate::base::symbol::{Alphabet, FIRST_LETTER, Symbol};
use crate::base::value::{Kind, Value};
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;

/// The answer to `puzzle` in a model's `reply`, under the puzzle's rules.
///
/// Outside the reasoning, it is in the last `<answer>` block, or else it is the last board of the
/// puzzle's size. There is none if another board follows it, whole or damaged.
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

impl Record {
    /// This record with the answer in `reply`, which was read without the
    /// [role of a puzzle](crate::Role::Puzzle). The reply's text is dropped.
    ///
    /// The answer's cells are placed in the input of `reply`.
    pub fn answered_by(&self, reply: &mut Self, options: &Options) -> Self {
        let mut record = self.clone();
        let Body::Boards(content) = &mut record.body else { return record };
        let puzzle = &content.puzzle;
        let answer = match &mut reply.body {
            Body::Reply(text) => {
                let text = std::mem::replace(text, Value::null(text.pos));
                find(&text, puzzle, Some(puzzle.alphabet), options)
            }
            Body::Boards(answer) => {
                let board = Board::new(puzzle.rules().clone(), answer.puzzle.values()).ok();
                board.map(|board| Written { board, ..answer.puzzle.clone() }.into())
            }
            Body::Malformed(_) => None,
        };
        content.answer = answer.map(Box::new);
        record
    }
}

fn find_in_str(reply: &str, puzzle: &Board, alphabet: Option<Alphabet>) -> Option<Board> {
    let reply = Value::pinned(reply.as_bytes(), Pos::START);
    let answer = find(&reply, puzzle, alphabet, &Options::default())?;
    (!answer.has_strays).then_some(answer.written.board)
}

/// The answer to `puzzle` in one `reply`: a null, a text, a board as a list, or the texts of a
/// chat's turns as the members of an object.
pub(crate) fn find(
    reply: &Value,
    puzzle: &Board,
    alphabet: Option<Alphabet>,
    options: &Options,
) -> Option<Answer> {
    let side = puzzle.size();
    let (board, found) = match reply.kind {
        Kind::Text { .. } => in_text(reply, &Target::new(puzzle, alphabet, options))?,
        Kind::Object(_) => in_turns(reply, &Target::new(puzzle, alphabet, options))?,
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
    Some(Answer { has_strays, ..written.into() })
}

fn in_turns(chat: &Value, target: &Target) -> Option<(RawBoard, Found)> {
    let mut found = None;
    let turns = chat.as_object()?.iter().rev().map(|turn| {
        let (cells, place) = reply::answer(turn.value.as_text()?, target)?;
        found.get_or_insert(place);
        Some(cells)
    });
    let cells = placements::play_turns(turns)?.into_iter();
    let cells = cells.map(|cell| RawCell { symbol: cell.symbol, pos: chat.pos }).collect();
    Some((RawBoard::flat(cells, chat.pos, Some(target.side), target.options).ok()?, found?))
}

fn in_text(reply: &Value, target: &Target) -> Option<(RawBoard, Found)> {
    let Kind::Text { text, is_verbatim } = &reply.kind else { return None };
    let (size, options) = (Some(target.side), target.options);
    let digits = RawBoard::digits(text, reply.pos, size, options);
    // The shortcut takes 0 for a blank.
    let is_plain = options.extract != Extract::Tagged && target.alphabet.first == 1;
    let (board, found) = match digits.filter(|_| is_plain) {
        Some(board) => (board, Found::Field),
        None => {
            let (cells, found) = reply::answer(text, target)?;
            let (mut pos, mut counted) = (reply.pos, 0);
            let placed = cells.into_iter().map(|cell::ReplyCell { symbol, at, .. }| {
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
