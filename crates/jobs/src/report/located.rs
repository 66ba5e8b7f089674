//! Which record a result is about.

use std::sync::Arc;

use serde::Serialize;
use sudoku_check_formats::{Place, Record, escape};

/// A record, and the name of the file that it is in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Located {
    /// The file. It is users' text, and is empty for a value that is in none.
    pub source: Arc<str>,
    /// The record.
    pub record: Record,
}

/// How JSON names a record.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Address<'a> {
    /// Its file.
    pub source: &'a str,
    /// Its number within that, from 1.
    pub index: u64,
    /// Its first line. Binary formats have none.
    pub line: Option<u64>,
    /// Its page, in a PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u64>,
    /// What people would call it. It is users' text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<&'a str>,
    /// The column that its first diagnostic points at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The line of that column, if it is not the record's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column_line: Option<u64>,
}

impl Located {
    pub(crate) fn new(source: &Arc<str>, record: Record) -> Self {
        Self { source: Arc::clone(source), record }
    }

    pub(crate) fn nowhere(record: Record) -> Self {
        Self { source: Arc::default(), record }
    }

    /// The record's title as people are told it, which is safe to print.
    pub fn title(&self) -> Option<String> {
        self.record.title().map(display_title)
    }

    /// Names the record's signs of rules that were not checked, if it has any.
    pub fn unchecked(&self) -> Option<String> {
        Some(format!("not checked: any rules behind {}", self.record.unchecked_in_words()?))
    }

    /// Its address, with the `place` in it that its report points at.
    pub(crate) fn address(&self, place: Option<Place>) -> Address<'_> {
        let line = self.record.place().line();
        Address {
            source: &self.source,
            index: self.record.index(),
            line,
            page: self.record.place().page(),
            title: self.record.title(),
            column: place.as_ref().and_then(Place::column),
            column_line: place.and_then(|place| place.line()).filter(|&own| Some(own) != line),
        }
    }
}

/// `title` for the middle of a sentence, where `17.` reads better as `#17`.
pub(crate) fn display_title(title: &str) -> String {
    let number = title.trim_end_matches(['.', ')']).parse::<u64>();
    number.map_or_else(|_| escape(title), |number| format!("#{number}"))
}
