use serde_json::json;

use crate::{CLASH, SOLUTION, run, sparse};

/// The rows of a 9×9 board, with r1c9 and r2c1 exchanged.
const MAP: &str =
    "AAAAAAAABABBBBBBBBCCCCCCCCCDDDDDDDDDEEEEEEEEEFFFFFFFFFGGGGGGGGGHHHHHHHHHIIIIIIIII";

fn units(arguments: &str, input: &str) -> Vec<String> {
    let lines = run(&format!("--json {arguments}"), input).column("violations");
    let violations = lines.as_array().unwrap().iter().flat_map(|list| list.as_array().unwrap());
    violations.map(|v| format!("{} {}", v["unit"].as_str().unwrap_or("sum"), v["number"])).collect()
}

#[test]
fn rules_come_from_options_keys_columns_and_lines() {
    let (corners, jigsaw) = (sparse(&[(8, '7'), (72, '7')]), sparse(&[(7, '7'), (9, '7')]));
    assert_eq!(units("--variant windoku,diagonal", &format!("{corners}\n")), ["diagonal 2"]);
    assert_eq!(
        units("", &json!({"variant": "diagonal", "puzzles": [corners]}).to_string()),
        ["diagonal 2"]
    );
    assert_eq!(
        units("", &format!("puzzle,variant\n{corners},classic\n{corners},diagonal\n")),
        ["diagonal 2"]
    );
    assert_eq!(units(&format!("--regions {MAP}"), &format!("{jigsaw}\n")), ["region 1"]);
    let digits: String = MAP.bytes().map(|letter| char::from(letter - 16)).collect();
    for input in [
        format!("{jigsaw}{MAP}\n"),
        format!("{jigsaw}{digits}\n"),
        format!("{jigsaw} {MAP}\n"),
        json!({"puzzle": jigsaw, "regions": MAP}).to_string(),
    ] {
        assert_eq!(units("", &input), ["region 1"], "{input}");
    }
}

/// Users store this form, so it must go on meaning this.
#[test]
fn the_json_form_is_fixed() {
    let record = json!({"puzzle": SOLUTION, "variant": [], "thermos": [], "cages": [
        {"sum": 3, "cells": ["r1c1", "r1c2"]}, {"sum": 15, "cells": ["r2c3", "r1c3"]}]});
    let expected =
        json!([[{"kind": "cage_sum", "number": 2, "sum": 15, "cells": ["r1c3", "r2c3"]}]]);
    assert_eq!(run("--json", &record.to_string()).column("violations"), expected);
}

#[test]
fn a_variant_never_passes_as_classic() {
    for (key, value, message) in [
        ("cages", json!([{"cells": ["r1c1"]}]), "cage 1 is not of the form"),
        ("cages", json!([{"sum": 3, "cells": ["r9c9", "r10c9"]}]), "r10c9 is off"),
        ("regions", json!("AB"), "expected 81 region symbols"),
    ] {
        let result = run("", &json!({"puzzle": SOLUTION, key: value}).to_string());
        assert!(result.status == 1 && result.out.contains(message), "{}", result.out);
    }
    for (key, value) in [
        ("variant", json!(["sandwich"])),
        ("variant", json!("killer")),
        ("Thermos", json!([["r1c1"]])),
        ("anti_knight", json!(true)),
    ] {
        let [solved, broken] =
            [SOLUTION, CLASH].map(|it| json!({"puzzle": it, key: value}).to_string());
        run("", &solved).assert_refused("not checked");
        run("", &broken).assert_failed("appears twice");
        assert_eq!(run("--ignore-unchecked", &solved).status, 0);
    }
    let vague =
        |puzzle: &str| json!({"puzzle": puzzle, "rules": "Red cells are prime."}).to_string();
    assert_eq!(run("", &vague(&".".repeat(81))).status, 0);
    assert_eq!(run("--require unique", &vague(SOLUTION)).status, 0);
    run("--require unique", &vague(&".".repeat(81))).assert_refused("several solutions");
    run("", &format!("{SOLUTION}{SOLUTION}")).assert_failed("found 162");
    let late = format!(r#"{{"puzzles": {:?}, "variant": "diagonal"}}"#, vec![SOLUTION; 60_000]);
    run("", &late).assert_refused("`variant` came too late");
    run("--regions AAB", SOLUTION).assert_refused("one symbol for each cell");
}

#[test]
fn a_saved_puzzle_keeps_its_entries_and_its_unchecked_rules() {
    let run = |arguments: &str, keys: &str| {
        let json = format!(r#"{{"puzzle": "..343412..434321", {keys}}}"#);
        run(arguments, &json)
    };
    assert_eq!(run("--require solved", r#""entries": "12......21......""#).status, 0);
    run("--all", r#""entries": "3...............""#)
        .assert_failed("in the entries: 3 appears twice");
    run("--all", r#""entries": "..1.............""#).assert_failed("the clue 3 was changed to 1");
    assert_eq!(run("--all", r#""entries": 3, "unchecked": [1, 2]"#).status, 0);

    run("--all", r#""unchecked": ["line"]"#).assert_refused("`line`");
    let weak = r#""unchecked": ["ruleset"], "sign": "weak""#;
    assert_eq!(run("--all", weak).status, 0);
    run("--require solvable", weak).assert_refused("several solutions");
    let ignored =
        run("--json", r#""title": "Sudoku X", "unchecked": ["Sudoku X"], "sign": "none""#);
    assert_eq!((ignored.status, &ignored.lines()[0]["unchecked"]), (0, &1.into()));
}
