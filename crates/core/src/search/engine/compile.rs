//! From units and forms to the handlers and links that enforce them.
//!
//! This is not charged to the budget, so its time is at most in proportion to the rules' length.

use std::{vec, vec::Vec};

use super::derive;
use super::equation::{Equation, equal_sums};
use super::handler::{Between, Demand, Family, Handler, Logic, MAX_FAMILY_SIZE};
use super::links::{Links, Tie};
use super::network::{Network, Watchers};
use super::set::{self, Set};
use super::sight::Sight;
use crate::Rules;
use crate::constraint::form::{Form, Relation};
use crate::sort::sort;

/// A longer bulb spells more than any list of cells adds up to.
const MAX_BULB_LEN: usize = 12;

/// How much to work out from the rules beforehand.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    AsGiven,
    /// Also what is [derived](mod@derive) from sums and houses, which pays only on a hard board.
    Derived,
}

/// Compiles `rules`, whose side is at most that of a [`Set`].
pub fn compile(rules: &Rules, depth: Depth) -> Network {
    let (size, cell_count) = (rules.size(), rules.cell_count());
    let mut compiler = Compiler {
        size,
        start: vec![set::up_to(size); cell_count],
        sight: Sight::new(cell_count),
        links: Links::new(size),
        handlers: Vec::with_capacity(3 * size),
        houses: Vec::with_capacity(3 * size),
        equations: Vec::new(),
    };
    // Each step is the stronger for knowing all the cells that differ, so those come first.
    for unit in rules.units() {
        let cells = Vec::from_iter(unit.indices());
        let equation = unit.sum().map(|sum| Equation::balancing(&cells, &[], sum.into()));
        compiler.equations.extend(equation);
        compiler.add_distinct(cells);
    }
    rules
        .forms()
        .filter_map(Form::distinct_cells)
        .for_each(|cells| compiler.add_distinct(cells.into()));
    rules.forms().for_each(|form| compiler.add_form(form));
    compiler.add_sums(depth);
    compiler.finish(depth)
}

struct Compiler {
    size: usize,
    start: Vec<Set>,
    sight: Sight,
    links: Links,
    handlers: Vec<Handler>,
    /// The rows, then the columns, then any others.
    houses: Vec<Vec<usize>>,
    equations: Vec<Equation>,
}

impl Compiler {
    fn add(&mut self, cells: Vec<usize>, logic: Logic) {
        self.handlers.push(Handler::new(cells, logic, self.size));
    }

    /// Notes that no board obeys the rules.
    fn contradict(&mut self) {
        self.start[0] = 0;
    }

    fn add_distinct(&mut self, cells: Vec<usize>) {
        if cells.len() > self.size || !self.sight.join(&cells) {
            self.contradict();
        } else if cells.len() == self.size {
            self.houses.push(cells);
        } else if cells.len() > 2 {
            self.add(cells, Logic::Unit);
        }
    }

    /// Ties each of `cells` to the one that is `step` further on.
    fn tie(&mut self, cells: &[usize], step: usize, tie: Tie) {
        for (&first, &second) in cells.iter().zip(cells.iter().skip(step)) {
            self.links.add([first, second], tie, self.sight.sees(first, second));
        }
    }

    fn add_form(&mut self, form: &Form) {
        let size = self.size;
        match *form {
            Form::Among { cell, ref values } => {
                self.start[cell] &= set::matching(size, |value| values.contains(&value));
            }
            Form::Chain { ref cells, relation } => self.tie(cells, 1, Tie::Related(relation)),
            Form::Cycle { ref cells, groups } => {
                self.tie(cells, 1, Tie::OtherGroup(groups));
                self.tie(cells, 2, Tie::OtherGroup(groups));
                // The two cells in between leave both the same group.
                self.tie(cells, 3, Tie::SameGroup(groups));
            }
            Form::Apart { ref cells, gap } => self.add_apart(cells, gap),
            Form::Run { ref cells } if size <= MAX_FAMILY_SIZE && cells.len() <= size => {
                let is_run =
                    |set: Set| set.unbounded_shr(set.trailing_zeros()) == set::up_to(cells.len());
                self.add(cells.clone(), Logic::Among(Family::matching(cells.len(), is_run)));
            }
            Form::Run { ref cells } => self.add(cells.clone(), Logic::Run),
            Form::Between { ends: [first, second], gap, ref inner, is_outside } => {
                let sight = &self.sight;
                let variety = sight.groups(inner).iter().map(Vec::len).max().unwrap_or(0);
                let gap = usize::from(gap).max(sight.sees(first, second).into());
                self.add(form.cells(), Logic::Between(Between { is_outside, gap, variety }));
            }
            Form::Sums { ref parts, total: Some(total) } => {
                let summing = |part: &Vec<_>| Equation::balancing(part, &[], total.into());
                self.equations.extend(parts.iter().map(summing));
            }
            Form::Sums { ref parts, total: None } => self.equations.extend(equal_sums(parts)),
            Form::Spelt { ref bulb, ref cells } => self.add_spelt(bulb, cells),
            Form::Contains { ref cells, ref values } => {
                self.add(cells.clone(), Logic::Contains(Demand::for_each_of(values)));
            }
            Form::Index { cell, ref targets, value } => {
                self.add([&[cell], &targets[..]].concat(), Logic::Index(set::only(value.into())));
            }
            Form::Outside { ref line, view, number } => {
                self.add(line.clone(), Logic::Outside(view, number as usize));
            }
        }
    }

    /// Adds what a `gap` says, beyond that the cells differ.
    fn add_apart(&mut self, cells: &[usize], gap: u8) {
        if gap < 2 || cells.len() > self.size {
            return;
        }
        if self.size <= MAX_FAMILY_SIZE {
            let is_spaced = |set: Set| (1..gap.into()).all(|by| set & set.unbounded_shr(by) == 0);
            self.add(cells.into(), Logic::Among(Family::matching(cells.len(), is_spaced)));
        }
        let apart = Tie::Related(Relation::DiffersByAtLeast(gap.into()));
        (1..cells.len()).for_each(|step| self.tie(cells, step, apart));
    }

    fn add_spelt(&mut self, bulb: &[usize], cells: &[usize]) {
        if bulb.len() > MAX_BULB_LEN {
            self.contradict();
        } else if bulb.len() == 1 || self.size < 10 {
            let digits = bulb.iter().rev().zip(0..).map(|(&cell, nth)| (cell, -10_i64.pow(nth)));
            let weights = cells.iter().map(|&cell| (cell, 1)).chain(digits);
            self.equations.push(Equation::new(weights, 0));
        } else {
            self.add([bulb, cells].concat(), Logic::Spelt { bulb_len: bulb.len() });
        }
    }

    fn add_sums(&mut self, depth: Depth) {
        sort(&mut self.equations);
        self.equations.dedup();
        let given_count = self.equations.len();
        if depth == Depth::Derived {
            self.equations.extend(derive::leftovers(&self.equations, &self.houses, self.size));
        }
        if self.equations.iter().any(|sum| sum.weights.is_empty() && sum.total != 0) {
            self.contradict();
        }
        for (nth, equation) in self.equations.iter().enumerate() {
            let handlers = equation.handlers(&self.sight, self.size);
            let is_optional = nth >= given_count;
            self.handlers.extend(handlers.map(|handler| Handler { is_optional, ..handler }));
        }
    }

    fn finish(self, depth: Depth) -> Network {
        let Self { size, start, sight, links, mut handlers, houses, equations } = self;
        let first_house = handlers.len();
        handlers.extend(houses.into_iter().map(|house| {
            let tiling =
                (depth == Depth::Derived).then(|| derive::tiling(&house, &equations, &sight));
            tiling.flatten().unwrap_or_else(|| Handler::new(house, Logic::Unit, size))
        }));
        let (watchers, has_sums) = (Watchers::new(&handlers, start.len()), !equations.is_empty());
        Network { size, start, sight, links, handlers, first_house, watchers, has_sums }
    }
}
