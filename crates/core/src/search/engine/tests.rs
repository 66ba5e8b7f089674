//! The engine against the rule check and the plain search, under random constraints.

use std::sync::Arc;
use std::{vec, vec::Vec};

use fastrand::Rng;

use super::{Compiled, Depth, Search};
use crate::constraint::testing::{any_constraint, random_constraint};
use crate::search::plain::Puzzle;
use crate::search::sat;
use crate::search::work::{Limit, Work};
use crate::testing::{solved, thinned};
use crate::{Board, Cell, Constraint, Require, Rule, Rules, Solutions, Solver};

fn unlimited() -> Work {
    Work::new(u64::MAX, None)
}

fn empty(rules: Rules) -> Board {
    Board::new(rules.clone(), &vec![0; rules.cell_count()]).unwrap()
}

/// The rules with and without derived sums, for each kind of deduction that they allow.
fn compiled(rules: &Rules) -> Vec<Compiled> {
    let mut all = Vec::new();
    for depth in [Depth::AsGiven, Depth::Derived] {
        let usual = Compiled::new(rules, depth);
        all.extend(
            usual.plan.is_some().then(|| Compiled { plan: None, ..Compiled::new(rules, depth) }),
        );
        all.push(usual);
    }
    all
}

/// Every solution by the engine, in order. How it deduces must make no difference.
fn by_engine(puzzle: &Board) -> Vec<Vec<u8>> {
    let search = |compiled: &Compiled| {
        let (work, mut found) = (&mut unlimited(), vec![]);
        if let Some(search) = Search::start(compiled, puzzle.values(), None, work).unwrap() {
            assert!(search.run(usize::MAX, u64::MAX, work, &mut found).unwrap());
        }
        found.sort();
        found
    };
    let mut all = Vec::from_iter(compiled(puzzle.rules()).iter().map(search));
    all.dedup();
    assert_eq!(all.len(), 1, "{puzzle:?}");
    all.remove(0)
}

/// Every solution by the plain search, in order.
fn by_plain(puzzle: &Board) -> Vec<Vec<u8>> {
    let mut found = Puzzle::new(puzzle.rules()).search(puzzle.values(), usize::MAX);
    found.sort();
    found
}

/// Every solution by the SAT solver, in order, from the candidates that the engine hands it.
fn by_sat(puzzle: &Board) -> Vec<Vec<u8>> {
    let (network, work, mut found) =
        (Compiled::new(puzzle.rules(), Depth::AsGiven), &mut unlimited(), vec![]);
    if let Some(search) = Search::start(&network, puzzle.values(), None, work).unwrap() {
        sat::search(puzzle.rules(), search.candidates(), usize::MAX, work, &mut found).unwrap();
    }
    found.sort();
    found
}

/// A solved board under `count` random constraints.
fn constrained(rules: &Rules, count: usize, rng: &mut Rng) -> Board {
    let solution = solved(rules, rng);
    let constraints = Vec::from_iter((0..count).map(|_| random_constraint(&solution, rng)));
    // Two constraints can be false together: a dot widens the negative rule of ratios.
    let rules_with = rules.clone().with_constraints(constraints).unwrap();
    let board = Board::new(rules_with, solution.values()).unwrap();
    if board.is_valid() { board } else { constrained(rules, count, rng) }
}

/// A solved board under cages that cover it.
fn caged(rules: &Rules, rng: &mut Rng) -> Board {
    let (solution, size) = (solved(rules, rng), rules.size());
    let values = solution.values();
    let (mut is_free, mut cages) = (vec![true; values.len()], vec![]);
    while let Some(first) = is_free.iter().position(|&is_free| is_free) {
        let mut cage = vec![first];
        for _ in 0..rng.usize(1..6) {
            let next = rng.choice(&cage).unwrap() + [1, size][rng.usize(..2)];
            if is_free.get(next) == Some(&true) && cage.iter().all(|&c| values[c] != values[next]) {
                cage.push(next);
            }
        }
        cage.iter().for_each(|&cell| is_free[cell] = false);
        let sum = cage.iter().map(|&cell| u32::from(values[cell])).sum();
        cages.push((sum, Vec::from_iter(cage.iter().map(|&cell| Cell::at(cell, size)))));
    }
    Board::new(rules.clone().with_cages(cages).unwrap(), values).unwrap()
}

#[test]
fn on_4x4_the_solutions_are_those_of_the_288_grids_that_pass_the_check() {
    let (rng, classic) = (&mut Rng::with_seed(1), Rules::classic(4).unwrap());
    let grids = by_plain(&empty(classic.clone()));
    assert_eq!(grids.len(), 288);
    let compare = |rules: &Rules| {
        let passes = |grid: &&Vec<u8>| Board::new(rules.clone(), grid).unwrap().is_valid();
        let expected = Vec::from_iter(grids.iter().filter(passes).cloned());
        let puzzle = empty(rules.clone());
        assert_eq!(by_engine(&puzzle), expected, "{rules:?}");
        assert_eq!(by_plain(&puzzle), expected, "{rules:?}");
        assert!(!sat::knows(rules) || by_sat(&puzzle) == expected, "{rules:?}");
        let found = Solver::new().solve(&puzzle);
        assert_eq!(found.witnesses().len(), expected.len().min(2), "{rules:?}");
        expected.len()
    };
    for &rule in Rule::ALL {
        let alone = core::iter::repeat_with(|| {
            classic.clone().with_constraints([any_constraint(rule, 4, rng)])
        });
        let fewest = alone.flatten().take(40).map(|rules| compare(&rules)).min();
        assert!(fewest.is_some_and(|count| count < 288), "{rule:?} ruled nothing out");
    }
    for _ in 0..300 {
        assert!(compare(constrained(&classic, rng.usize(2..6), rng).rules()) > 0);
    }
}

#[test]
fn on_larger_boards_the_engine_finds_just_what_the_plain_search_does() {
    let rng = &mut Rng::with_seed(2);
    // The side, the boards, and the percentage of clues at which the solutions are few.
    for (size, boards, keep) in
        [(5, 200, 30), (6, 300, 30), (9, 300, 45), (12, 60, 60), (20, 9, 70)]
    {
        let rules = Rules::classic(size).or(Rules::without_boxes(size)).unwrap();
        for nth in 0..boards {
            let solution = match nth % 5 {
                0 => caged(&rules, rng),
                _ => constrained(&rules, rng.usize(1..12), rng),
            };
            let puzzle = thinned(&solution, keep, rng);
            let found = by_engine(&puzzle);
            assert!(found.iter().any(|values| values == solution.values()), "{puzzle:?}");
            assert_eq!(found, by_plain(&puzzle), "{puzzle:?}");
        }
    }
}

#[test]
fn deduction_from_few_clues_never_loses_a_solution() {
    let rng = &mut Rng::with_seed(3);
    for (size, boards) in [(6, 100), (8, 100), (9, 200), (10, 60), (16, 20), (25, 5), (64, 2)] {
        for nth in 0..boards {
            let rules = Rules::classic(size).unwrap();
            let solution =
                if nth % 5 == 1 { caged(&rules, rng) } else { constrained(&rules, 12, rng) };
            let network = Compiled::new(solution.rules(), Depth::Derived);
            for keep in [0, 5, 10, 20, 30, 40] {
                let puzzle = thinned(&solution, keep, rng);
                let search = Search::start(&network, puzzle.values(), None, &mut unlimited());
                let search = search.unwrap().expect("there is a solution");
                let mut cells = search.candidates().iter().zip(solution.values());
                assert!(cells.all(|(set, value)| set >> (value - 1) & 1 == 1), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn a_full_board_is_a_solution_just_if_it_passes_the_check() {
    let rng = &mut Rng::with_seed(4);
    for size in [1, 2, 3, 6, 9, 12, 64] {
        let rules = Rules::classic(size).or(Rules::without_boxes(size)).unwrap();
        for &rule in Rule::ALL.iter().cycle().take(Rule::ALL.len() * (1 + 60 / size)) {
            let mut constraint = any_constraint(rule, size, rng);
            if rng.u8(..8) == 0 {
                constraint = constraint.with_numbers([u32::MAX]);
            }
            let Ok(with) = rules.clone().with_constraints([constraint]) else { continue };
            let board = Board::new(with, solved(&rules, rng).values()).unwrap();
            assert_eq!(by_engine(&board).len(), usize::from(board.is_valid()), "{board:?}");
        }
    }
}

#[test]
fn a_clue_is_redundant_if_the_constraints_make_up_for_it() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..30 {
        let puzzle = thinned(&constrained(&Rules::classic(6).unwrap(), 8, rng), 40, rng);
        let Some(found) = Solver::new().check(&puzzle, Require::Minimal).redundant else {
            continue;
        };
        for index in (0..36).filter(|&index| puzzle.values()[index] != 0) {
            let (cell, mut without) = (Cell::at(index, 6), puzzle.clone());
            without.set(cell, 0).unwrap();
            assert_eq!(found.contains(&cell), by_plain(&without).len() == 1, "{puzzle:?}");
        }
    }
}

#[test]
fn boards_that_share_an_engine_get_the_results_that_they_get_alone() {
    let (rng, classic) = (&mut Rng::with_seed(6), Rules::default());
    let mut puzzles = vec![];
    for _ in 0..5 {
        for solution in [caged(&classic, rng), constrained(&classic, 10, rng)] {
            puzzles.extend([0, 5, 30].map(|keep| thinned(&solution, keep, rng)));
        }
    }
    for budget in [0, 300, 10_000, Solver::DEFAULT_BUDGET] {
        let solver = Solver::new().with_budget(budget);
        let alone = Vec::from_iter(puzzles.iter().map(|puzzle| solver.solve(puzzle)));
        assert_eq!(solver.solve_many(&puzzles), alone);
    }
}

#[test]
fn limits_hold_under_constraints() {
    let top = (0..9).map(|column| Cell::new(0, column));
    let rules =
        Rules::default().with_constraints([Constraint::new(Rule::Thermometer).with_line(top)]);
    let open = empty(rules.unwrap());
    let no_guess = Solver::new().with_budget(0);
    assert_eq!(no_guess.solve(&open), Solutions::Undecided(Limit::Budget));
    let stopped = Solver::new().stopped_by(Arc::new(true.into()));
    assert_eq!(stopped.solve(&open), Solutions::Undecided(Limit::Stopped));

    // Only the thermometer orders the top row, and that takes no guess.
    let mut puzzle = Solver::new().solve(&open).witnesses()[0].clone();
    puzzle.cells.as_mut()[..18].fill(0);
    assert_eq!(no_guess.solve(&puzzle).name(), "unique");
}
