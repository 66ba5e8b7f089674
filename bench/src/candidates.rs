//! All the candidates of a board in one call, against asking for each cell and value.

use std::hint::black_box;

use fastrand::Rng;
use sudoku_check::{Board, Cell, Rules, Variant};

use crate::boards::{solved, thinned};
use crate::timing::race;

pub fn run() {
    let knights = Rules::classic(25).and_then(|rules| rules.with_variant(Variant::AntiKnight));
    for (name, rules) in [("9×9", Rules::default()), ("anti-knight 25×25", knights.unwrap())] {
        let rng = &mut Rng::with_seed(1);
        let board = thinned(&solved(&rules, rng), 35, rng);
        let candidates = board.candidates();
        let expected = blanks(&board).map(|cell| candidates.of(cell).count()).sum();
        // Counting them would take longer than finding them, so they are compared.
        let at_once = || if black_box(&board).candidates() == candidates { expected } else { 0 };
        let one_by_one = || {
            let values = || 1..=board.size() as u8;
            let count = |cell| (cell, values().filter(|&value| board.allows(cell, value)).count());
            let counts = cells(&board).map(count);
            counts.filter(|&(cell, _)| board.get(cell) == Some(0)).map(|(_, count)| count).sum()
        };
        let [ours, base] = race(expected, [&at_once, &one_by_one]).map(|seconds| seconds * 1e6);
        println!("{name}: {ours:.2} µs; allows: {base:.0} µs; {:.3}% of that", ours / base * 100.0);
    }
}

fn cells(board: &Board) -> impl Iterator<Item = Cell> {
    (0..).map_while(|index| Cell::from_index(index, board.size()))
}

fn blanks(board: &Board) -> impl Iterator<Item = Cell> {
    cells(board).filter(|&cell| board.get(cell) == Some(0))
}
