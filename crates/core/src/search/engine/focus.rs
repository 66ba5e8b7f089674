//! Where to guess: at the cells that were most in recent conflicts, for the choices that they have.

use std::{vec, vec::Vec};

use super::handler::{Logic, MAX_FAMILY_SIZE};
use super::network::Network;
use super::set::{self, Set};

/// Each conflict counts this much more than the last, so the latest few hundred set the focus.
/// A tenth or ten times as many make hard killers slower.
const GROWTH: f32 = 1.002;
/// Scores are scaled down by this when a conflict counts as much, long before they would overflow.
const MAX_BLAME: f32 = 1e20;

/// A cell, and one of its values.
#[derive(Clone, Copy)]
pub struct Choice {
    pub cell: usize,
    pub value: Set,
    /// How many ways there are, with this one.
    pub ways: u32,
}

impl Choice {
    fn lowest(cell: usize, values: Set, ways: u32) -> Self {
        Self { cell, value: values & values.wrapping_neg(), ways }
    }
}

pub struct Focus<'a> {
    network: &'a Network,
    scores: Vec<f32>,
    /// What the next conflict adds to a score.
    blame: f32,
    has_conflicts: bool,
    /// The values with two places in each house, once a choice has needed them.
    pairs: Vec<Option<Set>>,
}

impl<'a> Focus<'a> {
    /// Before any conflict, the cells under the most and the tightest rules score highest.
    pub fn new(network: &'a Network) -> Self {
        let score = |cell: usize| {
            let handlers = network.watchers.of(cell).iter().map(|&nth| &network.handlers[nth]);
            let handlers = handlers.filter(|handler| !matches!(handler.logic, Logic::Unit));
            let tightness: f32 = handlers.map(|handler| 2.0 / handler.cells.len() as f32).sum();
            1.0 + tightness + network.links.of(cell).len() as f32 / 2.0
        };
        let scores = (0..network.start.len()).map(score).collect();
        Self {
            network,
            scores,
            blame: 1.0,
            has_conflicts: false,
            pairs: vec![None; network.houses().len()],
        }
    }

    /// Notes a conflict that `cells` had a part in.
    pub fn blame(&mut self, cells: impl Iterator<Item = usize>) {
        cells.for_each(|cell| self.scores[cell] += self.blame);
        self.has_conflicts = true;
        self.blame *= GROWTH;
        if self.blame > MAX_BLAME {
            self.blame /= MAX_BLAME;
            // No score may reach 0, or its cell would never be chosen.
            self.scores.iter_mut().for_each(|score| *score = score.max(1.0) / MAX_BLAME);
        }
    }

    /// The steps that it takes to choose.
    pub fn steps(&self) -> u64 {
        (self.scores.len() + self.pairs.len() * self.network.size) as u64
    }

    /// The guess with the best score for each alternative, unless every cell is fixed. It is among
    /// the values of a cell, or between the two places that a value has left in a house.
    pub fn choose(&mut self, sets: &[Set]) -> Option<Choice> {
        // Merits are not negative, so their bits are in their order. That spares a branch.
        let ranks = sets.iter().zip(&self.scores).zip((0..=u32::MAX).rev());
        let rank = |((&set, score), nth): ((_, &f32), u32)| {
            u64::from((score * share(set)).to_bits()) << 32 | u64::from(nth)
        };
        let top = ranks.map(rank).max()?;
        let (merit, cell) = (f32::from_bits((top >> 32) as u32), !top as u32 as usize);
        (!set::is_fixed(sets[cell])).then_some(())?;
        let mut best =
            Best { choice: Choice::lowest(cell, sets[cell], sets[cell].count_ones()), merit };
        // An easy board has no conflict, and is not worth a look at the houses.
        if self.has_conflicts {
            self.consider_places(sets, &mut best);
        }
        Some(best.choice)
    }

    fn consider_places(&mut self, sets: &[Set], best: &mut Best) {
        self.pairs.fill(None);
        for (cell, (&set, &score)) in sets.iter().zip(&self.scores).enumerate() {
            // Two places have the mean of their scores, so one must be above the best so far.
            if (score <= best.merit) | set::is_fixed(set) {
                continue;
            }
            for nth in self.network.houses_of(cell) {
                let house = &self.network.houses()[nth].cells;
                let paired = set
                    & *self.pairs[nth].get_or_insert_with(|| values_with_two_places(house, sets));
                for &other in house.iter().take_while(|_| paired != 0) {
                    let (shared, own) = (sets[other] & paired, self.scores[other]);
                    let merit = score.midpoint(own);
                    if (shared != 0) & (other != cell) & (own <= score) & (merit > best.merit) {
                        *best = Best { choice: Choice::lowest(cell, shared, 2), merit };
                    }
                }
            }
        }
    }
}

struct Best {
    choice: Choice,
    merit: f32,
}

/// The part of its score that a cell has for each two of its values, or 0 if it is fixed.
fn share(set: Set) -> f32 {
    const fn worked_out(set: Set) -> f32 {
        if set.count_ones() > 1 { 2.0 / set.count_ones() as f32 } else { 0.0 }
    }
    static OF_SMALL: [f32; 1 << MAX_FAMILY_SIZE] = {
        let (mut shares, mut set) = ([0.0; 1 << MAX_FAMILY_SIZE], 0);
        while set < shares.len() {
            shares[set] = worked_out(set as Set);
            set += 1;
        }
        shares
    };
    if set < OF_SMALL.len() as Set { OF_SMALL[set as usize] } else { worked_out(set) }
}

fn values_with_two_places(house: &[usize], sets: &[Set]) -> Set {
    let (mut once, mut twice, mut thrice) = (0, 0, 0);
    for set in house.iter().map(|&cell| sets[cell]) {
        (once, twice, thrice) = (once | set, twice | once & set, thrice | twice & set);
    }
    twice & !thrice
}
