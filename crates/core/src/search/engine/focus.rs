//! Where to guess: at the cells that were most in recent conflicts, for the choices that they have.

use std::vec::Vec;

use super::handler::{Handler, Logic};
use super::network::Network;
use super::set::{self, Set};

/// Each conflict counts this much more than the last, so the latest thousand or so set the focus.
/// A tenth or ten times as many make hard killers slower.
const GROWTH: f32 = 1.001;
/// Scores are scaled down by this when a conflict counts as much, long before they would overflow.
const MAX_BLAME: f32 = 1e20;

/// A cell, and one of its values.
#[derive(Clone, Copy)]
pub struct Choice {
    pub cell: usize,
    pub value: Set,
}

pub struct Focus<'a> {
    houses: &'a [Handler],
    scores: Vec<f32>,
    /// What the next conflict adds to a score.
    blame: f32,
    has_conflicts: bool,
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
        Self { houses: network.houses(), scores, blame: 1.0, has_conflicts: false }
    }

    /// Notes a conflict that `cells` had a part in.
    pub fn blame<'c>(&mut self, cells: impl IntoIterator<Item = &'c usize>) {
        cells.into_iter().for_each(|&cell| self.scores[cell] += self.blame);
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
        (self.scores.len() + self.houses.len() * self.houses[0].cells.len()) as u64
    }

    /// The guess with the best score for each alternative, unless every cell is fixed. It is among
    /// the values of a cell, or between the two places that a value has left in a house.
    pub fn choose(&self, sets: &[Set]) -> Option<Choice> {
        let mut best = Best::default();
        for (cell, &set) in sets.iter().enumerate().filter(|&(_, &set)| !set::is_fixed(set)) {
            let merit = self.scores[cell] / set.count_ones() as f32;
            best.consider(Choice { cell, value: set::only(set::lowest(set)) }, merit);
        }
        // An easy board has no conflict, and is not worth a look at the houses.
        if self.has_conflicts {
            self.consider_places(sets, &mut best);
        }
        best.choice
    }

    fn consider_places(&self, sets: &[Set], best: &mut Best) {
        let mut first_places = [0; Set::BITS as usize];
        for house in self.houses.iter().map(|house| &house.cells) {
            let (pairs, mut met) = (values_with_two_places(house, sets), 0);
            for &second in house {
                let own = sets[second] & pairs;
                set::bits(own & !met).for_each(|bit| first_places[bit] = second);
                for bit in set::bits(own & met) {
                    let first = first_places[bit];
                    let [a, b] = [first, second].map(|cell| self.scores[cell]);
                    let cell = if b > a { second } else { first };
                    best.consider(Choice { cell, value: 1 << bit }, a.midpoint(b) / 2.0);
                }
                met |= own;
            }
        }
    }
}

#[derive(Default)]
struct Best {
    choice: Option<Choice>,
    merit: f32,
}

impl Best {
    fn consider(&mut self, choice: Choice, merit: f32) {
        if merit > self.merit {
            *self = Self { choice: Some(choice), merit };
        }
    }
}

fn values_with_two_places(house: &[usize], sets: &[Set]) -> Set {
    let (mut once, mut twice, mut thrice) = (0, 0, 0);
    for set in house.iter().map(|&cell| sets[cell]) {
        (once, twice, thrice) = (once | set, twice | once & set, thrice | twice & set);
    }
    twice & !thrice
}
