//! Runs every `console` example in the manual.
//!
//! An example must exit with 0, unless it ends with `$ echo $?` and another status.

use crate::Folder;

#[test]
fn the_examples_print_and_exit_as_the_pages_say() {
    let root = std::path::Path::new("../..");
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for example in text.split("```console\n").skip(1) {
            let (command, shown) = example.split("```").next().unwrap().split_once('\n').unwrap();
            let (printed, status) = shown.split_once("$ echo $?\n").unwrap_or((shown, "0"));
            let arguments = command.strip_prefix("$ sudoku-check ").expect(command);
            let output = Folder::with(&[]).command(arguments).current_dir(root).output().unwrap();
            let place = format!("{}: {command}", page.display());
            assert_eq!(String::from_utf8_lossy(&output.stdout), printed, "{place}");
            assert_eq!(output.status.code(), Some(status.trim().parse().unwrap()), "{place}");
            count += 1;
        }
    }
    assert!(count >= 5);
}

#[test]
fn the_variant_in_json_is_valid_under_all_its_rules() {
    let page = std::fs::read_to_string("../../docs/variants.md").unwrap();
    let json = page.split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    let broken = json.replace("1....", "13...");
    let folder = Folder::with(&[("good.json", json), ("bad.json", &broken)]);
    let status = |name| folder.command(name).output().unwrap().status.code();
    assert_eq!([status("good.json"), status("bad.json")], [Some(0), Some(1)]);
}

#[test]
fn the_reference_has_every_option() {
    let page = std::fs::read_to_string("../../docs/reference.md").unwrap();
    for command in ["--help", "grade --help", "audit --help"] {
        let help = Folder::with(&[]).command(command).output().unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        let words = help.split(|symbol: char| !symbol.is_ascii_alphabetic() && symbol != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(page.contains(option) || ["--help", "--version"].contains(&option), "{option}");
        }
    }
}
