//! Suspects, conflicts and wrong entries, and boards that the library has saved.

use serde_json::json;
use sudoku_check::{Board, Cell, Constraint, Rule, Rules, Variant};

use crate::run;

/// It would be unique with a 2 for its 4.
const MISTYPED: &str = ".3...4...1.3..2.";
const UNIQUE: &str = "..3434122.434321";

#[test]
fn json_has_the_evidence_only_when_asked() {
    let text = "12....3...4.....";
    assert_eq!(run("--json --require unique", text).column("suspects"), json!([]));
    for command in ["--require unique", "audit"] {
        let found = run(&format!("{command} --json --explain"), text);
        let conflict = json!([["r1c1", "r1c2", "r2c3"]]);
        assert_eq!((found.status, found.column("conflict")), (1, conflict));
        assert!(!found.column("suspects")[0].as_array().unwrap().is_empty());
    }
    let spent = run("--json --explain --require unique --budget 0", text);
    assert_eq!(spent.column("suspects"), json!([null]));
    assert_eq!(spent.column("reason"), json!(["no value can go in r1c3"]));
}

#[test]
fn people_see_the_suspects_marked_and_a_change_that_mends_the_puzzle() {
    let found = run("--require unique", MISTYPED);
    assert!(found.out.contains("[3]") && found.out.contains("suspect"), "{}", found.out);
    assert!(found.out.contains("help: for one solution, change r2c2 from 4 to 2"), "{}", found.out);
}

#[test]
fn several_solutions_come_with_a_clue_that_tells_them_apart() {
    let found = run("--json --require unique", "..343412..434321");
    assert_eq!(found.column("distinguishing_clue"), json!([{"cell": "r1c1", "value": 1}]));
}

#[test]
fn wrong_entries_are_called_entries() {
    let played = format!(".1{}", &UNIQUE[2..]);
    let graded = format!("puzzle,response\n{UNIQUE},{played}\n");
    assert_eq!(run("grade --json --explain", &graded).column("mistakes"), json!([["r1c2"]]));
    assert!(run("grade --explain", &graded).out.contains("a wrong entry: r1c2"));
    let stored = graded.replace("response", "solution");
    assert_eq!(run("--json --explain", &stored).column("solution")[0]["mistakes"], json!(["r1c2"]));
}

#[test]
fn the_command_reads_a_saved_board_with_its_rules() {
    let corners = [Cell::new(0, 0), Cell::new(3, 3)];
    let classic = || Rules::classic(4).unwrap();
    let marks = Constraint::new(Rule::GivenPencilMarks).with_cells([corners[0]]).with_numbers([2]);
    for rules in [
        classic().with_variant(Variant::Diagonal),
        classic().with_unit(corners),
        classic().with_cages([(5, corners)]),
        classic().with_constraints([Constraint::new(Rule::Thermometer).with_line(corners)]),
        classic().with_constraints([marks]),
        Rules::with_boxes(3, 2),
        Rules::without_boxes(6),
    ] {
        let mut board = Board::empty(rules.unwrap()).unwrap();
        let other = if board.size() == 4 { corners[1] } else { Cell::new(2, 1) };
        board.set(corners[0], 1).and_then(|()| board.set(other, 1)).unwrap();
        let saved = serde_json::to_string(&board).unwrap();
        let found = run("--json --all", &saved);
        assert_eq!(found.column("status"), json!([board.status().name()]), "{saved}");
    }
}
