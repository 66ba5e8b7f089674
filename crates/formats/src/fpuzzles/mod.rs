//! The links and the JSON of f-puzzles, SudokuPad and Sudoku Maker.

mod dialect;
mod draft;
pub(crate) mod keys;
pub(crate) mod link;
mod lz;
mod maker;
mod object;
pub(crate) mod saved;
mod scl;
