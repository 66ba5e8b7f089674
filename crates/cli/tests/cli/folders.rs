use serde_json::{Value, json};

use crate::{CLASH, Folder, SOLUTION, puzzle};

fn sources(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("--json --all {arguments}"), "").column("source")
}

fn repository() -> Folder {
    Folder::with(&[
        (".git/HEAD", ""),
        (".gitignore", "build/\n"),
        ("set/a.txt", SOLUTION),
        ("set/build/deep/b.txt", CLASH),
        ("set/build/c.txt", CLASH),
    ])
}

#[test]
#[cfg(unix)]
fn files_are_read_in_name_order() {
    let folder = Folder::with(&[("set/b", SOLUTION), ("set/a/z", SOLUTION), ("set/c", SOLUTION)]);
    assert_eq!(sources(&folder, "set"), json!(["set/a/z", "set/b", "set/c"]));
}

#[test]
fn hidden_files_are_left_out() {
    let folder = Folder::with(&[("a", SOLUTION), (".b", CLASH), (".cache/c", CLASH)]);
    assert_eq!(folder.run(".", "").out, "1 board: 1 valid\n");
}

#[test]
fn files_with_nothing_like_a_board_are_counted() {
    let folder = Folder::with(&[
        ("a.txt", SOLUTION),
        ("README.md", "Some puzzles."),
        ("LICENSE.txt", "Do as you like."),
        ("__init__.py", ""),
    ]);
    folder.write("cover.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01");
    let result = folder.run("--json .", "");
    assert_eq!((result.status, &result.summary()["files_without_boards"]), (0, &json!(4)));
    assert!(folder.run(".", "").out.contains("passed over: 4 files with no board"));
}

#[test]
fn an_empty_cut_or_unreadable_data_file_is_an_error() {
    let cut = format!("[\"{SOLUTION}\", \"12");
    let files = [
        ("b.txt", ""),
        ("b.csv", "puzzle,solution\n"),
        ("b.json", "[]"),
        ("b.json", &cut),
        ("b.csv", "a\0\0\0\0\0\0\0\0\n\0\0\0\0b"),
        ("b.parquet", "PAR1"),
    ];
    for file in files {
        // It has lost its boards, since the files like it have some.
        let alike = file.0.replace("b.", "a.");
        let result =
            Folder::with(&[(&alike, SOLUTION), file, ("c.txt", CLASH)]).run("--json .", "");
        assert!(result.status == 2 && result.err.contains(file.0), "{file:?}");
        assert!(result.out.contains("c.txt"), "{file:?}");
    }
}

#[test]
fn the_other_files_of_a_repository_change_nothing() {
    let code = format!(
        "using Game.Board;\n\nclass Bank\n{{\n  static string Easy = \"{SOLUTION}\";\n  \
        int[] primes = {{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53}};\n  \
        void Show(View view)\n  {{\n    view_service.Refresh(current);\n    \
        game_history.Restore(counter);\n    move_history.Append(last_move);\n  }}\n}}\n"
    );
    let table = code.replace(SOLUTION, "")
        + &"0x445F0520, 0x00010B34, 0x400000F8, 0x044EA920, ".repeat(2)
        + &"\n  1, 1, 2, 2, 2, 3, 3, 0, 1,".repeat(9);
    for file in [
        ("lock.json", r#"{"peers": {"core": "^5.0.0 || ^6.0.0 || ^7.0.0"}, "sha": "0123456789"}"#),
        ("Cargo.lock", "[[package]]\nname = \"a\"\nversion = \"1.2.3\"\n"),
        ("pom.xml", "<project><version>4.0.0</version><id>2026010203040599</id></project>"),
        ("ci.yml", "jobs:\n  test:\n    python: [3.9, 3.10, 3.11, 3.12]\n"),
        ("lib.dll", "MZ\0\0\0\0\0\0\0\0 1234567890123456 \0\0\0\0"),
        ("~$book.xlsx", "\x05owner\0\0\0\0\0\0"),
        (
            "times.txt",
            "step\trate\thosts\n0\t0.136402\t16855\n1\t0.146872\t18564\n2\t0.150157\t20334\n",
        ),
        ("src/table.c", &table),
        ("src/__init__.py", ""),
        ("src/Bank.cs", &code),
    ] {
        let result = Folder::with(&[("a.txt", SOLUTION), file]).run(".", "");
        assert_eq!(result.status, 0, "{file:?}: {}{}", result.out, result.err);
    }
}

#[test]
fn a_folder_with_no_board_is_an_error() {
    let folder = Folder::with(&[("docs/README", "Soon."), ("good", SOLUTION)]);
    let result = folder.run("good docs", "");
    assert!(result.status == 2 && result.err.contains("docs: no board found"));
}

#[test]
#[cfg(unix)]
fn globs_choose_files() {
    let folder = Folder::with(&[("s/a.sdk", CLASH), ("s/b.txt", CLASH), ("s/old/c.txt", CLASH)]);
    assert_eq!(sources(&folder, "s --glob *.txt"), json!(["s/b.txt", "s/old/c.txt"]));
    assert_eq!(sources(&folder, "s --glob *.sdk --glob old/*"), json!(["s/a.sdk", "s/old/c.txt"]));
    assert_eq!(sources(&folder, "s --glob !old"), json!(["s/a.sdk", "s/b.txt"]));
}

#[test]
fn a_bad_glob_is_an_error() {
    let result = Folder::with(&[("a", SOLUTION)]).run(". --glob a{", "");
    assert!(result.status == 2 && result.err.contains("a{"), "{}", result.err);
}

#[test]
fn the_check_counts_git_ignored_files_and_does_not_read_them() {
    let result = repository().run("--json set", "");
    assert_eq!((result.status, &result.summary()["git_ignored_files"]), (0, &json!(2)));
}

#[test]
fn an_ignored_folder_is_read_if_it_is_named() {
    assert_eq!(repository().run("--json set/build", "").summary()["failed"], 2);
}

#[test]
fn the_audit_reads_git_ignored_files() {
    assert_eq!(repository().run("audit --json set", "").summary()["boards"], 3);
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_a_broken_one_is_an_error() {
    let folder = Folder::with(&[("blob", CLASH), ("set/a", SOLUTION)]);
    let link = |to, name| std::os::unix::fs::symlink(to, folder.0.path().join(name)).unwrap();
    link("../blob", "set/b");
    link("nowhere", "set/.lock");
    folder.run("set", "").assert_failed("1 appears twice");
    link(".", "set/loop");
    link("a", "set/again");
    assert_eq!(folder.run("--json set", "").summary()["boards"], 2);
    link("nowhere", "set/c");
    folder.run("set", "").assert_refused("set/c:");
}

#[test]
#[cfg(unix)]
fn leaks_are_sought_in_a_folder() {
    let folder =
        Folder::with(&[("train/a", SOLUTION), ("train/b", &puzzle()), ("test", &puzzle())]);
    let result = folder.run("audit --json test --against train", "");
    assert_eq!(result.column("repeats"), json!([{"source": "train/b", "index": 1, "line": 1}]));
}

#[test]
fn the_clean_file_may_not_replace_a_file_of_an_input_folder() {
    let folder = Folder::with(&[("set/a", SOLUTION), ("set/b", CLASH)]);
    folder.run("audit set --write-clean set/b", "").assert_refused("it is one of the inputs");
    assert_eq!(std::fs::read_to_string(folder.0.path().join("set/b")).unwrap(), CLASH);
}

#[test]
fn answers_are_matched_with_puzzles_across_files() {
    let folder = Folder::with(&[("set/a", &puzzle()), ("set/b", &puzzle())]);
    let result =
        folder.run("grade --json --all set --answers -", &format!("{}\n{SOLUTION}", puzzle()));
    assert_eq!(result.column("verdict"), json!(["incomplete", "correct"]));
}
