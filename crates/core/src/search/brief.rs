//! A brief try at a classic board of any size, with a bit set for each row, column and box.
//!
//! It needs no set-up, so a small or well-filled board is done before the engine could start.

use std::{vec, vec::Vec};

use crate::Board;

/// It gives up after looking at so many blanks for each cell of the board, and then some more,
/// which together take a fraction of the time that the engine needs to start.
const LOOKS_PER_CELL: usize = 6;
const MORE_LOOKS: usize = 400;

/// Up to `wanted` solutions, or `None` if that takes long or more than so many `guesses`.
///
/// `board` is valid, has no rules but rows, columns and boxes, and has a side of 64 at most.
pub(super) fn search(
    board: &Board,
    banned: Option<(usize, u8)>,
    wanted: usize,
    guesses: &mut u64,
) -> Option<Vec<Vec<u8>>> {
    let (size, values) = (board.size(), board.values());
    let (height, width) = board.rules().box_shape().unwrap_or((1, size));
    let (mut used, mut blanks) = (vec![0; 3 * size], Vec::with_capacity(values.len()));
    for row in 0..size {
        for (column, stack) in (0..size).zip((0..).flat_map(|stack| (0..width).map(move |_| stack)))
        {
            let index = row * size + column;
            let units = [row, size + column, 2 * size + row / height * height + stack];
            let ban = banned.filter(|&(cell, _)| cell == index).map_or(0, |(_, value)| bit(value));
            match values[index] {
                0 => blanks.push(Blank { index, units, allowed: u64::MAX >> (64 - size) & !ban }),
                value if bit(value) == ban => return Some(Vec::new()),
                value => units.iter().for_each(|&unit| used[unit] |= bit(value)),
            }
        }
    }
    let looks = LOOKS_PER_CELL * values.len() + MORE_LOOKS;
    let (values, solutions) = (values.to_vec(), Vec::new());
    let mut search = Search { values, used, blanks, looks, guesses, wanted, solutions };
    search.fill(0).map(|()| search.solutions)
}

fn bit(value: u8) -> u64 {
    1 << (value - 1)
}

#[derive(Clone, Copy)]
struct Blank {
    index: usize,
    units: [usize; 3],
    allowed: u64,
}

struct Search<'a> {
    values: Vec<u8>,
    /// The values in each row, column and box.
    used: Vec<u64>,
    /// Those that have been filled come first.
    blanks: Vec<Blank>,
    looks: usize,
    guesses: &'a mut u64,
    wanted: usize,
    solutions: Vec<Vec<u8>>,
}

impl Search<'_> {
    /// Fills the blanks from `start` on in every way, and leaves them as they were.
    fn fill(&mut self, start: usize) -> Option<()> {
        let mut filled = start;
        let is_stuck = loop {
            let before = filled;
            self.looks = self.looks.checked_sub(self.blanks.len() - filled)?;
            let is_stuck = (before..self.blanks.len()).any(|nth| {
                let candidates = self.candidates(nth);
                if candidates.is_power_of_two() {
                    self.blanks.swap(filled, nth);
                    self.toggle(filled, candidates.trailing_zeros() as u8 + 1);
                    filled += 1;
                }
                candidates == 0
            });
            if is_stuck || filled == before {
                break is_stuck;
            }
        };
        if !is_stuck {
            self.guess(filled)?;
        }
        (start..filled).for_each(|nth| self.toggle(nth, self.values[self.blanks[nth].index]));
        Some(())
    }

    /// Tries each candidate of the blank that has the fewest, from `start` on.
    fn guess(&mut self, start: usize) -> Option<()> {
        let open = start..self.blanks.len();
        let Some(nth) = open.min_by_key(|&nth| self.candidates(nth).count_ones()) else {
            self.solutions.push(self.values.clone());
            return Some(());
        };
        self.blanks.swap(start, nth);
        let mut candidates = self.candidates(start);
        while candidates != 0 && self.solutions.len() < self.wanted {
            *self.guesses = self.guesses.checked_sub(1)?;
            let value = candidates.trailing_zeros() as u8 + 1;
            candidates ^= bit(value);
            self.toggle(start, value);
            self.fill(start + 1)?;
            self.toggle(start, value);
        }
        Some(())
    }

    fn candidates(&self, nth: usize) -> u64 {
        let Blank { units, allowed, .. } = self.blanks[nth];
        units.iter().fold(allowed, |left, &unit| left & !self.used[unit])
    }

    /// Puts `value` in a blank, or takes it out again.
    fn toggle(&mut self, nth: usize, value: u8) {
        let Blank { index, units, .. } = self.blanks[nth];
        self.values[index] ^= value;
        units.iter().for_each(|&unit| self.used[unit] ^= bit(value));
    }
}
