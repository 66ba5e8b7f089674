//! The plainest reasons for a puzzle to have no solution.

use core::fmt;
use std::{format, string::String, vec};

use super::Solver;
use crate::{Board, Cell, Unit};

/// Something that the clues alone rule out. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeadEnd<'a> {
    /// Every value is ruled out of a blank.
    NoCandidate {
        /// The blank.
        cell: Cell,
    },
    /// A value is ruled out of every blank of a unit that needs it.
    NoPlace {
        /// The value.
        value: u8,
        /// The unit.
        unit: Unit<'a>,
    },
}

impl DeadEnd<'_> {
    /// The sentence, with the value written as `symbol` writes it.
    pub fn describe<S: fmt::Display>(&self, symbol: impl Fn(u8) -> S) -> String {
        match *self {
            Self::NoCandidate { cell } => format!("no value can go in {cell}"),
            Self::NoPlace { value, unit } => format!("{} has no place in {unit}", symbol(value)),
        }
    }
}

impl fmt::Display for DeadEnd<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|value| value))
    }
}

impl Board {
    /// Why there is no solution, where the clues show it without any search.
    ///
    /// `None` proves nothing. It is always the answer above [`Solver::MAX_SIZE`].
    pub fn dead_end(&self) -> Option<DeadEnd<'_>> {
        let (size, values) =
            (Some(self.size()).filter(|&size| size <= Solver::MAX_SIZE)?, self.values());
        let all = u64::MAX >> (64 - size);
        let clue = |index: usize| values[index].checked_sub(1).map_or(0, |bit| 1_u64 << bit);
        let mut candidates = vec![all; values.len()];
        for unit in self.rules().units() {
            let used = unit.indices().fold(0, |used, index| used | clue(index));
            unit.indices().for_each(|index| candidates[index] &= !used);
        }
        if let Some(index) = (0..values.len()).find(|&index| candidates[index] | clue(index) == 0) {
            return Some(DeadEnd::NoCandidate { cell: Cell::at(index, size) });
        }
        let possible = |index| if values[index] == 0 { candidates[index] } else { clue(index) };
        self.rules().units().filter(|unit| unit.indices().len() == size).find_map(|unit| {
            let missing = unit.indices().fold(all, |missing, index| missing & !possible(index));
            (missing != 0)
                .then(|| DeadEnd::NoPlace { value: missing.trailing_zeros() as u8 + 1, unit })
        })
    }
}
