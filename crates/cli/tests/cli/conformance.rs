//! The cases that Rust, the command and Python must all agree on.

use serde_json::{Value, json};
use sudoku_check::{Grade, Require, Solver};
use sudoku_check_formats::{Options, find_answer, parse};

use crate::run;

fn cases() -> Vec<Value> {
    let text = std::fs::read_to_string("../../conformance/cases.jsonl").unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_holds(case: &Value, found: &Value) {
    for key in ["status", "violations", "search", "verdict"] {
        assert_eq!(found[key], case[key], "{key} of {case}");
    }
}

#[test]
fn through_the_libraries() {
    for case in cases() {
        let mut options = Options::default();
        options.variants.extend(
            case["variant"].as_str().map(|name| name.parse::<sudoku_check::Variant>().unwrap()),
        );
        options.regions = case["regions"].as_str().map(String::from);
        let found = parse(case["puzzle"].as_str().unwrap(), &options).map_or(
            json!({"status": "malformed"}),
            |puzzle| {
                let report = Solver::new().check(&puzzle, Require::Unique);
                let name = |v: sudoku_check::Violation| {
                    v.cells()
                        .fold(v.kind().name().to_owned(), |name, cell| format!("{name} {cell}"))
                };
                let grade = |reply| {
                    Grade::new(&puzzle, find_answer(reply, &puzzle).as_ref(), None).verdict.name()
                };
                json!({
                    "status": report.status.name(),
                    "violations": puzzle.violations().map(name).collect::<Vec<_>>(),
                    "search": report.search.map(|search| search.name()),
                    "verdict": case["response"].as_str().map(grade),
                })
            },
        );
        assert_holds(&case, &found);
    }
}

#[test]
fn through_the_command() {
    for case in cases() {
        let mut found = run("--json --all --require unique", &case.to_string()).lines().remove(0);
        for violation in found["violations"].as_array_mut().into_iter().flatten() {
            let words =
                [&violation["kind"]].into_iter().chain(violation["cells"].as_array().unwrap());
            *violation =
                words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ").into();
        }
        if case["response"].is_string() {
            found["verdict"] =
                run("grade --json --all", &case.to_string()).column("verdict")[0].take();
        }
        assert_holds(&case, &found);
    }
}
