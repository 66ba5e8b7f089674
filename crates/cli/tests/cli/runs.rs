//! Grades records in the shapes that evaluation tools write.

use serde_json::{Value, json};

use crate::{Folder, SOLUTION, puzzle, run};

fn grid(board: &str) -> String {
    let cells: Vec<_> = board.replace('.', "_").chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(" ") + "\n").collect()
}

/// The puzzle, after a worked example.
fn prompt() -> String {
    let example: String = SOLUTION.chars().rev().collect();
    format!("Write it like this:\n{}Now solve:\n{}Good luck.", grid(&example), grid(&puzzle()))
}

fn right() -> String {
    format!("Done.\n<answer>{SOLUTION}</answer>")
}

fn message(role: &str, content: impl Into<Value>) -> Value {
    json!({"role": role, "content": content.into()})
}

fn lines(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

/// The record as a table, with JSON in the fields that are not text.
fn table(record: &Value) -> String {
    let quoted = |value: &Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        format!("\"{}\"", text.replace('"', "\"\""))
    };
    let (names, fields): (Vec<_>, Vec<_>) =
        record.as_object().unwrap().iter().map(|(name, value)| (&**name, quoted(value))).unzip();
    format!("{}\n{}\n", names.join(","), fields.join(","))
}

/// Each tool's record for one `reply`, and the field that is graded. All store the solution too.
fn shapes(reply: &str) -> Vec<(Value, &'static str)> {
    let (puzzle, said) = (puzzle(), message("assistant", reply));
    let asked = message("user", prompt());
    let output = json!({"model": "m", "choices": [{"message": said}], "completion": reply});
    let parts =
        json!([{"type": "thinking", "thinking": SOLUTION}, {"type": "text", "text": reply}]);
    vec![
        (
            json!({"question": prompt(), "expected_answer": SOLUTION, "best_full_model_response": right(),
                "completions": [{"model_answer": SOLUTION, "full_model_response": reply}]}),
            "completions.full_model_response",
        ),
        (
            json!({"question": prompt(), "expected_answer": SOLUTION, "model_answer": SOLUTION,
                "full_model_response": reply}),
            "full_model_response",
        ),
        (
            json!({"doc_id": 0, "doc": {"puzzle": puzzle, "answer": SOLUTION}, "target": SOLUTION,
                "resps": [[reply]], "filtered_resps": [SOLUTION]}),
            "resps",
        ),
        (
            json!({"doc": {"text": "?"}, "target": SOLUTION, "resps": [[reply]],
                "arguments": {"gen_args_0": {"arg_0": prompt()}}}),
            "resps",
        ),
        (
            json!({"id": 1, "input": [asked], "target": SOLUTION, "messages": [asked, said], "output": output,
                "scores": {"match": {"answer": SOLUTION}}, "events": [{"input": [asked], "output": output}]}),
            "output",
        ),
        (json!({"prompt": [asked], "completion": [said], "answer": SOLUTION}), "completion"),
        (json!({"input": prompt(), "output": reply, "gts": SOLUTION, "score": 1}), "output"),
        (
            json!({"prompt": [asked], "reward_model": {"ground_truth": SOLUTION}, "responses": [reply],
                "extra_info": {"puzzle": puzzle}}),
            "responses",
        ),
        (
            json!({"messages": [asked, said, message("tool", SOLUTION)], "answer": SOLUTION}),
            "messages",
        ),
        (
            json!({"conversations": [{"from": "human", "value": prompt()}, {"from": "gpt", "value": reply}],
                "solution": SOLUTION}),
            "conversations",
        ),
        (
            json!({"puzzle": puzzle, "answer": SOLUTION, "result": {"message": message("assistant", parts)}}),
            "result",
        ),
        (json!({"puzzle": puzzle, "answer": SOLUTION, "run": {"response": reply}}), "run.response"),
        (
            json!({"puzzle": puzzle, "answer": SOLUTION, "tries": [{"response": reply}]}),
            "tries.response",
        ),
        (
            json!({"item": {"puzzle": puzzle, "answer": SOLUTION}, "response": {"body": output}}),
            "response",
        ),
    ]
}

#[test]
fn the_reply_is_graded_in_every_shape_and_never_the_stored_solution() {
    for (reply, verdict, share) in [(&*right(), "correct", 1.0), ("I give up.", "no_answer", 0.0)] {
        for (record, column) in shapes(reply) {
            let log = json!({"config": {"grid": [9, 9], "prompt": prompt()}, "results": [record],
                "best": [{"answer": SOLUTION}]});
            for input in
                [lines([record.clone(), record.clone()]), format!("{log:#}"), table(&record)]
            {
                let result = run("grade --json", &input);
                let summary = result.summary();
                assert_eq!(summary["complete"], true, "{input}\n{}", result.err);
                assert_eq!(summary[verdict], summary["answers"], "{input}\n{}", result.out);
                assert_eq!(summary["answer_columns"], json!([column]), "{input}");
                assert_eq!(summary["cell_accuracy"], share, "{input}");
            }
        }
    }
}

#[test]
fn a_list_is_several_samples_unless_it_is_one_board() {
    let rows: Vec<_> = grid(SOLUTION).lines().map(String::from).collect();
    let choice = |text: &str| json!({"message": message("assistant", text)});
    let cases = [
        (json!([right(), "No.", null, SOLUTION]), "cnnc"),
        (json!([[right()], ["No."]]), "cn"),
        (json!(["No.", "Pass."]), "nn"),
        (json!([null, null]), "nn"),
        (json!([rows, rows]), "cc"),
        (json!({"choices": [choice("No."), choice(&right())]}), "nc"),
        (json!([{"text": "No."}, {"text": right()}]), "nc"),
        (json!([{"type": "text", "text": "Here:"}, {"type": "text", "text": SOLUTION}]), "c"),
        (json!(rows), "c"),
        (json!(rows[1..]), "n"),
        (json!([]), "n"),
        // A model's own list is one try.
        (json!(json!([SOLUTION, "1".repeat(81)]).to_string()), "!"),
    ];
    for (response, expected) in cases {
        let record = json!({"id": 7, "puzzle": puzzle(), "response": response});
        let result = run("grade --json --all", &lines([record.clone(), record]));
        let answers = result.lines();
        let (second, many) = (&answers[expected.len()..answers.len() - 1], expected.len() > 1);
        assert_eq!(second.len(), expected.len(), "{response}");
        for ((answer, verdict), number) in second.iter().zip(expected.chars()).zip(1..) {
            assert_eq!(answer["passed"], verdict == 'c', "{response}");
            assert_eq!((&answer["index"], &answer["id"]), (&json!(2), &json!(7)));
            assert_eq!(answer["sample"], json!(many.then_some(number)));
        }
    }
}

#[test]
fn a_reply_with_no_text_is_no_answer() {
    for response in [
        json!({"status_code": 500, "body": {"error": {"message": "overloaded"}}}),
        json!({"role": "assistant", "content": null, "refusal": "No."}),
        json!({"role": "assistant", "content": null, "tool_calls": [{"id": "a"}]}),
        json!({"candidates": [{"content": {"role": "model"}, "finishReason": "MAX_TOKENS"}]}),
        json!({"status": "incomplete", "output": [{"type": "reasoning", "summary": []}]}),
    ] {
        let record = json!({"puzzle": puzzle(), "response": response});
        let result = run("grade --json", &record.to_string());
        assert_eq!(
            (result.status, result.column("verdict")),
            (1, json!(["no_answer"])),
            "{record}"
        );
    }
}

#[test]
fn a_stored_solution_is_never_graded_as_the_reply() {
    for (key, stored) in [
        ("reward_model", json!({"ground_truth": SOLUTION})),
        ("extra_info", json!({"answer": SOLUTION})),
        ("solution", json!(SOLUTION)),
    ] {
        let result = run("grade", &lines([json!({"prompt": prompt(), key: stored})]));
        assert!(result.status == 2 && !result.out.contains('%'), "{key}: {}", result.out);
    }
}

#[test]
fn records_may_be_wrapped_beside_metrics() {
    let record =
        |reply| json!({"question": puzzle(), "generations": reply, "ground_truth": SOLUTION});
    let log =
        json!({"metrics": {"time": 1.5}, "generations": [record(right()), record("No.".into())]});
    let summary = run("grade --json", &log.to_string()).summary();
    assert_eq!([&summary["answers"], &summary["correct"], &summary["exact"]], [2, 1, 1]);
}

#[test]
fn the_placements_of_every_turn_are_played() {
    let chat = |last: &str| {
        let moves = ["r1c1=1", "<answer>r1c2: 2</answer>", "r3c1=2", last];
        let turns =
            moves.into_iter().flat_map(|it| [message("assistant", it), message("user", "Go on.")]);
        let record = json!({"puzzle": "..343412..434321", "response": Vec::from_iter(turns)});
        run("grade --json --all", &record.to_string()).column("verdict")
    };
    assert_eq!([chat("r3c2=1"), chat("r3c2=2")], [json!(["correct"]), json!(["invalid"])]);
}

#[test]
fn rules_in_prose_are_judged_by_the_stored_solution() {
    let record = |reply: &str| {
        json!({"puzzle": "..343412..434321", "rules": "Cells a knight's move apart differ in parity.",
            "solution": "1234341221434321", "response": reply})
    };
    let records = ["1234341221434321", "2134341212434321"].map(record);
    let result = run("grade --json --all", &lines(records.clone()));
    assert_eq!(result.column("verdict"), json!(["correct", "invalid"]));
    assert_eq!(result.column("judged"), json!(["stored", "stored"]));
    assert!(run("grade", &lines(records)).out.contains("stored solution"));

    let mut bare = record("1234341221434321");
    bare.as_object_mut().unwrap().remove("solution");
    run("grade", &lines([bare])).assert_refused("--ignore-unchecked");
}

#[test]
fn a_sample_that_is_logged_for_each_filter_counts_once() {
    let record = |filter| json!({"doc_id": 0, "doc": {"puzzle": puzzle()}, "resps": [[right()]], "filter": filter});
    assert_eq!(
        run("grade --json", &lines(["strict", "loose"].map(record))).summary()["answers"],
        1
    );
}

#[test]
#[cfg(feature = "folders")]
fn the_epochs_of_an_eval_log_are_samples_of_one_puzzle() {
    use std::io::Write;

    let folder = Folder::with(&[]);
    for (model, second) in [("large", right()), ("small", "No.".into())] {
        let sample = |epoch, reply: String| {
            let output = json!({"choices": [{"message": message("assistant", reply)}]});
            json!({"id": 1, "epoch": epoch, "input": prompt(), "target": SOLUTION, "output": output})
        };
        let mut log = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, content) in [
            ("_journal/start.json", json!({"version": 2, "eval": {"model": model}})),
            ("samples/1_epoch_1.json", sample(1, right())),
            ("samples/1_epoch_2.json", sample(2, second)),
            ("header.json", json!({"version": 2, "eval": {"model": model}})),
        ] {
            log.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            write!(log, "{content}").unwrap();
        }
        folder.write(&format!("{model}.eval"), log.finish().unwrap().into_inner());
    }
    assert_eq!(
        folder.run("grade --json small.eval", "").summary()["pass_at"],
        json!({"1": 0.5, "2": 1.0})
    );
    let table = folder.run("grade large.eval small.eval --by eval.model", "").out;
    let has =
        |model, accuracy| table.lines().any(|it| it.starts_with(model) && it.contains(accuracy));
    assert!(has("large", "100.0%") && has("small", " 50.0%"), "{table}");
}

#[test]
fn a_batch_may_have_its_errors_in_another_file() {
    let request = |id| json!({"custom_id": id, "body": {"input": prompt()}});
    let output = json!([{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": right()}]}]);
    let done = json!({"custom_id": "a", "response": {"status_code": 200, "body": {"output": output}}, "error": null});
    let failed = json!({"custom_id": "b", "response": null, "error": {"code": "batch_expired"}});
    let folder = Folder::with(&[
        ("in", &lines(["a", "b"].map(request))),
        ("out", &lines([done])),
        ("err", &lines([failed])),
    ]);
    let result =
        folder.run("grade --json --all in --answers out --answers err --id-column custom_id", "");
    assert_eq!((result.status, result.column("verdict")), (1, json!(["correct", "no_answer"])));
}

#[test]
fn what_cannot_be_read_is_no_score() {
    let unreadable = [
        json!({"usage": {"tokens": 3}}),
        json!(true),
        json!([5012, 374, 9921]),
        json!([message("narrator", right())]),
        message("assistant", json!([{"type": "grid", "cells": SOLUTION}])),
    ];
    for response in unreadable {
        let records =
            [json!(right()), response].map(|it| json!({"puzzle": puzzle(), "response": it}));
        let result = run("grade", &lines(records));
        assert!(result.status == 2 && result.err.contains(":2:"), "{}", result.err);
        assert!(result.err.contains("--answer-column") && !result.out.contains('%'));
    }
    let result = run("grade", &lines([json!({"custom_id": "a", "response": right()})]));
    assert!(result.status == 2 && result.err.contains("--answers"), "{}", result.err);
}

#[test]
fn a_late_reply_shows_that_the_earlier_answers_were_stored() {
    let (puzzle, wrong) = (puzzle(), "1".repeat(81));
    let stored = lines([json!({"puzzle": puzzle, "answer": SOLUTION})]).repeat(2000);
    let late = lines([json!({"puzzle": puzzle, "answer": SOLUTION, "response": wrong})]);
    let rows = format!("{puzzle},{SOLUTION},\n").repeat(2000);
    let csv = format!("puzzle,answer,gpt\n{rows}{puzzle},{SOLUTION},{wrong}\n");
    for (input, column) in [(stored + &late, "response"), (csv, "gpt")] {
        let result = run("grade", &input);
        assert!(result.status == 2 && result.err.contains("--answer-column"), "{}", result.err);
        let summary = run(&format!("grade --json --answer-column {column}"), &input).summary();
        assert_eq!((&summary["no_answer"], &summary["clue_changed"]), (&json!(2000), &json!(1)));
    }
    let result = run("grade --answer-column respnse", &late);
    assert!(result.status == 2 && result.err.contains("`respnse`"));
}

#[test]
fn a_prompt_must_have_one_puzzle() {
    let other = puzzle().replacen('2', ".", 1);
    let cases = [
        (format!("Solve {0} and again {0} now", puzzle()), "correct"),
        (format!("Puzzle: {}", grid(&puzzle())), "correct"),
        (format!("Start from\n{}to get\n{}", grid(&".".repeat(81)), grid(&puzzle())), "correct"),
        (format!("Solve\n{}as in\n{}", grid(&puzzle()), grid(&other)), "bad_puzzle"),
        (format!("Solve yesterday's, as in\n{}", grid(SOLUTION)), "bad_puzzle"),
    ];
    for (prompt, verdict) in cases {
        let record = json!({"question": prompt, "response": right()});
        assert_eq!(run("grade --json --all", &lines([record])).column("verdict"), json!([verdict]));
    }
}

#[test]
fn paths_go_through_lists_objects_and_json_in_text() {
    let record = json!({
        "task": json!({"given": puzzle(), "level": "easy"}).to_string(),
        "runs": [{"by": "a", "said": right()}, {"by": "b", "said": "No."}],
        "meta": {"key": "inner"},
        "meta.key": "literal",
    });
    let arguments = "grade --json --all --puzzle-column task.given --answer-column runs.said \
        --id-column meta.key --by task.level --by runs.by --by @clues --by @source";
    for input in [lines([record.clone()]), table(&record)] {
        let result = run(arguments, &input);
        assert_eq!(result.column("passed"), json!([true, false]), "{}", result.err);
        assert_eq!(result.column("id"), json!(["literal", "literal"]));
        let source = &result.column("source")[0];
        let groups = json!([["easy", "a", "60", source], ["easy", "b", "60", source]]);
        assert_eq!(result.column("group"), groups);
        assert_eq!(result.summary()["groups"][1]["group"], groups[1]);
    }
    let broken = json!({"doc": {"puzzle": puzzle(), "solution": "1".repeat(81)}});
    run("--puzzle-column doc.puzzle", &lines([broken]))
        .assert_failed("in the solution: the clue 2");
}

#[test]
fn a_reply_in_a_table_may_start_with_a_hash() {
    let input =
        format!("response,puzzle\n{SOLUTION},{0}\n## No idea,{0}\n#### {SOLUTION},{0}\n", puzzle());
    assert_eq!(run("grade --json --all", &input).column("passed"), json!([true, false, true]));
}

#[test]
fn answers_are_joined_by_id_or_matched_in_order() {
    let small = "..343412..434321";
    let folder = Folder::with(&[("puzzles", &format!("id,puzzle\n1,{}\n2,{small}\n", puzzle()))]);
    let grade = |arguments: &str, replies: &[(u8, Value)]| {
        let replies = replies.iter().map(|(id, reply)| json!({"id": id, "response": reply}));
        let arguments = format!("grade puzzles --size any --json --all --answers - {arguments}");
        folder.run(&arguments, &lines(replies))
    };
    let (first, second) = ((1, json!(right())), (2, json!("It is 1234341221434321")));
    let swapped = [second.clone(), first.clone()];
    let result = grade("", &swapped);
    assert!(result.status == 2 && result.err.contains("--id-column"), "{}", result.err);
    let result = grade("--id-column id", &swapped);
    assert_eq!((result.status, result.column("id")), (0, json!(["1", "2"])));

    let result = grade("--id-column id", &[second.clone(), (1, json!("No.")), first.clone()]);
    assert_eq!(result.column("passed"), json!([false, true, true]));
    assert_eq!(result.column("sample"), json!([1, 2]));
    for (replies, cause) in [
        (vec![first.clone()], "leave out 1 puzzle"),
        (vec![first.clone(), second.clone(), (3, json!(""))], "no puzzle has this id: `3`"),
    ] {
        let result = grade("--id-column id", &replies);
        assert!(result.status == 2 && result.err.contains(cause), "{}", result.err);
    }
    for threads in ["--threads 1", "--threads 3"] {
        let result = grade(threads, &[(1, json!({"blob": 0})), second.clone()]);
        assert_eq!((result.status, result.column("index")), (2, json!([2])));
        assert_eq!(result.column("verdict"), json!(["correct"]));
    }
}

#[test]
fn what_stands_in_for_a_lost_reply_is_never_correct() {
    let (puzzle, wrong) = (puzzle(), "1".repeat(81));
    let ideal = json!([message("assistant", SOLUTION)]);
    let answered = json!({"puzzle": puzzle, "response": wrong});
    let example = grid(&puzzle) + "is solved by\n" + &grid(SOLUTION);
    let broken = grid(&puzzle.replacen('.', "2", 1));
    let runs = [
        vec![answered.clone(), json!({"puzzle": puzzle, "target": ideal})],
        vec![answered, json!({"puzzle": puzzle, "messages": ideal})],
        vec![json!({"puzzle": puzzle, "answer": SOLUTION, "candidate": wrong})],
        vec![json!({"puzzle": puzzle, "answer": SOLUTION, "system_output": "No."})],
        vec![json!({"puzzle": puzzle, "answer": wrong, "reference": {"response": SOLUTION}})],
        vec![json!({"prompt": format!("As in\n{example}solve\n{broken}"), "response": SOLUTION})],
        vec![json!({"puzzle": puzzle, "response": [
            {"type": "ai", "content": wrong}, {"type": "tool", "content": SOLUTION}]})],
    ];
    for records in runs {
        let summary = run("grade --json", &lines(records.clone())).summary();
        assert!(summary["correct"] == 0 || summary["complete"] == false, "{records:?}");
    }
}

#[test]
fn failed_requests_in_a_file_of_answers() {
    let folder = Folder::with(&[("puzzles", &format!("{0}\n{0}\n", puzzle()))]);
    let body = json!({"choices": [{"message": message("assistant", right())}]});
    let cases = [
        ("", lines([json!({"response": right()}), json!({"solution": SOLUTION, "error": "late"})])),
        ("", format!("{:#}", json!([format!("It is\n{}", grid(SOLUTION)), "No."]))),
        (
            "--answer-column response.body.choices",
            lines(
                [body, json!({"error": "busy"})]
                    .map(|body| json!({"id": "a", "response": {"body": body}})),
            ),
        ),
    ];
    for (arguments, answers) in cases {
        let result =
            folder.run(&format!("grade --json --all puzzles --answers - {arguments}"), &answers);
        assert_eq!(result.column("verdict"), json!(["correct", "no_answer"]), "{answers}");
        assert_eq!(result.status, 1);
    }
}
