//! How rules bear on each other, and what must hold for all of them.

mod each_rule;

use std::string::{String, ToString};
use std::{vec, vec::Vec};

use fastrand::Rng;

use super::Constraint;
use super::testing::{any_constraint, random_constraint};
use crate::Rule::{self, *};
use crate::sort::distinct;
use crate::testing::{solved, thinned, varied};
use crate::{
    Batch, Board, Cell, Encoding, Error, Rules, Solutions, Solver, Variant, ViolationKind,
};

const SOLUTION: &str =
    "123456789 456789123 789123456 214365897 365897214 897214365 531642978 642978531 978531642";

/// Cells such as `11 12`, each a row and a column from 1.
fn cells(names: &str) -> Vec<Cell> {
    let cell = |name: &str| {
        Cell::new(name[..1].parse::<usize>().unwrap() - 1, name[1..].parse::<usize>().unwrap() - 1)
    };
    names.split(' ').map(cell).collect()
}

fn on(rule: Rule, names: &str) -> Constraint {
    Constraint::new(rule).with_cells(cells(names))
}

fn line(rule: Rule, names: &str) -> Constraint {
    Constraint::new(rule).with_line(cells(names))
}

fn under(constraints: impl IntoIterator<Item = Constraint>, board: &str) -> Board {
    let size = board.parse::<Board>().unwrap().size();
    let rules = Rules::classic(size).unwrap().with_constraints(constraints).unwrap();
    Board::parse_with(rules, board).unwrap()
}

/// An empty 9×9 board but for its first cells.
fn top(values: &str) -> String {
    std::format!("{values:.<81}")
}

fn sentences(board: &Board) -> Vec<String> {
    board.violations().map(|violation| violation.to_string()).collect()
}

#[test]
fn marks_lift_the_rules_around_them() {
    let (new, dot) = (Constraint::new, |rule| on(rule, "12 11"));
    assert!(under([new(Nonconsecutive), dot(Ratio)], &top("12")).is_valid());
    assert!(under([new(NegativeRatio), dot(Difference)], &top("12")).is_valid());
    let triple = [new(NegativeRatio), on(Ratio, "88 89").with_numbers([3])];
    assert!(under(triple.clone(), &top("12")).is_valid() && !under(triple, &top("13")).is_valid());
    assert!(under([new(NegativeXv), dot(Xv).with_numbers([5])], &top("14")).is_valid());
    assert!(!under([new(NegativeXv), dot(Xv)], &top("14")).is_valid());
    assert!(under([on(Maximum, "11"), on(Maximum, "12")], &top("89")).is_valid());
}

#[test]
fn each_line_is_one_violation_under_the_number_of_its_constraint() {
    let forked = line(Thermometer, "11 12").with_line(cells("11 21"));
    let board = under([line(Thermometer, "99 98"), forked], &top("54.......3"));
    let kind = ViolationKind::Rule { rule: Thermometer, index: Some(1) };
    let found: Vec<_> =
        board.violations().map(|it| (it.kind(), Vec::from_iter(it.cells()))).collect();
    assert_eq!(found, [(kind, cells("11 12")), (kind, cells("11 21"))]);
}

#[test]
fn a_bulb_spells_large_values_in_full() {
    let rules = Rules::classic(16).unwrap();
    let shaft = (0..16).map(|row| Cell::new(row, 1));
    let rules = rules.with_constraints([on(Arrow, "11 12").with_line(shaft)]).unwrap();
    let mut board = Board::new(rules, &[0; 256]).unwrap();
    board.set(Cell::new(0, 1), 12).unwrap();
    assert!(board.allows(Cell::new(0, 0), 2) && !board.allows(Cell::new(0, 0), 3));
}

#[test]
fn the_regions_may_come_after_the_constraints_that_use_them() {
    let (map, lines) = (|| "AAABCABBCCDBCDDD".chars(), [line(RegionSumLine, "11 12 13 14")]);
    let rules = Rules::classic(4).unwrap();
    let first = rules.clone().with_regions(map()).unwrap().with_constraints(lines.clone());
    assert_eq!(first, rules.with_constraints(lines).unwrap().with_regions(map()));
    assert!(!Board::parse_with(first.unwrap(), "1423 .... .... ....").unwrap().is_valid());
}

#[test]
fn a_run_of_a_loop_may_pass_its_start() {
    // Box 1 has 7 and 3, at the two ends of the list, and box 2 has 4 and 6.
    let ring = line(RegionSumLine, "13 14 24 23 13");
    assert!(under([ring], &top("..74.......36")).is_valid());
}

#[test]
fn equal_rules_are_equal_in_any_order() {
    let rng = &mut Rng::with_seed(1);
    let solution: Board = SOLUTION.parse().unwrap();
    for _ in 0..50 {
        let mut all = Vec::from_iter((0..12).map(|_| random_constraint(&solution, rng)));
        let forward = Rules::default().with_constraints(all.clone()).unwrap();
        rng.shuffle(&mut all);
        let one_by_one =
            all.into_iter().try_fold(Rules::default(), |rules, it| rules.with_constraints([it]));
        assert_eq!(forward.sorted(), one_by_one.unwrap().sorted());
    }
    let diagonals = [RisingDiagonal, FallingDiagonal].map(Constraint::new);
    assert_eq!(
        Rules::default().with_constraints(diagonals),
        Rules::default().with_variant(Variant::Diagonal)
    );
}

#[test]
fn constraints_that_make_no_sense_are_named() {
    let cause =
        |constraint| Rules::default().with_constraints([constraint]).unwrap_err().to_string();
    let off_board = Constraint::new(Renban).with_line([Cell::new(9, 0)]);
    assert_eq!(cause(off_board), "in `renban` 1: r10c1 is off the 9×9 board");
    assert_eq!(cause(on(Ratio, "11")), "`ratio` 1 needs two cells");
    assert_eq!(cause(on(Odd, "11").with_numbers([1])), "`odd` 1 needs no number");
    assert!(cause(on(Arrow, "11").with_line(cells("12 13"))).contains("start in its bulb"));
    assert!(cause(on(Quadruple, "11").with_numbers([10])).contains("values from 1"));
    assert!(cause(Constraint::new(XSum).outside(-1, -1)).contains("beside a row"));
    assert!(cause(on(KillerCage, "11 12").with_numbers([18])).contains("cannot add up to 18"));
    let many = Rules::default().with_constraints(vec![on(Odd, "11"); Constraint::MOST_LISTED]);
    assert_eq!(many, Err(Error::TooManyConstraints));
}

#[test]
fn no_part_of_a_true_solution_is_called_broken() {
    let rng = &mut Rng::with_seed(2);
    for size in [4, 6, 9, 12].repeat(100) {
        let solution = solved(&Rules::classic(size).unwrap(), rng);
        let constraint = random_constraint(&solution, rng);
        let rules = solution.rules().clone().with_constraints([constraint.clone()]).unwrap();
        let solution = Board::new(rules, solution.values()).unwrap();
        for _ in 0..10 {
            let (part, cell) =
                (thinned(&solution, rng.u8(..100), rng), Cell::at(rng.usize(..size * size), size));
            assert!(part.is_valid(), "{constraint:?} on {part}");
            assert!(part.allows(cell, solution.get(cell).unwrap()), "{constraint:?} on {part}");
        }
    }
}

#[test]
fn two_filled_cells_that_contradict_a_form_are_noticed() {
    let (rng, mut contradictions) = (&mut Rng::with_seed(3), 0);
    for &rule in Rule::ALL.repeat(150).iter() {
        let rules = Rules::classic(4).unwrap().with_constraints([any_constraint(rule, 4, rng)]);
        let forms: Vec<_> = rules.iter().flat_map(Rules::forms).collect();
        let Some(form) = rng.choice(forms) else { continue };
        let (mut cells, mut values) = (form.cells(), [0; 16]);
        if distinct(&cells).len() < cells.len() {
            continue;
        }
        rng.shuffle(&mut cells);
        let (filled, blanks) = cells.split_at(cells.len().min(2));
        filled.iter().for_each(|&cell| values[cell] = rng.u8(1..=4));
        let can_be_filled = (0..1 << (2 * blanks.len())).any(|choice: u32| {
            let mut full = values;
            blanks
                .iter()
                .zip(0..)
                .for_each(|(&cell, nth)| full[cell] = (choice >> (2 * nth) & 3) as u8 + 1);
            form.broken(&full, 4).is_none()
        });
        assert!(can_be_filled || form.broken(&values, 4).is_some(), "{form:?} on {values:?}");
        contradictions += usize::from(!can_be_filled);
    }
    assert!(contradictions > 500);
}

#[test]
fn a_value_is_allowed_just_when_it_keeps_a_valid_board_valid() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..300 {
        let solution = solved(&Rules::classic(6).unwrap(), rng);
        let rules = solution.rules().clone().with_constraints([random_constraint(&solution, rng)]);
        let board = Board::new(rules.unwrap(), thinned(&solution, 30, rng).values()).unwrap();
        for (cell, value) in (0..36).map(|index| (Cell::at(index, 6), rng.u8(1..=6))) {
            let mut changed = board.clone();
            changed.set(cell, value).unwrap();
            assert_eq!(board.allows(cell, value), changed.is_valid(), "{:?}", board.rules());
        }
    }
}

#[test]
fn a_fault_elsewhere_on_a_line_does_not_count_against_a_value() {
    let board = under([line(Thermometer, "11 12 13 14 15")], &top("32.6"));
    assert!(board.allows(Cell::new(0, 4), 7) && !board.allows(Cell::new(0, 4), 5));
}

#[test]
fn no_shortcut_takes_the_units_for_all_the_rules() {
    let rng = &mut Rng::with_seed(5);
    // The vector kernels, the bit sets, and the loop for the largest boards.
    for size in [4, 9, 16, 64] {
        let classic = Rules::classic(size).unwrap();
        let rules = classic.clone().with_constraints([line(Thermometer, "11 12")]).unwrap();
        let boards: Vec<_> = (0..40).map(|_| varied(&classic, rng)).collect();
        let fails = |board: &Board| match board.values()[..2] {
            [_, 1] => true,
            [first, second] => {
                usize::from(first) == size || (first >= second && second > 0) || !board.is_valid()
            }
            _ => unreachable!(),
        };
        let expected: Vec<_> = (0..boards.len()).filter(|&nth| fails(&boards[nth])).collect();
        assert!(expected.iter().any(|&nth| boards[nth].is_valid()));
        let batch = Batch::new(&rules, Encoding::VALUES);
        assert!(batch.failures(boards.iter().map(Board::values)).eq(expected));
        for board in &boards {
            assert_eq!(
                Board::new(rules.clone(), board.values()).unwrap().is_valid(),
                !fails(board)
            );
        }
    }
    let board = under([line(Thermometer, "11 12")], &top(".5"));
    assert!(board.allows(Cell::new(0, 0), 4) && !board.allows(Cell::new(0, 0), 6));
    assert_eq!(board.canonical(), Err(Error::NoCanonicalForm));
    let two_ways = "..34 3412 ..43 4321";
    let solution = under([line(Thermometer, "12 11")], "2134 3412 1243 4321");
    let found = Solver::new().solve(&under([line(Thermometer, "12 11")], two_ways));
    assert_eq!(found, Solutions::Unique(solution));
}
