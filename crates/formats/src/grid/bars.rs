//! Rows with bars in them, where a space may be a blank.

use super::line::{Row, Segment, by_char};
use crate::base::count::commonest;
use crate::base::raw_board::RawCell;
use crate::base::symbol::Symbol;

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

/// `| 5 3 |`, `|5 3|`, `| 05 13 |`, `| 5  3 |` and `|53|`.
const PITCHES: [Pitch; 5] = [
    Pitch { step: 2, first: 1, margin: 1 },
    Pitch { step: 2, first: 0, margin: 0 },
    Pitch { step: 3, first: 2, margin: 1 },
    Pitch { step: 3, first: 1, margin: 1 },
    Pitch { step: 1, first: 0, margin: 0 },
];

/// Finds the blanks that rows of one block leave unwritten.
pub(crate) fn read_spaces(rows: &mut [Row]) {
    let barred = || rows.iter().filter(|row| !row.segments.is_empty() && row.ruling.is_none());
    if barred().filter(|row| has_bars_around_boxes(row)).count() * 4 <= barred().count() {
        for row in rows.iter_mut().filter(|row| !row.segments.is_empty()) {
            row.tokens = row.segments.iter().map(one_cell).collect();
        }
        return;
    }
    // Where blanks are written, a space in place of one is a lost cell.
    let has_blanks =
        barred().flat_map(|row| &row.tokens).any(|token| token.symbol.is_written_blank());
    let is_full = barred().map(|row| row.tokens.len()).min()
        == barred().map(|row| row.tokens.len()).max()
        && barred().all(|row| row.tokens.len() >= rows.len());
    let segments = || barred().filter(|row| row.framed).flat_map(|row| &row.segments);
    let Some(width) =
        commonest(segments().map(|segment| segment.width)).filter(|_| !has_blanks && !is_full)
    else {
        return;
    };
    // One damaged segment must not change how all the others are read.
    let usual = || segments().filter(|segment| segment.width == width);
    let fits = |&pitch: &Pitch| {
        let misfits = usual().filter(|segment| spaced(segment, pitch).is_none()).count();
        misfits * 4 <= usual().filter(|segment| !segment.words.is_empty()).count().min(4)
    };
    let Some(pitch) = PITCHES.into_iter().find(fits) else { return };
    for row in rows.iter_mut().filter(|row| row.framed) {
        let cells = |segment: &Segment| spaced(segment, pitch).filter(|_| segment.width == width);
        match row.segments.iter().map(cells).collect::<Option<Vec<_>>>() {
            Some(cells) => row.tokens = cells.concat(),
            None => row.damage = Some("the cells of this row do not line up with the others"),
        }
    }
}

fn has_bars_around_boxes(row: &Row) -> bool {
    let longest = if row.segments.len() < 7 { 2 } else { usize::MAX };
    let is_several = |segment: &Segment| match &segment.words[..] {
        [] => false,
        [(_, word)] => word.chars().count() > longest,
        _ => true,
    };
    row.segments.len() < 4 || row.segments.iter().any(is_several)
}

fn one_cell(segment: &Segment) -> RawCell {
    let words: Vec<_> = segment.words.iter().map(|(_, word)| &**word).collect();
    let pos = segment.words.first().map_or(segment.pos, |&(pos, _)| pos);
    RawCell { symbol: Symbol::of_word(&words.join(" ")), pos }
}

/// The cells of `segment`, if all its words sit where `pitch` puts cells.
fn spaced(segment: &Segment, Pitch { step, first, margin }: Pitch) -> Option<Vec<RawCell>> {
    let last = segment.width.checked_sub(first + margin + 1).filter(|last| last % step == 0)?;
    let empty = |offset| RawCell { symbol: Symbol::Empty, pos: segment.pos.right(first + offset) };
    let mut cells: Vec<_> = (0..=last).step_by(step).map(empty).collect();
    for (pos, word) in &segment.words {
        let (offset, len) = (pos.column - segment.pos.column, word.chars().count());
        if step == 1 {
            cells.splice(offset..offset + len, by_char(word, *pos));
            continue;
        }
        let end =
            (offset + len - 1).checked_sub(first).filter(|end| end % step == 0 && len < step)?;
        *cells.get_mut(end / step)? = RawCell { symbol: Symbol::of_word(word), pos: *pos };
    }
    Some(cells)
}
