//! Positions in an input.

use std::fmt;
use std::sync::Arc;

use memchr::memrchr2;

use crate::base::limits;
use crate::base::lines::count_line_ends;
use crate::base::marks::count_chars;

/// Two coordinates, whose meaning depends on the [`Medium`]. In text, both count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pos {
    pub line: u64,
    pub column: usize,
}

impl Pos {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn right(self, columns: usize) -> Self {
        Self { column: self.column + columns, ..self }
    }

    /// The position after `text`, which starts here.
    pub fn after(self, text: &[u8]) -> Self {
        match memrchr2(b'\n', b'\r', text) {
            Some(end) => {
                Self { line: self.line + count_line_ends(text), column: count_chars(&text[end..]) }
            }
            None => self.right(count_chars(text)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Text,
    /// A worksheet, by name. Rows and columns count from 1.
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
    Sheet(Arc<str>),
    /// A table with these column names. Rows count from 1, and columns from 0.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    Table(Arc<Vec<String>>),
    /// The file of this name in an archive, which is one record.
    #[cfg_attr(not(any(feature = "npz", feature = "xlsx")), expect(dead_code))]
    Member(Arc<str>),
    /// A PDF: the page and the grid on it, both from 1. Grid 0 is the page as a whole.
    Pages,
    /// An array: the board's number and the cell's, from 0.
    Array {
        many: bool,
        side: Option<usize>,
    },
    /// Named arrays side by side. Each has [`limits::CELLS`] columns.
    #[cfg_attr(not(feature = "npz"), expect(dead_code))]
    Arrays(Arc<Vec<(String, Medium)>>),
}

/// Where something is in an input.
///
/// It prints as `3:7` (line and column), `Sheet1!B4`, `page 5, grid 2`, `row 12, column puzzle` or `[11, 0, 3]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) medium: Medium,
    pub(crate) pos: Pos,
}

impl Place {
    /// The line, counted from 1. Binary formats have none.
    pub fn line(&self) -> Option<u64> {
        (self.medium == Medium::Text).then_some(self.pos.line)
    }

    /// In a PDF, the page, counted from 1.
    pub fn page(&self) -> Option<u64> {
        (self.medium == Medium::Pages).then_some(self.pos.line)
    }

    /// The column in characters, counted from 1. Binary formats have none.
    pub fn column(&self) -> Option<usize> {
        (self.medium == Medium::Text).then_some(self.pos.column)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pos { line, column } = self.pos;
        match &self.medium {
            Medium::Text => write!(f, "{line}:{column}"),
            Medium::Member(name) => name.escape_debug().fmt(f),
            Medium::Pages if column == 0 => write!(f, "page {line}"),
            Medium::Pages => write!(f, "page {line}, grid {column}"),
            Medium::Sheet(name) => write!(f, "{}!{}{line}", name.escape_debug(), letters(column)),
            Medium::Table(names) => match names.get(column) {
                Some(name) => write!(f, "row {line}, column {}", name.escape_debug()),
                None => write!(f, "row {line}"),
            },
            Medium::Arrays(arrays) => {
                let (name, medium) = &arrays[column / limits::CELLS];
                let pos = Pos { line, column: column % limits::CELLS };
                write!(f, "{}{}", name.escape_debug(), Self { medium: medium.clone(), pos })
            }
            Medium::Array { many, side } => {
                let board = if *many { format!("{line}, ") } else { String::new() };
                match side {
                    Some(side) => write!(f, "[{board}{}, {}]", column / side, column % side),
                    None => write!(f, "[{board}{column}]"),
                }
            }
        }
    }
}

/// A spreadsheet's name for a column: 1 is A, and 27 is AA.
fn letters(column: usize) -> String {
    match column.checked_sub(1) {
        Some(index) => format!("{}{}", letters(index / 26), char::from(b'A' + (index % 26) as u8)),
        None => String::new(),
    }
}
