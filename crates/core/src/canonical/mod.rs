//! The canonical form: the least of all the disguises of a board.
//!
//! It is built a row at a time. Only the partial arrangements that tie for the least rows so far
//! are kept. Columns that no row has yet told apart stay unordered, and values are numbered as
//! they first appear, so neither is ever enumerated.

mod full;
#[cfg(all(test, feature = "std"))]
mod tests;

use alloc::vec::Vec;

use crate::{Board, Error, Status};

impl Board {
    /// The board that stands for this one and all its disguises.
    ///
    /// Two boards have the same canonical form exactly when one becomes the other by relabelling
    /// values, permuting rows within bands, columns within stacks, bands or stacks, and, if boxes
    /// are square, transposing. The board need not be unique, or even valid.
    ///
    /// The form is the disguise whose [values](Board::values) come first in lexicographic order,
    /// with blanks as 0. That will never change, so it is safe to store.
    ///
    /// ```
    /// let board: sudoku_check::Board = "4... ..3. .... .2..".parse()?;
    /// assert_eq!(board.canonical()?.to_string(), ".......1..2..3..");
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the board is a classic 4×4, 6×6 or 9×9.
    pub fn canonical(&self) -> Result<Board, Error> {
        let values = match self.rules().box_shape().filter(|_| self.rules().extras.is_none()) {
            Some((2, 2)) => Search::<2, 2>::run(self),
            Some((2, 3)) => Search::<2, 3>::run(self),
            Some((3, 2)) => Search::<3, 2>::run(self),
            Some((3, 3)) => Search::<3, 3>::run(self),
            _ => return Err(Error::NoCanonicalForm),
        };
        Board::new(self.rules().clone(), &values[..self.values().len()])
    }
}

/// The orders of three things. The first two serve for two things.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];

/// The board, and the board transposed.
type Grids = [[[u8; 9]; 9]; 2];

/// A way to arrange the first few rows.
#[derive(Clone, Copy, Default)]
struct Arrangement {
    /// Four bits for each value: its label, or 0 if it has not appeared.
    labels: u64,
    label_count: u8,
    grid: u8,
    /// A bit for each row that is placed.
    rows: u16,
    /// The stack in each position.
    stacks: [u8; 3],
    /// For each position, a bit for each of the [`ORDERS`] that its columns may still take.
    orders: [u8; 3],
}

impl Arrangement {
    #[inline]
    fn label(&mut self, value: u8) -> u64 {
        let shift = 4 * u32::from(value % 16);
        let is_new = (self.labels >> shift & 15 == 0) & (value != 0);
        self.label_count += u8::from(is_new);
        self.labels |= u64::from(self.label_count * u8::from(is_new)) << shift;
        self.labels >> shift & 15
    }
}

/// The search for boxes of `HEIGHT` by `WIDTH`. There are `HEIGHT` stacks.
struct Search<const HEIGHT: usize, const WIDTH: usize> {
    grids: Grids,
    /// The least next row so far, at four bits a cell.
    least: u64,
    /// The arrangements that give it.
    ties: Vec<Arrangement>,
}

impl<const HEIGHT: usize, const WIDTH: usize> Search<HEIGHT, WIDTH> {
    const SIZE: usize = HEIGHT * WIDTH;

    fn run(board: &Board) -> [u8; 81] {
        let mut search =
            Self { grids: [[[0; 9]; 9]; 2], least: u64::MAX, ties: Vec::with_capacity(32) };
        for (row, values) in board.values().chunks_exact(Self::SIZE).take(Self::SIZE).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                (search.grids[0][row][column], search.grids[1][column][row]) = (value, value);
            }
        }
        let (mut rows, status) = ([0; 9], board.status());
        let done = if status == Status::Solved && Self::SIZE == 9 {
            (rows[1], search.ties) = full::least_two_rows(&search.grids);
            rows[0] = 0x1_2345_6789;
            2
        } else {
            search.first_row(status != Status::Invalid);
            rows[0] = search.least;
            1
        };
        let mut earlier = Vec::with_capacity(32);
        for row in &mut rows[done..Self::SIZE] {
            core::mem::swap(&mut earlier, &mut search.ties);
            search.least = u64::MAX;
            earlier.drain(..).for_each(|arrangement| search.next_row(arrangement));
            *row = search.least;
        }
        let mut values = [0; 81];
        for (values, row) in values.chunks_exact_mut(Self::SIZE).zip(rows) {
            for (nth, value) in values.iter_mut().rev().enumerate() {
                *value = (row >> (4 * nth) & 15) as u8;
            }
        }
        values
    }

    fn first_row(&mut self, is_valid: bool) {
        let grids = if HEIGHT == WIDTH { 2 } else { 1 };
        let rows = || (0..grids).flat_map(|grid| (0..Self::SIZE).map(move |row| (grid, row)));
        let mut clues = [[[0_u8; 3]; 9]; 2];
        for (grid, row) in rows() {
            for (count, cells) in
                clues[grid][row].iter_mut().zip(self.grids[grid][row].chunks_exact(WIDTH))
            {
                *count = cells.iter().map(|&value| u8::from(value != 0)).sum();
            }
        }
        // With no value repeated, the least row is the one with the fewest clues to its left.
        let rank = |(grid, row): (usize, usize)| {
            clues[grid][row][..HEIGHT].iter().map(|&count| 1_u32 << (2 * (3 - count))).sum::<u32>()
        };
        let best = rows().map(rank).max();
        for (grid, row) in rows().filter(|&row| !is_valid || Some(rank(row)) == best) {
            for order in &ORDERS[..if HEIGHT == 3 { 6 } else { 2 }] {
                if !is_valid || order[..HEIGHT].is_sorted_by_key(|&stack| clues[grid][row][stack]) {
                    let (stacks, orders) =
                        (order.map(|stack| stack as u8), [if WIDTH == 3 { 63 } else { 3 }; 3]);
                    let start = Arrangement {
                        grid: grid as u8,
                        rows: 1 << row,
                        stacks,
                        orders,
                        ..Arrangement::default()
                    };
                    self.place(start, row, 0, 0);
                }
            }
        }
    }

    fn next_row(&mut self, arrangement: Arrangement) {
        let band = |row: usize| ((1_u16 << HEIGHT) - 1) << (row / HEIGHT * HEIGHT);
        let unused = !arrangement.rows & ((1 << Self::SIZE) - 1);
        let open_band = (0..Self::SIZE)
            .step_by(HEIGHT)
            .map(band)
            .find(|band| band & unused != 0 && band & !unused != 0);
        let mut choices = unused & open_band.unwrap_or(u16::MAX);
        while choices != 0 {
            let row = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            // Two empty rows of a band can change places, so one of them is enough.
            let is_empty = |row: usize| self.grids[usize::from(arrangement.grid)][row] == [0; 9];
            if !(choices & band(row) & 2 << row != 0 && is_empty(row) && is_empty(row + 1)) {
                self.place(
                    Arrangement { rows: arrangement.rows | 1 << row, ..arrangement },
                    row,
                    0,
                    0,
                );
            }
        }
    }

    /// Tries `row` as the next, from the stack at `position` on. `start` is its labels so far.
    fn place(&mut self, mut arrangement: Arrangement, row: usize, position: usize, mut start: u64) {
        for position in position..HEIGHT {
            let first = usize::from(arrangement.stacks[position]) * WIDTH;
            let mut cells = [0; 3];
            cells[..WIDTH].copy_from_slice(
                &self.grids[usize::from(arrangement.grid)][row][first..first + WIDTH],
            );
            let orders = least_orders::<WIDTH>(&arrangement, cells, arrangement.orders[position]);
            // Orders that differ only by equal cells stay tied. Others give other labels.
            let same = orders & same_orders(cells, orders.trailing_zeros() as usize);
            let other = Arrangement {
                orders: replaced(arrangement.orders, position, orders & !same),
                ..arrangement
            };
            let before = start;
            arrangement.orders[position] = same;
            for &nth in &ORDERS[same.trailing_zeros() as usize][..WIDTH] {
                start = start << 4 | arrangement.label(cells[nth]);
            }
            if start > self.least >> (4 * WIDTH * (HEIGHT - 1 - position)) {
                return;
            }
            if orders != same {
                self.place(other, row, position, before);
            }
        }
        if start < self.least {
            self.least = start;
            self.ties.clear();
        }
        if start == self.least {
            self.ties.push(arrangement);
        }
    }
}

fn replaced(mut orders: [u8; 3], position: usize, new: u8) -> [u8; 3] {
    orders[position] = new;
    orders
}

/// Those of `orders` that give `cells` their least labels.
#[inline]
fn least_orders<const WIDTH: usize>(arrangement: &Arrangement, cells: [u8; 3], orders: u8) -> u8 {
    if orders.is_power_of_two() || cells == [0; 3] {
        return orders;
    }
    // A new value gets a higher label than any so far, and which comes first makes no difference,
    // unless it is repeated here. Then the repeated one is least in front.
    let rank = |value: u8| match (arrangement.labels >> (4 * (value % 16)) & 15) as u16 {
        0 if value != 0 => 15,
        label => label,
    };
    let ranks = [rank(cells[0]), rank(cells[1]), rank(cells[2])];
    let (mut least, mut best) = (u16::MAX, 0);
    for (order, [a, b, c]) in ORDERS.into_iter().enumerate() {
        let repeats = |later: usize, earlier: usize| {
            u16::from((ranks[later] == 15) & (cells[later] == cells[earlier]))
        };
        let third = if WIDTH == 3 { ranks[c] - (2 * repeats(c, a)).max(repeats(c, b)) } else { 0 };
        let key = ranks[a] << 8 | (ranks[b] - repeats(b, a)) << 4 | third;
        let key = if orders >> order & 1 == 1 { key } else { u16::MAX };
        best = if key < least { 0 } else { best } | u8::from(key <= least) << order;
        least = least.min(key);
    }
    best & orders
}

/// The orders that put `cells` in the same sequence as `order` does.
#[inline]
fn same_orders([a, b, c]: [u8; 3], order: usize) -> u8 {
    /// By which cells are equal: a bit each for the first two, the outer two and the last two.
    const SAME: [[u8; 6]; 8] = {
        let (mut same, mut nth) = ([[0; 6]; 8], 0);
        while nth < 8 * 36 {
            let (equal, one, other) = (nth / 36, ORDERS[nth / 6 % 6], ORDERS[nth % 6]);
            let (mut place, mut is_same) = (0, true);
            while place < 3 {
                is_same &=
                    one[place] == other[place] || equal >> (one[place] + other[place] - 1) & 1 == 1;
                place += 1;
            }
            same[equal][nth / 6 % 6] |= (is_same as u8) << (nth % 6);
            nth += 1;
        }
        same
    };
    SAME[usize::from(a == b) | usize::from(a == c) << 1 | usize::from(b == c) << 2][order]
}
