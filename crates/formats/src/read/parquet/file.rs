//! Reads the rows of a file, group by group.

use std::io::Read;
use std::sync::Weak;

use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData};
use parquet::schema::types::SchemaDescriptor;

use crate::base::error::Error;
use crate::read::guard::guarded;
use crate::read::parquet::ahead::Ahead;
use crate::read::parquet::batch::{RowBatch, corrupt};
use crate::read::parquet::column::{self, ColumnDecoder, Skipped};
use crate::read::parquet::pages::Budget;
use crate::scan::cap::Cap;
use crate::scan::stored::Stored;

/// What the pages that are in use may take, for a small file. Most writers make pages of 1 MiB.
const PAGES_BYTES: u64 = 96 << 20;
/// How many rows of nothing but nulls may follow each other. A few bytes can stand for billions.
const NULL_ROWS: u64 = 100_000;
/// The end of one file and the start of the next.
const SEAM: &[u8] = b"PAR1PAR1";
/// How much of a file is searched for a seam at a time.
const WINDOW_BYTES: usize = 64 << 10;

pub(super) struct ParquetFile {
    input: Stored,
    metadata: ParquetMetaData,
    next_group: usize,
    group: Option<RowGroup>,
    null_rows: u64,
    /// The leaf columns that are not decoded.
    skipped: Vec<usize>,
}

/// A row group that is being read.
struct RowGroup {
    columns: Vec<Box<dyn ColumnDecoder>>,
    rows_left: u64,
    budget: Budget,
}

/// The library panics on some damaged files.
fn decode<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    guarded(call).unwrap_or_else(|| Err(corrupt("it does not decode")))
}

impl ParquetFile {
    pub fn open(input: Stored) -> Result<Self, Error> {
        let metadata =
            decode(|| ParquetMetaDataReader::new().parse_and_finish(&input).map_err(corrupt))?;
        let file =
            Self { input, metadata, next_group: 0, group: None, null_rows: 0, skipped: Vec::new() };
        if decode(|| file.has_seam())? {
            return Err(Error::new("this is several Parquet files joined end to end"));
        }
        Ok(file)
    }

    pub fn schema(&self) -> &SchemaDescriptor {
        self.metadata.file_metadata().schema_descr()
    }

    /// Hands all the rows to `take`, with the pages that will be needed next.
    /// It names any leaf columns that it needs no more. An error waits until the rows before it are
    /// taken.
    pub fn for_each_batch(
        &mut self,
        mut take: impl FnMut(RowBatch, Vec<Weak<Ahead>>) -> Result<Vec<usize>, Error>,
    ) -> Result<(), Error> {
        let mut next = RowBatch::first(self.schema().num_columns());
        loop {
            let mut batch = next;
            let filled = decode(|| self.fill(&mut batch));
            next = batch.successor();
            if batch.len > 0 {
                let ahead =
                    self.group.as_mut().map(|group| std::mem::take(&mut group.budget.ahead));
                let skipped = take(batch, ahead.unwrap_or_default())?;
                self.group.iter_mut().for_each(|group| group.skip(&skipped));
                self.skipped.extend(skipped);
            }
            match filled {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => {
                    return Err(Error::new(format!("in row {}: {error}", next.next_row())));
                }
            }
        }
        // Some writers leave the count at 0.
        let is_short = self.metadata.file_metadata().num_rows() >= next.next_row().cast_signed();
        if is_short { Err(corrupt("it has fewer rows than it claims")) } else { Ok(()) }
    }

    /// Adds rows to `batch`, and tells whether it is full before the file ends.
    fn fill(&mut self, batch: &mut RowBatch) -> Result<bool, Error> {
        while !batch.is_full() {
            match &mut self.group {
                Some(RowGroup { columns, rows_left: rows_left @ 1.., budget }) => {
                    let has_values = batch.add_row(|strips, size| {
                        let mut columns = columns.iter_mut().zip(strips);
                        columns.try_for_each(|(column, strip)| column.take_row(strip, size, budget))
                    })?;
                    *rows_left -= 1;
                    self.null_rows = if has_values { 0 } else { self.null_rows + 1 };
                    if self.null_rows > NULL_ROWS {
                        let message = format!(
                            "more empty rows follow each other than the cap of {NULL_ROWS}"
                        );
                        return Err(Error::new(message));
                    }
                }
                group => {
                    group.take().map_or(Ok(()), RowGroup::finish)?;
                    let Some(next) = self.metadata.row_groups().get(self.next_group) else {
                        return Ok(false);
                    };
                    group.insert(RowGroup::open(&self.input, next)?).skip(&self.skipped);
                    self.next_group += 1;
                }
            }
        }
        Ok(true)
    }

    /// Whether a file ends after the pages. The index of a second one would lead to them too.
    fn has_seam(&self) -> Result<bool, Error> {
        let chunks = self.metadata.row_groups().iter().flat_map(RowGroupMetaData::columns);
        let end = chunks.map(|chunk| chunk.byte_range()).map(|(start, len)| start + len).max();
        let mut window = Vec::new();
        for start in (end.unwrap_or(0)..self.input.len()).step_by(WINDOW_BYTES) {
            window.clear();
            self.input
                .at(start)
                .take((WINDOW_BYTES + SEAM.len()) as u64)
                .read_to_end(&mut window)?;
            if memchr::memmem::find(&window, SEAM).is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl RowGroup {
    fn open(input: &Stored, group: &RowGroupMetaData) -> Result<Self, Error> {
        let columns = group.columns().iter().map(|chunk| column::open(input, chunk));
        Ok(Self {
            columns: columns.collect::<Result<_, _>>()?,
            rows_left: group.num_rows().try_into().map_err(corrupt)?,
            budget: Budget::new(Cap::new(PAGES_BYTES, input.len()), group.num_columns()),
        })
    }

    fn skip(&mut self, leaves: &[usize]) {
        leaves.iter().for_each(|&leaf| self.columns[leaf] = Box::new(Skipped));
    }

    fn finish(mut self) -> Result<(), Error> {
        for column in &mut self.columns {
            if column.has_row(&mut self.budget)? {
                return Err(corrupt("a column has more rows than its group"));
            }
        }
        Ok(())
    }
}
