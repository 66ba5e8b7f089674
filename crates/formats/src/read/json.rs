//! JSON and JSON Lines.

use std::io::{BufReader, Read};

use crate::base::error::Error;
use crate::base::error::{Fault, Severity};
use crate::base::lines::first_line;
use crate::base::lines::lines;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::grid;
use crate::records::walk::Walk;
use crate::scan::chunks::CHUNK_BYTES;
use crate::scan::chunks::ChunkReader;
use crate::scan::jobs::Jobs;
use crate::scan::sink::Sink;
use crate::scan::source::decode;
use crate::syntax::parser::{Members, Parser};
use crate::syntax::value::{Kind, Value};

/// Whether most lines of `sample` are each a whole record.
pub(crate) fn is_lines(sample: &[u8]) -> bool {
    let is_record = |line: &[u8]| {
        let is_more_than_a_row = |value: Value| match &value.kind {
            Kind::List(items) => value.as_cells().is_none() && !items.is_empty(),
            _ => true,
        };
        matches!(line, [b'{', .., b'}'] | [b'[', .., b']'])
            && Parser::new(line, Pos::START, None)
                .next_value()
                .is_ok_and(|v| v.is_some_and(is_more_than_a_row))
    };
    let first: Vec<_> = content_lines(sample).take(32).collect();
    // One line alone is a document, which may be too long to hold.
    first.len() > 1
        && !matches!(first[0], b"[" | b"{")
        && first.iter().filter(|line| is_record(line)).count() * 2
            >= first.len().max(3) - usize::from(first[0].starts_with(b"{\""))
        && first.iter().all(|line| !line.starts_with(b"]"))
}

/// Whether `line` is a title or a code fence, with nothing of a record in it.
fn is_prose(line: &[u8], options: &Options) -> bool {
    !line.iter().any(|byte| b"{}[]\"".contains(byte))
        && !grid::is_mostly_cells(&decode(line), options)
        && !grid::holds_cells(&decode(line), 12, options)
}

/// Whether `sample` has a key that names a model's response.
pub(crate) fn names_responses(sample: &[u8]) -> bool {
    let text = decode(sample).to_ascii_lowercase();
    crate::records::roles::RESPONSE.iter().any(|name| text.contains(&format!("\"{name}\":")))
}

fn content_lines(sample: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(sample).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty() && line[0] != b'#')
}

/// Whether `sample` starts a JSON document, rather than text with brackets in it.
pub(crate) fn is_document(sample: &[u8]) -> bool {
    let Some(first) = content_lines(sample).next() else { return false };
    let mut parser = Parser::new(sample, Pos::START, None);
    match (first[0], first[1..].trim_ascii_start().first()) {
        (b'{', Some(b'"' | b'\'')) | (b'[', Some(b'{')) => true,
        (b'[' | b'{', _) => match parser.next_value() {
            Ok(Some(Value { kind: Kind::Object(_), .. })) => true,
            Ok(_) => matches!(parser.next_value(), Ok(None)),
            Err(fault) => parser.ran_out || fault.severity == Severity::Fatal || first.len() == 1,
        },
        _ => false,
    }
}

/// Reads values one after another. Long lists of records are streamed.
pub(crate) fn read_document(stream: impl Read, jobs: &mut Jobs) -> Result<(), Error> {
    let options = jobs.options;
    let jobs = std::cell::RefCell::new(jobs);
    let hand_on = |items: &[Value], around: &[Members], is_record: bool| {
        items.chunks(256).try_for_each(|items| {
            let mut found = Vec::new();
            let mut walk = Walk::new(options, &mut found);
            around.iter().for_each(|members| walk.enter(members));
            items
                .iter()
                .for_each(|item| if is_record { walk.record(item) } else { walk.search(item) });
            let pushed = jobs.borrow_mut().push_found(&Medium::Text, found);
            pushed.map_err(|error| Fault::fatal(items[0].pos, error.message))
        })
    };
    let mut spill = |items: &mut Vec<Value<'static>>, around: &[Members], again: bool| {
        let none = &mut Vec::new();
        let walk = Walk::new(options, none);
        let is_record = |item: &Value| item.holds_cells(options) || walk.has_puzzle_key(item);
        let is_solutions = around
            .last()
            .and_then(|m| m.last())
            .is_some_and(|m| crate::records::roles::is_solution(&m.0));
        // The rows of a table mean nothing without its column names.
        let has_columns = around.iter().flatten().any(|(name, _)| name == "columns");
        if again
            || (!is_solutions
                && !has_columns
                && Value::are_boards(items, options)?
                && items.iter().any(is_record))
        {
            hand_on(items, around, true)?;
            items.clear();
        }
        Ok(())
    };
    let mut parser =
        Parser::new(BufReader::with_capacity(CHUNK_BYTES, stream), Pos::START, Some(&mut spill));
    let mut read = || {
        let mut is_first = true;
        while let Some(value) = parser.next_value()? {
            hand_on(&[value], &[], !std::mem::take(&mut is_first))?;
        }
        Ok(())
    };
    read().map_err(|fault: Fault| match fault.severity {
        Severity::Malformed => Error::in_text(
            fault.pos,
            format!("the JSON is truncated or corrupt: {}", fault.message),
        ),
        _ => Error::in_text(fault.pos, fault.message),
    })
}

/// JSON Lines. A line that does not parse is a malformed record.
pub(crate) struct Lines;

impl ChunkReader for Lines {
    fn may_start_chunk(&self, _: &[u8]) -> bool {
        true
    }

    fn read(&self, mut chunk: &[u8], _: bool, sink: &mut Sink) -> Result<(), Error> {
        let mut found = Vec::new();
        while !chunk.is_empty() {
            let (len, next) = first_line(chunk);
            sink.lines += 1;
            let start = Pos { line: sink.lines, column: 1 };
            let mut parser = Parser::new(&chunk[..len], start, None);
            let values: Result<Vec<_>, _> = std::iter::from_fn(|| parser.next_value().transpose())
                .take(crate::base::limits::CELLS)
                .collect();
            match values.as_deref() {
                Ok([]) => {}
                _ if is_prose(&chunk[..len], sink.options) => {}
                Ok([value]) => Walk::new(sink.options, &mut found).record(value),
                Ok([_, second, ..]) => {
                    let fault =
                        Fault::new(second.pos, "expected one JSON value on this line, found more");
                    found.push(Err(fault.in_record_at(start)));
                }
                Err(fault) if parser.ran_out && len == next => {
                    found.push(Err(Fault::fatal(
                        fault.pos,
                        "the input is truncated inside its last record",
                    )));
                }
                Err(fault) => found.push(Err(fault.clone().in_record_at(start))),
            }
            found.drain(..).try_for_each(|found| sink.push(found))?;
            chunk = &chunk[next..];
        }
        Ok(())
    }
}
