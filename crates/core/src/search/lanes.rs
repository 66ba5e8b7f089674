//! The search for classic 9×9 boards, with a branch of some puzzle's search tree in each lane.
//!
//! All lanes [sweep](super::sweep) together. One that is stuck guesses, and leaves the other
//! branch for any lane that falls idle. So 16 easy puzzles run side by side, and one hard
//! puzzle spreads over all the lanes.

use std::vec::Vec;

use fearless_simd::{dispatch, prelude::*, u16x16};

use super::classic::{Candidates, Outcome};
use super::sweep::{Grid, LANES};
use crate::kernel::Backend;

/// Seeks `wanted` solutions, 1 or 2, of each puzzle, within so many `guesses` each.
pub(super) fn search(
    backend: Backend,
    puzzles: impl IntoIterator<Item = Candidates>,
    wanted: usize,
    guesses: u64,
) -> Vec<Outcome> {
    let mut puzzles = puzzles.into_iter().fuse();
    let mut search = Search {
        grid: Grid::new(),
        owners: [0; LANES],
        busy: 0,
        pending: Vec::new(),
        outcomes: Vec::with_capacity(puzzles.size_hint().1.unwrap_or(0)),
        backend,
        wanted,
        guesses,
    };
    search.run(&mut puzzles);
    search.outcomes
}

struct Search {
    grid: Grid,
    /// The puzzle that each lane works on.
    owners: [usize; LANES],
    busy: u16,
    /// Branches that wait for a lane, with their puzzles.
    pending: Vec<(usize, Candidates)>,
    outcomes: Vec<Outcome>,
    backend: Backend,
    wanted: usize,
    guesses: u64,
}

fn lanes(mut mask: u16) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

impl Search {
    fn run(&mut self, puzzles: &mut dyn Iterator<Item = Candidates>) {
        dispatch!(self.backend.0, simd => loop {
            self.fill_idle_lanes(puzzles);
            if self.busy == 0 {
                break;
            }
            let progress = self.grid.sweep(simd);
            self.busy &= !progress.failed;
            for lane in lanes(self.busy & (progress.filled | progress.stuck)) {
                if self.outcomes[self.owners[lane]].is_over(self.wanted) {
                    self.busy &= !(1 << lane);
                } else if progress.filled >> lane & 1 == 1 {
                    self.take_solution(lane);
                } else {
                    self.guess(simd, lane);
                }
            }
        });
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self, puzzles: &mut dyn Iterator<Item = Candidates>) {
        for lane in lanes(!self.busy) {
            let is_over = |(owner, _): &mut (usize, _)| self.outcomes[*owner].is_over(self.wanted);
            while self.pending.pop_if(is_over).is_some() {}
            if self.pending.is_empty() {
                let Some(puzzle) = puzzles.next() else { return };
                self.pending.push((self.outcomes.len(), puzzle));
                self.outcomes.push(Outcome::new());
            }
            let last = self.pending.len() - 1;
            let (owner, candidates) = &self.pending[last];
            for (cell, &set) in self.grid.cells.iter_mut().zip(candidates) {
                cell[lane] = set;
            }
            (self.owners[lane], self.grid.totals[lane]) = (*owner, 0);
            self.busy |= 1 << lane;
            self.pending.truncate(last);
        }
    }

    #[inline(always)]
    fn take_solution(&mut self, lane: usize) {
        self.busy &= !(1 << lane);
        let outcome = &mut self.outcomes[self.owners[lane]];
        let values = &mut outcome.solutions[outcome.found];
        for (value, cell) in values.iter_mut().zip(&self.grid.cells) {
            *value = cell[lane].trailing_zeros() as u8 + 1;
        }
        // The last values to be placed have not yet been held against each other.
        outcome.found += usize::from(self.backend.is_valid_9x9(values));
    }

    #[inline(always)]
    fn guess<S: Simd>(&mut self, simd: S, lane: usize) {
        let owner = self.owners[lane];
        let outcome = &mut self.outcomes[owner];
        if outcome.guesses == self.guesses {
            outcome.is_complete = false;
            return;
        }
        outcome.guesses += 1;
        let mut other = [0; 96];
        for (set, cell) in other.iter_mut().zip(&self.grid.cells) {
            *set = cell[lane];
        }
        let cell = best_cell(simd, &other);
        let guess = 1 << other[cell].trailing_zeros();
        self.grid.cells[cell][lane] = guess;
        other[cell] ^= guess;
        self.pending.push((owner, other));
    }
}

/// For each cell, all ones in the cells that share a unit with it.
static PEERS: [Candidates; 81] = {
    let (mut peers, mut pair) = ([[0; 96]; 81], 0);
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let share_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || share_box) {
            peers[a][b] = u16::MAX;
        }
        pair += 1;
    }
    peers
};

/// The cell to guess at: of those with the fewest candidates, the one that most affects its peers.
#[inline(always)]
fn best_cell<S: Simd>(simd: S, candidates: &Candidates) -> usize {
    let zero = u16x16::splat(simd, 0);
    let (mut sets, mut weights, mut pairs) = ([zero; 6], [zero; 6], 0_u128);
    for block in 0..6 {
        sets[block] = u16x16::from_slice(simd, &candidates[block * 16..][..16]);
        let but_one = sets[block] & (sets[block] - 1);
        let but_two = but_one & (but_one - 1);
        let is_pair = but_one.simd_ne(0) & but_two.simd_eq(0);
        let is_few = (but_two & (but_two - 1)).simd_eq(0);
        // A peer with few candidates is nearer to being decided.
        weights[block] = is_pair.select(zero + 6, is_few.select(zero + 2, zero + 1));
        pairs |= u128::from(is_pair.to_bitmask()) << (block * 16);
    }
    if pairs == 0 {
        let open = (0..81).filter(|&cell| candidates[cell].count_ones() > 1);
        let fewest = open.clone().map(|cell| candidates[cell].count_ones()).min();
        pairs = open
            .filter(|&cell| Some(candidates[cell].count_ones()) == fewest)
            .fold(0, |all, cell| all | 1 << cell);
    }
    let mut best = (0, 0);
    while pairs != 0 {
        let cell = pairs.trailing_zeros() as usize;
        pairs &= pairs - 1;
        let low = candidates[cell] & candidates[cell].wrapping_neg();
        let (mut with_low, mut with_rest) = (zero, zero);
        for block in 0..6 {
            let weights =
                weights[block] & u16x16::from_slice(simd, &PEERS[cell][block * 16..][..16]);
            with_low += weights & !(sets[block] & low).simd_eq(0).to_vector().cast_unsigned();
            with_rest += weights
                & !(sets[block] & (candidates[cell] ^ low)).simd_eq(0).to_vector().cast_unsigned();
        }
        // Both branches must be searched, so both must make progress. Each sum fits a byte.
        let both = (with_low + (with_rest << 8_u32)).reduce_sum();
        best = best.max((u32::from((both & 0xff) + 1) * u32::from((both >> 8) + 1), cell));
    }
    best.1
}
