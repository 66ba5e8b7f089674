//! Inspect's `.eval` logs: a zip archive with a header, and a file of JSON for each sample.

use std::io::Read;
use std::sync::Arc;

use crate::base::error::{Error, escape};
use crate::base::limits::{self, RECORD_BYTES};
use crate::base::place::{Medium, Pos};
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::read::archive::{Archive, Zipped};
use crate::records::walk::Walk;
use crate::scan::cap::Cap;
use crate::scan::tasks::Tasks;
use crate::syntax::parser::Parser;

/// What a small log may unpack to. Its samples repeat their prompts many times over.
const UNPACKED_BYTES: u64 = 4 << 30;

pub(super) fn read(archive: &Archive, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("inspect");
    Cap::new(UNPACKED_BYTES, archive.input.len()).check("the log", archive.unpacked_bytes())?;
    let unfinished =
        || Error::new("this log of Inspect has no header, since its run has not ended");
    let mut header = archive.find("header.json").ok_or_else(unfinished)?;
    let header = Arc::new(parse(&mut header)?);
    for file in archive.files.iter().filter(|file| file.name.starts_with("samples/")) {
        let (file, header) = (file.clone(), Arc::clone(&header));
        tasks.spawn(file.bytes as usize, move |sink| {
            let sample = parse(&mut file.clone())?;
            sink.medium = Medium::Member(file.name.as_str().into());
            let mut walk = Walk::new(Expect::new(sink.options), true, sink);
            walk.enter(
                header.as_object().into_iter().flatten().filter(|member| *member.name == *b"eval"),
            );
            walk.record(&sample);
            sink.status()
        })?;
    }
    Ok(())
}

fn parse(file: &mut Zipped) -> Result<Value<'static>, Error> {
    if file.bytes > RECORD_BYTES as u64 {
        return Err(Error::new(limits::too_long()));
    }
    let mut text = Vec::new();
    file.open()?.read_to_end(&mut text)?;
    let value = Parser::new(&text, Pos::START).value().map(Value::into_owned);
    value.map_err(|fault| Error::new(format!("in {}: {}", escape(&file.name), fault.message)))
}
