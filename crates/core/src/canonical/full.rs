//! The first two rows of a solved 9×9 board, where every first row ties in 1,296 ways.
//!
//! The first row is always 1 to 9, so a value's label is the position of its column there. The
//! second row is then least if each column that it points to goes as far left as it can, which
//! leaves only a few columns to be chosen.

use alloc::vec::Vec;

use super::{Arrangement, Grids, ORDERS};

const NONE: u8 = u8::MAX;

/// A partial order of the columns.
#[derive(Clone, Copy)]
struct Columns {
    at: [u8; 9],
    position_of: [u8; 9],
    /// The next free position of each stack, and that of the first stack not yet begun.
    free: [u8; 3],
    next_stack: u8,
}

impl Columns {
    /// The position of `column`, which takes the leftmost that it can if it has none.
    #[inline]
    fn position(&mut self, column: u8) -> u8 {
        let (position, free) =
            (&mut self.position_of[usize::from(column)], &mut self.free[usize::from(column / 3)]);
        if *position == NONE {
            if *free == NONE {
                (*free, self.next_stack) = (self.next_stack, self.next_stack + 3);
            }
            (*position, self.at[usize::from(*free)]) = (*free, column);
            *free += 1;
        }
        *position
    }
}

struct Search {
    /// For each column, the one where the first row has the second row's value.
    points_to: [u8; 9],
    first_row: [u8; 9],
    start: Arrangement,
    least: u64,
    ties: Vec<Arrangement>,
}

/// The least second row, and the arrangements that give it.
pub(super) fn least_two_rows(grids: &Grids) -> (u64, Vec<Arrangement>) {
    let start = Arrangement::default();
    let mut search =
        Search { points_to: [0; 9], first_row: [0; 9], start, least: u64::MAX, ties: Vec::new() };
    for (grid, first) in (0..2).flat_map(|grid| (0..9).map(move |first| (grid, first))) {
        let mut column_of = [0; 10];
        search.first_row = grids[grid][first];
        (0..)
            .zip(search.first_row)
            .for_each(|(column, value)| column_of[usize::from(value)] = column);
        for second in (first / 3 * 3..).take(3).filter(|&second| second != first) {
            search.points_to = grids[grid][second].map(|value| column_of[usize::from(value)]);
            search.start =
                Arrangement { grid: grid as u8, rows: 1 << first | 1 << second, ..start };
            search.extend(
                Columns { at: [NONE; 9], position_of: [NONE; 9], free: [NONE; 3], next_stack: 0 },
                0,
                0,
            );
        }
    }
    (search.least, search.ties)
}

impl Search {
    /// Goes on from `position`, where `row` is the second row's labels before it.
    fn extend(&mut self, mut columns: Columns, position: usize, mut row: u64) {
        for position in position..9 {
            let column = columns.at[position];
            if column == NONE {
                let first = if position % 3 == 0 { 0 } else { columns.at[position - 1] / 3 * 3 };
                for column in first..if position % 3 == 0 { 9 } else { first + 3 } {
                    if columns.position_of[usize::from(column)] == NONE {
                        let mut chosen = columns;
                        if usize::from(chosen.position(column)) == position {
                            self.extend(chosen, position, row);
                        }
                    }
                }
                return;
            }
            row = row << 4 | u64::from(columns.position(self.points_to[usize::from(column)]) + 1);
            if row > self.least >> (4 * (8 - position)) {
                return;
            }
        }
        if row < self.least {
            self.least = row;
            self.ties.clear();
        }
        let mut arrangement = self.start;
        for (position, columns) in columns.at.as_chunks::<3>().0.iter().enumerate() {
            let order = columns.map(|column| usize::from(column % 3));
            arrangement.stacks[position] = columns[0] / 3;
            arrangement.orders[position] =
                1 << ORDERS.iter().take_while(|&&other| other != order).count();
            columns
                .iter()
                .for_each(|&column| _ = arrangement.label(self.first_row[usize::from(column)]));
        }
        self.ties.push(arrangement);
    }
}
