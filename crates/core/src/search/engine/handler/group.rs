//! The sum of some cells that differ, as one term of a larger sum. The side is at most that of a
//! [`Family`].

use fearless_simd::Simd;

use super::distinct::among;
use super::family::{Family, Fillings};
use crate::search::engine::set::{self, Set};

/// Cells of which at most two are open. That is common, and needs no [`Fillings`].
struct Few {
    fixed: Set,
    fixed_sum: usize,
    /// The places of the open cells, the last first.
    open: [usize; 2],
    open_count: usize,
}

impl Few {
    #[inline(always)]
    fn of(sets: &[Set]) -> Option<Self> {
        let mut few = Self { fixed: 0, fixed_sum: 0, open: [0; 2], open_count: 0 };
        for (place, &set) in sets.iter().enumerate() {
            let is_fixed = set::is_fixed(set);
            few.fixed |= if is_fixed { set } else { 0 };
            few.fixed_sum += if is_fixed { set::lowest(set) } else { 0 };
            few.open = if is_fixed { few.open } else { [place, few.open[0]] };
            few.open_count += usize::from(!is_fixed);
        }
        (few.open_count <= few.open.len()).then_some(few)
    }
}

/// The sums that the cells can have, as if those were values.
#[inline(always)]
pub fn sums<S: Simd>(simd: S, sets: &[Set]) -> Option<Set> {
    let Some(Few { fixed, fixed_sum, open, open_count }) = Few::of(sets) else {
        let mut fillings = Fillings::new(simd);
        fillings.fill_fixed(sets)?;
        fillings.fill(sets, 0..sets.len());
        return Some(fillings.sums());
    };
    let [first, second] = open.map(|place| sets[place] & !fixed);
    let beside = |value: usize| (second & !set::only(value)) << value;
    match open_count {
        0 => Some(set::only(fixed_sum)),
        1 => first.checked_shl(fixed_sum as u32),
        _ => Some(set::values(first).fold(0, |sums, value| sums | beside(value)) << fixed_sum),
    }
}

/// The values add up to one of `sums`, which are some but not all of their [`sums`].
#[inline(always)]
pub fn keep_sums<S: Simd>(simd: S, sets: &mut [Set], sums: Set) -> Option<()> {
    let Some(Few { fixed, fixed_sum, open, open_count }) = Few::of(sets) else {
        let families = set::values(sums).map(|sum| Family::with_sum(sets.len(), sum));
        return among(simd, sets, &families.fold(Family::default(), |all, &one| all | one))
            .map(drop);
    };
    let ([first, second], rests) = (open.map(|place| sets[place] & !fixed), sums >> fixed_sum);
    if open_count == 1 {
        sets[open[0]] = first & rests;
        return Some(());
    }
    let (mut firsts, mut seconds) = (0, 0);
    for value in set::values(first) {
        let partners = second & !set::only(value) & rests >> value;
        firsts |= if partners == 0 { 0 } else { set::only(value) };
        seconds |= partners;
    }
    (sets[open[0]], sets[open[1]]) = (firsts, seconds);
    Some(())
}
