//! Every back end that this machine can run, against both references.

use std::string::ToString;
use std::{vec, vec::Vec};

use fastrand::Rng;

use super::*;
use crate::testing::{disguised, solved, thinned, varied};
use crate::{Batch, Board, Cell, Encoding, Status, Variant, reference};

/// `None` is the scalar path.
fn backends() -> Vec<Option<Backend>> {
    let mut all = vec![None, Backend::detect()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    all.push(Level::new().as_sse4_2().map(|proof| Backend(Level::Sse4_2(proof))));
    all.dedup_by_key(|backend| backend.map(|Backend(level)| core::mem::discriminant(&level)));
    all
}

fn batches(rules: &Rules, encoding: Encoding) -> impl Iterator<Item = Batch<'_>> {
    backends().into_iter().map(move |backend| {
        let mut batch = Batch::new(rules, encoding);
        batch.backend = batch.backend.and(backend);
        batch
    })
}

fn positions<T>(items: &[T], fails: impl Fn(&T) -> bool) -> Vec<usize> {
    (0..items.len()).filter(|&nth| fails(&items[nth])).collect()
}

fn assert_all_agree(rules: &Rules, boards: &[Board]) {
    let invalid = positions(boards, |board| !reference::every_pair(board));
    assert_eq!(invalid, positions(boards, |board| !reference::hash_sets(board)));
    assert_eq!(invalid, positions(boards, |board| board.violations().next().is_some()));
    for board in boards {
        let plain = rules.units().flat_map(|unit| crate::violation::in_unit(unit, board.values()));
        assert!(plain.map(|v| v.to_string()).eq(board.violations().map(|v| v.to_string())));
    }
    let unsolved = positions(boards, |b| !reference::every_pair(b) || b.values().contains(&0));
    assert_eq!(unsolved, positions(boards, |board| board.status() != Status::Solved));
    for batch in batches(rules, Encoding::VALUES) {
        let values = || boards.iter().map(Board::values);
        assert_eq!(invalid, batch.failures(values()).collect::<Vec<_>>(), "{batch:?}");
        assert_eq!(unsolved, batch.solved().failures(values()).collect::<Vec<_>>(), "{batch:?}");
        if let Some(backend) = batch.backend.filter(|_| rules.is_classic_9x9()) {
            let fails = |board: &Board| !backend.is_valid_9x9(board.values().try_into().unwrap());
            assert_eq!(invalid, positions(boards, fails), "{backend:?}");
        }
    }
}

#[test]
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
fn the_cross_targets_have_a_vector_back_end() {
    assert!(Backend::detect().is_some());
}

#[test]
fn every_pair_of_cells_with_every_value() {
    for size in [4, 6, 9] {
        let (rules, len) = (Rules::classic(size).unwrap(), size * size);
        for value in 1..=size as u8 {
            let board = |(a, b): (usize, usize)| {
                let mut values = vec![0; len];
                (values[a], values[b]) = (value, value);
                Board::new(rules.clone(), &values).unwrap()
            };
            let pairs = (0..len).flat_map(|a| (0..a).map(move |b| (a, b)));
            assert_all_agree(&rules, &pairs.map(board).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_value_repeated_any_number_of_times_never_wraps_round_to_a_pass() {
    let rules = Rules::default();
    for unit in rules.units() {
        let board = |(value, times)| {
            let mut values = [0; 81];
            unit.indices().take(times).for_each(|index| values[index] = value);
            Board::new(rules.clone(), &values).unwrap()
        };
        let cases = (1..=9).flat_map(|value| (1..=9).map(move |times| (value, times)));
        assert_all_agree(&rules, &cases.map(board).collect::<Vec<_>>());
    }
}

#[test]
fn every_byte_in_every_cell() {
    let encodings: [(Encoding, u8, &[u8]); 6] = [
        (Encoding::TEXT, b'1', b".0"),
        (Encoding::text(b'x'), b'1', b"x0"),
        (Encoding::VALUES, 1, &[0]),
        (Encoding::tokens(2, 1), 2, &[1]),
        (Encoding::tokens(0, 255), 0, &[255]),
        (Encoding::tokens(250, 7), 250, &[7]),
    ];
    for (size, (encoding, first, blanks)) in
        [6, 9].into_iter().flat_map(|n| encodings.map(|e| (n, e)))
    {
        let rules = Rules::classic(size).unwrap();
        let is_legal =
            |byte: &u8| blanks.contains(byte) || usize::from(byte.wrapping_sub(first)) < size;
        let stray = positions(&(0..=255).collect::<Vec<_>>(), |byte| !is_legal(byte));
        let solution = solved(&rules, &mut Rng::with_seed(3));
        let solution: Vec<_> =
            solution.values().iter().map(|v| first.wrapping_add(v - 1)).collect();
        for cell in 0..size * size {
            let changes = |byte: &u8| !blanks.contains(byte) && *byte != solution[cell];
            let changed = positions(&(0..=255).collect::<Vec<_>>(), changes);
            let mut solutions = vec![solution.clone(); 256];
            solutions.iter_mut().zip(0..=255).for_each(|(board, byte)| board[cell] = byte);
            let mut boards = vec![vec![blanks[0]; size * size]; 256];
            boards.iter_mut().zip(0..=255).for_each(|(board, byte)| board[cell] = byte);
            for batch in batches(&rules, encoding) {
                let failures: Vec<_> = batch.failures(boards.iter().map(Vec::as_slice)).collect();
                assert_eq!(failures, stray, "cell {cell}, {batch:?}");
                let pairs = boards.iter().map(|puzzle| (&puzzle[..], &solution[..]));
                assert_eq!(batch.pair_failures(pairs).collect::<Vec<_>>(), changed, "{batch:?}");
                let failures = batch.solved().failures(solutions.iter().map(Vec::as_slice));
                assert!(failures.eq((0..256).filter(|&byte| byte != usize::from(solution[cell]))));
            }
        }
    }
}

#[test]
fn every_batch_length_with_a_fault_in_every_lane() {
    let rng = &mut Rng::with_seed(1);
    for rules in [Rules::default(), Rules::classic(4).unwrap()] {
        let good = thinned(&solved(&rules, rng), 50, rng).to_string();
        let faults = [std::format!("11{}", &good[2..]), good[1..].into(), good.clone() + "."];
        for (len, batch) in
            (0..=67).flat_map(|n| batches(&rules, Encoding::TEXT).map(move |b| (n, b)))
        {
            assert_eq!(batch.failures(vec![good.as_bytes(); len]).count(), 0);
            for lane in 0..len {
                let mut boards = vec![good.as_bytes(); len];
                boards[lane] = faults[(lane + len) % 3].as_bytes();
                assert!(batch.failures(boards).eq([lane]), "lane {lane} of {len}, {batch:?}");
            }
        }
    }
}

#[test]
fn random_boards_of_many_shapes_and_their_disguises() {
    let rng = &mut Rng::with_seed(2);
    let shapes = [
        (1, 1),
        (2, 2),
        (2, 3),
        (3, 2),
        (2, 4),
        (3, 3),
        (1, 9),
        (3, 4),
        (4, 4),
        (5, 5),
        (5, 10),
        (9, 9),
    ];
    let boxed = shapes.map(|(rows, columns)| Rules::with_boxes(rows, columns));
    for rules in boxed.into_iter().chain([3, 5, 7, 9, 11].map(Rules::without_boxes)) {
        let rules = rules.unwrap();
        let count = 100_000 / rules.cell_count().max(50);
        let boards: Vec<_> = (0..count).map(|_| varied(&rules, rng)).collect();
        assert_all_agree(&rules, &boards);
        for board in &boards {
            assert_eq!(disguised(board, rng).status(), board.status(), "{board}");
        }
    }
}

#[test]
fn full_boards_with_cells_swapped_and_pairs_that_do_not_match() {
    let rng = &mut Rng::with_seed(4);
    for rules in [4, 6, 9, 12].map(|size| Rules::classic(size).unwrap()) {
        let len = rules.cell_count();
        let mut pair = |_| {
            let mut solution = solved(&rules, rng);
            let puzzle =
                if rng.u8(..8) == 0 { varied(&rules, rng) } else { thinned(&solution, 20, rng) };
            // Cells a row, a column or a box apart, so that one kind of unit alone can break.
            let (cell, step) = (rng.usize(..len), [0, 0, 1, 3, rules.size()][rng.usize(..5)]);
            solution.cells.as_mut().swap(cell, (cell + step) % len);
            (puzzle, solution)
        };
        let pairs: Vec<_> = (0..1000).map(&mut pair).collect();
        assert_all_agree(&rules, &pairs.iter().map(|pair| pair.1.clone()).collect::<Vec<_>>());
        let wrong = positions(&pairs, |(puzzle, solution)| {
            !reference::every_pair(solution) || solution.changed_clues(puzzle).count() > 0
        });
        assert_eq!(
            wrong,
            positions(&pairs, |(p, solution)| solution.status_for(p) != Status::Solved)
        );
        for batch in batches(&rules, Encoding::VALUES) {
            let bytes = pairs.iter().map(|(puzzle, solution)| (puzzle.values(), solution.values()));
            assert_eq!(batch.pair_failures(bytes).collect::<Vec<_>>(), wrong, "{batch:?}");
        }
    }
}

/// Whether two cells must differ, said without units.
type Sees = fn(Cell, Cell, usize) -> bool;

const VARIANTS: [(Variant, Sees); 4] = [
    (Variant::Diagonal, |a, b, n| {
        [a, b].iter().all(|c| c.row == c.column) || [a, b].iter().all(|c| c.row + c.column == n - 1)
    }),
    (Variant::Windoku, |a, b, n| {
        let window =
            |at: usize| (!at.is_multiple_of(n.isqrt() + 1)).then_some(at / (n.isqrt() + 1));
        let of = |cell: Cell| window(cell.row).zip(window(cell.column));
        of(a).is_some() && of(a) == of(b)
    }),
    (Variant::AntiKnight, |a, b, _| a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == 2),
    (Variant::AntiKing, |a, b, _| a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == 1),
];

#[test]
fn every_pair_of_cells_under_every_mix_of_variants() {
    let rng = &mut Rng::with_seed(5);
    for (n, mix) in [4_usize, 7, 9].into_iter().flat_map(|n| (0..32).map(move |mix| (n, mix))) {
        let mut map: Vec<_> =
            (0..n * n).map(|i| i / n / n.isqrt() * n + i % n / n.isqrt()).collect();
        let mut rules = Rules::classic(n);
        if mix >= 16 || n == 7 {
            map = (0..n * n).map(|index| index / n).collect();
            rng.shuffle(&mut map);
            rules = Rules::without_boxes(n).unwrap().with_regions(&map);
        }
        let chosen = || {
            (0..4).filter(|nth| mix >> nth & 1 == 1 && (n, *nth) != (7, 1)).map(|nth| VARIANTS[nth])
        };
        let rules = chosen()
            .fold(rules.unwrap(), |rules, (variant, _)| rules.with_variant(variant).unwrap());
        let pairs: Vec<_> = (0..n * n).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        let invalid = positions(&pairs, |&(i, j)| {
            let (a, b) = (Cell::at(i, n), Cell::at(j, n));
            a.row == b.row
                || a.column == b.column
                || map[i] == map[j]
                || chosen().any(|(_, sees)| sees(a, b, n))
        });
        let board = |&(a, b): &(usize, usize)| {
            let (mut values, value) = (vec![0; n * n], rng.u8(1..=n as u8));
            (values[a], values[b]) = (value, value);
            Board::new(rules.clone(), &values).unwrap()
        };
        let boards: Vec<_> = pairs.iter().map(board).collect();
        assert_eq!(invalid, positions(&boards, |board| !board.is_valid()), "{n} {mix}");
        for batch in batches(&rules, Encoding::VALUES) {
            assert!(
                batch.failures(boards.iter().map(Board::values)).eq(invalid.clone()),
                "{n} {mix}"
            );
        }
    }
}

#[test]
fn one_board_from_text_with_every_byte_in_every_cell() {
    for (cell, byte) in (0..81).flat_map(|cell| (0..=255).map(move |byte| (cell, byte))) {
        let mut text = [b'7'; 81];
        text[cell] = byte;
        let expected: Option<Vec<_>> =
            text.iter().map(|&byte| Encoding::TEXT.decode(byte, 9)).collect();
        let found = digits(&text).map(|(most, last)| [&most[..], &[last]].concat());
        assert_eq!(found, expected);
        assert!(
            found.is_none_or(
                |values| has_blank(values[..].try_into().unwrap()) == values.contains(&0)
            )
        );
    }
}
