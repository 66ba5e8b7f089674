//! The command as a linter: its layouts, its carets, and its manners.

use serde_json::json;

use crate::{CLASH, Folder, SOLUTION, puzzle, run};

#[test]
fn concise_has_one_line_for_every_failure() {
    let found = run("--output-format concise", &format!("{CLASH}\n").repeat(25));
    let lines: Vec<_> = found.out.lines().collect();
    assert_eq!((found.status, lines.len()), (1, 26));
    assert_eq!(lines[24], "<stdin>:25:4: error: 1 appears twice in row 1: r1c1, r1c4");
    let audit = run("audit --output-format concise", &format!("{SOLUTION}\n").repeat(25));
    assert_eq!(audit.out.matches(": duplicate: ").count(), 24);
}

#[test]
#[cfg(unix)]
fn github_annotations_escape_what_users_wrote() {
    let name = "::a,b%\n::warning::c.txt";
    let folder = Folder::with(&[(name, CLASH)]);
    let output = folder
        .command("--output-format github --verbose")
        .args([name, "lost.txt"])
        .output()
        .unwrap();
    let (out, err) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    let start =
        "::error title=sudoku-check,file=%3A%3Aa%2Cb%25%0A%3A%3Awarning%3A%3Ac.txt,line=1,col=4::";
    assert!(out.starts_with(start), "{out}");
    assert!(
        out.contains("\n::error title=sudoku-check,file=lost.txt::lost.txt: no such file"),
        "{out}"
    );
    let commands =
        out.lines().chain(err.lines()).filter(|line| line.trim_start().starts_with("::"));
    assert_eq!(commands.count(), 2);
}

#[test]
fn a_malformed_record_shows_its_line_with_a_caret_in_any_layout() {
    let damaged = format!("{}#{}", &SOLUTION[..40], &SOLUTION[41..]).replace('#', "z");
    let rows =
        |board: &str| Vec::from_iter((0..9).map(|row| board[row * 9..][..9].to_owned())).join("\n");
    for text in [
        format!("{SOLUTION}\n").repeat(20_000) + &damaged,
        format!("name,puzzle\n数独,{SOLUTION}\né\t,{damaged}\n"),
        format!("{{\"puzzle\": \"{SOLUTION}\"}}\n{{\"puzzle\": \"{damaged}\"}}\n"),
        format!("[\n  \"{SOLUTION}\",\n  \"{damaged}\"\n]"),
        format!("Grid 1\n{}\nGrid 2\n{}\n", rows(SOLUTION), rows(&damaged)),
    ] {
        let out = run("", &text).out;
        let [_, line, caret, ..] = Vec::from_iter(out.lines())[..] else { panic!("{out}") };
        assert_eq!(line.chars().nth(caret.find('^').unwrap()), Some('z'), "{out}");
    }
}

#[test]
fn an_invisible_character_is_named_and_a_hint_is_a_help_line() {
    for damaged in [format!("{SOLUTION}\u{200b}"), format!("\u{200b}{}", &SOLUTION[1..])] {
        let out = run("", &format!("{SOLUTION}\n{damaged}\n{SOLUTION}\n")).out;
        assert!(out.contains("U+200B") && !out.contains('\u{200b}'), "{out}");
    }
    let out = run("", &format!("{SOLUTION}\n{SOLUTION}\n{CLASH}\n")).out;
    assert!(out.contains("\nhelp: if sizes are mixed on purpose, pass --size any\n"), "{out}");
}

#[test]
fn json_points_where_the_text_does() {
    let (puzzle, wrong) = (puzzle(), SOLUTION.replacen('9', "8", 1));
    for (arguments, text) in [
        ("", CLASH.into()),
        ("", "12..\n....\n.2..\n....".into()),
        ("", format!("{puzzle} {wrong}")),
        ("", format!("{SOLUTION}\n{}z", &SOLUTION[1..])),
        ("--require solved", format!(" {}.", &SOLUTION[..80])),
        ("--require unique", "12....3...4.....".into()),
        ("--require unique", "  ..343412..434321".into()),
        ("--require minimal", puzzle.clone()),
        ("grade", format!("puzzle,response\n{puzzle},{wrong}")),
        ("audit", format!("a {SOLUTION}\nb {SOLUTION}")),
    ] {
        let record = &run(&format!("{arguments} --json"), &text).lines()[0];
        let line = record.get("column_line").unwrap_or(&record["line"]);
        let out = run(arguments, &text).out;
        assert!(
            out.starts_with(&format!("<stdin>:{line}:{}:", record["column"])),
            "{record}\n{out}"
        );
    }
}

#[test]
fn control_and_direction_characters_are_escaped_in_json_and_in_usage_errors() {
    let id = "a\u{9b}\u{202e}é";
    let record = json!({"id": id, "puzzle": puzzle(), "response": ""});
    let graded = run("grade --json", &record.to_string());
    assert!(graded.out.contains(r"a\u009b\u202eé") && graded.column("id") == json!([id]));
    for arguments in [format!("--{id}"), format!("--require {id}"), format!("--size {id}")] {
        let found = run(&arguments, "");
        assert!(found.status == 2 && !found.err.contains(['\u{9b}', '\u{202e}']), "{}", found.err);
    }
}

#[test]
fn help_is_a_word_unless_it_is_a_file_and_fits_80_columns() {
    for arguments in ["help", "-h", "help grade", "audit -h"] {
        let found = run(arguments, "");
        assert!(found.status == 0 && found.out.contains("Usage:"));
        assert!(found.out.lines().all(|line| line.chars().count() <= 80), "{}", found.out);
    }
    Folder::with(&[("help", CLASH)]).run("help", "").assert_failed("1 appears twice");
}

#[test]
fn a_mistyped_path_is_a_missing_file() {
    for path in ["2024/12/25/001", r"2024\12\25\001", "20241225_000001.TXT"] {
        let found = run(path, "");
        assert!(found.status == 2 && found.err.contains("no such file"), "{path}: {}", found.err);
    }
}

#[test]
fn colour_is_on_request_and_nothing_valid_is_not_green() {
    const GREEN: &str = "\x1b[32m";
    assert!(run("--color always", SOLUTION).out.contains(GREEN));
    let failed = run("--color always", CLASH).out;
    assert!(failed.contains('\x1b') && !failed.contains(GREEN));
    let forced =
        Folder::with(&[]).command("--color never").arg(CLASH).env("CLICOLOR_FORCE", "1").output();
    assert!(!forced.unwrap().stdout.contains(&0x1b));
}
