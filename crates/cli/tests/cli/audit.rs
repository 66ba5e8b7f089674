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
    folder
        .run("audit --box none good --against good", "")
        .assert_refused("a leak in disguise could be missed");
    folder
        .run("audit good --against damaged", "")
        .assert_refused("damaged:1:1: a leak could be missed");
    run("audit --budget 0", &".".repeat(81)).assert_refused("out of budget");
}

#[test]
fn the_clean_file_is_whole_or_untouched_and_never_an_input() {
    let folder = Folder::with(&[("set", SET), ("out", "old"), ("one", &puzzle())]);
    let read = |name| std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    folder.run("audit set absent --write-clean out", "").assert_refused("absent: no such file");
    folder
        .run("audit one --against set --write-clean ./set", "")
        .assert_refused("it is one of the inputs");
    let variant = json!({"puzzle": "1234341221434321", "cages": [{"sum": 1, "cells": ["r1c1"]}]});
    folder
        .run("audit --write-clean out", &variant.to_string())
        .assert_refused("rules of their own");
    assert_eq!((&*read("out"), &*read("set")), ("old", SET));

    folder.run("audit set --write-clean out", "");
    assert_eq!(read("out"), ".234341221434321,1234341221434321\n");
    folder.run("audit one --write-clean out.csv", "");
    assert_eq!(read("out.csv"), format!("puzzle,solution\n{},{SOLUTION}\n", puzzle()));
    assert_eq!(folder.run("audit out.csv", "").status, 0);
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 4);
}

#[test]
#[cfg(unix)]
fn a_killed_audit_leaves_no_file() {
    use std::io::{Read, Write};

    let folder = Folder::with(&[]);
    let mut child = folder.command("audit --json --threads 1 --write-clean out").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let line = format!("{SOLUTION}\n");
    std::thread::spawn(move || while stdin.write_all(line.as_bytes()).is_ok() {});
    // The first finding shows that the audit is under way.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 0);
}

#[test]
fn a_board_in_a_third_column_can_leak() {
    let (other, solved) = (".234341221434321", "1234341221434321");
    let wide = format!("puzzle,solution,source\n1234341221434...,{solved},{other}\n");
    let folder = Folder::with(&[("wide", &wide), ("narrow", other)]);
    for arguments in ["wide --against narrow", "narrow --against wide"] {
        assert_eq!(folder.run(&format!("audit --json {arguments}"), "").summary()["leaked"], 1);
    }
}

#[test]
fn equal_rules_in_another_order_are_equal() {
    let cage = |sum: u8, cells: [&str; 2]| json!({"sum": sum, "cells": cells});
    let (left, right) = (cage(3, ["r1c1", "r1c2"]), cage(7, ["r1c3", "r1c4"]));
    let pairs = [
        ("cages", json!([left, right]), json!([right, left]), 1),
        ("cages", json!([left, right]), json!([cage(7, ["r1c4", "r1c3"]), left]), 1),
        ("cages", json!([left, right]), json!([cage(6, ["r1c3", "r1c4"]), left]), 0),
        ("cages", json!([left, right]), json!([left]), 0),
        ("variant", json!(["diagonal", "anti-king"]), json!(["anti-king", "diagonal"]), 1),
        ("regions", json!("aaabcabbccdbcddd"), json!("4443243322132111"), 1),
    ];
    for (key, first, second, duplicates) in pairs {
        let line = |rules| json!({"puzzle": "1...............", key: rules});
        let result = run("audit --json", &format!("{}\n{}\n", line(&first), line(&second)));
        assert_eq!(result.summary()["duplicates"], duplicates, "{first} and {second}");
    }
}

/// [`SOLUTION`] with so many blanks at its start.
fn blanked(blanks: usize) -> String {
    ".".repeat(blanks) + &SOLUTION[blanks..]
}

#[test]
fn a_shared_solution_is_a_warning_or_a_finding() {
    let relabelled = blanked(3).replace('1', "x").replace('2', "1").replace('x', "2");
    let test = [blanked(1), relabelled, puzzle(), ".".repeat(81)].join("\n");
    let folder = Folder::with(&[("test", &test), ("train", &puzzle()), ("one", &blanked(1))]);

    folder.run("audit one --against train", "").assert_failed("the solution of train");
    let warned = folder.run("audit one --against train --leaks puzzles", "");
    assert!(warned.out.contains("warning: --against has the solution of 1 board; pass --leaks"));
    assert_eq!(warned.status, 0);
    let counted = folder.run("audit --json test --against train --leaks puzzles", "");
    assert_eq!(counted.column("kind"), json!(["leaked", "multiple"]));
    assert_eq!([&counted.summary()["shared_solutions"], &counted.summary()["clean"]], [1, 2]);

    let found = folder.run("audit --json test --against train --leaks solutions", "");
    let kinds = ["shared_solution", "shared_solution", "leaked", "multiple"];
    assert_eq!(found.column("kind"), json!(kinds));
    assert_eq!(found.lines()[1]["repeats"], json!({"source": "train", "index": 1, "line": 1}));
    assert_eq!([&found.summary()["shared_solutions"], &found.summary()["clean"]], [2, 0]);

    let small = Folder::with(&[("test", ".234341221434321"), ("train", "1..4341221434321")]);
    let by_chance = small.run("audit test --against train", "");
    assert!(by_chance.status == 0 && by_chance.out.contains("warning"), "{}", by_chance.out);

    assert_eq!(folder.run("audit --json one", "").summary().get("shared_solutions"), None);
    folder.run("audit one --leaks solutions", "").assert_refused("--against");
}

#[test]
fn which_solutions_are_kept_out() {
    let (grid, other, empty) = ("1234341221434321", "2134342112434312", ".".repeat(16));
    let cages = json!([{"sum": 3, "cells": ["r1c1", "r1c2"]}]);
    let trains = [
        (grid.into(), 1),
        // Every small grid is a disguise of very many.
        (other.into(), 0),
        (empty.clone(), 0),
        (format!("puzzle,solution\n{empty},{grid}"), 1),
        (format!("puzzle,solution\n1234341221434...,{other}"), 1),
        (format!("puzzle,solution\n2134342112434...,{grid}"), 0),
        (format!("puzzle,solution,source\n2134342112434...,{other},1234341221434..."), 1),
        (json!({"puzzle": "1234341221434...", "cages": cages}).to_string(), 1),
    ];
    for (train, shared) in trains {
        let folder = Folder::with(&[("test", ".234341221434321"), ("train", &train)]);
        for leaks in ["puzzles", "solutions"] {
            let result =
                folder.run(&format!("audit --json test --against train --leaks {leaks}"), "");
            assert_eq!(result.summary()["shared_solutions"], shared, "{leaks}: {train}");
        }
    }
}

#[test]
fn a_solution_that_is_out_of_budget_is_never_missed_in_silence() {
    let folder = Folder::with(&[("test", SOLUTION), ("train", &".".repeat(81))]);
    let audit = |more| folder.run(&format!("audit test --against train --budget 0 {more}"), "");
    let (strict, lax) = (audit(""), audit("--leaks puzzles"));
    assert!(lax.out.contains("the search stopped short on 1 board\n"));
    assert_eq!(audit("--leaks puzzles --json").summary()["uncompared_solutions"], 1);
    assert!(strict.err.contains("train:1:1: a shared solution could be missed"), "{}", strict.err);
    assert_eq!((lax.status, strict.status), (0, 2));
}

#[test]
#[cfg(feature = "folders")]
fn the_files_on_each_side_are_named() {
    let two = format!("{}\n{}\n", blanked(2), blanked(3));
    let folder = Folder::with(&[("test", SOLUTION), ("train/a", &two), ("train/README", "Hello")]);
    let shard = std::path::Path::new("train").join("a").display().to_string();
    let files = json!({
        "inputs": [{"source": "test", "boards": 1}],
        "against": [{"source": shard, "boards": 2}],
    });
    assert_eq!(folder.run("audit --json test --against train", "").summary()["files"], files);
    let text = folder.run("audit test --against train --leaks puzzles", "").out;
    assert!(text.starts_with(&format!("audited test: 1 board\nagainst {shard}: 2 boards\n")));

    (0..11).for_each(|nth| folder.write(&format!("train/b{nth}"), &two));
    assert!(folder.run("audit test --against train", "").out.contains("against 2 more files;"));
    assert_eq!(
        folder.run("audit --all test --against train", "").out.matches(": 2 boards").count(),
        12
    );
}

#[test]
fn an_input_that_could_be_meant_for_either_side_is_refused() {
    let folder = Folder::with(&[("a", &blanked(1)), ("b", &blanked(2)), ("c", &blanked(3))]);
    for (arguments, is_refused) in [
        ("a --against b c", true),
        ("--json a --against=b c", false),
        ("--against b a --against b c", true),
        ("a c --against b", false),
        ("--against b a c", true),
        ("--against b a", false),
        ("a --against b --against c", false),
        ("--quiet a --against b c", true),
    ] {
        let result = folder.run(&format!("audit --leaks puzzles {arguments}"), "");
        assert_eq!(
            (result.err.contains("--against"), result.status),
            (is_refused, 2 * i32::from(is_refused)),
            "{arguments}"
        );
    }
}

/// The clean table of `files`, with `P` and `S` for a puzzle and its solution, and `Q` and `T` for
/// another pair.
fn kept(files: &[(&str, &str)], options: &str) -> String {
    let boards = [
        ("P", ".234341221434321"),
        ("S", "1234341221434321"),
        ("Q", "..34342121434312"),
        ("T", "1234342121434312"),
    ];
    let folder = Folder::with(&[]);
    let mut arguments = format!("audit --write-clean out.csv --keep-columns {options}");
    for (name, text) in files {
        folder.write(name, boards.iter().fold(text.to_string(), |text, (a, b)| text.replace(a, b)));
        arguments += &format!(" {name}");
    }
    assert_eq!(folder.run(&arguments, "").err, "");
    assert_eq!(folder.run("audit out.csv", "").status, 0);
    let table = std::fs::read_to_string(folder.0.path().join("out.csv")).unwrap();
    boards.iter().fold(table, |text, (letter, board)| text.replace(board, letter))
}

#[test]
fn a_clean_table_keeps_the_other_columns() {
    let table = "id,quiz,answer,note\n007,P,S,\"a, \"\"b\"\"\nc\"\n8,P,S,again\n-9,Q,T,=A1\n";
    let expected = "puzzle,solution,id,note\nP,S,007,\"a, \"\"b\"\"\nc\"\nQ,T,-9,'=A1\n";
    assert_eq!(kept(&[("a.csv", table)], ""), expected);
    assert_eq!(
        kept(&[("a.txt", "x1 P 2.5\nx2 Q 3.5\n")], ""),
        "puzzle,solution,column_1,column_3\nP,S,x1,2.5\nQ,T,x2,3.5\n"
    );
    let clashes = [("a.csv", ",puzzle,grid,n,n\n0,one,P,a,b\n")];
    let expected = "puzzle,solution,column_1,puzzle_2,n,n_2\nP,S,0,one,a,b\n";
    assert_eq!(kept(&clashes, "--puzzle-column grid"), expected);
}

#[test]
fn a_clean_table_has_the_columns_of_all_its_inputs() {
    let object = r#"{"ok":true,"puzzle":"Q","tags":{"a":["x\n",1.5,null]},"id":2,"none":null}"#;
    let files = [("a.csv", "puzzle,by,id\nP,\"x,\ny\",1\n"), ("b.json", object)];
    let expected = r#"puzzle,solution,by,id,ok,tags,none
P,S,"x,
y",1,,,
Q,T,,2,true,"{""a"":[""x\u000a"",1.5,null]}",
"#;
    assert_eq!(kept(&files, ""), expected);
}

#[test]
fn columns_that_cannot_be_kept() {
    let folder = Folder::with(&[("bare", SOLUTION)]);
    folder.write("latin", [b"puzzle,by\n", SOLUTION.as_bytes(), b",Ren\xe9\n"].concat());
    for (arguments, status, message) in [
        ("bare", 2, "--write-clean"),
        ("bare --write-clean out.txt", 2, "needs a name that ends in .csv"),
        (
            "latin --write-clean out.csv",
            2,
            "column `by` is binary, or is text that needs --encoding",
        ),
        ("latin --write-clean out.csv --encoding latin1", 0, ""),
        ("bare --write-clean bare.csv", 0, "found no other column"),
    ] {
        let result = folder.run(&format!("audit --keep-columns {arguments}"), "");
        assert!(
            result.status == status && result.err.contains(message),
            "{arguments}: {}",
            result.err
        );
    }
    assert!(std::fs::read_to_string(folder.0.path().join("out.csv")).unwrap().ends_with(",René\n"));
}
