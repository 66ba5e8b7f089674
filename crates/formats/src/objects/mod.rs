//! A program's own values, read as the same value would be in a field of a JSON record.

mod integers;
pub(crate) mod object;
pub(crate) mod read;
pub(crate) mod whole;
