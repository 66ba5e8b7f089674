//! Texts with a whole board in a form that has no reader. Each is refused by its name.

use bstr::ByteSlice;

use crate::base::count::mostly;
use crate::base::error::{Error, Fault};
use crate::base::limits::{CLASSIC_CELLS, CLASSIC_SIDE, FEWEST_CLUES};
use crate::base::lines::lines;
use crate::base::place::{Medium, Pos};

/// Finds where a form starts in a text.
type Finder = fn(&[u8]) -> Option<usize>;

/// # Errors
/// If `sample` has such a board.
pub(super) fn refuse(sample: &[u8]) -> Result<(), Error> {
    let forms: [(Finder, &str); 6] = [
        (flat_spreadsheet, "a flat OpenDocument spreadsheet (.fods)"),
        (html_table, "an HTML table"),
        (latex_cells, "a board in LaTeX, with braces around each cell"),
        (solo_id, "a game id of Simon Tatham's Solo"),
        (coordinates, "a list of cells by coordinate"),
        (lettered_cages, "a killer's cages drawn in letters"),
    ];
    let Some((at, form)) = forms.iter().find_map(|(find, form)| Some((find(sample)?, form))) else {
        return Ok(());
    };
    Err(Fault::unread(Pos::START.after(&sample[..at]), form).into_error(Some(&Medium::Text)))
}

fn flat_spreadsheet(sample: &[u8]) -> Option<usize> {
    (sample.starts_with(b"<?xml")
        && sample.contains_str("<office:document ")
        && sample.contains_str("opendocument.spreadsheet"))
    .then_some(0)
}

/// Whether some `cells` have the weight of a board: half its cells, all digits or blanks.
fn are_a_board<'c>(cells: impl Iterator<Item = &'c [u8]>) -> bool {
    let (mut run, mut clues) = (0, 0);
    cells.into_iter().any(|cell| {
        (run, clues) = match cell.trim_ascii() {
            [b'1'..=b'9'] => (run + 1, clues + 1),
            b"" | b"." | b"0" | b"&nbsp;" => (run + 1, clues),
            _ => (0, 0),
        };
        run * 2 > CLASSIC_CELLS && clues >= CLASSIC_SIDE
    })
}

fn html_table(sample: &[u8]) -> Option<usize> {
    let start = sample.find("<td").or_else(|| sample.find("<TD"))?;
    // The text of a cell is what stands in it outside any tag.
    let text = |cell| {
        let mut texts = <[u8]>::split(cell, |&byte| byte == b'>')
            .skip(1)
            .filter_map(|part| part.split_str("<").next());
        texts.find(|text| !text.trim_ascii().is_empty()).unwrap_or_default()
    };
    are_a_board(sample[start..].split_str(&sample[start..start + "<td".len()]).map(text))
        .then_some(start)
}

fn latex_cells(sample: &[u8]) -> Option<usize> {
    let start = sample.find_byte(b'\\').filter(|_| sample.contains_str("}{"))?;
    let cells = sample.split_str("{").skip(1).filter_map(|group| group.split_str("}").next());
    are_a_board(cells).then_some(start)
}

/// Rows with a letter for each cell, and then the sum of each letter, as in `A = 18`.
fn lettered_cages(sample: &[u8]) -> Option<usize> {
    let is_row = |line: &&[u8]| {
        let mut cells = line.iter().filter(|byte| !b" \t|,".contains(byte));
        cells.clone().count() == CLASSIC_SIDE && cells.all(u8::is_ascii_alphanumeric)
    };
    let is_sum = |&sign: &usize| {
        let (before, after) =
            (sample[..sign].trim_ascii_end(), sample[sign + 1..].trim_ascii_start());
        matches!(before, [.., gap, letter] if letter.is_ascii_alphabetic() && !gap.is_ascii_alphanumeric())
            && matches!(after, [b'1'..=b'9', ..])
    };
    let has_letters = |row: &&[u8]| row.iter().all(|byte| !byte.is_ascii_digit() && *byte != b'x');
    let mut rows = lines(sample).take(CLASSIC_CELLS).filter(is_row).filter(has_letters);
    rows.nth(CLASSIC_SIDE - 1)?;
    memchr::memchr2_iter(b'=', b':', sample).filter(is_sum).nth(CLASSIC_SIDE - 1).map(|_| 0)
}

/// An id starts with the shape of the boxes, as in `3x3:` or `9jk:`, and has its cells after that.
fn solo_id(sample: &[u8]) -> Option<usize> {
    let (shape, cells) = lines(sample).next()?.trim_ascii().split_once_str(":")?;
    let is_shape = matches!(shape, [b'1'..=b'9', ..])
        && shape.find_byteset("xj").is_some()
        && shape.iter().all(|byte| b"0123456789xjk".contains(byte));
    let is_cell =
        |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_,".contains(byte);
    (is_shape
        && cells.len() >= CLASSIC_SIDE
        && cells.iter().all(is_cell)
        && cells.iter().any(u8::is_ascii_lowercase))
    .then_some(0)
}

/// Lines that each give a row, a column and a value, as `r1c3=5`, `1,3,5` and the clause `135 0` do.
fn coordinates(sample: &[u8]) -> Option<usize> {
    let place = |line: &[u8]| {
        let line = line.trim_ascii();
        let line =
            line.strip_suffix(b" 0").filter(|rest| rest.len() == "135".len()).or(Some(line)
                .filter(|line| line.len() > "135".len() && line.len() <= "(r1, c3) = 5".len()))?;
        let digits: Vec<_> = line.iter().filter(|byte| byte.is_ascii_digit()).collect();
        let [&row, &column, b'1'..=b'9'] = digits[..] else { return None };
        (!line.contains(&b'.')).then_some((row, column))
    };
    let first = || lines(sample).filter(|line| !line.is_empty()).take(CLASSIC_CELLS);
    // One line shows that most texts are no such list.
    first().nth(FEWEST_CLUES - 1).and_then(place)?;
    let mut places: Vec<_> = first().filter_map(place).collect();
    places.sort_unstable();
    places.dedup();
    (places.len() >= FEWEST_CLUES && mostly(first(), |line| place(line).is_some())).then_some(0)
}
