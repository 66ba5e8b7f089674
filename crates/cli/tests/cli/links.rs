//! What the three commands say of f-puzzles puzzles.

use serde_json::{Value, json};

use crate::{Folder, run};

const RIGHT: &str = "2134341212434321";
/// It breaks the thermometer alone.
const WRONG: &str = "1234341221434321";

/// A puzzle that only its thermometer makes unique, with `entries` and the members of `extra`.
fn puzzle(entries: &str, extra: Value) -> Value {
    let cell = |(clue, entry): (char, char)| match (clue.to_digit(10), entry.to_digit(10)) {
        (Some(value), _) => json!({"value": value, "given": true}),
        (_, Some(value)) => json!({"value": value}),
        _ => json!({}),
    };
    let entries = entries.chars().chain(std::iter::repeat('.'));
    let cells: Vec<_> = "..343412..434321".chars().zip(entries).map(cell).collect();
    let (grid, thermometer) =
        (Vec::from_iter(cells.chunks(4)), json!([{"lines": [["R1C2", "R1C1"]]}]));
    let mut puzzle = json!({"size": 4, "grid": grid, "thermometer": thermometer});
    puzzle.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    puzzle
}

fn link(puzzle: &Value) -> String {
    format!("https://sudokupad.app/fpuzzles{}", lz_str::compress_to_base64(&puzzle.to_string()))
}

fn drawn() -> Value {
    json!({"line": [{"lines": [["R1C1", "R2C2"]]}]})
}

#[test]
fn a_link_is_an_argument_and_its_prose_changes_no_verdict() {
    let link = link(&puzzle("", json!({"ruleset": "Normal rules apply."})));
    let found = run(&format!("--require unique --json --all {link}"), "");
    assert_eq!((found.status, found.column("unchecked")), (0, json!([["ruleset"]])));
    assert_eq!(found.summary()["unchecked"], 1);
    for command in ["", "audit"] {
        assert!(run(command, &link).out.contains("unchecked: 1 record"), "{command}");
    }
    let found = run("https://sudokupad.app/abc123", "");
    assert!(found.status == 1 && found.out.contains("needs the network"));
}

#[test]
fn entries_are_checked_with_the_clues() {
    let wrong = puzzle("12", json!({})).to_string();
    let violation = json!({"kind": "rule", "rule": "thermometer", "number": 1, "message": "thermometer 1 does not rise from r1c2 (2) to r1c1 (1)",
        "cells": ["r1c1", "r1c2"]});
    let entries =
        json!({"board": "12343412..434321", "status": "invalid", "violations": [violation]});
    let found = run("--json", &wrong);
    assert_eq!((found.status, found.column("entries")), (1, json!([entries])));
    assert_eq!(found.column("board"), json!(["..343412..434321"]));
    let text = run("", &wrong).out;
    assert!(text.contains("in the entries: thermometer 1 does not rise from r1c2 (2) to r1c1 (1)"));
    assert!(text.contains("[1][2]"), "{text}");
    assert_eq!(run("audit --json", &wrong).summary()["wrong_solutions"], 1);
    let status = |entries| run("--require solved", &puzzle(entries, json!({})).to_string()).status;
    assert_eq!([status("21"), status(RIGHT)], [1, 0]);
}

#[test]
fn a_drawing_withholds_every_verdict_but_a_broken_rule() {
    let text = link(&puzzle("", drawn()));
    for command in ["", "--require solved", "--require unique", "audit"] {
        let found = run(command, &text);
        assert!(
            found.status == 2
                && found.err.contains("`line`")
                && found.err.contains("--ignore-unchecked")
        );
    }
    assert_eq!(run("--json", &text).column("passed"), json!([false]));
    assert_eq!(run("--require unique --ignore-unchecked", &text).status, 0);
    run("", &link(&puzzle("12", drawn()))).assert_failed("thermo");
    run("", &format!("{text},{WRONG}")).assert_failed("thermo");
}

#[test]
fn answers_are_graded_by_the_rules_in_the_link() {
    let (plain, with_drawing) =
        (link(&puzzle("", json!({"solution": RIGHT}))), link(&puzzle("", drawn())));
    let mut own_reply = puzzle("", json!({"id": 7}));
    own_reply["response"] = RIGHT.into();
    let records = [
        json!({"puzzle": plain, "response": RIGHT}),
        json!({"puzzle": plain, "response": WRONG}),
        json!({"puzzle": plain, "response": plain}),
        json!({"puzzle": format!("Solve {plain} now."), "response": WRONG}),
        json!({"puzzle": "..343412..434321", "source": plain, "response": WRONG}),
        own_reply,
    ];
    let found = run("grade --json --all", &records.map(|record| record.to_string()).join("\n"));
    let verdicts = ["correct", "invalid", "no_answer", "invalid", "invalid", "correct"];
    assert_eq!(found.column("verdict"), json!(verdicts), "{}", found.err);
    let table = format!("puzzle,source,response\n..343412..434321,{plain},{WRONG}\n");
    run("grade", &table).assert_failed("invalid");

    for (answer, status) in [(RIGHT, 2), (WRONG, 1)] {
        let beside = run("grade --json", &format!("puzzle,response\n{with_drawing},{answer}"));
        let apart = Folder::with(&[("answers", answer)])
            .run("grade --json --answers answers", &with_drawing);
        for found in [beside, apart] {
            let summary = found.summary();
            assert_eq!(
                (found.status, &summary["correct"], &summary["unchecked"]),
                (status, &json!(0), &json!(1))
            );
        }
    }
}

#[test]
fn an_audit_tells_puzzles_apart_by_their_rules_in_any_order() {
    let marked = |cells: [&str; 2]| {
        link(&puzzle("", json!({"even": cells.map(|cell| json!({"cell": cell}))})))
    };
    let links = [marked(["R1C1", "R1C4"]), marked(["R1C4", "R1C1"]), marked(["R1C1", "R2C2"])];
    let summary = run("audit --json", &links.join("\n")).summary();
    assert_eq!((&summary["boards"], &summary["duplicates"]), (&json!(3), &json!(1)));
}
