//! Parquet tables.
//!
//! Tasks unpack the pages, and the calling thread decodes them into batches of rows. Further tasks
//! screen those, and make records of the rest.

mod ahead;
mod batch;
mod codec;
mod column;
mod encoding;
mod file;
mod leaf;
mod pages;
mod schema;
mod screen;
mod strip;

use std::sync::Arc;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::base::role::Role;
use crate::records::columns::{Columns, SAMPLE_ROWS};
use crate::records::roles;
use crate::records::rule_names::Key;
use crate::scan::kernel::screen_packed;
use crate::scan::sink::Sink;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;
use batch::RowBatch;
use file::ParquetFile;
use schema::{Schema, Simple};

/// A larger batch has a giant row. Its values take many times this, so it is read on its own.
const LARGEST_SHARED_BATCH: usize = 4 << 20;

pub(super) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("parquet");
    let options = tasks.options;
    let mut file = ParquetFile::open(source.into_stored()?)?;
    let schema = Arc::new(Schema::new(file.schema(), |name| is_one_field(name, options))?);
    let mut chosen = None;
    file.for_each_batch(|batch, ahead| {
        let (columns, skipped) = match &chosen {
            Some(columns) => (Arc::clone(columns), Vec::new()),
            None => {
                let columns = chosen.insert(Arc::new(choose_columns(&batch, &schema, options)?));
                (Arc::clone(columns), measurements(&batch, &schema, columns, options))
            }
        };
        for page in ahead {
            tasks.spawn(0, move |_| {
                page.upgrade().inspect(|page| _ = page.unpacked());
                Ok(())
            })?;
        }
        let (bytes, schema) = (batch.bytes, Arc::clone(&schema));
        let task = move |sink: &mut Sink| read_batch(&batch, &schema, &columns, sink);
        if bytes > LARGEST_SHARED_BATCH { tasks.here(task) } else { tasks.spawn(bytes, task) }?;
        Ok(skipped)
    })
}

/// Whether a struct called `name` means something as a whole, as rules and a chat's message do.
fn is_one_field(name: &str, options: &Options) -> bool {
    let name = name.as_bytes();
    let may_be_reply = (roles::is_known(name, options) && !roles::is_puzzle(name, options))
        || name.ends_with(b"message");
    Key::of(name) != Key::Plain || (options.wants(Role::Answer) && may_be_reply)
}

/// What the first rows show about how to read them all.
fn choose_columns(batch: &RowBatch, schema: &Schema, options: &Options) -> Result<Columns, Error> {
    let names: Vec<_> = schema.names.iter().map(String::as_bytes).collect();
    let sample = (0..batch.len.min(SAMPLE_ROWS)).map(|nth| schema.fields(batch, nth));
    let sample = sample.collect::<Result<Vec<_>, _>>()?;
    Columns::choose(&names, &sample, options)
        .map_err(|fault| fault.into_error(None))?
        .ok_or_else(|| Error::new("no board found: no column has one in each of its first rows"))
}

/// The leaves of spare lists whose first rows each have a fraction, and another length than a
/// board's, as embeddings do. No board, rule or reply stands there, and they are slow to decode.
fn measurements(
    batch: &RowBatch,
    schema: &Schema,
    columns: &Columns,
    options: &Options,
) -> Vec<usize> {
    let is_spare = |&nth: &usize| {
        let name = schema.names[nth].as_bytes();
        !columns.roles.is_taken(nth)
            && !columns.has_paths()
            && !options.wants(Role::Unused)
            && Key::of(name) == Key::Plain
    };
    let is_measured = |field: &Simple| {
        let is_no_board = |row| {
            let floats = batch.strips[field.leaf].row(row).floats();
            columns.size.is_some_and(|side| floats.len() != side * side)
                && floats.iter().any(|number| number.is_finite() && number.fract() != 0.0)
        };
        field.lists > 0 && (0..batch.len).all(is_no_board)
    };
    let fields = (0..schema.names.len()).filter(is_spare).filter_map(|nth| schema.simple(nth));
    fields.filter(is_measured).map(|field| field.leaf).collect()
}

fn read_batch(
    batch: &RowBatch,
    schema: &Schema,
    columns: &Columns,
    sink: &mut Sink,
) -> Result<(), Error> {
    sink.medium = Medium::Table(Arc::clone(&schema.names));
    columns.describe(sink);
    let packed = sink.screens().then(|| screen::pack(batch, schema, columns, sink.options));
    screen_packed(batch.len, packed.flatten(), sink, |sink, nth| {
        let pos = Pos { line: batch.first_row + nth as u64, column: 0 };
        columns.read(&schema.fields(batch, nth)?, pos, None, sink.options, sink);
        sink.status()
    })
}
