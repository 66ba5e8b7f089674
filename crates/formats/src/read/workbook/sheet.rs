//! One worksheet: a table of boards, or boards drawn in its cells.

use crate::base::error::Error;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::base::raw_board::RawCell;
use crate::base::symbol::Symbol;
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::scanner::{Piece, Scanner};
use crate::read::rows::{empty_row, footer, is_header};
use crate::records::cell_columns::CellColumns;
use crate::records::columns::{Columns, SAMPLE_ROWS};
use crate::records::output::Output;
use crate::records::text::Pieces;
use crate::scan::sink::Sink;
use crate::scan::tasks::Tasks;

pub(super) type SheetRow = Vec<Value<'static>>;

/// An empty cell, in a column counted from 0.
pub(super) fn empty(line: u64, column: usize) -> Value<'static> {
    Value::null(Pos { line, column: column + 1 })
}

pub(super) fn read_sheet(
    mut rows: impl Iterator<Item = Result<SheetRow, Error>>,
    medium: &Medium,
    tasks: &mut Tasks,
) -> Result<(), Error> {
    let expect = Expect::new(tasks.options);
    let first = rows.by_ref().take(SAMPLE_ROWS).collect::<Result<Vec<_>, _>>()?;
    if first.len() < SAMPLE_ROWS && first.iter().flatten().all(Value::is_empty) {
        return Ok(());
    }
    let table = SheetTable::of(&first, tasks.options)?;
    // Not every writer records the sheet's extent.
    let width = first.iter().map(Vec::len).max().unwrap_or(0);
    let mut rows = first.into_iter().map(Ok).chain(rows).map(|row| {
        row.map(|mut row| {
            let line = row[0].pos.line;
            row.extend((row.len()..width).map(|column| empty(line, column)));
            row
        })
    });
    tasks.here(|sink| {
        sink.medium = medium.clone();
        let (mut scanner, mut pieces) =
            (Scanner::new(Pos::START, expect), Pieces::new(expect, false));
        if let Medium::Sheet(name) = medium {
            pieces.add_title(name.as_bytes(), Pos::START);
            sink.heading(name);
        }
        let read = rows
            .by_ref()
            .take(table.as_ref().map_or(usize::MAX, |table| table.above))
            .try_for_each(|row| {
                scan_row(&row?, &mut scanner, expect, &mut |piece| pieces.take(piece, sink));
                sink.status()
            });
        scanner.finish(&mut |piece| pieces.take(piece, sink));
        pieces.finish(sink);
        read?;
        table.map_or(Ok(()), |table| table.read(rows, sink))
    })
}

/// Reads a row that is no table's.
fn scan_row(row: &[Value], scanner: &mut Scanner, expect: Expect, take: &mut dyn FnMut(Piece)) {
    let has_cells = |value: &&Value| likeness(value, expect) > Likeness::Other;
    let boards: Vec<_> = row.iter().filter(has_cells).map(Value::borrowed).collect();
    if !boards.is_empty() {
        return scanner.emit(Piece::Line { boards: &boards, size: expect.size, text: &[] }, take);
    }
    let cells: Vec<_> = row.iter().map(Value::cell).collect();
    let count = |test: fn(&Symbol) -> bool| cells.iter().filter(|cell| test(&cell.symbol)).count();
    let words =
        count(|symbol| matches!(symbol, Symbol::Junk(word) if word.contains(char::is_alphabetic)));
    if words > 0 && words * 2 >= count(|symbol| *symbol != Symbol::Empty) {
        let texts: Vec<_> = row.iter().filter_map(Value::as_text).collect();
        return scanner.title(&texts.join(&b':'), row[0].pos, take);
    }
    scanner.cells(row[0].pos, cells, take);
}

/// A table with a board in each row.
struct SheetTable {
    columns: Columns,
    /// How many rows are above it.
    above: usize,
    has_header: bool,
}

impl SheetTable {
    fn of(rows: &[SheetRow], options: &Options) -> Result<Option<Self>, Error> {
        let expect = Expect::new(options);
        let labels =
            |row: &SheetRow| row.iter().map(|name| name.label().into()).collect::<Vec<Vec<u8>>>();
        fn slices(names: &[Vec<u8>]) -> Vec<&[u8]> {
            names.iter().map(Vec::as_slice).collect()
        }
        let has_board =
            |row: &SheetRow| row.iter().any(|value| likeness(value, expect) >= Likeness::Within);
        let folded = rows.iter().position(|row| CellColumns::of(&slices(&labels(row))).is_some());
        let Some(top) = rows.iter().position(has_board).or(folded.map(|nth| nth + 1)) else {
            return Ok(None);
        };
        let is_header =
            |row: &SheetRow| is_header(row.iter().filter(|name| !name.is_empty()), options);
        let header = rows[..top].iter().rposition(is_header).or(folded.filter(|&nth| nth < top));
        let body = &rows[header.map_or(top, |nth| nth + 1)..];
        let unnamed = vec![Vec::new(); body.iter().map(Vec::len).max().unwrap_or(0)];
        let names = header.map_or(unnamed, |nth| labels(&rows[nth]));
        let columns = Columns::choose(&slices(&names), body, options)
            .map_err(|fault| fault.into_error(None))?;
        // A grid may stand between the title `Puzzle` and the same board as text.
        let is_drawn = |row: &SheetRow| {
            row.iter().filter(|cell| matches!(cell.cell().symbol, Symbol::Number(1..))).count() > 2
        };
        let has_grid = header.is_some_and(|nth| rows[nth + 1..top].iter().any(is_drawn));
        let table =
            |columns| Self { columns, above: header.unwrap_or(top), has_header: header.is_some() };
        Ok(columns.filter(|_| !has_grid).map(table))
    }

    fn read(
        &self,
        rows: impl Iterator<Item = Result<SheetRow, Error>>,
        sink: &mut Sink,
    ) -> Result<(), Error> {
        let (options, expect) = (sink.options, self.columns.expect(sink.options));
        self.columns.describe(sink);
        let (mut gap, mut has_records) = (None, false);
        // Grids may be drawn beside the table, in columns with no name.
        let any_size = Expect::new(options);
        let (mut beside, mut pieces) =
            (Scanner::new(Pos::START, any_size), Pieces::new(any_size, true));
        for row in rows.skip(self.has_header.into()) {
            let row = row?;
            let pos = row[0].pos;
            let cell = |(nth, value): (usize, &Value)| match value.cell() {
                cell if self.columns.is_unnamed(nth) && !cell.symbol.is_junk() => cell,
                cell => RawCell { symbol: Symbol::Empty, ..cell },
            };
            if !options.excludes_columns() && row.len() > SMALLEST_SIDE {
                beside.cells(pos, row.iter().enumerate().map(cell).collect(), &mut |piece| {
                    pieces.take(piece, sink)
                });
            }
            if row.iter().all(Value::is_empty) {
                // Below a header it is a record that was lost, unless the table ends there.
                gap = gap.or((self.has_header && has_records).then_some(pos));
            } else if let Some(words) =
                footer(&row).filter(|words| likeness(words, expect) == Likeness::Other)
            {
                gap = None;
                let mut pieces = Pieces::new(expect, false);
                pieces.take(Piece::Prose(&words.label(), pos), sink);
                pieces.finish(sink);
            } else {
                gap.take().into_iter().for_each(|pos| sink.record(Err(empty_row(pos))));
                has_records = true;
                self.columns.read(&row, pos, None, options, sink);
            }
            sink.status()?;
        }
        beside.finish(&mut |piece| pieces.take(piece, sink));
        Ok(())
    }
}
