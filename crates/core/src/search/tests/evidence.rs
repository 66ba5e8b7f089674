//! What a game and a setter are told, on seeded puzzles under many rules.

use std::{vec, vec::Vec};

use fastrand::Rng;

use crate::constraint::testing::random_constraint;
use crate::testing::{solved, thinned, varied};
use crate::{Board, Cell, Limit, Rules, Solutions, Solver, Variant};

/// A solved board. All but every third have some constraints.
fn solution(rng: &mut Rng) -> Board {
    let classic = solved(&Rules::classic([4, 6, 9][rng.usize(..3)]).unwrap(), rng);
    let constraints =
        Vec::from_iter((0..3 * rng.u8(..3)).map(|_| random_constraint(&classic, rng)));
    Board::new(classic.rules().clone().with_constraints(constraints).unwrap(), classic.values())
        .unwrap()
}

fn cells(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let size = board.size();
    (0..).map_while(move |index| Cell::from_index(index, size))
}

fn with(board: &Board, cells: impl IntoIterator<Item = Cell>, value: u8) -> Board {
    let mut board = board.clone();
    cells.into_iter().for_each(|cell| board.set(cell, value).unwrap());
    board
}

fn outcome(board: &Board) -> &'static str {
    Solver::new().solve(board).name()
}

#[test]
fn a_changed_clue_is_a_suspect_and_a_conflict_has_no_clue_to_spare() {
    let (rng, mut explained) = (&mut Rng::with_seed(1), 0);
    while explained < 60 {
        let puzzle = thinned(&solution(rng), 45, rng);
        let clues: Vec<_> = cells(&puzzle).filter(|&cell| puzzle.get(cell) != Some(0)).collect();
        let Some(&slip) = rng.choice(&clues) else { continue };
        let typed = with(&puzzle, [slip], rng.u8(1..=puzzle.size() as u8));
        let Some(why) = Solver::new().explain(&typed) else {
            assert_ne!(outcome(&typed), "none");
            continue;
        };
        explained += usize::from(typed.is_valid());
        let (suspects, conflict) = (why.suspects.unwrap(), why.conflict.unwrap());
        let frees = |board: &Board, cell: Cell| outcome(&with(board, [cell], 0)) != "none";
        assert!(
            clues.iter().filter(|&&cell| frees(&typed, cell)).eq(&suspects)
                && suspects.contains(&slip)
        );
        let core = with(&typed, clues.into_iter().filter(|cell| !conflict.contains(cell)), 0);
        assert!(
            outcome(&core) == "none" && conflict.iter().all(|&cell| frees(&core, cell)),
            "{typed}"
        );
        let fixes = why.fixes.unwrap();
        assert!(
            fixes.iter().all(|&(cell, value)| outcome(&with(&typed, [cell], value)) == "unique")
        );
        assert_eq!(
            fixes.contains(&(slip, puzzle.get(slip).unwrap())),
            outcome(&puzzle) == "unique"
        );
    }
}

#[test]
fn rules_with_no_solution_have_an_empty_conflict_and_a_spent_budget_has_none() {
    let rules = Rules::classic(4).unwrap().with_variant(Variant::AntiKing).unwrap();
    let board = Board::parse_with(rules, "1... .... .... ....").unwrap();
    let why = Solver::new().explain(&board).unwrap();
    assert_eq!((why.suspects, why.conflict), (Some(vec![]), Some(vec![])));
    let (empty, solver) = (Board::empty(Rules::default()).unwrap(), Solver::new().with_budget(0));
    let clash = with(&empty, [Cell::new(0, 0), Cell::new(0, 1)], 1);
    assert_eq!(solver.explain(&clash).unwrap().suspects, None);
    assert_eq!(solver.mistakes(&empty, &clash), Err(Limit::Budget));
    assert_eq!(Solver::new().mistakes(&clash, &empty), Ok(None));
}

#[test]
fn without_its_mistakes_a_board_is_solvable_and_each_one_spoils_it() {
    let (rng, mut found) = (&mut Rng::with_seed(2), 0);
    for _ in 0..150 {
        let solution = solution(rng);
        let puzzle = thinned(&solution, rng.u8(20..60), rng);
        let mut board = puzzle.clone();
        for cell in cells(&puzzle).filter(|&cell| puzzle.get(cell) == Some(0)) {
            let slip = rng.u8(1..=puzzle.size() as u8);
            let value = [slip, 0, 0, 0].get(rng.usize(..12)).copied().or(solution.get(cell));
            board.set(cell, value.unwrap()).unwrap();
        }
        let wrong = Solver::new().mistakes(&puzzle, &board).unwrap().unwrap();
        assert_ne!(outcome(&with(&board, wrong.clone(), 0)), "none");
        for &kept in &wrong {
            assert_eq!(
                outcome(&with(&board, wrong.iter().copied().filter(|&it| it != kept), 0)),
                "none"
            );
        }
        found += wrong.len();
    }
    assert!(found > 100);
    let (puzzle, board) =
        ("1... .... .... ....".parse().unwrap(), "2... .... .... ....".parse().unwrap());
    assert_eq!(Solver::new().mistakes(&puzzle, &board), Ok(Some(vec![Cell::new(0, 0)])));
}

#[test]
fn one_clue_tells_two_witnesses_apart() {
    let found = Solver::new().solve(&"..34 3412 ..43 4321".parse().unwrap());
    let (cell, value) = found.distinguishing_clue().unwrap();
    let has_it = found.witnesses().iter().map(|witness| witness.get(cell) == Some(value));
    assert!(has_it.eq([true, false]) && Solutions::None.distinguishing_clue().is_none());
}

#[test]
fn candidates_never_drop_a_value_that_a_solution_has_nor_offer_one_that_is_barred() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..300 {
        let solution = solution(rng);
        let board = thinned(&solution, rng.u8(..80), rng);
        let candidates = board.candidates();
        for cell in cells(&board) {
            assert!(
                candidates.of(cell).any(|value| Some(value) == solution.get(cell)),
                "{board:?}"
            );
            assert!(candidates.of(cell).all(|value| board.allows(cell, value)), "{board:?}");
        }
    }
}

#[test]
fn with_no_sums_a_blanks_candidates_are_what_it_allows_and_the_rest_have_blockers() {
    let rng = &mut Rng::with_seed(4);
    let knights = Rules::default().with_variant(Variant::AntiKnight);
    let all = [Rules::classic(1), Rules::with_boxes(3, 2), Rules::without_boxes(5), knights];
    for rules in all.into_iter().chain([64, 66, 130].map(Rules::classic)).map(Result::unwrap) {
        let board = thinned(&varied(&rules, rng), 40, rng);
        let candidates = board.candidates();
        for cell in cells(&board).filter(|&cell| board.get(cell) == Some(0)).take(20) {
            let values = 1..=board.size() as u8;
            assert!(candidates.of(cell).eq(values.filter(|&value| board.allows(cell, value))));
            let value = rng.u8(1..=board.size() as u8);
            let mut holders = rules.peers(cell);
            holders.retain(|&peer| board.get(peer) == Some(value));
            assert_eq!(board.blockers(cell, value), holders);
        }
    }
    assert_eq!(Rules::default().peers(Cell::new(4, 4)).len(), 20);
}

#[test]
fn candidates_respect_sums_at_any_size() {
    let row = |len| (0..len).map(|column| Cell::new(0, column));
    let offered = |size, sum, len| {
        let rules = Rules::classic(size).unwrap().with_cages([(sum, row(len))]).unwrap();
        Vec::from_iter(Board::empty(rules).unwrap().candidates().of(Cell::new(0, 0)))
    };
    assert_eq!(
        [offered(9, 7, 3), offered(9, 4, 2), offered(66, 131, 2)],
        [vec![1, 2, 4], vec![1, 3], vec![65, 66]]
    );
}

#[test]
#[cfg(feature = "serde")]
fn a_saved_board_keeps_its_rules() {
    let rng = &mut Rng::with_seed(5);
    let classic = || Rules::classic(4).unwrap();
    let layouts = [
        Rules::with_boxes(3, 2),
        Rules::without_boxes(5),
        Rules::without_boxes(6),
        Rules::classic(36),
        classic().with_regions("AAABCABBCCDBCDDD".chars()),
        classic().with_regions("AABBAABBCCDDCCDD".chars()),
        classic().with_partial_regions((0..16).map(|index| (index < 3).then_some(0))),
        classic().with_unit([Cell::new(0, 0), Cell::new(3, 3)]),
        Rules::default().with_variant(Variant::Windoku),
        Rules::default().with_variant(Variant::Diagonal),
    ];
    let mut boards = Vec::from_iter(layouts.map(|rules| varied(&rules.unwrap(), rng)));
    boards.extend((0..400).map(|_| thinned(&solution(rng), 50, rng)));
    for board in boards {
        let saved = serde_json::to_string(&board).unwrap();
        let loaded: Board = serde_json::from_str(&saved).unwrap();
        assert!(
            loaded.values() == board.values() && loaded.candidates() == board.candidates(),
            "{saved}"
        );
        assert!(loaded == board || saved.contains("PencilMarks"), "{saved}");
        assert_eq!(serde_json::to_string(&loaded).unwrap(), saved);
    }
}

#[test]
#[cfg(feature = "serde")]
fn loading_takes_the_released_keys_and_refuses_any_other() {
    use std::{format, string::ToString};

    let load = |keys: &str| {
        serde_json::from_str::<Board>(&format!(r#"{{"puzzle": "1..............1", {keys}}}"#))
    };
    assert!(!load(r#""variant": ["diagonal"]"#).unwrap().is_valid());
    assert!(!load(r#""cages": [{"sum": 2, "cells": ["r1c1"]}]"#).unwrap().is_valid());
    let diagonals = load(r#""size": 4, "diagonal-": true, "diagonal+": true"#).unwrap();
    assert_eq!(diagonals, load(r#""variant": "diagonal""#).unwrap());
    assert!(load(r#""regions": "AAABCABBCCDBCDDD", "thermos": []"#).unwrap().is_valid());
    for (keys, cause) in [
        (r#""thermos": [1]"#, r#"in "thermos": this key is not known"#),
        (r#""odd": [{"cell": "R5C1"}]"#, "off the 4×4 board"),
        (r#""box": "2x3""#, "no boxes"),
        (r#""thermometer": [{"lines": ["R1C1", "R1C2"]}]"#, "expected a list"),
        (r#""thermometer": [{}]"#, "expected an object with `lines`"),
        (r#""variant": "killer""#, "a killer needs"),
        (r#""variant": "jigsaw""#, "a jigsaw needs"),
    ] {
        assert!(load(keys).unwrap_err().to_string().contains(cause), "{keys}");
    }
}
