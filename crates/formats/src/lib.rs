//! Read Sudoku boards from the files that people really have.
//!
//! The format is detected from the content, under two laws:
//!
//! 1. Nothing that looks like a board is skipped. It becomes a board or a malformed record,
//!    and one damaged record never shifts the next.
//! 2. Nothing is guessed toward a pass. Where two readings would give different verdicts,
//!    the [`Error`] names the option that settles it.
//!
//! ```
//! use sudoku_check_formats::{Options, Reader};
//!
//! let text = "Monday\n12|..\n34|..\n--+--\n..|1.\n..|.1\n";
//! let records = Reader::new(text.as_bytes(), Options::default()).read_all()?;
//! let puzzle = records[0].puzzle().expect("a board");
//! let clash = puzzle.violations().next().unwrap().cells().last().unwrap();
//! assert_eq!(records[0].place_of(puzzle, clash).to_string(), "6:5");
//! # Ok::<(), sudoku_check_formats::Error>(())
//! ```
//!
//! # Features
//!
//! Text, CSV, JSON and `.npy` are always read. `gzip`, `zstd`, `xml`, `xlsx` and `parquet` each
//! add a format, and `full` adds them all.

// What only one optional format uses is idle without it.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

mod answer;
pub mod audit;
mod chunks;
mod detect;
mod draft;
mod entry;
mod error;
mod extras;
mod json;
mod limits;
mod npy;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod pipeline;
mod place;
mod reader;
mod record;
mod roles;
mod source;
mod symbol;
mod table;
mod text;
mod value;
#[cfg(feature = "xlsx")]
mod xlsx;
#[cfg(feature = "xml")]
mod xml;

pub use answer::{Answers, find_answer};
pub use error::Error;
pub use options::{Boxes, Format, Options, Size};
pub use pipeline::{Scan, Screen, Step};
pub use place::Place;
pub use reader::{Reader, parse};
pub use record::{Malformed, Record, Written};
pub use symbol::{Blank, Symbols};

/// The commonest of `items`. Among equals, the greatest.
fn commonest<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}

/// The side of a board of `cells` cells, if that is one that detection accepts.
fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && (4..=255).contains(&side)).then_some(side)
}
