//! Tables whose rows arrive already cut into values.

use std::sync::Arc;

use super::columns::Columns;
use crate::base::error::Error;
use crate::base::place::Medium;
use crate::scan::jobs::Jobs;
use crate::syntax::value::Value;

pub(crate) fn read_rows(
    names: &[String],
    mut rows: impl Iterator<Item = Result<Vec<Value<'static>>, Error>>,
    medium: &Medium,
    jobs: &mut Jobs,
) -> Result<(), Error> {
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let mut chosen = None;
    loop {
        let mut batch = Vec::new();
        let read = rows.by_ref().take(256).try_for_each(|row| row.map(|row| batch.push(row)));
        if batch.is_empty() {
            return read;
        }
        if chosen.is_none() {
            chosen = Columns::choose(&names, &batch[..batch.len().min(64)], jobs.options)
                .map_err(Error::new)?
                .map(Arc::new);
        }
        let columns = chosen
            .clone()
            .ok_or_else(|| Error::new("no board found in any column; pass --puzzle-column"))?;
        let bytes = batch.iter().flatten().map(|value| value.as_text().map_or(256, str::len)).sum();
        let medium = medium.clone();
        jobs.spawn(bytes, move |sink| {
            sink.medium = medium.clone();
            batch.iter().try_for_each(|row| {
                let pos = row.first().map(|value| value.pos).unwrap_or_default();
                sink.push(columns.entry(|nth| row.get(nth).map(Value::borrowed), pos, sink.options))
            })
        })?;
        read?;
    }
}
