//! Rows with bars in them, where a space may be a blank.

use crate::base::count::commonest;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::marks::count_chars;
use crate::base::raw_board::{RawCell, cell_per_char};
use crate::base::symbol::Symbol;
use crate::grid::row::{Row, Segment};

/// Of so many rows or segments, one may be damaged without changing how the others are read.
const PER_SLIP: usize = 4;
/// No board has this many boxes in a band, so these bars are around cells.
const TOO_MANY_BOXES: usize = 7;
/// The longest value that a board with bars around each cell is likely to have.
const LONGEST_VALUE: usize = 2;

/// How cells are set out between two bars.
#[derive(Clone, Copy)]
struct Pitch {
    /// The columns from one cell to the next.
    step: usize,
    /// The offset of the first cell's last character.
    first: usize,
    /// The columns after the last cell.
    margin: usize,
}

/// `| 5 3 |`, `|5 3|`, `| 05 13 |`, `| 5  3 |`, `| 5   3 |` and `|53|`.
const PITCHES: [Pitch; 6] = [
    Pitch { step: 2, first: 1, margin: 1 },
    Pitch { step: 2, first: 0, margin: 0 },
    Pitch { step: 3, first: 2, margin: 1 },
    Pitch { step: 3, first: 1, margin: 1 },
    Pitch { step: 4, first: 1, margin: 1 },
    Pitch { step: 1, first: 0, margin: 0 },
];

/// Finds the blanks that the rows of one block leave unwritten.
pub(super) fn read_spaces(rows: &mut [Row]) {
    let barred = || rows.iter().filter(|row| !row.segments.is_empty() && row.only_dash.is_none());
    if barred().filter(|row| has_bars_around_boxes(row)).count() * PER_SLIP <= barred().count() {
        for row in rows.iter_mut().filter(|row| !row.segments.is_empty()) {
            row.cells = row.segments.iter().map(one_cell).collect();
        }
        return;
    }
    // Where blanks are written, a space in place of one is a lost cell.
    let has_blanks = barred().flat_map(Row::symbols).any(Symbol::is_written_blank);
    let widths = || barred().map(|row| row.cells.len());
    let is_full = widths().min() == widths().max() && widths().all(|width| width >= rows.len());
    if has_blanks || is_full {
        return;
    }
    let framed: Vec<_> = barred().filter(|row| row.is_framed).collect();
    let Some((width, pitch)) = pitch(&framed) else { return };
    for row in rows.iter_mut().filter(|row| row.is_framed) {
        let cells = |segment: &Segment| spaced(segment, pitch).filter(|_| segment.width == width);
        match row.segments.iter().map(cells).collect::<Option<Vec<_>>>() {
            Some(cells) => row.cells = cells.concat(),
            None => row.damage = Some("the cells of this row do not line up with the others"),
        }
    }
}

/// The usual width of the segments of `rows`, and how their cells are set out.
fn pitch(rows: &[&Row]) -> Option<(usize, Pitch)> {
    let segments = || rows.iter().flat_map(|row| &row.segments);
    let width = commonest(segments().map(|segment| segment.width))?;
    let boxes = commonest(rows.iter().map(|row| row.segments.len()))?;
    let usual = || segments().filter(|segment| segment.width == width);
    let slips =
        usize::from(usual().filter(|segment| !segment.words.is_empty()).count() >= PER_SLIP);
    let fitting = PITCHES.into_iter().filter(|&pitch| {
        usual().filter(|segment| spaced(segment, pitch).is_none()).count() <= slips
    });
    // What fits every second column fits every column too. Only one of them makes a square.
    let is_square = |&pitch: &Pitch| {
        let cells = usual().find_map(|segment| spaced(segment, pitch));
        cells.is_some_and(|cells| cells.len() * boxes == rows.len())
    };
    let first = fitting.clone().next()?;
    let wider = fitting.filter(|pitch| pitch.step > first.step).find(is_square);
    Some((width, wider.unwrap_or(first)))
}

fn has_bars_around_boxes(row: &Row) -> bool {
    let is_several = |segment: &Segment| match &segment.words[..] {
        [] => false,
        [(_, word)] => row.segments.len() < TOO_MANY_BOXES && count_chars(word) > LONGEST_VALUE,
        _ => true,
    };
    row.segments.len() < SMALLEST_SIDE || row.segments.iter().any(is_several)
}

fn one_cell(segment: &Segment) -> RawCell {
    let text = bstr::join(" ", segment.words.iter().map(|(_, word)| word));
    let pos = segment.words.first().map_or(segment.pos, |&(pos, _)| pos);
    RawCell { symbol: Symbol::of_word(text), pos }
}

/// The cells of `segment`, if all its words sit where `pitch` puts cells.
fn spaced(segment: &Segment, Pitch { step, first, margin }: Pitch) -> Option<Vec<RawCell>> {
    /// Wider than any box, and it keeps a long run of spaces from taking memory.
    const WIDEST: usize = 1024;
    let last = segment.width.checked_sub(first + margin + 1)?;
    if last % step != 0 || last > WIDEST {
        return None;
    }
    let empty = |offset| RawCell { symbol: Symbol::Empty, pos: segment.pos.right(first + offset) };
    let mut cells: Vec<_> = (0..=last).step_by(step).map(empty).collect();
    for (pos, word) in &segment.words {
        let (offset, len) = (pos.column - segment.pos.column, count_chars(word));
        if step == 1 {
            let places = cells.get_mut(offset..offset + len)?;
            places
                .iter_mut()
                .zip(cell_per_char(word, *pos))
                .for_each(|(place, cell)| *place = cell);
            continue;
        }
        let end =
            (offset + len - 1).checked_sub(first).filter(|end| end % step == 0 && len < step)?;
        *cells.get_mut(end / step)? = RawCell { symbol: Symbol::of_word(word), pos: *pos };
    }
    Some(cells)
}
