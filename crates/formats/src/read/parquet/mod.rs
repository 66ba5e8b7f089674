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
use crate::read::stored::Stored;
use crate::records::columns::{Columns, SAMPLE_ROWS};
use crate::records::roles;
use crate::records::rule_names::Key;
use crate::scan::sink::Sink;
use crate::scan::tasks::Tasks;
use batch::{BatchRow, RowBatch};
use file::ParquetFile;
use schema::Schema;
use screen::RowScreen;

/// A larger batch has a giant row. Its values take many times this, so it is read on its own.
const LARGEST_SHARED_BATCH: usize = 4 << 20;

/// What the first rows have shown about how to read them all.
struct BatchReader {
    schema: Arc<Schema>,
    columns: Columns,
    screening: Option<RowScreen>,
}

pub(super) fn read(input: Stored, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("parquet");
    let options = tasks.options;
    let mut file = ParquetFile::open(input)?;
    let schema = Arc::new(Schema::new(file.schema(), |name| is_one_field(name, options))?);
    let mut chosen = None;
    file.for_each_batch(|batch, ahead| {
        let reader = match &chosen {
            Some(reader) => Arc::clone(reader),
            None => {
                Arc::clone(chosen.insert(Arc::new(BatchReader::choose(&schema, &batch, options)?)))
            }
        };
        for page in ahead {
            tasks.spawn(0, move |_| {
                page.upgrade().inspect(|page| _ = page.unpacked());
                Ok(())
            })?;
        }
        let bytes = batch.bytes();
        let task = move |sink: &mut Sink| reader.read(&batch, sink);
        if bytes > LARGEST_SHARED_BATCH { tasks.here(task) } else { tasks.spawn(bytes, task) }
    })
}

/// Whether a struct called `name` means something as a whole, as rules and a chat's message do.
fn is_one_field(name: &str, options: &Options) -> bool {
    let name = name.as_bytes();
    let may_be_reply = (roles::is_known(name, options) && !roles::is_puzzle(name, options))
        || name.ends_with(b"message");
    Key::of(name) != Key::Plain || (options.answers.is_some() && may_be_reply)
}

impl BatchReader {
    fn choose(schema: &Arc<Schema>, batch: &RowBatch, options: &Options) -> Result<Self, Error> {
        let names: Vec<_> = schema.names.iter().map(String::as_bytes).collect();
        let sample = batch.rows().take(SAMPLE_ROWS).map(|row| schema.fields(row));
        let sample = sample.collect::<Result<Vec<_>, _>>()?;
        let columns = Columns::choose(&names, &sample, options)
            .map_err(|fault| fault.into_error(None))?
            .ok_or_else(|| {
                Error::new("no board found: no column has one in each of its first rows")
            })?;
        Ok(Self {
            schema: Arc::clone(schema),
            screening: RowScreen::new(schema, &columns),
            columns,
        })
    }

    fn read(&self, batch: &RowBatch, sink: &mut Sink) -> Result<(), Error> {
        sink.medium = Medium::Table(Arc::clone(&self.schema.names));
        self.columns.describe(sink);
        let failures =
            self.screening.as_ref().and_then(|it| it.failures(batch, &self.columns, sink));
        // As `Sink::merge` does, but a row can be the end of the file.
        let mut next = 0;
        for failure in failures.unwrap_or_else(|| (0..batch.len()).collect()) {
            sink.count_screened(failure - next);
            self.read_plainly(batch.row(failure), sink)?;
            next = failure + 1;
        }
        sink.count_screened(batch.len() - next);
        Ok(())
    }

    fn read_plainly(&self, row: BatchRow, sink: &mut Sink) -> Result<(), Error> {
        let pos = Pos { line: row.number(), column: 0 };
        self.columns.read(&self.schema.fields(row)?, pos, None, sink.options, sink);
        sink.status()
    }
}
