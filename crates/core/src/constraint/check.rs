//! The parts of constraints that a board is checked against.

use alloc::vec::Vec;
use core::fmt;

use super::flaw::Flaw;
use super::form::Form;
use super::rule::Rule;
use crate::Cell;
use crate::sort::distinct;

/// A line, a clue or a pair of cells. It makes one violation at most.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Check {
    pub rule: Rule,
    /// Which constraint of that rule it is part of, unless the rule is for the whole board.
    pub index: Option<usize>,
    pub forms: Vec<Form>,
}

impl Check {
    /// The first way in which the `values` of a board break it.
    pub fn broken(&self, values: &[u8]) -> Option<Flaw> {
        self.forms.iter().find_map(|form| form.broken(values, values.len().isqrt()))
    }

    /// Whether `values` break it with the help of the cell at `target`.
    pub fn blames(&self, values: &[u8], target: usize) -> bool {
        let is_blamed = |form: &Form| {
            let (size, mut with, mut without) =
                (values.len().isqrt(), values.to_vec(), values.to_vec());
            without[target] = 0;
            // A fault elsewhere may hide this cell's, so each is cleared away in turn.
            while let Some(Flaw { cells, .. }) = form.broken(&with, size) {
                let is_elsewhere =
                    !cells.contains(&target) && form.broken(&without, size).is_some();
                match cells.into_iter().find(|&cell| is_elsewhere && with[cell] != 0) {
                    Some(other) => (with[other], without[other]) = (0, 0),
                    None => return true,
                }
            }
            false
        };
        self.forms.iter().filter(|form| form.cells().contains(&target)).any(is_blamed)
    }

    /// The cells with which `values` break it, in reading order.
    pub fn cells_at_fault(&self, values: &[u8]) -> Vec<Cell> {
        let cells = distinct(&self.broken(values).map(|flaw| flaw.cells).unwrap_or_default());
        cells.into_iter().map(|index| Cell::at(index, values.len().isqrt())).collect()
    }

    /// Writes how `values` break it, with each as `symbol` writes it.
    pub fn write<S: fmt::Display>(
        &self,
        f: &mut fmt::Formatter<'_>,
        values: &[u8],
        symbol: impl Fn(u8) -> S,
    ) -> fmt::Result {
        write!(f, "{} ", self.rule.noun())?;
        if let Some(index) = self.index {
            write!(f, "{} ", index + 1)?;
        }
        self.broken(values).map_or(Ok(()), |flaw| flaw.write(f, values, symbol))
    }
}
