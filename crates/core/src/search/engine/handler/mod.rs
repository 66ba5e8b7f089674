//! Handlers: each narrows the candidates of its cells by one rule.
//!
//! A handler works on a copy of its cells' sets, none of them empty. It never removes a value that
//! a solution has, and when all its cells are fixed, it fails unless its rule holds. To fail is to
//! return `None` or to empty a set. That cells differ is enforced apart from the handlers.

mod distinct;
mod family;
mod group;
mod outside;
mod placing;
mod sum;

use std::vec::Vec;

use fearless_simd::Simd;

use super::set::Set;
use crate::constraint::form::View;
pub use distinct::Stretch;
pub use family::{Family, MAX_SIZE as MAX_FAMILY_SIZE};
pub use placing::{Between, Demand};
pub use sum::{Sum, Term};

/// The rule of a handler. The function that each calls says what it means.
pub enum Logic {
    Unit,
    Among(Family),
    Cage(usize),
    Cages(Vec<Stretch>),
    Run,
    Sum(Sum),
    Spelt { bulb_len: usize },
    Between(Between),
    Contains(Vec<Demand>),
    Index(Set),
    Outside(View, usize),
}

/// Room that handlers reuse, so that they need not allocate.
#[derive(Default)]
pub struct Scratch {
    reaches: Vec<sum::Reach>,
    peaks: Vec<Set>,
}

pub struct Handler {
    pub cells: Vec<usize>,
    pub logic: Logic,
    /// Whether a second run straight after the first would find nothing.
    pub is_thorough: bool,
    /// Whether its rule follows from the others, so that it can only save time.
    pub is_optional: bool,
    /// The most that a run takes, in steps of a few instructions.
    pub steps: u64,
}

/// The steps to fill one cell in a [`Family`], there and back.
const FILL_STEPS: usize = 16;

impl Handler {
    pub fn new(cells: Vec<usize>, logic: Logic, size: usize) -> Self {
        let is_thorough = match &logic {
            Logic::Among(_) | Logic::Cages(_) => true,
            Logic::Cage(_) => size <= MAX_FAMILY_SIZE,
            Logic::Sum(sum) => sum.is_exact(size),
            _ => false,
        };
        let steps_per_cell = match &logic {
            Logic::Unit | Logic::Index(_) => 2,
            Logic::Among(_) | Logic::Cage(_) | Logic::Cages(_) => FILL_STEPS,
            Logic::Run | Logic::Outside(View::Skyscraper, _) => 2 * size,
            Logic::Sum(_) => FILL_STEPS + size,
            Logic::Contains(demands) => 2 + demands.len(),
            Logic::Spelt { bulb_len } => size * (1 + bulb_len),
            Logic::Between(_) => size * size / 2,
            Logic::Outside(View::XSum, _) => size * FILL_STEPS / 2,
            Logic::Outside(View::Sandwich, _) => size * size,
        };
        Self {
            steps: (cells.len() * steps_per_cell) as u64,
            is_optional: false,
            cells,
            logic,
            is_thorough,
        }
    }

    pub fn is_cheap(&self) -> bool {
        matches!(self.logic, Logic::Unit | Logic::Index(_))
    }

    /// Narrows `sets`, and returns some values that the cells must hold between them. Some that are
    /// `forced` into them by their houses may be known already.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        simd: S,
        sets: &mut [Set],
        forced: Set,
        size: usize,
        scratch: &mut Scratch,
    ) -> Option<Set> {
        match &self.logic {
            Logic::Among(family) => {
                return distinct::among(simd, sets, &family.having(simd, sets.len(), forced));
            }
            Logic::Cage(sum) if size <= MAX_FAMILY_SIZE => {
                let family = Family::with_sum(sets.len(), *sum).having(simd, sets.len(), forced);
                return distinct::among(simd, sets, &family);
            }
            Logic::Cage(sum) => return distinct::cage_by_bounds(sets, *sum),
            Logic::Run => return distinct::run(sets),
            Logic::Contains(demands) => return placing::contains(sets, demands),
            // To follow up each value of a house costs more than it saves.
            Logic::Unit => distinct::unit(sets),
            Logic::Cages(stretches) => distinct::cages(simd, sets, stretches),
            Logic::Sum(sum) => sum.narrow(simd, sets, &mut scratch.reaches),
            Logic::Spelt { bulb_len } => sum::spelt(sets, *bulb_len),
            Logic::Between(between) => between.narrow(sets),
            Logic::Index(value) => placing::index(sets, *value),
            Logic::Outside(View::Sandwich, sum) => outside::sandwich(simd, sets, *sum),
            Logic::Outside(View::XSum, sum) => outside::x_sum(simd, sets, *sum),
            Logic::Outside(View::Skyscraper, seen) => {
                outside::skyscraper(sets, *seen, &mut scratch.peaks)
            }
        }?;
        Some(0)
    }
}
