//! The boards that the benchmarks run on.

use fastrand::Rng;
use sudoku_check::{Board, Cell, Rules};

#[path = "../../crates/core/src/testing.rs"]
#[expect(dead_code, reason = "shared with the tests of the core")]
mod testing;
pub use testing::{solved, thinned};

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
