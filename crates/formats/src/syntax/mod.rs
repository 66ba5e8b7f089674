//! A plain tree of values, and its parser.

mod escapes;
pub(crate) mod parser;
pub(crate) mod value;
