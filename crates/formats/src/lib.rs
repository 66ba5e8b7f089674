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
//! Text, CSV, JSON, f-puzzles links and `.npy` are always read. `gzip`, `zstd`, `xml`, `npz`, `parquet`, `pdf` and `xlsx`
//! (with `.ods` and `.xls`) each add a format, `folders` lets the command read folders and zip
//! archives, and `full` adds them all.

mod answer;
mod base;
mod fpuzzles;
mod grid;
mod input;
mod objects;
mod read;
mod reader;
mod records;
mod scan;
mod syntax;

pub use answer::find_answer;
pub use base::error::{Error, escape, is_invisible, quote};
pub use base::excerpt::Excerpt;
pub use base::extract::{Extract, Found};
pub use base::fill::{Fill, Mix};
pub use base::fingerprint::Fingerprints;
pub use base::format::Format;
pub use base::hint::{Hint, OptionStyle};
pub use base::labels::{Column, Id, Repeat, Sample};
pub use base::numbering::Numbering;
pub use base::options::{Answers, Boxes, Options, Size, TextEncoding};
pub use base::part::Part;
pub use base::place::Place;
pub use base::reading::Reading;
pub use base::record::{Answer, Malformed, Record, Strength, Written};
pub use base::role::Role;
pub use base::symbol::{Blank, Symbols};
pub use input::member::{InputFile, Selection};
pub use input::{Input, has_link};
pub use objects::object::Object;
pub use objects::read::Refusal;
pub use objects::whole::WholePuzzle;

pub use reader::Replay;
pub use reader::{Reader, parse};
pub use records::roles::agree_on_answers;
pub use scan::pool::Pool;
pub use scan::source::Standing;
pub use scan::step::{Scan, Screen, ScreenedAnswers, Sieve, Step, Trial};
