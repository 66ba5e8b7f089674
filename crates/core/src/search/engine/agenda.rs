//! Which handler runs next.

use std::collections::VecDeque;
use std::{vec, vec::Vec};

/// The most turns in a row that a handler sits out, so that it notices when it is of use again.
const MAX_REST: u32 = 64;

/// The handlers whose cells have changed since they ran, by number.
pub struct Agenda {
    /// The cheap handlers go first, so that the costly ones see more changes in one run.
    cheap: VecDeque<usize>,
    costly: VecDeque<usize>,
    is_waiting: Vec<bool>,
}

impl Agenda {
    /// Every handler starts out waiting.
    pub fn new(handler_count: usize) -> Self {
        let costly = (0..handler_count).collect();
        Self { cheap: VecDeque::new(), costly, is_waiting: vec![true; handler_count] }
    }

    pub fn wake(&mut self, handler: usize, is_cheap: impl FnOnce() -> bool) {
        if !core::mem::replace(&mut self.is_waiting[handler], true) {
            let queue = if is_cheap() { &mut self.cheap } else { &mut self.costly };
            queue.push_back(handler);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let handler = self.cheap.pop_front().or_else(|| self.costly.pop_front())?;
        self.is_waiting[handler] = false;
        Some(handler)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

/// Lets a handler that no solution depends on sit out more turns, the longer it has found nothing.
#[derive(Clone, Copy, Default)]
pub struct Backoff {
    fruitless_runs: u32,
    rest: u32,
}

impl Backoff {
    /// Whether to run this time.
    pub fn take_turn(&mut self) -> bool {
        let is_due = self.rest == 0;
        self.rest = self.rest.saturating_sub(1);
        is_due
    }

    pub fn record(&mut self, was_fruitful: bool) {
        self.fruitless_runs = if was_fruitful { 0 } else { self.fruitless_runs.saturating_add(1) };
        self.rest = (self.fruitless_runs / 2).min(MAX_REST);
    }
}
