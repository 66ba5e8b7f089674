//! The pages of one column in one row group, unpacked within a budget.

use std::io::{BufReader, Read};
use std::sync::{Arc, Weak};

use bytes::{Buf, Bytes};
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{Page, PageReader};
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;

use crate::base::error::Error;
use crate::base::limits;
use crate::read::parquet::ahead::Ahead;
use crate::read::parquet::batch::corrupt;
use crate::read::parquet::codec;
use crate::read::parquet::encoding::{Levels, skip_deltas};
use crate::scan::cap::Cap;
use crate::scan::stored::Stored;

/// Room for the levels and the length that a page has besides a value.
const BYTES_BESIDE_VALUE: u64 = 1024;
/// What the pages that are unpacked ahead may take, in equal shares for the columns.
const AHEAD_BYTES: usize = 16 << 20;
/// A smaller page is unpacked too soon to repay its hand-over.
const SMALL_PAGE: usize = 32 << 10;

/// The memory that the pages of all the columns take.
pub(super) struct Budget {
    cap: Cap,
    used: u64,
    /// What one column's page may take before its turn.
    share_ahead: usize,
    /// The pages that have been read ahead, and not yet handed to another thread.
    pub ahead: Vec<Weak<Ahead>>,
}

impl Budget {
    pub fn new(cap: Cap, columns: usize) -> Self {
        Self { cap, used: 0, share_ahead: AHEAD_BYTES / columns.max(1), ahead: Vec::new() }
    }

    fn refusal(&self) -> Error {
        self.cap.refusal("a page of each column")
    }
}

/// A page with no repetition levels, as if its column had no lists, and those levels.
pub(super) struct FlatPage {
    pub page: Page,
    pub repetitions: Levels,
}

pub(super) struct Pages {
    packed: SerializedPageReader<Stored>,
    /// The next page, if it has been read already.
    ahead: Option<Result<Arc<Ahead>, ParquetError>>,
    codec: Compression,
    highest_repetition: u8,
    has_definitions: bool,
    /// The memory that one decoded value takes.
    value_bytes: u64,
    /// What the latest data page takes of the budget.
    page_bytes: u64,
}

impl Pages {
    pub fn new(
        input: &Stored,
        chunk: &ColumnChunkMetaData,
        value_bytes: usize,
    ) -> Result<Self, Error> {
        if chunk.compression() == Compression::LZO {
            return Err(Error::new("this Parquet file is compressed with LZO, which is not read"));
        }
        // The library then verifies each page's checksum, and hands it on as it is stored.
        let as_stored = chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED);
        let as_stored = as_stored.build().map_err(corrupt)?;
        let packed = SerializedPageReader::new(Arc::new(input.clone()), &as_stored, 0, None);
        Ok(Self {
            packed: packed.map_err(corrupt)?,
            ahead: None,
            codec: chunk.compression(),
            highest_repetition: chunk.column_descr().max_rep_level() as u8,
            has_definitions: chunk.column_descr().max_def_level() > 0,
            value_bytes: value_bytes as u64,
            page_bytes: 0,
        })
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<FlatPage>, Error> {
        let Some(mut page) = self.next_unpacked(budget)? else { return Ok(None) };
        // The next page is likely to be as large as this one.
        if (SMALL_PAGE..=budget.share_ahead).contains(&page.buffer().len()) {
            let ahead = |page| Ahead::new(page, self.codec, budget.share_ahead);
            self.ahead = self.packed.get_next_page().transpose().map(|page| page.map(ahead));
            budget.ahead.extend(self.ahead.iter().flatten().map(Arc::downgrade));
        }
        let damaged = || corrupt("a page does not decode");
        let repetitions = self.take_repetitions(&mut page).ok_or_else(damaged)?;
        let decoded = self.decoded_at_once(&page).ok_or_else(damaged)?;
        let bytes = decoded.saturating_add(page.buffer().len() as u64);
        budget.used = budget.used.saturating_add(bytes);
        if budget.used > budget.cap.bytes {
            return Err(budget.refusal());
        }
        // A dictionary stays, and a data page takes the place of the last.
        if page.is_data_page() {
            budget.used -= std::mem::replace(&mut self.page_bytes, bytes);
        }
        Ok(Some(FlatPage { page, repetitions: Levels::new(repetitions, self.highest_repetition) }))
    }

    fn next_unpacked(&mut self, budget: &Budget) -> Result<Option<Page>, Error> {
        let packed = match self.ahead.take().transpose().map_err(corrupt)? {
            // A share is below the cap on a record, and the caller charges the budget.
            Some(ahead) => match ahead.unpacked() {
                Some(page) => return Ok(Some(page.clone())),
                None => Some(ahead.packed.clone()),
            },
            None => self.packed.get_next_page().map_err(corrupt)?,
        };
        packed.map(|page| self.unpack(page, budget)).transpose()
    }

    fn unpack(&self, page: Page, budget: &Budget) -> Result<Page, Error> {
        let values = u64::from(page.num_values().max(1));
        let for_values = values * (limits::RECORD_BYTES as u64 + BYTES_BESIDE_VALUE);
        let left = budget.cap.bytes - budget.used;
        let most = usize::try_from(left.min(for_values)).unwrap_or(isize::MAX as usize);
        let too_large =
            || if for_values < left { Error::new(limits::too_long()) } else { budget.refusal() };
        codec::unpack_page(self.codec, page, most).map_err(corrupt)?.ok_or_else(too_large)
    }

    fn take_repetitions(&self, page: &mut Page) -> Option<Bytes> {
        let (buffer, len) = match page {
            Page::DataPage { buf, rep_level_encoding, .. } if self.highest_repetition > 0 => {
                let len =
                    buf.try_get_u32_le().ok().filter(|_| *rep_level_encoding == Encoding::RLE);
                (buf, len?)
            }
            Page::DataPageV2 { buf, rep_levels_byte_len, .. } => {
                (buf, std::mem::take(rep_levels_byte_len))
            }
            _ => return Some(Bytes::new()),
        };
        (len as usize <= buffer.len()).then(|| buffer.split_to(len as usize))
    }

    /// The bytes that the library fills as soon as it sees `page`: a dictionary, or texts' lengths.
    fn decoded_at_once(&self, page: &Page) -> Option<u64> {
        let runs_of_lengths = match page.encoding() {
            _ if page.is_dictionary_page() => {
                return Some(u64::from(page.num_values()) * self.value_bytes);
            }
            Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
            Encoding::DELTA_BYTE_ARRAY => 2,
            _ => return Some(0),
        };
        let mut data = &page.buffer()[..];
        let definitions_len = match page {
            Page::DataPageV2 { def_levels_byte_len, .. } => *def_levels_byte_len,
            _ if self.has_definitions => data.try_get_u32_le().ok()?,
            _ => 0,
        };
        data = data.get(definitions_len as usize..)?;
        (0..runs_of_lengths).try_fold(0, |bytes: u64, _| {
            bytes.checked_add(skip_deltas(&mut data)?.checked_mul(size_of::<i32>() as u64)?)
        })
    }
}

impl Length for Stored {
    fn len(&self) -> u64 {
        self.len()
    }
}

impl ChunkReader for Stored {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::new(self.at(start)))
    }

    fn get_bytes(&self, start: u64, len: usize) -> Result<Bytes, ParquetError> {
        if start.saturating_add(len as u64) > self.len() {
            return Err(ParquetError::EOF("a page runs past the end of the file".into()));
        }
        let mut bytes = vec![0; len];
        self.at(start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
