//! The rule check in memory, on one core.

use std::hint::black_box;

use fastrand::Rng;
use sudoku::Sudoku;
use sudoku_check::{Batch, Board, Encoding, Rules, Status, Variant, reference};

use crate::boards::{lines, solved, varied};
use crate::timing::{race, report};

/// Few enough to stay in cache, and too many for a branch predictor to learn.
const BOARDS: usize = 4096;

fn failing<T>(items: &[T], passes: impl Fn(&T) -> bool) -> usize {
    black_box(items).iter().filter(|item| !passes(item)).count()
}

fn batch_failures(batch: Batch, text: &str) -> usize {
    batch.failures(black_box(text).as_bytes().chunks_exact(82).map(|line| &line[..81])).count()
}

pub fn run() {
    let rng = &mut Rng::with_seed(1);
    let rules = Rules::default();
    let batch = Batch::new(&rules, Encoding::TEXT);

    let puzzles = varied(BOARDS, 37, 1, rng);
    let text = lines(&puzzles);
    let times = race(
        failing(&puzzles, reference::every_pair),
        [&|| batch_failures(batch, &text), &|| failing(&puzzles, reference::hash_sets)],
    );
    report("batch of puzzles", "hash sets", BOARDS, times);

    let full = varied(BOARDS, 100, 1, rng);
    let text = lines(&full);
    let each: Vec<&str> = text.lines().collect();
    let [many, one, peer] = race(
        failing(&full, reference::every_pair),
        [
            &|| batch_failures(batch.solved(), &text),
            &|| failing(&each, |s| s.parse().is_ok_and(|b: Board| b.status() == Status::Solved)),
            &|| failing(&each, |s| Sudoku::from_str_line(s).is_ok_and(|b| b.is_solved())),
        ],
    );
    report("batch of full boards", "crate sudoku", BOARDS, [many, peer]);
    report("one board from text", "crate sudoku", BOARDS, [one, peer]);

    let jigsaw = (0..81).map(|cell| {
        if cell == 2 {
            1
        } else if cell == 3 {
            0
        } else {
            cell / 27 * 3 + cell % 9 / 3
        }
    });
    let text = lines(&puzzles);
    for (name, variant) in [
        ("X", rules.clone().with_variant(Variant::Diagonal)),
        ("windoku", rules.clone().with_variant(Variant::Windoku)),
        ("jigsaw", rules.clone().with_regions(jigsaw)),
    ] {
        let variant = variant.unwrap();
        // Clues in conflict are removed, so that both batches pass every board.
        let mend = |line| {
            let mut board = Board::parse_with(variant.clone(), line).unwrap();
            board.conflicts().into_iter().for_each(|cell| board.set(cell, 0).unwrap());
            board
        };
        let classic = lines(&varied(BOARDS, 37, 0, rng));
        let mended = lines(&text.lines().map(mend).collect::<Vec<_>>());
        let of_variant = Batch::new(&variant, Encoding::TEXT);
        let [ours, base] =
            race(0, [&|| batch_failures(of_variant, &mended), &|| batch_failures(batch, &classic)]);
        println!("batch of {name}: {:.2}× the time of classic", ours / base);
    }

    for size in [16, 25, 36, 49, 64] {
        let rules = Rules::classic(size).unwrap();
        let boards: Vec<_> = (0..(1 << 18) / (size * size)).map(|_| solved(&rules, rng)).collect();
        let times = race(
            0,
            [
                &|| failing(&boards, Board::is_valid),
                &|| failing(&boards, reference::hash_sets),
                &|| failing(&boards, reference::every_pair),
            ],
        );
        let [ours, sets, pairs] =
            times.map(|time| time * 1e9 / (boards.len() * size * size) as f64);
        println!(
            "{size}×{size}, ns per cell: {ours:.1}; hash sets: {sets:.1}; every pair: {pairs:.1}"
        );
    }
}
