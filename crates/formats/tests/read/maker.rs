//! The puzzles of Sudoku Maker, and those in SudokuPad's own form.

use serde_json::{Value, json};

use crate::*;

/// A constraint, clues that break it and nothing else, and values for the same cells that do not.
const TYPES: &[(&str, &str, &str)] = &[
    ("10", "r1c1=1 r5c5=1", "12"),
    ("11", "r1c9=1 r5c5=1", "12"),
    ("12", "r3c3=1 r4c4=1", "12"),
    ("13", "r3c3=1 r4c5=1", "12"),
    ("14", "r1c2=1 r4c8=1", "12"),
    ("15", "r1c1=1 r1c2=2", "13"),
    ("100, 'cells': [11]", "r2c3=1", "2"),
    ("101, 'cells': [11]", "r2c3=2", "1"),
    ("102, 'cells': [11]", "r2c3=4 r2c4=5", "54"),
    ("103, 'cells': [11]", "r2c3=5 r2c4=4", "45"),
    ("200, 'clues': [{'edge': 20, 'value': 1}]", "r2c2=1 r2c3=3", "12"),
    ("200, 'clues': [{'edge': 29, 'value': 2}]", "r2c3=1 r3c3=2", "13"),
    ("200, 'clues': [], 'negative': [1]", "r1c1=2 r1c2=3", "24"),
    ("201, 'clues': [{'edge': 29, 'value': 3}]", "r2c3=1 r3c3=2", "13"),
    ("201, 'clues': [], 'negative': [2]", "r1c1=2 r1c2=4", "23"),
    ("202, 'clues': [{'edge': 20, 'value': 10}]", "r2c2=1 r2c3=4", "19"),
    ("202, 'clues': [{'edge': 20, 'value': 5}]", "r2c2=1 r2c3=9", "14"),
    ("202, 'clues': [], 'negative': [5, 10]", "r1c1=1 r2c1=4", "15"),
    ("300, 'thermometers': [[2, 12]]", "r1c3=5 r2c4=5", "45"),
    ("300, 'thermometers': [[2, 12]], 'slow': true", "r1c3=5 r2c4=4", "55"),
    ("301, 'cages': [{'cells': [11, 12], 'value': 5}]", "r2c3=1 r2c4=3", "14"),
    ("301, 'cages': [{'cells': [2, 12], 'value': 0}]", "r1c3=1 r2c4=1", "12"),
    ("302, 'groups': [[0, 1], [30, 31]]", "r1c2=1 r4c5=2", "11"),
    ("303, 'clues': [{'corner': 12, 'digits': [9]}]", "r1c2=1 r1c3=2 r2c2=3 r2c3=4", "1239"),
    ("305, 'cells': [2, 12]", "r1c3=1 r2c4=1", "12"),
    ("400, 'lines': [[11, 12]]", "r2c3=1 r2c4=3", "21"),
    ("401, 'lines': [[11, 12]], 'minDifference': 4", "r2c3=1 r2c4=4", "15"),
    ("402, 'lines': [[2, 3, 12]]", "r1c3=1 r2c4=2", "11"),
    ("403, 'lines': [[0, 1, 2]]", "r1c1=1 r1c2=5 r1c3=3", "135"),
    ("404, 'lines': [[1, 2, 3]]", "r1c2=1 r1c3=2 r1c4=4", "123"),
    ("406, 'lines': [[0, 1, 2]], 'groups': [14, 112, 896]", "r1c1=1 r1c2=2 r1c3=9", "147"),
    ("406, 'lines': [[0, 1, 2]], 'groups': [146, 292, 584]", "r1c1=1 r1c2=4 r1c3=8", "123"),
    ("407, 'lines': [[0, 1, 2]]", "r1c1=2 r1c2=4 r1c3=7", "297"),
    (
        "408, 'bulbsWithArrows': [{'bulbCells': [0], 'arrows': [[0, 1, 2]]}]",
        "r1c1=4 r1c2=1 r1c3=2",
        "312",
    ),
    ("409, 'lines': [[0, 1, 2]]", "r1c1=1 r1c2=4 r1c3=2", "132"),
    ("500, 'clues': [{'outerCell': 3, 'value': 5, 'diagonal': 1}]", "r1c2=1 r2c1=3", "14"),
    ("500, 'clues': [{'outerCell': 7, 'value': 5, 'diagonal': -1}]", "r1c8=1 r2c9=3", "14"),
    ("500, 'clues': [{'outerCell': 113, 'value': 5, 'diagonal': -1}]", "r9c2=1 r8c1=3", "14"),
    ("500, 'clues': [{'outerCell': 33, 'value': 5, 'diagonal': 1}]", "r2c1=1 r1c2=3", "14"),
    ("501, 'clues': [{'outerCell': 22, 'value': 5}]", "r2c1=1 r2c2=4 r2c3=9", "159"),
    ("502, 'clues': [{'outerCell': 112, 'value': 5}]", "r9c2=2 r8c2=4", "23"),
    ("503, 'clues': [{'outerCell': 32, 'value': 2}]", "r2c9=9 r2c8=1", "19"),
    ("600, 'cells': [11]", "r2c3=5 r5c3=1", "52"),
    ("601, 'cells': [11]", "r2c3=5 r2c5=1", "53"),
];

fn parsed(text: &str) -> Value {
    serde_json::from_str(&text.replace('\'', "\"")).unwrap()
}

/// A saved puzzle with boxes, these `clues`, and constraints that each start with their type.
fn saved(clues: &str, constraints: &[&str]) -> Value {
    let mut cells = vec![json!({}); 81];
    for clue in clues.split_whitespace() {
        let digit = |at: usize| usize::from(clue.as_bytes()[at] - b'0');
        cells[digit(1) * 9 + digit(3) - 10] = json!({"value": digit(5), "given": true});
    }
    let boxes: Vec<_> = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3).collect();
    let mut all = vec![json!({"type": 0}), json!({"type": 1, "regions": boxes})];
    all.extend(constraints.iter().map(|constraint| parsed(&format!("{{'type': {constraint}}}"))));
    json!({"formatVersion": "1.5.0", "puzzle": {"cells": cells, "constraints": all}})
}

fn link(saved: &Value) -> String {
    let packed = lz_str::compress_to_encoded_uri_component(&saved.to_string());
    format!("https://sudokumaker.app/?puzzle={packed}")
}

fn scl(text: &str) -> String {
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text))
}

fn record(text: &str) -> Record {
    let mut options = Options::default();
    options.ignore_unchecked = true;
    Reader::new(text.as_bytes(), options).read_all().unwrap().remove(0)
}

fn is_valid(saved: &Value) -> bool {
    let [linked, filed] = [link(saved), saved.to_string()].map(|text| record(&text));
    assert_eq!(**linked.puzzle().unwrap(), **filed.puzzle().unwrap());
    assert!(linked.unchecked().is_empty(), "{:?}", linked.unchecked());
    linked.puzzle().unwrap().is_valid()
}

#[test]
fn each_type_is_its_rule_on_its_cells() {
    for &(constraint, wrong, right) in TYPES {
        let right = wrong.split(' ').zip(right.chars());
        let right: String = right.map(|(clue, value)| format!("{}{value} ", &clue[..5])).collect();
        assert!(!is_valid(&saved(wrong, &[constraint])), "{constraint}");
        assert!(is_valid(&saved(&right, &[constraint])), "{constraint}");
        assert!(is_valid(&saved(wrong, &[&format!("{constraint}, 'disabled': true")])));
    }
}

#[test]
fn what_means_anything_else_is_unchecked_by_name() {
    let dot = "201, 'clues': [{'edge': 20, 'value': 2}], 'overrideNegativeDifferences': false";
    for (constraints, name) in [
        (&["504, 'clues': [{'outerCell': 3, 'value': 1}]"][..], "numbered rooms"),
        (&["1000, 'definition': {'code': 'loop()'}"], "custom code"),
        (&["2000, 'lines': [[{'x': 1, 'y': 1}]]"], "cosmetic lines"),
        (&["404, 'lines': [[1, 2, 3]], 'singleRegionTotals': true"], "region sum lines"),
        (&["406, 'lines': [[0, 1]], 'groups': [682, 340]"], "entropic lines"),
        (&["202, 'clues': [], 'negative': [5]"], "XV"),
        (&["200, 'clues': [], 'negative': [1]", dot], "difference dots"),
        (&["400, 'lines': [[0, 1]], 'step': 2"], "renban lines"),
        (&["777"], "constraint type 777"),
    ] {
        let link = link(&saved("", constraints));
        assert_eq!(record(&link).unchecked(), [name]);
        assert!(read(&link)[1].contains("<ignore-unchecked>"), "{name}");
    }
    assert!(is_valid(&saved("", &["504, 'clues': []", "4000, 'cells': [1]"])));
}

#[test]
fn plain_values_are_entries_and_boxes_are_a_constraint() {
    let mut puzzle = saved("r1c1=1", &[]);
    puzzle["puzzle"]["cells"][10] = json!({"value": 1});
    let boxed = record(&link(&puzzle));
    assert_eq!(boxed.puzzle().unwrap().to_string(), format!("1{}", ".".repeat(80)));
    assert!(!boxed.entries().unwrap().is_valid());
    puzzle["puzzle"]["constraints"] = json!([{"type": 0}]);
    assert!(record(&link(&puzzle)).entries().unwrap().is_valid());
}

#[test]
fn a_custom_board_is_no_sudoku_unless_it_says_so() {
    let custom = |constraints: &[&str], width: u8| {
        let mut puzzle = saved("", constraints);
        (puzzle["puzzle"]["type"], puzzle["puzzle"]["width"]) = (json!("custom"), json!(width));
        read(link(&puzzle))
    };
    assert_eq!(custom(&["2003"], 9), [".".repeat(81)]);
    assert_like(custom(&[], 9), &["no rule for its rows and columns"]);
    assert_like(custom(&["2003"], 11), &["not square"]);

    let mut newer = saved("", &[]);
    let whole = link(&newer);
    assert_like(read(&whole[..whole.len() - 30]), &["cut short"]);
    newer["formatVersion"] = json!("2.0.0");
    assert_like(read(link(&newer)), &["version `2.0.0` of Sudoku Maker"]);
}

#[test]
fn both_dialects_of_scl_say_the_same() {
    let regions = "[[[0,0],[0,1],[0,2],[1,0]],[[0,3],[1,1],[1,2],[1,3]],\
                   [[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]";
    let short = format!(
        "{{cs:50,ce:[[,{{v:2}},,],[,,,],[,,,],[,,,]],re:{regions},\
         ca:[{{ce:[[0,1],[0,2]],v:5,unique:t}},{{v:'title: It\\'s one'}}]}}"
    );
    let long = json!({
        "cellSize": 50, "regions": parsed(regions), "metadata": {"title": "It's one"},
        "cells": [[{}, {"value": 2}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}]],
        "cages": [{"cells": [[0, 1], [0, 2]], "value": "5", "unique": true}],
    });
    for text in [scl(&short), scl(&long.to_string()), long.to_string()] {
        let record = record(&text);
        let board = record.puzzle().unwrap();
        assert_eq!((&*board.to_string(), record.title()), (".2..............", Some("It's one")));
        assert!(record.unchecked().is_empty(), "{:?}", record.unchecked());
        let allows = |row, column, value| board.allows(Cell::new(row, column), value);
        assert!(allows(0, 2, 3) && !allows(0, 2, 4) && !allows(1, 0, 2) && allows(1, 2, 2));
    }
}

#[test]
fn the_drawings_of_scl_are_never_guessed_at() {
    let puzzle = |more| scl(&format!("{{cs:50,ce:[[{{v:1}},,,],[,,,],[,,,],[,,,]],{more}}}"));
    for (more, sign) in [
        ("l:[{wp:[[0.5,0.5],[3.5,3.5]]}]", "drawn lines"),
        ("ca:[{ce:[[0,0],[0,1]],v:3}]", "cage"),
        ("global:['nonconsecutive']", "nonconsecutive"),
    ] {
        assert_eq!(record(&puzzle(more)).unchecked(), [sign]);
    }
    let wrong = puzzle("metadata:{solution:'2134341212434321'}");
    assert_eq!(failures(wrong).len(), 1);
    assert_eq!(passes(puzzle("metadata:{solution:'1234341221434321'}")), 1);
}
