//! Deduction on 9×9 boards with the classic boxes, whose candidates fit in nine vectors.
//!
//! [`Boxes`] deduces from all the rows, columns and boxes at once, and a guess saves a copy.

use core::mem::take;
use std::{vec, vec::Vec};

use fearless_simd::{Simd, dispatch};

use super::agenda::Backoff;
use super::deduce::{Deduction, Progress};
use super::handler::Scratch;
use super::network::Network;
use super::plan::{Plan, SIZE, Task, Tasks, union};
use super::set::{self, Set};
use crate::search::boxes::{Boxes, Slot, Slots, bits};

/// The steps of a pass over the rows, columns and boxes.
const ROUND_STEPS: u64 = 30;
/// A handler runs about so many times as fast here as its steps say.
const SPEEDUP: u64 = 4;

/// The cells that are blamed for a conflict.
type Culprits = Slots;

pub struct Dense<'a> {
    network: &'a Network,
    plan: &'a Plan,
    boxes: Boxes,
    /// The candidates whose tasks have been woken.
    seen: Boxes,
    /// The cells that have changed since their links and peers were narrowed.
    news: Slots,
    /// The cells with no choice left, as of the last round.
    fixed: Slots,
    saved: Vec<Boxes>,
    waiting: Tasks,
    backoffs: Vec<Backoff>,
    /// The candidates in reading order.
    candidates: Vec<Set>,
    /// The copy that a handler works on.
    sets: Vec<Set>,
    scratch: Scratch,
    steps: u64,
}

impl<'a> Dense<'a> {
    pub fn new(network: &'a Network, plan: &'a Plan, candidates: Vec<Set>) -> Self {
        let mut boxes = Boxes::EMPTY;
        candidates.iter().zip(Slot::ALL).for_each(|(&set, slot)| *boxes.cell(slot) = set as u16);
        Self {
            network,
            plan,
            boxes,
            seen: Boxes::EMPTY,
            news: 0,
            fixed: 0,
            saved: Vec::new(),
            waiting: Tasks::default(),
            backoffs: vec![Backoff::default(); plan.tasks.len()],
            candidates,
            sets: Vec::new(),
            scratch: Scratch::default(),
            steps: 0,
        }
    }

    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S) -> Result<(), Culprits> {
        let was_open = !self.seen.fixed(simd);
        loop {
            self.steps += ROUND_STEPS;
            let is_possible = self.boxes.deduce(simd);
            self.fixed = self.boxes.fixed(simd);
            // The cells that were fixed on the way to a conflict have a part in it. To blame them
            // too makes the trees of hard puzzles several times smaller.
            let way = self.fixed & was_open;
            if !is_possible {
                return Err(way);
            }
            let changed = self.boxes.changed(simd, &self.seen);
            self.seen = self.boxes.clone();
            bits(changed & self.plan.watched).for_each(|bit| self.wake(bit));
            let news = take(&mut self.news) | changed;
            if !self.pass_on(news)? && !self.run_tasks(simd).map_err(|area| area | way)? {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, bit: usize) {
        self.waiting = union(self.waiting, self.plan.effects[bit].wakes);
    }

    /// Narrows the links and peers of the cells that have `changed`. False if that removes nothing.
    #[inline(always)]
    fn pass_on(&mut self, changed: Slots) -> Result<bool, Culprits> {
        let (plan, mut removed) = (self.plan, 0);
        let mut keep = |boxes: &mut Boxes, from: usize, slot: Slot, allowed: u16| {
            let set = boxes.cell(slot);
            (removed, *set) = (removed | *set & !allowed, *set & allowed);
            if *set == 0 { Err(1 << from | slot.mask()) } else { Ok(()) }
        };
        for bit in bits(changed & plan.linked) {
            let (set, links) = (self.boxes.get(Slot::of_bit(bit)), &plan.effects[bit].links);
            self.steps += links.len() as u64;
            for &(target, table) in links {
                keep(&mut self.boxes, bit, target, plan.partners[table][usize::from(set)])?;
            }
        }
        for bit in bits(changed & self.fixed & plan.with_peers) {
            let others = !self.boxes.get(Slot::of_bit(bit));
            for peer in bits(plan.effects[bit].peers) {
                keep(&mut self.boxes, bit, Slot::of_bit(peer), others)?;
            }
        }
        Ok(removed != 0)
    }

    /// Gives each waiting task a turn, up to the first tier that finds something. False if none does.
    #[inline(always)]
    fn run_tasks<S: Simd>(&mut self, simd: S) -> Result<bool, Culprits> {
        let plan = self.plan;
        for tier in &plan.tiers {
            for (word, &tier) in tier.iter().enumerate().take(plan.tasks.len().div_ceil(64)) {
                let mut left = tier;
                while let Some(bit) = set::bits(self.waiting[word] & left).next() {
                    let nth = word * 64 + bit;
                    left &= !1 << bit;
                    let goes_on = self.give_turn(simd, nth).ok_or(plan.tasks[nth].area)?;
                    self.waiting[word] &= !(u64::from(!goes_on) << bit);
                }
            }
            if self.news != 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs a task, unless it can be spared and has long been of no use. True if it should run again.
    #[inline(always)]
    fn give_turn<S: Simd>(&mut self, simd: S, nth: usize) -> Option<bool> {
        let task = &self.plan.tasks[nth];
        let open = (task.area & !self.fixed).count_ones() as usize;
        let may_rest = task.is_optional && Backoff::applies_to(open);
        if (may_rest && !self.backoffs[nth].take_turn()) || (task.is_optional && open == 0) {
            return Some(false);
        }
        let earlier = take(&mut self.news);
        let outcome = self.run(simd, task);
        let has_narrowed = self.news != 0;
        self.news |= earlier;
        if may_rest {
            self.backoffs[nth].record(outcome.is_none() || has_narrowed);
        }
        outcome.map(|()| has_narrowed && !self.network.handlers[task.handler].is_thorough)
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, task: &Task) -> Option<()> {
        let handler = &self.network.handlers[task.handler];
        self.steps += handler.steps / SPEEDUP;
        self.sets.resize(self.sets.len().max(task.slots.len()), 0);
        let sets = &mut self.sets[..task.slots.len()];
        sets.iter_mut()
            .zip(&task.slots)
            .for_each(|(set, &slot)| *set = self.boxes.get(slot).into());
        let held =
            |slots: &[Slot; _]| slots.iter().fold(0, |held, &slot| held | self.boxes.get(slot));
        let forced = task.outsides.iter().fold(0, |forced, slots| forced | !held(slots));
        let required = handler.narrow(simd, sets, forced.into(), SIZE, &mut self.scratch)?;
        let (mut fixed, mut removed) = (0, 0);
        for (&set, &slot) in sets.iter().zip(&task.slots) {
            fixed |= if set::is_fixed(set) { set } else { 0 };
            removed |= self.boxes.get(slot) & !(set as u16);
        }
        if removed != 0 {
            for (place, &slot) in task.slots.iter().enumerate() {
                self.keep_slot(slot, self.sets[place] as u16)?;
            }
        }
        for bit in set::bits(required & !fixed) {
            self.confine(task, 1 << bit)?;
        }
        Some(())
    }

    /// One of the task's cells holds `value`, so no cell that sees all its places does.
    #[inline(always)]
    fn confine(&mut self, task: &Task, value: u16) -> Option<()> {
        let (mut seeing, mut present) = (!self.fixed, 0);
        for &slot in &task.slots {
            let own = self.boxes.get(slot) & value;
            seeing &= self.plan.effects[slot.bit()].sight | Slots::from(own == 0).wrapping_neg();
            present |= own;
        }
        (present != 0).then_some(())?;
        for bit in bits(seeing) {
            self.keep_slot(Slot::of_bit(bit), !value)?;
        }
        Some(())
    }

    /// Wakes the tasks of a cell at once, so that those later in the tier need only one turn.
    #[inline(always)]
    fn keep_slot(&mut self, slot: Slot, allowed: u16) -> Option<()> {
        let before = self.boxes.get(slot);
        let after = before & allowed;
        if after != before {
            (after != 0).then_some(())?;
            (*self.boxes.cell(slot), *self.seen.cell(slot)) = (after, after);
            self.news |= slot.mask();
            self.wake(slot.bit());
        }
        Some(())
    }
}

impl Deduction for Dense<'_> {
    fn candidates(&self) -> &[Set] {
        &self.candidates
    }

    fn keep(&mut self, cell: usize, allowed: Set) {
        *self.boxes.cell(Slot::of(cell)) &= allowed as u16;
    }

    fn save(&mut self) {
        self.saved.push(self.boxes.clone());
    }

    fn restore(&mut self, depth: usize) {
        self.boxes = self.saved[depth].clone();
        (self.seen, self.news, self.waiting) = (self.boxes.clone(), 0, Tasks::default());
        self.saved.truncate(depth);
    }

    fn advance(&mut self, culprits: &mut Vec<usize>) -> (Progress, u64) {
        let progress = match dispatch!(self.plan.backend.0, simd => self.settle(simd)) {
            Ok(()) => {
                let sets = self.candidates.iter_mut().zip(&Slot::ALL);
                sets.for_each(|(set, &slot)| *set = self.boxes.get(slot).into());
                Progress::Settled
            }
            Err(slots) => {
                culprits.extend(bits(slots).map(|bit| Slot::of_bit(bit).index()));
                Progress::Conflict
            }
        };
        (progress, take(&mut self.steps))
    }
}
