//! Decodes one leaf column of one row group, a few values at a time.

use std::sync::{Arc, mpsc};

use parquet::basic::{Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{
    AsBytes, BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType,
    Int32Type, Int64Type, Int96, Int96Type,
};
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescriptor;

use crate::base::bytes;
use crate::base::error::Error;
use crate::read::parquet::batch::{RowSize, corrupt};
use crate::read::parquet::encoding::Levels;
use crate::read::parquet::pages::{Budget, FlatPage, Pages};
use crate::read::parquet::strip::Strip;
use crate::scan::stored::Stored;

/// How many values are decoded at once: enough to hide the cost of the call.
const VALUES_PER_STEP: usize = 256;

/// Adds values of one type to a row.
type Store<T> = fn(&[T], &mut Strip, &mut RowSize) -> Result<(), Error>;

pub(super) trait ColumnDecoder {
    /// Whether another row starts here.
    fn has_row(&mut self, budget: &mut Budget) -> Result<bool, Error>;

    /// Adds its part of the next row to `strip`.
    fn take_row(
        &mut self,
        strip: &mut Strip,
        size: &mut RowSize,
        budget: &mut Budget,
    ) -> Result<(), Error>;
}

/// Gives a null for each row, and unpacks nothing.
pub(super) struct Skipped;

impl ColumnDecoder for Skipped {
    fn has_row(&mut self, _: &mut Budget) -> Result<bool, Error> {
        Ok(false)
    }

    fn take_row(
        &mut self,
        strip: &mut Strip,
        _: &mut RowSize,
        _: &mut Budget,
    ) -> Result<(), Error> {
        strip.repetitions.push(0);
        strip.definitions.push(0);
        Ok(())
    }
}

pub(super) fn open(
    input: &Stored,
    chunk: &ColumnChunkMetaData,
) -> Result<Box<dyn ColumnDecoder>, Error> {
    match chunk.column_type() {
        Type::BOOLEAN => typed::<BoolType>(input, chunk, integers),
        Type::INT32 => typed::<Int32Type>(input, chunk, integers),
        Type::INT64 => typed::<Int64Type>(input, chunk, integers),
        Type::INT96 => typed::<Int96Type>(input, chunk, |moments, strip, _| {
            strip.integers.extend(moments.iter().map(Int96::to_millis));
            Ok(())
        }),
        Type::FLOAT => typed::<FloatType>(input, chunk, floats),
        Type::DOUBLE => typed::<DoubleType>(input, chunk, floats),
        Type::BYTE_ARRAY => typed::<ByteArrayType>(input, chunk, texts),
        Type::FIXED_LEN_BYTE_ARRAY => typed::<FixedLenByteArrayType>(input, chunk, texts),
    }
}

fn integers<T: Copy + Into<i64>>(
    values: &[T],
    strip: &mut Strip,
    _: &mut RowSize,
) -> Result<(), Error> {
    strip.integers.extend(values.iter().map(|&number| number.into()));
    Ok(())
}

fn floats<T: Copy + Into<f64>>(
    values: &[T],
    strip: &mut Strip,
    _: &mut RowSize,
) -> Result<(), Error> {
    strip.floats.extend(values.iter().map(|&number| number.into()));
    Ok(())
}

fn texts<T: AsBytes>(values: &[T], strip: &mut Strip, size: &mut RowSize) -> Result<(), Error> {
    for text in values.iter().map(T::as_bytes) {
        size.add_bytes(text.len())?;
        strip.push_text(text);
    }
    Ok(())
}

fn typed<T: DataType>(
    input: &Stored,
    chunk: &ColumnChunkMetaData,
    store: Store<T::T>,
) -> Result<Box<dyn ColumnDecoder>, Error> {
    let column = chunk.column_descr();
    let (leaf, highest_definition) = (column.self_type_ptr(), column.max_def_level());
    let flat = ColumnDescriptor::new(leaf, highest_definition, 0, column.path().clone());
    let (to_decoder, inbox) = mpsc::channel();
    Ok(Box::new(TypedColumn {
        pages: Pages::new(input, chunk, size_of::<T::T>())?,
        to_decoder,
        decoder: ColumnReaderImpl::<T>::new(Arc::new(flat), Box::new(Inbox(inbox))),
        store,
        highest_definition,
        has_lists: column.max_rep_level() > 0,
        left_in_page: 0,
        step: 0,
        page_repetitions: Levels::default(),
        repetitions: Vec::new(),
        definitions: Vec::new(),
        values: Vec::new(),
        next_entry: 0,
        next_value: 0,
    }))
}

struct TypedColumn<T: DataType> {
    pages: Pages,
    to_decoder: mpsc::Sender<Page>,
    decoder: ColumnReaderImpl<T>,
    store: Store<T::T>,
    highest_definition: i16,
    has_lists: bool,

    left_in_page: usize,
    /// How many entries of this page are decoded at once.
    step: usize,
    page_repetitions: Levels,

    /// The entries of this step. Nulls have levels, but no value.
    repetitions: Vec<u8>,
    definitions: Vec<i16>,
    values: Vec<T::T>,
    next_entry: usize,
    next_value: usize,
}

impl<T: DataType> TypedColumn<T> {
    /// The repetition level of the next entry, if there is one.
    fn peek(&mut self, budget: &mut Budget) -> Result<Option<u8>, Error> {
        if self.next_entry == self.repetitions.len() {
            self.decode_step(budget)?;
        }
        Ok(self.repetitions.get(self.next_entry).copied())
    }

    fn decode_step(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.repetitions.clear();
        self.definitions.clear();
        self.values.clear();
        (self.next_entry, self.next_value) = (0, 0);
        while self.left_in_page == 0 {
            let Some(FlatPage { page, repetitions }) = self.pages.next(budget)? else {
                return Ok(());
            };
            self.left_in_page = if page.is_data_page() { page.num_values() as usize } else { 0 };
            // Texts that share a prefix are copied, and each can be as long as the page.
            self.step =
                if page.encoding() == Encoding::DELTA_BYTE_ARRAY { 1 } else { VALUES_PER_STEP };
            self.page_repetitions = repetitions;
            // The decoder would take an empty page for the end of the column.
            if self.left_in_page > 0 || page.is_dictionary_page() {
                self.to_decoder.send(page).map_err(corrupt)?;
            }
        }
        let count = self.left_in_page.min(self.step);
        self.left_in_page -= count;
        self.page_repetitions.read(count, &mut self.repetitions);
        let read =
            self.decoder.read_records(count, Some(&mut self.definitions), None, &mut self.values);
        let (_, _, entries) = read.map_err(corrupt)?;
        // A column that has no nulls has no levels either.
        self.definitions.resize(count, 0);
        let is_whole = entries == count
            && self.repetitions.len() == count
            && self.definitions.iter().copied().max() <= Some(self.highest_definition);
        if is_whole { Ok(()) } else { Err(corrupt("a page's levels do not fit its values")) }
    }
}

impl<T: DataType> ColumnDecoder for TypedColumn<T> {
    fn has_row(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        Ok(self.peek(budget)?.is_some())
    }

    fn take_row(
        &mut self,
        strip: &mut Strip,
        size: &mut RowSize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if self.peek(budget)? != Some(0) {
            return Err(corrupt("a column lacks a row"));
        }
        loop {
            let later = if self.has_lists { &self.repetitions[self.next_entry + 1..] } else { &[] };
            let len = 1 + bytes::find_any(later, [0]).unwrap_or(later.len());
            let entries = self.next_entry..self.next_entry + len;
            let definitions = &self.definitions[entries.clone()];
            // A step is short, and narrow sums vectorise well.
            let is_value = |&level| u16::from(level == self.highest_definition);
            let values = usize::from(definitions.iter().map(is_value).sum::<u16>());
            size.add_entries(len)?;
            (self.store)(&self.values[self.next_value..][..values], strip, size)?;
            strip.definitions.extend(definitions.iter().map(|&level| level as u8));
            strip.repetitions.extend(&self.repetitions[entries]);
            (self.next_entry, self.next_value) = (self.next_entry + len, self.next_value + values);
            // The row may go on in the next step.
            if !self.has_lists || self.peek(budget)?.is_none_or(|level| level == 0) {
                return Ok(());
            }
        }
    }
}

/// The pages that have been sent to a decoder, which never skips any.
struct Inbox(mpsc::Receiver<Page>);

impl Iterator for Inbox {
    type Item = Result<Page, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.try_recv().ok().map(Ok)
    }
}

impl PageReader for Inbox {
    fn get_next_page(&mut self) -> Result<Option<Page>, ParquetError> {
        self.next().transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>, ParquetError> {
        Ok(None)
    }

    fn skip_next_page(&mut self) -> Result<(), ParquetError> {
        self.get_next_page().map(drop)
    }
}
