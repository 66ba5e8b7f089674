//! Why a file, or a grid in it, is not read.

use std::fmt;

/// Why a file cannot be read to its end. It prints as a sentence with none of the file's text.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "export", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Error {
    /// The page at fault, from 1, if it is one.
    pub page: Option<usize>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { page: None, cause: cause.into() }
    }

    pub(crate) fn on_page(self, page: usize) -> Self {
        Self { page: Some(page), ..self }
    }

    pub(crate) fn damaged(how: &str) -> Self {
        Self::new(format!("the PDF is truncated or damaged: {how}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// Why something that is a grid, or may be one, is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "export", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Trouble {
    /// A picture has a grid's lines, or stands in a cell.
    Picture,
    /// The page's edge cuts it.
    OffThePage,
    /// It has so many rows and columns.
    NotSquare(usize, usize),
    /// Its cells differ in size.
    Uneven,
    /// It shares cells with another, as in a samurai.
    Overlap,
    /// A glyph in it stands for no known character.
    UnknownGlyph,
    /// Its values are shapes, and no text.
    Outlines,
    /// One value is printed over another.
    Overprinted,
    /// Its thick lines make neither boxes nor regions.
    NoRegions,
    /// Digits stand in rows, with no lines around their cells.
    NoLines,
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Picture => "a picture here may be a grid, and pictures, photos and scans are not read",
            Self::OffThePage => "this grid is cut by the edge of the page",
            Self::NotSquare(rows, columns) => {
                return write!(f, "this grid has {rows} rows of {columns} cells, so it is cut off or runs into another");
            }
            Self::Uneven => "the lines of this grid are not evenly spaced, so its cells are not clear",
            Self::Overlap => "this grid overlaps another, as in a samurai, which is not read",
            Self::UnknownGlyph => "this grid has a glyph whose font does not say which character it is",
            Self::Outlines => "the values of this grid are drawn as shapes, and only text is read",
            Self::Overprinted => "a cell of this grid has one value printed over another",
            Self::NoRegions => "the thick lines of this grid make neither boxes nor regions",
            Self::NoLines => "digits here may be a board, but no lines mark its cells",
        })
    }
}
