//! Reads arrays side by side, so that their boards pair up.

use std::io::Read;

use crate::base::error::{Error, Fault};
use crate::base::limits;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::read::npy::array::BoardArray;
use crate::read::npy::stream::ArrayStream;
use crate::records::output::Output;
use crate::records::raw_record::{RawAnswer, RawRecord};
use crate::scan::kernel::screen_packed;
use crate::scan::sink::Sink;
use crate::scan::tasks::Tasks;

#[derive(Clone)]
pub(crate) struct SideBySide {
    /// The puzzles, then any solutions, then any answers. They agree in length and in side.
    pub arrays: Vec<BoardArray>,
    pub has_solutions: bool,
    pub medium: Medium,
}

impl SideBySide {
    /// Reads a stream for each array, until one of them ends.
    pub fn read_streams(
        &self,
        streams: &mut [ArrayStream<impl Read>],
        tasks: &mut Tasks,
    ) -> Result<(), Error> {
        let per_chunk = self.arrays[0].boards_per_chunk();
        for first in (0..self.arrays[0].boards).step_by(per_chunk as usize) {
            let chunks =
                streams.iter_mut().map(|stream| tasks.lend(|bytes| stream.take(per_chunk, bytes)));
            let (chunks, arrays) = (Vec::from_iter(chunks), self.clone());
            tasks.spawn(chunks.iter().map(|bytes| bytes.len()).sum(), move |sink| {
                arrays.read(first, &Vec::from_iter(chunks.iter().map(|bytes| &bytes[..])), sink)
            })?;
            if streams.iter().any(|stream| stream.boards_taken < first + per_chunk) {
                break;
            }
        }
        Ok(())
    }

    /// Reads the records in a chunk of each array, which are numbered from `first`.
    pub fn read(&self, first: u64, chunks: &[&[u8]], sink: &mut Sink) -> Result<(), Error> {
        let counts =
            self.arrays.iter().zip(chunks).map(|(array, bytes)| bytes.len() / array.board_bytes());
        let solutions = self.has_solutions.then(|| (&self.arrays[1], chunks[1]));
        let packed =
            sink.screens().then(|| self.arrays[0].pack(chunks[0], solutions, sink.options));
        sink.medium = self.medium.clone();
        screen_packed(counts.min().unwrap_or(0), packed.flatten(), sink, |sink, nth| {
            sink.record(self.record(first, chunks, nth, sink.options));
            sink.status()
        })
    }

    fn record(
        &self,
        first: u64,
        chunks: &[&[u8]],
        nth: usize,
        options: &Options,
    ) -> Result<RawRecord<'static>, Fault> {
        let board = |part: usize| {
            let pos = Pos { line: first + nth as u64, column: part * limits::CELLS };
            self.arrays[part].board(chunks[part], nth, pos, options)
        };
        let mut record = RawRecord::from(board(0)?);
        let mut others = (1..chunks.len()).map(board);
        if self.has_solutions {
            record.solution = others.next().transpose()?;
        }
        record.answer = others.next().map(|answer| RawAnswer::Board(answer.into()));
        Ok(record)
    }
}
