//! The candidates of every cell, with a trail of their changes by which to go back.

use std::vec::Vec;

use super::set::{Set, bits};

/// Room for this many spares an easy board the growing of its trail.
const USUAL_CHANGES_PER_CELL: usize = 2;

#[derive(Clone, Copy)]
pub struct Change {
    pub cell: usize,
    before: Set,
    pub after: Set,
    /// A handler that this need not wake, since it made the change.
    pub author: Option<usize>,
}

pub struct Grid {
    sets: Vec<Set>,
    /// Each change removes a candidate, so this is never longer than there are candidates.
    trail: Vec<Change>,
}

impl Grid {
    /// The trail starts with the cells that count as `changed`.
    pub fn new(sets: Vec<Set>, changed: &[usize]) -> Self {
        let change =
            |&cell: &usize| Change { cell, before: sets[cell], after: sets[cell], author: None };
        let mut trail = Vec::with_capacity(USUAL_CHANGES_PER_CELL * sets.len());
        trail.extend(changed.iter().map(change));
        Self { sets, trail }
    }

    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    pub fn trail(&self) -> &[Change] {
        &self.trail
    }

    /// Leaves `cell` only values that are `allowed`. `None`, and no change, if it has none of them.
    #[inline]
    pub fn keep(&mut self, cell: usize, allowed: Set) -> Option<()> {
        self.keep_as(None, cell, allowed)
    }

    /// As [`Grid::keep`], for a handler that the change need not wake.
    #[inline]
    pub fn keep_as(&mut self, author: Option<usize>, cell: usize, allowed: Set) -> Option<()> {
        let before = self.sets[cell];
        let after = before & allowed;
        if after != before {
            (after != 0).then_some(())?;
            self.sets[cell] = after;
            self.trail.push(Change { cell, before, after, author });
        }
        Some(())
    }

    /// Takes `value` from the cells in a `row` of bits. The error is a cell that has no other.
    #[inline]
    pub fn rule_out(&mut self, value: Set, row: impl Iterator<Item = u64>) -> Result<(), usize> {
        for (word, first) in row.zip((0..).step_by(u64::BITS as usize)) {
            // Few still have it, and to find those without a branch is the quicker.
            let has_value = |bit: usize| u64::from(self.sets[first + bit] & value != 0) << bit;
            let holders = bits(word).fold(0, |holders, bit| holders | has_value(bit));
            for cell in bits(holders).map(|bit| first + bit) {
                self.keep(cell, !value).ok_or(cell)?;
            }
        }
        Ok(())
    }

    /// Undoes all but the first `len` changes.
    pub fn rewind(&mut self, len: usize) {
        for change in self.trail.drain(len..).rev() {
            self.sets[change.cell] = change.before;
        }
    }
}
