//! One worksheet: a table of boards, or boards drawn in its cells.

use crate::base::error::Error;
use crate::base::place::{Medium, Pos};
use crate::base::symbol::Symbol;
use crate::grid::Scanner;
use crate::read::table::read_rows;
use crate::records::roles;
use crate::scan::jobs::Jobs;
use crate::syntax::value::{Kind, Value};

pub(crate) type Row = Vec<Value<'static>>;

/// An empty cell, in a column counted from 0.
pub(crate) fn empty(line: u64, column: usize) -> Value<'static> {
    Value { pos: Pos { line, column: column + 1 }, kind: Kind::Scalar(Symbol::Empty) }
}

pub(crate) fn read_sheet(
    mut rows: impl Iterator<Item = Result<Row, Error>>,
    medium: &Medium,
    jobs: &mut Jobs,
) -> Result<(), Error> {
    let options = jobs.options;
    let mut first = rows.by_ref().take(64).collect::<Result<Vec<_>, _>>()?;
    let has_board = |row: &Row| row.iter().any(|value| value.holds_cells(options));
    if let Some(top) = first.iter().position(has_board) {
        let is_header = |row: &Row| {
            row.iter().filter_map(Value::as_text).any(|name| roles::is_known(name, options))
        };
        let header = first[..top].iter().rposition(is_header);
        let name = |value: &Value| value.as_text().unwrap_or_default().to_owned();
        let names = header.map_or(vec![String::new(); first[top].len()], |nth| {
            first[nth].iter().map(name).collect()
        });
        first.drain(..header.map_or(top, |nth| nth + 1));
        // Empty rows, and a line of prose below the table.
        let is_record = |row: &Result<Row, Error>| {
            let Ok(row) = row else { return true };
            match row.iter().filter(|value| !value.is_empty()).collect::<Vec<_>>()[..] {
                [] => false,
                [only] => has_board(row) || !only.as_text().is_some_and(|text| text.contains(' ')),
                _ => true,
            }
        };
        return read_rows(
            &names,
            first.into_iter().map(Ok).chain(rows).filter(is_record),
            medium,
            jobs,
        );
    }
    let mut scanner = Scanner::new(Pos::START, options.known_size(), None, options);
    // Not every writer records the sheet's extent.
    let width = first.iter().map(Vec::len).max().unwrap_or(0);
    let read = first.into_iter().map(Ok).chain(rows).try_for_each(|row| {
        let mut row = row?;
        let line = row[0].pos.line;
        row.extend((row.len()..width).map(|column| empty(line, column)));
        scanner.cells(&row);
        match scanner.found.len() {
            ..256 => Ok(()),
            _ => jobs.push_found(medium, std::mem::take(&mut scanner.found)),
        }
    });
    scanner.flush();
    read.and(jobs.push_found(medium, scanner.found))
}
