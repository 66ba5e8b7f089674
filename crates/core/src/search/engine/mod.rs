//! A search by propagation, for any rules.
//!
//! Rules are [compiled](mod@compile) to a [network] of [handlers](handler) and [links], which
//! serves any number of [`Search`]es. A search [deduces](deduce) what it can, and
//! guesses where its [focus] is.

mod agenda;
mod compile;
mod deduce;
mod dense;
mod derive;
mod equation;
mod focus;
mod grid;
mod handler;
mod links;
mod network;
mod plan;
mod restart;
mod search;
mod set;
mod sight;
#[cfg(test)]
mod tests;
mod trailed;

use std::cell::OnceCell;
use std::vec::Vec;

use super::work::{Limit, Work};
use crate::Rules;
use compile::Depth;

use search::{Compiled, Search};
use set::Set;

/// The budget of a short try, for each candidate that it starts with. It lasts about as long as
/// it takes to set up what comes next: derived sums, or the SAT solver.
const UNITS_PER_CANDIDATE: u64 = 10;
/// The same in all, before sums are derived for dense deduction, which gets much further on a unit.
const DENSE_TRY_UNITS: u64 = 300;

/// What a search is for.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub clues: &'a [u8],
    /// A value that no solution may have at an index.
    pub banned: Option<(usize, u8)>,
    /// How many solutions are enough.
    pub wanted: usize,
}

/// How a search ended.
#[derive(Debug, PartialEq)]
pub enum Ending {
    /// It found the solutions that were wanted, or all that there are.
    Complete,
    /// It used up its allowance. These candidates follow without a guess.
    Stalled(Vec<Set>),
}

/// Searches boards that have the same rules, and compiles those when it first needs to. No search
/// has any effect on the result or the cost of another.
pub struct Engine<'a> {
    rules: &'a Rules,
    as_given: OnceCell<Compiled>,
    derived: OnceCell<Compiled>,
}

impl<'a> Engine<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, as_given: OnceCell::new(), derived: OnceCell::new() }
    }

    /// Makes ready for boards with these `rules`, which costs nothing if they are the same.
    pub fn switch_to(&mut self, rules: &'a Rules) {
        if self.rules != rules {
            *self = Self::new(rules);
        }
    }

    /// Collects `solutions`, and stalls when it has spent the `allowance` of the budget, or if that
    /// is more, what a short try takes. The side is at most that of a [`Set`].
    pub fn search(
        &self,
        query: Query,
        allowance: u64,
        work: &mut Work,
        solutions: &mut Vec<Vec<u8>>,
    ) -> Result<Ending, Limit> {
        let mut attempt = |compiled: &Compiled, allowance_after: &dyn Fn(u64) -> u64| {
            let Some(search) = Search::start(compiled, query.clues, query.banned, work)? else {
                return Ok(Ending::Complete);
            };
            let start = search.candidates().to_vec();
            let candidates: u64 = start.iter().map(|set| u64::from(set.count_ones())).sum();
            let allowance = allowance_after(UNITS_PER_CANDIDATE * candidates);
            let is_complete = search.run(query.wanted, allowance, work, solutions)?;
            Ok(if is_complete { Ending::Complete } else { Ending::Stalled(start) })
        };
        let as_given = self.as_given.get_or_init(|| Compiled::new(self.rules, Depth::AsGiven));
        let whole = &|short: u64| short.max(allowance);
        if !as_given.network.has_sums {
            return attempt(as_given, whole);
        }
        // A short try spares an easy board the deriving.
        let brief = &|short| if as_given.plan.is_some() { DENSE_TRY_UNITS } else { short };
        if attempt(as_given, brief)? == Ending::Complete {
            return Ok(Ending::Complete);
        }
        attempt(self.derived.get_or_init(|| Compiled::new(self.rules, Depth::Derived)), whole)
    }
}
