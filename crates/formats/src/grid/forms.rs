//! Fixed forms whose digits and marks are no cells: dates, ids, hashes, errors and escapes.

use bstr::ByteSlice;

use crate::base::bytes;

/// The lengths of MD5, SHA-1 and SHA-2 in hexadecimal. A UUID is as long as the first.
const HASH_DIGITS: [usize; 6] = [32, 40, 56, 64, 96, 128];
/// Hardly a hash has fewer letters, and hardly a board of its length has so many.
const HASH_LETTERS: usize = 4;
/// The most digits in an id such as `#12`.
const ID_DIGITS: usize = 8;
/// In these, 9 is any digit, and `CC` is the century.
const DATES: [&str; 7] = [
    "CC99-99-99T99:99:99",
    "CC99-99-99",
    "CC99/99/99",
    "99/99/CC99",
    "99.99.CC99",
    "99:99:99",
    "99:99",
];
/// What a spreadsheet shows for a formula that failed.
const ERRORS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"];

/// The length of the date, the time, the version or the id such as `#12` that starts `text`.
#[inline]
pub(super) fn date_or_id(text: &[u8]) -> Option<usize> {
    match text {
        [b'#', rest @ ..] => {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            ((1..=ID_DIGITS).contains(&digits) && rest.get(digits) != Some(&b'#'))
                .then_some(1 + digits)
        }
        [b'v', b'0'..=b'9', rest @ ..] => {
            let len = bytes::prefix_len(rest, |byte| byte.is_ascii_alphanumeric() || byte == b'.');
            (len <= ID_DIGITS).then_some("v1".len() + len)
        }
        [b'0'..=b'9', b'0'..=b'9', _, _, _, ..] => {
            let len = DATES.iter().find(|date| starts_like(text, date.as_bytes()))?.len();
            // `12:53..7` is an id and the start of a board.
            (!matches!(text[len..], [b'0'..=b'9', ..] | [b'.', b'.', ..])).then_some(len)
        }
        _ => None,
    }
}

#[inline]
pub(super) fn is_hash(text: &[u8]) -> bool {
    let (digits, letters) =
        (|byte: u8| byte.is_ascii_digit(), |byte: u8| matches!(byte | 0x20, b'a'..=b'f'));
    text.len() >= HASH_DIGITS[0]
        && HASH_DIGITS.contains(&(text.len() - bytes::count(text, |byte| byte == b'-')))
        && bytes::count(text, letters) >= HASH_LETTERS
        && bytes::count(text, |byte| digits(byte) | letters(byte) | (byte == b'-')) == text.len()
}

/// Whether `text` is a hash, or a date with too little after it for a board.
#[inline]
pub(crate) fn is_date_or_hash(text: &[u8]) -> bool {
    /// As much as ` 10:15:30.123456+00:00`, which has no board's shape either.
    const LONGEST_TIME: usize = 22;
    // It may have one dot before a fraction, and one dash before a zone.
    let is_time = |rest: &[u8]| {
        rest.len() <= LONGEST_TIME
            && rest.iter().filter(|byte| b".-".contains(byte)).nth(2).is_none()
    };
    is_hash(text) || date_or_id(text).is_some_and(|len| is_time(&text[len..]))
}

fn starts_like(text: &[u8], pattern: &[u8]) -> bool {
    match (pattern, text) {
        ([], _) => true,
        ([b'C', b'C', pattern @ ..], [b'1', b'9', text @ ..] | [b'2', b'0', text @ ..])
        | ([b'9', pattern @ ..], [b'0'..=b'9', text @ ..]) => starts_like(text, pattern),
        ([wanted @ (b'-' | b'/' | b'.' | b':' | b'T'), pattern @ ..], [found, text @ ..]) => {
            wanted == found && starts_like(text, pattern)
        }
        _ => false,
    }
}

/// The length of the spreadsheet's error that starts `text`.
pub(crate) fn spreadsheet_error(text: &[u8]) -> Option<usize> {
    ERRORS
        .iter()
        .filter(|_| text.starts_with(b"#"))
        .find(|error| text.starts_with(error.as_bytes()))
        .map(|error| error.len())
}

/// Whether the stars on `line` make some of its cells bold, and are no blanks.
pub(super) fn has_bold(line: &[u8]) -> bool {
    if bytes::find_any(line, [b'*']).is_none() {
        return false;
    }
    let parts: Vec<_> = line.split_str("**").collect();
    let is_bold = |part: &&[u8]| !part.is_empty() && part.trim_ascii().len() == part.len();
    let are_cells_apart =
        || line.replace("**", "").split(u8::is_ascii_whitespace).all(|word| word.len() <= 2);
    parts.len() % 2 == 1
        && parts.iter().all(|part| !part.contains(&b'*'))
        && parts.iter().skip(1).step_by(2).all(is_bold)
        && (line.find_byteset("._0").is_some() || are_cells_apart())
}

/// The length of the terminal's colour code, or the spelt-out line end, that starts `text` with
/// `symbol`.
#[inline]
pub(crate) fn escape(symbol: char, text: &[u8]) -> Option<usize> {
    match (symbol, text) {
        ('\\', [_, b'n' | b'r', ..]) => Some(2),
        ('\x1b', [_, b'[', code @ ..]) => {
            let len = code.iter().position(|byte| !byte.is_ascii_digit() && *byte != b';')?;
            (code[len] == b'm').then_some("\x1b[m".len() + len)
        }
        _ => None,
    }
}
