//! How a format hands out its work.

use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::reading::Reading;
use crate::scan::sink::Sink;

/// Reads a part of an input. It may be run a second time, if it yields too much to hold.
pub(super) type Job = Box<dyn Fn(&mut Sink) -> Result<(), Error> + Send>;

/// Work for the calling thread.
pub(super) type Task<'a> = Box<dyn FnOnce(&mut Sink) -> Result<(), Error> + 'a>;

pub(super) trait Runner {
    fn spawn(&mut self, bytes: usize, job: Job) -> Result<(), Error>;
    fn here(&mut self, task: Task) -> Result<(), Error>;
    /// How many records the latest job had to build.
    fn latest_built(&self) -> usize;
    fn reading(&mut self) -> &mut Reading;
}

/// A job that builds fewer records than this is over too soon to repay its hand-over.
const FEW_RECORDS: usize = 512;
/// Longer jobs than this measured no faster, and leave a thread idle at the end.
const MOST_CHUNKS_PER_JOB: usize = 16;

/// Takes a format's work. Its results keep the order in which it was given.
///
/// Each method fails once the scan has ended, and the format should then return that error.
pub(crate) struct Jobs<'a> {
    pub options: &'a Options,
    runner: &'a mut dyn Runner,
    chunks_per_job: usize,
}

impl<'a> Jobs<'a> {
    pub(super) fn new(options: &'a Options, runner: &'a mut dyn Runner) -> Self {
        Self { options, runner, chunks_per_job: 1 }
    }

    /// Queues `job`, which holds `bytes` of input, for any thread. It may wait for earlier ones.
    pub fn spawn(
        &mut self,
        bytes: usize,
        job: impl Fn(&mut Sink) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        self.runner.spawn(bytes, Box::new(job))?;
        let is_quick = self.runner.latest_built() < FEW_RECORDS;
        self.chunks_per_job =
            if is_quick { (self.chunks_per_job * 2).min(MOST_CHUNKS_PER_JOB) } else { 1 };
        Ok(())
    }

    /// Reads on this thread, for a format that cannot be cut up. Other threads do the judging.
    pub fn here(&mut self, read: impl FnOnce(&mut Sink) -> Result<(), Error>) -> Result<(), Error> {
        self.runner.here(Box::new(read))
    }

    /// Long jobs save hand-overs while the screen passes nearly everything, and short ones
    /// save memory when it does not.
    pub fn chunks_per_job(&self) -> usize {
        self.chunks_per_job
    }

    /// Notes the format, or a compression around it.
    pub fn note_format(&mut self, name: &'static str) {
        self.runner.reading().format.push(name);
    }
}
