//! Groups rows into boards, so that a damaged one never takes rows from the next.

use crate::base::count::{commonest, side_of};
use crate::base::error::Fault;
use crate::base::limits::{CLASSIC_SIDE, LARGEST_SIDE, SMALLEST_SIDE};
use crate::base::marks::is_dash;
use crate::base::options::Size;
use crate::base::raw_board::{RawBoard, RawCell, extent};
use crate::base::symbol::{Blank, Symbol};
use crate::grid::expect::Expect;
use crate::grid::row::{EMPTY_LINE, RULED_LINE, Row, usual_width};
use crate::grid::stretch::LONGER_THAN_A_ROW;
use crate::grid::{bars, labels, sheet};

/// Enough rows that two damaged ones do not sway the width of the board that they start.
const WIDTH_VOTERS: usize = 5;
/// The most digits in a count of boards.
const COUNT_DIGITS: usize = 8;
/// So many boards' worth of rows are left for later, when the rest may change how they group.
const BOARDS_LEFT: usize = 3;

/// What comes after some rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Then {
    MoreRows,
    OtherText,
    End,
}

/// Whether `rows` of `width` cells are each a board, as 81 digits are, or the rows of one.
pub(super) fn are_boards(rows: &[&[RawCell]], width: usize, size: Option<usize>) -> bool {
    if let Some(size) = size {
        return width.abs_diff(size * size) < width.abs_diff(size);
    }
    let is_too_wide = width > LARGEST_SIDE || (width > LONGER_THAN_A_ROW && width > 2 * rows.len());
    let Some(side) = side_of(width) else { return is_too_wide };
    let fits = |row: &&&[RawCell]| row.iter().all(|c| c.symbol.apparent_value() <= side as i64);
    let fitting = rows.iter().filter(fits).count();
    let has_clues = || rows.iter().copied().flatten().any(|cell| !cell.symbol.is_blank());
    if rows.len() == width {
        fitting == width && has_clues()
    } else {
        is_too_wide || fitting * 2 > rows.len()
    }
}

/// What the rows so far have shown about the input.
#[derive(Clone)]
pub(super) struct RowGrouper<'a> {
    pub expect: Expect<'a>,
    /// The side of the boards that take one line.
    pub line_size: Option<usize>,
    /// Whether the input has a board to a line, so that stray rows are boards that were cut.
    pub is_list: bool,
    pub has_seen_boards: bool,
    /// The dashes that are known to be blanks, so that a line of them is no ruled line.
    blanks: Vec<char>,
    /// The width of the latest group of rows.
    latest_width: Option<usize>,
    /// How many empty rows stood above the latest board of a sheet that showed its edges.
    margin: Option<usize>,
}

impl<'a> RowGrouper<'a> {
    pub fn new(expect: Expect<'a>) -> Self {
        let blanks = match expect.options.blank {
            Some(Blank(Symbol::Char(mark))) => vec![mark],
            _ => Vec::new(),
        };
        Self {
            expect,
            line_size: None,
            is_list: false,
            has_seen_boards: false,
            blanks,
            latest_width: None,
            margin: None,
        }
    }

    /// Reads `rows`, which no prose interrupts. If more follow, the last few are left, and the
    /// [place](Row::nth) of the first of those is returned.
    pub fn read(
        &mut self,
        rows: Vec<Row>,
        then: Then,
        take: &mut dyn FnMut(Result<RawBoard, Fault>),
    ) -> Option<usize> {
        let rows = self.tidy(rows, then);
        let mut start = 0;
        while let rest @ [first, ..] = &rows[start..] {
            let width = first_width(rest);
            let may_stop = then == Then::MoreRows && start > 0 && rows[start - 1].nth < first.nth;
            if may_stop && rest.len() <= BOARDS_LEFT * width.min(LARGEST_SIDE) {
                return Some(first.nth);
            }
            if self.is_heading(first, &rest[1..]) || self.is_aside(first, &rest[1..], then) {
                start += 1;
                continue;
            }
            let mut len = group_len(rest, width);
            if then == Then::MoreRows && len == rest.len() && len > width && width > 0 {
                len = (len - 1) / width * width;
            }
            // A page number may stand right below a board.
            len -= usize::from(
                len == width + 1 && rest[width].is_figure && rest[width].cells.len() != width,
            );
            self.latest_width = Some(width);
            self.group(&rest[..len], take);
            self.has_seen_boards = true;
            start += len;
        }
        None
    }

    /// Settles what is a cell, one block between empty lines at a time.
    fn tidy(&mut self, rows: Vec<Row>, then: Then) -> Vec<Row> {
        let plain = rows.iter().filter(|row| row.only_dash.is_none());
        for symbol in plain.clone().flat_map(Row::symbols) {
            if let &Symbol::Char(dash) = symbol
                && is_dash(dash)
                && !self.blanks.contains(&dash)
            {
                self.blanks.push(dash);
            }
        }
        let width = commonest(plain.map(|row| row.cells.len()));
        let (mut tidy, mut block, mut gap) = (Vec::with_capacity(rows.len()), Vec::new(), 0_u8);
        let mut margin = self.margin;
        let mut finish = |block: &mut Vec<Row>, is_last| {
            bars::read_spaces(block);
            sheet::trim(block, self.expect.size, is_last, &mut margin);
            tidy.append(block);
        };
        for mut row in rows {
            if row.only_dash.is_some_and(|dash| !self.is_row_of_blanks(&row, dash, width)) {
                gap = gap.saturating_add(row.gap).saturating_add(RULED_LINE);
                continue;
            }
            row.gap = row.gap.saturating_add(std::mem::take(&mut gap));
            // Too few rows of a frame do not show where its cells are.
            let is_frame_open = row.is_framed
                && block.len() < SMALLEST_SIDE
                && block.iter().all(|r: &Row| r.is_framed);
            let is_below_size = block.last().is_some_and(|last| !last.numbers.is_empty());
            if (row.gap >= EMPTY_LINE && !is_frame_open) || is_below_size {
                finish(&mut block, false);
            }
            block.push(row);
        }
        let is_last = then == Then::End && block.first().is_some_and(|row| row.is_open);
        finish(&mut block, is_last);
        self.margin = margin;
        tidy
    }

    /// Whether `row`, which has only `dash`, is one of those of `width`, and no ruled line.
    fn is_row_of_blanks(&self, row: &Row, dash: char, width: Option<usize>) -> bool {
        let is_spaced = row.cells.windows(2).all(|two| two[1].pos.column > two[0].pos.column + 1);
        width.map_or(row.cells.len() >= SMALLEST_SIDE, |width| width == row.cells.len())
            && (self.blanks.contains(&dash) || (dash != '-' && is_spaced))
    }

    /// Whether `row` is a figure that stands between boards, and not in the place of a row.
    fn is_aside(&self, row: &Row, below: &[Row], then: Then) -> bool {
        let (width, next) = (row.cells.len(), first_width(below));
        let is_like_neighbours =
            [self.latest_width, self.expect.size, Some(next)].contains(&Some(width));
        let is_above_board = || {
            below.iter().take(next).filter(|row| !row.is_figure || row.cells.len() == next).count()
                == next
        };
        let is_apart =
            below.first().is_none_or(|next| next.gap > 0 || next.is_figure) || is_above_board();
        // The input may have been cut off in a row, and a short line of a list in its board.
        let may_be_cut =
            (self.is_list || (then == Then::End && below.is_empty())) && row.may_be_start;
        row.is_figure && is_apart && !may_be_cut && !(is_like_neighbours && width >= SMALLEST_SIDE)
    }

    /// Whether `first` is a count, a size, or the numbers of the columns `below` it.
    fn is_heading(&self, first: &Row, below: &[Row]) -> bool {
        let (digits, width) = (first.cells.len(), first_width(below));
        let board = &below[..group_len(&below[..below.len().min(2 * LARGEST_SIDE)], width)];
        let is_above_board = board.len() == width && width >= SMALLEST_SIDE;
        let is_count = match first.numbers[..] {
            _ if self.expect.size == Some(digits) => false,
            [_] if digits < SMALLEST_SIDE => !self.has_seen_boards || is_above_board,
            [_] => !self.has_seen_boards && digits <= COUNT_DIGITS && digits != width,
            [side, height, ..] => {
                is_above_board && (side == width || side.checked_mul(height) == Some(width))
            }
            [] => false,
        };
        let Some(top) = board.first().filter(|_| !is_count) else { return is_count };
        // 1 to 9 is a legal row, so it is a heading only if something else says so.
        let is_ruled_off =
            top.gap > 0 && below.get(board.len()).is_none_or(|next| next.gap > top.gap);
        let is_no_value = |symbol: &Symbol| symbol.apparent_value() > CLASSIC_SIDE as i64;
        let is_lettered = width <= CLASSIC_SIDE
            && first.symbols().all(is_no_value)
            && self.expect.options.symbols.is_none();
        let is_from_pandas = first.symbols().next() == Some(&Symbol::Number(0));
        labels::numbers_columns(first, board.len())
            && (labels::has_label_column(board)
                || (is_above_board && (is_ruled_off || is_lettered || is_from_pandas)))
    }

    fn group(&mut self, rows: &[Row], take: &mut dyn FnMut(Result<RawBoard, Fault>)) {
        // Empty rows between titles are only space, unless they are a whole empty board.
        if rows.iter().all(Row::is_empty)
            && (rows.len() != first_width(rows) || rows.len() < SMALLEST_SIDE)
        {
            return;
        }
        let labels = usize::from(labels::has_label_column(rows));
        let cells: Vec<_> =
            rows.iter().map(|row| row.cells.get(labels..).unwrap_or_default()).collect();
        let width = commonest(cells.iter().map(|row| row.len())).unwrap_or(0);
        let barred = rows.iter().skip(1).filter(|row| !row.segments.is_empty()).count();
        let is_drawn = labels > 0 || barred * 2 > rows.len();
        let is_too_short = rows.len() * 2 <= width || width < SMALLEST_SIDE;
        let are_cut = (self.is_list && is_too_short) || (rows.len() == 1 && width > CLASSIC_SIDE);
        if are_cut || (!is_drawn && are_boards(&cells, width, self.expect.size)) {
            return rows.iter().for_each(|row| take(self.one_line(row.clone())));
        }
        let side = if width > 0 && rows.len().is_multiple_of(width) { width } else { rows.len() };
        for (rows, cells) in rows.chunks(side).zip(cells.chunks(side)) {
            let placed: Vec<_> =
                rows.iter().map(|row| row.pos).zip(cells.iter().copied()).collect();
            let board = RawBoard::grid(&placed, self.expect.size);
            let damage = rows.iter().find_map(|row| Some(Fault::new(row.pos, row.damage?)));
            let disorder = || {
                let row = labels::out_of_order(rows).filter(|_| board.is_ok())?;
                Some(Fault::new(row.pos, "this row's label is out of order"))
            };
            take(match damage.or_else(disorder) {
                Some(fault) => {
                    let extent = extent(rows.len(), width, cells.iter().copied().flatten());
                    Err(fault.in_record_at(rows[0].pos).with_extent(extent))
                }
                None => board,
            });
        }
    }

    /// The side that a board of `cells` on one line must have. The first whole one sets it.
    pub fn one_line_size(&mut self, cells: usize) -> Option<usize> {
        // A text within a record is no list.
        let is_one_size = self.expect.options.size != Some(Size::Any) && self.expect.nesting == 0;
        self.line_size = self.line_size.or(side_of(cells));
        self.expect.size.or(self.line_size.filter(|_| is_one_size))
    }

    pub fn one_line(&mut self, row: Row) -> Result<RawBoard, Fault> {
        let size = self.one_line_size(row.cells.len());
        let board = RawBoard::flat(row.cells, row.pos, size, self.expect.options)?;
        if row.is_ragged {
            let fault = Fault::new(row.pos, "the groups of cells on this line differ in length");
            return Err(fault.with_extent(board.extent()));
        }
        Ok(board)
    }
}

/// The width of the board that starts `rows`.
fn first_width(rows: &[Row]) -> usize {
    usual_width(rows.iter().take(WIDTH_VOTERS))
}

/// How many of `rows` belong together, where a board has `side` of them.
///
/// A board ends at a gap that is as strong as any inside it. Of those places, the one nearest
/// to `side` rows wins, so bands join up and a board that lacks a row stays apart.
fn group_len(rows: &[Row], side: usize) -> usize {
    let gap = |nth: usize| rows.get(nth).map_or(u8::MAX, |row| row.gap);
    let next_end =
        |from: usize, strength: u8| (from + 1..).find(|&nth| gap(nth) >= strength.max(RULED_LINE));
    let mut len = next_end(0, RULED_LINE).unwrap_or(0).min(rows.len());
    while len < side.min(rows.len()) {
        let Some(longer) = next_end(len, gap(len)) else { break };
        // The rule under a Markdown table's first row is no border between boards.
        let is_header = len == 1 && gap(1) < gap(longer).min(EMPTY_LINE);
        let is_whole = longer - len >= side.min(first_width(&rows[len..])).max(2);
        let is_aside = rows[len].is_figure && rows[len].cells.len() < SMALLEST_SIDE;
        if !is_header && (is_whole || is_aside || longer.abs_diff(side) >= side - len) {
            break;
        }
        len = longer;
    }
    len
}
