//! A plain search, for any rules. It is the tests' oracle for the other engines.

use std::{vec, vec::Vec};

use crate::Rules;
use crate::candidates::usable;
use crate::constraint::form::Form;

/// For each cell, bit `v - 1` says whether the value `v` may go there.
pub(super) type Candidates = Vec<u64>;

/// Rules in the form that the search needs.
pub(super) struct Puzzle<'a> {
    size: usize,
    /// Each unit's cells and sum.
    units: Vec<(Vec<usize>, Option<u32>)>,
    forms: Vec<&'a Form>,
}

impl<'a> Puzzle<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let units = rules.units().map(|unit| (unit.indices().collect(), unit.sum())).collect();
        Self { size: rules.size(), units, forms: rules.forms().collect() }
    }

    /// What follows from the clues, or `None` if that is a contradiction.
    pub fn start(&self, clues: &[u8]) -> Option<Candidates> {
        let of_clue = |clue: &u8| clue.checked_sub(1).map_or(self.all(), |bit| 1 << bit);
        let mut candidates: Candidates = clues.iter().map(of_clue).collect();
        self.propagate(&mut candidates).then_some(candidates)
    }

    fn all(&self) -> u64 {
        u64::MAX >> (64 - self.size)
    }

    /// Up to `wanted` solutions.
    pub fn search(&self, clues: &[u8], wanted: usize) -> Vec<Vec<u8>> {
        let (mut pending, mut solutions) = (Vec::from_iter(self.start(clues)), vec![]);
        while let Some(candidates) = pending.pop().filter(|_| solutions.len() < wanted) {
            let open = (0..candidates.len()).filter(|&cell| !candidates[cell].is_power_of_two());
            let Some(cell) = open.min_by_key(|&cell| candidates[cell].count_ones()) else {
                solutions.push(fixed_values(&candidates));
                continue;
            };
            let guess = 1 << candidates[cell].trailing_zeros();
            for kept in [!guess, guess] {
                let mut branch = candidates.clone();
                branch[cell] &= kept;
                pending.extend(self.propagate(&mut branch).then_some(branch));
            }
        }
        solutions
    }

    /// Narrows `candidates` until nothing more follows. False on a contradiction.
    fn propagate(&self, candidates: &mut Candidates) -> bool {
        loop {
            let before = candidates.clone();
            let holds = |(cells, sum): &(Vec<_>, Option<u32>)| {
                self.narrow(cells, candidates)
                    && sum.is_none_or(|sum| narrow_cage(cells, sum, candidates))
            };
            if !self.units.iter().all(holds) {
                return false;
            }
            if *candidates == before {
                let values = fixed_values(candidates);
                return self.forms.iter().all(|form| form.broken(&values, self.size).is_none());
            }
        }
    }

    /// Applies naked and hidden singles to one unit.
    fn narrow(&self, cells: &[usize], candidates: &mut Candidates) -> bool {
        let (mut placed, mut once, mut twice) = (0, 0, 0);
        for set in cells.iter().map(|&cell| candidates[cell]) {
            if set == 0 || (set.is_power_of_two() && placed & set != 0) {
                return false;
            }
            placed |= if set.is_power_of_two() { set } else { 0 };
            (once, twice) = (once | set, twice | once & set);
        }
        // With no value to spare, a value that has one place must take it.
        let spare = (once.count_ones() as usize).checked_sub(cells.len());
        let hidden = if spare == Some(0) { once & !twice } else { 0 };
        for &cell in cells {
            let set = &mut candidates[cell];
            if !set.is_power_of_two() {
                *set &= if *set & hidden != 0 { hidden } else { !placed };
            }
        }
        spare.is_some()
    }
}

/// The board that has a blank wherever there is still a choice.
fn fixed_values(candidates: &Candidates) -> Vec<u8> {
    let value = |set: &u64| if set.is_power_of_two() { set.trailing_zeros() as u8 + 1 } else { 0 };
    candidates.iter().map(value).collect()
}

/// Keeps the values of a cage that are part of some set of distinct values with its sum.
fn narrow_cage(cells: &[usize], sum: u32, candidates: &mut Candidates) -> bool {
    let (mut rest, mut blanks, mut available) = (i64::from(sum), 0, 0);
    for set in cells.iter().map(|&cell| candidates[cell]) {
        match set.is_power_of_two() {
            true => rest -= i64::from(set.trailing_zeros() + 1),
            false => (blanks, available) = (blanks + 1, available | set),
        }
    }
    let Some(usable) = usable(available, blanks, rest, &mut 256) else { return false };
    for &cell in cells {
        if !candidates[cell].is_power_of_two() {
            candidates[cell] &= usable;
        }
    }
    true
}
