//! Deduction at any size: each change of a cell is passed to its peers and links, and wakes its
//! handlers.

use std::{vec, vec::Vec};

use fearless_simd::{Level, dispatch};

use super::agenda::{Agenda, Backoff};
use super::deduce::{Deduction, Progress};
use super::grid::{Change, Grid};
use super::handler::{Handler, Scratch};
use super::network::Network;
use super::set::{self, Set};
use crate::kernel::Backend;

/// Deduction pauses after this many steps, about a millisecond, to be charged and maybe stopped.
const STEPS_BETWEEN_PAUSES: u64 = 1 << 18;

pub struct Trailed<'a> {
    network: &'a Network,
    level: Level,
    grid: Grid,
    /// The lengths that the trail had.
    saved: Vec<usize>,
    /// How many changes of the trail have been passed on.
    passed: usize,
    agenda: Agenda,
    backoffs: Vec<Backoff>,
    /// The copy that a handler works on.
    sets: Vec<Set>,
    /// The cells of a handler that can hold some value.
    places: Vec<usize>,
    scratch: Scratch,
    /// The work since this was last taken.
    steps: u64,
}

impl<'a> Trailed<'a> {
    /// Starts from `sets`, unless it is plain at once that they have no solution.
    pub fn new(network: &'a Network, mut sets: Vec<Set>) -> Option<Self> {
        // Clues are many and are never undone, so they are ruled out in bulk, without a trail.
        let is_news =
            |&cell: &usize| !set::is_fixed(sets[cell]) || !network.links.of(cell).is_empty();
        let changed = Vec::from_iter((0..sets.len()).filter(is_news));
        network.sight.rule_out_fixed(&mut sets, network.size);
        let (handler_count, steps) = (network.handlers.len(), sets.len() * network.size);
        (!sets.contains(&0)).then(|| Self {
            network,
            grid: Grid::new(sets, &changed),
            saved: Vec::new(),
            level: Backend::detect().map_or(Level::baseline(), |backend| backend.0),
            passed: 0,
            agenda: Agenda::new(&network.handlers),
            backoffs: vec![Backoff::default(); handler_count],
            sets: Vec::new(),
            places: Vec::new(),
            scratch: Scratch::default(),
            steps: steps as u64,
        })
    }

    fn deduce(&mut self, culprits: &mut Vec<usize>) -> Progress {
        let pause = self.steps + STEPS_BETWEEN_PAUSES;
        while self.steps < pause {
            if let Some(&change) = self.grid.trail().get(self.passed) {
                self.passed += 1;
                if let Err(other) = self.pass_on(change) {
                    culprits.extend([change.cell, other]);
                    return Progress::Conflict;
                }
            } else if let Some(nth) = self.agenda.pop() {
                if self.give_turn(nth).is_none() {
                    culprits.extend(&self.network.handlers[nth].cells);
                    return Progress::Conflict;
                }
            } else {
                return Progress::Settled;
            }
        }
        Progress::Paused
    }

    /// Narrows the peers and links of a changed cell. The error is a cell that is left no value.
    fn pass_on(&mut self, Change { cell, after, author, .. }: Change) -> Result<(), usize> {
        if after != self.grid.sets()[cell] {
            // A later change says more.
            return Ok(());
        }
        let Network { size, sight, links, watchers, .. } = self.network;
        self.steps += (watchers.of(cell).len() + links.of(cell).len() * size / 2) as u64;
        watchers.of(cell).iter().for_each(|&nth| self.agenda.wake_if(Some(nth) != author, nth));
        if set::is_fixed(after) {
            self.steps += 3 * *size as u64;
            self.grid.rule_out(after, sight.peers(&[cell]))?;
        }
        links.of(cell).iter().try_for_each(|&link| {
            self.grid.keep(link.target, links.partners(link, after)).ok_or(link.target)
        })
    }

    /// Runs a handler, unless it can be spared and has long been of no use.
    fn give_turn(&mut self, nth: usize) -> Option<()> {
        let handler = &self.network.handlers[nth];
        self.steps += handler.cells.len() as u64;
        self.sets.clear();
        self.sets.extend(handler.cells.iter().map(|&cell| self.grid.sets()[cell]));
        let open = self.sets.iter().filter(|&&set| !set::is_fixed(set));
        if !handler.is_optional || !Backoff::applies_to(open.count()) {
            return self.run(nth);
        }
        if !self.backoffs[nth].take_turn() {
            return Some(());
        }
        let trail_len = self.grid.trail().len();
        let outcome = self.run(nth);
        self.backoffs[nth].record(outcome.is_none() || self.grid.trail().len() > trail_len);
        outcome
    }

    /// Runs a handler on the copy of its sets, and takes over the result.
    fn run(&mut self, nth: usize) -> Option<()> {
        let handler = &self.network.handlers[nth];
        self.steps += handler.steps;
        let (sets, size, scratch) = (&mut self.sets, self.network.size, &mut self.scratch);
        let required = dispatch!(self.level, simd => handler.narrow(simd, sets, 0, size, scratch))?;
        let (author, mut fixed) = (handler.is_thorough.then_some(nth), 0);
        for (&cell, &set) in handler.cells.iter().zip(&self.sets) {
            self.grid.keep_as(author, cell, set)?;
            fixed |= if set::is_fixed(set) { set } else { 0 };
        }
        set::bits(required & !fixed).try_for_each(|bit| self.confine(handler, 1 << bit))
    }

    /// One of the handler's cells holds `value`, so no cell that sees all its places does.
    fn confine(&mut self, handler: &Handler, value: Set) -> Option<()> {
        self.steps += (handler.cells.len() * self.network.size.div_ceil(4)) as u64;
        self.places.clear();
        self.places
            .extend(handler.cells.iter().filter(|&&cell| self.grid.sets()[cell] & value != 0));
        match self.places[..] {
            [] => None,
            [cell] => self.grid.keep(cell, value),
            _ => self.grid.rule_out(value, self.network.sight.peers(&self.places)).ok(),
        }
    }
}

impl Deduction for Trailed<'_> {
    fn candidates(&self) -> &[Set] {
        self.grid.sets()
    }

    fn keep(&mut self, cell: usize, allowed: Set) {
        self.grid.keep(cell, allowed);
    }

    fn save(&mut self) {
        self.saved.push(self.grid.trail().len());
    }

    fn restore(&mut self, depth: usize) {
        self.passed = self.saved[depth];
        self.saved.truncate(depth);
        self.grid.rewind(self.passed);
        self.agenda.clear();
    }

    fn advance(&mut self, culprits: &mut Vec<usize>) -> (Progress, u64) {
        (self.deduce(culprits), core::mem::take(&mut self.steps))
    }
}
