//! The `<answer>` block of a reply.

use std::ops::Range;

use bstr::ByteSlice;

use crate::base::error::Fault;
use crate::base::limits::{CELLS, CLASSIC_SIDE};
use crate::base::lines::lines;
use crate::base::marks::count_chars;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::grid::expect::Expect;
use crate::grid::labels::strip_label;
use crate::grid::line::Line;
use crate::grid::row::{cells, characters};
use crate::grid::ruled::{is_ruled_line, only_dash, split_comment};
use crate::grid::words::{Words, are_mostly_cells};

const OPEN: &[u8] = b"<answer>";
const CLOSE: &[u8] = b"</answer>";

/// What is in the last block of `text`. One that is not closed runs to the end.
pub(super) fn last_block(text: &[u8]) -> Option<Range<usize>> {
    let is_at = |at: usize, tag: &[u8]| {
        text[at..].get(..tag.len()).is_some_and(|t| t.eq_ignore_ascii_case(tag))
    };
    let start = memchr::memrchr_iter(b'<', text).find(|&at| is_at(at, OPEN))? + OPEN.len();
    let mut tags = memchr::memchr_iter(b'<', &text[start..]).map(|offset| start + offset);
    Some(start..tags.find(|&at| is_at(at, CLOSE)).unwrap_or(text.len()))
}

/// Every cell of a block, however they are grouped.
pub(super) fn all_cells(text: &[u8], start: Pos, expect: Expect) -> Result<RawBoard, Fault> {
    let Expect { size, options, .. } = expect;
    let are_digits = size.is_some_and(|size| size <= CLASSIC_SIDE) && options.symbols.is_none();
    let (mut found, mut pos) = (Vec::new(), start);
    for line in lines(text) {
        for part in before_each_label(line) {
            let part_without_comment = split_comment(part).0;
            let (row, _) = strip_label(part_without_comment);
            let label = &part[..part_without_comment.len() - row.len()];
            let Words { words, pos: at, .. } =
                Words::of(row, pos.right(count_chars(label)), options);
            let is_row = || matches!(Line::of(Words::of(row, at, options), expect), Line::Row(_));
            let is_ruled =
                is_ruled_line(row) || (row.contains_str("---") && only_dash(row).is_some());
            if !is_ruled && (are_mostly_cells(&words) || is_row()) && found.len() <= CELLS {
                if are_digits {
                    found.extend(characters(&words, at).take(CELLS + 1));
                } else {
                    found.extend(cells(&words, at));
                }
            }
            pos = pos.right(count_chars(part));
        }
        pos = Pos { line: pos.line + 1, column: 1 };
    }
    RawBoard::flat(found, start, size, options)
}

/// The parts of `line`, which may have several rows, each with a label.
fn before_each_label(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let label = line.get(1..)?.windows(3).position(|word| word.eq_ignore_ascii_case(b"row"));
        let part;
        (part, line) = line.split_at(label.map_or(line.len(), |offset| offset + 1));
        Some(part)
    })
}
