//! A depth-first search that guesses a value, and on failure rules it out.

use core::mem::take;
use std::vec::Vec;

use super::deduce::{Culprit, Deduction, Progress};
use super::focus::{Choice, Focus};
use super::network::Network;
use super::set::{self, Set};
use crate::search::work::{Limit, Work};

/// The steps in a unit of the budget, so that the default one lasts less than a minute.
const STEPS_PER_UNIT: u64 = 100;

/// The first guesses are made blind, so the search starts over after this many conflicts.
const FIRST_RESTART: u64 = 100;
/// Each run is so many times longer than the last, which keeps the work that is thrown away small.
const RESTART_GROWTH: u64 = 8;

struct Guess {
    choice: Choice,
    /// The length of the trail before it.
    trail_len: usize,
}

/// The search of one board.
pub struct Search<'a> {
    network: &'a Network,
    deduction: Deduction<'a>,
}

impl<'a> Search<'a> {
    /// Deduces what follows from `clues`, and from a value that is `banned` at an index. `None` if
    /// that is a contradiction.
    pub fn start(
        network: &'a Network,
        clues: &[u8],
        banned: Option<(usize, u8)>,
        work: &mut Work,
    ) -> Result<Option<Self>, Limit> {
        let mut sets = network.start.clone();
        for (set, &clue) in sets.iter_mut().zip(clues).filter(|(_, clue)| **clue != 0) {
            *set &= set::only(clue.into());
        }
        if let Some((index, value)) = banned {
            sets[index] &= !set::only(value.into());
        }
        let Some(deduction) = Deduction::new(network, sets) else { return Ok(None) };
        let mut search = Self { network, deduction };
        let conflict = search.deduce(|units| work.spend_before_guessing(units))?;
        Ok(conflict.is_none().then_some(search))
    }

    pub fn candidates(&self) -> &[Set] {
        self.deduction.grid.sets()
    }

    /// Collects up to `wanted` `solutions`. False if that takes more than an `allowance` of the
    /// budget.
    pub fn run(
        mut self,
        wanted: usize,
        allowance: u64,
        work: &mut Work,
        solutions: &mut Vec<Vec<u8>>,
    ) -> Result<bool, Limit> {
        if self.candidates().iter().all(|&set| set::is_fixed(set)) {
            self.record(solutions);
            return Ok(true);
        }
        let floor = work.left.saturating_sub(allowance);
        let (mut focus, mut guesses) = (Focus::new(self.network), Vec::<Guess>::new());
        let (mut conflicts, mut patience) = (0, FIRST_RESTART);
        while work.left >= floor {
            if let Some(culprit) = self.deduce(|units| work.spend(units))? {
                let guessed = guesses.last().map(|guess| &guess.choice.cell);
                focus.blame(culprit.cells(self.network).iter().chain(guessed));
                conflicts += 1;
            } else if conflicts >= patience {
                (conflicts, patience) = (0, patience.saturating_mul(RESTART_GROWTH));
                if let Some(first) = guesses.drain(..).next() {
                    self.deduction.rewind(first.trail_len);
                }
                continue;
            } else if let Some(choice) = focus.choose(self.candidates()) {
                work.spend(focus.steps().div_ceil(STEPS_PER_UNIT))?;
                guesses.push(Guess { choice, trail_len: self.deduction.grid.trail().len() });
                self.deduction.grid.keep(choice.cell, choice.value);
                continue;
            } else {
                self.record(solutions);
            }
            let Some(guess) = guesses.pop().filter(|_| solutions.len() < wanted) else {
                return Ok(true);
            };
            self.deduction.rewind(guess.trail_len);
            self.deduction.grid.keep(guess.choice.cell, !guess.choice.value);
        }
        Ok(false)
    }

    /// Adds the board, whose cells are all fixed, unless a run before a restart found it too.
    fn record(&self, solutions: &mut Vec<Vec<u8>>) {
        let solution = self.candidates().iter().map(|&set| set::lowest(set) as u8).collect();
        if !solutions.contains(&solution) {
            solutions.push(solution);
        }
    }

    /// Deduces until nothing more follows, or there is a conflict.
    fn deduce(
        &mut self,
        mut charge: impl FnMut(u64) -> Result<(), Limit>,
    ) -> Result<Option<Culprit>, Limit> {
        loop {
            let progress = self.deduction.advance();
            charge(take(&mut self.deduction.steps).div_ceil(STEPS_PER_UNIT))?;
            match progress {
                Progress::Settled => return Ok(None),
                Progress::Conflict(culprit) => return Ok(Some(culprit)),
                Progress::Paused => {}
            }
        }
    }
}
