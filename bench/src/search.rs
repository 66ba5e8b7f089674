//! Counting to two solutions.

use fastrand::Rng;
use sudoku::Sudoku;
use sudoku_check::{Board, Cell, Solutions, Solver};

use crate::boards::{lines, puzzle_sets, random_solution};
use crate::command::{self, Scratch};
use crate::timing::{race, report};

const PEER: &str = "crate sudoku";

pub fn run(files: &[String]) {
    let solver = Solver::new();
    for (name, puzzles) in puzzle_sets(files, &mut Rng::with_seed(4)) {
        let theirs: Vec<_> = puzzles.iter().map(|puzzle| for_peer(puzzle.values())).collect();
        let by_peer = || theirs.iter().filter(|puzzle| puzzle.is_uniquely_solvable()).count();
        // The command hands the solver 256 puzzles at a time.
        let groups = || puzzles.chunks(256).flat_map(|group| solver.solve_many(group));
        let [many, one, peer] = race(
            by_peer(),
            [
                &|| groups().filter(is_unique).count(),
                &|| puzzles.iter().map(|puzzle| solver.solve(puzzle)).filter(is_unique).count(),
                &by_peer,
            ],
        );
        report(&format!("{name}, solve_many"), PEER, puzzles.len(), [many, peer]);
        report(&format!("{name}, solve"), PEER, puzzles.len(), [one, peer]);
    }
    remove_clues(&solver);
}

/// A generator's loop: each clue of a solved board goes, unless the puzzle needs it to be unique.
fn remove_clues(solver: &Solver) {
    let rng = &mut Rng::with_seed(5);
    let start = |_| {
        let mut order = Vec::from_iter(0..81);
        rng.shuffle(&mut order);
        (random_solution(rng), order)
    };
    let starts: Vec<(Board, Vec<usize>)> = (0..500).map(start).collect();
    let clues_left = |is_unique: &dyn Fn(&Board) -> bool| {
        let mut left = 0;
        for (solution, order) in &starts {
            let mut puzzle = solution.clone();
            for &index in order {
                let cell = Cell::new(index / 9, index % 9);
                puzzle.set(cell, 0).unwrap();
                if !is_unique(&puzzle) {
                    puzzle.set(cell, solution.values()[index]).unwrap();
                    left += 1;
                }
            }
        }
        left
    };
    let ours = || clues_left(&|puzzle| is_unique(&solver.solve(puzzle)));
    let theirs = || clues_left(&|puzzle| for_peer(puzzle.values()).is_uniquely_solvable());
    report("removing clues, per puzzle", PEER, starts.len(), race(theirs(), [&ours, &theirs]));
}

fn is_unique(found: &Solutions) -> bool {
    matches!(found, Solutions::Unique(_))
}

fn for_peer(values: &[u8]) -> Sudoku {
    Sudoku::from_bytes_slice(values).unwrap()
}

/// The command's whole process on one core, against that of [`peer`].
pub fn whole_process(binary: &str, files: &[String]) {
    let this = std::env::current_exe().unwrap();
    for (name, puzzles) in puzzle_sets(files, &mut Rng::with_seed(4)) {
        let (file, times) = repeated(&puzzles);
        let unique = puzzles.iter().filter(|p| for_peer(p.values()).is_uniquely_solvable()).count();
        let ours = [binary, "--require", "unique", "--threads", "1"];
        command::verify(&ours, &file, &format!(r#""passed":{},"#, unique * times));
        let status = i32::from(unique < puzzles.len());
        let on_one_core = |words: &[&str], last| {
            command::run(&[&["taskset", "-c", "0"], words, &[last]].concat(), &file, status)
        };
        let [quiet, json, peer] = race(
            0,
            [&|| on_one_core(&ours, "--quiet"), &|| on_one_core(&ours, "--json"), &|| {
                on_one_core(&[this.to_str().unwrap()], "search-peer")
            }],
        );
        report(&format!("{name}, --quiet"), PEER, puzzles.len() * times, [quiet, peer]);
        report(&format!("{name}, --json"), PEER, puzzles.len() * times, [json, peer]);
    }
}

/// What `--require unique --quiet` does, with the crate.
pub fn peer(file: &str) {
    let text = std::fs::read_to_string(file).unwrap();
    let fails = |line: &&str| !Sudoku::from_str_line(line).unwrap().is_uniquely_solvable();
    std::process::exit(i32::from(text.lines().filter(fails).count() > 0));
}

/// A file that repeats `puzzles`, so that starting a process counts for little, and how often.
fn repeated(puzzles: &[Board]) -> (Scratch, usize) {
    let times = if puzzles.len() < 1000 { 10 } else { 400_000_usize.div_ceil(puzzles.len()) };
    (Scratch::new("puzzles", b"", lines(puzzles).as_bytes(), times), times)
}

/// The command on two threads, against the same on one core.
pub fn threads(binary: &str, files: &[String]) {
    for (name, puzzles) in puzzle_sets(files, &mut Rng::with_seed(4)) {
        let (file, _) = repeated(&puzzles);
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
