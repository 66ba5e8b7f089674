//! Finds the lists and objects in pasted code and in prose.

use crate::base::error::{Fault, Severity};
use crate::base::limits::CELLS;
use crate::base::lines::first_line;
use crate::base::marks::Mark;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::extent;
use crate::base::value::{Kind, Value};
use crate::grid::row::{FEWEST_CELLS, cells};
use crate::grid::words::{Word, Words};
use crate::syntax::parser::Parser;

/// The largest board, with a line to each cell.
const LONGEST_FLAT_LIST: usize = 8 * CELLS;
/// Deeper than any code is indented.
const LONGEST_OPENING: usize = 200;
/// Words that may come first in a board's list.
const OPENING_WORDS: [&str; 8] = ["None", "null", "nil", "nan", "NaN", "vec!", "np.", "array"];

pub(super) struct Literal<'t> {
    /// The value, or why it is a board that does not parse. `None` if it is something else.
    pub value: Option<Result<Value<'t>, Fault>>,
    /// The bytes that it takes.
    pub len: usize,
    pub comments: Vec<u8>,
}

/// Whether `text` starts with a bracket, and goes on as a board or a record would.
pub(super) fn may_start(text: &[u8]) -> bool {
    let opens = |byte: &&u8| b"[{(".contains(byte) || byte.is_ascii_whitespace();
    let inside = &text[text.iter().take(LONGEST_OPENING).take_while(opens).count()..];
    matches!(text, [b'[' | b'{', ..] | [b'(', b'(', ..])
        && inside.first().is_none_or(|&byte| {
            matches!(Mark::of(byte.into()), Mark::Digit | Mark::Blank)
                || b"\"'#/[{(".contains(&byte)
                || (text[0] == b'{' && is_key(inside))
                || OPENING_WORDS.iter().any(|word| inside.starts_with(word.as_bytes()))
        })
}

/// Whether `text` starts with a key that has no quotes.
fn is_key(text: &[u8]) -> bool {
    text.iter().take(LONGEST_OPENING).find(|byte| !byte.is_ascii_alphanumeric() && **byte != b'_')
        == Some(&b':')
}

/// Reads the literal that starts `text`. `None` if it needs `more` text, and there is some.
pub(super) fn read<'t>(
    text: &'t [u8],
    pos: Pos,
    more: bool,
    options: &Options,
) -> Option<Literal<'t>> {
    // A stray bracket in front of cells opens a flat list that never ends. It spoils one line only.
    let is_flat = !text[1..].trim_ascii_start().first().is_some_and(|b| b"[{(\"'#/v".contains(b));
    let is_cut = is_flat && text.len() > LONGEST_FLAT_LIST;
    let mut parser = Parser::new(if is_cut { &text[..LONGEST_FLAT_LIST] } else { text }, pos);
    let fault = match parser.value() {
        Ok(value) => {
            let value = Some(Ok(value));
            return Some(Literal { value, len: parser.offset, comments: parser.comments });
        }
        Err(_) if parser.ran_out && more && !is_cut => return None,
        Err(fault) => fault.in_record_at(pos),
    };
    let read = &text[..parser.offset];
    let mut words = Words::of(read, pos, options).words;
    words.retain(Word::is_all_cells);
    let cells = cells(&words, pos);
    // MATLAB ends each row with a semicolon, and code each statement. The scanner reads those.
    let has_rows = text.get(parser.offset) == Some(&b';');
    if (has_rows || cells.len() < FEWEST_CELLS) && fault.severity != Severity::Fatal {
        return Some(Literal { value: None, len: read.len(), comments: Vec::new() });
    }
    // A lost bracket swallows what follows, so go back to where the next board may start.
    let read = if is_flat { &[] } else { read };
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let next_board =
        read.windows(3).position(|bytes| is_line_end(&bytes[0]) && bytes[1..] == *b"[[");
    let len =
        next_board.or(read.iter().rposition(is_line_end)).unwrap_or_else(|| first_line(text).0);
    let fault = fault.with_extent(extent(1, cells.len(), cells.iter()));
    Some(Literal { value: Some(Err(fault)), len, comments: Vec::new() })
}

/// Whether there is enough in `value` for a board or a record. If not, its brackets are just marks.
pub(super) fn is_substantial(value: &Value) -> bool {
    fn weight(value: &Value) -> usize {
        match &value.kind {
            Kind::Text { text, .. } => text.len(),
            Kind::List(items) => items.iter().take(FEWEST_CELLS).map(weight).sum(),
            Kind::Scalar(symbol) => usize::from(!symbol.is_junk()),
            Kind::Object(_) | Kind::Streamed => FEWEST_CELLS,
        }
    }
    weight(value) >= FEWEST_CELLS
}
