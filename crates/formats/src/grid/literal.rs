//! Finds the lists in pasted code and in prose.

use crate::base::error::{Fault, Severity};
use crate::base::place::Pos;
use crate::syntax::parser::Parser;
use crate::syntax::value::Value;

const LONGEST_FLAT_LIST: usize = 8 * crate::base::limits::CELLS;

pub(crate) enum Literal {
    /// A value, and the bytes that it takes.
    Whole(Value<'static>, usize),
    /// A board that does not parse, and the bytes to pass over.
    Damaged(Fault, usize),
    /// The text ends before the literal does.
    Unfinished,
    /// Brackets that hold something else.
    Other,
}

/// Whether `text` starts with a bracket, and goes on as a board or a record would.
pub(crate) fn may_start(text: &str) -> bool {
    let mut inside = text
        .chars()
        .take(200)
        .skip_while(|&symbol| "[{(".contains(symbol) || symbol.is_whitespace());
    let words = ["None", "null", "nil", "vec!", "np.", "array"];
    (text.starts_with(['[', '{']) || text.starts_with("(("))
        && inside.next().is_none_or(|symbol| {
            symbol.is_ascii_digit()
                || "\"'.-_*?#/".contains(symbol)
                || words.iter().any(|word| {
                    text.trim_start_matches(['[', '{', '(', ' ', '\n', '\r', '\t'])
                        .starts_with(word)
                })
        })
}

/// Reads the literal that starts `text`. `more` says whether the text may go on.
pub(crate) fn read(text: &str, pos: Pos, more: bool) -> Literal {
    // A stray bracket in front of cells opens a flat list that never ends. It spoils one line only.
    let is_flat = !text[1..].trim_start().starts_with(['[', '{', '(', '"', '\'', '#', '/', 'v']);
    let is_cut = is_flat && text.len() > LONGEST_FLAT_LIST;
    let bytes = &text.as_bytes()[..if is_cut { LONGEST_FLAT_LIST } else { text.len() }];
    let mut parser = Parser::new(bytes, pos, None);
    let fault = match parser.next_value() {
        Ok(Some(value)) => return Literal::Whole(value, parser.offset),
        Err(_) if parser.ran_out && more && !is_cut => return Literal::Unfinished,
        Err(fault) if parser.cells >= 12 || fault.severity == Severity::Fatal => fault,
        _ => return Literal::Other,
    };
    // A lost bracket swallows what follows, so go back to where the next board may start.
    let read = &bytes[..if is_flat { 0 } else { parser.offset }];
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let next_board =
        read.windows(3).position(|bytes| is_line_end(&bytes[0]) && bytes[1..] == *b"[[");
    let end_of_line = || text.bytes().position(|byte| is_line_end(&byte)).unwrap_or(text.len());
    let len = next_board.or(read.iter().rposition(is_line_end)).unwrap_or_else(end_of_line);
    Literal::Damaged(fault.in_record_at(pos), len)
}
