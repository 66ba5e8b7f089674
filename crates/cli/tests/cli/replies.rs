use serde_json::{Value, json};

use crate::run;

const SOLUTION: &str = "1234341221434321";

fn graded(reply: Value, field: &str) -> Value {
    let record = json!({"puzzle": "..343412..434321", "solution": SOLUTION, "response": reply});
    run("grade --json --all", &record.to_string()).column(field)[0].clone()
}

#[test]
fn found_says_where_the_answer_was() {
    for (reply, found) in [
        ("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n", "field"),
        ("It is $S.", "text"),
        ("<think>$S</think>$S", "text"),
        ("<think>Hm.</think><answer>$S</answer>", "tag"),
    ] {
        assert_eq!(graded(json!(reply.replace("$S", SOLUTION)), "found"), found, "{reply}");
    }
}

#[test]
fn a_draft_counts_only_for_those_who_ask() {
    let reply = format!("<think>{SOLUTION}</think>No.");
    assert_eq!(graded(json!(reply), "verdict"), "no_answer");
    let record = json!({"puzzle": "..343412..434321", "response": reply}).to_string();
    assert_eq!(run("grade --json --all --extract last", &record).column("found")[0], "reasoning");
}

#[test]
fn a_symbol_out_of_range_costs_one_cell_of_matching() {
    let list = json!([[1, 7, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]);
    for reply in [list, json!("1734341221434321"), json!("1 20 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1")] {
        assert_eq!(graded(reply.clone(), "verdict"), "no_answer", "{reply}");
        assert_eq!(graded(reply.clone(), "matching"), 0.75, "{reply}");
    }
}
