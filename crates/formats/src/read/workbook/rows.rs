//! Gathers the cells that a sheet stores into whole rows, and hands those on.

use std::iter::{self, Peekable};

use crate::base::error::Error;
use crate::base::place::{Medium, Place, Pos};
use crate::base::value::Value;
use crate::read::workbook::cell::corrupt;
use crate::read::workbook::sheet::{SheetRow, empty, read_sheet};
use crate::read::workbook::unknown::UnknownBlock;
use crate::scan::cap::Cap;
use crate::scan::stored::Stored;
use crate::scan::tasks::Tasks;

/// More empty rows or columns than the largest board has tell nothing new.
pub(super) const LARGEST_GAP: u32 = 256;
/// As many columns as Excel and LibreOffice have.
pub(super) const COLUMNS: u32 = 1 << 14;
/// About this many rows are held at once, so their size is capped. One stored text can fill them
/// all. The cap leaves each row four of the longest texts that Excel allows.
const STRETCH_ROWS: u64 = 256;
const STRETCH: Cap = Cap { bytes: 32 << 20 };
/// What all the rows of a small workbook may come to, which bounds the time that it takes.
const ALL_ROWS_BYTES: u64 = 1 << 30;

/// Takes the sheets of one workbook.
pub(super) struct Sheets {
    cap: Cap,
    rows: u64,
    bytes: u64,
    stretch_bytes: u64,
}

impl Sheets {
    pub fn new(input: &Stored) -> Self {
        Self { cap: Cap::new(ALL_ROWS_BYTES, input.len()), rows: 0, bytes: 0, stretch_bytes: 0 }
    }

    /// Reads the sheet called `name`, which reaches from A1 to `last` at least.
    pub fn read(
        &mut self,
        name: &str,
        cells: impl Iterator<Item = Result<Value<'static>, Error>>,
        last: Pos,
        tasks: &mut Tasks,
    ) -> Result<(), Error> {
        let mut rows = Rows { sheets: self, cells: cells.peekable(), last, line: 0, empty_rows: 0 };
        let (medium, mut unknown) = (Medium::Sheet(name.into()), UnknownBlock::default());
        let rows = iter::from_fn(|| rows.next().transpose());
        read_sheet(
            rows.inspect(|row| row.iter().for_each(|row| unknown.add(row))),
            &medium,
            tasks,
        )?;
        let cause = "these cells could be a board, but hold errors or formulas with no result";
        unknown.start().map_or(Ok(()), |pos| Err(Error::at(Place { medium, pos }, cause)))
    }

    fn count(&mut self, bytes: usize) -> Result<(), Error> {
        (self.bytes, self.stretch_bytes) =
            (self.bytes + bytes as u64, self.stretch_bytes + bytes as u64);
        if self.stretch_bytes > STRETCH.bytes {
            return Err(STRETCH.refusal(&format!("a stretch of {STRETCH_ROWS} rows")));
        }
        self.cap.check("the workbook", self.bytes)
    }

    fn end_row(&mut self) {
        self.rows += 1;
        if self.rows.is_multiple_of(STRETCH_ROWS) {
            self.stretch_bytes = 0;
        }
    }
}

struct Rows<'s, C: Iterator> {
    sheets: &'s mut Sheets,
    cells: Peekable<C>,
    last: Pos,
    /// The latest row's number, and how many empty rows end with it.
    line: u64,
    empty_rows: u32,
}

impl<C: Iterator<Item = Result<Value<'static>, Error>>> Rows<'_, C> {
    /// The next row, with the empty cells that the file leaves out.
    fn next(&mut self) -> Result<Option<SheetRow>, Error> {
        let is_in_gap = self.empty_rows < LARGEST_GAP;
        let next_filled = match self.cells.peek() {
            Some(Ok(cell)) => cell.pos.line,
            Some(Err(error)) => return Err(error.clone()),
            None if is_in_gap && self.line < self.last.line => u64::MAX,
            None => return Ok(None),
        };
        let line = if is_in_gap { next_filled.min(self.line + 1) } else { next_filled };
        (self.line, self.empty_rows) =
            (line, if line < next_filled { self.empty_rows + 1 } else { 0 });

        let empty = |column| empty(line, column);
        let mut row: SheetRow =
            (0..self.last.column.min(LARGEST_GAP as usize + 1)).map(empty).collect();
        let is_in_row =
            |cell: &Result<Value, _>| cell.as_ref().is_ok_and(|cell| cell.pos.line == line);
        while let Some(Ok(cell)) = self.cells.next_if(is_in_row) {
            let column = cell.pos.column;
            if column > COLUMNS as usize {
                return Err(corrupt("a cell is past the last column"));
            }
            self.sheets.count(cell.as_text().map_or(0, <[u8]>::len))?;
            if cell.is_empty() {
                continue;
            }
            self.sheets.count(column.saturating_sub(row.len()) * size_of::<Value>())?;
            row.extend((row.len()..column).map(empty));
            if !std::mem::replace(&mut row[column - 1], cell).is_empty() {
                return Err(corrupt("a cell is stored twice"));
            }
        }
        // Rows that the file does not store cost it nothing, so they count in full.
        self.sheets.count(if line < next_filled { size_of_val(&row[..]) } else { row.len() })?;
        self.sheets.end_row();
        Ok(Some(row))
    }
}
