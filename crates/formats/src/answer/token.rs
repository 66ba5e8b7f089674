//! Cuts a line of a reply into cells, labels and words.

use crate::answer::dress;
use crate::answer::sought::Sought;
use crate::base::bytes::{count, prefix_len};
use crate::base::limits::SMALLEST_SIDE;
use crate::base::marks::{Mark, first_char};
use crate::base::symbol::{Symbol, is_null, number};

/// How the words start that announce a self-check.
const CUES: [&str; 14] = [
    "col",
    "box",
    "block",
    "square",
    "subgrid",
    "sub-grid",
    "region",
    "transpos",
    "check",
    "verif",
    "double-check",
    "valid",
    "distinct",
    "confirm",
];
const TICKS: [char; 4] = ['✓', '✔', '✅', '☑'];
const ROW_NAMES: [&str; 3] = ["r", "row", "line"];
const UNIT_NAMES: [&str; 9] =
    ["c", "col", "column", "b", "box", "block", "square", "subgrid", "region"];
/// What joins a cell's name to its value.
const SIGNS: [&str; 4] = ["=", ":", "->", "→"];
/// The digits of the largest side.
pub(super) const MOST_DIGITS: usize = 3;

/// What says where the cells after it belong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    /// `Row 4`, `R4`
    Row(usize),
    /// `4.`, `4)`
    Item(usize),
    /// `Column 4`, `Box 4`
    OtherUnit,
    /// `r4c7=`, `(4, 7):`
    Cell { row: usize, column: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// One cell, or several side by side.
    Cells(&'t [u8]),
    Label(Label),
    Word {
        is_cue: bool,
    },
    Colon,
    /// Any other sign that ends a row.
    Sign {
        is_cue: bool,
    },
}

/// The tokens of `line`, each with its offset.
pub(super) fn tokens<'t>(
    line: &'t [u8],
    sought: &Sought,
) -> impl Iterator<Item = (usize, Token<'t>)> {
    let (mut at, mut is_first) = (0, true);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            // Most cells are one digit before a space.
            if let Some([digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', b' ', ..]) = line.get(at..) {
                (at, is_first) = (at + 2, false);
                return Some((at - 2, Token::Cells(std::slice::from_ref(digit))));
            }
            while at < line.len() {
                let (start, (token, len)) = (at, first_token(&line[at..], is_first, sought));
                at += len;
                if let Some(token) = token.filter(|_| !is_stop_after_markup(line, start)) {
                    is_first &= matches!(token, Token::Cells(b"-"));
                    return Some((start, token));
                }
            }
            None
        },
    )
}

/// Whether the byte of `line` at this offset is the full stop of `**1234**.`, and so no blank.
fn is_stop_after_markup(line: &[u8], at: usize) -> bool {
    matches!(line[at..], [b'.'] | [b'.', b' '] | [b'.', b' ', b'A'..=b'Z', ..])
        && matches!(
            line[..at],
            [.., b'*' | b')' | b']' | b'}' | b'$' | b'>' | b'`'] | [.., b'0'..=b'9', b'"' | b'\'']
        )
}

/// The token that starts `text`, unless a gap or markup does, and the bytes that it takes.
#[inline(never)]
fn first_token<'t>(text: &'t [u8], is_first: bool, sought: &Sought) -> (Option<Token<'t>>, usize) {
    let (symbol, len) = first_char(text).unwrap_or_default();
    if let Some(len) = dress::len(text) {
        return (None, len);
    }
    let (token, len) = match Mark::of(symbol) {
        Mark::Space => return (None, len),

        _ if symbol == '(' => {
            return coordinates(text).map_or((None, len), |(to, len)| (Some(to), len));
        }
        _ if is_in_word(text[0]) => word(text, is_first, sought),
        Mark::Blank | Mark::Garbled => (Token::Cells(&text[..len]), len),
        _ if sought.is_chosen_blank(&Symbol::Char(symbol)) => (Token::Cells(&text[..len]), len),
        mark if mark.is_gap() || mark == Mark::Stroke => return (None, len),
        _ if symbol.is_alphabetic() => (Token::Word { is_cue: false }, len),
        _ if matches!(symbol, ':' | '：') => (Token::Colon, len),
        _ => (Token::Sign { is_cue: TICKS.contains(&symbol) }, len),
    };
    (Some(token), len)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_' | b'?')
}

fn word<'t>(text: &'t [u8], is_first: bool, sought: &Sought) -> (Token<'t>, usize) {
    if let Some(found) = label(text, is_first).or_else(|| measure(text)) {
        return found;
    }
    let word = &text[..prefix_len(text, is_in_word)];
    let starts_with = |cue: &&str| {
        word.get(..cue.len()).is_some_and(|start| start.eq_ignore_ascii_case(cue.as_bytes()))
    };
    let token = if is_cells(word, sought) {
        Token::Cells(word)
    } else {
        Token::Word { is_cue: CUES.iter().any(starts_with) }
    };
    (token, word.len())
}

/// Whether `word` is meant as cells, even if some are out of range.
fn is_cells(word: &[u8], sought: &Sought) -> bool {
    if word.len() == 1 || is_null(word) {
        return true;
    }
    let letters = count(word, |byte| byte.is_ascii_alphabetic() && byte | 0x20 != b'x');
    let is_value = |&byte: &u8| Symbol::of_char(byte.into()).ordinal() <= Some(sought.top());
    let is_spelt_as_cells =
        || word.len() >= sought.side || !word.iter().any(u8::is_ascii_lowercase);
    match letters {
        0 => true,
        _ if word.len() > SMALLEST_SIDE && word.len() > 2 * letters => {
            word.iter().any(u8::is_ascii_digit) || word.iter().all(is_value)
        }
        _ => word != b"OK" && is_spelt_as_cells() && word.iter().all(is_value),
    }
}

fn leading_number(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) = text.split_at(prefix_len(text, |byte| byte.is_ascii_digit()));
    Some(((digits.len() <= MOST_DIGITS).then(|| number(digits)).flatten()?, rest))
}

fn skip<'t>(text: &'t [u8], bytes: &[u8]) -> &'t [u8] {
    &text[prefix_len(text, |byte| bytes.contains(&byte))..]
}

/// The label that starts `text`, and its length.
fn label(text: &[u8], is_first: bool) -> Option<(Token<'static>, usize)> {
    let (name, rest) = text.split_at(prefix_len(text, |byte| byte.is_ascii_alphabetic()));
    let (number, rest) = leading_number(if name.len() > 1 { skip(rest, b" _") } else { rest })?;
    let is_any_of = |names: &[&str]| names.iter().any(|n| name.eq_ignore_ascii_case(n.as_bytes()));
    let label = match rest {
        [b':' | b')', ..] if name.is_empty() && is_first => Label::Item(number),
        _ if name.is_empty() => return None,
        [b'c' | b'C', rest @ ..] if is_any_of(&["r"]) => {
            let (column, rest) = leading_number(rest)?;
            return Some(placement(number, column, text, rest));
        }
        [next, ..] if next.is_ascii_alphanumeric() => return None,
        [b'.' | b'-' | b'_', next, ..] if is_in_word(*next) => return None,
        // In `the first row 2 3 1 4`, the number is a cell.
        [b' ', b'0'..=b'9', ..] | [b',', b' ', b'0'..=b'9', ..] if !is_first => return None,
        _ if is_any_of(&ROW_NAMES) => Label::Row(number),
        _ if is_any_of(&UNIT_NAMES) => Label::OtherUnit,
        _ => return None,
    };
    Some((Token::Label(label), text.len() - rest.strip_prefix(b".").unwrap_or(rest).len()))
}

/// The range or the size that starts `text`: `1-9`, `9x9`.
fn measure(text: &[u8]) -> Option<(Token<'static>, usize)> {
    let (_, rest) = leading_number(text)?;
    let rest = ["-", "–", "x", "×"].iter().find_map(|sign| rest.strip_prefix(sign.as_bytes()))?;
    let (_, rest) = leading_number(rest)?;
    let rest = rest.strip_prefix(b".").unwrap_or(rest);
    let is_whole_word = !rest.first().copied().is_some_and(is_in_word);
    is_whole_word.then_some((Token::Word { is_cue: false }, text.len() - rest.len()))
}

/// The `(4, 7)` that starts `text`.
fn coordinates(text: &[u8]) -> Option<(Token<'static>, usize)> {
    let (row, rest) = leading_number(text.strip_prefix(b"(")?)?;
    let (column, rest) = leading_number(skip(rest.strip_prefix(b",")?, b" "))?;
    Some(placement(row, column, text, rest.strip_prefix(b")")?))
}

/// The name of a cell, which takes `text` up to `rest`. It is a label if a sign follows.
fn placement(row: usize, column: usize, text: &[u8], rest: &[u8]) -> (Token<'static>, usize) {
    let sign = skip(rest, b" *\"'`$");
    match SIGNS.iter().find_map(|known| sign.strip_prefix(known.as_bytes())) {
        Some(rest) => (Token::Label(Label::Cell { row, column }), text.len() - rest.len()),
        None => (Token::Word { is_cue: false }, text.len() - rest.len()),
    }
}
