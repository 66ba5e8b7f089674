//! A depth-first search that guesses a value, and on failure rules it out.

use std::boxed::Box;
use std::vec::Vec;

use super::compile::{Depth, compile};
use super::deduce::{Deduction, Progress};
use super::dense::Dense;
use super::focus::{Choice, Focus};
use super::network::Network;
use super::plan::Plan;
use super::restart::Restarts;
use super::set::{self, Set};
use super::trailed::Trailed;
use crate::Rules;
use crate::search::work::{Limit, Work};

/// The steps in a unit of the budget, so that the default one lasts less than a minute.
const STEPS_PER_UNIT: u64 = 100;

/// Rules, ready for any number of searches.
pub struct Compiled {
    pub network: Network,
    /// With one, deduction is dense.
    pub plan: Option<Plan>,
}

impl Compiled {
    pub fn new(rules: &Rules, depth: Depth) -> Self {
        let network = compile(rules, depth);
        let plan = (rules.box_shape() == Some((3, 3))).then(|| Plan::new(&network)).flatten();
        Self { network, plan }
    }
}

/// The search of one board.
pub struct Search<'a> {
    network: &'a Network,
    deduction: Box<dyn Deduction + 'a>,
    /// The cells of the last conflict, until they are blamed.
    culprits: Vec<usize>,
}

impl<'a> Search<'a> {
    /// Deduces what follows from `clues`, and from a value that is `banned` at an index. `None` if
    /// that is a contradiction.
    pub fn start(
        Compiled { network, plan }: &'a Compiled,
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
        let deduction: Box<dyn Deduction> = match plan {
            Some(plan) => Box::new(Dense::new(network, plan, sets)),
            None => match Trailed::new(network, sets) {
                Some(trailed) => Box::new(trailed),
                None => return Ok(None),
            },
        };
        let mut search = Self { network, deduction, culprits: Vec::new() };
        let is_possible = search.deduce(|units| work.spend_before_guessing(units))?;
        Ok(is_possible.then_some(search))
    }

    pub fn candidates(&self) -> &[Set] {
        self.deduction.candidates()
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
        let (mut focus, mut guesses) = (Focus::new(self.network), Vec::<Choice>::new());
        let mut restarts = Restarts::new();
        while work.left >= floor {
            if !self.deduce(|units| work.spend(units))? {
                focus.blame(self.culprits.drain(..).chain(guesses.last().map(|guess| guess.cell)));
            } else if restarts.is_due() {
                if guesses.drain(..).next().is_some() {
                    self.deduction.restore(0);
                }
                continue;
            } else if let Some(choice) = focus.choose(self.candidates()) {
                work.spend(focus.steps().div_ceil(STEPS_PER_UNIT))?;
                restarts.descend(choice.ways);
                guesses.push(choice);
                self.deduction.save();
                self.deduction.keep(choice.cell, choice.value);
                continue;
            } else {
                self.record(solutions);
            }
            let Some(guess) = guesses.pop().filter(|_| solutions.len() < wanted) else {
                return Ok(true);
            };
            restarts.backtrack();
            self.deduction.restore(guesses.len());
            self.deduction.keep(guess.cell, !guess.value);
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

    /// Deduces until nothing more follows. False if there is a conflict.
    fn deduce(&mut self, mut charge: impl FnMut(u64) -> Result<(), Limit>) -> Result<bool, Limit> {
        loop {
            let (progress, steps) = self.deduction.advance(&mut self.culprits);
            charge(steps.div_ceil(STEPS_PER_UNIT))?;
            if progress != Progress::Paused {
                return Ok(progress == Progress::Settled);
            }
        }
    }
}
