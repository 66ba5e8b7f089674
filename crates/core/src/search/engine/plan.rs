//! A network, laid out for [`dense`](super::dense) deduction.

use core::array::from_fn;
use std::{vec, vec::Vec};

use super::handler::Logic;
use super::network::Network;
use super::set::{self, Set};
use crate::kernel::Backend;
use crate::search::boxes::{Slot, Slots, bits};

pub const SIZE: usize = 9;

/// A bit for each task. One vector holds them, and a puzzle with more is very rare.
pub type Tasks = [u64; 4];

/// What a change of one cell bears on, beyond its row, its column and its box.
#[derive(Clone, Default)]
pub struct Effects {
    pub wakes: Tasks,
    /// A cell that is tied to it, and the number of their table of partners.
    pub links: Vec<(Slot, usize)>,
    /// The other cells that it sees.
    pub peers: Slots,
    /// All the cells that it sees.
    pub sight: Slots,
}

/// A handler that says more than the rows, columns and boxes do.
pub struct Task {
    pub handler: usize,
    pub slots: Vec<Slot>,
    pub area: Slots,
    /// For each house that it has two cells of, the others, with the last repeated. A value that
    /// none of those can hold is in its area.
    pub outsides: Vec<[Slot; SIZE - 2]>,
    pub is_optional: bool,
}

pub struct Plan {
    pub backend: Backend,
    /// By the bit of each slot.
    pub effects: Vec<Effects>,
    /// For each set of a cell's values, those that they leave to a cell that is tied to it.
    pub partners: Vec<[u16; 1 << SIZE]>,
    pub tasks: Vec<Task>,
    /// The rules as given, the sums derived from them, and the houses as cages end to end. Each
    /// runs only when those before it have nothing more to find.
    pub tiers: [Tasks; 3],
    /// The slots whose [`Effects`] have links, peers and tasks.
    pub linked: Slots,
    pub with_peers: Slots,
    pub watched: Slots,
}

impl Plan {
    /// The `network` is for a 9×9 board with the classic boxes. `None` if the processor has no
    /// vectors, or there are too many handlers.
    pub fn new(network: &Network) -> Option<Self> {
        let mut plan = Self {
            backend: Backend::detect()?,
            effects: vec![Effects::default(); Slots::BITS as usize],
            partners: network.links.tables().map(partners).collect(),
            tasks: Vec::new(),
            tiers: Default::default(),
            linked: 0,
            with_peers: 0,
            watched: 0,
        };
        (0..network.handlers.len()).try_for_each(|nth| plan.add_handler(network, nth))?;
        (0..SIZE * SIZE).for_each(|cell| plan.add_cell(network, cell));
        Some(plan)
    }

    fn add_handler(&mut self, network: &Network, nth: usize) -> Option<()> {
        let handler = &network.handlers[nth];
        let slots = Vec::from_iter(handler.cells.iter().map(|&cell| Slot::of(cell)));
        let area = slots.iter().fold(0, |area, slot| area | slot.mask());
        let is_classic = nth >= network.first_house && HOUSES[handler.cells[0]].contains(&area);
        if is_classic && matches!(handler.logic, Logic::Unit) {
            return Some(());
        }
        let (word, bit) = (self.tasks.len() / 64, 1 << (self.tasks.len() % 64));
        let tier = if is_classic { 2 } else { usize::from(handler.is_optional) };
        *self.tiers[tier].get_mut(word)? |= bit;
        slots.iter().for_each(|slot| self.effects[slot.bit()].wakes[word] |= bit);
        self.watched |= area;
        let uses_forced = matches!(handler.logic, Logic::Cage(_) | Logic::Among(_));
        let outsides = if uses_forced { outsides(&handler.cells, area) } else { Vec::new() };
        self.tasks.push(Task { handler: nth, slots, area, outsides, is_optional: tier > 0 });
        Some(())
    }

    fn add_cell(&mut self, network: &Network, cell: usize) {
        let slot = Slot::of(cell);
        let own = &mut self.effects[slot.bit()];
        let links = network.links.of(cell).iter();
        own.links.extend(links.map(|link| (Slot::of(link.target), link.table)));
        for (word, first) in network.sight.peers(&[cell]).zip([0, 64]) {
            set::bits(word).for_each(|bit| own.sight |= Slot::of(first + bit).mask());
        }
        own.peers = HOUSES[cell].iter().fold(own.sight, |peers, house| peers & !house);
        self.linked |= if own.links.is_empty() { 0 } else { slot.mask() };
        self.with_peers |= if own.peers == 0 { 0 } else { slot.mask() };
    }
}

fn outsides(cells: &[usize], area: Slots) -> Vec<[Slot; SIZE - 2]> {
    let mut outsides = Vec::new();
    for &cell in cells {
        for house in HOUSES[cell] {
            let (inside, outside) = (house & area, house & !area);
            // Each house is taken at its first cell.
            if inside.count_ones() >= 2
                && outside != 0
                && bits(inside).next() == Some(Slot::of(cell).bit())
            {
                let (mut slots, mut last) = (bits(outside), 0);
                outsides.push(from_fn(|_| {
                    last = slots.next().unwrap_or(last);
                    Slot::of_bit(last)
                }));
            }
        }
    }
    outsides
}

/// The row, the column and the box of each cell.
static HOUSES: [[Slots; 3]; SIZE * SIZE] = {
    let (mut houses, mut pair) = ([[0; 3]; SIZE * SIZE], 0);
    while pair < SIZE.pow(3) {
        let (cell, nth) = (pair / SIZE, pair % SIZE);
        let (row, column) = (cell / SIZE, cell % SIZE);
        let corner = row / 3 * 3 * SIZE + column / 3 * 3;
        houses[cell][0] |= Slot::of(row * SIZE + nth).mask();
        houses[cell][1] |= Slot::of(nth * SIZE + column).mask();
        houses[cell][2] |= Slot::of(corner + nth / 3 * SIZE + nth % 3).mask();
        pair += 1;
    }
    houses
};

/// For each set of values, the union of what the `table` has for each.
fn partners(table: &[Set]) -> [u16; 1 << SIZE] {
    let mut partners = [0; 1 << SIZE];
    for (bit, &own) in table.iter().enumerate() {
        let (without, with) = partners.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | own as u16);
    }
    partners
}

#[inline(always)]
pub fn union(some: Tasks, more: Tasks) -> Tasks {
    from_fn(|word| some[word] | more[word])
}
