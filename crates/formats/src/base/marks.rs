//! The table of marks: what each character of a text can be to a board.
//!
//! Text is read as bytes, so a byte that is not UTF-8 costs one character and never its neighbours.

/// What a character can be to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Digit,
    Letter,
    /// A blank cell. `0` and `x` are blanks too, where they are not values.
    Blank,
    /// Surely meant as a cell, and unreadable: a foreign numeral, or digits in the wrong encoding.
    Garbled,
    Space,
    /// An upright line between cells or boxes.
    Bar,
    /// What ends a field, which may be empty.
    Delimiter,
    /// A quote, a bracket or a slash. Like a space, it only sets cells apart.
    Bracket,
    /// What joins a name to its value. It ends a word, and is one itself.
    Sign,
    /// Part of a ruled line or a frame.
    Stroke,
    Other,
}

impl Mark {
    #[inline(always)]
    pub fn of(symbol: char) -> Self {
        const ASCII: [Mark; 128] = {
            let (mut marks, mut byte) = ([Mark::Other; 128], 0);
            while byte < 128 {
                (marks[byte as usize], byte) = (Mark::listed(byte as u8 as char), byte + 1);
            }
            marks
        };
        ASCII.get(symbol as usize).copied().unwrap_or_else(|| Self::beyond_ascii(symbol))
    }

    const fn listed(symbol: char) -> Self {
        match symbol {
            '0'..='9' => Self::Digit,
            'a'..='z' | 'A'..='Z' => Self::Letter,
            '.' | '-' | '_' | '*' | '?' | '·' => Self::Blank,
            '\0' => Self::Garbled,
            ' ' | '\n'..='\r' | '\u{1a}' | '\u{feff}' => Self::Space,
            '|' | '!' | '│' | '┃' | '║' | '¦' | '‖' | '┆' | '┊' | '╎' => Self::Bar,
            ',' | ';' | '\t' | '&' => Self::Delimiter,
            '"' | '\'' | '`' | '[' | ']' | '{' | '}' | '(' | ')' | '/' => Self::Bracket,
            ':' | '=' | '<' | '>' => Self::Sign,
            '+' | '~' | '–' | '—' | '\u{2500}'..='\u{257f}' => Self::Stroke,
            _ => Self::Other,
        }
    }

    #[inline(never)]
    fn beyond_ascii(symbol: char) -> Self {
        match Self::listed(symbol) {
            Self::Other if symbol.is_whitespace() => Self::Space,
            Self::Other if symbol.is_numeric() || is_misread_utf16(symbol) => Self::Garbled,
            mark => mark,
        }
    }

    /// Whether this only sets cells apart.
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Space | Self::Bar | Self::Delimiter | Self::Bracket)
    }
}

/// Whether `symbol` is two bytes of a board in ASCII that was joined to a file in UTF-16.
fn is_misread_utf16(symbol: char) -> bool {
    let is_from_a_board = |byte: &u8| byte.is_ascii_digit() || b". ,|\n".contains(byte);
    let is_pair = |unit: u16| unit.to_be_bytes().iter().all(is_from_a_board);
    u16::try_from(symbol).is_ok_and(is_pair)
}

/// Whether `symbol` marks a blank, and also draws ruled lines.
pub(crate) fn is_dash(symbol: char) -> bool {
    matches!(symbol, '-' | '_' | '*')
}

/// The first character of `text`, and the bytes that it takes.
#[inline]
pub(crate) fn first_char(text: &[u8]) -> Option<(char, usize)> {
    Some(match *text.first()? {
        byte @ ..0x80 => (byte.into(), 1),
        // No character of UTF-8 starts so. In Latin-1, they are the no-break space, `¦` and `·`.
        byte @ (0xa0 | 0xa6 | 0xb7) => (byte.into(), 1),
        _ => match bstr::decode_utf8(text) {
            (Some(symbol), len) => (symbol, len),
            (None, _) => (char::REPLACEMENT_CHARACTER, 1),
        },
    })
}

#[inline]
pub(crate) fn chars(mut text: &[u8]) -> impl Iterator<Item = char> + Clone {
    std::iter::from_fn(move || {
        let (symbol, len) = first_char(text)?;
        text = &text[len..];
        Some(symbol)
    })
}

#[inline]
pub(crate) fn count_chars(text: &[u8]) -> usize {
    if text.is_ascii() { text.len() } else { chars(text).count() }
}

/// `text` without the white space in front.
pub(crate) fn trim_start(mut text: &[u8]) -> &[u8] {
    while let Some((_, len)) = first_char(text).filter(|(symbol, _)| symbol.is_whitespace()) {
        text = &text[len..];
    }
    text
}

/// `text` without the white space around it.
pub(crate) fn trim(text: &[u8]) -> &[u8] {
    let text = trim_start(text).trim_ascii_end();
    if text.last().is_none_or(u8::is_ascii) {
        return text;
    }
    // A byte can be told from the end of a character only by reading from the start.
    let (mut at, mut end) = (0, 0);
    while let Some((symbol, len)) = first_char(&text[at..]) {
        at += len;
        end = if symbol.is_whitespace() { end } else { at };
    }
    &text[..end]
}
