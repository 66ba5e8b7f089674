//! Rules on where values lie: between two others, among some cells, or at an index.

use std::vec::Vec;

use crate::search::engine::set::{self, Set};
use crate::sort::sort;

/// The cells after the first two lie strictly between those, or strictly outside them.
pub struct Between {
    pub is_outside: bool,
    /// The least by which the ends differ.
    pub gap: usize,
    /// How many different values the inner cells hold at least.
    pub variety: usize,
}

impl Between {
    pub fn narrow(&self, sets: &mut [Set]) -> Option<()> {
        let ([first, second], inner) = sets.split_first_chunk_mut()?;
        let present = set::union(inner);
        let (mut firsts, mut seconds, mut inners) = (0, 0, 0);
        for a in set::values(*first) {
            for b in set::values(*second).filter(|b| b.abs_diff(a) >= self.gap) {
                let (low, high) = (a.min(b), a.max(b));
                let room = if self.is_outside {
                    set::up_to(low - 1) | !set::up_to(high)
                } else {
                    set::up_to(high - 1) & !set::up_to(low)
                };
                if inner.iter().all(|set| set & room != 0)
                    && (room & present).count_ones() as usize >= self.variety
                {
                    firsts |= set::only(a);
                    seconds |= set::only(b);
                    inners |= room;
                }
            }
        }
        (*first, *second) = (firsts, seconds);
        inner.iter_mut().for_each(|set| *set &= inners);
        Some(())
    }
}

/// A value as a set, and how often it must appear.
pub struct Demand {
    value: Set,
    count: usize,
}

impl Demand {
    /// One for each different value, as often as it is listed.
    pub fn for_each_of(values: &[u8]) -> Vec<Self> {
        let mut values = values.to_vec();
        sort(&mut values);
        let demand = |same: &[u8]| Self { value: set::only(same[0].into()), count: same.len() };
        values.chunk_by(u8::eq).map(demand).collect()
    }
}

/// Each demand is met. Returns the values that must appear.
pub fn contains(sets: &mut [Set], demands: &[Demand]) -> Option<Set> {
    let (mut missing, mut missing_count) = (0, 0);
    for &Demand { value, count } in demands {
        let place_count = sets.iter().filter(|&&set| set & value != 0).count();
        if place_count.checked_sub(count)? == 0 {
            sets.iter_mut().filter(|set| **set & value != 0).for_each(|set| *set = value);
        }
        let short = count.saturating_sub(sets.iter().filter(|&&set| set == value).count());
        missing |= if short > 0 { value } else { 0 };
        missing_count += short;
    }
    let is_useful = |set: Set| !set::is_fixed(set) && set & missing != 0;
    if sets.iter().filter(|&&set| is_useful(set)).count().checked_sub(missing_count)? == 0 {
        sets.iter_mut().filter(|set| is_useful(**set)).for_each(|set| *set &= missing);
    }
    Some(missing)
}

/// The first cell says which of the others, which differ, holds `value`.
pub fn index(sets: &mut [Set], value: Set) -> Option<()> {
    let (pointer, targets) = sets.split_first_mut()?;
    *pointer &= targets.iter().rfold(0, |places, set| places << 1 | Set::from(set & value != 0));
    for (place, set) in (1..).map(set::only).zip(targets) {
        if *pointer == place {
            *set &= value;
        } else if *pointer & place == 0 {
            *set &= !value;
        }
    }
    Some(())
}
