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
use crate::base::hint::Hint;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::read::stored::Stored;
use crate::read::table::Columns;
use crate::records::{own_rules, roles};
use crate::scan::jobs::Jobs;
use crate::scan::sink::Sink;
use crate::syntax::value::Value;
use batch::Batch;
use file::File;
use schema::Schema;

/// How many rows the columns are chosen by.
const SAMPLE_ROWS: usize = 64;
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
    let may_be_reply = roles::is_known(name, options) && !roles::is_puzzle(name, options);
    own_rules::is_rule_name(name) || (options.answers.is_some() && may_be_reply)
}

fn choose(schema: &Schema, batch: &Batch, options: &Options) -> Result<Columns, Error> {
    let names: Vec<_> = schema.names.iter().map(String::as_str).collect();
    let sample = batch.rows().take(SAMPLE_ROWS).map(|row| schema.fields(&row));
    let sample = sample.collect::<Result<Vec<_>, _>>()?;
    Columns::choose(&names, &sample, options).map_err(Error::new)?.ok_or_else(|| {
        Error::new("no board found in any column").with_hint(Hint::option("puzzle-column"))
    })
}

fn push(schema: &Schema, columns: &Columns, batch: &Batch, sink: &mut Sink) -> Result<(), Error> {
    sink.medium = Medium::Table(Arc::clone(&schema.names));
    batch.rows().try_for_each(|row| {
        let (fields, pos) = (schema.fields(&row)?, Pos { line: row.number, column: 0 });
        sink.push(columns.entry(|nth| fields.get(nth).map(Value::borrowed), pos, sink.options))
    })
}
