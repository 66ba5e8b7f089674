//! What the loader of saved boards takes, and what it refuses.

#![cfg(feature = "serde")]

use serde_json::{Value, json};
use sudoku_check::{Board, Rules};

fn load(stored: Value) -> Result<Board, String> {
    serde_json::from_value(stored).map_err(|error| error.to_string())
}

/// A 4×4 grid of f-puzzles, which is empty but for its `first` cell.
fn grid(first: Value) -> Value {
    let mut rows = vec![vec![json!({}); 4]; 4];
    rows[0][0] = first;
    json!(rows)
}

#[test]
fn a_map_of_regions_has_many_spellings() {
    let map = "AAABCABBCCDBCDDD";
    let jigsaw = Rules::classic(4).unwrap().with_regions(map.chars()).unwrap();
    let words = Vec::from_iter(map.chars().map(|label| format!("region {label}")));
    for regions in [
        json!("AAAB CABB CCDB CDDD"),
        json!(["AAAB", "CABB", "CCDB", "CDDD"]),
        json!(map.as_bytes().chunks(4).collect::<Vec<_>>()),
        json!(words),
    ] {
        let board = load(json!({"puzzle": ".".repeat(16), "regions": regions}));
        assert_eq!(board.unwrap().rules(), &jigsaw, "{regions}");
    }
}

#[test]
fn styles_notes_and_nulls_change_nothing() {
    let plain = json!({"size": 4, "grid": grid(json!({})), "odd": [{"cell": "R1C1"}]});
    let styled = json!({
        "size": 4, "grid": grid(json!({"centerPencilMarks": [1]})), "negative": ["foglight"],
        "odd": [{"cell": "R1C1", "baseC": "#CFCFCF", "direction": null}],
    });
    assert_eq!(load(styled).unwrap(), load(plain).unwrap());
}

#[test]
fn nothing_that_may_hold_a_rule_is_passed_over() {
    for (mut stored, cause) in [
        (json!({"odd": [{"cell": "R1C1", "liar": true}]}), "odd.liar"),
        (json!({"negative": ["difference"]}), "negative"),
        (json!({"cages": [{"sum": 1, "cells": ["r1c1"], "op": "×"}]}), "cages.op"),
        (json!({"sandwiches": {"r1": 0}}), "sandwiches"),
        (json!({"grid": grid(json!({"c": "#FFA0A0"}))}), r#""c""#),
        (json!({"grid": grid(json!({"value": 1}))}), "not given"),
        (json!({"grid": grid(json!({"region": null})), "regions": "AABBAABBCCDDCCDD"}), "regions"),
    ] {
        stored["size"] = json!(4);
        assert!(load(stored).unwrap_err().contains(cause), "{cause}");
    }
}
