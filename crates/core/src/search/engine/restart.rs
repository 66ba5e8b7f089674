//! When a search starts over. Its first guesses are blind, but to start over throws work away.

use std::vec::Vec;

/// The conflicts of the first run.
const FIRST_PATIENCE: u64 = 30;

/// Each run is so many times longer than the last, which keeps the work that is thrown away small.
const GROWTH: u64 = 4;

/// A run that has covered this share of its tree is better finished.
const WORTH_FINISHING: f32 = 0.1;

pub struct Restarts {
    conflicts: u64,
    patience: u64,
    /// The share of the tree that is covered, if all the ways of a guess take as long.
    covered: f32,
    /// The share of the branch in hand, and that of the other ways of each guess above it.
    share: f32,
    others: Vec<f32>,
}

impl Restarts {
    pub fn new() -> Self {
        Self::with_patience(FIRST_PATIENCE)
    }

    fn with_patience(patience: u64) -> Self {
        Self { conflicts: 0, patience, covered: 0.0, share: 1.0, others: Vec::new() }
    }

    /// Notes a guess at one of so many `ways`.
    pub fn descend(&mut self, ways: u32) {
        let share = self.share / ways as f32;
        self.others.push(self.share - share);
        self.share = share;
    }

    /// Notes that the branch in hand has ended.
    pub fn backtrack(&mut self) {
        self.conflicts += 1;
        self.covered += self.share;
        self.share = self.others.pop().unwrap_or(0.0);
    }

    /// Whether to start over now, which it then takes as done.
    pub fn is_due(&mut self) -> bool {
        if self.conflicts < self.patience {
            return false;
        }
        let is_due = self.covered < WORTH_FINISHING;
        if is_due {
            *self = Self::with_patience(self.patience.saturating_mul(GROWTH));
        }
        is_due
    }
}
