//! Cells that differ: houses, cages and runs. A set that is returned has values that must appear.

use fearless_simd::Simd;

use super::family::{self, Family, Fillings};
use crate::search::engine::set::{self, Set};

/// With no value to spare, a value that has one place must take it.
pub fn unit(sets: &mut [Set]) -> Option<()> {
    let (mut once, mut twice) = (0, 0);
    for &set in &*sets {
        (once, twice) = (once | set, twice | once & set);
    }
    if (once.count_ones() as usize).checked_sub(sets.len())? > 0 {
        return Some(());
    }
    for set in sets {
        let hidden = *set & !twice;
        set::is_fixed(hidden).then_some(())?;
        *set = if hidden == 0 { *set } else { hidden };
    }
    Some(())
}

/// The values are a set of the family.
#[inline(always)]
pub fn among<S: Simd>(simd: S, sets: &mut [Set], family: &Family) -> Option<Set> {
    let mut fillings = Fillings::new(simd);
    fillings.fill_fixed(sets)?;
    fillings.fill(sets, 0..sets.len());
    fillings.keep(family)?;
    fillings.narrow(sets);
    Some(fillings.required())
}

/// One of the cages that lie end to end in a list of cells.
pub struct Stretch {
    pub len: usize,
    pub sum: usize,
}

/// The cages share no value. Together they rule out far more than each alone.
#[inline(always)]
pub fn cages<S: Simd>(simd: S, sets: &mut [Set], stretches: &[Stretch]) -> Option<()> {
    let fixed_sum = |sets: &[Set]| -> usize {
        sets.iter().map(|&set| if set::is_fixed(set) { set::lowest(set) } else { 0 }).sum()
    };
    let mut fillings = Fillings::new(simd);
    fillings.fill_fixed(sets)?;
    let (mut start, mut sum) = (0, fixed_sum(sets));
    for stretch in stretches {
        let places = start..start + stretch.len;
        sum += stretch.sum.checked_sub(fixed_sum(&sets[places.clone()]))?;
        start = places.end;
        fillings.fill(sets, places);
        fillings.keep_sum(sum)?;
    }
    fillings.narrow(sets);
    Some(())
}

/// The values add up to `sum`, on a board of side `size`.
#[inline(always)]
pub fn cage<S: Simd>(simd: S, sets: &mut [Set], sum: usize, size: usize) -> Option<Set> {
    if size <= family::MAX_SIZE {
        among(simd, sets, Family::with_sum(sets.len(), sum))
    } else {
        cage_by_bounds(sets, sum)
    }
}

/// Keeps the values that are neither too high beside the lowest others, nor too low.
pub fn cage_by_bounds(sets: &mut [Set], sum: usize) -> Option<Set> {
    let (mut rest, mut fixed, mut open_count) = (sum, 0, 0);
    for &set in &*sets {
        if set::is_fixed(set) {
            (rest, fixed) = (rest.checked_sub(set::lowest(set))?, fixed | set);
        } else {
            open_count += 1;
        }
    }
    if open_count == 0 {
        return (rest == 0).then_some(0);
    }
    let available = set::union(sets) & !fixed;
    let spare = (available.count_ones() as usize).checked_sub(open_count)?;
    let ranked = |skipped, count| set::values(available).skip(skipped).take(count).sum::<usize>();
    (ranked(0, open_count)..=ranked(spare, open_count)).contains(&rest).then_some(())?;
    let highest = rest - ranked(0, open_count - 1);
    let too_low = rest.saturating_sub(ranked(spare + 1, open_count - 1) + 1);
    for set in sets.iter_mut().filter(|set| !set::is_fixed(**set)) {
        *set &= available & set::up_to(highest) & !set::up_to(too_low);
    }
    (!sets.contains(&0)).then_some(0)
}

/// The values are consecutive.
pub fn run(sets: &mut [Set]) -> Option<Set> {
    let (present, first) = (set::union(sets), set::up_to(sets.len()));
    let (mut allowed, mut required) = (0, present);
    for shift in 0..=set::highest(present).checked_sub(sets.len())? {
        let window = first << shift;
        if window & !present == 0 && sets.iter().all(|set| set & window != 0) {
            (allowed, required) = (allowed | window, required & window);
        }
    }
    sets.iter_mut().for_each(|set| *set &= allowed);
    Some(required)
}
