//! Cuts a line of a reply into cells, labels and words.

use crate::answer::label::{self, Label, Name, is_in_word, leading_number};
use crate::answer::markup;
use crate::answer::target::Target;
use crate::base::bytes::{count, prefix_len};
use crate::base::limits::SMALLEST_SIDE;
use crate::base::marks::{Mark, first_char};
use crate::base::symbol::{Symbol, is_null};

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
/// How the words start that announce a change.
const FIXES: [&str; 5] = ["corrected", "correction", "revised", "updated", "oops"];
const TICKS: [char; 4] = ['✓', '✔', '✅', '☑'];

/// What a word says of the cells near it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    None,
    /// They are a self-check.
    Check,
    /// They take the place of earlier ones.
    Fix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// One cell, or several side by side.
    Cells(&'t [u8]),
    Label(Label),
    Word(Cue),
    Colon,
    /// Any other sign that ends a row.
    Sign {
        is_cue: bool,
    },
}

/// The tokens of `line`, each with its offset.
pub(super) fn tokens<'t>(
    line: &'t [u8],
    target: &Target,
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
                let (start, (token, len)) = (at, first_token(&line[at..], is_first, target));
                at += len;
                if let Some(token) = token.filter(|_| !is_stop_after_markup(line, start)) {
                    is_first &= matches!(token, Token::Cells(b"-"));
                    return Some((start, token));
                }
                // In `(5) 3 (4)`, the `5)` is no item of a list.
                is_first &= !matches!(line[start..], [b'(', b'0'..=b'9', ..]);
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
fn first_token<'t>(text: &'t [u8], is_first: bool, target: &Target) -> (Option<Token<'t>>, usize) {
    let (symbol, len) = first_char(text).unwrap_or_default();
    if let Some(len) = markup::len(text) {
        return (None, len);
    }
    let (token, len) = match Mark::of(symbol) {
        Mark::Space => return (None, len),
        _ if matches!(symbol, '，' | '、') => return (None, len),
        _ if symbol == '(' => {
            let Some(name) = label::coordinates(text) else { return (None, len) };
            named(name)
        }
        _ if text.starts_with(b"->") => (Token::Sign { is_cue: false }, "->".len()),
        _ if is_in_word(text[0]) => word(text, is_first, target),
        Mark::Blank | Mark::Garbled => (Token::Cells(&text[..len]), len),
        _ if target.is_chosen_blank(&Symbol::Char(symbol)) => (Token::Cells(&text[..len]), len),
        mark if mark.is_gap() || mark == Mark::Stroke => return (None, len),
        _ if symbol.is_alphabetic() => (Token::Word(Cue::None), len),
        _ if matches!(symbol, ':' | '：') => (Token::Colon, len),
        _ => (Token::Sign { is_cue: TICKS.contains(&symbol) }, len),
    };
    (Some(token), len)
}

fn named((label, len): Name) -> (Token<'static>, usize) {
    (label.map_or(Token::Word(Cue::None), Token::Label), len)
}

fn word<'t>(text: &'t [u8], is_first: bool, target: &Target) -> (Token<'t>, usize) {
    let name = label::name(text, is_first, target);
    if let Some(name) = name.or_else(|| Some((None, measure(text, is_first)?))) {
        return named(name);
    }
    let word = &text[..prefix_len(text, is_in_word)];
    let starts_with = |cue: &&str| {
        word.get(..cue.len()).is_some_and(|start| start.eq_ignore_ascii_case(cue.as_bytes()))
    };
    let token = match word {
        _ if is_cells(word, target) => Token::Cells(word),
        _ if FIXES.iter().any(starts_with) => Token::Word(Cue::Fix),
        _ if CUES.iter().any(starts_with) => Token::Word(Cue::Check),
        _ => Token::Word(Cue::None),
    };
    (token, word.len())
}

/// Whether `word` is meant as cells, even if some are out of range.
fn is_cells(word: &[u8], target: &Target) -> bool {
    if word.len() == 1 || is_null(word) {
        return true;
    }
    let letters = count(word, |byte| byte.is_ascii_alphabetic() && byte | 0x20 != b'x');
    let is_value = |&byte: &u8| Symbol::of_char(byte.into()).ordinal() <= Some(target.top());
    let is_spelt_as_cells =
        || word.len() >= target.side || !word.iter().any(u8::is_ascii_lowercase);
    match letters {
        0 => true,
        _ if word.len() > SMALLEST_SIDE && word.len() > 2 * letters => {
            word.iter().any(u8::is_ascii_digit) || word.iter().all(is_value)
        }
        _ => word != b"OK" && is_spelt_as_cells() && word.iter().all(is_value),
    }
}

/// The length of the range, the size or the fraction that starts `text`: `1-9`, `9x9`, `0.95`.
fn measure(text: &[u8], is_first: bool) -> Option<usize> {
    if let [b'0', b'.', decimals @ ..] = text
        && let digits @ 1.. = prefix_len(decimals, |byte| byte.is_ascii_digit())
        && !is_first
    {
        return Some("0.".len() + digits);
    }
    let (_, rest) = leading_number(text)?;
    let rest = ["-", "–", "x", "×"].iter().find_map(|sign| rest.strip_prefix(sign.as_bytes()))?;
    let (_, rest) = leading_number(rest)?;
    let rest = rest.strip_prefix(b".").unwrap_or(rest);
    let is_whole_word = !rest.first().copied().is_some_and(is_in_word);
    is_whole_word.then_some(text.len() - rest.len())
}
