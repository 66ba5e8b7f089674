//! Parquet tables.
//!
//! The calling thread decodes the columns into batches of rows, and jobs make records of them.

mod batch;
mod codec;
mod column;
mod encoding;
mod file;
mod leaf;
mod pages;
mod schema;

use std::sync::Arc;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::read::stored::Stored;
use crate::records::columns::{Columns, SAMPLE_ROWS};
use crate::records::roles;
use crate::records::rule_names::Key;
use crate::scan::jobs::Jobs;
use crate::scan::sink::Sink;
use batch::Batch;
use file::File;
use schema::Schema;

/// A larger batch has a giant row. Its values take many times this, so it is read on its own.
const LARGEST_SHARED_BATCH: usize = 4 << 20;

pub(super) fn read(input: Stored, jobs: &mut Jobs) -> Result<(), Error> {
    jobs.note_format("parquet");
    let options = jobs.options;
    let mut file = File::open(input)?;
    let schema = Arc::new(Schema::new(file.schema(), |name| is_one_field(name, options))?);
    let mut chosen = None;
    file.for_each_batch(|batch| {
        let columns = match &chosen {
            Some(columns) => Arc::clone(columns),
            None => Arc::clone(chosen.insert(Arc::new(choose(&schema, &batch, options)?))),
        };
        let (bytes, schema) = (batch.bytes(), Arc::clone(&schema));
        let job = move |sink: &mut Sink| push(&schema, &columns, &batch, sink);
        if bytes > LARGEST_SHARED_BATCH { jobs.here(job) } else { jobs.spawn(bytes, job) }
    })
}

/// Whether a struct called `name` means something as a whole, as rules and a chat's message do.
fn is_one_field(name: &str, options: &Options) -> bool {
    let name = name.as_bytes();
    let may_be_reply = roles::is_known(name, options) && !roles::is_puzzle(name, options);
    Key::of(name) != Key::Plain || (options.answers.is_some() && may_be_reply)
}

fn choose(schema: &Schema, batch: &Batch, options: &Options) -> Result<Columns, Error> {
    let names: Vec<_> = schema.names.iter().map(String::as_bytes).collect();
    let sample = batch.rows().take(SAMPLE_ROWS).map(|row| schema.fields(&row));
    let sample = sample.collect::<Result<Vec<_>, _>>()?;
    let columns =
        Columns::choose(&names, &sample, options).map_err(|fault| fault.into_error(None))?;
    columns.ok_or_else(|| Error::new("no board found: no column has one in each of its first rows"))
}

fn push(schema: &Schema, columns: &Columns, batch: &Batch, sink: &mut Sink) -> Result<(), Error> {
    sink.medium = Medium::Table(Arc::clone(&schema.names));
    columns.describe(sink);
    batch.rows().try_for_each(|row| {
        let pos = Pos { line: row.number, column: 0 };
        columns.read(&schema.fields(&row)?, pos, None, sink.options, sink);
        sink.status()
    })
}
