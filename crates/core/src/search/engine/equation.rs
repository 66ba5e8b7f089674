//! Linear equations on cells, and the handlers that enforce them.

use std::{vec, vec::Vec};

use super::handler::{Handler, Logic, MAX_FAMILY_SIZE, Sum, Term};
use super::sight::Sight;
use crate::sort::{sort, sort_by_key};

/// Up to this many parts with one sum are compared pair by pair, and more only with the shortest.
const MAX_PAIRED_PARTS: usize = 8;

/// The cells, each times its weight, add up to the total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    /// Cells in order, each once, with weights that are not 0.
    pub weights: Vec<(usize, i64)>,
    pub total: i64,
}

impl Equation {
    pub fn new(weights: impl IntoIterator<Item = (usize, i64)>, total: i64) -> Self {
        let mut weights = Vec::from_iter(weights);
        sort(&mut weights);
        weights.dedup_by(|later, kept| {
            let is_same_cell = later.0 == kept.0;
            kept.1 += if is_same_cell { later.1 } else { 0 };
            is_same_cell
        });
        weights.retain(|&(_, weight)| weight != 0);
        // One sign for all, so that equal equations compare equal.
        let sign = weights.first().map_or(1, |(_, weight)| weight.signum());
        weights.iter_mut().for_each(|(_, weight)| *weight *= sign);
        Self { weights, total: total * sign }
    }

    /// The cells on the left add up to those on the right and `total` more.
    pub fn balancing(left: &[usize], right: &[usize], total: i64) -> Self {
        let left = left.iter().map(|&cell| (cell, 1));
        Self::new(left.chain(right.iter().map(|&cell| (cell, -1))), total)
    }

    pub fn cells(&self) -> Vec<usize> {
        self.weights.iter().map(|&(cell, _)| cell).collect()
    }

    /// The total, if this is a plain sum of cells that differ.
    pub fn cage_sum(&self, sight: &Sight, size: usize) -> Option<usize> {
        let is_cage = self.weights.len() <= size
            && self.weights.iter().all(|&(_, weight)| weight == 1)
            && sight.all_differ(&self.cells());
        self.total.try_into().ok().filter(|_| is_cage)
    }

    /// None if it has no cells.
    pub fn handlers(&self, sight: &Sight, size: usize) -> impl Iterator<Item = Handler> + use<> {
        let cage = self.cage_sum(sight, size);
        let cage = cage.map(|sum| Handler::new(self.cells(), Logic::Cage(sum), size));
        let is_enough = cage.as_ref().is_some_and(|cage| cage.is_thorough);
        let sum = (!is_enough).then(|| self.sum_handler(sight, size));
        cage.into_iter().chain(sum).filter(|handler| !handler.cells.is_empty())
    }

    fn sum_handler(&self, sight: &Sight, size: usize) -> Handler {
        let mut weights = self.weights.clone();
        sort_by_key(&mut weights, |&(_, weight)| weight);
        let (mut cells, mut terms) = (Vec::new(), Vec::new());
        for alike in weights.chunk_by(|a, b| a.1 == b.1) {
            let own = alike.iter().map(|&(cell, _)| cell);
            let groups = if size <= MAX_FAMILY_SIZE {
                sight.groups(&Vec::from_iter(own))
            } else {
                own.map(|cell| vec![cell]).collect()
            };
            // Only a contradiction makes more cells differ than there are values.
            for group in groups.iter().flat_map(|group| group.chunks(size)) {
                let places = cells.len()..cells.len() + group.len();
                terms.push(Term { places, weight: alike[0].1 });
                cells.extend(group);
            }
        }
        Handler::new(cells, Logic::Sum(Sum { terms, total: self.total }), size)
    }
}

/// Equations that give all the `parts` one sum.
pub fn equal_sums(parts: &[Vec<usize>]) -> Vec<Equation> {
    let mut parts = Vec::from_iter(parts);
    sort_by_key(&mut parts, |part| part.len());
    // A single cell holds all that is known of the sum, so the others need only match it.
    let is_paired = parts.len() <= MAX_PAIRED_PARTS && parts.iter().all(|part| part.len() > 1);
    let models = parts.iter().enumerate().take(if is_paired { parts.len() } else { 1 });
    let pairs =
        models.flat_map(|(nth, model)| parts[nth + 1..].iter().map(move |part| (model, part)));
    pairs.map(|(model, part)| Equation::balancing(model, part, 0)).collect()
}
