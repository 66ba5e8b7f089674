//! Decoded rows, kept by column, which is cheap to make and to send to another thread.

use std::fmt::Display;

use crate::base::error::Error;
use crate::base::limits;
use crate::read::parquet::strip::Strip;

/// A batch ends at this size, which stays in a core's cache, once it has enough rows.
const BATCH_BYTES: usize = 512 << 10;
/// Enough rows to choose the columns by.
const FEWEST_ROWS: usize = 64;
/// A batch ends at this size, however few its rows.
const LARGEST_BATCH: usize = 2 << 20;
/// And at so many rows, however small, since their records take far more memory.
const MOST_ROWS: usize = 2048;
/// About what an entry takes: its two levels, and a number or the place of a text.
const ENTRY_BYTES: usize = 10;

pub(super) fn corrupt(cause: impl Display) -> Error {
    Error::corrupt("Parquet file", cause)
}

pub(super) struct RowBatch {
    /// Counted from 1.
    pub first_row: u64,
    pub len: usize,
    /// One for each leaf column.
    pub strips: Vec<Strip>,
    /// The memory that it takes.
    pub bytes: usize,
}

/// What a row has taken so far of the caps on a record.
#[derive(Default)]
pub(super) struct RowSize {
    entries: usize,
    bytes: usize,
}

impl RowSize {
    pub fn add_entries(&mut self, count: usize) -> Result<(), Error> {
        self.entries += count;
        let fits = self.entries <= limits::RECORD_VALUES;
        if fits { Ok(()) } else { Err(Error::new(limits::too_many_values())) }
    }

    pub fn add_bytes(&mut self, count: usize) -> Result<(), Error> {
        self.bytes += count;
        if self.bytes <= limits::RECORD_BYTES {
            Ok(())
        } else {
            Err(Error::new(limits::too_long()))
        }
    }
}

impl RowBatch {
    /// The first batch of a file with so many leaf `columns`.
    pub fn first(columns: usize) -> Self {
        let strips = (0..columns).map(|_| Strip::default()).collect();
        Self { first_row: 1, len: 0, strips, bytes: 0 }
    }

    /// An empty batch for the rows after these.
    pub fn successor(&self) -> Self {
        let strips = self.strips.iter().map(Strip::successor).collect();
        Self { first_row: self.next_row(), len: 0, strips, bytes: 0 }
    }

    /// Has `fill` add a row to the strips, and tells whether it has anything but nulls.
    pub fn add_row(
        &mut self,
        fill: impl FnOnce(&mut [Strip], &mut RowSize) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let mut size = RowSize::default();
        fill(&mut self.strips, &mut size)?;
        self.len += 1;
        self.bytes += size.entries * ENTRY_BYTES + size.bytes;
        Ok(self.strips.iter_mut().fold(false, |has_values, strip| strip.end_row() | has_values))
    }

    /// The number of the row that is added next.
    pub fn next_row(&self) -> u64 {
        self.first_row + self.len as u64
    }

    pub fn is_full(&self) -> bool {
        let most = if self.len < FEWEST_ROWS { LARGEST_BATCH } else { BATCH_BYTES };
        self.bytes >= most || self.len == MOST_ROWS
    }
}
