//! Check Sudoku boards, and say exactly where the rules break.
//!
//! A board is *valid* when no value appears twice in a row, a column or a box.
//! Blanks are ignored, so **valid does not mean solvable**.
//!
//! ```
//! use sudoku_check::Board;
//!
//! let board: Board = "12.. 34.. .1.. ...1".parse()?;
//! assert!(board.is_valid());
//!
//! let board = Board::from_rows([[1, 2, 0, 0], [3, 4, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]])?;
//! let first = board.violations().next().unwrap();
//! assert_eq!(first.to_string(), "1 appears twice in column 1: r1c1, r3c1");
//! # Ok::<(), sudoku_check::Error>(())
//! ```
//!
//! [`Board`] answers for one board, [`Batch`] for millions, and [`Rules`] says
//! what is checked. Indices count from 0; text for people counts from 1.
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | none | The classic rule check. Boards above 9×9 [borrow](Board::borrowed) their cells. |
//! | `alloc` | Owned boards of any size, variants, [constraints](Constraint) and their [keys](RuleKeys), candidates, grades and canonical forms. |
//! | `std` (default) | The choice of vector instructions at run time, and [`mod@reference`]. |
//! | `search` (default) | [`Solver`], which brings in a SAT solver. |
//! | `serde` | Saving and loading of a [`Board`] or of [`Rules`], in the JSON that the command reads. |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod board;
#[cfg(feature = "alloc")]
mod candidates;
#[cfg(feature = "alloc")]
mod canonical;
mod cell;
#[cfg(feature = "alloc")]
mod constraint;
#[cfg(feature = "alloc")]
mod decode;
#[cfg(feature = "alloc")]
mod draw;
mod encoding;
mod error;
#[cfg(feature = "alloc")]
mod extras;
#[cfg(feature = "alloc")]
mod grade;
mod kernel;
mod parse;
#[cfg(feature = "std")]
pub mod reference;
mod rules;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "alloc")]
mod sort;
mod storage;
#[cfg(feature = "serde")]
mod stored;
#[cfg(all(test, feature = "std"))]
mod testing;
mod unit;
#[cfg(feature = "alloc")]
mod variant;
mod violation;

pub use batch::Batch;
pub use board::{Board, Status};
#[cfg(feature = "alloc")]
pub use candidates::Candidates;
pub use cell::Cell;
#[cfg(feature = "alloc")]
pub use constraint::{Constraint, rule::Rule, shape::RuleShape};
#[cfg(feature = "alloc")]
pub use decode::{RuleKeys, grid::GridValues, value::KeyError, value::RuleValue};
pub use encoding::Encoding;
pub use error::Error;
#[cfg(feature = "alloc")]
pub use grade::{Grade, Verdict};
pub use parse::Token;
pub use rules::Rules;
#[cfg(feature = "search")]
pub use search::{DeadEnd, Explanation, Limit, Report, Require, Solutions, Solver};
pub use storage::Owned;
pub use unit::{Unit, UnitKind};
#[cfg(feature = "alloc")]
pub use variant::{Boxes, Variant};
pub use violation::{Violation, ViolationKind};
