//! Seeded boards for the tests and the benchmarks.

pub mod pdf;

use fastrand::Rng;
use sudoku_check::Cell;
// The core's unit tests have no other way to name these.
pub use sudoku_check::{Board, Rules};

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
