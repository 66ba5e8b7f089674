//! The escapes in a quoted string.

use std::borrow::Cow;

use memchr::memchr2;

/// A reply's text is seldom longer, so its buffer seldom has to grow.
const USUAL_BYTES: usize = 16 << 10;

/// The bytes that `text` stands for up to the quote `mark`, or to its end, and how many that takes.
/// An unknown escape stands for its own character.
#[inline]
pub(super) fn unescape_until(mark: u8, text: &[u8]) -> (Cow<'_, [u8]>, usize) {
    let next = |rest: &[u8]| memchr2(mark, b'\\', rest).unwrap_or(rest.len());
    let mut at = next(text);
    if text.get(at) != Some(&b'\\') {
        return (text[..at].into(), at);
    }
    let mut plain = Vec::with_capacity(text.len().min(USUAL_BYTES));
    plain.extend_from_slice(&text[..at]);
    while text.get(at) == Some(&b'\\') {
        at += push_escaped(&text[at..], &mut plain);
        let len = next(&text[at..]);
        plain.extend_from_slice(&text[at..at + len]);
        at += len;
    }
    // A short string must not keep the room that a long one would have needed.
    if plain.len() < plain.capacity() / 2 {
        plain = plain.as_slice().into();
    }
    (plain.into(), at)
}

/// Appends what the escapes that start `text` stand for, and returns their length.
#[inline]
fn push_escaped(text: &[u8], plain: &mut Vec<u8>) -> usize {
    const UNIT: usize = r"\u0000".len();
    let units = text.chunks(UNIT).map_while(utf16_unit);
    let count = units.clone().count();
    for symbol in char::decode_utf16(units.take(count)) {
        let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
        plain.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes());
    }
    if count > 0 {
        return count * UNIT;
    }
    plain.extend(text.get(1).map(|&byte| match byte {
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'b' | b'f' => b' ',
        other => other,
    }));
    text.len().min(2)
}

fn utf16_unit(escape: &[u8]) -> Option<u16> {
    let [b'\\', b'u', digits @ ..] = escape else { return None };
    let add = |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16);
    <&[u8; 4]>::try_from(digits).ok()?.iter().try_fold(0, add)
}
