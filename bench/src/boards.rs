//! The boards that the benchmarks run on.

use fastrand::Rng;
use sudoku_check::{Board, Cell, Require, Rules, Solver};
pub use sudoku_check_testing::{disguised, solved, thinned};

/// Classic 9×9 boards that keep `keep` cells in 100, with a duplicate in `bad` of 100.
pub fn varied(count: usize, keep: u8, bad: u8, rng: &mut Rng) -> Vec<Board> {
    let board = |_| {
        let mut board = thinned(&solved(&Rules::default(), rng), keep, rng);
        if rng.u8(..100) < bad {
            let (row, column, value) = (rng.usize(..9), rng.usize(..9), rng.u8(1..=9));
            board.set(Cell::new(row, column), value).unwrap();
            board.set(Cell::new((row + rng.usize(1..9)) % 9, column), value).unwrap();
        }
        board
    };
    (0..count).map(board).collect()
}

pub fn lines(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

/// The puzzles of each file, one to a line, in random disguises. With no file, generated ones.
pub fn puzzle_sets(files: &[String], rng: &mut Rng) -> Vec<(String, Vec<Board>)> {
    if files.is_empty() {
        return vec![("generated".into(), (0..2000).map(|_| minimal_puzzle(rng)).collect())];
    }
    let read = |file: &String| {
        let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{file}: {error}"));
        let mut puzzles: Vec<_> =
            text.lines().map(|line| disguised(&line.parse().unwrap(), rng)).collect();
        rng.shuffle(&mut puzzles);
        (file.clone(), puzzles)
    };
    files.iter().map(read).collect()
}

/// A solved board with no pattern to it.
pub fn random_solution(rng: &mut Rng) -> Board {
    Solver::new().solve(&thinned(&solved(&Rules::default(), rng), 15, rng)).witnesses()[0].clone()
}

pub fn minimal_puzzle(rng: &mut Rng) -> Board {
    let (mut puzzle, mut cells) = (random_solution(rng), Vec::from_iter(0..81));
    rng.shuffle(&mut cells);
    for index in cells {
        let mut without = puzzle.clone();
        without.set(Cell::new(index / 9, index % 9), 0).unwrap();
        if Solver::new().check(&without, Require::Unique).passed {
            puzzle = without;
        }
    }
    puzzle
}
