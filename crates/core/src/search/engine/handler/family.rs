//! Exact deduction for cells that differ, on sides up to 9, by tracking sets of values in bulk.

use core::array::from_fn;
use core::ops::{BitOr, Range};

use fearless_simd::{prelude::*, u64x4};

use crate::search::engine::set::{self, Set};

/// The largest side whose sets of values fit in a [`Family`].
pub const MAX_SIZE: usize = 9;
const MAX_SUM: usize = MAX_SIZE * (MAX_SIZE + 1) / 2;
/// The bit of the value 9.
const TOP: usize = MAX_SIZE - 1;

/// Some sets that all have the same count of values, with a bit for each set.
///
/// The bit's position is the set less its 9, since the count tells whether a 9 is there. So to add
/// a value to all the sets at once is to shift the bits.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct Family([u64; 4]);

/// The sets that have a count and a sum.
static WITH_SUM: [[Family; MAX_SUM + 1]; MAX_SIZE + 1] = {
    let mut table = [[Family::EMPTY; MAX_SUM + 1]; MAX_SIZE + 1];
    let mut set: Set = 0;
    while set < 1 << MAX_SIZE {
        let (mut sum, mut rest) = (0, set);
        while rest != 0 {
            (sum, rest) = (sum + rest.trailing_zeros() as usize + 1, rest & (rest - 1));
        }
        table[set.count_ones() as usize][sum].insert(set);
        set += 1;
    }
    table
};

/// For each bit below that of the 9, no positions and then all those that lack it. To look one up
/// takes no branch.
static LACKING: [[Family; 2]; TOP] = {
    let (mut table, mut nth) = ([[Family::EMPTY; 2]; TOP], 0);
    while nth < TOP << TOP {
        let (set, bit) = ((nth / TOP) as Set, nth % TOP);
        table[bit][1].insert(set & !(1 << bit));
        nth += 1;
    }
    table
};

/// The same for the 9, by the count of values.
static WITHOUT_TOP: [[Family; 2]; MAX_SIZE + 1] = {
    let mut table = [[Family::EMPTY; 2]; MAX_SIZE + 1];
    let mut set: Set = 0;
    while set < 1 << TOP {
        table[set.count_ones() as usize][1].insert(set);
        set += 1;
    }
    table
};

impl Family {
    const EMPTY: Self = Self([0; 4]);

    /// The sets of `count` values that pass the test.
    pub fn matching(count: usize, test: impl Fn(Set) -> bool) -> Self {
        let mut family = Self::EMPTY;
        let sets = (0..1 << MAX_SIZE).filter(|set: &Set| set.count_ones() as usize == count);
        sets.filter(|&set| test(set)).for_each(|set| family.insert(set));
        family
    }

    #[inline(always)]
    pub fn with_sum(count: usize, sum: usize) -> &'static Self {
        WITH_SUM[count].get(sum).unwrap_or(&Self::EMPTY)
    }

    /// Those of these sets, of `count` values, that have all the `values`.
    #[inline(always)]
    pub fn having<S: Simd>(&self, simd: S, count: usize, values: Set) -> Self {
        let mut kept = self.load(simd);
        for bit in 0..MAX_SIZE {
            kept &= !lacking(simd, bit, count, values);
        }
        let mut family = Self::EMPTY;
        kept.store_array(&mut family.0);
        family
    }

    const fn insert(&mut self, set: Set) {
        self.0[set as usize / 64 % 4] |= 1 << (set % 64);
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.0)
    }
}

impl BitOr for Family {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|nth| self.0[nth] | other.0[nth]))
    }
}

#[inline(always)]
fn is_empty<S: Simd>(family: u64x4<S>) -> bool {
    family.simd_eq(0).all_true()
}

/// The sets of `count` values that lack `bit`, if `set` has that. Otherwise none.
#[inline(always)]
fn lacking<S: Simd>(simd: S, bit: usize, count: usize, set: Set) -> u64x4<S> {
    LACKING.get(bit).unwrap_or(&WITHOUT_TOP[count])[set as usize >> bit & 1].load(simd)
}

/// The sets of a `family`, which lack `bit`, with it added.
#[inline(always)]
fn adding<S: Simd>(family: u64x4<S>, bit: usize) -> u64x4<S> {
    match bit {
        0..6 => family << (1_u32 << bit),
        6 => family.shift_elements_right::<1>(0),
        7 => family.shift_elements_right::<2>(0),
        _ => family,
    }
}

/// The reverse of [`adding`]. Only the positions that lack `bit` mean anything.
#[inline(always)]
fn removing<S: Simd>(family: u64x4<S>, bit: usize) -> u64x4<S> {
    match bit {
        0..6 => family >> (1_u32 << bit),
        6 => family.shift_elements_left::<1>(0),
        7 => family.shift_elements_left::<2>(0),
        _ => family,
    }
}

/// The ways to fill some cells with different values: the fixed cells first, then one by one.
pub struct Fillings<S: Simd> {
    /// For each count of filled cells, the [`Family`] of the values that they can hold.
    reached: [u64x4<S>; MAX_SIZE + 1],
    /// For each count of filled cells, the place of the open cell that is filled next.
    places: [u8; MAX_SIZE],
    fixed_count: usize,
    count: usize,
}

impl<S: Simd> Fillings<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let reached = [u64x4::splat(simd, 0); MAX_SIZE + 1];
        Self { reached, places: [0; MAX_SIZE], fixed_count: 0, count: 0 }
    }

    /// Fills the fixed cells, unless two are the same.
    #[inline(always)]
    pub fn fill_fixed(&mut self, sets: &[Set]) -> Option<()> {
        let (mut fixed, mut count) = (0, 0);
        for &set in sets {
            fixed |= if set::is_fixed(set) { set } else { 0 };
            count += usize::from(set::is_fixed(set));
        }
        let simd = self.reached[0].simd;
        let is_its_word = u64x4::load_array(simd, [0, 1, 2, 3]).simd_eq(fixed / 64 % 4);
        self.reached[count] = is_its_word.to_vector().cast_unsigned() & (1 << (fixed % 64));
        (self.fixed_count, self.count) = (count, count);
        (fixed.count_ones() as usize == count).then_some(())
    }

    /// Fills the open cells among `places`.
    #[inline(always)]
    pub fn fill(&mut self, sets: &[Set], places: Range<usize>) {
        let mut open = 0;
        for place in places {
            open |= u64::from(!set::is_fixed(sets[place])) << place;
        }
        let (mut count, mut before) = (self.count, self.reached[self.count]);
        for place in set::bits(open) {
            let mut after = u64x4::splat(before.simd, 0);
            for bit in 0..MAX_SIZE {
                after |= adding(before & lacking(before.simd, bit, count, sets[place]), bit);
            }
            (self.places[count], self.reached[count + 1]) = (place as u8, after);
            (count, before) = (count + 1, after);
        }
        self.count = count;
    }

    /// Keeps the fillings whose values so far are a set of `family`. `None` if there is none.
    #[inline(always)]
    pub fn keep(&mut self, family: &Family) -> Option<()> {
        let reached = &mut self.reached[self.count];
        *reached &= family.load(reached.simd);
        (!is_empty(*reached)).then_some(())
    }

    #[inline(always)]
    pub fn keep_sum(&mut self, sum: usize) -> Option<()> {
        self.keep(Family::with_sum(self.count, sum))
    }

    /// The sums of the fillings, as if they were values. At least one cell is filled.
    #[inline(always)]
    pub fn sums(&self) -> Set {
        let (count, reached, mut sums) = (self.count, self.reached[self.count], 0);
        let least = set::house_sum(count);
        for family in WITH_SUM[count][least..=least + count * (MAX_SIZE - count)].iter().rev() {
            sums = sums << 1 | Set::from(!is_empty(reached & family.load(reached.simd)));
        }
        sums << (least - 1)
    }

    /// The values that every filling has.
    #[inline(always)]
    pub fn required(&self) -> Set {
        let (reached, mut required) = (self.reached[self.count], 0);
        for bit in 0..MAX_SIZE {
            let without = reached & lacking(reached.simd, bit, self.count, Set::MAX);
            required |= Set::from(is_empty(without)) << bit;
        }
        required
    }

    /// Leaves each cell the values that it has in some filling.
    #[inline(always)]
    pub fn narrow(&self, sets: &mut [Set]) {
        let mut after = self.reached[self.count];
        for count in (self.fixed_count..self.count).rev() {
            let set = &mut sets[usize::from(self.places[count])];
            let (mut before, mut kept) = (u64x4::splat(after.simd, 0), 0);
            for bit in 0..MAX_SIZE {
                let possible = self.reached[count] & lacking(after.simd, bit, count, *set);
                let sources = removing(after, bit) & possible;
                before |= sources;
                kept |= Set::from(!is_empty(sources)) << bit;
            }
            (*set, after) = (kept, before);
        }
    }
}
