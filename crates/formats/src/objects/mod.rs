//! A front end's own objects, read by the code that reads files.
//!
//! The front end spells each of its values as an [`Object`]. An [`ObjectReader`] then reads that as
//! it would read the same value in a field of a JSON record.

mod boards;
pub mod listing;
mod numbering;
mod object;
mod reader;

pub use boards::{Answer, Puzzle};
pub use numbering::Numbering;
pub use object::{ATTRIBUTES, MOST_LEVELS, MOST_VALUES, Object};
pub use reader::{ObjectReader, Refusal, SIZE_SAMPLE};
