//! Cuts a line of a table into fields.
//!
//! A CSV library would let one stray quote swallow the records after it, and would give no
//! offsets into the buffer, which the kernel and the diagnostics both need.

use std::ops::Range;

use bstr::ByteSlice;
use memchr::{memchr, memchr3};

use crate::base::bytes::find_any;
use crate::base::lines::first_line;
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::fpuzzles::link;

/// What sets fields apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    /// This byte alone. Fields may be quoted, and then may span lines.
    Byte(u8),
    /// Spaces, or any one [separator](is_separator) among spaces.
    Any,
}

#[inline]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|')
}

/// Where the link ends that starts `bytes`, if it is to a puzzle. Its `:` parts no fields.
#[cold]
fn end_of_link(bytes: &[u8]) -> Option<usize> {
    let (range, _) = link::all(&bytes[..first_line(bytes).0]).next()?;
    (range.start == 0 && bytes.get(range.end).is_none_or(|&byte| is_separator(byte) || byte < b' '))
        .then_some(range.end)
}

/// The offset after the quote that closes the one at `open`.
fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += memchr(b'"', &bytes[at..])? + 1;
        if bytes.get(at) != Some(&b'"') {
            return Some(at);
        }
        at += 1;
    }
}

impl Delimiter {
    /// Where the field that starts `bytes` ends, if it has no quotes.
    #[inline(always)]
    pub fn field_end(self, bytes: &[u8]) -> Option<usize> {
        match self {
            Self::Byte(delimiter) => find_any(bytes, [delimiter, b'\n', b'\r']),
            Self::Any => match find_any(bytes, *b" \t,;:|\n\r")? {
                end if bytes[end..].starts_with(b"://") => Some(end_of_link(bytes).unwrap_or(end)),
                end => Some(end),
            },
        }
    }

    #[inline(always)]
    pub fn is(self, byte: u8) -> bool {
        match self {
            Self::Byte(delimiter) => byte == delimiter,
            Self::Any => is_separator(byte),
        }
    }

    /// The length of the first record, without and with its line end. `None` if a quote is
    /// still open when `bytes` end and `more` may follow.
    #[inline]
    pub fn first_record(self, bytes: &[u8], more: bool) -> Option<(usize, usize)> {
        let Self::Byte(delimiter) = self else { return Some(first_line(bytes)) };
        let ends_field =
            |byte: Option<&u8>| byte.is_none_or(|byte| [delimiter, b'\n', b'\r'].contains(byte));
        let mut at = 0;
        while let Some(quote) = memchr3(b'"', b'\n', b'\r', &bytes[at..]).map(|offset| at + offset)
        {
            if bytes[quote] != b'"' {
                return Some((quote, quote + first_line(&bytes[quote..]).1));
            }
            at = quote + 1;
            if ends_field(bytes[..quote].iter().rfind(|&&byte| byte != b' ')) {
                // A quote that does not close at a field's end is a stray, and quotes nothing.
                match closing_quote(bytes, quote) {
                    Some(end) if ends_field(bytes[end..].iter().find(|&&byte| byte != b' ')) => {
                        at = end
                    }
                    None if more => return None,
                    _ => {}
                }
            }
        }
        Some((bytes.len(), bytes.len()))
    }

    /// The fields of `record`, without the spaces and quotes around them.
    #[inline]
    pub fn fields(self, record: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let skip_spaces =
            |at: usize| at + record[at..].iter().take_while(|&&byte| byte == b' ').count();
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let start = skip_spaces(next?);
            let quoted =
                (record.get(start) == Some(&b'"')).then(|| closing_quote(record, start)).flatten();
            let from = quoted.unwrap_or(start);
            // A record has a line end only inside quotes, and after a stray one it ends no field.
            let len = match self {
                Self::Byte(byte) => find_any(&record[from..], [byte]),
                Self::Any => self.field_end(&record[from..]),
            };
            let mut end = len.map_or(record.len(), |len| from + len);
            let after = skip_spaces(end);
            next = record.get(after).map(|&byte| after + usize::from(is_separator(byte)));
            while end > start && record[end - 1] == b' ' {
                end -= 1;
            }
            Some(if quoted == Some(end) { start + 1..end - 1 } else { start..end })
        })
    }
}

/// The fields of `record` at `ranges`, which are in order, where the record starts at `pos`.
#[inline]
pub(super) fn values(
    record: &[u8],
    ranges: impl IntoIterator<Item = Range<usize>>,
    mut pos: Pos,
) -> impl Iterator<Item = Value<'_>> {
    let mut at = 0;
    ranges.into_iter().map(move |range| {
        let (between, text) = (&record[at..range.start], &record[range.clone()]);
        let is_plain = between.iter().fold(true, |all, &byte| all & (b' '..0x80).contains(&byte));
        (at, pos) =
            (range.start, if is_plain { pos.right(between.len()) } else { pos.after(between) });
        if between.ends_with(b"\"") && text.contains_str("\"\"") {
            return Value::pinned(text.replace("\"\"", "\""), pos);
        }
        Value::verbatim(text, pos)
    })
}

/// `range` of `record` without the separators at its ends.
#[inline]
pub(super) fn trimmed(record: &[u8], range: Range<usize>) -> Range<usize> {
    let is_edge = |byte: &&u8| is_separator(**byte) || **byte == b'"';
    let start = range.start + record[range.clone()].iter().take_while(is_edge).count();
    start..range.end - record[start..range.end].iter().rev().take_while(is_edge).count()
}
