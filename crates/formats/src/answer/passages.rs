//! Cuts a reply at its plain prose, so that it can be searched from the end.

use std::ops::Range;

use crate::base::bytes;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::lines::lines_backwards;
use crate::base::marks::Mark;
use crate::base::symbol::is_null;
use crate::grid::labels::strip_label;
use crate::grid::stretch::LONGER_THAN_A_ROW;

/// Lines that the scanner reads the same alone as within their reply.
pub(super) struct Passage {
    pub range: Range<usize>,
    /// How many lines of the reply start at it or after it.
    pub lines_from_end: u64,
}

/// The passages of `text` from last to first. No board of `side` is outside them, whole or damaged.
pub(super) fn passages(text: &[u8], side: usize) -> impl Iterator<Item = Passage> {
    let mut lines = lines_backwards(text).zip(1..);
    let (mut end, mut open) = (text.len(), open_brackets(text));
    std::iter::from_fn(move || {
        let mut passage = None;
        for ((start, line), lines_from_end) in lines.by_ref() {
            // Within brackets, any line may be part of a literal.
            let is_outside = open <= 0;
            open -= open_brackets(line);
            if !(is_outside && open <= 0 && is_plain_prose(line, side)) {
                passage = Some(Passage { range: start..end, lines_from_end });
                continue;
            }
            end = start;
            if passage.is_some() {
                break;
            }
        }
        passage
    })
}

fn open_brackets(text: &[u8]) -> isize {
    let count =
        |[a, b]: [u8; 2]| bytes::count(text, |byte| (byte == a) | (byte == b)).cast_signed();
    count(*b"[{") - count(*b"]}")
}

/// A quick test that only lines pass which end the rows above them, and have no row of `side`.
fn is_plain_prose(line: &[u8], side: usize) -> bool {
    let is_word =
        |letters: &[u8]| !is_null(letters) && !letters.iter().all(|letter| b"xX".contains(letter));
    let mut parts = strip_label(line)
        .0
        .trim_ascii_start()
        .chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let starts_with_word = parts
        .clone()
        .next()
        .is_some_and(|part| part.len() > 2 && part[0].is_ascii_alphabetic() && is_word(part));
    let is_cell = |byte: &&u8| {
        !byte.is_ascii() || matches!(Mark::of(char::from(**byte)), Mark::Digit | Mark::Blank)
    };
    let mut cells = 0;
    // A large board has letters, and tags or escapes may stand between the cells of any.
    side <= CLASSIC_SIDE
        && starts_with_word
        && bytes::find_any(line, *b"[<\\\x1b").is_none()
        && line.split(u8::is_ascii_whitespace).all(|word| word.len() < LONGER_THAN_A_ROW)
        && parts.all(|part| {
            cells = match part[0].is_ascii_alphabetic() {
                true if is_word(part) => 0,
                true => cells + part.len(),
                false => cells + part.iter().filter(is_cell).count(),
            };
            cells < side
        })
}
