//! What the command says of how it read its inputs.

use crate::{Folder, SOLUTION, puzzle, run};

#[test]
fn verbose_gives_the_size_the_symbols_and_the_rules() {
    let result = run("--verbose --symbols A-D --variant diagonal", "A...............");
    let facts = "  size: 4×4\n  symbols: A-D\n  rules: rows, columns, 2x2 boxes, diagonals\n";
    assert!(result.err.starts_with("<stdin>\n") && result.err.contains(facts), "{}", result.err);
}

#[test]
fn verbose_gives_the_format_the_columns_and_the_lines_passed_over() {
    let result = run("--verbose", &format!("# made by hand\nid,quiz\n7,{}\n", puzzle()));
    for fact in ["format: ", "puzzle column: quiz", "columns not used: id", "lines passed over: 1"]
    {
        assert!(result.err.contains(fact), "{}", result.err);
    }
}

#[test]
fn verbose_leaves_the_report_as_it_is() {
    let input = format!("{SOLUTION}\n{}\n", &SOLUTION[1..]);
    assert_eq!(run("--json --verbose", &input).out, run("--json", &input).out);
}

#[test]
fn the_summary_counts_boards_that_were_passed_over() {
    let input = format!("# {}\n{SOLUTION}\n", puzzle());
    assert_eq!(run("--json", &input).summary()["passed_over"], 1);
    assert_eq!(run("", &input).out, "passed over: 1 board\n1 board: 1 valid\n");
}

#[test]
fn an_encoding_can_be_named() {
    let folder = Folder::with(&[]);
    folder.write("wide", SOLUTION.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    folder.run("wide", "").assert_refused("UTF-16 with no byte-order mark");
    assert_eq!(folder.run("wide --encoding utf-16be", "").status, 0);
}
