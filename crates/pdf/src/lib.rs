//! Find the Sudoku grids that the pages of a PDF draw with lines and text.
//!
//! It reads what a person would see, and knows no rules. Whatever may be a grid and cannot be read
//! is a [`Trouble`], and is never skipped. Photos and scans are not recognised.
//!
//! ```no_run
//! sudoku_check_pdf::read(std::fs::read("book.pdf")?, |page| {
//!     for grid in page.grids.iter().flatten() {
//!         println!("page {}: {:?} has {} rows", page.number, grid.caption, grid.side);
//!     }
//!     std::ops::ControlFlow::Continue(())
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod caption;
mod division;
mod document;
mod error;
#[cfg(feature = "export")]
mod export;
mod grid;
mod lattice;
mod marks;
mod page;
mod paths;
mod picture;
mod recorder;
mod signs;
mod streams;
mod text;

pub use division::Division;
pub use document::read;
pub use error::{Error, Trouble};
#[cfg(feature = "export")]
pub use export::{export, read_exported};
pub use grid::Grid;
pub use page::Page;
pub use signs::Sign;
