//! Arithmetic on counts of cells.

/// The commonest of `items`. Among equals, the greatest.
pub(crate) fn commonest<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}

/// The side of a board of `cells` cells, if that is one that detection accepts.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && (4..=255).contains(&side)).then_some(side)
}
