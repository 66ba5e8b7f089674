//! The cases that Rust, the command and Python must all agree on.
//!
//! Each runs as it is written, and again with its puzzle as lists and its reply in a chat.

use serde_json::{Value, json};
use sudoku_check::{Board, Grade, Require, Solver, Variant, Violation};
use sudoku_check_formats::objects::{Numbering, Object, ObjectReader};
use sudoku_check_formats::{Options, parse};

use crate::run;

fn cases() -> Vec<Value> {
    let text = std::fs::read_to_string("../../conformance/cases.jsonl").unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn in_each_form() -> impl Iterator<Item = Value> {
    cases().into_iter().flat_map(|case| {
        let mut nested = case.clone();
        let cells: Vec<_> = case["puzzle"].as_str().unwrap().chars().collect();
        nested["puzzle"] = json!(Vec::from_iter(cells.chunks(cells.len().isqrt())));
        if let Some(text) = case["response"].as_str() {
            nested["response"] = json!([
                {"role": "user", "content": "Solve it."},
                {"role": "assistant", "content": [{"type": "text", "text": text}]},
            ]);
        }
        [case, nested]
    })
}

fn assert_holds(case: &Value, found: &Value) {
    for key in ["status", "violations", "search", "verdict"] {
        assert_eq!(found[key], case[key], "{key} of {case}");
    }
}

fn options(case: &Value) -> Options {
    let mut options = Options::default();
    options.variants.extend(case["variant"].as_str().map(|name| name.parse::<Variant>().unwrap()));
    options.regions = case["regions"].as_str().map(String::from);
    options.symbols = case["symbols"].as_str().map(|symbols| symbols.parse().unwrap());
    options
}

fn outcome(puzzle: &Board, grade: Option<Grade>) -> Value {
    let report = Solver::new().check(puzzle, Require::Unique);
    let name = |v: Violation| {
        v.cells().fold(v.kind().name().to_owned(), |name, cell| format!("{name} {cell}"))
    };
    json!({
        "status": report.status.name(),
        "violations": puzzle.violations().map(name).collect::<Vec<_>>(),
        "search": report.search.map(|search| search.name()),
        "verdict": grade.map(|grade| grade.verdict.name()),
    })
}

fn object(value: &Value) -> Object {
    match value {
        Value::Null => Object::null(),
        Value::Bool(flag) => Object::other(&flag.to_string()),
        Value::Number(number) => Object::integer(number.as_i64().unwrap()),
        Value::String(text) => Object::text(&**text),
        Value::Array(items) => Object::list(items.iter().map(object)),
        Value::Object(members) => {
            Object::map(members.iter().map(|(name, value)| (name.clone(), object(value))))
        }
    }
}

#[test]
fn through_the_libraries() {
    // `find_answer` takes text alone.
    let is_text = |case: &Value| case.get("response").is_none_or(Value::is_string);
    for case in cases().into_iter().filter(is_text) {
        let puzzle = parse(case["puzzle"].as_str().unwrap(), &options(&case));
        if let Err(error) = &puzzle {
            assert!(error.message().contains(case["cause"].as_str().unwrap()), "{error}: {case}");
        }
        let found = puzzle.map_or(json!({"status": "malformed"}), |puzzle| {
            let grade = |reply| Grade::new(&puzzle, puzzle.find_answer(reply).as_ref(), None);
            outcome(&puzzle, case["response"].as_str().map(grade))
        });
        assert_holds(&case, &found);
    }
}

#[test]
fn through_objects() {
    for case in in_each_form() {
        let numbering = Numbering::new(None, None, &options(&case));
        let reader = ObjectReader::new(options(&case), numbering, Vec::new()).unwrap();
        let puzzle = reader.board(object(&case["puzzle"]));
        let found = puzzle.map_or(json!({"status": "malformed"}), |puzzle| {
            let answer = |reply| reader.answer(object(reply), &puzzle).unwrap();
            let grade = |reply| puzzle.grade(answer(reply).as_ref(), None);
            outcome(&puzzle.board, case.get("response").map(grade))
        });
        assert_holds(&case, &found);
    }
}

#[test]
fn through_the_command() {
    for case in in_each_form() {
        let symbols = case["symbols"].as_str().map(|symbols| format!(" --symbols {symbols}"));
        let run = |job: &str| {
            run(
                &format!("{job} --json --all{}", symbols.as_deref().unwrap_or("")),
                &case.to_string(),
            )
        };
        let mut found = run("--require unique").lines().remove(0);
        for violation in found["violations"].as_array_mut().into_iter().flatten() {
            let words =
                [&violation["kind"]].into_iter().chain(violation["cells"].as_array().unwrap());
            *violation =
                words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ").into();
        }
        if case.get("response").is_some() {
            found["verdict"] = run("grade").column("verdict")[0].take();
        }
        assert_holds(&case, &found);
    }
}
