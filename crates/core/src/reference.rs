//! The two textbook ways to check rows, columns and boxes, for a board of any side n.
//!
//! They are written to be read. They share no code with the fast paths, which makes them
//! the oracles of the tests and the baselines of the benchmark. They know no variants.
//!
//! ```
//! use sudoku_check::{Board, reference};
//!
//! let board: Board = "1... .1.. .... ....".parse()?;
//! assert!(!reference::every_pair(&board));
//! assert!(!reference::hash_sets(&board));
//! # Ok::<(), sudoku_check::Error>(())
//! ```

use std::collections::HashSet;
use std::vec;

use crate::Board;

/// Whether `board` is valid, by comparing every pair of cells in every unit: O(n³).
pub fn every_pair(board: &Board) -> bool {
    let n = board.size();
    let at = |row, column| board.values()[row * n + column];
    let in_box = |unit, nth| {
        board.rules().box_shape().map_or(0, |(height, width)| {
            at(unit / height * height + nth / width, unit % height * width + nth % width)
        })
    };
    let clash = |a: u8, b: u8| a != 0 && a == b;
    for unit in 0..n {
        for i in 0..n {
            for j in 0..i {
                if clash(at(unit, i), at(unit, j))
                    || clash(at(i, unit), at(j, unit))
                    || clash(in_box(unit, i), in_box(unit, j))
                {
                    return false;
                }
            }
        }
    }
    true
}

/// Whether `board` is valid, in one pass with a hash set per row, column and box: O(n²).
pub fn hash_sets(board: &Board) -> bool {
    let n = board.size();
    let mut rows = vec![HashSet::new(); n];
    let mut columns = vec![HashSet::new(); n];
    let mut boxes = vec![HashSet::new(); n];
    for (index, &value) in board.values().iter().enumerate() {
        let (row, column) = (index / n, index % n);
        if value == 0 {
            continue;
        }
        if !rows[row].insert(value) || !columns[column].insert(value) {
            return false;
        }
        if let Some((height, width)) = board.rules().box_shape()
            && !boxes[row / height * height + column / width].insert(value)
        {
            return false;
        }
    }
    true
}
