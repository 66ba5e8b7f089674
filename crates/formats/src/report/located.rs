//! Which record a result is about.

use serde::Serialize;

use crate::base::labels::Column;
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

    pub fn address(self) -> Address<'a> {
        Address {
            source: self.source,
            index: self.record.index(),
            line: self.record.place().line(),
        }
    }
}
