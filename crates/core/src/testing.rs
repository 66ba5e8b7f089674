//! The seeded boards of `sudoku-check-testing`, in this build's types.
//!
//! That crate links the ordinary build of this one, whose `Board` is another type to a unit test.

use fastrand::Rng;
use sudoku_check_testing as seeded;

use crate::{Board, Rules};

pub fn solved(rules: &Rules, rng: &mut Rng) -> Board {
    import(&seeded::solved(&export_shape(rules), rng), rules)
}

pub fn varied(rules: &Rules, rng: &mut Rng) -> Board {
    import(&seeded::varied(&export_shape(rules), rng), rules)
}

pub fn thinned(board: &Board, keep: u8, rng: &mut Rng) -> Board {
    import(&seeded::thinned(&export(board), keep, rng), board.rules())
}

pub fn disguised(board: &Board, rng: &mut Rng) -> Board {
    import(&seeded::disguised(&export(board), rng), board.rules())
}

fn import(board: &seeded::Board, rules: &Rules) -> Board {
    Board::new(rules.clone(), board.values()).unwrap()
}

fn export(board: &Board) -> seeded::Board {
    seeded::Board::new(export_shape(board.rules()), board.values()).unwrap()
}

fn export_shape(rules: &Rules) -> seeded::Rules {
    match rules.box_shape() {
        Some((height, width)) => seeded::Rules::with_boxes(height, width).unwrap(),
        None => seeded::Rules::without_boxes(rules.size()).unwrap(),
    }
}
