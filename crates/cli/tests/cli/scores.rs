//! The numbers of a summary, against values from Python's `math.comb` and SciPy.

use serde_json::{Value, json};

use crate::{SOLUTION, run};

/// For 40 puzzles with 4 samples, of which 0 to 4 are correct in turn: Wilson's for 80 answers.
const CLUSTERED: [f64; 2] = [0.392_974_150_9, 0.607_025_849_1];

/// A puzzle of its own for each `nth`, whose bits are its blanks.
fn puzzle(nth: usize) -> String {
    let is_blank = |cell: usize| cell == 80 || (cell < 20 && nth >> cell & 1 == 1);
    SOLUTION.char_indices().map(|(cell, value)| if is_blank(cell) { '.' } else { value }).collect()
}

fn replies(all: usize, correct: usize) -> impl Iterator<Item = &'static str> {
    (0..all).map(move |nth| if nth < correct { SOLUTION } else { "No." })
}

/// The summary of records that have so many samples, and so many correct ones.
fn summary(records: impl IntoIterator<Item = (usize, usize)>) -> Value {
    let record = |(nth, (all, correct))| {
        let replies: Vec<_> = replies(all, correct).collect();
        format!("{}\n", json!({"puzzle": puzzle(nth), "responses": replies}))
    };
    run("grade --json", &records.into_iter().enumerate().map(record).collect::<String>()).summary()
}

#[track_caller]
fn assert_near(found: &Value, expected: [f64; 2]) {
    let found = [0, 1].map(|end| found[end].as_f64().unwrap());
    assert!((0..2).all(|end| (found[end] - expected[end]).abs() < 1e-9), "{found:?}");
}

#[test]
fn pass_at_k() {
    let passes = &summary([(5, 0), (5, 1), (6, 3), (8, 8), (7, 2)])["pass_at"];
    assert_eq!(passes.as_object().unwrap().keys().collect::<Vec<_>>(), ["1", "2", "4", "5"]);
    assert_near(&json!([passes["1"], passes["2"]]), [0.397_142_857_1, 0.544_761_904_8]);
    assert_near(&json!([passes["4"], passes["5"]]), [0.731_428_571_4, 0.790_476_190_5]);
}

#[test]
fn with_one_answer_to_each_puzzle_the_interval_is_wilsons() {
    let interval =
        |correct| summary((0..40).map(|nth| (1, usize::from(nth < correct))))["interval"].take();
    assert_near(&interval(30), [0.598_060_385_8, 0.858_128_813_6]);
    assert_near(&interval(0), [0.0, 0.087_621_601_2]);
}

#[test]
fn answers_to_one_puzzle_are_not_independent() {
    assert_near(&summary((0..40).map(|nth| (4, nth % 5)))["interval"], CLUSTERED);
    // Ten puzzles are too few to show how alike their answers are, so they count as ten answers.
    assert_near(&summary([(8, 4); 10])["interval"], [0.236_593_090_5, 0.763_406_909_5]);
    let rows = (0..4)
        .flat_map(|turn| (0..40).map(move |nth| (nth, replies(4, nth % 5).nth(turn).unwrap())));
    let rows: String = rows.map(|(nth, reply)| format!("{},{reply}\n", puzzle(nth))).collect();
    let apart = run("grade --json", &format!("puzzle,response\n{rows}")).summary();
    assert_near(&apart["interval"], CLUSTERED);
}

#[test]
fn a_summary_is_the_same_with_the_shortcut_and_for_any_threads() {
    let other = SOLUTION.replacen('1', "2", 1);
    let row = |nth: usize| {
        let stored = [SOLUTION, SOLUTION, &other, ""][nth % 4];
        let reply = if nth.is_multiple_of(7) { &other } else { SOLUTION };
        format!("{nth},{},{stored},{reply}\n", puzzle(nth % 39_000))
    };
    let input =
        "id,puzzle,solution,response\n".to_owned() + &(0..45_000).map(row).collect::<String>();
    let screened = run("grade --json --threads 3", &input).summary();
    assert!(screened["cell_accuracy"].as_f64().is_some_and(|share| (0.9..1.0).contains(&share)));
    assert_eq!(screened, run("grade --json --verbose --threads 1", &input).summary());
}
