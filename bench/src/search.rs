//! Counting to two solutions.

use fastrand::Rng;
use sudoku::Sudoku;
use sudoku_check::{Solutions, Solver};

use crate::boards::{lines, puzzle_sets};
use crate::command::{self, Scratch};
use crate::timing::{race, report};

pub fn run(files: &[String]) {
    let solver = Solver::new();
    let is_unique = |found: &Solutions| matches!(found, Solutions::Unique(_));
    for (name, puzzles) in puzzle_sets(files, &mut Rng::with_seed(4)) {
        let theirs: Vec<_> =
            puzzles.iter().map(|p| Sudoku::from_bytes_slice(p.values()).unwrap()).collect();
        // The command hands the solver 256 puzzles at a time.
        let [many, one, peer] = race(
            puzzles.len(),
            [
                &|| {
                    puzzles
                        .chunks(256)
                        .flat_map(|group| solver.solve_many(group))
                        .filter(is_unique)
                        .count()
                },
                &|| puzzles.iter().map(|puzzle| solver.solve(puzzle)).filter(is_unique).count(),
                &|| theirs.iter().filter(|puzzle| puzzle.is_uniquely_solvable()).count(),
            ],
        );
        report(&format!("{name}, solve_many"), "crate sudoku", puzzles.len(), [many, peer]);
        report(&format!("{name}, solve"), "crate sudoku", puzzles.len(), [one, peer]);
    }
}

/// The command on two threads, against the same on one core.
pub fn threads(binary: &str, files: &[String]) {
    for (name, puzzles) in puzzle_sets(files, &mut Rng::with_seed(4)) {
        // Small sets are repeated, so that starting the command counts for little.
        let times = if puzzles.len() < 1000 { 10 } else { 400_000 / puzzles.len() };
        let file = Scratch::new("puzzles", b"", lines(&puzzles).as_bytes(), times);
        let one = ["taskset", "-c", "0", binary, "--require", "unique", "--threads", "1"];
        let two = [binary, "--require", "unique", "--threads", "2"];
        // Two copies at once show what the machine allows, if its cores share anything.
        let two_copies = || {
            let other = [&["taskset", "-c", "1"], &one[3..]].concat();
            std::thread::scope(|scope| {
                let other = scope.spawn(|| command::run(&other, &file, 0));
                command::run(&one, &file, 0) + other.join().unwrap()
            })
        };
        let [ours, base, copies] = race(
            0,
            [&|| command::run(&two, &file, 0), &|| command::run(&one, &file, 0), &two_copies],
        );
        println!(
            "{name}: two threads {:.2}× one; two copies {:.2}×",
            base / ours,
            2.0 * base / copies
        );
    }
}
