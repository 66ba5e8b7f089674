//! Seeded boards for the tests.

use std::vec::Vec;

use fastrand::Rng;

use super::{Board, Cell, Constraint, Rule, RuleShape, Rules};

/// A solved board under classic `rules`: a fixed pattern in a random disguise.
pub fn solved(rules: &Rules, rng: &mut Rng) -> Board {
    let n = rules.size();
    let (height, width) = rules.box_shape().unwrap_or((1, n));
    let value = |index| (index / n % height * width + index / n / height + index % n) % n + 1;
    let values: Vec<u8> = (0..n * n).map(|index| value(index) as u8).collect();
    disguised(&Board::new(rules.clone(), &values).unwrap(), rng)
}

/// `board` with each cell kept at a chance of `keep` in 100.
pub fn thinned(board: &Board, keep: u8, rng: &mut Rng) -> Board {
    let thin = |&value| if rng.u8(..100) < keep { value } else { 0 };
    let values: Vec<u8> = board.values().iter().map(thin).collect();
    Board::new(board.rules().clone(), &values).unwrap()
}

/// A board of any density, with up to two cells overwritten, so that many are invalid.
pub fn varied(rules: &Rules, rng: &mut Rng) -> Board {
    let mut board = thinned(&solved(rules, rng), rng.u8(..130), rng);
    for _ in 0..rng.u8(..3) {
        let cell = Cell::new(rng.usize(..rules.size()), rng.usize(..rules.size()));
        board.set(cell, rng.u8(1..=rules.size() as u8)).unwrap();
    }
    board
}

/// `board` under a random symmetry.
pub fn disguised(board: &Board, rng: &mut Rng) -> Board {
    let n = board.size();
    let (height, width) = board.rules().box_shape().unwrap_or((n, n));
    let (rows, columns, labels) = (order(n, height, rng), order(n, width, rng), order(n, n, rng));
    let transpose = height == width && rng.bool();
    let value = |index: usize| {
        let (row, column) = (rows[index / n], columns[index % n]);
        match board.values()[if transpose { column * n + row } else { row * n + column }] {
            0 => 0,
            value => labels[usize::from(value) - 1] as u8 + 1,
        }
    };
    Board::new(board.rules().clone(), &(0..n * n).map(value).collect::<Vec<_>>()).unwrap()
}

/// A random order of `0..n` that keeps each run of `group` together.
fn order(n: usize, group: usize, rng: &mut Rng) -> Vec<usize> {
    let mut groups: Vec<Vec<_>> = (0..n).step_by(group).map(|i| (i..i + group).collect()).collect();
    groups.iter_mut().for_each(|group| rng.shuffle(group));
    rng.shuffle(&mut groups);
    groups.concat()
}

/// A constraint of `rule` on random cells of a board of side `size`, with small random numbers.
/// It may make no sense there.
pub fn any_constraint(rule: Rule, size: usize, rng: &mut Rng) -> Constraint {
    let (n, constraint) = (size as isize, Constraint::new(rule));
    // A king's walk, which may cross itself.
    let walk = |len: usize, rng: &mut Rng| {
        let mut cell = Cell::at(rng.usize(..size * size), size);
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
        RuleShape::Diagonal => constraint.outside(row, column).heading(rng.bool(), rng.bool()),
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
