//! Reads arrays side by side, so that their boards pair up.

use std::sync::Arc;

use crate::base::error::{Error, Fault, quote};
use crate::base::limits;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::read::cap::Cap;
use crate::read::npy::array::BoardArray;
use crate::read::npy::header::Header;
use crate::read::npy::stream::ArrayStream;
use crate::read::npz::named::{NamedArray, within};
use crate::records::output::Output;
use crate::records::raw_record::{RawAnswer, RawRecord};
use crate::scan::sink::Sink;
use crate::scan::tasks::Tasks;

/// What an array in Fortran order may unpack to in a small archive. Three may be held at once.
const HELD_BYTES: u64 = 64 << 20;

/// The arrays that make up records.
pub(super) struct Parts<'a> {
    pub puzzles: &'a NamedArray<'a>,
    pub solutions: Option<&'a NamedArray<'a>>,
    pub answers: Option<&'a NamedArray<'a>>,
}

/// Some boards of one array.
struct Boards {
    array: BoardArray,
    bytes: Vec<u8>,
}

/// The same stretch of each array, in the order of [`Parts`].
struct Chunk {
    first: u64,
    count: usize,
    parts: Vec<Boards>,
    solutions: Option<usize>,
    answers: Option<usize>,
}

pub(super) fn read(parts: &Parts, tasks: &mut Tasks) -> Result<(), Error> {
    let members = [Some(parts.puzzles), parts.solutions, parts.answers];
    let members: Vec<_> = members.into_iter().flatten().collect();
    let (archive, puzzles) = (parts.puzzles.archive, parts.puzzles.array.clone()?);
    let mut files: Vec<_> = members.iter().map(|member| archive.file(member.nth)).collect();
    let (mut streams, mut media) = (Vec::new(), Vec::new());
    for (member, file) in members.iter().zip(&mut files) {
        let array = member.array.clone()?;
        if (array.boards, array.size) != (puzzles.boards, puzzles.size) {
            let describe = |member: &NamedArray, BoardArray { boards, size, .. }| {
                format!("{} has {boards} of {size}×{size}", quote(member.name))
            };
            let (first, second) = (describe(parts.puzzles, puzzles), describe(member, array));
            return Err(Error::new(format!("cannot pair the boards: {first}, and {second}")));
        }
        let mut data = file.open()?;
        Header::read(&mut data)?;
        streams.push(ArrayStream::new(array, data, Cap::new(HELD_BYTES, archive.input.len()))?);
        media.push((member.name.to_owned(), array.medium()));
    }

    let (medium, per_chunk) = (Medium::Arrays(Arc::new(media)), puzzles.boards_per_chunk());
    let (solutions, answers) =
        (parts.solutions.map(|_| 1), parts.answers.map(|_| members.len() - 1));
    for first in (0..puzzles.boards).step_by(per_chunk as usize) {
        let take = streams
            .iter_mut()
            .map(|stream| Boards { array: stream.array, bytes: stream.take(per_chunk) });
        let parts: Vec<_> = take.collect();
        let count =
            parts.iter().map(|part| part.bytes.len() / part.array.board_bytes()).min().unwrap_or(0);
        let bytes = parts.iter().map(|part| part.bytes.len()).sum();
        let (chunk, medium) = (Chunk { first, count, parts, solutions, answers }, medium.clone());
        tasks.spawn(bytes, move |sink| {
            sink.medium = medium.clone();
            chunk.check(sink)
        })?;
        if (count as u64) < per_chunk {
            break;
        }
    }
    // The array that ended first is the one at fault.
    let mut streams: Vec<_> = streams.into_iter().zip(members).collect();
    streams.sort_by_key(|(stream, _)| stream.boards_taken);
    streams.into_iter().try_for_each(|(stream, member)| {
        stream.finish().map_err(|error| within(member.name, error))
    })
}

impl Chunk {
    fn check(&self, sink: &mut Sink) -> Result<(), Error> {
        let Boards { array, bytes } = &self.parts[0];
        let solutions =
            self.solutions.map(|part| (&self.parts[part].array, &self.parts[part].bytes[..]));
        let failures =
            array.failures(bytes, solutions, sink).unwrap_or_else(|| (0..self.count).collect());
        sink.merge(self.count, failures, |sink, nth| sink.record(self.record(nth, sink.options)));
        sink.status()
    }

    fn record(&self, nth: usize, options: &Options) -> Result<RawRecord<'static>, Fault> {
        let board = |part: usize| {
            let pos = Pos { line: self.first + nth as u64, column: part * limits::CELLS };
            self.parts[part].array.board(&self.parts[part].bytes, nth, pos, options)
        };
        let mut record = RawRecord::from(board(0)?);
        record.solution = self.solutions.map(board).transpose()?;
        record.answer = self.answers.map(|part| RawAnswer::Board(board(part).into()));
        Ok(record)
    }
}
