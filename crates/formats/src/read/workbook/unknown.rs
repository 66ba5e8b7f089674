//! Finds a block of errors and formulas with no result, which has no digits to show it is a board.

use crate::base::limits::SMALLEST_SIDE;
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::read::workbook::cell::is_unknown;
use crate::read::workbook::sheet::SheetRow;

/// The cells of the smallest board.
const SMALLEST_BOARD: usize = SMALLEST_SIDE * SMALLEST_SIDE;

#[derive(Default)]
pub(super) struct UnknownBlock {
    start: Option<Pos>,
    rows: usize,
}

impl UnknownBlock {
    pub fn add(&mut self, row: &SheetRow) {
        if self.start().is_some() {
            return;
        }
        let mut unknown = row.iter().filter(|cell| cell.as_text().is_some_and(is_unknown));
        // Formulas beside a long text are about that, as they are in a table of boards.
        let has_long_text =
            || row.iter().filter_map(Value::as_text).any(|text| text.len() >= SMALLEST_BOARD);
        *self = match unknown.next() {
            Some(first) if 1 + unknown.count() >= SMALLEST_SIDE && !has_long_text() => {
                Self { start: self.start.or(Some(first.pos)), rows: self.rows + 1 }
            }
            _ => Self::default(),
        };
    }

    /// Where the first such block starts.
    pub fn start(&self) -> Option<Pos> {
        self.start.filter(|_| self.rows >= SMALLEST_SIDE)
    }
}
