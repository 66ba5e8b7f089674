//! How a format hands out its work.

use std::ops::Range;
use std::sync::Arc;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::reading::Reading;
use crate::scan::sink::Sink;

/// Reads a part of an input. It may be called a second time, if it yields too much to hold.
pub(super) type Task = Box<dyn Fn(&mut Sink) -> Result<(), Error> + Send>;
/// Work for the calling thread.
pub(super) type LocalTask<'a> = Box<dyn FnOnce(&mut Sink) -> Result<(), Error> + 'a>;

pub(super) trait Scheduler {
    fn spawn(&mut self, bytes: usize, task: Task) -> Result<(), Error>;
    fn here(&mut self, task: LocalTask) -> Result<(), Error>;
    /// How many records the latest task had to build.
    fn latest_built(&self) -> usize;
    fn reading(&mut self) -> &mut Reading;
}

/// A task that builds fewer records than this is over too soon to repay its hand-over.
const FEW_RECORDS: usize = 512;
/// Longer tasks than this measured no faster, and leave a thread idle at the end.
const MOST_CHUNKS_PER_TASK: u64 = 16;
/// Only a giant record takes a larger buffer, which is then not worth its memory.
const LARGEST_SPARE: usize = 1 << 20;

/// Takes a format's work. Its results keep the order in which it was given.
///
/// Each method fails once the scan has ended, and the format should then return that error.
pub(crate) struct Tasks<'a> {
    pub options: &'a Options,
    scheduler: &'a mut dyn Scheduler,
    lent: Vec<Arc<Vec<u8>>>,
}

impl<'a> Tasks<'a> {
    pub(super) fn new(options: &'a Options, scheduler: &'a mut dyn Scheduler) -> Self {
        Self { options, scheduler, lent: Vec::new() }
    }

    /// Has `fill` put a task's input in an empty buffer. That is one which an earlier task has done
    /// with, since the page faults of a new one cost more than screening it.
    pub fn lend(&mut self, fill: impl FnOnce(&mut Vec<u8>)) -> Arc<Vec<u8>> {
        let done = self.lent.extract_if(.., |buffer| Arc::strong_count(buffer) == 1).next();
        let mut buffer = done.and_then(Arc::into_inner).unwrap_or_default();
        buffer.clear();
        buffer.shrink_to(LARGEST_SPARE);
        fill(&mut buffer);
        let buffer = Arc::new(buffer);
        self.lent.push(Arc::clone(&buffer));
        buffer
    }

    /// Queues `task`, which holds `bytes` of input, for any thread. It may wait for earlier ones.
    pub fn spawn(
        &mut self,
        bytes: usize,
        task: impl Fn(&mut Sink) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        self.scheduler.spawn(bytes, Box::new(task))
    }

    /// Has any thread `read` each `chunk` of the bytes or boards up to `len`, with a buffer for it.
    /// Copying from the page cache takes longer than checking, so each thread reads for itself.
    pub fn spawn_ranges<F>(&mut self, len: u64, chunk: u64, read: F) -> Result<(), Error>
    where
        F: Fn(Range<u64>, &mut Vec<u8>, &mut Sink) -> Result<(), Error> + Send + Sync + 'static,
    {
        let (read, mut start, mut chunks) = (Arc::new(read), 0, 1);
        while start < len {
            let (end, read) = (len.min(start + chunk * chunks), Arc::clone(&read));
            self.spawn(0, move |sink| {
                let mut buffer = Vec::new();
                (start..end)
                    .step_by(chunk as usize)
                    .try_for_each(|from| read(from..end.min(from + chunk), &mut buffer, sink))
            })?;
            // Long tasks save hand-overs while the screen passes nearly everything, and short ones
            // save memory when it does not.
            let is_quick = self.scheduler.latest_built() < FEW_RECORDS;
            chunks = if is_quick { (chunks * 2).min(MOST_CHUNKS_PER_TASK) } else { 1 };
            start = end;
        }
        Ok(())
    }

    /// Reads on this thread, for a format that cannot be cut up. Other threads do the judging.
    pub fn here(&mut self, read: impl FnOnce(&mut Sink) -> Result<(), Error>) -> Result<(), Error> {
        self.scheduler.here(Box::new(read))
    }

    /// Notes the format, or a compression around it.
    pub fn note_format(&mut self, name: &'static str) {
        self.reading().format.push(name);
    }

    /// The account of how the whole input is being read.
    pub fn reading(&mut self) -> &mut Reading {
        self.scheduler.reading()
    }
}
