//! Decoded rows, in a flat form that is cheap to make and to send to another thread.

use std::fmt::Display;
use std::ops::Range;

use crate::base::error::Error;
use crate::base::limits;

/// A batch ends at this size, which stays in a core's cache, once it has enough rows.
const BATCH_BYTES: usize = 256 << 10;
/// Enough rows to choose the columns by.
const FEWEST_ROWS: usize = 64;
/// A batch ends at this size, however few its rows.
const LARGEST_BATCH: usize = 2 << 20;

pub(super) fn corrupt(cause: impl Display) -> Error {
    Error::corrupt("Parquet file", cause)
}

/// A value as it is stored, before its column's type gives it a meaning.
pub(super) enum Datum {
    Null,
    Integer(i64),
    Float(f64),
    /// A part of the batch's bytes, which the cap on a record keeps short.
    Bytes(Range<u32>),
}

/// A value or a null of one leaf column, with the levels that place it among lists and structs.
pub(super) struct Entry {
    /// How deep the list is that this continues. 0 starts the column's part of a row.
    pub repetition: u8,
    /// How many of the optional and repeated fields above it are there.
    pub definition: u8,
    pub datum: Datum,
}

pub(super) struct Batch {
    first_row: u64,
    /// Row by row, and in each row column by column.
    entries: Vec<Entry>,
    row_ends: Vec<usize>,
    bytes: Vec<u8>,
    /// Where the row that is being added starts, in `entries` and in `bytes`.
    row_start: usize,
    row_bytes_start: usize,
}

pub(super) struct Row<'b> {
    /// Counted from 1.
    pub number: u64,
    pub entries: &'b [Entry],
    pub bytes: &'b [u8],
}

impl Batch {
    pub fn new(first_row: u64) -> Self {
        let (entries, row_ends, bytes) = Default::default();
        Self { first_row, entries, row_ends, bytes, row_start: 0, row_bytes_start: 0 }
    }

    /// Adds to the last row.
    pub fn push(&mut self, entry: Entry) -> Result<(), Error> {
        if self.entries.len() - self.row_start == limits::RECORD_VALUES {
            return Err(Error::new(limits::too_many_values()));
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Keeps `bytes` for an entry of the last row.
    pub fn keep(&mut self, bytes: &[u8]) -> Result<Datum, Error> {
        let start = self.bytes.len();
        if start - self.row_bytes_start + bytes.len() > limits::RECORD_BYTES {
            return Err(Error::new(limits::too_long()));
        }
        self.bytes.extend_from_slice(bytes);
        Ok(Datum::Bytes(start as u32..self.bytes.len() as u32))
    }

    /// Ends the last row, and tells whether it has anything but nulls.
    pub fn end_row(&mut self) -> bool {
        let row = &self.entries[self.row_start..];
        (self.row_start, self.row_bytes_start) = (self.entries.len(), self.bytes.len());
        self.row_ends.push(self.row_start);
        row.iter().any(|entry| !matches!(entry.datum, Datum::Null))
    }

    /// The number of the row that is added next.
    pub fn next_row(&self) -> u64 {
        self.first_row + self.row_ends.len() as u64
    }

    pub fn is_empty(&self) -> bool {
        self.row_ends.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.bytes() >= if self.row_ends.len() < FEWEST_ROWS { LARGEST_BATCH } else { BATCH_BYTES }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + self.bytes.len()
    }

    /// The rows that have been ended.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let starts = [&0].into_iter().chain(&self.row_ends);
        starts.zip(&self.row_ends).zip(self.first_row..).map(|((&start, &end), number)| Row {
            number,
            entries: &self.entries[start..end],
            bytes: &self.bytes,
        })
    }
}
