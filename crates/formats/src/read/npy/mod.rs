//! NumPy's `.npy` arrays of whole numbers. Nothing is ever unpickled.

pub(super) mod array;
mod dtype;
pub(super) mod header;
pub(super) mod stream;

use std::io::Read;

use crate::base::error::Error;
use crate::base::place::Pos;
use crate::read::cap::Cap;
use crate::read::stored::Stored;
use crate::records::output::Output;
use crate::scan::sink::Sink;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;
use array::BoardArray;
use header::Header;
pub(super) use header::MAGIC;
use stream::ArrayStream;

/// Reads `source`, of which as much as `held` may be held in memory.
pub(super) fn read(mut source: Source, held: Cap, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("npy");
    let header = Header::read(&source.sample[..])?;
    let array = BoardArray::new(&header, tasks.options)?;
    source.skip(header.len);
    if source.region.is_some() {
        read_file(array, &Stored::new(source, held)?, tasks)
    } else {
        read_stream(ArrayStream::new(array, source.into_stream(), held)?, tasks)
    }
}

/// Each task reads its own part of the file.
fn read_file(array: BoardArray, data: &Stored, tasks: &mut Tasks) -> Result<(), Error> {
    let (per_chunk, whole) = (array.boards_per_chunk(), array.whole_boards(data.len()));
    let mut start = 0;
    while start < whole {
        let (end, data) =
            (whole.min(start + per_chunk * tasks.chunks_per_task() as u64), data.clone());
        tasks.spawn(0, move |sink| {
            let mut bytes = Vec::new();
            (start..end).step_by(per_chunk as usize).try_for_each(|first| {
                array.load(&data, first..end.min(first + per_chunk), &mut bytes)?;
                check(array, first, &bytes, sink)
            })
        })?;
        start = end;
    }
    array.check_len(data.len())
}

fn read_stream(mut stream: ArrayStream<impl Read>, tasks: &mut Tasks) -> Result<(), Error> {
    let (array, per_chunk) = (stream.array, stream.array.boards_per_chunk());
    for first in (0..array.boards).step_by(per_chunk as usize) {
        let bytes = stream.take(per_chunk);
        if bytes.is_empty() {
            break;
        }
        tasks.spawn(bytes.len(), move |sink| check(array, first, &bytes, sink))?;
    }
    stream.finish()
}

/// Checks the boards in `bytes`, which are numbered from `first`.
fn check(array: BoardArray, first: u64, bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let (count, options) = (bytes.len() / array.board_bytes(), sink.options);
    let failures = array.failures(bytes, None, sink).unwrap_or_else(|| (0..count).collect());
    sink.medium = array.medium();
    sink.merge(count, failures, |sink, nth| {
        let pos = Pos { line: first + nth as u64, column: 0 };
        sink.record(array.board(bytes, nth, pos, options).map(Into::into));
    });
    sink.status()
}
