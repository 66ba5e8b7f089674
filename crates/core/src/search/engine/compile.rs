//! From units and forms to the handlers and links that enforce them.
//!
//! This is not charged to the budget, so its time is at most in proportion to the rules' length.

use std::vec::Vec;

use super::derive;
use super::equation::Equation;
use super::handler::{Between, Demand, Family, Handler, Logic, MAX_FAMILY_SIZE};
use super::links::Tie;
use super::network::Network;
use super::set::{self, Set};
use crate::Rules;
use crate::constraint::form::{Form, Relation};

/// Up to this many parts with one sum are compared pair by pair, and more only with the shortest.
const MAX_PAIRED_PARTS: usize = 8;
/// A longer bulb spells more than any list of cells adds up to.
const MAX_BULB_LEN: usize = 12;

/// Compiles `rules`, whose side is at most that of a [`Set`].
pub fn compile(rules: &Rules) -> Network {
    let mut compiler = Compiler { network: Network::new(rules.size()), equations: Vec::new() };
    // Each step is the stronger for knowing all the cells that differ, so those come first.
    for unit in rules.units() {
        let cells = Vec::from_iter(unit.indices());
        let equation = unit.sum().map(|sum| Equation::balancing(&cells, &[], sum.into()));
        compiler.equations.extend(equation);
        compiler.add_distinct(cells);
    }
    rules.forms().filter_map(distinct_cells).for_each(|cells| compiler.add_distinct(cells.into()));
    rules.forms().for_each(|form| compiler.add_form(form));
    compiler.add_sums();
    compiler.add_houses();
    compiler.network
}

struct Compiler {
    network: Network,
    equations: Vec<Equation>,
}

impl Compiler {
    fn add(&mut self, cells: Vec<usize>, logic: Logic) {
        self.network.add(Handler::new(cells, logic, self.network.size));
    }

    fn add_distinct(&mut self, cells: Vec<usize>) {
        if cells.len() > self.network.size || !self.network.sight.join(&cells) {
            self.network.contradict();
        } else if cells.len() == self.network.size {
            self.network.houses.push(cells);
        } else if cells.len() > 2 {
            self.add(cells, Logic::Unit);
        }
    }

    /// Ties each of `cells` to the one that is `step` further on.
    fn tie(&mut self, cells: &[usize], step: usize, tie: Tie) {
        let Network { links, sight, .. } = &mut self.network;
        for (&first, &second) in cells.iter().zip(cells.iter().skip(step)) {
            links.add([first, second], tie, sight.sees(first, second));
        }
    }

    fn add_form(&mut self, form: &Form) {
        let size = self.network.size;
        match *form {
            Form::Among { cell, ref values } => {
                self.network.start[cell] &= set::matching(size, |value| values.contains(&value));
            }
            Form::Chain { ref cells, relation } => self.tie(cells, 1, Tie::Related(relation)),
            Form::Cycle { ref cells, groups } => {
                self.tie(cells, 1, Tie::OtherGroup(groups));
                self.tie(cells, 2, Tie::OtherGroup(groups));
                // The two cells in between leave both the same group.
                self.tie(cells, 3, Tie::SameGroup(groups));
            }
            Form::Apart { ref cells, gap } => self.add_apart(cells, gap),
            Form::Run { ref cells } => self.add(cells.clone(), Logic::Run),
            Form::Between { ends: [first, second], gap, ref inner, is_outside } => {
                let sight = &self.network.sight;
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
                self.add(cells.clone(), Logic::Contains(demands(values)));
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
        if gap < 2 || cells.len() > self.network.size {
            return;
        }
        if self.network.size <= MAX_FAMILY_SIZE {
            let is_spaced = |set: Set| (1..gap.into()).all(|by| set & set.unbounded_shr(by) == 0);
            self.add(cells.into(), Logic::Among(Family::matching(cells.len(), is_spaced)));
        }
        let apart = Tie::Related(Relation::DiffersByAtLeast(gap.into()));
        (1..cells.len()).for_each(|step| self.tie(cells, step, apart));
    }

    fn add_spelt(&mut self, bulb: &[usize], cells: &[usize]) {
        if bulb.len() > MAX_BULB_LEN {
            self.network.contradict();
        } else if bulb.len() == 1 || self.network.size < 10 {
            let digits = bulb.iter().rev().zip(0..).map(|(&cell, nth)| (cell, -10_i64.pow(nth)));
            let weights = cells.iter().map(|&cell| (cell, 1)).chain(digits);
            self.equations.push(Equation::new(weights, 0));
        } else {
            self.add([bulb, cells].concat(), Logic::Spelt { bulb_len: bulb.len() });
        }
    }

    fn add_sums(&mut self) {
        let Self { network, equations } = self;
        equations.sort_unstable();
        equations.dedup();
        let given_count = equations.len();
        equations.extend(derive::leftovers(equations, &network.houses, network.size));
        for (nth, equation) in equations.iter().enumerate() {
            if !equation.weights.is_empty() {
                for handler in equation.handlers(&network.sight, network.size) {
                    network.add(Handler { is_optional: nth >= given_count, ..handler });
                }
            } else if equation.total != 0 {
                network.contradict();
            }
        }
    }

    fn add_houses(&mut self) {
        let Self { network, equations } = self;
        for nth in 0..network.houses.len() {
            let house = &network.houses[nth];
            let tiling = derive::tiling(house, equations, &network.sight);
            network.add(
                tiling.unwrap_or_else(|| Handler::new(house.clone(), Logic::Unit, network.size)),
            );
        }
    }
}

/// The cells of a form, if it makes them all differ.
fn distinct_cells(form: &Form) -> Option<&[usize]> {
    match form {
        Form::Apart { cells, gap: 1.. }
        | Form::Run { cells }
        | Form::Chain { cells, relation: Relation::Rises | Relation::Falls } => Some(cells),
        _ => None,
    }
}

fn equal_sums(parts: &[Vec<usize>]) -> Vec<Equation> {
    let mut parts = Vec::from_iter(parts);
    parts.sort_by_key(|part| part.len());
    // A single cell holds all that is known of the sum, so the others need only match it.
    let is_paired = parts.len() <= MAX_PAIRED_PARTS && parts.iter().all(|part| part.len() > 1);
    let models = parts.iter().enumerate().take(if is_paired { parts.len() } else { 1 });
    let pairs =
        models.flat_map(|(nth, model)| parts[nth + 1..].iter().map(move |part| (model, part)));
    pairs.map(|(model, part)| Equation::balancing(model, part, 0)).collect()
}

fn demands(values: &[u8]) -> Vec<Demand> {
    let mut values = values.to_vec();
    values.sort_unstable();
    let demand = |same: &[u8]| Demand { value: set::only(same[0].into()), count: same.len() };
    values.chunk_by(u8::eq).map(demand).collect()
}
