//! Tables with a column for each cell: `0` to `80`, or `r1c1` to `r9c9`.

use std::ops::Range;

use crate::base::count::side_of;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::symbol::number;
use crate::base::value::{Kind, Value};
use crate::records::names::stem;

/// Which columns are folded into each new one. A board's cells make one, and the rest stay alone.
#[derive(Clone, Debug)]
pub(crate) struct CellColumns(Vec<Range<usize>>);

impl CellColumns {
    /// `None` unless some of `names` are numbered alike, and are as many as a board has cells.
    pub fn of(names: &[&[u8]]) -> Option<Self> {
        if names.len() < SMALLEST_SIDE * SMALLEST_SIDE {
            return None;
        }
        let is_numbered = |name: &[u8]| name.last().is_some_and(u8::is_ascii_digit);
        // Numbers alone could be cells, unless they count up.
        let are_alike = |a: &&[u8], b: &&[u8]| match (number::<u32>(a), number::<u64>(b)) {
            (Some(a), Some(b)) => u64::from(a) + 1 == b,
            _ => is_numbered(a) && is_numbered(b) && a != b && stem(a).eq(stem(b)),
        };
        let (mut spans, mut start) = (Vec::new(), 0);
        for run in names.chunk_by(are_alike) {
            let step = if side_of(run.len()).is_some() { run.len() } else { 1 };
            spans.extend((start..start + run.len()).step_by(step).map(|from| from..from + step));
            start += run.len();
        }
        (spans.len() < names.len()).then_some(Self(spans))
    }

    /// How many columns there are before folding.
    pub fn width(&self) -> usize {
        self.0.last().map_or(0, |span| span.end)
    }

    /// The name of each new column. `puzzle_0` to `puzzle_80` are called `puzzle`.
    pub fn names<'n>(&self, names: &[&'n [u8]]) -> Vec<&'n [u8]> {
        let name = |span: &Range<usize>| {
            let name = names[span.start];
            let letters = name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            if span.len() > 1 { &name[..letters] } else { name }
        };
        self.0.iter().map(name).collect()
    }

    /// The new fields of a `row` that is at least as wide as the names.
    pub fn row<'v>(&self, row: &[&'v Value]) -> Vec<Value<'v>> {
        let field = |span: &Range<usize>| match &row[span.clone()] {
            [only] => only.borrowed(),
            cells => {
                let kind = Kind::List(cells.iter().map(|cell| cell.borrowed()).collect());
                Value { pos: cells[0].pos, kind }
            }
        };
        self.0.iter().map(field).collect()
    }
}
