//! Sets of values, as bits.

/// Bit `v - 1` says whether the value `v` is in the set.
pub type Set = u64;

/// The set of just `value`, which is empty if no board has such a value.
pub fn only(value: usize) -> Set {
    if (1..=Set::BITS as usize).contains(&value) { 1 << (value - 1) } else { 0 }
}

/// The values from 1 to `highest`.
pub fn up_to(highest: usize) -> Set {
    if highest < Set::BITS as usize { (1 << highest) - 1 } else { Set::MAX }
}

/// The values up to `size` that pass the test.
pub fn matching(size: usize, test: impl Fn(u8) -> bool) -> Set {
    (1..=size).filter(|&value| test(value as u8)).fold(0, |set, value| set | only(value))
}

/// Whether there is no choice left. Searches hold no empty sets, so this does not ask.
pub fn is_fixed(set: Set) -> bool {
    set & set.wrapping_sub(1) == 0
}

pub fn lowest(set: Set) -> usize {
    set.trailing_zeros() as usize + 1
}

pub fn highest(set: Set) -> usize {
    (Set::BITS - set.leading_zeros()) as usize
}

/// The positions of the ones, from the lowest.
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The values, from the lowest.
pub fn values(set: Set) -> impl Iterator<Item = usize> {
    bits(set).map(|bit| bit + 1)
}

pub fn union(sets: &[Set]) -> Set {
    sets.iter().fold(0, |all, set| all | set)
}

/// The sum of the values from 1 to `size`, which is that of a house.
pub fn house_sum(size: usize) -> usize {
    size * (size + 1) / 2
}
