//! Text to lines, lines to rows, and rows to boards. Nothing here knows of records.

mod bars;
pub(crate) mod expect;
pub(crate) mod forms;
mod group;
pub(crate) mod labels;
pub(crate) mod likeness;
pub(crate) mod line;
mod links;
mod literal;
pub(crate) mod one_board;
mod prose;
pub(crate) mod row;
pub(crate) mod ruled;
pub(crate) mod scanner;
mod sheet;
pub(crate) mod stretch;
mod tentative;
pub(crate) mod words;
