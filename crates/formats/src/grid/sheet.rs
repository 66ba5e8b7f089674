//! Tells a sheet's margins and spacers from rows and columns of blanks. Both are empty.

use super::line::Row;
use super::{BLANK_LINE, labels};
use crate::base::count::commonest;
use crate::base::symbol::Symbol;

const USUAL_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// Drops the empty rows and columns of one block that are no part of a board.
pub(crate) fn trim(rows: &mut Vec<Row>, size: Option<usize>) {
    let is_empty = |token: &crate::base::raw_board::RawCell| token.symbol == Symbol::Empty;
    let tokens = || rows.iter().flat_map(|row| &row.tokens);
    let width = commonest(rows.iter().map(|row| row.tokens.len())).unwrap_or(0);
    let is_settled = |side: usize| size.map_or(USUAL_SIDES.contains(&side), |size| size == side);
    let is_square = rows.len() == width
        && is_settled(width)
        && rows.iter().all(|row| row.tokens.len() == width);
    if is_square
        || !tokens().any(is_empty)
        || labels::has_label_column(rows.get(1..).unwrap_or_default())
    {
        return;
    }
    let widest = rows.iter().map(|row| row.tokens.len()).max().unwrap_or(0);
    let is_used =
        |column: usize| rows.iter().any(|row| row.tokens.get(column).is_some_and(|t| !is_empty(t)));
    let used_columns: Vec<_> = (0..widest).map(is_used).collect();
    let mut used_rows: Vec<_> = rows.iter().map(|row| !row.is_empty()).collect();
    let used_count = used_columns.iter().filter(|&&used| used).count();
    let is_full =
        |row: &Row| row.tokens.iter().filter(|token| !is_empty(token)).count() == used_count;
    let writes_blanks = tokens().any(|token| token.symbol.is_written_blank());

    // A band alone says too little about which columns are empty.
    if rows.len() < 4 && !writes_blanks {
        return;
    }
    let (keep_columns, keep_rows) = if writes_blanks
        || rows.iter().all(|row| row.is_empty() || is_full(row))
    {
        (used_columns, used_rows)
    } else {
        let highest = tokens().map(|token| token.symbol.apparent_value()).max().unwrap_or(0);
        let needed = used_count.max(highest.clamp(0, 255) as usize);
        let usual = USUAL_SIDES.into_iter().find(|side| (needed..=width).contains(side));
        let side = size
            .or(usual.filter(|_| !is_settled(width) || rows.len() < width * 2 / 3 && width > 9))
            .unwrap_or(width);
        // A Markdown table needs a header, even an empty one.
        let header = rows.len() == side + 1 && !used_rows[0] && rows[1].gap > 0 && rows[0].framed;
        used_rows =
            if header { (0..=side).map(|nth| nth > 0).collect() } else { keep(&used_rows, side) };
        // A row of another length is damaged, and must stay so.
        let is_ragged = rows.iter().any(|row| row.tokens.len() != width);
        (if is_ragged { vec![true; widest] } else { keep(&used_columns, side) }, used_rows)
    };
    let (mut keep_rows, mut gap) = (keep_rows.into_iter(), 0);
    rows.retain_mut(|row| {
        let mut keep_columns = keep_columns.iter();
        row.tokens.retain(|_| keep_columns.next() == Some(&true));
        let is_kept = keep_rows.next() == Some(true);
        row.gap = row.gap.max(gap);
        gap = if is_kept { 0 } else { row.gap.max(BLANK_LINE) };
        is_kept
    });
}

/// Which rows or columns belong to boards of `side`, given which hold something.
///
/// Where a board could sit in two places, it is left short, and so is reported.
fn keep(used: &[bool], side: usize) -> Vec<bool> {
    if used.len() <= side || side == 0 {
        return vec![true; used.len()];
    }
    let mut kept = used.to_vec();
    if used.iter().filter(|&&used| used).count().is_multiple_of(side) {
        return kept;
    }
    let mut free = 0;
    while let Some(first) = (free..used.len()).find(|&nth| used[nth]) {
        let last = (first..used.len().min(first + side)).rfind(|&nth| used[nth]).unwrap_or(first);
        let (before, after) =
            (first - free, used[last + 1..].iter().take_while(|&&used| !used).count());
        let missing = side - (last + 1 - first);
        let start = match () {
            () if after == 0 && before >= missing => Some(first - missing),
            () if before == 0 && after >= missing || missing == 0 => Some(first),
            () => (before + after == missing).then_some(free),
        };
        let board = start.map_or(first..last + 1, |start| start..start + side);
        free = board.end;
        kept[board].fill(true);
    }
    kept
}
