//! Which record a result is about.

use serde::Serialize;

use crate::base::labels::Column;
use crate::base::place::Place;
use crate::base::record::Record;

/// A record, and the name of the file that it is in.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Located<'a> {
    pub source: &'a str,
    pub record: &'a Record,
}

/// How JSON names a record.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Address<'a> {
    pub source: &'a str,
    /// The record's number within its source, from 1.
    pub index: u64,
    pub line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The line of that column, if it is not the record's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column_line: Option<u64>,
}

/// A place in a text, told from the start of its record, whose line is known only later.
#[derive(Clone, Copy)]
pub struct Pointer {
    lines_down: i64,
    column: usize,
}

impl<'a> Located<'a> {
    /// The record's fields that have no role, if the run keeps them.
    pub fn other_columns(self) -> &'a [Column] {
        self.record.labels.as_ref().map_or(&[], |labels| &labels.columns)
    }

    /// Says which keys of the record may hold rules that were not checked, if any do.
    pub fn unchecked(self) -> Option<String> {
        let supplement = self.record.supplement().filter(|it| !it.unchecked.is_empty())?;
        Some(format!("not checked: any rules under {}", supplement.quoted_keys()))
    }

    /// `None` unless `place`, which is in this record, is in a text.
    pub(crate) fn pointer(self, place: &Place) -> Option<Pointer> {
        let lines_down = place.line()? as i64 - self.record.place().line()? as i64;
        Some(Pointer { lines_down, column: place.column()? })
    }

    /// Its address, with the place that its report points at.
    pub fn address(self, pointer: Option<Pointer>) -> Address<'a> {
        let line = self.record.place().line();
        let lines_down = pointer.map(|it| it.lines_down).filter(|&lines| lines != 0);
        Address {
            source: self.source,
            index: self.record.index(),
            line,
            column: pointer.map(|it| it.column),
            column_line: line
                .zip(lines_down)
                .and_then(|(line, down)| line.checked_add_signed(down)),
        }
    }
}
