//! The search for one classic 9×9 board that is not hard: depth first, with no allocation.

use core::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::dispatch;

use super::boxes::{Boxes, Settled, Slot};
use super::classic::Outcome;
use crate::kernel::Backend;

/// A tree with more dead ends than this is wide enough to keep the lanes busy.
pub(super) const DEAD_ENDS: u64 = 16;

/// Seeks `wanted` solutions, 1 or 2, within so many `guesses`. It gives up on a hard puzzle.
pub(super) fn search(
    backend: Backend,
    clues: &[u8],
    banned: Option<(usize, u8)>,
    wanted: usize,
    guesses: u64,
) -> Outcome {
    let mut search = Search { outcome: Outcome::new(), dead_ends: 0, backend, wanted, guesses };
    let mut start = dispatch!(backend.0, simd => Boxes::new(simd, clues));
    banned.inspect(|&(index, value)| *start.cell(Slot::of(index)) &= !(1 << (value - 1)));
    _ = search.explore(&mut start);
    search.outcome
}

struct Search {
    outcome: Outcome,
    dead_ends: u64,
    backend: Backend,
    wanted: usize,
    guesses: u64,
}

impl Search {
    /// Breaks when the whole search is over. Each call fills a cell, which bounds the depth.
    fn explore(&mut self, boxes: &mut Boxes) -> ControlFlow<()> {
        loop {
            let outcome = &mut self.outcome;
            match settle(self.backend, boxes) {
                Settled::Failed => {
                    self.dead_ends += 1;
                    return Continue(());
                }
                Settled::Solved => {
                    let values = &mut outcome.solutions[outcome.found];
                    dispatch!(self.backend.0, simd => boxes.write_values(simd, values));
                    outcome.found += 1;
                    return if outcome.found == self.wanted { Break(()) } else { Continue(()) };
                }
                Settled::Stuck(_)
                    if outcome.guesses == self.guesses || self.dead_ends > DEAD_ENDS =>
                {
                    outcome.is_complete = false;
                    return Break(());
                }
                Settled::Stuck(slot) => {
                    outcome.guesses += 1;
                    let guess = 1 << boxes.cell(slot).trailing_zeros();
                    let mut branch = boxes.clone();
                    *branch.cell(slot) = guess;
                    *boxes.cell(slot) ^= guess;
                    self.explore(&mut branch)?;
                }
            }
        }
    }
}

/// Apart from the recursion, whose frames then stay small in an unoptimised build too.
fn settle(backend: Backend, boxes: &mut Boxes) -> Settled {
    dispatch!(backend.0, simd => boxes.settle(simd))
}
