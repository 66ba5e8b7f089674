//! Seeded constraints for the tests.

use std::vec::Vec;

use fastrand::Rng;

use crate::{Board, Cell, Constraint, Rule, RuleShape};

/// A constraint of `rule` on random cells of a board of side `size`, with small random numbers.
/// It may make no sense there.
pub fn any_constraint(rule: Rule, size: usize, rng: &mut Rng) -> Constraint {
    let (n, constraint) = (size as isize, Constraint::new(rule));
    // A king's walk, which may cross itself.
    let walk = |len: usize, rng: &mut Rng| {
        let mut cell = Cell::new(rng.usize(..size), rng.usize(..size));
        let mut step = |at: usize| (at + rng.usize(..3)).clamp(1, size) - 1;
        let mut cells = Vec::from_iter((0..len).map(|_| {
            cell = Cell::new(step(cell.row), step(cell.column));
            cell
        }));
        cells.dedup();
        cells
    };
    let (cells, line) = (walk(rng.usize(2..6), rng), walk(rng.usize(2..8), rng));
    let [edge, along] = [[-1, n][rng.usize(..2)], rng.isize(0..n)];
    let [row, column] = if rng.bool() { [edge, along] } else { [along, edge] };
    let placed = match rule.shape() {
        RuleShape::Board => constraint,
        RuleShape::Cell => constraint.with_cells([cells[0]]),
        RuleShape::Pair => constraint.with_cells(line.into_iter().take(2)),
        RuleShape::Cells => constraint.with_cells(cells),
        RuleShape::Lines => constraint.with_line(line),
        RuleShape::Bulb => {
            constraint.with_cells(line.iter().copied().take(rng.usize(1..3))).with_line(line)
        }
        RuleShape::Copy => constraint.with_line(walk(cells.len(), rng)).with_cells(cells),
        RuleShape::Side => constraint.outside(row, column),
        _ => constraint.outside(row, column).heading(rng.bool(), rng.bool()),
    };
    let highest = size as u32 * rng.u32(1..4);
    let count = [0, 0, 1, 1, 1, 2, 3][rng.usize(..7)];
    placed.with_numbers((0..count).map(|_| rng.u32(..=highest)))
}

/// A constraint that `solution` obeys, of a random rule.
pub fn random_constraint(solution: &Board, rng: &mut Rng) -> Constraint {
    const TRIES: usize = 200;
    loop {
        let rule = Rule::ALL[rng.usize(..Rule::ALL.len())];
        let tries = if rule.shape() == RuleShape::Board { 1 } else { TRIES };
        let is_obeyed = |constraint: &Constraint| {
            let rules = solution.rules().clone().with_constraints([constraint.clone()]);
            rules.is_ok_and(|rules| Board::new(rules, solution.values()).unwrap().is_valid())
        };
        let mut tried = (0..tries).map(|_| any_constraint(rule, solution.size(), rng));
        if let Some(constraint) = tried.find(is_obeyed) {
            return constraint;
        }
    }
}
