//! Excel workbooks. Each worksheet is a table of boards, or has boards drawn in its cells.

use std::io::Cursor;
use std::iter;

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use crate::base::error::Error;
use crate::base::place::{Medium, Pos};
use crate::base::symbol::Symbol;
use crate::read::sheet::{Row, empty, read_sheet};
use crate::scan::jobs::Jobs;
use crate::scan::source::Source;
use crate::syntax::value::{Kind, Value};

/// The text of a workbook's cells is held in memory, so it must not unpack to more than this.
const LARGEST_UNPACKED: u128 = 1 << 30;
/// More empty rows or columns than this tell nothing new.
const LARGEST_GAP: u32 = 256;

fn corrupt(error: impl std::fmt::Display) -> Error {
    Error::corrupt("workbook", error)
}

pub(crate) fn read(source: Source, jobs: &mut Jobs) -> Result<(), Error> {
    let bytes = source.into_bytes()?;
    if zip::ZipArchive::new(Cursor::new(&bytes)).map_err(corrupt)?.decompressed_size()
        > Some(LARGEST_UNPACKED)
    {
        return Err(Error::new("the workbook unpacks to more than the cap of 1 GiB"));
    }
    let mut workbook = Xlsx::new(Cursor::new(&bytes)).map_err(corrupt)?;
    for name in workbook.sheet_names() {
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(corrupt)?,
        };
        let extent = reader.dimensions().end;
        let cells = iter::from_fn(|| reader.next_cell_with_formula().transpose()).map(|cell| {
            let cell = cell.map_err(corrupt)?;
            // A formula that was never calculated is not a blank.
            let is_unknown = cell.formula.is_some() && cell.value == DataRef::Empty;
            Ok(value(
                if is_unknown { &DataRef::SharedString("=formula") } else { &cell.value },
                cell.pos,
            ))
        });
        read_sheet(rows(cells, extent), &Medium::Sheet(name.as_str().into()), jobs)?;
    }
    Ok(())
}

fn value(data: &DataRef, (row, column): (u32, u32)) -> Value<'static> {
    let pos = Pos { line: u64::from(row) + 1, column: column as usize + 1 };
    match data {
        DataRef::Empty => Value { pos, kind: Kind::Scalar(Symbol::Empty) },
        DataRef::Int(number) => Value::number(*number as f64, pos),
        DataRef::Float(number) => Value::number(*number, pos),
        other => Value::text(calamine::Data::from(other.clone()).to_string(), pos, false),
    }
}

/// Rows from A1 to `extent`, with the empty cells that the file leaves out.
fn rows(
    cells: impl Iterator<Item = Result<Value<'static>, Error>>,
    (last_row, last_column): (u32, u32),
) -> impl Iterator<Item = Result<Row, Error>> {
    let (mut cells, mut line, mut empty_rows) = (cells.peekable(), 0, 0);
    iter::from_fn(move || {
        let next = match cells.peek() {
            Some(Ok(cell)) => cell.pos.line,
            Some(Err(_)) => return cells.next().map(|error| error.map(|_| Row::new())),
            None if line <= last_row.into() && empty_rows < LARGEST_GAP => line + 2,
            None => return None,
        };
        line = if empty_rows < LARGEST_GAP { next.min(line + 1) } else { next };
        empty_rows = if next > line { empty_rows + 1 } else { 0 };
        let empty = |column| empty(line, column);
        let mut row: Row = (0..=last_column.min(LARGEST_GAP) as usize).map(empty).collect();
        while let Some(Ok(cell)) =
            cells.next_if(|cell| cell.as_ref().is_ok_and(|cell| cell.pos.line == line))
        {
            let column = cell.pos.column;
            if column > 1 << 14 {
                return Some(Err(corrupt("a cell is past the last column")));
            }
            if !cell.is_empty() {
                row.extend((row.len()..column).map(empty));
                row[column - 1] = cell;
            }
        }
        Some(Ok(row))
    })
}
