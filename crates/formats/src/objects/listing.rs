//! Boards in memory as an input, for the jobs that read files.

use sudoku_check::Board;

use crate::base::format::Format;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::options::{Options, Size};
use crate::input::Input;

/// The record for a `board` that has been read, or for a malformed one. It has no rules.
pub fn record(board: Option<&Board>) -> String {
    let puzzle = match board {
        None => "null".into(),
        Some(board) if board.size() <= CLASSIC_SIDE => {
            format!("\"{}\"", board.to_string().replace('.', "0"))
        }
        // A few letters alone do not tell which symbol is the first.
        Some(board) => format!("{:?}", board.values()),
    };
    format!("{{\"puzzle\":{puzzle}}}\n")
}

/// An input of such `records`, under the rules of `options`. Their side is `size`, or mixed.
pub fn input(name: &str, records: String, size: Option<usize>, options: &Options) -> Input {
    let options = Options {
        format: Some(Format::Json),
        size: Some(size.map_or(Size::Any, Size::Exactly)),
        blank: "0".parse().ok(),
        boxes: options.boxes,
        variants: options.variants.clone(),
        regions: options.regions.clone(),
        ..Options::default()
    };
    Input::Memory { name: name.into(), text: records, options: options.into() }
}
