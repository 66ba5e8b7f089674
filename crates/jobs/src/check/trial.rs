//! The search of puzzles that a reader has screened, and never built records of.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sudoku_check::{Board, Require, Solver};
use sudoku_check_formats::Trial;

use crate::settings::Settings;

/// A puzzle that fails is searched again for its report. So trials rest while more than one in so
/// many fail, and until the first have been judged.
const RARE: usize = 8;

pub(super) struct SearchTrial {
    solver: Solver,
    require: Require,
    /// How the latest puzzles did. It changes no result.
    is_resting: AtomicBool,
}

impl SearchTrial {
    pub fn new(Settings { solver, require, .. }: &Settings) -> Self {
        Self { solver: solver.clone(), require: *require, is_resting: AtomicBool::new(true) }
    }

    pub fn is_resting(&self) -> bool {
        self.is_resting.load(Relaxed)
    }

    /// Hears that so many of the latest puzzles `failed`.
    pub fn note(&self, failed: usize, judged: usize) {
        self.is_resting.store(failed * RARE > judged, Relaxed);
    }
}

impl Trial for SearchTrial {
    fn passes(&self, puzzles: &[Board]) -> Vec<bool> {
        if puzzles.is_empty() || self.is_resting() {
            return Vec::new();
        }
        let reports = self.solver.check_many(puzzles, self.require);
        self.note(reports.iter().filter(|report| !report.passed).count(), reports.len());
        reports.iter().map(|report| report.passed).collect()
    }
}
