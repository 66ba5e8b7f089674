//! Rules, compiled: who sees whom, the links between cells, and the handlers.

use std::{vec, vec::Vec};

use super::handler::Handler;
use super::links::Links;
use super::set::{self, Set};
use super::sight::Sight;

/// All that searches under some rules share.
pub struct Network {
    pub(super) size: usize,
    /// The candidates of an empty board. One is empty if the rules contradict themselves.
    pub(super) start: Vec<Set>,
    pub(super) sight: Sight,
    /// The units that hold every value: the rows, then the columns, then any others.
    pub(super) houses: Vec<Vec<usize>>,
    pub(super) links: Links,
    pub(super) handlers: Vec<Handler>,
    /// For each cell, the handlers that its change wakes.
    pub(super) watchers: Vec<Vec<usize>>,
}

impl Network {
    /// A board of side `size`, with no rules yet.
    pub(super) fn new(size: usize) -> Self {
        Self {
            size,
            start: vec![set::up_to(size); size * size],
            sight: Sight::new(size * size),
            houses: Vec::new(),
            links: Links::new(size),
            handlers: Vec::new(),
            watchers: vec![Vec::new(); size * size],
        }
    }

    pub(super) fn add(&mut self, handler: Handler) {
        handler.cells.iter().for_each(|&cell| self.watchers[cell].push(self.handlers.len()));
        self.handlers.push(handler);
    }

    /// Notes that no board obeys the rules.
    pub(super) fn contradict(&mut self) {
        self.start[0] = 0;
    }
}
