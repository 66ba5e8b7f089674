//! The engines against each other.

mod evidence;

use std::string::ToString;
use std::vec;

use fastrand::Rng;

use super::*;
use crate::testing::{disguised, solved, thinned};
use crate::{Rules, Variant};

fn unlimited() -> Work {
    Solver::new().with_budget(u64::MAX).work()
}

/// Up to `wanted` solutions by the plain search, and by the SAT solver.
fn plain_and_sat(board: &Board, wanted: usize) -> [Vec<Vec<u8>>; 2] {
    let (puzzle, mut by_sat) = (plain::Puzzle::new(board.rules()), vec![]);
    if let Some(start) = puzzle.start(board.values()) {
        sat::search(board.rules(), &start, wanted, &mut unlimited(), &mut by_sat).unwrap();
    }
    [puzzle.search(board.values(), wanted), by_sat]
}

/// A puzzle that has lost clues, and may have had one added or changed without a clash.
fn tampered(solution: &Board, rng: &mut Rng) -> Board {
    let (mut puzzle, n) = (thinned(solution, rng.u8(28..60), rng), solution.size());
    let cell = Cell::new(rng.usize(..n), rng.usize(..n));
    let mut allowed = (1..=n as u8).filter(|&value| puzzle.allows(cell, value));
    puzzle.set(cell, allowed.next_back().unwrap_or(0)).unwrap();
    puzzle
}

/// Solutions of an empty board are all alike, so a few clues start these off.
fn any_solution(rules: &Rules, rng: &mut Rng) -> Board {
    loop {
        let seed = thinned(&solved(rules, rng), 12, rng);
        if let Some(solution) = Solver::new().solve(&seed).witnesses().first() {
            return solution.clone();
        }
    }
}

#[test]
fn all_288_solutions_of_the_empty_4x4_board() {
    let empty = Board::new(Rules::classic(4).unwrap(), &[0; 16]).unwrap();
    let [mut plain, mut sat] = plain_and_sat(&empty, 1000);
    plain.sort();
    plain.dedup();
    sat.sort();
    assert_eq!((plain.len(), &plain), (288, &sat));
    assert!(plain.iter().all(|values| matches!(verified(&empty, &[values]), Solutions::Unique(_))));
}

#[test]
fn the_engines_agree_on_classic_puzzles_and_their_disguises() {
    let (rng, solver) = (&mut Rng::with_seed(1), Solver::new());
    let puzzles: Vec<_> =
        (0..600).map(|_| tampered(&any_solution(&Rules::default(), rng), rng)).collect();
    let together = solver.solve_many(&puzzles);
    for name in ["none", "unique", "multiple"] {
        assert!(together.iter().filter(|found| found.name() == name).count() > 20, "{name}");
    }
    for (puzzle, found) in puzzles.iter().zip(together) {
        assert_eq!(solver.solve(puzzle), found, "{puzzle}");
        assert_eq!(solver.solve(&disguised(puzzle, rng)).name(), found.name(), "{puzzle}");
        for other in plain_and_sat(puzzle, 2) {
            assert_eq!(verified(puzzle, &other).name(), found.name(), "{puzzle}");
        }
        assert!(found == Solutions::None || puzzle.dead_end().is_none(), "{puzzle}");
    }
}

/// A puzzle with one solution and no clue to spare, which often needs guesses.
fn minimal(rng: &mut Rng) -> Board {
    let (mut puzzle, mut order) = (any_solution(&Rules::default(), rng), Vec::from_iter(0..81));
    rng.shuffle(&mut order);
    for index in order {
        let clue = core::mem::take(&mut puzzle.cells.as_mut()[index]);
        if Solver::new().solve(&puzzle).name() != "unique" {
            puzzle.cells.as_mut()[index] = clue;
        }
    }
    puzzle
}

#[test]
fn a_puzzle_alone_has_the_solutions_of_the_plain_search_and_the_deduction_of_the_lanes() {
    let (rng, Some(backend)) = (&mut Rng::with_seed(5), Backend::detect()) else { return };
    for nth in 0..600 {
        let puzzle = match nth % 2 {
            0 => minimal(rng),
            _ => tampered(&any_solution(&Rules::default(), rng), rng),
        };
        let alone = |guesses| alone::search(backend, puzzle.values(), None, 2, guesses);
        let (outcome, [plain, _]) = (alone(u64::MAX), plain_and_sat(&puzzle, 2));
        let [found, expected] = [verified(&puzzle, outcome.solutions()), verified(&puzzle, &plain)];
        assert!(!outcome.is_complete || found.name() == expected.name(), "{puzzle}");
        assert!(outcome.is_complete || outcome.guesses > alone::DEAD_ENDS, "{puzzle}");
        let in_lanes = lanes::search(backend, [classic::candidates(puzzle.values())], 2, 0);
        assert_eq!(alone(0).is_complete, in_lanes[0].is_complete, "{puzzle}");
    }
}

#[test]
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn narrow_vectors_find_the_same_solutions() {
    use fearless_simd::Level;
    let backend = Level::new().as_sse4_2().map(|proof| Backend(Level::Sse4_2(proof)));
    let (rng, narrow) = (&mut Rng::with_seed(8), Solver { backend, ..Solver::new() });
    for _ in 0..300 {
        let puzzle = tampered(&any_solution(&Rules::default(), rng), rng);
        assert_eq!(narrow.solve(&puzzle), Solver::new().solve(&puzzle), "{puzzle}");
    }
}

#[test]
fn company_changes_no_result_under_any_budget() {
    let rng = &mut Rng::with_seed(6);
    // The sample has one solution each, so the rest go to the lanes.
    let mut puzzles: Vec<_> = (0..100).map(|_| minimal(rng)).collect();
    for size in [9, 9, 9, 4].repeat(60) {
        puzzles.push(tampered(&any_solution(&Rules::classic(size).unwrap(), rng), rng));
    }
    rng.shuffle(&mut puzzles[SAMPLE..]);
    for budget in [0, 1, 2, 5, 20, Solver::DEFAULT_BUDGET] {
        let solver = Solver::new().with_budget(budget);
        for require in [Require::Solvable, Require::Unique] {
            for (puzzle, report) in puzzles.iter().zip(solver.check_many(&puzzles, require)) {
                assert_eq!(report, solver.check(puzzle, require), "{budget}: {puzzle}");
            }
        }
    }
}

#[test]
fn one_solution_within_the_budget_makes_a_puzzle_solvable() {
    let rng = &mut Rng::with_seed(7);
    let passes_undecided = |puzzle: &Board, budget| {
        let solver = Solver::new().with_budget(budget);
        let report = solver.check(puzzle, Require::Solvable);
        let is_undecided = report.search == Some(Solutions::Undecided(Limit::Budget));
        assert_eq!(report.limit().is_none(), report.passed, "{budget}: {puzzle}");
        assert!(!is_undecided || solver.check(puzzle, Require::Unique).limit().is_some());
        report.passed && is_undecided
    };
    let mut puzzles = (0..1000).map(|_| minimal(rng));
    assert!(puzzles.any(|puzzle| (1..8).any(|budget| passes_undecided(&puzzle, budget))));
    let empty = Board::new(Rules::classic(4).unwrap(), &[0; 16]).unwrap();
    assert!(!passes_undecided(&empty, 0));
    let rules = Rules::classic(6).unwrap().with_variant(Variant::Diagonal).unwrap();
    let sparse = |rng: &mut Rng| thinned(&any_solution(&rules, rng), 25, rng);
    assert!((0..500).any(|_| passes_undecided(&sparse(rng), rng.u64(..60))));
}

#[test]
fn the_engines_agree_on_other_sizes_and_variants() {
    let rng = &mut Rng::with_seed(2);
    let variant = |size, variant| Rules::classic(size).unwrap().with_variant(variant);
    let all = [
        Rules::classic(6),
        Rules::classic(12),
        Rules::without_boxes(5),
        variant(6, Variant::Diagonal),
        variant(9, Variant::AntiKing),
        variant(9, Variant::Windoku),
    ];
    for rules in all.map(Result::unwrap) {
        for _ in 0..25 {
            let puzzle = tampered(&any_solution(&rules, rng), rng);
            let found = Solver::new().solve(&puzzle);
            for other in plain_and_sat(&puzzle, 2) {
                assert_eq!(verified(&puzzle, &other).name(), found.name(), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_brief_try_that_ends_has_all_the_solutions_of_the_plain_search() {
    let (rng, mut ended) = (&mut Rng::with_seed(9), 0);
    let all = [Rules::classic(4), Rules::with_boxes(3, 2), Rules::without_boxes(5)];
    for rules in all.map(Result::unwrap).iter().cycle().take(600) {
        let (puzzle, size) = (tampered(&any_solution(rules, rng), rng), rules.size());
        let (index, value) = (rng.usize(..size * size), rng.u8(1..=size as u8));
        let found = brief::search(&puzzle, Some((index, value)), usize::MAX, &mut { u64::MAX });
        let Some(mut found) = found else { continue };
        let mut plain = plain::Puzzle::new(rules).search(puzzle.values(), usize::MAX);
        plain.retain(|solution| solution[index] != value);
        plain.sort();
        found.sort();
        assert_eq!(found, plain, "{puzzle}");
        ended += 1;
    }
    assert!(ended > 300);
}

#[test]
fn cages_keep_just_the_solutions_with_their_sums() {
    let (rng, classic) = (&mut Rng::with_seed(3), Rules::classic(4).unwrap());
    let [all, _] = plain_and_sat(&Board::new(classic.clone(), &[0; 16]).unwrap(), 1000);
    for _ in 0..60 {
        let mut cells: Vec<_> = (0..16).map(|index| Cell::at(index, 4)).collect();
        rng.shuffle(&mut cells);
        let cages = [(rng.u32(3..=7), &cells[..2]), (rng.u32(6..=9), &cells[2..5])];
        let rules =
            classic.clone().with_cages(cages.map(|(sum, cells)| (sum, cells.to_vec()))).unwrap();
        let expected = all
            .iter()
            .filter(|values| Board::new(rules.clone(), values).unwrap().is_valid())
            .count();
        let found = plain_and_sat(&Board::new(rules, &[0; 16]).unwrap(), 1000);
        assert_eq!(found.map(|solutions| solutions.len()), [expected; 2]);
    }
}

#[test]
fn a_clue_is_redundant_exactly_when_the_puzzle_is_unique_without_it() {
    let (rng, solver) = (&mut Rng::with_seed(4), Solver::new());
    for size in [6, 9, 9, 9] {
        let mut puzzle = any_solution(&Rules::classic(size).unwrap(), rng);
        while let Some(&clue) =
            rng.choice(&solver.check(&puzzle, Require::Minimal).redundant.unwrap())
        {
            puzzle.set(clue, 0).unwrap();
        }
        assert!(solver.check(&puzzle, Require::Minimal).passed);
        for index in (0..size * size).filter(|&index| puzzle.values()[index] != 0) {
            let mut without = puzzle.clone();
            without.cells.as_mut()[index] = 0;
            assert_eq!(plain_and_sat(&without, 2)[0].len(), 2);
        }
    }
}

#[test]
fn a_sparse_board_with_no_solution_is_decided() {
    // The values 1 to 4 have three cells left in box 1, which guessing elsewhere never finds out.
    let mut puzzle = Board::new(Rules::default(), &[0; 81]).unwrap();
    puzzle.set(Cell::new(1, 1), 9).unwrap();
    for value in 1..=4 {
        puzzle.set(Cell::new(0, 2 + usize::from(value)), value).unwrap();
        puzzle.set(Cell::new(2 + usize::from(value), 0), value).unwrap();
    }
    assert!(puzzle.is_valid() && puzzle.dead_end().is_none());
    assert_eq!(Solver::new().solve(&puzzle), Solutions::None);
}

#[test]
fn limits_give_no_verdict() {
    let empty = |size| Board::new(Rules::classic(size).unwrap(), &vec![0; size * size]).unwrap();
    for size in [4, 9, 25] {
        assert_eq!(
            Solver::new().with_budget(0).solve_many([&empty(size)]),
            [Solutions::Undecided(Limit::Budget)]
        );
        let stopped = Solver::new().stopped_by(Arc::new(true.into()));
        assert_eq!(stopped.solve(&empty(size)), Solutions::Undecided(Limit::Stopped));
        assert_eq!(Solver::new().solve(&empty(size)).name(), "multiple");
    }
    assert_eq!(Solver::new().solve(&empty(81)), Solutions::Undecided(Limit::Size));
}

#[test]
fn dead_ends_are_named() {
    let reason = |text: &str| text.parse::<Board>().unwrap().dead_end().unwrap().to_string();
    assert_eq!(reason(".23. 4... .... 1..."), "no value can go in r1c1");
    assert_eq!(reason("..23 1... .... ...."), "1 has no place in row 1");
}
