//! Cuts text into chunks of whole records.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use crate::base::error::Error;
use crate::base::limits;
use crate::base::lines::{first_line, lines_backwards, whole_lines};
use crate::base::options::Options;
use crate::scan::sink::Sink;
use crate::scan::source::{CHUNK_BYTES, Source};
use crate::scan::stored::Stored;
use crate::scan::tasks::Tasks;

/// How far a cut moves to keep out of a grid or a literal among the lines: many times their size.
const SEAM_SEARCH: usize = 32 << 10;
/// What is first read past a chunk's end, to finish its last line. Most are shorter.
const USUAL_OVERHANG: usize = 1 << 10;

/// Reads records that stand alone, so that any thread can take any chunk.
pub(crate) trait ChunkReader: Send + Sync + 'static {
    /// Reads whole records, and adds the lines that they take to `sink`.
    fn read(&self, chunk: &[u8], is_last: bool, sink: &mut Sink) -> Result<(), Error>;

    /// Whether `line` is a record that owes nothing to the lines before it.
    fn may_start_chunk(&self, line: &[u8], options: &Options) -> bool;

    /// Whether a record can go on past the end of a line.
    fn spans_lines(&self) -> bool {
        false
    }

    /// How many bytes of `buffer` make whole records, where a record spans lines in it.
    fn whole_records(&self, _buffer: &[u8]) -> Option<usize> {
        None
    }
}

pub(crate) fn read_in_parallel(
    source: Source,
    reader: impl ChunkReader,
    tasks: &mut Tasks,
) -> Result<(), Error> {
    if source.is_whole {
        return tasks.here(|sink| reader.read(&source.sample, true, sink));
    }
    let (reader, options) = (Arc::new(reader), tasks.options);
    let Some(file) = source.file.clone().filter(|_| !reader.spans_lines()) else {
        let whole = |buffer: &[u8]| {
            reader
                .whole_records(buffer)
                .unwrap_or_else(|| last_seam(buffer, |line| reader.may_start_chunk(line, options)))
        };
        return source.each_chunk(whole, |buffer, len, is_last| {
            let chunk = tasks.lend(|spare| {
                spare.extend(buffer.drain(len..));
                std::mem::swap(spare, buffer);
            });
            let reader = Arc::clone(&reader);
            tasks.spawn(chunk.len(), move |sink| reader.read(&chunk, is_last, sink))
        });
    };
    tasks.spawn_ranges(file.len(), CHUNK_BYTES as u64, move |range, buffer, sink| {
        read_range(&file, range, buffer, &*reader, sink)
    })
}

/// The start of the last line of `buffer` that may start a chunk, or failing that, of any line.
fn last_seam(buffer: &[u8], may_start: impl Fn(&[u8]) -> bool) -> usize {
    let len = whole_lines(buffer);
    lines_backwards(&buffer[..len])
        .take_while(|&(start, _)| start > 0 && len - start <= SEAM_SEARCH)
        .find(|(_, line)| may_start(line))
        .map_or(len, |(start, _)| start)
}

/// The start of the first line after the byte `at` that may start a chunk, or failing that, of
/// any line. `None` if that depends on `more` bytes.
fn next_seam(
    bytes: &[u8],
    at: usize,
    more: bool,
    may_start: impl Fn(&[u8]) -> bool,
) -> Option<usize> {
    let first = at + first_line(&bytes[at..]).1;
    let searched = &bytes[..bytes.len().min(first + SEAM_SEARCH)];
    let mut start = first;
    loop {
        let (len, next) = first_line(&searched[start..]);
        if start + next == searched.len() {
            return (!more || searched.len() == first + SEAM_SEARCH).then_some(first);
        }
        if may_start(&searched[start..start + len]) {
            return Some(start);
        }
        start += next;
    }
}

/// Reads from the first seam in `range` to the first one after it, where the next range starts.
fn read_range(
    file: &Stored,
    range: Range<u64>,
    buffer: &mut Vec<u8>,
    reader: &impl ChunkReader,
    sink: &mut Sink,
) -> Result<(), Error> {
    // The byte before the range tells whether a line starts on its edge.
    let from = range.start.saturating_sub(1);
    let (len, available) = ((range.end - from) as usize, file.len() - from);
    let options = sink.options;
    let may_start = |line: &[u8]| reader.may_start_chunk(line, options);
    let (mut filled, mut overhang) = (0, USUAL_OVERHANG);
    loop {
        let wanted = available.min((len + overhang) as u64) as usize;
        if buffer.len() < wanted {
            buffer.resize(wanted, 0);
        }
        file.at(from + filled as u64).read_exact(&mut buffer[filled..wanted])?;
        filled = wanted;
        let (bytes, more) = (&buffer[..filled], (filled as u64) < available);
        if from < range.start && first_line(bytes).1 >= len {
            return Ok(());
        }
        let start = if from < range.start { next_seam(bytes, 0, more, may_start) } else { Some(0) };
        match (start, next_seam(bytes, len - 1, more, may_start)) {
            (Some(start), Some(end)) => {
                let is_last = from + end as u64 == file.len();
                return reader.read(&bytes[start..end.max(start)], is_last, sink);
            }
            (Some(start), None) if overhang >= limits::RECORD_BYTES => {
                reader.read(&bytes[start..whole_lines(&bytes[..len]).max(start)], false, sink)?;
                return Err(Error::new(limits::too_long()));
            }
            _ => overhang *= 2,
        }
    }
}
