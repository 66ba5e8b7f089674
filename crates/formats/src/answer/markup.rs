//! Takes out of a reply what is only its dress. Spaces stand in for it, so no cell moves.

use bstr::ByteSlice;

use crate::base::limits::CLASSIC_SIDE;

/// `text` without tags, bold marks, and the full stop after a board of `side`.
pub(super) fn without_markup(text: &[u8], side: usize) -> Vec<u8> {
    let mut clean = text.to_vec();
    for line in clean.split_mut(|&byte| byte == b'\n') {
        blank_bold_marks(line);
        blank_tags(line);
        blank_full_stop(line, side);
    }
    clean
}

/// Stars are blanks, unless they all come in twos that open and close.
fn blank_bold_marks(line: &mut [u8]) {
    let stars = memchr::memchr_iter(b'*', line).count();
    if stars > 0 && stars.is_multiple_of(4) && line.find_iter("**").count() * 2 == stars {
        line.iter_mut().filter(|byte| **byte == b'*').for_each(|byte| *byte = b' ');
    }
}

fn blank_tags(line: &mut [u8]) {
    let mut from = 0;
    while let Some(open) = line[from..].find_byte(b'<').map(|offset| from + offset) {
        let is_in_tag = |byte: &&u8| byte.is_ascii_alphabetic() || b"/|_".contains(byte);
        from = open + 1 + line[open + 1..].iter().take_while(is_in_tag).count();
        if from > open + 1 && line.get(from) == Some(&b'>') {
            line[open..=from].fill(b' ');
        }
    }
}

/// After whole rows of digits, and no other dot, a dot is no blank.
fn blank_full_stop(line: &mut [u8], side: usize) {
    let Some(dot) = line.find_byte(b'.').filter(|_| side <= CLASSIC_SIDE) else { return };
    let cells =
        line[..dot].iter().rev().take_while(|byte| byte.is_ascii_digit() || b" ,".contains(byte));
    let digits = cells.filter(|byte| byte.is_ascii_digit()).count();
    let ends_sentence =
        line[dot + 1..].trim_ascii_start().first().is_none_or(u8::is_ascii_uppercase);
    if (digits == side || digits == side * side) && line[dot - 1] != b' ' && ends_sentence {
        line[dot] = b' ';
    }
}
