//! The names of rows, other units and cells in a reply.

use crate::answer::target::Target;
use crate::base::bytes::prefix_len;
use crate::base::symbol::{FIRST_LETTER, number};
use crate::records::names::is_among;

const ROW_NAMES: [&str; 3] = ["r", "row", "line"];
const UNIT_NAMES: [&str; 9] =
    ["c", "col", "column", "b", "box", "block", "square", "subgrid", "region"];
const COLUMN_NAMES: [&str; 3] = ["c", "col", "column"];
const VALUE_NAMES: [&str; 4] = ["value", "val", "digit", "number"];
/// What may stand between the names and the numbers of a cell, as in `"row": 4, "col": 7`.
const FILLERS: &[u8] = b" _,:=\"'";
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
    /// `c7=`, which after a cell's name is the next cell of that row.
    Column(usize),
}

/// The label that a name is, unless it is only spoken of, and the bytes that it takes.
pub(super) type Name = (Option<Label>, usize);

/// The name that starts `text`, which `is_first` on its line or not.
pub(super) fn name(text: &[u8], is_first: bool, target: &Target) -> Option<Name> {
    let (word, rest) = split_word(text);
    let cell = is_among(word, &ROW_NAMES).then(|| spelt_out_cell(text, rest)).flatten();
    cell.or_else(|| {
        let letter = || is_first.then(|| row_letter(text, target))?;
        let (label, rest) = unit(word, rest, is_first).or_else(letter)?;
        Some((Some(label), text.len() - rest.len()))
    })
}

/// The `(4, 7)` that starts `text`.
pub(super) fn coordinates(text: &[u8]) -> Option<Name> {
    let (row, rest) = leading_number(text.strip_prefix(b"(")?)?;
    let (column, rest) = leading_number(skip(rest.strip_prefix(b",")?, b" "))?;
    Some(placement(row, column, text, rest.strip_prefix(b")")?))
}

/// The label made of `word` and the number that starts `rest`, and what follows it.
fn unit<'t>(word: &[u8], rest: &'t [u8], is_first: bool) -> Option<(Label, &'t [u8])> {
    let (number, rest) = leading_number(if word.len() > 1 { skip(rest, b" _") } else { rest })?;
    let label = match rest {
        [b':' | b')', ..] if word.is_empty() && is_first => Label::Item(number),
        _ if word.is_empty() => return None,
        [b'=', value @ ..] if is_among(word, &COLUMN_NAMES) => {
            return Some((Label::Column(number), value));
        }
        [next, ..] if next.is_ascii_alphanumeric() => return None,
        [b'.' | b'-' | b'_', next, ..] if is_in_word(*next) => return None,
        // In `the first row 2 3 1 4`, the number is a cell.
        [b' ', b'0'..=b'9', ..] | [b',', b' ', b'0'..=b'9', ..] if !is_first => return None,
        _ if is_among(word, &ROW_NAMES) => Label::Row(number),
        _ if is_among(word, &UNIT_NAMES) => Label::OtherUnit,
        _ => return None,
    };
    Some((label, rest.strip_prefix(b".").unwrap_or(rest)))
}

/// The `D:` or `D |` that starts `text` and names a row, on a board whose values are digits.
fn row_letter<'t>(text: &'t [u8], target: &Target) -> Option<(Label, &'t [u8])> {
    let [letter @ b'A'..=b'Z', rest @ ..] = text else { return None };
    let nth = usize::from(letter - b'A') + 1;
    let is_label = matches!(skip(rest, b" *"), [b':' | b'|' | b')', ..]);
    (is_label && nth <= target.side && target.top() < FIRST_LETTER)
        .then_some((Label::Item(nth), rest))
}

/// The `r4c7=` or `Row 4, column 7:` that starts `text`, whose first word ends before `rest`.
fn spelt_out_cell(text: &[u8], rest: &[u8]) -> Option<Name> {
    let (row, after_row) = leading_number(skip(rest, FILLERS))?;
    let (word, rest) = split_word(skip(after_row, FILLERS));
    let (column, rest) =
        leading_number(skip(rest, FILLERS)).filter(|_| is_among(word, &COLUMN_NAMES))?;
    let (next, value) = split_word(skip(rest, FILLERS));
    let name =
        placement(row, column, text, if is_among(next, &VALUE_NAMES) { value } else { rest });
    // In `Row 6: C 6 8`, the letter is a value.
    let may_be_value = word.len() == 1 && !after_row.starts_with(word);
    (name.0.is_some() || !may_be_value).then_some(name)
}

/// The name of a cell, which takes `text` up to `rest`. It is a label if a sign follows.
fn placement(row: usize, column: usize, text: &[u8], rest: &[u8]) -> Name {
    let sign = skip(rest, b" *\"'`$");
    match SIGNS.iter().find_map(|known| sign.strip_prefix(known.as_bytes())) {
        Some(rest) => (Some(Label::Cell { row, column }), text.len() - rest.len()),
        None => (None, text.len() - rest.len()),
    }
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_' | b'?')
}

pub(super) fn leading_number(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) = text.split_at(prefix_len(text, |byte| byte.is_ascii_digit()));
    Some(((digits.len() <= MOST_DIGITS).then(|| number(digits)).flatten()?, rest))
}

fn skip<'t>(text: &'t [u8], bytes: &[u8]) -> &'t [u8] {
    &text[prefix_len(text, |byte| bytes.contains(&byte))..]
}

fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(prefix_len(text, |byte| byte.is_ascii_alphabetic()))
}
