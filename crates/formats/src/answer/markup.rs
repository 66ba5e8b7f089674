//! Markup: what dresses a board, and is neither a cell nor a word.

use bstr::ByteSlice;

use crate::base::bytes::prefix_len;
use crate::grid::forms;

/// Room for a style or a column's format, but not to hide a board in.
const LONGEST_ARGUMENT: usize = 80;
/// The commands of LaTeX whose arguments are not shown, and how many those are at most.
const HIDING: [(&str, usize); 10] = [
    ("begin{array}", 1),
    ("begin{tabular}", 1),
    ("begin", 1),
    ("end", 1),
    ("cellcolor", 1),
    ("cline", 1),
    ("color", 1),
    ("textcolor", 1),
    ("hspace", 1),
    ("renewcommand", 2),
];

/// The length of the markup that starts `text`.
pub(super) fn len(text: &[u8]) -> Option<usize> {
    let name = |text| prefix_len(text, |byte| byte.is_ascii_alphabetic());
    match text {
        // A row may end with its spacing, as in `\\[2pt]`.
        [b'\\', b'\\', b'[', _, b'a'..=b'z', b'a'..=b'z', b']', ..] => Some(r"\\[2pt]".len()),
        [b'\\', b'\\', ..] => Some(2),
        [b'\\', rest @ ..] => Some(1 + command(rest)),
        [b'\x1b', ..] => forms::escape('\x1b', text),
        [b'&', rest @ ..] if rest[name(rest)..].starts_with(b";") => Some(name(rest) + "&;".len()),
        [b'<', rest @ ..] => Some(1 + tag(rest)?),
        // A fence may name a language.
        [b'`', b'`', b'`', rest @ ..] if rest[name(rest)..].trim_ascii_start().is_empty() => {
            Some(text.len())
        }
        [b'*' | b'$', ..] => Some(prefix_len(text, |byte| byte == text[0])),
        _ => None,
    }
}

/// The length of a command of LaTeX, or of a spelt-out line end, after its backslash.
fn command(text: &[u8]) -> usize {
    let argument = |text: &[u8]| {
        let mut depth = 0;
        let closes = |byte: &u8| {
            depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
            depth == 0
        };
        text.starts_with(b"{")
            .then(|| Some(text.iter().take(LONGEST_ARGUMENT).position(closes)? + 1))?
    };
    match HIDING.iter().find(|(name, _)| text.starts_with(name.as_bytes())) {
        Some(&(name, arguments)) => {
            (0..arguments).fold(name.len(), |len, _| len + argument(&text[len..]).unwrap_or(0))
        }
        // One that starts in lower case may be a line end before a capital, as in `\nRow`.
        None => {
            let capitals = prefix_len(text, |byte| byte.is_ascii_uppercase());
            capitals + prefix_len(&text[capitals..], |byte| byte.is_ascii_lowercase())
        }
    }
}

/// The length of a tag or a model's special token, after its `<`. The reply may be cut off in it.
fn tag(text: &[u8]) -> Option<usize> {
    let name = prefix_len(text, |byte| byte.is_ascii_alphabetic() || b"/|_".contains(&byte));
    match &text[name..] {
        _ if name == 0 => None,
        [] => text.starts_with(b"/").then_some(name),
        rest => {
            let end = rest[..rest.len().min(LONGEST_ARGUMENT)].find_byte(b'>')?;
            let has_attributes = rest[0] == b' ' && rest[..end].contains(&b'=');
            (matches!(&rest[..end], b"" | b" /") || has_attributes).then_some(name + end + 1)
        }
    }
}
