//! The escapes in a quoted string.

use memchr::memchr;

/// The bytes that `text` stands for. An unknown escape stands for its own character.
pub(crate) fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    while let Some(backslash) = memchr(b'\\', text) {
        plain.extend_from_slice(&text[..backslash]);
        text = &text[backslash..];
        let units = text.chunks(r"\u0000".len()).map_while(utf16_unit);
        let count = units.clone().count();
        if count > 0 {
            for symbol in char::decode_utf16(units) {
                let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
                plain.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes());
            }
            text = &text[count * r"\u0000".len()..];
            continue;
        }
        plain.extend(text.get(1).map(|&byte| match byte {
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'b' | b'f' => b' ',
            other => other,
        }));
        text = text.get(2..).unwrap_or_default();
    }
    plain.extend_from_slice(text);
    plain
}

fn utf16_unit(escape: &[u8]) -> Option<u16> {
    let [b'\\', b'u', digits @ ..] = escape else { return None };
    let add = |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16);
    <&[u8; 4]>::try_from(digits).ok()?.iter().try_fold(0, add)
}
