//! Variant puzzles as f-puzzles writes them: in JSON, and in the links that carry that.

pub(crate) mod keys;
pub(crate) mod link;
mod lz;
pub(crate) mod object;
