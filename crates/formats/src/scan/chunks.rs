//! Cuts text into chunks of whole lines. Lines end with LF, CRLF or CR, in any mix.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::base::error::Error;
use crate::base::limits;
use crate::scan::pipeline::{Jobs, Sink};
use crate::scan::source::{Region, Source};

/// Small enough to stay in a core's cache between the read and the check.
pub(crate) const CHUNK_BYTES: usize = 128 << 10;

/// The length of the first line of `bytes`, without and with its line end.
#[inline]
pub(crate) fn first_line(bytes: &[u8]) -> (usize, usize) {
    match memchr2(b'\n', b'\r', bytes) {
        Some(end) => (end, end + 1 + usize::from(bytes[end..].starts_with(b"\r\n"))),
        None => (bytes.len(), bytes.len()),
    }
}

pub(crate) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (len, next) = first_line(bytes);
        let line = &bytes[..len];
        bytes = &bytes[next..];
        (next > 0).then_some(line)
    })
}

pub(crate) fn count_line_ends(bytes: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// The length of the lines of `bytes` that are certainly complete.
pub(crate) fn whole_lines(bytes: &[u8]) -> usize {
    // A final CR may be the first half of a CRLF.
    let certain = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    memrchr2(b'\n', b'\r', certain).map_or(0, |end| end + 1)
}

/// Reads `stream` to its end, and hands `take` each chunk, and whether it is the last.
///
/// `whole` says how many bytes of a buffer make whole records.
pub(crate) fn each_chunk(
    mut stream: impl Read,
    whole: impl Fn(&[u8]) -> usize,
    mut take: impl FnMut(Vec<u8>, bool) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut buffer = Vec::new();
    loop {
        // Doubling keeps a long record from being scanned over and over.
        let wanted = (2 * buffer.len()).clamp(2 * CHUNK_BYTES, limits::RECORD_BYTES) - buffer.len();
        buffer.reserve_exact(wanted);
        let read = stream.by_ref().take(wanted as u64).read_to_end(&mut buffer);
        if matches!(read, Ok(len) if len < wanted) {
            return take(buffer, true);
        }
        // Buffers of one size are reused by the allocator, which saves page faults.
        let mut rest = Vec::with_capacity(2 * CHUNK_BYTES);
        rest.extend(buffer.drain(whole(&buffer)..));
        take(std::mem::replace(&mut buffer, rest), false)?;
        read?;
        if buffer.len() >= limits::RECORD_BYTES {
            return Err(Error::new(limits::too_long()));
        }
    }
}

/// Reads records that stand alone, so that any thread can take any chunk.
pub(crate) trait ChunkReader: Send + Sync + 'static {
    /// Reads whole records, and adds the lines that they take to `out`.
    fn read(&self, chunk: &[u8], sink: &mut Sink) -> Result<(), Error>;

    /// Whether a record can go on past the end of a line.
    fn spans_lines(&self) -> bool {
        false
    }

    /// How many bytes of `buffer` make whole records.
    fn whole(&self, buffer: &[u8]) -> usize {
        whole_lines(buffer)
    }
}

pub(crate) fn read_in_parallel(
    source: Source,
    reader: impl ChunkReader,
    jobs: &mut Jobs,
) -> Result<(), Error> {
    let reader = Arc::new(reader);
    let Some(region) = source.region.clone().filter(|_| !reader.spans_lines()) else {
        return each_chunk(
            source.into_stream(),
            |buffer| reader.whole(buffer),
            |chunk, _| {
                let reader = Arc::clone(&reader);
                jobs.push(chunk.len(), move |sink| reader.read(&chunk, sink))
            },
        );
    };
    // Copying from the page cache takes longer than checking, so each thread reads for itself.
    let mut start = region.start;
    while start < region.end {
        let end = region.end.min(start + (CHUNK_BYTES * jobs.chunks_per_job()) as u64);
        let (region, reader) = (region.clone(), Arc::clone(&reader));
        jobs.push(0, move |sink| {
            let mut buffer = Vec::new();
            (start..end).step_by(CHUNK_BYTES).try_for_each(|from| {
                let (lines, is_all) = lines_starting_in(
                    &region,
                    from..end.min(from + CHUNK_BYTES as u64),
                    &mut buffer,
                )?;
                reader.read(lines, sink)?;
                if is_all { Ok(()) } else { Err(Error::new(limits::too_long())) }
            })
        })?;
        start = end;
    }
    Ok(())
}

/// Reads the lines that start within `range`, to their ends. Also says whether that is all of
/// them, which it is unless the last is past the cap.
fn lines_starting_in<'b>(
    region: &Region,
    range: Range<u64>,
    buffer: &'b mut Vec<u8>,
) -> Result<(&'b [u8], bool), Error> {
    // The byte before the range tells whether a line starts on its edge.
    let from = range.start - u64::from(range.start > region.start);
    let (len, available) = ((range.end - from) as usize, region.end - from);
    let (mut filled, mut extra) = (0, 512);
    loop {
        let wanted = available.min((len + extra) as u64) as usize;
        if buffer.len() < wanted {
            buffer.resize(wanted, 0);
        }
        region.read_exact_at(&mut buffer[filled..wanted], from + filled as u64)?;
        filled = wanted;
        let start = if from < range.start { first_line(&buffer[..filled]).1 } else { 0 };
        if start >= len {
            return Ok((&[], true));
        }
        let end = len - 1 + first_line(&buffer[len - 1..filled]).1;
        if end < filled || filled as u64 == available {
            return Ok((&buffer[start..end], true));
        }
        if extra >= limits::RECORD_BYTES {
            return Ok((&buffer[start..start + whole_lines(&buffer[start..len])], false));
        }
        extra *= 2;
    }
}
