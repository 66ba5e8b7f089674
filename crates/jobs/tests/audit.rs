//! The audit finds what comparing the canonical forms of all boards would.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fastrand::Rng;
use sudoku_check::{Board, Rules, Solutions, Solver};
use sudoku_check_jobs::{Audited, Event, Finding, Input, Leaks, Settings};
use sudoku_check_testing::{disguised, solved, thinned, varied};

/// A record's number, the kind of its finding, and the number of the record that it repeats.
type Repeat = (u64, &'static str, u64);

/// Boards of which `repeats` in 100 are an earlier one or one of `kin`, exactly or in disguise.
fn data_set(rules: &Rules, count: usize, repeats: u8, kin: &[Board], rng: &mut Rng) -> Vec<Board> {
    let mut boards = kin.to_vec();
    for _ in 0..count {
        let earlier = rng.choice(&boards).filter(|_| rng.u8(..100) < repeats);
        boards.push(match earlier {
            Some(board) if rng.u8(..4) == 0 => board.clone(),
            Some(board) => disguised(board, rng),
            None => varied(rules, rng),
        });
    }
    boards.split_off(kin.len())
}

/// The first record with each board, and with each canonical form.
#[derive(Default)]
struct PlainIndex([HashMap<Board, u64>; 2]);

impl PlainIndex {
    fn find(&self, board: &Board) -> Option<(&'static str, u64)> {
        let exact = self.0[0].get(board).map(|&first| ("duplicate", first));
        exact.or_else(|| Some(("equivalent", *self.0[1].get(&board.canonical().unwrap())?)))
    }

    fn add(&mut self, board: &Board, number: u64) {
        self.0[0].entry(board.clone()).or_insert(number);
        self.0[1].entry(board.canonical().unwrap()).or_insert(number);
    }
}

fn plain_audit(boards: &[Board], against: &[Board]) -> Vec<Repeat> {
    let (mut seen, mut kept_out) = (PlainIndex::default(), PlainIndex::default());
    against.iter().zip(1..).for_each(|(board, number)| kept_out.add(board, number));
    let mut repeats = Vec::new();
    for (board, number) in boards.iter().zip(1..) {
        repeats.extend(seen.find(board).map(|(kind, first)| (number, kind, first)));
        repeats.extend(kept_out.find(board).map(|(_, first)| (number, "leaked", first)));
        seen.add(board, number);
    }
    repeats
}

fn audit(
    boards: &[Board],
    against: &[Board],
    threads: usize,
    leaks: Leaks,
) -> (Vec<Repeat>, Option<u64>) {
    let lines = |boards: &[Board]| {
        [Input::Board(boards.iter().map(|board| format!("{board}\n")).collect())]
    };
    let (mut settings, mut repeats) = (Settings::default(), Vec::new());
    (settings.threads, settings.leaks) = (NonZeroUsize::new(threads), leaks);
    let summary = sudoku_check_jobs::audit(&lines(boards), &lines(against), &settings, |event| {
        let Event::Results(results) = event else { return ControlFlow::Continue(()) };
        for Audited { at, findings, .. } in results {
            let repeat =
                |found: &Finding| Some((at.record.index(), found.name(), found.origin()?.index));
            repeats.extend(findings.iter().filter_map(repeat));
        }
        ControlFlow::Continue(())
    });
    assert!(summary.is_complete());
    (repeats, summary.counts.shared_solutions)
}

#[test]
fn repeats_and_leaks_are_those_of_a_plain_audit() {
    let rng = &mut Rng::with_seed(1);
    for (size, repeats) in [(4, 10), (6, 30), (9, 2), (9, 60)] {
        let rules = Rules::classic(size).unwrap();
        let against = data_set(&rules, 2000, repeats, &[], rng);
        let boards = data_set(&rules, 8000, repeats, &against, rng);
        let expected = plain_audit(&boards, &against);
        for threads in [1, 3] {
            assert!(
                audit(&boards, &against, threads, Leaks::Puzzles).0 == expected,
                "{size}, {repeats}, {threads}"
            );
        }
    }
}

#[test]
fn shared_solutions_are_those_of_a_plain_audit() {
    let (rng, solver, rules) = (&mut Rng::with_seed(2), Solver::new(), Rules::default());
    let any_grid = |_| solver.solve(&thinned(&solved(&rules, rng), 15, rng)).witnesses()[0].clone();
    let grids: Vec<_> = (0..600).map(any_grid).collect();
    let mut puzzle = |nth: usize| {
        let grid = &grids[nth % grids.len()];
        thinned(&if rng.bool() { disguised(grid, rng) } else { grid.clone() }, 65, rng)
    };
    let against: Vec<_> = (0..400).map(&mut puzzle).collect();
    let boards: Vec<_> = (0..1500).map(&mut puzzle).collect();
    let solutions = |boards: &[Board]| {
        (1..).zip(solver.solve_many(boards)).filter_map(|(number, search)| match search {
            Solutions::Unique(grid) => Some((number, grid)),
            _ => None,
        })
    };
    let mut kept_out = PlainIndex::default();
    solutions(&against).for_each(|(number, grid)| kept_out.add(&grid, number));
    let shared: Vec<_> = solutions(&boards)
        .filter_map(|(number, grid)| Some((number, kept_out.find(&grid)?)))
        .collect();
    let exact = shared.iter().filter(|(_, (kind, _))| *kind == "duplicate").count() as u64;
    let expected: Vec<_> =
        shared.iter().map(|&(number, (_, first))| (number, "shared_solution", first)).collect();
    let all = expected.len() as u64;
    assert!(100 < exact && exact * 2 < all, "{exact} of {all}");
    for threads in [1, 3] {
        assert_eq!(audit(&boards, &against, threads, Leaks::Puzzles), (vec![], Some(exact)));
        assert!(
            audit(&boards, &against, threads, Leaks::Solutions) == (expected.clone(), Some(all))
        );
    }
}
