//! The numbers and letters that some grids have along their top and left.

use super::line::Row;
use crate::base::raw_board::RawCell;

/// Whether `tokens` count up from 0, 1 or A. Letters often skip I, which looks like 1.
fn counts_up<'a>(tokens: impl Iterator<Item = Option<&'a RawCell>>) -> bool {
    let ordinals: Option<Vec<_>> = tokens.map(|token| token?.symbol.ordinal()).collect();
    ordinals.is_some_and(|ordinals| {
        ordinals.len() >= 4
            && matches!(ordinals[0], 0 | 1 | 10)
            && ordinals.windows(2).all(|pair| pair[1] - 1 == pair[0] || pair == [17, 19])
    })
}

/// Whether `rows` are a square after a column of labels.
pub(crate) fn has_label_column(rows: &[Row]) -> bool {
    crate::base::count::commonest(rows.iter().map(|row| row.tokens.len())) == Some(rows.len() + 1)
        && counts_up(rows.iter().map(|row| row.tokens.first()))
}

/// Whether `row` could number the columns of a board of `side`. It could be a row as well.
pub(crate) fn numbers_columns(row: &Row, side: usize) -> bool {
    let corner = row.tokens.len().checked_sub(side).filter(|&corner| corner <= 1);
    corner.is_some_and(|corner| counts_up(row.tokens[corner..].iter().map(Some)))
}
