use serde_json::json;

use crate::{Folder, SOLUTION, puzzle, run, sparse};

#[test]
fn json_has_a_line_for_each_failure_and_a_summary() {
    let clash = sparse(&[(0, '8'), (27, '8')]);
    let result = run("--json", &format!("# three\n{SOLUTION}\n{clash}\n{}\n", &SOLUTION[1..]));
    let expected = [
        json!({"type": "board", "source": "-", "index": 2, "line": 3, "column": 28, "size": 9, "board": clash,
            "status": "invalid", "passed": false, "violations":
            [{"kind": "duplicate", "value": 8, "unit": "column", "number": 1, "cells": ["r1c1", "r4c1"]}]}),
        json!({"type": "board", "source": "-", "index": 3, "line": 4, "column": 1, "status": "malformed",
            "passed": false, "message": "expected 81 cells, found 80"}),
        json!({"type": "summary", "schema": 1, "complete": true,
            "boards": 3, "passed": 1, "failed": 2, "malformed": 1, "paired": 0, "passed_over": 0, "unchecked": 0}),
    ];
    assert_eq!((result.status, result.lines()), (1, expected.into()));
}

#[test]
fn people_see_the_place_the_sentence_and_the_grid() {
    let expected = "\
<stdin>:3:1: error: 1 appears twice in column 1: r1c1, r3c1
      1  2   3  4
    +------+------+
  1 |[1] 2 | .  . |
  2 | 3  4 | .  . |
    +------+------+
  3 |[1] . | .  . |
  4 | .  . | .  . |
    +------+------+

1 board: 0 valid, 1 failed
";
    assert_eq!(run("", "12..\n34..\n1...\n....\n").out, expected);
    let forced = Folder::with(&[]).command("11..............").env("CLICOLOR_FORCE", "1").output();
    assert!(forced.unwrap().stdout.contains(&0x1b));
}

#[test]
fn exit_statuses() {
    let folder = Folder::with(&[("good", &puzzle()), ("bad", &SOLUTION[1..]), ("prose", "Soon.")]);
    let cases = [
        ("good", 0),
        (SOLUTION, 0),
        (&SOLUTION[1..], 1),
        ("--require solved good", 1),
        ("--size 4 good", 1),
        ("good bad", 1),
        ("--box none 1........................", 0),
    ];
    for (arguments, status) in cases {
        let result = folder.run(&format!("--quiet {arguments}"), "");
        assert_eq!((result.status, &*result.out, &*result.err), (status, "", ""), "{arguments}");
    }
    for (arguments, cause) in [
        ("bad absent", "absent: no such file"),
        ("20260101_120000.txt", "no such file"),
        ("good prose", "prose: no board found"),
        ("", "<stdin>: no board found"),
        ("--size 9 --box 2x3 good", "do not fit"),
        ("--threads 0 good", "invalid value '0'"),
        ("1........................", "no boxes fit"),
    ] {
        let result = folder.run(&format!("--quiet {arguments}"), "");
        result.assert_refused(cause);
        assert_eq!(result.out, "", "{arguments}");
    }
    let summary = folder.run("--json absent good", "").summary();
    assert_eq!((&summary["complete"], &summary["passed"]), (&json!(false), &json!(1)));
}

#[test]
fn the_report_is_the_same_for_any_threads_from_a_file_or_a_pipe() {
    let line = |nth: usize| match nth % 1013 {
        7 => sparse(&[(nth % 72, '3'), (nth % 72 + 9, '3')]) + "\n",
        300 => format!("{}\n{}\n", &SOLUTION[..40], &SOLUTION[41..]),
        500 => "# a note\r".into(),
        _ => puzzle() + if (nth / 5000).is_multiple_of(2) { "\n" } else { "\r\n" },
    };
    let text: String = (0..40_000).map(line).collect();
    let folder = Folder::with(&[("big", &text)]);
    let piped = folder.run("--json --threads 1", &text);
    assert_eq!(piped.summary()["failed"], 120);
    for threads in [1, 2, 7] {
        let direct = folder.run(&format!("--json --threads {threads} big"), "");
        assert_eq!(direct.out.replace("\"big\"", "\"-\""), piped.out);
    }
    // `--all` goes round the kernel.
    let mut plain = folder.run("--json --all", &text).lines();
    plain.retain(|line| line["passed"] != true);
    assert_eq!(plain, piped.lines());
    assert_eq!(piped.column("line")[119], 39 * 1013 + 300 + 39 + 2);
}

#[test]
fn many_failures_are_counted_and_not_shown() {
    let result = run("", &"11..............\n".repeat(5000));
    assert!(result.out.lines().count() < 200);
    assert!(result.out.contains("4,990 more not shown; pass --all or --json"));
}

#[test]
fn a_closed_pipe_is_silent_and_no_success() {
    let folder = Folder::with(&[("big", &format!("{SOLUTION}\n").repeat(50_000))]);
    let mut child = folder.command("--json --all big").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(2), &b""[..]));
}

#[test]
#[cfg(unix)]
fn control_characters_in_names_and_cells_are_escaped() {
    let folder = Folder::with(&[("a\x1b[2J", &sparse(&[(3, '\x1b')]))]);
    let output = folder.command("a\x1b[2J").env("CLICOLOR_FORCE", "1").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains(r"a\u{1b}[2J:1:4") && text.contains("U+001B at r1c4"), "{text}");
    assert_eq!(folder.run("--json a\x1b[2J", "").column("source"), json!(["a\x1b[2J"]));
}

#[test]
fn help_and_completions() {
    assert!(run("--help", "").out.contains("valid does not mean solvable"));
    assert!(run("--completions bash", "").out.contains("--require"));
}
