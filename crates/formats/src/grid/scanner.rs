//! Goes through text line by line, and hands on every piece of it.

use bstr::ByteSlice;
use memchr::memchr3;

use crate::base::count::side_of;
use crate::base::error::Fault;
use crate::base::limits::{CELLS, CLASSIC_CELLS, LARGEST_SIDE, SMALLEST_SIDE};
use crate::base::lines::{first_line, lines};
use crate::base::marks::count_chars;
use crate::base::place::Pos;
use crate::base::raw_board::{RawBoard, RawCell, cell_per_char, strays};
use crate::base::value::Value;
use crate::fpuzzles::link;
use crate::grid::expect::Expect;
use crate::grid::group::{RowGrouper, Then};
use crate::grid::labels::strip_label;
use crate::grid::line::Line;
use crate::grid::row::{EMPTY_LINE, RULED_LINE, Row, as_cells};
use crate::grid::stretch::{LONGER_THAN_A_ROW, could_be_row};
use crate::grid::words::Words;
use crate::grid::{links, literal, ruled, tentative};

/// Rows are read once this many wait, which is enough for several of the largest boards.
const WAITING_ROWS: usize = 1024;
/// The largest side, a label, and the empty field after a last delimiter.
const WIDEST_ROW: usize = LARGEST_SIDE + 2;
/// Gaps stop adding up here, below the strength of the end of the rows.
const WIDEST_GAP: u8 = 100;
/// Brackets in so long a stretch that did not parse are not tried again, which would take too long.
const LONGEST_RETRY: usize = 4 << 10;
/// A wrapped board has at least three rows on its first line.
const BAND: usize = CLASSIC_CELLS / 3;
/// The sections of a `.sdk` file that only look like a board.
const OTHER_SECTIONS: [&str; 3] = ["colours", "colors", "pencilmarks"];

pub(crate) enum Piece<'p> {
    /// A grid, or cells that are spread over a line.
    Board(Result<RawBoard, Fault>),
    /// The `boards` in the `text` of one line, with any map of regions. They must have the `size`.
    Line {
        boards: &'p [Value<'p>],
        size: Option<usize>,
        text: &'p [u8],
    },
    /// A list or an object that is more than a row.
    Literal(&'p Value<'p>),
    Prose(&'p [u8], Pos),
    Comment(&'p [u8], Pos),
}

/// Takes the pieces of a text. Those with boards come in order.
pub(crate) type Take<'a> = dyn FnMut(Piece) + 'a;

pub(crate) struct Scanner<'a> {
    grids: RowGrouper<'a>,
    /// Where the next text starts.
    pub pos: Pos,
    rows: Vec<Row>,
    /// The gap since the last row.
    gap: u8,
    /// How many rows have been passed over, in a section that only looks like a board.
    other_section: Option<usize>,
}

impl<'a> Scanner<'a> {
    pub fn new(pos: Pos, expect: Expect<'a>) -> Self {
        Self { grids: RowGrouper::new(expect), pos, rows: Vec::new(), gap: 0, other_section: None }
    }

    pub fn expect(&self) -> Expect<'a> {
        self.grids.expect
    }

    /// For a text whose boards on one line must have the side `size`.
    pub fn with_line_size(mut self, size: Option<usize>) -> Self {
        self.grids.line_size = size;
        self
    }

    /// For the lines above a list of boards.
    pub fn above_list(mut self) -> Self {
        self.grids.is_list = true;
        self
    }

    /// For the lines between those of a list of boards.
    pub fn within_list(mut self) -> Self {
        self.grids.has_seen_boards = true;
        self.above_list()
    }

    /// A scanner for another part of the same text, which starts at `pos` with no rows above it.
    pub fn fork(&self, pos: Pos) -> Self {
        Self { grids: self.grids.clone(), ..Self::new(pos, self.grids.expect) }
    }

    /// Reads all of `text`.
    pub fn read(mut self, text: &[u8], take: &mut Take) {
        self.feed(text, false, take);
        self.finish(take);
    }

    /// Reads whole lines, and returns how many bytes it took. The rest starts a literal that
    /// needs `more` text, and must be given again.
    pub fn feed(&mut self, text: &[u8], more: bool, take: &mut Take) -> usize {
        let mut cursor = Cursor { text, at: 0, plain_until: 0, more };
        while cursor.at < text.len() && self.line(&mut cursor, take).is_some() {}
        cursor.at
    }

    /// Reads a line, and any lines that a literal on it goes on to. `None` if it needs more text.
    fn line(&mut self, cursor: &mut Cursor, take: &mut Take) -> Option<()> {
        let rest = cursor.rest();
        let line = &rest[..first_line(rest).0];
        let mut end = cursor.at + line.len();
        let is_heading = |text: &&[u8]| text.contains_str("](") && link::all(text).next().is_some();
        if let Some(comment) = ruled::comment(line).filter(|text| !is_heading(text)) {
            self.flush(take);
            take(Piece::Comment(comment, self.pos));
        } else if let Some(name) = section(line) {
            self.flush(take);
            let is_other = |other: &&str| name.eq_ignore_ascii_case(other.as_bytes());
            self.other_section = OTHER_SECTIONS.iter().any(is_other).then_some(0);
            take(Piece::Prose(line, self.pos));
        } else if let Some(len) = wrapped(rest) {
            let parts = (self.pos.line..).zip(lines(&rest[..len])).filter_map(|(nth, line)| {
                let (offset, part) = wrapped_part(line)?;
                Some(cell_per_char(part, Pos { line: nth, column: 1 }.after(&line[..offset])))
            });
            let cells: Vec<_> = parts.flatten().collect();
            let start = cells[0].pos;
            let board =
                RawBoard::flat(cells, start, self.grids.expect.size, self.grids.expect.options);
            self.emit(Piece::Board(board), take);
            (self.pos, end) = (self.pos.after(&rest[..len]), cursor.at + len);
        } else {
            let start = cursor.at;
            while self.next_literal(cursor, end, take)? {
                if cursor.at > end {
                    end = cursor.at + first_line(cursor.rest()).0;
                }
            }
            self.plain(&cursor.text[cursor.at..end], cursor.at == start, take);
        }
        cursor.at = end + first_line(&cursor.text[end..]).1;
        self.pos = Pos { line: self.pos.line + 1, column: 1 };
        Some(())
    }

    /// Reads as far as the end of the next literal that starts before `end`, if there is one.
    fn next_literal(&mut self, cursor: &mut Cursor, end: usize, take: &mut Take) -> Option<bool> {
        let (text, expect) = (cursor.text, self.grids.expect);
        let (mut from, mut counted, mut pos) =
            (cursor.at.max(cursor.plain_until), cursor.at, self.pos);
        while let Some(start) = next_bracket(text, from, end) {
            from = start + 1;
            if !literal::may_start(&text[start..]) {
                continue;
            }
            (pos, counted) = (pos.right(count_chars(&text[counted..start])), start);
            let before = &text[cursor.at..start];
            if ruled::split_comment(before).1.is_some() {
                break;
            }
            let literal = literal::read(&text[start..], pos, cursor.more, expect.options)?;
            let after = start + literal.len;
            let cells = literal.value.iter().flatten().find_map(as_cells);
            let cells = cells.filter(|cells| cells.len() >= SMALLEST_SIDE);
            match &literal.value {
                Some(Ok(value)) if cells.is_none() && !literal::is_substantial(value) => {
                    from = after;
                    continue;
                }
                None if literal.len > LONGEST_RETRY => (from, cursor.plain_until) = (after, after),
                None => {}
                Some(value) => {
                    self.plain(before, false, take);
                    match (cells, value) {
                        (Some(cells), _) => {
                            let beside = &text
                                [after..next_bracket(text, after, end).unwrap_or(end).max(after)];
                            self.listed_row(cells, pos, [before, beside], take);
                        }
                        (_, Ok(value)) => self.emit(Piece::Literal(value), take),
                        (_, Err(fault)) => self.emit(Piece::Board(Err(fault.clone())), take),
                    }
                    if !literal.comments.is_empty() {
                        take(Piece::Comment(&literal.comments, pos));
                    }
                    (cursor.at, self.pos) = (after, pos.after(&text[start..after]));
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Reads a list of `cells`, which has the text `around` it on its line.
    fn listed_row(&mut self, cells: &[Value], pos: Pos, around: [&[u8]; 2], take: &mut Take) {
        let (before, label) = strip_label(around[0]);
        let cells = cells.iter().take(CELLS + 1).map(Value::cell).collect();
        let mut row = Row { label, ..Row::new(pos, cells) };
        let fits = |side| strays(row.symbols(), side) <= 1;
        let is_board =
            row.cells.len() >= LONGER_THAN_A_ROW || side_of(row.cells.len()).is_some_and(fits);
        let after = ruled::split_comment(around[1]).0;
        row.is_tentative = !is_board && before.iter().chain(after).any(u8::is_ascii_alphabetic);
        if row.is_tentative && !could_be_row(&row) {
            return self.flush(take);
        }
        self.push(row, take);
    }

    /// Reads a line that has no literal, or if it is not `whole`, a part beside one.
    fn plain(&mut self, text: &[u8], is_whole: bool, take: &mut Take) {
        let expect = self.grids.expect;
        let (text, comment) = ruled::split_comment(text);
        if let Some(boards) = links::boards(text, self.pos, expect) {
            match &boards[..] {
                [] => self.title(text, self.pos, take),
                boards => self.emit(Piece::Line { boards, size: expect.size, text }, take),
            }
            return comment.into_iter().for_each(|comment| take(Piece::Comment(comment, self.pos)));
        }
        // LaTeX's package for Sudoku ends each row of bars with a full stop.
        let text =
            text.strip_suffix(b".").filter(|row| matches!(row, [b'|', .., b'|'])).unwrap_or(text);
        let (mut rest, label) = strip_label(text);
        let mut pos = self.pos.right(count_chars(&text[..text.len() - rest.len()]));
        loop {
            let words = Words::of(rest, pos, expect.options);
            let (part, width, is_bare) = (words.text, words.width, words.words.is_empty());
            match Line::of(words, expect) {
                _ if is_bare && !is_whole => {}
                Line::Boards(boards) => self.boards(&boards, part, take),
                Line::Row(row) if is_whole || !row.is_tentative || row.is_never_prose => {
                    self.push(Row { label, ..row }, take)
                }
                Line::Empty => {
                    self.other_section = self.other_section.filter(|&rows| rows == 0);
                    self.gap = (self.gap + EMPTY_LINE).min(WIDEST_GAP);
                }
                Line::Ruled if is_whole => self.gap = (self.gap + RULED_LINE).min(WIDEST_GAP),
                Line::Prose if is_whole => self.title(text, self.pos, take),
                _ => take(Piece::Prose(text, self.pos)),
            }
            (rest, pos) = (&rest[part.len()..], pos.right(width));
            if rest.is_empty() {
                break;
            }
        }
        if let Some(comment) = comment {
            take(Piece::Comment(comment, pos));
        }
    }

    fn boards(&mut self, boards: &[Value], line: &[u8], take: &mut Take) {
        self.flush(take);
        let size = self.grids.one_line_size(boards[0].as_text().map_or(0, count_chars));
        self.emit(Piece::Line { boards, size, text: line }, take);
    }

    /// Reads a line of prose, which ends the rows above it.
    pub fn title(&mut self, text: &[u8], pos: Pos, take: &mut Take) {
        self.other_section = None;
        self.flush(take);
        take(Piece::Prose(text, pos));
    }

    /// Reads one row of a worksheet.
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
    pub fn cells(&mut self, pos: Pos, cells: Vec<RawCell>, take: &mut Take) {
        self.push(Row { is_open: true, ..Row::new(pos, cells) }, take);
    }

    fn push(&mut self, mut row: Row, take: &mut Take) {
        if let Some(rows) = self.other_section {
            self.other_section = Some(rows + 1).filter(|&rows| rows < row.cells.len());
            return take(Piece::Prose(&[], row.pos));
        }
        if row.cells.len() > WIDEST_ROW && row.only_dash.is_none() && !row.is_empty() {
            self.flush(take);
            let board = self.grids.one_line(row);
            return self.emit(Piece::Board(board), take);
        }
        // A board on one line is no row of the grid beside it.
        let widths = [self.rows.last().unwrap_or(&row), &row].map(|row| row.cells.len());
        let is_ruled = row.only_dash.is_some()
            || self.rows.last().is_some_and(|last| last.only_dash.is_some());
        if widths.contains(&CLASSIC_CELLS)
            && widths.iter().any(|&width| width < LONGER_THAN_A_ROW)
            && !is_ruled
        {
            self.flush(take);
        }
        if row.cells.len() > WIDEST_ROW {
            row.cells = row.cells[..WIDEST_ROW].to_vec();
        }
        (row.gap, row.nth) = (std::mem::take(&mut self.gap), self.rows.len());
        self.rows.push(row);
        if self.rows.len() >= WAITING_ROWS {
            let left = self.group(self.rows.clone(), Then::MoreRows, take);
            self.rows.drain(..left.unwrap_or(self.rows.len()));
            self.rows.iter_mut().zip(0..).for_each(|(row, nth)| row.nth = nth);
        }
    }

    /// Hands on `piece`, after the rows that came before it.
    pub fn emit(&mut self, piece: Piece, take: &mut Take) {
        self.flush(take);
        self.grids.has_seen_boards = true;
        take(piece);
    }

    /// Reads the rows that wait, since no more of their board can follow.
    pub fn flush(&mut self, take: &mut Take) {
        let rows = std::mem::take(&mut self.rows);
        self.group(rows, Then::OtherText, take);
    }

    pub fn finish(mut self, take: &mut Take) {
        let rows = std::mem::take(&mut self.rows);
        self.group(rows, Then::End, take);
    }

    /// As [`RowGrouper::read`], once the rows that turn out to be prose have parted the others.
    fn group(&mut self, mut rows: Vec<Row>, then: Then, take: &mut Take) -> Option<usize> {
        tentative::confirm(&mut rows);
        let mut firm = Vec::with_capacity(rows.len());
        let mut read = |rows: Vec<Row>, then, take: &mut Take| {
            let rows = Some(rows).filter(|rows| !rows.is_empty())?;
            self.grids.read(rows, then, &mut |board| take(Piece::Board(board)))
        };
        for row in rows {
            // The rows that would confirm it may be yet to come.
            if row.is_tentative && then == Then::MoreRows && row.nth + LARGEST_SIDE > WAITING_ROWS {
                return read(firm, then, take).or(Some(row.nth));
            } else if row.is_tentative {
                read(std::mem::take(&mut firm), Then::OtherText, take);
                if row.is_never_prose {
                    read(vec![row], Then::OtherText, take);
                } else {
                    take(Piece::Prose(&row.text, row.pos));
                }
            } else {
                firm.push(row);
            }
        }
        read(firm, then, take)
    }
}

/// How far a text has been read.
struct Cursor<'t> {
    text: &'t [u8],
    at: usize,
    /// No literal is looked for before this.
    plain_until: usize,
    /// Whether the text may go on.
    more: bool,
}

impl<'t> Cursor<'t> {
    fn rest(&self) -> &'t [u8] {
        &self.text[self.at..]
    }
}

fn next_bracket(text: &[u8], from: usize, end: usize) -> Option<usize> {
    memchr3(b'[', b'{', b'(', text.get(from..end)?).map(|offset| from + offset)
}

/// The length of the lines that start `text`, if they are one 9×9 board that an editor has wrapped,
/// or that code joins from a string on each.
fn wrapped(text: &[u8]) -> Option<usize> {
    let (mut at, mut cells) = (0, 0);
    loop {
        let (len, next) = first_line(&text[at..]);
        let fitting = if cells == 0 { BAND..CLASSIC_CELLS } else { 1..CLASSIC_CELLS - cells + 1 };
        let (_, part) = wrapped_part(&text[at..at + len])?;
        cells += Some(part.len()).filter(|len| fitting.contains(len))?;
        if cells == CLASSIC_CELLS {
            return Some(at + len);
        }
        at += next;
    }
}

/// The cells that are all of `line` or of its only string, and where they start.
fn wrapped_part(line: &[u8]) -> Option<(usize, &[u8])> {
    let mut quotes = memchr::memchr2_iter(b'"', b'\'', line);
    let part = match [quotes.next(), quotes.next(), quotes.next()] {
        [Some(open), Some(close), None] => open + 1..close,
        _ => 0..line.len(),
    };
    let is_cell = |byte: &u8| byte.is_ascii_digit() || b".xX".contains(byte);
    line[part.clone()].iter().all(is_cell).then(|| (part.start, &line[part]))
}

/// The name in a line such as `[Puzzle]`.
fn section(line: &[u8]) -> Option<&[u8]> {
    let [b'[', name @ .., b']'] = line.trim_ascii() else { return None };
    let is_word =
        name.iter().all(u8::is_ascii_alphabetic) && !name.iter().all(|b| b"xX".contains(b));
    (is_word && name.len() >= SMALLEST_SIDE).then_some(name)
}
