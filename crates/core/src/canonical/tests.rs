use std::string::ToString;
use std::{vec, vec::Vec};

use fastrand::Rng;

use super::ORDERS;
use crate::testing::{disguised, solved, thinned, varied};
use crate::{Board, Cell, Rules, Variant};

/// Every order of `groups` runs of `len` that keeps each run together.
fn orders(groups: usize, len: usize) -> Vec<Vec<usize>> {
    let of = |count: usize| {
        ORDERS[..if count == 3 { 6 } else { 2 }].iter().map(move |order| &order[..count])
    };
    let extend = |starts: Vec<Vec<usize>>, &group: &usize| {
        let runs =
            || of(len).map(|order| order.iter().map(|nth| group * len + nth).collect::<Vec<_>>());
        starts.iter().flat_map(|start| runs().map(move |run| [&start[..], &run].concat())).collect()
    };
    of(groups).flat_map(|order| order.iter().fold(vec![vec![]], extend)).collect()
}

/// The least of every single disguise.
fn by_brute_force(board: &Board) -> Vec<u8> {
    let (n, (height, width)) = (board.size(), board.rules().box_shape().unwrap());
    let (all_rows, all_columns, mut least) =
        (orders(width, height), orders(height, width), vec![u8::MAX]);
    for (down, across) in [(n, 1), (1, n)].into_iter().take(if height == width { 2 } else { 1 }) {
        for (rows, columns) in
            all_rows.iter().flat_map(|rows| all_columns.iter().map(move |c| (rows, c)))
        {
            let (mut labels, mut count) = ([0; 10], 0);
            let cells = (0..n * n).map(move |index| {
                let value = usize::from(
                    board.values()[rows[index / n] * down + columns[index % n] * across],
                );
                if value != 0 && labels[value] == 0 {
                    count += 1;
                    labels[value] = count;
                }
                labels[value]
            });
            if cells.clone().lt(least.iter().copied()) {
                least = cells.collect();
            }
        }
    }
    least
}

/// Puzzles, full boards, nearly empty ones, and ones that break every rule.
fn any_board(rules: &Rules, nth: usize, rng: &mut Rng) -> Board {
    match nth % 5 {
        0 => solved(rules, rng),
        1 => thinned(&solved(rules, rng), rng.u8(..10), rng),
        2 => Board::new(
            rules.clone(),
            &(0..rules.cell_count()).map(|_| rng.u8(..3)).collect::<Vec<_>>(),
        )
        .unwrap(),
        _ => varied(rules, rng),
    }
}

#[test]
fn agrees_with_brute_force() {
    let rng = &mut Rng::with_seed(1);
    for ((height, width), count) in [((2, 2), 3000), ((2, 3), 200), ((3, 2), 200), ((3, 3), 5)] {
        for nth in 0..count {
            let board = any_board(&Rules::with_boxes(height, width).unwrap(), nth, rng);
            assert_eq!(board.canonical().unwrap().values(), by_brute_force(&board), "{board}");
        }
    }
}

#[test]
#[cfg(feature = "search")]
fn full_boards_with_no_pattern_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(2);
    for nth in 0..200 {
        let seed = thinned(&solved(&Rules::default(), rng), 15, rng);
        let board = crate::Solver::new().solve(&seed).witnesses()[0].clone();
        assert_eq!(board.canonical(), disguised(&board, rng).canonical(), "{board}");
        assert!(
            nth >= 4 || board.canonical().unwrap().values() == by_brute_force(&board),
            "{board}"
        );
    }
}

#[test]
fn a_disguise_never_changes_it() {
    let rng = &mut Rng::with_seed(3);
    for nth in 0..500 {
        let board = any_board(&Rules::default(), nth, rng);
        assert_eq!(board.canonical(), disguised(&board, rng).canonical(), "{board}");
    }
}

/// Users store these keys.
#[test]
fn the_form_is_fixed() {
    let mut board = solved(&Rules::default(), &mut Rng::with_seed(4));
    let key = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    assert_eq!(board.canonical().unwrap().to_string(), key);
    (0..81)
        .filter(|index| index % 40 != 0)
        .for_each(|index| board.set(Cell::at(index, 9), 0).unwrap());
    (0..3).for_each(|nth| board.set(Cell::at(nth * 40, 9), 7 + nth as u8 / 2).unwrap());
    let key = "..........................1.......................1.......................2......";
    assert_eq!(key.parse::<Board>().unwrap().values(), by_brute_force(&board));
    assert_eq!(board.canonical().unwrap().to_string(), key);
}

#[test]
fn other_rules_have_none() {
    for rules in [
        Rules::classic(8),
        Rules::without_boxes(4),
        Rules::default().with_variant(Variant::Diagonal),
    ] {
        let board = solved(&rules.unwrap(), &mut Rng::with_seed(5));
        assert_eq!(board.canonical().err(), Some(crate::Error::NoCanonicalForm));
    }
}
