//! Read Sudoku boards from the files that people really have.
//!
//! The format is detected from the content, under three laws:
//!
//! 1. Nothing that looks like a board is skipped. It becomes a board or a malformed record,
//!    and one damaged record never shifts the next.
//! 2. Nothing is guessed toward a pass. Where two readings would give different verdicts,
//!    the [`Error`] names the option that settles it.
//! 3. A refusal names its true cause, and gives advice only if that works.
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
//! Text, CSV, JSON, f-puzzles links and `.npy` are always read. `gzip`, `zstd`, `xml`, `npz`, `parquet` and `xlsx`
//! (with `.ods` and `.xls`) each add a format, `folders` lets the command read folders and zip
//! archives, and `full` adds them all.

mod answer;
pub mod audit;
mod base;
mod fpuzzles;
mod grid;
mod input;
mod read;
mod reader;
mod records;
// These three serve this project's own front ends, and may change in any release.
#[doc(hidden)]
pub mod objects;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod run;
mod scan;
mod syntax;

pub use answer::find_answer;
pub use base::error::Error;
pub use base::extract::Extract;
pub use base::format::Format;
pub use base::hint::Hint;
pub use base::options::{Answers, Boxes, Options, Size, TextEncoding};
pub use base::place::Place;
pub use base::record::{Malformed, Record, Written};
pub use base::symbol::{Blank, Symbols};
pub use reader::{Reader, parse};
pub use scan::step::{Scan, Screen, Step};
