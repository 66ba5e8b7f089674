//! Settles which of the rows that stand among words are rows at all.

use crate::base::limits::CLASSIC_SIDE;
use crate::grid::row::Row;

/// Makes firm those tentative `rows` that complete a board, or are enough for one alone.
pub(super) fn confirm(rows: &mut [Row]) {
    if !rows.iter().any(|row| row.is_tentative) {
        return;
    }
    let mut rows: Vec<_> = rows.iter_mut().filter(|row| !is_ruled(row)).collect();
    for rows in rows.chunk_by_mut(|a, b| a.cells.len() == b.cells.len()) {
        let width = rows[0].cells.len();
        let firm = rows.iter().filter(|row| !row.is_tentative).count();
        let is_whole = firm.is_multiple_of(width);
        let fewest =
            if !is_whole && rows.len().is_multiple_of(width) { 1 } else { fewest_rows(width) };
        for rows in rows.chunk_by_mut(|a, b| a.is_tentative == b.is_tentative) {
            if rows.len() >= fewest {
                rows.iter_mut().for_each(|row| row.is_tentative = false);
            }
        }
    }
}

fn is_ruled(row: &Row) -> bool {
    row.only_dash.is_some()
}

/// How many rows of `width` among words are a board, whole or damaged, and no coincidence.
fn fewest_rows(width: usize) -> usize {
    match width {
        // A few short numbers, such as years, often stand above each other.
        ..CLASSIC_SIDE => width,
        _ => CLASSIC_SIDE.div_ceil(2),
    }
}
