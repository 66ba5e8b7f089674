//! Which cells see each other, that is, must differ.

use std::{vec, vec::Vec};

use super::set::bits;

const WORD: usize = u64::BITS as usize;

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
        for (nth, &first) in cells.iter().enumerate() {
            for &second in &cells[..nth] {
                if second == first {
                    return false;
                }
                self.rows[first * self.words + second / WORD] |= 1 << (second % WORD);
                self.rows[second * self.words + first / WORD] |= 1 << (first % WORD);
            }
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

    /// Calls `visit`, until it fails, on each cell that sees all of `cells`, which are not none.
    pub fn visit_peers<E>(
        &self,
        cells: &[usize],
        mut visit: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        (0..self.words).try_for_each(|word| {
            let rows = cells.iter().map(|cell| self.rows[cell * self.words + word]);
            bits(rows.fold(u64::MAX, |all, row| all & row))
                .try_for_each(|bit| visit(word * WORD + bit))
        })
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
