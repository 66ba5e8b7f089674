//! The cases that Rust, the command and Python must all agree on.
//!
//! Each runs as it is written, and again with its puzzle as lists and its reply in a chat.

use serde_json::{Value, json};
use sudoku_check::{Board, Grade, Require, Solver, Variant, Violation};
use sudoku_check_jobs::formats::{Options, parse};
use sudoku_check_jobs::{Object, Settings, grade_one};

use crate::run;

fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("../../conformance/{name}.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn in_each_form() -> impl Iterator<Item = Value> {
    cases("cases").into_iter().flat_map(|case| {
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
    for case in cases("cases").into_iter().filter(is_text) {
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
        let mut settings = Settings::default();
        settings.options = options(&case);
        let puzzle = object(&case["puzzle"]).into_board(&settings.options);
        let found = puzzle.map_or(json!({"status": "malformed"}), |puzzle| {
            let grade = |reply| {
                grade_one(object(&case["puzzle"]), object(reply), None, &settings).unwrap().grade
            };
            outcome(&puzzle, case.get("response").map(grade))
        });
        assert_holds(&case, &found);
    }
}

/// `record` as JSON, and as a table.
fn in_each_format(record: &Value) -> [String; 2] {
    let quoted = |value: &Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        format!("\"{}\"", text.replace('"', "\"\""))
    };
    let (names, fields): (Vec<_>, Vec<_>) =
        record.as_object().unwrap().iter().map(|(name, value)| (&**name, quoted(value))).unzip();
    [record.to_string(), format!("{}\n{}\n", names.join(","), fields.join(","))]
}

#[test]
fn the_same_field_is_the_puzzle() {
    let reply = "2134341212434321";
    for case in cases("fields") {
        let (about, mut answered) = (&case["about"], case["record"].clone());
        if let Some(expected) = case.get("checked") {
            let board = object(&answered).into_board(&Options::default());
            assert_eq!(json!(board.ok().map(|board| board.to_string())), *expected, "{about}");
            for text in in_each_format(&answered) {
                assert_eq!(run("--json --all", &text).lines()[0]["board"], *expected, "{text}");
            }
        }
        let graded = grade_one(object(&answered), reply.into(), None, &Settings::default());
        let puzzle = graded.ok().map(|graded| graded.at.record.puzzle().unwrap().to_string());
        assert_eq!(json!(puzzle), case["graded"], "{about}");
        answered["response"] = reply.into();
        for text in in_each_format(&answered) {
            let blanks = puzzle.as_ref().map(|puzzle| puzzle.matches('.').count());
            assert_eq!(
                run("grade --json --all", &text).lines()[0]["filled"],
                json!(blanks),
                "{text}"
            );
        }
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
