//! Weighted sums of cells, which know the cells that differ.

use core::ops::Range;
use std::vec::Vec;

use fearless_simd::Simd;

use super::group;
use crate::search::engine::set::{self, Set};

/// Sums are tracked one by one while the total is less than this above the least possible.
const EXACT_SLACK: i64 = u64::BITS as i64;

/// The sums of the terms, each times its weight, add up to the total.
pub struct Sum {
    pub terms: Vec<Term>,
    pub total: i64,
}

/// One cell, or on sides that [`Family`](super::Family) serves, several that differ.
pub struct Term {
    pub places: Range<usize>,
    pub weight: i64,
}

/// What is known of a term while its sum is narrowed.
pub struct Reach {
    /// The sums that its cells can have, as if they were values.
    sums: Set,
    /// The least that it can add to the total.
    least: i64,
    /// The most that it can add beyond that.
    spread: i64,
    /// Bit n says whether the terms before it can add n more than their least.
    before: u64,
}

impl Term {
    #[inline(always)]
    fn reach<S: Simd>(&self, simd: S, sets: &[Set]) -> Option<Reach> {
        let sums = match &sets[self.places.clone()] {
            &[set] => set,
            sets => group::sums(simd, sets)?,
        };
        let [a, b] = [set::lowest(sums), set::highest(sums)].map(|sum| self.weight * sum as i64);
        (sums != 0).then_some(Reach { sums, least: a.min(b), spread: (a - b).abs(), before: 0 })
    }

    /// Each possible sum as a set, and how much more than the least it adds.
    fn excesses(&self, reach: &Reach) -> impl Iterator<Item = (Set, i64)> + use<> {
        let (weight, least) = (self.weight, reach.least);
        set::bits(reach.sums).map(move |bit| (1 << bit, weight * (bit as i64 + 1) - least))
    }

    #[inline(always)]
    fn keep<S: Simd>(&self, simd: S, sets: &mut [Set], reach: &Reach, sums: Set) -> Option<()> {
        match &mut sets[self.places.clone()] {
            _ if sums == 0 => return None,
            _ if sums == reach.sums => {}
            [set] => *set = sums,
            sets => group::keep_sums(simd, sets, sums)?,
        }
        Some(())
    }
}

impl Sum {
    /// Whether sums are tracked one by one, whatever is left on a board of side `size`.
    pub fn is_exact(&self, size: usize) -> bool {
        let least =
            |term: &Term| term.places.len() as i64 * term.weight.min(term.weight * size as i64);
        self.total - self.terms.iter().map(least).sum::<i64>() < EXACT_SLACK
    }

    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        simd: S,
        sets: &mut [Set],
        reaches: &mut Vec<Reach>,
    ) -> Option<()> {
        reaches.clear();
        let (mut slack, mut spread) = (self.total, 0);
        for term in &self.terms {
            let reach = term.reach(simd, sets)?;
            (slack, spread) = (slack - reach.least, spread + reach.spread);
            reaches.push(reach);
        }
        (0..=spread).contains(&slack).then_some(())?;
        if slack < EXACT_SLACK {
            return self.narrow_exactly(simd, sets, reaches, slack);
        }
        for (term, reach) in self.terms.iter().zip(&*reaches) {
            let bounds = slack - (spread - reach.spread)..=slack;
            let fitting = term.excesses(reach).filter(|(_, excess)| bounds.contains(excess));
            term.keep(simd, sets, reach, fitting.fold(0, |sums, (sum, _)| sums | sum))?;
        }
        Some(())
    }

    /// Keeps the sums of each term with which the others can take up just the `slack`.
    #[inline(always)]
    fn narrow_exactly<S: Simd>(
        &self,
        simd: S,
        sets: &mut [Set],
        reaches: &mut [Reach],
        slack: i64,
    ) -> Option<()> {
        let mut reached = 1;
        for (term, reach) in self.terms.iter().zip(&mut *reaches) {
            reach.before = reached;
            let fitting = term.excesses(reach).filter(|&(_, excess)| excess <= slack);
            reached = fitting.fold(0, |after, (_, excess)| after | reached << excess);
        }
        let mut needed: u64 = 1 << slack;
        for (term, reach) in self.terms.iter().zip(&*reaches).rev() {
            let (mut sums, mut needed_before) = (0, 0);
            for (sum, excess) in term.excesses(reach).filter(|&(_, excess)| excess <= slack) {
                let sources = needed >> excess & reach.before;
                sums |= if sources == 0 { 0 } else { sum };
                needed_before |= sources;
            }
            term.keep(simd, sets, reach, sums)?;
            needed = needed_before;
        }
        Some(())
    }
}

/// The cells after the first `bulb_len` add up to the number that those spell. This is for values
/// of two digits, with which the number is no weighted sum.
pub fn spelt(sets: &mut [Set], bulb_len: usize) -> Option<()> {
    let (bulb, cells) = sets.split_at_mut(bulb_len);
    // The number grows with each of its values.
    let spell = |bulb: &[Set], pick: fn(Set) -> usize| {
        bulb.iter().map(|&set| pick(set) as u64).fold(0, |number: u64, value| {
            number.saturating_mul(if value < 10 { 10 } else { 100 }).saturating_add(value)
        })
    };
    let add = |pick: fn(Set) -> usize| cells.iter().map(|&set| pick(set) as u64).sum::<u64>();
    let (least, most) = (add(set::lowest), add(set::highest));
    for place in 0..bulb.len() {
        let mut kept = 0;
        for value in set::values(bulb[place]).map(set::only) {
            bulb[place] = value;
            let fits = spell(bulb, set::lowest) <= most && spell(bulb, set::highest) >= least;
            kept |= if fits { value } else { 0 };
        }
        bulb[place] = (kept != 0).then_some(kept)?;
    }
    let rise = spell(bulb, set::highest).checked_sub(least)?;
    let fall = most.checked_sub(spell(bulb, set::lowest))?;
    for set in cells {
        let (lowest, highest) = (set::lowest(*set) as u64, set::highest(*set) as u64);
        let fits = |value: u64| value <= rise.saturating_add(lowest) && value + fall >= highest;
        *set &= set::matching(highest as usize, |value| fits(value.into()));
    }
    Some(())
}
