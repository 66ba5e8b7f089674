//! Parquet tables, a row group at a time.

use std::sync::Arc;

use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::record::Field;

use crate::base::error::Error;
use crate::base::place::{Medium, Pos};
use crate::base::symbol::Symbol;
use crate::read::table::read_rows;
use crate::scan::jobs::Jobs;
use crate::scan::source::Source;
use crate::syntax::value::{Kind, Value};

pub(crate) fn read(source: Source, jobs: &mut Jobs) -> Result<(), Error> {
    // The index is at the end, so a stream has to be held in memory.
    match &source.region {
        Some(region) => read_from(region.file.try_clone()?, jobs),
        None => read_from(bytes::Bytes::from(source.into_bytes()?), jobs),
    }
}

fn read_from(input: impl ChunkReader + 'static, jobs: &mut Jobs) -> Result<(), Error> {
    let corrupt = |error| Error::corrupt("Parquet file", error);
    let file = guarded(|| SerializedFileReader::new(input).map_err(corrupt))?;
    let fields = file.metadata().file_metadata().schema().get_fields();
    let names: Arc<Vec<_>> = Arc::new(fields.iter().map(|field| field.name().to_owned()).collect());
    let mut rows =
        guarded(|| file.get_row_iter(None).map_err(corrupt))?.with_batch_size(256).zip(1..);
    let mut next_row = || {
        let Some((row, line)) = rows.next() else { return Ok(None) };
        let columns = row.map_err(corrupt)?.into_columns().into_iter().enumerate();
        Ok(Some(columns.map(|(column, (_, field))| value(&field, Pos { line, column })).collect()))
    };
    let rows = std::iter::from_fn(|| guarded(&mut next_row).transpose());
    read_rows(&names, rows, &Medium::Table(Arc::clone(&names)), jobs)
}

/// The Parquet library panics on some corrupt files.
fn guarded<T>(read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(Error::corrupt("Parquet file", "its pages do not decode")))
}

fn value(field: &Field, pos: Pos) -> Value<'static> {
    let kind = match field {
        Field::Null => Kind::Scalar(Symbol::Empty),
        Field::Str(text) => return Value::text(text.clone(), pos, false),
        Field::Bytes(bytes) => {
            return Value::text(crate::scan::source::decode(bytes.data()).into_owned(), pos, false);
        }
        Field::Double(number) => return Value::number(*number, pos),
        Field::Int(number) => Kind::Scalar(Symbol::Number((*number).into())),
        Field::Long(number) => Kind::Scalar(Symbol::Number(*number)),
        Field::ListInternal(list) => {
            Kind::List(list.elements().iter().map(|item| value(item, pos)).collect())
        }
        Field::Group(row) => Kind::Object(
            row.get_column_iter().map(|(name, item)| (name.clone(), value(item, pos))).collect(),
        ),
        other => Kind::Scalar(Symbol::of_word(&other.to_string())),
    };
    Value { pos, kind }
}
