//! The candidates of every cell, with a trail of their changes by which to go back.

use std::vec::Vec;

use super::set::Set;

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
    /// Every cell starts out as changed.
    pub fn new(sets: Vec<Set>) -> Self {
        let change = |(cell, &set)| Change { cell, before: set, after: set, author: None };
        Self { trail: sets.iter().enumerate().map(change).collect(), sets }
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

    /// Undoes all but the first `len` changes.
    pub fn rewind(&mut self, len: usize) {
        for change in self.trail.drain(len..).rev() {
            self.sets[change.cell] = change.before;
        }
    }
}
