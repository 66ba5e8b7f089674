//! Which cells see each other, that is, must differ.

use std::{vec, vec::Vec};

use super::set::{Set, bits};
use crate::search::work::MAX_SIZE;

const WORD: usize = u64::BITS as usize;
/// The words in a row for the largest board.
const MAX_WORDS: usize = MAX_SIZE * MAX_SIZE / WORD;

/// For each cell, a row of bits for the cells that it sees. No cell sees itself.
pub struct Sight {
    rows: Vec<u64>,
    words: usize,
}

impl Sight {
    pub fn new(cell_count: usize) -> Self {
        let words = cell_count.div_ceil(WORD);
        Self { rows: vec![0; cell_count * words], words }
    }

    /// Makes all of `cells` see each other. False if one is listed twice, and so cannot.
    pub fn join(&mut self, cells: &[usize]) -> bool {
        let mut all = [0; MAX_WORDS];
        for cell in cells {
            if all[cell / WORD] >> (cell % WORD) & 1 == 1 {
                return false;
            }
            all[cell / WORD] |= 1 << (cell % WORD);
        }
        for cell in cells {
            let row = &mut self.rows[cell * self.words..][..self.words];
            row.iter_mut().zip(&all).for_each(|(seen, more)| *seen |= more);
            row[cell / WORD] &= !(1 << (cell % WORD));
        }
        true
    }

    pub fn sees(&self, first: usize, second: usize) -> bool {
        self.rows[first * self.words + second / WORD] >> (second % WORD) & 1 == 1
    }

    pub fn all_differ(&self, cells: &[usize]) -> bool {
        let sees_earlier = |nth: usize| cells[..nth].iter().all(|&own| self.sees(own, cells[nth]));
        (0..cells.len()).all(sees_earlier)
    }

    /// The row of the cells that see all of `cells`, of which there is at least one.
    pub fn peers(&self, cells: &[usize]) -> impl Iterator<Item = u64> {
        (0..self.words).map(move |word| {
            cells.iter().fold(u64::MAX, |all, cell| all & self.rows[cell * self.words + word])
        })
    }

    /// Takes the value of each fixed cell from the cells that it sees, on a board of side `size`.
    pub fn rule_out_fixed(&self, sets: &mut [Set], size: usize) {
        // For each value, a row of the cells that see it.
        let mut seeing = vec![0; size * self.words];
        for (&set, row) in sets.iter().zip(self.rows.chunks(self.words)) {
            if set.is_power_of_two() {
                let own = &mut seeing[set.trailing_zeros() as usize * self.words..];
                own.iter_mut().zip(row).for_each(|(seen, more)| *seen |= more);
            }
        }
        for (cell, set) in sets.iter_mut().enumerate() {
            let sees = |bit: usize| seeing[bit * self.words + cell / WORD] >> (cell % WORD) & 1;
            *set = bits(*set).fold(*set, |left, bit| left ^ sees(bit) << bit);
        }
    }

    /// Parts `cells` into groups that see each other throughout, the largest first. It is greedy.
    pub fn groups(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        let mut groups = Vec::new();
        // The choice takes cubic time, so a long list is taken a piece at a time.
        for cells in cells.chunks(WORD / 2) {
            let seen_by = |&cell: &usize| {
                cells.iter().rfold(0, |seen, &other| seen << 1 | u64::from(self.sees(cell, other)))
            };
            let seen: Vec<u64> = cells.iter().map(seen_by).collect();
            let grown = |seed: usize, among: u64| {
                let grow =
                    |group: u64, nth: usize| group | u64::from(group & !seen[nth] == 0) << nth;
                bits(among & seen[seed]).fold(1 << seed, grow)
            };
            let mut left = (1 << cells.len()) - 1;
            while let Some(group) =
                bits(left).map(|seed| grown(seed, left)).max_by_key(|group| group.count_ones())
            {
                groups.push(bits(group).map(|nth| cells[nth]).collect());
                left &= !group;
            }
        }
        groups
    }
}
