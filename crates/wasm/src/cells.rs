//! What every entry does alike with a board's cells.

use std::slice::ChunksExact;

use sudoku_check::{Board, Cell, Error, Rules};

use crate::host::{Fallible, reply_with_bytes, reply_with_json};

/// The board in `text`, of which only the cells count. One that was an array has its `size`.
pub fn parse(size: Option<usize>, text: &str) -> Result<Board, Error> {
    match size.ok_or(()).map_err(|()| text.parse()) {
        Ok(size) | Err(Err(Error::NoBoxes { size, .. })) => {
            Board::parse_with(Rules::without_boxes(size)?, text)
        }
        Err(parsed) => parsed,
    }
}

/// Replies with a verdict on each of the boards that lie end to end in `bytes`, given the positions
/// of the `failures` among them.
pub fn judge_each<'b, F: Iterator<Item = usize>>(
    rules: &Rules,
    bytes: &'b [u8],
    failures: impl FnOnce(ChunksExact<'b, u8>) -> F,
) -> Fallible<()> {
    let len = rules.size().pow(2);
    if !bytes.len().is_multiple_of(len) {
        return Err(format!("{} bytes are no whole number of boards of {len}", bytes.len()).into());
    }
    let mut verdicts = vec![1; bytes.len() / len];
    failures(bytes.chunks_exact(len)).for_each(|nth| verdicts[nth] = 0);
    reply_with_bytes(&verdicts);
    Ok(())
}

/// Replies with the candidates of `board`, by row and column.
pub fn candidates(board: &Board) {
    let (candidates, size) = (board.candidates(), board.size());
    let cell = |row, column| list(candidates.of(Cell::new(row, column)), |value| value.to_string());
    reply_with_json(list(0..size, |row| list(0..size, |column| cell(row, column))).as_bytes());
}

/// A list in JSON, of what `write` makes of each item.
pub fn list<T>(items: impl Iterator<Item = T>, write: impl Fn(T) -> String) -> String {
    let mut json = String::from("[");
    for item in items {
        json += if json.len() > 1 { "," } else { "" };
        json += &write(item);
    }
    json + "]"
}
