//! Alphabets.

use crate::*;

fn line(start: &str, blank: &str) -> String {
    format!("{start}{}", blank.repeat(256 - start.len()))
}

#[test]
fn the_alphabet_is_read_off_the_symbols() {
    let numbers = format!("0 9 15{}", " -1".repeat(253));
    for text in [line("1aG", "."), line("1AG", "0"), line("09F", "*"), line("ajp", "x"), numbers] {
        assert_eq!(read(&text), [line("1AG", ".")], "{text}");
    }
}

#[test]
fn a_full_board_that_may_count_from_zero_needs_symbols() {
    let full = "0123456789ABCDEF".repeat(16);
    assert_like(read(&full), &["<symbols=0-F>"]);
    assert_like(
        read_with(&full, |options| options.symbols = "0-F".parse().ok()),
        &["123456789ABCDEFG"],
    );
}

#[test]
fn tokens_may_stand_for_other_values() {
    let tokens = |options: &mut Options| {
        (options.symbols, options.blank) = ("2-5".parse().ok(), "1".parse().ok())
    };
    assert_like(
        read_with("2345111111111111\n0345111111111111", tokens),
        &["1234....", "0 at r1c1"],
    );
}

#[test]
fn a_stray_symbol_is_never_a_blank() {
    assert_like(read(format!("a{}", ".".repeat(80))), &["`a` at r1c1"]);
}
