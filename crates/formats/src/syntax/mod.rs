//! A plain tree of values, and its parser. Neither knows what a board is.

pub(crate) mod parser;
pub(crate) mod value;
