//! Groups rows into boards, so that a damaged one never takes rows from the next.

use super::line::Row;
use super::{BLANK_LINE, bars, labels, sheet};
use crate::base::count::commonest;
use crate::base::count::side_of;
use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::options::Size;
use crate::base::raw_board::{RawBoard, RawCell};
use crate::base::symbol::Symbol;
use crate::records::raw_record::Found;

/// Whether rows of `width` cells are each a board, as 81 digits are, or the rows of one.
pub(crate) fn are_boards(rows: &[&[RawCell]], width: usize, size: Option<usize>) -> bool {
    if let Some(size) = size {
        return width.abs_diff(size * size) < width.abs_diff(size);
    }
    let Some(side) = side_of(width) else {
        return width > 255 || (width > 36 && width > 2 * rows.len());
    };
    let fits =
        |row: &&&[RawCell]| row.iter().all(|token| token.symbol.apparent_value() <= side as i64);
    let fitting = rows.iter().filter(fits).count();
    match rows.len() == width {
        true => fitting == width,
        false => width > 255 || fitting * 2 > rows.len() || (width > 36 && width > 2 * rows.len()),
    }
}

/// What the rows so far have shown about the input.
pub(crate) struct Grids<'a> {
    pub options: &'a Options,
    /// The side that every board must have.
    pub size: Option<usize>,
    /// The side of the boards that take one line.
    pub line_size: Option<usize>,
    /// The marks that are known to be blanks, so that a line of them is no ruled line.
    pub blanks: Vec<char>,
    pub seen_any: bool,
}

impl Grids<'_> {
    /// Reads `rows`, which no prose interrupts. If `more` may follow, the last few are left,
    /// and the line of the first one left is returned.
    pub fn read(&mut self, rows: Vec<Row>, more: bool, found: &mut Vec<Found>) -> Option<u64> {
        let rows = self.tidy(rows);
        let mut rest = &rows[..];
        while let Some(first) = rest.first() {
            let width = usual_width(rest);
            if more && rest.len() <= 3 * width.min(255) {
                return Some(first.pos.line);
            }
            if self.is_heading(rest) {
                rest = &rest[1..];
                continue;
            }
            let mut len = group_len(rest, width);
            if more && len == rest.len() && width > 0 {
                len = ((len - 1) / width * width).max(1);
            }
            self.group(&rest[..len], found);
            self.seen_any = true;
            rest = &rest[len..];
        }
        None
    }

    /// Settles what is a cell, one block between empty lines at a time.
    fn tidy(&mut self, rows: Vec<Row>) -> Vec<Row> {
        let cells = rows.iter().filter(|row| row.ruling.is_none());
        for token in cells.clone().flat_map(|row| &row.tokens) {
            if let Symbol::Char(mark @ ('-' | '_' | '*')) = token.symbol
                && !self.blanks.contains(&mark)
            {
                self.blanks.push(mark);
            }
        }
        let width = commonest(cells.map(|row| row.tokens.len()));
        let (mut tidy, mut block, mut gap) = (Vec::new(), Vec::<Row>::new(), 0);
        let mut finish = |block: &mut Vec<Row>| {
            bars::read_spaces(block);
            sheet::trim(block, self.size);
            tidy.append(block);
        };
        for mut row in rows {
            let is_spaced =
                row.tokens.windows(2).all(|pair| pair[1].pos.column > pair[0].pos.column + 1);
            let is_blank = |mark| self.blanks.contains(&mark) || (mark != '-' && is_spaced);
            let fits = width.map_or(row.tokens.len() >= 4, |width| width == row.tokens.len());
            if row.ruling.is_some_and(|mark| !(fits && is_blank(mark))) {
                gap = (gap + row.gap + 1).min(100);
                continue;
            }
            row.gap += std::mem::take(&mut gap);
            if row.gap >= BLANK_LINE {
                finish(&mut block);
            }
            block.push(row);
        }
        finish(&mut block);
        tidy
    }

    /// Whether the first row is a count, a size, or the numbers of the columns below it.
    fn is_heading(&self, rows: &[Row]) -> bool {
        let (first, below) = (&rows[0], &rows[1..]);
        let (digits, width) = (first.tokens.len(), usual_width(below));
        let board = &below[..group_len(&below[..below.len().min(600)], width)];
        if first.is_number && self.size != Some(digits) {
            let is_short = digits < 4 && (!self.seen_any || (board.len() == width && width >= 4));
            if is_short || (!self.seen_any && digits <= 8 && digits != width) {
                return true;
            }
        }
        let Some(top) = board.first() else { return false };
        // 1 to 9 is a legal row, so only labels or a rule beneath make it a heading.
        let is_ruled_off =
            top.gap > 0 && below.get(board.len()).is_none_or(|next| next.gap > top.gap);
        let are_no_values = width <= 9
            && first.tokens.iter().all(|token| token.symbol.apparent_value() > 9)
            && self.options.symbols.is_none();
        labels::numbers_columns(first, board.len())
            && (labels::has_label_column(board)
                || ((is_ruled_off || are_no_values) && board.len() == width))
    }

    fn group(&mut self, rows: &[Row], found: &mut Vec<Found>) {
        let skip = usize::from(labels::has_label_column(rows));
        let cells: Vec<_> =
            rows.iter().map(|row| row.tokens.get(skip..).unwrap_or_default()).collect();
        let width = commonest(cells.iter().map(|row| row.len())).unwrap_or(0);
        let is_drawn = skip > 0
            || rows.iter().skip(1).filter(|row| !row.segments.is_empty()).count() * 2 > rows.len();
        if !is_drawn && are_boards(&cells, width, self.size) {
            self.line_size = self.line_size.or(side_of(width));
            return found.extend(rows.iter().map(|row| self.one_line(row.clone())));
        }
        let side = if width > 0 && rows.len().is_multiple_of(width) { width } else { rows.len() };
        for (rows, cells) in rows.chunks(side).zip(cells.chunks(side)) {
            let placed: Vec<_> =
                rows.iter().map(|row| row.pos).zip(cells.iter().copied()).collect();
            found.push(match rows.iter().find_map(|row| Some(Fault::new(row.pos, row.damage?))) {
                Some(fault) => Err(fault.in_record_at(rows[0].pos)),
                None => RawBoard::grid(&placed, self.size).map(Into::into),
            });
        }
    }

    /// The side that a board on one line must have.
    pub fn one_line_size(&self) -> Option<usize> {
        self.size.or(self.line_size.filter(|_| self.options.size != Some(Size::Any)))
    }

    pub fn one_line(&self, row: Row) -> Found {
        let draft = RawBoard::flat(row.tokens, row.pos, self.one_line_size(), self.options)?;
        match row.is_ragged {
            true => Err(Fault::new(row.pos, "the groups of cells on this line differ in length")),
            false => Ok(draft.into()),
        }
    }
}

/// The width of the board that starts `rows`. One damaged row does not sway it.
fn usual_width(rows: &[Row]) -> usize {
    commonest(rows.iter().take(5).map(|row| row.tokens.len())).unwrap_or(0)
}

/// How many of `rows` belong together, where a board has `side` of them.
///
/// A board ends at a gap that is as strong as any inside it. Of those places, the one nearest
/// to `side` rows wins, so bands join up and a board that lacks a row stays apart.
fn group_len(rows: &[Row], side: usize) -> usize {
    let gap = |nth: usize| rows.get(nth).map_or(u8::MAX, |row| row.gap);
    let next_end =
        |from: usize, strength: u8| (from + 1..).find(|&nth| gap(nth) >= strength.max(1));
    let mut len = next_end(0, 1).unwrap_or(0).min(rows.len());
    while len < side.min(rows.len()) {
        let Some(longer) = next_end(len, gap(len)) else { break };
        // The rule under a Markdown table's first row is no border between boards.
        let is_header = len == 1 && gap(1) < gap(longer).min(BLANK_LINE);
        let is_whole = longer - len >= side.min(usual_width(&rows[len..])).max(2);
        if !is_header && (is_whole || longer.abs_diff(side) >= side - len) {
            break;
        }
        len = longer;
    }
    len
}
