//! Clues outside the board. Each is about a whole row or column, from the clue's side.

use std::vec::Vec;

use fearless_simd::Simd;

use super::distinct;
use crate::search::engine::set::{self, Set};
use crate::search::work::MAX_SIZE;

/// Gathers what each of several cases leaves of a line.
struct Cases {
    kept: [Set; MAX_SIZE],
    /// The line in the case at hand.
    trial: [Set; MAX_SIZE],
}

impl Cases {
    fn new() -> Self {
        Self { kept: [0; MAX_SIZE], trial: [0; MAX_SIZE] }
    }

    /// Adds the case in which the first `count` cells of the trial add up to `sum`, and its next
    /// `other_count` to `other_sum`. `place_of` says where each is in the line.
    fn add<S: Simd>(
        &mut self,
        simd: S,
        size: usize,
        [(count, sum), (other_count, other_sum)]: [(usize, usize); 2],
        place_of: impl Fn(usize) -> usize,
    ) -> Option<()> {
        let trial = &mut self.trial[..count + other_count];
        (!trial.contains(&0)).then_some(())?;
        for (places, sum) in [(0..count, sum), (count..trial.len(), other_sum)] {
            simd.vectorize(
                #[inline(always)]
                || distinct::cage(simd, &mut trial[places], sum, size),
            )?;
        }
        trial.iter().enumerate().for_each(|(nth, set)| self.kept[place_of(nth)] |= set);
        Some(())
    }
}

/// The cells between the 1 and the highest value add up to `sum`.
pub fn sandwich<S: Simd>(simd: S, sets: &mut [Set], sum: usize) -> Option<()> {
    let size = sets.len();
    let crusts = set::only(1) | set::only(size);
    let outer_sum = set::house_sum(size).checked_sub(1 + size)?.checked_sub(sum)?;
    let mut cases = Cases::new();
    for count in 0..size - 1 {
        let least = set::house_sum(count) + count;
        if !(least..=least + count * (size - 2 - count)).contains(&sum) {
            continue;
        }
        for (first, last) in (0..).zip(count + 1..size) {
            let swapped = |set: Set| (set & 1) << (size - 1) | set >> (size - 1);
            let first_crusts = sets[first] & swapped(sets[last]);
            if first_crusts == 0 {
                continue;
            }
            // The inner cells, and then the outer ones, around the end of the line.
            let place_of = |nth: usize| {
                let place = first + 1 + nth + usize::from(nth >= count);
                if place < size { place } else { place - size }
            };
            (0..size - 2).for_each(|nth| cases.trial[nth] = sets[place_of(nth)] & !crusts);
            if cases
                .add(simd, size, [(count, sum), (size - 2 - count, outer_sum)], place_of)
                .is_some()
            {
                cases.kept[first] |= first_crusts;
                cases.kept[last] |= swapped(first_crusts);
            }
        }
    }
    sets.copy_from_slice(&cases.kept[..size]);
    Some(())
}

/// The first X cells add up to `sum`, X being the first value.
pub fn x_sum<S: Simd>(simd: S, sets: &mut [Set], sum: usize) -> Option<()> {
    let size = sets.len();
    let other_sum = set::house_sum(size).checked_sub(sum)?;
    let mut cases = Cases::new();
    for count in set::values(sets[0]) {
        (1..size).for_each(|place| cases.trial[place] = sets[place] & !set::only(count));
        cases.trial[0] = set::only(count);
        cases.add(simd, size, [(count, sum), (size - count, other_sum)], |place| place);
    }
    sets.copy_from_slice(&cases.kept[..size]);
    Some(())
}

/// Just `seen` values are higher than all before them.
pub fn skyscraper(sets: &mut [Set], seen: usize, peaks: &mut Vec<Set>) -> Option<()> {
    let size = sets.len();
    (1..=size).contains(&seen).then_some(())?;
    let above_lowest = |set: Set| !set::up_to(set::lowest(set));
    let below_highest = |set: Set| set::up_to(set::highest(set)) >> 1;

    // For each place and count of values seen up to it, what the highest of them can be.
    let at = |place: usize, count: usize| place * (seen + 1) + count;
    peaks.clear();
    peaks.resize(at(size, 0), 0);
    peaks[at(0, 1)] = sets[0];
    for (place, &set) in sets.iter().enumerate().skip(1) {
        for count in 1..=seen {
            let hiding = peaks[at(place - 1, count)] & above_lowest(set);
            let rising = set & above_lowest(peaks[at(place - 1, count - 1)]);
            // The highest of n different values is at least n.
            peaks[at(place, count)] = (hiding | rising) & !set::up_to(place);
        }
    }

    // Going back, keep the peaks that lead to the right count.
    peaks[at(size - 1, 0)..at(size - 1, seen)].fill(0);
    for place in (1..size).rev() {
        let (set, mut kept) = (sets[place], 0);
        for count in 1..=seen {
            let before = peaks[at(place - 1, count)];
            let hiding = before & peaks[at(place, count)] & above_lowest(set);
            let risen = if count < seen { set & peaks[at(place, count + 1)] } else { 0 };
            kept |= set & below_highest(hiding) | risen & above_lowest(before);
            peaks[at(place - 1, count)] = hiding | before & below_highest(risen);
        }
        sets[place] = kept;
    }
    sets[0] = peaks[at(0, 1)];
    Some(())
}
