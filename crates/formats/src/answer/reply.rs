//! Finds the answer in a model's reply.

use crate::answer::block::{all_cells, last_block};
use crate::answer::markup::without_markup;
use crate::answer::passages::{Passage, passages};
use crate::base::error::{Extent, Fault};
use crate::base::limits::CLASSIC_SIDE;
use crate::base::lines::lines;
use crate::base::options::{Options, Size};
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::reading::Reading;
use crate::grid::expect::Expect;
use crate::grid::one_board::pinned;
use crate::grid::scanner::Scanner;
use crate::records::output::Output;
use crate::records::raw_record::RawRecord;
use crate::records::text::Pieces;

/// The board in the last `<answer>` block, or else the last board in `text`.
///
/// A damaged last board is no answer, whatever draft came before it.
pub(super) fn board_in(
    text: &[u8],
    pos: Pos,
    is_verbatim: bool,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    let board = find(text, pos, is_verbatim, size, options);
    if is_verbatim { board } else { pinned(board, pos) }
}

fn find(
    text: &[u8],
    pos: Pos,
    is_verbatim: bool,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    if let Some(board) = RawBoard::digits(text, pos, size, options) {
        return Ok(board);
    }
    // The columns that were chosen are the input's, and not those of any JSON within a reply.
    let options = &Options {
        size: Some(size.map_or(Size::Any, Size::Exactly)),
        symbols: options.symbols,
        blank: options.blank.clone(),
        ..Options::default()
    };
    let expect = Expect { is_reply: true, ..Expect::new(options) };
    let attempts = |text: &[u8], pos: Pos, last_line| {
        let mut attempts =
            Attempts { size, last_line, last: None, boards: 0, reading: Reading::default() };
        Pieces::new(expect, false).read(Scanner::new(pos, expect), text, &mut attempts);
        attempts
    };
    // Counting the lines of a long reply takes longer than reading its board.
    let start_of = |offset: usize| if is_verbatim { pos.after(&text[..offset]) } else { pos };
    let side = size.unwrap_or(CLASSIC_SIDE);
    if let Some(block) = last_block(text) {
        let (text, pos) = (without_markup(&text[block.clone()], side), start_of(block.start));
        return match attempts(&text, pos, None) {
            Attempts { last: Some(Ok(board)), boards: 1, .. } => Ok(board),
            _ => all_cells(&text, pos, expect),
        };
    }
    let lines = if is_verbatim { lines(text).count() as u64 } else { 0 };
    let last_attempt = |Passage { range, lines_from_end }| {
        let start = Pos {
            line: pos.line + lines.saturating_sub(lines_from_end),
            column: if range.start == 0 { pos.column } else { 1 },
        };
        let clean = without_markup(&text[range.clone()], side);
        let is_dress = |byte: &&u8| byte.is_ascii_whitespace() || b"|-+:`".contains(byte);
        let body = &clean[..clean.len() - clean.iter().rev().take_while(is_dress).count()];
        let is_last = range.end == text.len();
        if is_last && is_cut_off(body, side) {
            return Some(Err(Fault::new(pos, "the reply is cut off inside a board")));
        }
        attempts(&clean, start, is_last.then(|| start.after(body).line)).last
    };
    passages(text, side)
        .find_map(last_attempt)
        .unwrap_or_else(|| Err(Fault::new(pos, "the reply has no board")))
}

/// Whether `text` ends with more digits than a row has, and fewer than a board.
fn is_cut_off(text: &[u8], side: usize) -> bool {
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    side == CLASSIC_SIDE && (side + 2..side * side).contains(&digits)
}

/// Keeps the last thing in a reply that is meant as its board.
struct Attempts {
    size: Option<usize>,
    /// The last line of the reply, if that is being read.
    last_line: Option<u64>,
    last: Option<Result<RawBoard, Fault>>,
    /// How many boards there are, whole or not.
    boards: usize,
    reading: Reading,
}

impl Attempts {
    fn is_attempt(&self, fault: &Fault) -> bool {
        let side = self.size.unwrap_or(CLASSIC_SIDE);
        fault.extent.as_deref().is_none_or(|&Extent { rows, width, .. }| match rows {
            // One row may be quoted in a remark, unless the reply was cut off there.
            1 => {
                width * 2 > side * side
                    || (width + 1 >= side && Some(fault.start.line) == self.last_line)
            }
            _ => width + 1 >= side && (rows != width || rows == side),
        })
    }
}

impl Output for Attempts {
    fn record(&mut self, record: Result<RawRecord, Fault>) {
        self.boards +=
            1 + record.as_ref().map_or(0, |record| usize::from(record.solution.is_some()));
        match record.map(|record| record.solution.unwrap_or(record.puzzle)) {
            Ok(board) if self.size.is_some_and(|size| size != board.size) => {}
            Err(fault) if !self.is_attempt(&fault) => {}
            attempt => self.last = Some(attempt),
        }
    }

    fn reading(&mut self) -> &mut Reading {
        &mut self.reading
    }
}
