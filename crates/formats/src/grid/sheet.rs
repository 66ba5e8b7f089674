//! Tells a sheet's margins and spacers from rows and columns of blanks. Both are empty.

use std::ops::Range;

use crate::base::limits::{CLASSIC_SIDE, LARGEST_SIDE, SMALLEST_SIDE};
use crate::base::raw_board::RawCell;
use crate::base::symbol::Symbol;
use crate::grid::labels;
use crate::grid::row::{EMPTY_LINE, Row, usual_width};

/// The sides that a sheet's boards are taken to have, where its extent leaves that open.
const USUAL_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// Which rows and columns of one block hold something.
struct Usage {
    rows: Vec<bool>,
    columns: Vec<bool>,
    highest: usize,
    writes_blanks: bool,
}

impl Usage {
    fn of(rows: &[Row]) -> Self {
        let symbols = || rows.iter().flat_map(Row::symbols);
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_used = |column: usize| {
            rows.iter().filter_map(|row| row.cells.get(column)).any(|c| c.symbol != Symbol::Empty)
        };
        let highest = symbols().map(Symbol::apparent_value).max().unwrap_or(0);
        Self {
            rows: rows.iter().map(|row| !row.is_empty()).collect(),
            columns: (0..widest).map(is_used).collect(),
            highest: highest.clamp(0, LARGEST_SIDE as i64) as usize,
            writes_blanks: symbols().any(Symbol::is_written_blank),
        }
    }
}

/// Leaves only the rows and columns of one block that are part of its boards.
///
/// `is_last` says that a worksheet ends with it. Where a board could start on either of two empty
/// rows, it has the `margin` of the one before it.
pub(super) fn trim(
    rows: &mut Vec<Row>,
    size: Option<usize>,
    is_last: bool,
    margin: &mut Option<usize>,
) {
    let width = usual_width(&*rows);
    if let [header, body @ ..] = &mut rows[..]
        && header.is_framed
        && header.is_empty()
        && body.len() + 1 == width
        && body.iter().enumerate().all(|(nth, row)| (row.gap > 0) == (nth == 0))
        && !body.iter().all(Row::is_empty)
    {
        header.damage = Some(
            "this empty header may be the first row, or the table lacks a row; add an empty row below it",
        );
    }
    let is_settled = |side: usize| size.map_or(USUAL_SIDES.contains(&side), |size| size == side);
    let is_ragged = rows.iter().any(|row| row.cells.len() != width);
    if (rows.len() == width && is_settled(width) && !is_ragged)
        || !rows.iter().flat_map(Row::symbols).any(|symbol| *symbol == Symbol::Empty)
        || labels::has_label_column(rows.get(1..).unwrap_or_default())
    {
        return;
    }
    let mut usage = Usage::of(rows);
    // A band alone says too little about which columns are empty.
    if rows.len() + usize::from(is_last) < SMALLEST_SIDE && !usage.writes_blanks {
        return;
    }
    if !is_ragged && split(rows, &usage, size) {
        return;
    }
    let used = count(&usage.columns);
    let is_full = |row: &Row| row.symbols().filter(|s| **s != Symbol::Empty).count() == used;
    if !usage.writes_blanks && !rows.iter().all(|row| row.is_empty() || is_full(row)) {
        let whole = width.max(rows.len()).max(usage.highest);
        let is_cut = whole <= width + 1 && whole <= rows.len() + usize::from(is_last);
        if rows[0].is_open && is_cut && is_settled(whole) {
            return fill_out(rows, whole);
        }
        let fitting =
            USUAL_SIDES.into_iter().find(|side| (used.max(usage.highest)..=width).contains(side));
        // Sixteen columns above nine rows are a 9×9 board and a margin.
        let is_too_wide = width > CLASSIC_SIDE && rows.len() < width * 2 / 3;
        let side = size.or(fitting.filter(|_| !is_settled(width) || is_too_wide)).unwrap_or(width);
        // A Markdown table needs a header, even an empty one.
        let has_header =
            rows.len() == side + 1 && !usage.rows[0] && rows[1].gap > 0 && rows[0].is_framed;
        usage.rows = if has_header {
            (0..=side).map(|nth| nth > 0).collect()
        } else {
            kept(&usage.rows, side, *margin)
        };
        let first = rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
        if rows.iter().rposition(|row| !row.is_empty()) == Some(first + side - 1) {
            *margin = Some(first);
        }
        // A row of another length is damaged, and must stay so.
        usage.columns = if is_ragged {
            vec![true; usage.columns.len()]
        } else {
            kept(&usage.columns, side, None)
        };
    }
    retain(rows, &usage);
}

fn count(used: &[bool]) -> usize {
    used.iter().filter(|&&is_used| is_used).count()
}

fn retain(rows: &mut Vec<Row>, usage: &Usage) {
    let (mut keeps_row, mut gap) = (usage.rows.iter(), 0);
    rows.retain_mut(|row| {
        let mut keeps_column = usage.columns.iter();
        row.cells.retain(|_| keeps_column.next() == Some(&true));
        let is_kept = keeps_row.next() == Some(&true);
        row.gap = row.gap.max(gap);
        gap = if is_kept { 0 } else { row.gap.max(EMPTY_LINE) };
        is_kept
    });
}

/// Adds the last row or column of a board of `side`, which a worksheet omits if it is empty.
fn fill_out(rows: &mut Vec<Row>, side: usize) {
    if let Some(last) = rows.last().filter(|_| rows.len() < side) {
        let mut pos = last.pos;
        pos.line += 1;
        rows.push(Row { nth: last.nth, ..Row::new(pos, Vec::new()) });
    }
    for Row { pos, cells, .. } in rows {
        let empty = |column| RawCell { symbol: Symbol::Empty, pos: pos.right(column) };
        cells.extend((cells.len()..side).map(empty));
    }
}

/// Puts boards that stand side by side below each other, and says whether there were any.
fn split(rows: &mut Vec<Row>, usage: &Usage, size: Option<usize>) -> bool {
    let layout = |side: usize| {
        let (bands, stacks) = (spans(&usage.rows, side, None), spans(&usage.columns, side, None));
        let are_whole = bands.iter().chain(&stacks).all(|span| span.len() == side);
        let are_apart = stacks.len() > 1 && stacks.windows(2).all(|two| two[0].end < two[1].start);
        // The boxes of one large board may be set apart too.
        let could_be_one = bands.len() == stacks.len() && usage.highest > side;
        (are_whole && are_apart && !could_be_one && usage.highest <= 2 * side)
            .then_some((bands, stacks))
    };
    let mut sides = size.into_iter().chain(USUAL_SIDES.into_iter().filter(|_| size.is_none()));
    let Some((bands, stacks)) = sides.find_map(layout) else { return false };
    let whole = std::mem::take(rows);
    for (band, stack) in bands.iter().flat_map(|band| stacks.iter().map(move |stack| (band, stack)))
    {
        let part = |row: &Row| Row {
            nth: whole[band.start].nth,
            ..Row::new(row.cells[stack.start].pos, row.cells[stack.clone()].to_vec())
        };
        let mut board: Vec<_> = whole[band.clone()].iter().map(part).collect();
        if !board.iter().all(Row::is_empty) {
            board[0].gap = EMPTY_LINE;
            rows.append(&mut board);
        }
    }
    true
}

/// Which rows or columns belong to boards of `side`, given which hold something.
fn kept(used: &[bool], side: usize, margin: Option<usize>) -> Vec<bool> {
    if used.len() <= side || side == 0 {
        return vec![true; used.len()];
    }
    let mut kept = used.to_vec();
    if !count(used).is_multiple_of(side) {
        spans(used, side, margin).into_iter().for_each(|span| kept[span].fill(true));
    }
    kept
}

/// The rows or columns of each board of `side`, given which hold something.
///
/// Where a board could sit in two places, and no `margin` tells which, it is left short, and so is
/// reported.
fn spans(used: &[bool], side: usize, margin: Option<usize>) -> Vec<Range<usize>> {
    let (mut spans, mut free) = (Vec::new(), 0);
    while let Some(first) = (free..used.len()).find(|&nth| used[nth]) {
        let last = (first..used.len().min(first + side)).rfind(|&nth| used[nth]).unwrap_or(first);
        let (before, after) = (first - free, used[last + 1..].iter().take_while(|&&u| !u).count());
        let missing = side - (last + 1 - first);
        let start = if after == 0 && before >= missing {
            Some(first - missing)
        } else if (before == 0 && after >= missing) || missing == 0 {
            Some(first)
        } else {
            let fits = |&start: &usize| {
                free == 0
                    && start <= first
                    && (last + 1..=last + 1 + after).contains(&(start + side))
            };
            (before + after == missing).then_some(free).or(margin.filter(fits))
        };
        let span = start.map_or(first..last + 1, |start| start..start + side);
        free = span.end;
        spans.push(span);
    }
    spans
}
