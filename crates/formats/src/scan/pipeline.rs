//! Spreads the reading and judging of records over threads, and keeps their order.
//!
//! A format cuts its input into jobs. Each job yields records numbered from its own start,
//! and the calling thread renumbers them as it takes the results in turn.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc;

use rayon::prelude::*;
use sudoku_check::{Batch, Encoding, Rules};

use crate::base::error::Error;
use crate::base::error::Severity;
use crate::base::options::Options;
use crate::base::place::Medium;
use crate::base::place::Place;
use crate::base::record::Malformed;
use crate::base::record::Record;
use crate::records::raw_record::Found;

/// How [`Reader::scan`](crate::Reader::scan) runs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scan {
    /// How many threads to use. By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The records that need no judging.
    pub screen: Option<Screen>,
}

/// Records that a scan may pass on the vector kernel, and count without building them.
///
/// A record with a solution is passed only if that is solved and keeps every clue. When
/// answers are being read, the answer takes the place of the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// Valid boards.
    Valid,
    /// Solved boards.
    Solved,
}

/// The next stretch of an input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step<T> {
    /// How many records were screened, or judged not worth keeping.
    pub passed: u64,
    /// The others in input order, each with its judgement.
    pub kept: Vec<(Record, T)>,
}

/// Where a job puts what it reads.
pub(crate) struct Sink<'a> {
    pub options: &'a Options,
    pub medium: Medium,
    /// The lines read so far, if the job counts them from its own start.
    pub lines: u64,
    screen: Option<Screen>,
    /// Every record so far, screened ones too.
    count: u64,
    records: Vec<Record>,
    unsettled: (u64, Option<Error>),
}

impl Sink<'_> {
    pub fn push(&mut self, mut found: Found) -> Result<(), Error> {
        self.count += 1;
        let group =
            found.as_mut().map_or_else(|fault| fault.group.take(), |entry| entry.group.take());
        let content = match found.and_then(|entry| entry.read(self.options)) {
            Err(fault) if fault.severity != Severity::Malformed => {
                let error =
                    Error::at(Place { medium: self.medium.clone(), pos: fault.pos }, fault.message);
                self.unsettled.0 += 1;
                if fault.severity == Severity::Fatal {
                    return Err(error);
                }
                self.unsettled.1.get_or_insert(error);
                return Ok(());
            }
            content => content.map_err(Malformed),
        };
        let medium = self.medium.clone();
        self.records.push(Record { index: self.count, lines_before: 0, medium, group, content });
        Ok(())
    }

    /// The check that passes records unseen, if the caller allows one.
    pub fn screen<'r>(&self, rules: &'r Rules, encoding: Encoding) -> Option<Batch<'r>> {
        let batch = Batch::new(rules, encoding);
        // A record that is passed unseen has no group.
        self.screen
            .filter(|_| self.options.group_column.is_none())
            .map(|screen| if screen == Screen::Solved { batch.solved() } else { batch })
    }

    /// Counts those of `count` records that passed the screen, and has `read` push the `failures`.
    pub fn merge(
        &mut self,
        count: usize,
        failures: Vec<usize>,
        mut read: impl FnMut(&mut Self, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut next = 0;
        for failure in failures.into_iter().chain([count]) {
            self.count += (failure - next) as u64;
            if self.medium == Medium::Text {
                self.lines += (failure - next) as u64;
            }
            if failure < count {
                read(self, failure)?;
            }
            next = failure + 1;
        }
        Ok(())
    }
}

type Job = Box<dyn FnOnce(&mut Sink) -> Result<(), Error> + Send>;

/// Takes a format's jobs.
pub(crate) struct Jobs<'a> {
    pub options: &'a Options,
    /// Runs a job that holds so many bytes, and says how many records the latest result kept.
    run: &'a mut dyn FnMut(usize, Job) -> Result<usize, Error>,
    chunks_per_job: usize,
}

impl Jobs<'_> {
    /// Queues `job`, which holds `bytes` of input. It may first wait for earlier ones.
    pub fn push(
        &mut self,
        bytes: usize,
        job: impl FnOnce(&mut Sink) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let built = (self.run)(bytes, Box::new(job))?;
        self.chunks_per_job = if built < 512 { (self.chunks_per_job * 2).min(16) } else { 1 };
        Ok(())
    }

    /// Queues entries that were found on the calling thread.
    pub fn push_found(&mut self, medium: &Medium, found: Vec<Found>) -> Result<(), Error> {
        let medium = medium.clone();
        self.push(found.len() * 4096, move |sink| {
            sink.medium = medium;
            found.into_iter().try_for_each(|found| sink.push(found))
        })
    }

    /// Long jobs save hand-overs while the screen passes nearly everything, and short ones
    /// save memory when it does not.
    pub fn chunks_per_job(&self) -> usize {
        self.chunks_per_job
    }
}

/// A finished job.
struct Piece<T> {
    step: Step<T>,
    count: u64,
    built: usize,
    lines: u64,
    unsettled: Option<Error>,
    fatal: Option<Error>,
}

fn work<T: Send>(
    job: Job,
    mut sink: Sink,
    judge: &(impl Fn(&[Record]) -> Vec<Option<T>> + Sync),
) -> Piece<T> {
    let fatal = job(&mut sink).err();
    let Sink { records, count, lines, unsettled, .. } = sink;
    // Idle threads steal groups, which evens out a few slow puzzles among many quick ones.
    let (built, threads) = (records.len(), rayon::current_num_threads());
    let group = (built / (threads * 8)).clamp(1, 256);
    let judgements: Vec<_> = match sink.screen {
        Some(_) => vec![judge(&records)],
        None => records.par_chunks(group).with_max_len(1).map(judge).collect(),
    };
    let judgements = judgements.into_iter().flatten();
    let mut kept = Vec::with_capacity(built);
    kept.extend(records.into_iter().zip(judgements).filter_map(|(r, t)| Some((r, t?))));
    let step = Step { passed: count - unsettled.0 - kept.len() as u64, kept };
    Piece { step, count, built, lines, unsettled: unsettled.1, fatal }
}

/// Takes finished jobs in input order.
struct Collector<T, S> {
    pending: VecDeque<(usize, mpsc::Receiver<Piece<T>>)>,
    sink: S,
    count: u64,
    lines: u64,
    latest_built: usize,
    unsettled: Option<Error>,
    /// Set once a job has failed or the sink has had enough.
    outcome: Option<Result<(), Error>>,
}

impl<T, S: FnMut(Step<T>) -> ControlFlow<()>> Collector<T, S> {
    fn take_next(&mut self) {
        let Some(Ok(mut piece)) = self.pending.pop_front().map(|(_, result)| result.recv()) else {
            // The job panicked, and its scope will pass that on.
            self.outcome = Some(Ok(()));
            return;
        };
        for (record, _) in &mut piece.step.kept {
            (record.index, record.lines_before) = (record.index + self.count, self.lines);
        }
        for error in piece.unsettled.iter_mut().chain(&mut piece.fatal) {
            error.place.iter_mut().for_each(|place| place.pos.line += self.lines);
        }
        (self.count, self.lines) = (self.count + piece.count, self.lines + piece.lines);
        // A job with no records, such as a header, says nothing about the next.
        if piece.count > 0 {
            self.latest_built = piece.built;
        }
        self.unsettled = self.unsettled.take().or(piece.unsettled);
        let flow = (self.sink)(piece.step);
        self.outcome = piece.fatal.map(Err).or(flow.is_break().then_some(Ok(())));
    }
}

pub(crate) fn run<T: Send>(
    options: &Options,
    scan: Scan,
    produce: impl FnOnce(&mut Jobs) -> Result<(), Error>,
    judge: impl Fn(&[Record]) -> Vec<Option<T>> + Sync,
    sink: impl FnMut(Step<T>) -> ControlFlow<()>,
) -> Result<(), Error> {
    const BYTES_IN_FLIGHT: usize = 8 << 20;

    let threads = scan.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    // A pool of its own, since a global one does not survive a fork.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(256)).build();
    let pool = pool.map_err(|error| Error::new(format!("cannot start threads: {error}")))?;
    let mut collector = Collector {
        pending: VecDeque::new(),
        sink,
        count: 0,
        lines: 0,
        latest_built: usize::MAX,
        unsettled: None,
        outcome: None,
    };
    let judge = &judge;
    let produced = pool.in_place_scope_fifo(|scope| {
        let mut run = |bytes, job| {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                let (screen, medium) = (scan.screen, Medium::Text);
                let sink = Sink {
                    options,
                    medium,
                    lines: 0,
                    screen,
                    count: 0,
                    records: Vec::new(),
                    unsettled: (0, None),
                };
                // Nobody listens once the scan has ended early.
                drop(sender.send(work(job, sink, judge)));
            });
            collector.pending.push_back((bytes, receiver));
            // Records take far more memory than their text did.
            let jobs_per_thread = match collector.latest_built {
                ..1000 => 3,
                1000..5000 => 2,
                _ => 1,
            };
            while collector.outcome.is_none()
                && (collector.pending.len() > jobs_per_thread * pool.current_num_threads()
                    || collector.pending.iter().skip(1).map(|job| job.0).sum::<usize>()
                        > BYTES_IN_FLIGHT)
            {
                collector.take_next();
            }
            match collector.outcome {
                Some(_) => Err(Error::new("the scan has ended")),
                None => Ok(collector.latest_built),
            }
        };
        let produced = produce(&mut Jobs { options, run: &mut run, chunks_per_job: 1 });
        while collector.outcome.is_none() && !collector.pending.is_empty() {
            collector.take_next();
        }
        produced
    });
    collector.outcome.unwrap_or_else(|| match (produced, collector.unsettled) {
        (Err(error), _) | (_, Some(error)) => Err(error),
        _ if collector.count == 0 => Err(Error::new("no board found")),
        _ => Ok(()),
    })
}
