//! The numbers and letters that some grids have along their top and left.

use bstr::ByteSlice;

use crate::base::bytes::find_any;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::marks::count_chars;
use crate::base::raw_board::RawCell;
use crate::base::symbol::{FIRST_LETTER, number};
use crate::grid::row::{Row, usual_width};

/// Enough for the largest side.
const MOST_DIGITS: usize = 3;
/// The ordinals of H and J. Labels often skip I, which looks like 1.
const AROUND_I: [i64; 2] = [17, 19];

/// `line` without what stands in front of its cells, and the number of its label: `Row 1:`, `1)`.
pub(crate) fn strip_label(line: &[u8]) -> (&[u8], Option<u32>) {
    // A Markdown quote, or the start of a long string in Python.
    let opening = || {
        find_any(line, [b'"'])?;
        line.split_once_str("\"\"\"").filter(|(name, _)| name.contains(&b'='))
    };
    if let Some(rest) = line.strip_prefix(b"> ").or_else(|| Some(opening()?.1)) {
        return (rest, None);
    }
    let label = named_label(line).or_else(|| list_label(line.trim_ascii_start()));
    label.map_or((line, None), |(number, rest)| (rest, Some(number)))
}

fn skip_while(text: &[u8], test: impl Fn(&u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|byte| test(byte)).count()..]
}

fn first_number(text: &[u8]) -> Option<(u32, &[u8])> {
    let rest = skip_while(text, u8::is_ascii_digit);
    let digits = &text[..text.len() - rest.len()];
    Some((number(digits).filter(|_| digits.len() <= MOST_DIGITS)?, rest))
}

fn named_label(line: &[u8]) -> Option<(u32, &[u8])> {
    let start = skip_while(line, |byte| b" \t*-|\"".contains(byte));
    let rest = skip_while(start, u8::is_ascii_alphabetic);
    let name = &start[..start.len() - rest.len()];
    ["row", "r", "line"].iter().find(|known| name.eq_ignore_ascii_case(known.as_bytes()))?;
    let is_word = name.len() > 1;
    let (number, rest) = first_number(skip_while(rest, |byte| is_word && b" _".contains(byte)))?;
    let rest = rest.strip_prefix(b"**").unwrap_or(rest);
    let rest = match (rest, skip_while(rest, |&byte| byte == b' ')) {
        (_, [b':' | b'=' | b')' | b',' | b';' | b'\t', rest @ ..]) => {
            rest.strip_prefix(b"** ").unwrap_or(rest)
        }
        ([b' ', ..], _) => rest,
        ([next, ..], _) if next.is_ascii_alphanumeric() => return None,
        // A lone `R1` may be two cells of a large board.
        _ => is_word.then_some(rest)?,
    };
    Some((number, rest))
}

fn list_label(line: &[u8]) -> Option<(u32, &[u8])> {
    let (number, rest) = first_number(line)?;
    // In `53. .7. ...` and in `10. 3. 0.`, the dot belongs to a group of cells like the others.
    let group = line.len() - rest.len() + 1;
    let has_such_groups =
        |rest: &[u8]| rest.split_str(" ").map(count_chars).any(|len| len == group || len == 2);
    match rest {
        [b':' | b')', b' ', rest @ ..] => Some((number, rest)),
        [b'.', b' ', rest @ ..] if !has_such_groups(rest) => Some((number, rest)),
        _ => None,
    }
}

/// The first of `rows` whose label does not follow from an earlier one's.
pub(crate) fn out_of_order(rows: &[Row]) -> Option<&Row> {
    let mut offsets =
        rows.iter().zip(0..).filter_map(|(row, nth)| Some((row, i64::from(row.label?) - nth)));
    let (_, first) = offsets.next()?;
    offsets.find(|&(_, offset)| offset != first).map(|(row, _)| row)
}

/// Whether `cells` count up from 0, 1 or A.
fn count_up<'a>(cells: impl Iterator<Item = Option<&'a RawCell>>) -> bool {
    let ordinals: Option<Vec<_>> = cells.map(|cell| cell?.symbol.ordinal()).collect();
    ordinals.is_some_and(|ordinals| {
        ordinals.len() >= SMALLEST_SIDE
            && matches!(ordinals[0], 0 | 1 | FIRST_LETTER)
            && ordinals
                .windows(2)
                .all(|pair| pair[0].checked_add(1) == Some(pair[1]) || pair == AROUND_I)
    })
}

/// Whether `rows` are a square after a column of labels.
pub(super) fn has_label_column(rows: &[Row]) -> bool {
    usual_width(rows) == rows.len() + 1 && count_up(rows.iter().map(|row| row.cells.first()))
}

/// Whether `row` could number the columns of a board of `side`. It could be a row as well.
pub(super) fn numbers_columns(row: &Row, side: usize) -> bool {
    let corner = row.cells.len().checked_sub(side).filter(|&corner| corner <= 1);
    corner.is_some_and(|corner| count_up(row.cells[corner..].iter().map(Some)))
}
