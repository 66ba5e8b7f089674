//! Input past a cap is refused by name.

use crate::*;

#[test]
fn nesting() {
    assert_like(read("[".repeat(100)), &["cap of 64 levels"]);
}

#[test]
fn texts_within_texts() {
    let quoted = (0..6).fold(nested(PUZZLE), |text, _| format!("x = [{text:?}]"));
    assert_like(
        read(format!(r#"{{"puzzle": "{PUZZLE}", "note": {quoted:?}}}"#)),
        &["cap of 4 levels"],
    );
}

#[test]
fn values_in_a_record() {
    assert_like(read(format!("[{}", "1,".repeat(1_100_000))), &["cap of 1000000"]);
}

#[test]
fn the_length_of_a_line() {
    let long = format!("{PUZZLE}\n{PUZZLE}\n{}\n{PUZZLE}", "1".repeat(33 << 20));
    assert_like(read(&long), &[PUZZLE, PUZZLE, "cap of 32 MiB"]);
    assert_like(read_file(&long), &[PUZZLE, PUZZLE, "cap of 32 MiB"]);
}
