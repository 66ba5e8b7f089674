//! What a constraint is placed on, and whether that fits the board.

use alloc::vec::Vec;
use core::iter::successors;

use crate::Cell;

/// What a [`Constraint`](crate::Constraint) of some rule is placed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleShape {
    /// The whole board, so it takes no cells.
    Board,
    /// One cell.
    Cell,
    /// Two cells.
    Pair,
    /// Any cells.
    Cells,
    /// Any lines. One with fewer than two cells demands nothing.
    Lines,
    /// The cells of a bulb, and any lines that start in it.
    Bulb,
    /// Any cells, and one line of as many.
    Copy,
    /// A place outside the board, beside a row or a column.
    Side,
    /// A place outside the board, and a diagonal heading from there.
    Diagonal,
}

/// Where a constraint is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Placement {
    pub cells: Vec<Cell>,
    pub lines: Vec<Vec<Cell>>,
    /// A row and a column, of which -1 and the side lie outside the board.
    pub outside: Option<[isize; 2]>,
    /// A step down and a step right.
    pub heading: Option<[isize; 2]>,
}

impl Placement {
    /// Its lines, or the line that it sees from outside a board of side `size`.
    ///
    /// # Errors
    /// With what `shape` needs, if this is not that.
    pub fn lines(&self, shape: RuleShape, size: usize) -> Result<Vec<Vec<Cell>>, &'static str> {
        let Self { cells, lines, outside, heading } = self;
        let seen = self.seen(size);
        let is_inside = outside.is_none() && heading.is_none();
        let has_cells_alone = is_inside && lines.is_empty();
        let sees = !seen.is_empty() && lines.is_empty();
        let (fits, needs) = match shape {
            RuleShape::Board => (has_cells_alone && cells.is_empty(), "no cells"),
            RuleShape::Cell => (has_cells_alone && cells.len() == 1, "one cell"),
            RuleShape::Pair => {
                (has_cells_alone && matches!(cells[..], [a, b] if a != b), "two cells")
            }
            RuleShape::Cells => (has_cells_alone, "cells and no lines"),
            RuleShape::Lines => (is_inside && cells.is_empty(), "lines and no other cells"),
            RuleShape::Bulb => {
                let mut starts = lines.iter().filter_map(|line| line.first());
                let fits = is_inside && starts.all(|start| cells.contains(start));
                (fits, "lines that start in its bulb")
            }
            RuleShape::Copy => (
                is_inside && matches!(&lines[..], [copy] if copy.len() == cells.len()),
                "a copy with as many cells",
            ),
            RuleShape::Side => (
                sees && heading.is_none() && cells.is_empty(),
                "a place just outside the board, beside a row or a column",
            ),
            RuleShape::Diagonal => {
                let are_seen = cells.len() == seen.len() && seen.iter().all(|c| cells.contains(c));
                (
                    sees && heading.is_some() && (cells.is_empty() || are_seen),
                    "a place just outside the board that points along its diagonal",
                )
            }
        };
        fits.then(|| if is_inside { lines.clone() } else { [seen].into() }).ok_or(needs)
    }

    /// The cells in a straight line from its place outside the board. None if it misses.
    fn seen(&self, size: usize) -> Vec<Cell> {
        let on_board = |[row, column]: [isize; 2]| {
            let cell = Cell::new(row.try_into().ok()?, column.try_into().ok()?);
            cell.index(size).map(|_| cell)
        };
        let inward = |at: isize| isize::from(at == -1) - isize::from(at == size as isize);
        let Some(start) = self.outside.filter(|&start| on_board(start).is_none()) else {
            return Vec::new();
        };
        let [down, right] = match self.heading.unwrap_or(start.map(inward)) {
            [-1 | 1, -1 | 1] if self.heading.is_none() => return Vec::new(),
            step => step,
        };
        let next = |&[row, column]: &[isize; 2]| {
            Some([row.checked_add(down)?, column.checked_add(right)?])
        };
        successors(next(&start), next).map_while(on_board).collect()
    }
}
