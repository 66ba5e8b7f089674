//! Relations between two cells, as tables of which values go together.

use std::collections::HashMap;
use std::vec::Vec;

use super::set::{self, Set};
use crate::constraint::form::{Groups, Relation};

/// How the values of two cells are tied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tie {
    Related(Relation),
    SameGroup(Groups),
    OtherGroup(Groups),
}

impl Tie {
    pub fn holds(self, first: u8, second: u8, size: usize) -> bool {
        match self {
            Self::Related(relation) => relation.holds(first, second),
            Self::SameGroup(groups) => groups.of(first, size) == groups.of(second, size),
            Self::OtherGroup(groups) => groups.of(first, size) != groups.of(second, size),
        }
    }
}

/// One direction of a tie.
#[derive(Clone, Copy)]
pub struct Implication {
    pub target: usize,
    /// The number of its table.
    pub table: usize,
}

pub struct Links {
    size: usize,
    /// Empty until there is a link, as under most rules there never is.
    from_cell: Vec<Vec<Implication>>,
    /// A table has, for each value of a cell, the values that it leaves to the target.
    tables: Vec<Set>,
    /// The first of the two tables for each tie and whether the cells also differ.
    known: HashMap<(Tie, bool), usize>,
}

impl Links {
    pub fn new(size: usize) -> Self {
        Self { size, from_cell: Vec::new(), tables: Vec::new(), known: HashMap::new() }
    }

    pub fn add(&mut self, [first, second]: [usize; 2], tie: Tie, must_differ: bool) {
        let size = self.size;
        let table = *self.known.entry((tie, must_differ)).or_insert_with(|| {
            let holds = |a, b| tie.holds(a, b, size) && !(must_differ && a == b);
            let start = self.tables.len() / size;
            self.tables.extend((1..=size as u8).map(|a| set::matching(size, |b| holds(a, b))));
            self.tables.extend((1..=size as u8).map(|b| set::matching(size, |a| holds(a, b))));
            start
        });
        self.from_cell.resize_with(size * size, Vec::new);
        self.from_cell[first].push(Implication { target: second, table });
        self.from_cell[second].push(Implication { target: first, table: table + 1 });
    }

    pub fn tables(&self) -> impl Iterator<Item = &[Set]> {
        self.tables.chunks(self.size)
    }

    pub fn of(&self, cell: usize) -> &[Implication] {
        self.from_cell.get(cell).map_or(&[], Vec::as_slice)
    }

    /// The values of the link's target that go with any of `set`.
    pub fn partners(&self, link: Implication, set: Set) -> Set {
        set::bits(set).fold(0, |partners, bit| partners | self.tables[link.table * self.size + bit])
    }
}
