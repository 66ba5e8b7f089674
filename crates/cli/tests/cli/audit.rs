use serde_json::json;

use crate::{Folder, SOLUTION, puzzle, run};

const SET: &str = "puzzle,solution
.234341221434321,1234341221434321
.134342112434312,2134342112434312
.234341221434321,1234341221434312
.134342112434312,2134342112434312
..343412..434321,1234341221434321
.23.4.......1...,1234341221434321
11..............,1234341221434321
123,1234341221434321
";

#[test]
fn every_kind_of_finding_and_the_record_that_it_repeats() {
    let folder = Folder::with(&[("set", SET), ("train", "# a disguise\n..433421..344312\n")]);
    let result = folder.run("audit --json set --against train", "");
    let describe = |line: &serde_json::Value| {
        format!(
            "{} {} {}",
            line["index"],
            line["kind"].as_str().unwrap_or(""),
            line["repeats"]["line"]
        )
    };
    let expected = [
        "2 equivalent 2",
        "3 wrong_solution null",
        "3 duplicate 2",
        "4 duplicate 3",
        "5 multiple null",
        "5 leaked 2",
        "6 unsolvable null",
        "6 wrong_solution null",
        "7 invalid null",
        "7 wrong_solution null",
        "8 malformed null",
    ];
    let lines = result.lines();
    assert_eq!(lines[..lines.len() - 1].iter().map(describe).collect::<Vec<_>>(), expected);
    let summary = result.summary();
    assert_eq!([&summary["boards"], &summary["duplicates"], &summary["clean"]], [8, 2, 1]);
    assert_eq!(result.status, 1);
}

#[test]
fn where_a_disguise_or_a_leak_could_be_missed() {
    let folder = Folder::with(&[("good", SOLUTION), ("damaged", &SOLUTION[1..])]);
    let summary = folder.run("audit --json --box none good good", "").summary();
    assert_eq!((&summary["equivalents"], &summary["duplicates"]), (&json!(null), &json!(1)));
    assert_eq!(folder.run("audit --box none good", "").status, 0);
    assert_eq!(folder.run("audit --box none good --against good", "").status, 2);
    assert_eq!(folder.run("audit good --against damaged", "").status, 2);
    assert_eq!(run("audit --budget 0", &".".repeat(81)).status, 2);
}

#[test]
fn the_clean_file_is_whole_or_untouched_and_never_an_input() {
    let folder = Folder::with(&[("set", SET), ("out", "old"), ("one", &puzzle())]);
    let read = |name| std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    assert_eq!(folder.run("audit set absent --write-clean out", "").status, 2);
    assert_eq!(folder.run("audit one --against set --write-clean ./set", "").status, 2);
    let variant = json!({"puzzle": "1234341221434321", "cages": [{"sum": 1, "cells": ["r1c1"]}]});
    assert_eq!(folder.run("audit --write-clean out", &variant.to_string()).status, 2);
    assert_eq!((&*read("out"), &*read("set")), ("old", SET));

    folder.run("audit set --write-clean out", "");
    assert_eq!(read("out"), ".234341221434321,1234341221434321\n");
    folder.run("audit one --write-clean out.csv", "");
    assert_eq!(read("out.csv"), format!("puzzle,solution\n{},{SOLUTION}\n", puzzle()));
    assert_eq!(folder.run("audit out.csv", "").status, 0);
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 4);
}
