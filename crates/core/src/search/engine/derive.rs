//! What follows from sums and houses together, and no handler would find from either alone.
//!
//! A house has a known sum. Less the cages in it, that leaves the sum of a few cells: the innies
//! and outies of killer Sudoku. Any sum of equations is true, so the only choice is of what pays.

use std::{vec, vec::Vec};

use super::equation::Equation;
use super::handler::{Handler, Logic, MAX_FAMILY_SIZE, Stretch};
use super::set::house_sum;
use super::sight::Sight;
use crate::sort::sort;

/// The cells that may be visited in all. A killer of side 25 needs fewer.
const MAX_VISITS: usize = 2_000_000;
/// The most cells in a sum that is left of several houses. Longer ones seldom rule anything out.
const MAX_CELLS: usize = 8;

/// The new equations that those `given`, which are in order, leave of each house and of each run of
/// rows or columns. The `houses` start with the rows and the columns.
pub fn leftovers(given: &[Equation], houses: &[Vec<usize>], size: usize) -> Vec<Equation> {
    let (rows, columns) = (&houses[..size], &houses[size..2 * size]);
    let runs = (2..size).flat_map(|len| rows.windows(len).chain(columns.windows(len)));
    let areas = houses.chunks(1).chain(runs).chain([rows]);
    let visits = size * size + given.iter().map(|known| known.weights.len()).sum::<usize>();
    let mut found = Vec::new();
    for area in areas.take(MAX_VISITS / visits) {
        // A whole house says nothing new.
        let max_cells = if area.len() == 1 { size - 1 } else { MAX_CELLS };
        let fits = [Fit::Inside, Fit::Mostly, Fit::Touching];
        let left = fits.into_iter().map(|fit| leftover(area, given, fit, size));
        found.extend(left.filter(|left| left.weights.len() <= max_cells));
    }
    sort(&mut found);
    found.dedup();
    found.retain(|new| given.binary_search(new).is_err());
    found
}

/// How an equation must lie in an area, to be taken from it.
#[derive(Clone, Copy)]
enum Fit {
    Inside,
    Mostly,
    Touching,
}

fn leftover(area: &[Vec<usize>], given: &[Equation], fit: Fit, size: usize) -> Equation {
    let mut weights = vec![0; size * size];
    area.iter().flatten().for_each(|&cell| weights[cell] = 1);
    let mut total = (area.len() * house_sum(size)) as i64;
    for known in given {
        for sign in [1, -1] {
            let cancels = |&&(cell, weight): &&(usize, i64)| weights[cell] == sign * weight;
            let cancelled = known.weights.iter().filter(cancels).count();
            let is_taken = match fit {
                Fit::Inside => cancelled == known.weights.len(),
                Fit::Mostly => 2 * cancelled > known.weights.len(),
                Fit::Touching => cancelled > 0 && sign == 1,
            };
            if is_taken {
                known.weights.iter().for_each(|&(cell, weight)| weights[cell] -= sign * weight);
                total -= sign * known.total;
                break;
            }
        }
    }
    Equation::new(weights.into_iter().enumerate().filter(|&(_, weight)| weight != 0), total)
}

/// A handler for `house` as cages end to end, if any of `equations` is one inside it.
pub fn tiling(house: &[usize], equations: &[Equation], sight: &Sight) -> Option<Handler> {
    let size = Some(house.len()).filter(|&size| size <= MAX_FAMILY_SIZE)?;
    let (mut left, mut left_sum) = (house.to_vec(), house_sum(size));
    let (mut cells, mut stretches) = (Vec::new(), Vec::new());
    for equation in equations {
        if equation.weights.iter().all(|(cell, _)| left.contains(cell))
            && let Some(sum) = equation.cage_sum(sight, size)
        {
            let own = equation.cells();
            left.retain(|cell| !own.contains(cell));
            left_sum = left_sum.checked_sub(sum)?;
            stretches.push(Stretch { len: own.len(), sum });
            cells.extend(own);
        }
    }
    if cells.is_empty() {
        return None;
    }
    stretches.push(Stretch { len: left.len(), sum: left_sum });
    cells.extend(left);
    Some(Handler::new(cells, Logic::Cages(stretches), size))
}
