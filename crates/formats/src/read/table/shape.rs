//! What is known of a table, and what each of its lines is.

use std::ops::Range;

use bstr::ByteSlice;

use crate::base::limits::{CELLS, CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::symbol::{Symbol, is_null};
use crate::base::value::Value;
use crate::fpuzzles::link::{self, Link};
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::line::Line;
use crate::grid::ruled::{comment, only_dash};
use crate::grid::words::Words;
use crate::read::rows::footer;
use crate::read::table::fields::{Delimiter, values};
use crate::records::columns::Columns;
use crate::records::roles;
use crate::records::rule_names::Key;

/// A column for each cell of the largest puzzle and its solution. The rest of a line is one text.
const MOST_FIELDS: usize = 2 * CELLS + 1;

pub(crate) struct TextTable {
    pub(super) delimiter: Delimiter,
    pub(super) columns: Columns,
    /// The names in the header, if there is one.
    pub(super) header: Option<Vec<Vec<u8>>>,
    /// Where the header is. With none, where the first record starts.
    pub(super) top: Range<usize>,
    /// The usual blank, besides 0.
    pub(super) blank: u8,
    /// The field where most lines have a solution, or that of the answers.
    pub(super) solution_field: Option<usize>,
    /// How many fields most lines have.
    pub(super) width: usize,
    /// How many delimiters other than spaces most lines have.
    pub(super) delimiters: usize,
    /// Whether the first lines have links with puzzles in them.
    pub(super) has_links: bool,
    /// Whether other lines have boards, which may be the solutions of the links above them.
    pub has_solutions_below: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Record,
    /// Delimiters or quotes, with nothing between them.
    Void,
    /// The header of a table that is joined on, and has other columns.
    OtherHeader,
    /// Anything else, which is the scanner's to read.
    Text,
}

impl TextTable {
    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub fn size(&self) -> Option<usize> {
        self.columns.size
    }

    /// With no header, a second board anywhere on a line is the solution.
    pub(super) fn looks_for_solutions(&self) -> bool {
        let roles = &self.columns.roles;
        self.header.is_none()
            && roles.solution.or(roles.answer).is_none()
            && roles.groups.is_empty()
    }

    /// Whether a line may be a board and nothing else.
    pub(super) fn may_be_bare(&self) -> bool {
        self.delimiter == Delimiter::Any
            && self.columns.puzzle == 0
            && self.solution_field.is_none()
            && self.columns.roles.groups.is_empty()
            && self.columns.cell_columns.is_none()
    }

    pub(super) fn row<'l>(&self, line: &'l [u8], pos: Pos) -> Vec<Value<'l>> {
        values(line, self.delimiter.fields(line).take(MOST_FIELDS), pos).collect()
    }

    /// What `line` is, whose fields are `row`.
    pub(super) fn kind(&self, line: &[u8], row: &[Value], options: &Options) -> LineKind {
        let puzzle = row.get(self.columns.puzzle).filter(|_| self.columns.cell_columns.is_none());
        let found =
            puzzle.map_or(Likeness::Other, |puzzle| likeness(puzzle, self.columns.expect(options)));
        let is_in_code =
            || !self.has_header() && puzzle.and_then(Value::as_text).is_none_or(is_code);
        let fills_columns =
            self.header.as_ref().is_some_and(|names| names.len() == row.len() && row.len() > 1);
        let is_record = if let Some(text) = comment(line) {
            // An id may start with `#`.
            let is_id = self.columns.puzzle > 0 && text.first().is_some_and(u8::is_ascii_graphic);
            // So may a reply, with its heading.
            let is_reply = self.columns.roles.answer == Some(0);
            (is_id && (found > Likeness::Other || (text[0].is_ascii_digit() && fills_columns)))
                || (is_reply && fills_columns)
        } else if found == Likeness::Board && !is_in_code() {
            true
        } else if row.iter().all(Value::is_empty) {
            let is_drawn = line.iter().all(|byte| b" \t|:".contains(byte)) && !fills_columns;
            return if is_drawn { LineKind::Text } else { LineKind::Void };
        } else if let Some(dash) = only_dash(line) {
            self.is_empty_board(line, dash, options)
        } else if self.is_header(row) {
            false
        } else if self.has_other_columns(line, row, options) {
            return LineKind::OtherHeader;
        } else if fills_columns {
            found > Likeness::Other || footer(row).is_none()
        } else {
            // A stray delimiter parts a board into fields.
            let is_part = |text| is_start_of_run(text, options);
            let is_long = self.header.as_ref().is_some_and(|names| names.len() < row.len());
            (is_long && row.iter().filter_map(Value::as_text).any(is_part))
                || self.is_damaged_record(line, row, found, options)
        };
        if is_record { LineKind::Record } else { LineKind::Text }
    }

    /// Whether `line`, which has only `dash`, is a board of blanks and no ruled line.
    fn is_empty_board(&self, line: &[u8], dash: char, options: &Options) -> bool {
        (dash == self.blank.into() || dash != '-' || options.blank.is_some())
            && self.columns.size.is_some_and(|size| line.trim_ascii().len() == size * size)
            && self.may_be_bare()
    }

    /// Whether `line` is a record, though its puzzle is only `found` to be like this.
    fn is_damaged_record(
        &self,
        line: &[u8],
        row: &[Value],
        found: Likeness,
        options: &Options,
    ) -> bool {
        let expect = self.columns.expect(options);
        let puzzle = row.get(self.columns.puzzle);
        let text = puzzle.and_then(Value::as_text).unwrap_or_default();
        let is_row = || match Line::of(Words::of(line, Pos::START, options), expect) {
            Line::Row(row) => !row.is_tentative,
            _ => false,
        };
        let is_cut_from_large =
            self.columns.size.is_some_and(|size| size > CLASSIC_SIDE && text.len() > 2 * size)
                && text.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == self.blank);
        if self.columns.cell_columns.is_some() {
            return is_row();
        }
        if (found > Likeness::Other && !is_code(text)) || is_cut_from_large {
            // Alone on its line, it may be a row of a grid.
            return self.columns.puzzle > 0 || !is_row();
        }
        // A damaged puzzle never promotes its neighbour, but code and links put a board anywhere.
        if line.starts_with(b"{")
            || (self.solution_field.is_none() && is_code(line) && !is_damage(puzzle))
        {
            return false;
        }
        let is_lost =
            self.delimiters > 0 && count_delimiters(line) == self.delimiters && is_damage(puzzle);
        // Below a header, even a number stands in the place of a board.
        let is_in_column = row.len() == 1
            && self.width == 1
            && (is_null(text) || (self.has_header() && !is_title(text)));
        if is_in_column {
            return true;
        }
        let is_cut = row.len() == self.width && is_start_of_run(text, options);
        row.iter().any(|field| likeness(field, expect) == Likeness::Board)
            || ((is_lost || is_cut) && !is_row())
    }

    /// Whether `row` is the header again, as where two files are joined.
    fn is_header(&self, row: &[Value]) -> bool {
        let is_same = |(name, field): (&Vec<u8>, &Value)| {
            let field = field.as_text().unwrap_or_default();
            let field = field.strip_prefix("\u{feff}".as_bytes()).unwrap_or(field);
            name.eq_ignore_ascii_case(field.trim_with(|symbol| symbol == '"'))
        };
        self.header
            .as_ref()
            .is_some_and(|names| names.len() == row.len() && names.iter().zip(row).all(is_same))
    }

    fn has_other_columns(&self, line: &[u8], row: &[Value], options: &Options) -> bool {
        let names = || row.iter().filter_map(Value::as_text);
        let is_table = self.has_header() && self.delimiter != Delimiter::Any;
        // In a list, each line shows which of its boards is which, but not that it has rules.
        let has_rules = || names().any(|name| Key::of(name) != Key::Plain);
        row.len() > 1
            && count_delimiters(line) + 1 >= row.len()
            && names().any(|name| roles::is_puzzle(name, options))
            && row
                .iter()
                .all(|name| likeness(name, self.columns.expect(options)) == Likeness::Other)
            && (is_table || has_rules())
    }
}

/// Whether `text` is a word, as a title is, and not what a program writes for a missing value.
fn is_title(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_alphabetic) && !text.eq_ignore_ascii_case(b"n/a")
}

/// Whether `text` is a few cells side by side, and no number.
fn is_start_of_run(text: &[u8], options: &Options) -> bool {
    let [word] = Words::of(text, Pos::START, options).words[..] else { return false };
    word.is_all_cells() && word.len() >= SMALLEST_SIDE && !word.is_figure()
}

/// Whether `field` holds what stands for a board that is missing: nothing, a null or a number.
fn is_damage(field: Option<&Value>) -> bool {
    field.is_some_and(|field| matches!(field.cell().symbol, Symbol::Empty | Symbol::Number(_)))
}

/// Whether `text` has the quotes of code, or a link that is not to a puzzle alone.
fn is_code(text: &[u8]) -> bool {
    // A spreadsheet keeps digits as text behind `'` or `="`.
    let inside = text.strip_prefix(b"=\"").and_then(|text| text.strip_suffix(b"\""));
    let inside = inside.or(text.get(1..)).unwrap_or_default();
    let has_link = inside.contains_str("//") || text.starts_with(b"//") || link::has_whole(text);
    inside.find_byteset(b"\"'").is_some() || (has_link && Link::of(text).is_none())
}

pub(super) fn count_delimiters(line: &[u8]) -> usize {
    line.iter().filter(|byte| b",;\t|".contains(byte)).count()
}
