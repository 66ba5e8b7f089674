//! Lines that are drawn, and comments.

use bstr::ByteSlice;

use crate::base::marks::{self, Mark, is_dash};
use crate::grid::forms::spreadsheet_error;

/// Whether `text` is a ruled line or a frame's edge, whatever else is in the file.
pub(crate) fn is_ruled_line(text: &[u8]) -> bool {
    let draws = |symbol| symbol == '=' || is_dash(symbol) || Mark::of(symbol) == Mark::Stroke;
    let is_corner = |symbol| matches!(symbol, '.' | ':' | 'o');
    let belongs = |symbol| draws(symbol) || is_corner(symbol) || Mark::of(symbol).is_gap();
    let dots_are_corners =
        || !text.contains(&b'.') || text.contains_str("--") || text.contains_str("==");
    text.trim_ascii() == br"\hline"
        || (marks::chars(text).all(belongs)
            && marks::chars(text).any(draws)
            && dots_are_corners()
            && only_dash(text).is_none())
}

/// Whether `text` starts with a frame's edge, whatever is written beside it.
pub(crate) fn starts_with_edge(text: &[u8]) -> bool {
    let edge = text.trim_ascii_start().split_str(" ").next().unwrap_or_default();
    let mut chars = marks::chars(edge);
    chars.next().map(Mark::of) == Some(Mark::Stroke) && chars.count() > 1 && is_ruled_line(edge)
}

/// The dash of a line that has nothing else. It may be a ruled line, or a row of blanks.
pub(crate) fn only_dash(text: &[u8]) -> Option<char> {
    let mut symbols = marks::chars(text).filter(|&symbol| !Mark::of(symbol).is_gap());
    symbols.next().filter(|&dash| is_dash(dash) && symbols.all(|other| other == dash))
}

/// What follows the `#` or the `//` of a `line` that is all comment.
pub(crate) fn comment(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_start();
    let text = line.strip_prefix(b"#").or(line.strip_prefix(b"//"))?;
    spreadsheet_error(line).is_none().then_some(text)
}

/// As [`split_comment`], for a line that is no code, where `//` is just a separator.
pub(crate) fn split_hash_comment(line: &[u8]) -> (&[u8], Option<&[u8]>) {
    Some(split_comment(line))
        .filter(|(before, _)| line.get(before.len()) == Some(&b'#'))
        .unwrap_or((line, None))
}

/// `line` up to a comment at its end, and that comment. `#12` is an id.
pub(crate) fn split_comment(line: &[u8]) -> (&[u8], Option<&[u8]>) {
    let is_id = |text: &[u8]| text.first().is_some_and(u8::is_ascii_digit);
    memchr::memchr2_iter(b'#', b'/', line)
        .filter(|&at| line[..at].last().is_some_and(u8::is_ascii_whitespace))
        .find_map(|at| Some((&line[..at], Some(comment(&line[at..]).filter(|text| !is_id(text))?))))
        .unwrap_or((line, None))
}
