//! Arithmetic on counts of cells.

use crate::base::limits::{LARGEST_SIDE, SMALLEST_SIDE};

/// The commonest of `items`. Among equals, the greatest.
pub(crate) fn commonest<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter().peekable();
    // Mostly they are all equal, which takes no memory to see.
    let first = *items.peek()?;
    let equal = std::iter::from_fn(|| items.next_if_eq(&first)).count();
    if items.peek().is_none() {
        return Some(first);
    }
    let mut items: Vec<T> = std::iter::repeat_n(first, equal).chain(items).collect();
    items.sort_unstable();
    items.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}

/// Whether more than half of `items` pass `test`.
pub(crate) fn mostly<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<isize>() > 0
}

/// The side of a board of `cells` cells, if that is one that detection accepts.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && (SMALLEST_SIDE..=LARGEST_SIDE).contains(&side)).then_some(side)
}

/// The side of the board that has nearest to `cells` cells.
pub(crate) fn nearest_side(cells: usize) -> usize {
    (cells + cells.isqrt()).isqrt().clamp(SMALLEST_SIDE, LARGEST_SIDE)
}
