//! The parser of JSON, and of literals that resemble it.

mod escapes;
pub(crate) mod parser;
