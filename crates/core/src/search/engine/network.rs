//! Rules, compiled: who sees whom, the links between cells, and the handlers.

use std::{vec, vec::Vec};

use super::handler::Handler;
use super::links::Links;
use super::set::Set;
use super::sight::Sight;

/// All that searches under some rules share.
pub struct Network {
    pub size: usize,
    /// The candidates of an empty board. One is empty if the rules contradict themselves.
    pub start: Vec<Set>,
    pub sight: Sight,
    pub links: Links,
    pub handlers: Vec<Handler>,
    /// The handlers from this one on are those of the houses: the units that hold every value.
    pub first_house: usize,
    pub watchers: Watchers,
    /// Whether there is any sum to derive others from.
    pub has_sums: bool,
}

impl Network {
    pub fn houses(&self) -> &[Handler] {
        &self.handlers[self.first_house..]
    }

    /// The numbers of the houses that `cell` is in.
    pub fn houses_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.watchers.of(cell).iter().rev().map_while(|nth| nth.checked_sub(self.first_house))
    }
}

/// For each cell, the handlers that its change wakes. They share one list, which is quick to build.
pub struct Watchers {
    handlers: Vec<usize>,
    /// Where those of each cell start, and where the last end.
    starts: Vec<usize>,
}

impl Watchers {
    pub fn new(all: &[Handler], cell_count: usize) -> Self {
        let mut starts = vec![0; cell_count + 1];
        all.iter().flat_map(|handler| &handler.cells).for_each(|&cell| starts[cell] += 1);
        (0..cell_count).for_each(|cell| starts[cell + 1] += starts[cell]);
        // Those are the ends so far, and each moves down to its start as the list is filled.
        let mut handlers = vec![0; starts[cell_count]];
        for (nth, handler) in all.iter().enumerate().rev() {
            for &cell in &handler.cells {
                starts[cell] -= 1;
                handlers[starts[cell]] = nth;
            }
        }
        Self { handlers, starts }
    }

    pub fn of(&self, cell: usize) -> &[usize] {
        &self.handlers[self.starts[cell]..self.starts[cell + 1]]
    }
}
