use serde_json::json;

use crate::{Folder, SOLUTION, puzzle, run};

fn rows(board: &str, gap: &str) -> Vec<String> {
    let cells: Vec<_> = board.chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(gap)).collect()
}

#[test]
fn answers_are_found_as_models_write_them() {
    let (grid, echo) = (rows(SOLUTION, " ").join("\n"), rows(&puzzle(), " ").join("\n"));
    let labelled = |name: &str, end: &str| -> String {
        rows(SOLUTION, " ")
            .iter()
            .zip(1..)
            .map(|(row, nth)| format!("{name} {nth}: {row}{end}"))
            .collect()
    };
    let table = rows(SOLUTION, " | ").join(" |\n| ").replacen(
        "\n",
        "\n|---|---|---|---|---|---|---|---|---|\n",
        1,
    );
    let correct = [
        format!("The answer is **{SOLUTION}**."),
        format!("So the grid is {SOLUTION}. Done."),
        format!("\\boxed{{{SOLUTION}}}"),
        format!(
            "Given:\n{echo}\n\nSolved:\n```text\n{grid}\n```\nBox 1 is\n1 2 3\n4 5 6\n7 8 9\nas needed..."
        ),
        format!("<think>{echo}</think>\n{grid}<|end|>"),
        format!("{grid}.\n\n{}", labelled("Column", "\n")),
        format!("{grid}\nCheck:\n{}", labelled("Row", " ✓\n")),
        labelled("**Row", "\n").replace(':', ":**"),
        format!("<answer>{}</answer>", labelled("Row", ", ")),
        format!("<answer>{echo}</answer> no: <Answer>\n{}\n{}", &SOLUTION[..50], &SOLUTION[50..]),
        format!("| {table} |"),
        format!("Answer: {grid}"),
        format!("{echo}\nSolved:\n{} (sum 45 ok)", grid.replace('\n', " (sum 45 ok)\n")),
        format!(
            "\\begin{{array}}{{|c|}}\n\\hline\n{} \\\\\n\\end{{array}}",
            rows(SOLUTION, " & ").join(" \\\\\n")
        ),
        format!(
            "Row 1 needs [1, 5, 9, 2].\n```json\n{{\"solution\": [[{}]]}}\n```",
            rows(SOLUTION, ", ").join("],\n[")
        ),
        format!("```json\n{{\"puzzle\": \"{}\", \"solution\": \"{SOLUTION}\"}}\n```", puzzle()),
    ];
    let none = [
        format!("{grid}\nOr rather:\n{}", &grid[..grid.len() - 2]),
        format!("{grid}\nOr rather:\n{}", &grid[..40]),
        format!("{grid}\nOr rather: {}", &SOLUTION[1..]),
        format!("{grid}\nOr rather:\n{}", grid.replacen('5', "q", 1)),
        format!("{grid}\nOr rather: [[{}]", rows(SOLUTION, ", ").join("], [")),
        format!("{grid}<answer>unsure</answer>"),
        format!("<answer>{grid} 1</answer>"),
        format!("<answer>{echo}\n\n{grid}</answer>"),
        format!("{grid}\nNo, the answer is {}", &SOLUTION[..14]),
        format!("{grid}\nOr rather:\n| {}", &table[..74]),
        "1234341221434321".into(),
    ];
    let cases = correct
        .iter()
        .map(|reply| (reply, "correct"))
        .chain(none.iter().map(|reply| (reply, "no_answer")));
    for (reply, verdict) in cases {
        let json = json!({"puzzle": puzzle(), "response": reply}).to_string();
        let csv = format!("puzzle,completion\n{},\"{}\"\n", puzzle(), reply.replace('"', "\"\""));
        for input in [json, csv] {
            assert_eq!(
                run("grade --json --all", &input).column("verdict"),
                json!([verdict]),
                "{input}"
            );
        }
    }
}

#[test]
fn verdicts_measures_and_groups() {
    let input = "level,quiz,solution,prediction
a,..343412..434321,1234341221434321,2134341212434321
a,..343412..434321,1234341221434321,1134341221434321
b,..343412..434321,1234341221434321,1243342121344312
b,..343412..434321,oops,1.34341221434321
b,..343412..434321,1234341221434321,
b,11..............,,1234341221434321
";
    let result = run("grade --json --all --by level", input);
    let verdicts = ["correct", "invalid", "clue_changed", "incomplete", "no_answer", "bad_puzzle"];
    assert_eq!((result.status, result.column("verdict")), (1, json!(verdicts)));
    assert_eq!(result.column("filled"), json!([4, 4, 4, 3, 0, 0]));
    assert_eq!(result.column("conflicts"), json!([0, 3, 8, 0, 0, 0]));
    assert_eq!(result.column("matching"), json!([0.0, 0.75, 1.0, 0.0]));
    let summary = result.summary();
    assert_eq!(
        (&summary["groups"][0]["accuracy"], &summary["groups"][1]["answers"]),
        (&json!(0.5), &json!(4))
    );
    let screened = run("grade --json", input).summary();
    assert!(verdicts.iter().all(|verdict| summary[verdict] == 1 && screened[verdict] == 1));
}

#[test]
fn a_stored_solution_is_never_graded_by_mistake() {
    let (puzzle, wrong) = (puzzle(), "1".repeat(81));
    for input in [
        format!("puzzle,solution\n{puzzle},{SOLUTION}"),
        format!("{puzzle},{SOLUTION}"),
        format!("{puzzle}\n"),
        format!("puzzle,answer,gpt\n{puzzle},{SOLUTION},{wrong}"),
        format!("puzzle,answer,reply\n{puzzle},{SOLUTION},I give up"),
        json!({"puzzle": puzzle, "answer": SOLUTION, "output": wrong}).to_string(),
    ] {
        let result = run("grade", &input);
        assert!(result.status == 2 && result.err.contains("--answer-column"), "{input}");
    }
    assert_eq!(run("grade", &format!("model,puzzle,answer\nsmall,{puzzle},{SOLUTION}")).status, 0);
    assert_eq!(run("grade --answer-column 2", &format!("{puzzle},{SOLUTION}")).status, 0);
    let lines = [
        json!({"puzzle": puzzle, "answer": SOLUTION}),
        json!({"puzzle": puzzle, "response": SOLUTION}),
    ];
    let result = run("grade --json --all", &format!("{}\n{}", lines[0], lines[1]));
    assert_eq!(result.column("verdict"), json!(["no_answer", "correct"]));
}

#[test]
fn answers_in_another_file() {
    let replies = format!(
        "{}\n{}\n",
        json!({"response": format!("It is {SOLUTION}")}),
        json!({"response": "No."})
    );
    let folder =
        Folder::with(&[("puzzles", &format!("{0}\n{0}\n", puzzle())), ("replies", &replies)]);
    let verdicts = |arguments, input: &str| {
        folder.run(&format!("grade --json --all puzzles {arguments}"), input).column("verdict")
    };
    assert_eq!(verdicts("--answers replies", ""), json!(["correct", "no_answer"]));
    let lines = format!("{}\n{SOLUTION}\n", &SOLUTION[1..]);
    assert_eq!(verdicts("--answers -", &lines), json!(["no_answer", "correct"]));
    assert_eq!(
        verdicts("--answers - --variant diagonal", &lines),
        json!(["bad_puzzle", "bad_puzzle"])
    );
    let result = folder.run("grade puzzles --answers -", SOLUTION);
    assert!(result.status == 2 && result.err.contains("2 puzzles but 1 answer"));
}
