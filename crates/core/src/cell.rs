//! The address of one cell.

use core::fmt;

/// A cell's position, counted from 0. It prints from 1, as people write it.
///
/// ```
/// assert_eq!(sudoku_check::Cell::new(3, 0).to_string(), "r4c1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell at `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell at `index` in reading order, if that is on a board of side `size`.
    pub fn from_index(index: usize, size: usize) -> Option<Self> {
        (index.checked_div(size)? < size).then(|| Self::at(index, size))
    }

    /// As [`Cell::from_index`], for an `index` that is known to be on the board.
    pub(crate) const fn at(index: usize, size: usize) -> Self {
        Self::new(index / size, index % size)
    }

    /// The position in reading order, if the cell is on a board of side `size`.
    pub fn index(self, size: usize) -> Option<usize> {
        (self.row < size && self.column < size).then(|| self.row * size + self.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}

/// Reads `r4c1`, in either letter case.
impl core::str::FromStr for Cell {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        let numbers = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let cell = numbers.and_then(|(row, column)| Some(Self::new(index(row)?, index(column)?)));
        cell.ok_or(crate::Error::CellName)
    }
}
