//! Exact deduction for cells that differ, on sides up to 9, by tracking sets of values in bulk.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, Range};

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

/// The sets of each count that have no 9.
static WITHOUT_TOP: [Family; MAX_SIZE + 1] = {
    let mut table = [Family::EMPTY; MAX_SIZE + 1];
    let mut set: Set = 0;
    while set < 1 << TOP {
        table[set.count_ones() as usize].insert(set);
        set += 1;
    }
    table
};

/// The positions in a word that lack each of the six lowest bits.
const WITHOUT_BIT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

impl Family {
    const EMPTY: Self = Self([0; 4]);

    /// The sets of `count` values that pass the test.
    pub fn matching(count: usize, test: impl Fn(Set) -> bool) -> Self {
        let mut family = Self::EMPTY;
        let sets = (0..1 << MAX_SIZE).filter(|set: &Set| set.count_ones() as usize == count);
        sets.filter(|&set| test(set)).for_each(|set| family.insert(set));
        family
    }

    pub fn with_sum(count: usize, sum: usize) -> Self {
        WITH_SUM[count].get(sum).copied().unwrap_or_default()
    }

    const fn insert(&mut self, set: Set) {
        self.0[set as usize / 64 % 4] |= 1 << (set % 64);
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// All of it or none, without a branch.
    fn only_if(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
    }

    /// The sets that lack `bit`, with it added. They have `count` values before that.
    #[inline(always)]
    fn adding(self, bit: usize, count: usize) -> Self {
        let [a, b, c, _] = self.0;
        match bit {
            0..6 => Self(self.0.map(|word| (word & WITHOUT_BIT[bit]) << (1 << bit))),
            6 => Self([0, a, 0, c]),
            7 => Self([0, 0, a, b]),
            _ => self & WITHOUT_TOP[count],
        }
    }

    /// The sets that have `bit`, with it removed. They have `count` values after that.
    #[inline(always)]
    fn removing(self, bit: usize, count: usize) -> Self {
        let [_, b, c, d] = self.0;
        match bit {
            0..6 => Self(self.0.map(|word| word >> (1 << bit) & WITHOUT_BIT[bit])),
            6 => Self([b, 0, d, 0]),
            7 => Self([c, d, 0, 0]),
            _ => self & WITHOUT_TOP[count],
        }
    }
}

impl BitAnd for Family {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|nth| self.0[nth] & other.0[nth]))
    }
}

impl BitOr for Family {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|nth| self.0[nth] | other.0[nth]))
    }
}

/// The ways to fill some cells with different values: the fixed cells first, then one by one.
pub struct Fillings {
    /// For each count of filled cells, the sets of values that they can hold.
    reached: [Family; MAX_SIZE + 1],
    /// For each count of filled cells, the place of the open cell that is filled next.
    places: [u8; MAX_SIZE],
    fixed_count: usize,
    count: usize,
}

impl Fillings {
    /// Fills the fixed cells, unless two are the same.
    #[inline]
    pub fn of_fixed(sets: &[Set]) -> Option<Self> {
        let (mut fixed, mut repeated, mut count) = (0, 0, 0);
        for &set in sets {
            let value = if set::is_fixed(set) { set } else { 0 };
            (fixed, repeated) = (fixed | value, repeated | fixed & value);
            count += usize::from(value != 0);
        }
        let mut reached = [Family::EMPTY; MAX_SIZE + 1];
        reached[count].insert(fixed);
        (repeated == 0).then_some(Self {
            reached,
            places: [0; MAX_SIZE],
            fixed_count: count,
            count,
        })
    }

    /// Fills the open cells among `places`.
    pub fn fill(&mut self, sets: &[Set], places: Range<usize>) {
        for place in places.filter(|&place| !set::is_fixed(sets[place])) {
            let (before, mut after) = (self.reached[self.count], Family::EMPTY);
            for bit in 0..MAX_SIZE {
                after = after | before.adding(bit, self.count).only_if(sets[place] >> bit & 1 == 1);
            }
            self.places[self.count] = place as u8;
            self.count += 1;
            self.reached[self.count] = after;
        }
    }

    /// Keeps the fillings whose values so far are a set of `family`. `None` if there is none.
    pub fn keep(&mut self, family: Family) -> Option<()> {
        self.reached[self.count] = self.reached[self.count] & family;
        (!self.reached[self.count].is_empty()).then_some(())
    }

    pub fn keep_sum(&mut self, sum: usize) -> Option<()> {
        self.keep(Family::with_sum(self.count, sum))
    }

    /// The sums of the fillings, as if they were values. At least one cell is filled.
    pub fn sums(&self) -> Set {
        let (count, reached) = (self.count, self.reached[self.count]);
        let least = set::house_sum(count);
        (least..least + count * (MAX_SIZE - count) + 1).fold(0, |sums, sum| {
            sums | Set::from(!(reached & WITH_SUM[count][sum]).is_empty()) << (sum - 1)
        })
    }

    /// The values that every filling has.
    pub fn required(&self) -> Set {
        (0..MAX_SIZE).fold(0, |required, bit| {
            let lacking = self.reached[self.count].adding(bit, self.count);
            required | Set::from(lacking.is_empty()) << bit
        })
    }

    /// Leaves each cell the values that it has in some filling.
    pub fn narrow(&self, sets: &mut [Set]) {
        let mut after = self.reached[self.count];
        for count in (self.fixed_count..self.count).rev() {
            let set = &mut sets[usize::from(self.places[count])];
            let (mut before, mut kept) = (Family::EMPTY, 0);
            for bit in 0..MAX_SIZE {
                let sources = after.removing(bit, count).only_if(*set >> bit & 1 == 1);
                let sources = sources & self.reached[count];
                before = before | sources;
                kept |= Set::from(!sources.is_empty()) << bit;
            }
            (*set, after) = (kept, before);
        }
    }
}
