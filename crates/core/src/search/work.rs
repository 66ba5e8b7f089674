//! The limits of a search, and the account of its work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The largest side that can be searched: a cell's candidates are the bits of one word.
pub const MAX_SIZE: usize = u64::BITS as usize;

/// The units of deduction before a guess that a board gets for nothing, so that a budget of 0 still
/// allows it. No real puzzle needs as many, and they take a few seconds at most.
const FREE_UNITS: u64 = 10_000_000;

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The budget ran out.
    Budget,
    /// The board is larger than [`Solver::MAX_SIZE`](crate::Solver::MAX_SIZE).
    Size,
    /// The flag given to [`Solver::stopped_by`](crate::Solver::stopped_by) was set.
    Stopped,
}

impl core::fmt::Display for Limit {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Budget => f.write_str("the search ran out of budget"),
            Self::Size => write!(f, "boards above {MAX_SIZE}×{MAX_SIZE} cannot be searched"),
            Self::Stopped => f.write_str("the search was stopped"),
        }
    }
}

impl core::error::Error for Limit {}

/// How the work on one board stands.
#[derive(Clone)]
pub struct Work {
    /// What is left of the budget.
    pub left: u64,
    /// What is left of the [`FREE_UNITS`].
    free: u64,
    stop: Option<Arc<AtomicBool>>,
    /// Whether a solution has turned up, even in a search that then stopped short.
    pub has_solution: bool,
}

impl Work {
    pub fn new(budget: u64, stop: Option<Arc<AtomicBool>>) -> Self {
        Self { left: budget, free: FREE_UNITS, stop, has_solution: false }
    }

    pub fn spend(&mut self, units: u64) -> Result<(), Limit> {
        if self.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Limit::Stopped);
        }
        let left = self.left.checked_sub(units);
        self.left = left.unwrap_or(0);
        left.map(drop).ok_or(Limit::Budget)
    }

    /// As [`Work::spend`], but from the free units while they last.
    pub fn spend_before_guessing(&mut self, units: u64) -> Result<(), Limit> {
        let free = units.min(self.free);
        self.free -= free;
        self.spend(units - free)
    }
}
