//! Which handler runs next.

use std::{vec, vec::Vec};

use super::handler::Handler;

/// The most turns in a row that a handler sits out, so that it notices when it is of use again.
const MAX_REST: u32 = 64;
const FEW_OPEN_CELLS: usize = 3;

/// The handlers whose cells have changed since they ran, by number.
pub struct Agenda {
    /// The cheap handlers go first, so that the costly ones see more changes in one run.
    queues: [Ring; 2],
    states: Vec<State>,
}

#[derive(Clone, Copy)]
struct State {
    is_costly: bool,
    is_waiting: bool,
}

impl Agenda {
    /// Every handler starts out waiting.
    pub fn new(handlers: &[Handler]) -> Self {
        let state = |handler: &Handler| State { is_costly: !handler.is_cheap(), is_waiting: false };
        let queues = [(); 2].map(|()| Ring::new(handlers.len()));
        let mut agenda = Self { queues, states: handlers.iter().map(state).collect() };
        (0..handlers.len()).for_each(|handler| agenda.wake_if(true, handler));
        agenda
    }

    #[inline]
    pub fn wake_if(&mut self, condition: bool, handler: usize) {
        let State { is_costly, is_waiting } = &mut self.states[handler];
        self.queues[usize::from(*is_costly)].push_if(condition & !*is_waiting, handler);
        *is_waiting |= condition;
    }

    pub fn pop(&mut self) -> Option<usize> {
        let handler = self.queues.iter_mut().find_map(Ring::pop)?;
        self.states[handler].is_waiting = false;
        Some(handler)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

/// A queue that pushes without a branch, as there is no telling which handlers are waiting.
struct Ring {
    /// A power of two, of which one is always free.
    slots: Vec<usize>,
    head: usize,
    tail: usize,
}

impl Ring {
    fn new(capacity: usize) -> Self {
        Self { slots: vec![0; (capacity + 1).next_power_of_two()], head: 0, tail: 0 }
    }

    #[inline]
    fn push_if(&mut self, condition: bool, item: usize) {
        self.slots[self.tail] = item;
        self.tail = (self.tail + usize::from(condition)) & (self.slots.len() - 1);
    }

    fn pop(&mut self) -> Option<usize> {
        let item = (self.head != self.tail).then(|| self.slots[self.head])?;
        self.head = (self.head + 1) & (self.slots.len() - 1);
        Some(item)
    }
}

/// Lets a handler that no solution depends on sit out more turns, the longer it has found nothing.
#[derive(Clone, Copy, Default)]
pub struct Backoff {
    fruitless_runs: u32,
    rest: u32,
}

impl Backoff {
    /// A derived sum with few cells `open` usually finds something, and always gets its turn.
    pub fn applies_to(open: usize) -> bool {
        open > FEW_OPEN_CELLS
    }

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
