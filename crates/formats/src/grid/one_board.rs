//! Reads a value as exactly one board.

use crate::base::count::commonest;
use crate::base::error::{Fault, quote};
use crate::base::limits::{self, CELLS, LARGEST_SIDE};
use crate::base::marks::{self, Mark};
use crate::base::place::Pos;
use crate::base::raw_board::{RawBoard, RawCell, lost_digits, two_readings};
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Value};
use crate::fpuzzles::link::Link;
use crate::fpuzzles::saved;
use crate::grid::expect::Expect;
use crate::grid::group;
use crate::grid::row::{LIST_SAMPLE, are_cells, as_cells, cells};
use crate::grid::scanner::{Piece, Scanner};
use crate::grid::words::{Words, are_mostly_cells};

/// Reads `value` as one board, in any layout.
pub(crate) fn one_board(value: &Value, expect: Expect) -> Result<RawBoard, Fault> {
    let (pos, Expect { size, options, .. }) = (value.pos, expect);
    match &value.kind {
        Kind::Text { text, is_verbatim: true } => in_text(text, pos, expect),
        Kind::Text { text, is_verbatim: false } => pinned(in_text(text, pos, expect), pos),
        Kind::List(items) if items.is_empty() || are_cells(items) => {
            RawBoard::flat(row(value, expect), pos, size, options)
        }
        Kind::List(items) => match &items[..] {
            [only] if size != Some(1) => one_board(only, expect),
            _ => {
                let items = items.iter().take(LARGEST_SIDE + 1);
                let rows: Vec<_> = items.clone().map(|item| row(item, expect)).collect();
                let rows = items.zip(&rows).map(|(item, row)| (item.pos, &row[..]));
                RawBoard::grid(&rows.collect::<Vec<_>>(), size)
            }
        },
        Kind::Scalar(Symbol::Empty) => Err(nothing(pos)),
        Kind::Scalar(symbol) => {
            let message = "expected a board as text or a list, found the number or word";
            Err(Fault::new(pos, format!("{message} {}", symbol.quoted())))
        }
        _ if saved::is_puzzle(value) => saved::read(value, options),
        _ => Err(Fault::new(pos, "expected one board, found an object or a long list")),
    }
}

/// Moves all of `board` to `pos`, for text whose characters have no position of their own.
pub(crate) fn pinned(board: Result<RawBoard, Fault>, pos: Pos) -> Result<RawBoard, Fault> {
    board.map(|board| board.pinned(pos)).map_err(|fault| fault.pinned(pos))
}

fn nothing(pos: Pos) -> Fault {
    Fault::new(pos, "expected a board, found nothing")
}

pub(super) fn too_deep(pos: Pos) -> Fault {
    Fault::new(pos, format!("texts nest deeper than the cap of {} levels", limits::TEXT_NESTING))
}

fn in_text(text: &[u8], pos: Pos, expect: Expect) -> Result<RawBoard, Fault> {
    let Expect { size, options, .. } = expect;
    if let Some(board) = RawBoard::digits(text, pos, size, options) {
        return Ok(board);
    }
    let trimmed = marks::trim(text);
    if let Some(link) = Link::of(trimmed) {
        return link.read(pos, options);
    }
    let lays_out = |symbol| !"\"'`()]}&!".contains(symbol) && Mark::of(symbol).is_gap();
    if trimmed.is_empty() {
        return Err(nothing(pos));
    }
    if !marks::chars(trimmed).any(lays_out) || lost_digits(trimmed).is_some() {
        let start = pos.after(&text[..text.len() - marks::trim_start(text).len()]);
        // Spreadsheets keep digits as text behind an apostrophe, or in a formula. Markdown has
        // backticks.
        return match trimmed {
            [b'`', run @ .., b'`'] | [b'\'', run @ ..] => {
                RawBoard::run(run, start.right(1), size, options)
            }
            [b'=', b'"', run @ .., b'"'] => RawBoard::run(run, start.right(2), size, options),
            run => RawBoard::run(run, start, size, options),
        };
    }
    let inner = expect.within().ok_or_else(|| too_deep(pos))?;
    let mut found = None;
    let mut add = |board: Result<RawBoard, Fault>| {
        found = Some(match (found.take(), board) {
            (Some(Err(fault)), _) | (_, Err(fault)) => Err(fault),
            (Some(Ok(_)), _) => Err(Fault::new(pos, "expected one board, found several")),
            (None, board) => board,
        });
    };
    Scanner::new(pos, inner).read(text, &mut |piece| match piece {
        Piece::Board(board) => add(board),
        Piece::Line { boards, .. } => boards.iter().for_each(|board| add(one_board(board, inner))),
        Piece::Literal(value) if saved::is_puzzle(value) || has_cells(value, inner) => {
            add(one_board(value, inner))
        }
        Piece::Literal(_) | Piece::Prose(..) | Piece::Comment(..) => {}
    });
    found.unwrap_or_else(|| {
        Err(Fault::new(pos, format!("expected a board, found {}", quote(trimmed))))
    })
}

/// Whether there are cells anywhere in a literal, which may otherwise be a list of words.
fn has_cells(value: &Value, expect: Expect) -> bool {
    value.any(&|inner| width(inner, expect).is_some())
}

/// What `value` is as one row: a list of cells, or a string of them.
fn row(value: &Value, expect: Expect) -> Vec<RawCell> {
    match &value.kind {
        Kind::List(items) => items.iter().take(CELLS + 1).map(Value::cell).collect(),
        Kind::Text { text, is_verbatim } => {
            let mut cells = cells(&Words::of(text, value.pos, expect.options).words, value.pos);
            cells.iter_mut().filter(|_| !is_verbatim).for_each(|cell| cell.pos = value.pos);
            cells
        }
        _ => vec![value.cell()],
    }
}

/// How many cells `value` has as a row, if it looks like one.
fn width(value: &Value, expect: Expect) -> Option<usize> {
    let Some(text) = value.as_text() else { return as_cells(value).map(<[_]>::len) };
    let words = (!text.contains(&b'\n')).then(|| Words::of(text, value.pos, expect.options))?.words;
    are_mostly_cells(&words).then(|| cells(&words, value.pos).len())
}

/// Whether `items` are several things, such as boards, rather than the rows or the cells of one.
///
/// # Errors
/// If they could be either, as 16 lists of 16 small values could.
pub(crate) fn are_several(items: &[Value], expect: Expect) -> Result<bool, Fault> {
    if items.is_empty() || are_cells(items) {
        return Ok(false);
    }
    let first = &items[..items.len().min(LIST_SAMPLE)];
    let widths: Vec<_> = first.iter().filter_map(|item| width(item, expect)).collect();
    // Loose cells are those of a row that has lost its brackets.
    let others = first.iter().filter(|item| !matches!(item.kind, Kind::Scalar(Symbol::Number(_))));
    let usual = commonest(widths.iter().copied()).filter(|_| widths.len() * 2 > others.count());
    let Some(width) = usual else { return Ok(true) };
    let rows: Vec<_> = first.iter().map(|item| row(item, expect)).collect();
    let rows: Vec<_> = rows.iter().map(Vec::as_slice).collect();
    let are_boards = group::are_boards(&rows, width, expect.size);
    let is_square = items.len() == width && expect.size.is_none();
    if !are_boards || !is_square || items[0].as_text().is_some() {
        return Ok(are_boards);
    }
    // Real puzzles have clues, so an empty row settles it.
    if rows.iter().any(|row| row.iter().all(|cell| cell.symbol.is_blank())) {
        return Ok(false);
    }
    Err(two_readings(items[0].pos, width))
}
