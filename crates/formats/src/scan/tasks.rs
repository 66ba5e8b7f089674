//! How a format hands out its work.

use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::reading::Reading;
use crate::scan::sink::Sink;

/// Reads a part of an input. It may be run a second time, if it yields too much to hold.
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
const MOST_CHUNKS_PER_TASK: usize = 16;

/// Takes a format's work. Its results keep the order in which it was given.
///
/// Each method fails once the scan has ended, and the format should then return that error.
pub(crate) struct Tasks<'a> {
    pub options: &'a Options,
    scheduler: &'a mut dyn Scheduler,
    chunks_per_task: usize,
}

impl<'a> Tasks<'a> {
    pub(super) fn new(options: &'a Options, scheduler: &'a mut dyn Scheduler) -> Self {
        Self { options, scheduler, chunks_per_task: 1 }
    }

    /// Queues `task`, which holds `bytes` of input, for any thread. It may wait for earlier ones.
    pub fn spawn(
        &mut self,
        bytes: usize,
        task: impl Fn(&mut Sink) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        self.scheduler.spawn(bytes, Box::new(task))?;
        let is_quick = self.scheduler.latest_built() < FEW_RECORDS;
        self.chunks_per_task =
            if is_quick { (self.chunks_per_task * 2).min(MOST_CHUNKS_PER_TASK) } else { 1 };
        Ok(())
    }

    /// Reads on this thread, for a format that cannot be cut up. Other threads do the judging.
    pub fn here(&mut self, read: impl FnOnce(&mut Sink) -> Result<(), Error>) -> Result<(), Error> {
        self.scheduler.here(Box::new(read))
    }

    /// Long tasks save hand-overs while the screen passes nearly everything, and short ones
    /// save memory when it does not.
    pub fn chunks_per_task(&self) -> usize {
        self.chunks_per_task
    }

    /// Notes the format, or a compression around it.
    pub fn note_format(&mut self, name: &'static str) {
        self.scheduler.reading().format.push(name);
    }
}
