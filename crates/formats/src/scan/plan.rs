//! Runs a format's tasks, with threads or without, and delivers their results in order.
//!
//! Each task numbers its records and lines from its own start. The calling thread renumbers them
//! as it takes the results in turn, so they do not depend on the number of threads.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc;

use rayon::prelude::*;
use rayon::{ScopeFifo, ThreadPool};

use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::reading::Reading;
use crate::base::record::Record;
use crate::base::role::Role;
use crate::records::roles;
use crate::scan::above::Above;
use crate::scan::sink::{AskSieve, RECORDS_PER_TASK, Sink, Yield};
use crate::scan::step::Step;
use crate::scan::tasks::{LocalTask, Scheduler, Task, Tasks};

/// How many records the calling thread gathers before it hands them on.
const RECORDS_PER_STEP: usize = 1024;
/// How many records may wait for each thread, and how many tasks, however small.
const RECORDS_IN_FLIGHT: usize = 4 << 10;
const TASKS_IN_FLIGHT: usize = 3;
/// How much input may wait, besides the task that is next.
const BYTES_IN_FLIGHT: usize = 8 << 20;
/// Idle threads steal groups, which evens out a few slow puzzles among many quick ones.
const GROUPS_PER_THREAD: usize = 8;
/// Enough puzzles to keep the search's lanes full.
const LARGEST_GROUP: usize = 256;

/// Says for each record what to keep of it, or `None` to count it as passed.
pub(crate) type Judge<'a, T> = dyn Fn(&[Record]) -> Vec<Option<T>> + Sync + 'a;

/// How one input is to be scanned.
pub(crate) struct Plan<'a, T> {
    pub options: &'a Options,
    pub sieve: &'a AskSieve<'a>,
    pub judge: &'a Judge<'a, T>,
}

/// A [`Yield`] whose records have been judged, and moved to `step`.
struct Judged<T> {
    step: Step<T>,
    built: usize,
    rest: Yield,
}

impl<T: Send> Plan<'_, T> {
    /// Has `read` cut an input into tasks, and hands their results to `take`.
    pub fn scan(
        &self,
        threads: Option<&ThreadPool>,
        read: impl FnOnce(&mut Tasks) -> Result<(), Error>,
        take: &mut dyn FnMut(Step<T>) -> ControlFlow<()>,
    ) -> (Reading, Result<(), Error>) {
        match threads {
            None => Scanning::new(self, None, 1, take).finish(read),
            Some(pool) => pool.in_place_scope_fifo(|scope| {
                Scanning::new(self, Some(scope), pool.current_num_threads(), take).finish(read)
            }),
        }
    }

    fn needs_answer_column(&self) -> bool {
        let options = self.options;
        options.wants(Role::Answer)
            && (options.wants(Role::Puzzle) || options.answer_column.is_some())
    }

    /// Judges the records of `rest`. With several `threads`, this must be one of them.
    fn judge(&self, mut rest: Yield, threads: usize) -> Judged<T> {
        let mut records = std::mem::take(&mut rest.records);
        let built = records.len();
        let judgements: Vec<_> = if threads > 1 && (self.sieve)().screen.is_none() {
            let group = (built / (threads * GROUPS_PER_THREAD)).clamp(1, LARGEST_GROUP);
            records.par_chunks(group).with_max_len(1).map(self.judge).collect()
        } else {
            records.chunks(LARGEST_GROUP).map(self.judge).collect()
        };
        // Records are large, so those that pass are dropped where they lie.
        let mut verdicts = judgements.iter().flatten();
        records.retain(|_| verdicts.next().is_some_and(Option::is_some));
        let mut kept = Vec::with_capacity(records.len());
        kept.extend(records.into_iter().zip(judgements.into_iter().flatten().flatten()));
        let passed = rest.screened + (built - kept.len()) as u64;
        let screened_answers = std::mem::take(&mut rest.screened_answers);
        Judged { step: Step { passed, kept, screened_answers, mix: rest.mix }, built, rest }
    }
}

fn ended() -> Error {
    Error::new("the scan has ended")
}

/// Work that another thread has, and the bytes of input that it holds.
struct Pending<T> {
    /// A task comes back undone if it yields too much.
    result: mpsc::Receiver<Result<Judged<T>, Task>>,
    bytes: usize,
}

/// A scan that is under way, as the calling thread sees it.
struct Scanning<'a, 'scope, T> {
    plan: &'scope Plan<'scope, T>,
    /// Where other threads take their work from, if there are any.
    scope: Option<&'a ScopeFifo<'scope>>,
    threads: usize,
    take: &'a mut dyn FnMut(Step<T>) -> ControlFlow<()>,
    pending: VecDeque<Pending<T>>,
    count: u64,
    lines: u64,
    latest_built: usize,
    /// The lines that the latest task ended with.
    above: Above,
    reading: Reading,
    unsettled: Option<Error>,
    /// Set once a task has failed or the caller has had enough.
    outcome: Option<Result<(), Error>>,
}

impl<'a, 'scope, T: Send> Scanning<'a, 'scope, T> {
    fn new(
        plan: &'scope Plan<T>,
        scope: Option<&'a ScopeFifo<'scope>>,
        threads: usize,
        take: &'a mut dyn FnMut(Step<T>) -> ControlFlow<()>,
    ) -> Self {
        Self {
            plan,
            scope,
            threads,
            take,
            pending: VecDeque::new(),
            count: 0,
            lines: 0,
            latest_built: RECORDS_PER_TASK,
            above: Above::default(),
            reading: Reading::default(),
            unsettled: None,
            outcome: None,
        }
    }

    /// Delivers all that `read` finds, and tells how that went.
    fn finish(
        mut self,
        read: impl FnOnce(&mut Tasks) -> Result<(), Error>,
    ) -> (Reading, Result<(), Error>) {
        let plan = self.plan;
        let read = read(&mut Tasks::new(plan.options, &mut self));
        let read = self.deliver_while(|_| true).and(read);
        let outcome = self.outcome.unwrap_or_else(|| match (read, self.unsettled) {
            // A note that speaks of other rules has no board that they could be about.
            (Ok(()), Some(error))
                if self.count == 0
                    && error.hint().is_some_and(|hint| {
                        hint.choices().any(|(name, _)| name == "ignore-unchecked")
                    }) =>
            {
                Err(Error::no_board("no board found"))
            }
            (Err(error), _) | (_, Some(error)) => Err(error),
            _ if self.count == 0 => Err(Error::no_board("no board found")),
            // One record may lack its answer, but not all.
            _ if plan.needs_answer_column() && self.reading.answer_columns().next().is_none() => {
                Err(roles::no_answers(Pos::START, plan.options).into_error(None))
            }
            _ => Ok(()),
        });
        (self.reading, outcome)
    }

    fn status(&self) -> Result<(), Error> {
        if self.outcome.is_none() { Ok(()) } else { Err(ended()) }
    }

    fn deliver(&mut self, Judged { mut step, built, mut rest }: Judged<T>) -> Result<(), Error> {
        self.status()?;
        for (record, _) in &mut step.kept {
            (record.index, record.lines_before) = (record.index + self.count, self.lines);
        }
        if let Some((first, _)) = step.kept.first_mut().filter(|it| it.0.index == self.count + 1) {
            self.above.give(first.place().pos.line, &mut first.labels);
        }
        if rest.count > 0 || !rest.above.is_empty() {
            self.above = Some(rest.above).filter(|it| it.records == rest.count).unwrap_or_default();
            self.above.shift(self.lines);
        }
        for error in rest.unsettled.iter_mut().chain(&mut rest.fatal) {
            error.place.iter_mut().for_each(|place| place.pos.line += self.lines);
        }
        self.reading.append(rest.reading, self.lines);
        (self.count, self.lines) = (self.count + rest.count, self.lines + rest.lines);
        // A task with no records, such as a header, says nothing about the next.
        if rest.count > 0 {
            self.latest_built = built;
        }
        self.unsettled = self.unsettled.take().or(rest.unsettled);
        let flow = (self.take)(step);
        self.outcome = rest.fatal.map(Err).or(flow.is_break().then_some(Ok(())));
        self.status()
    }

    /// Reads, judges and delivers on this thread, ahead of anything that is pending.
    fn read_alone(&mut self, task: LocalTask) -> Result<(), Error> {
        let plan = self.plan;
        let mut deliver = |full| self.deliver(plan.judge(full, 1));
        let last = Sink::fill((plan.options, plan.sieve), RECORDS_PER_STEP, &mut deliver, task);
        deliver(last)
    }

    fn queue(
        &mut self,
        scope: &ScopeFifo<'scope>,
        bytes: usize,
        work: impl FnOnce() -> Result<Judged<T>, Task> + Send + 'scope,
    ) -> Result<(), Error> {
        let (sender, result) = mpsc::sync_channel(1);
        // Nobody listens once the scan has ended early.
        scope.spawn_fifo(move |_| drop(sender.send(work())));
        self.pending.push_back(Pending { result, bytes });
        self.deliver_while(|Self { pending, latest_built, threads, .. }| {
            let each = RECORDS_IN_FLIGHT / latest_built.max(&1);
            pending.len() > each.clamp(1, TASKS_IN_FLIGHT) * threads
                || pending.iter().skip(1).map(|task| task.bytes).sum::<usize>() > BYTES_IN_FLIGHT
        })
    }

    fn deliver_while(&mut self, is_busy: impl Fn(&Self) -> bool) -> Result<(), Error> {
        self.status()?;
        while is_busy(self)
            && let Some(next) = self.pending.pop_front()
        {
            match next.result.recv() {
                Ok(Ok(judged)) => self.deliver(judged)?,
                Ok(Err(undone)) => self.read_alone(undone)?,
                // The task panicked, and its scope will pass that on.
                Err(mpsc::RecvError) => return Err(ended()),
            }
        }
        Ok(())
    }
}

impl<T: Send> Scheduler for Scanning<'_, '_, T> {
    fn spawn(&mut self, bytes: usize, task: Task) -> Result<(), Error> {
        let Self { plan, scope: Some(scope), threads, .. } = *self else {
            return self.read_alone(task);
        };
        self.queue(scope, bytes, move || {
            let mut is_too_much = false;
            let mut give_up = |_| {
                is_too_much = true;
                Err(ended())
            };
            let all = Sink::fill((plan.options, plan.sieve), RECORDS_PER_TASK, &mut give_up, &task);
            if is_too_much { Err(task) } else { Ok(plan.judge(all, threads)) }
        })
    }

    fn here(&mut self, task: LocalTask) -> Result<(), Error> {
        let Self { plan, scope: Some(scope), threads, .. } = *self else {
            return self.read_alone(task);
        };
        let mut queue = |full| self.queue(scope, 0, move || Ok(plan.judge(full, threads)));
        let last = Sink::fill((plan.options, plan.sieve), RECORDS_PER_STEP, &mut queue, task);
        let fatal = last.fatal.clone();
        queue(last).and(fatal.map_or(Ok(()), Err))
    }

    fn latest_built(&self) -> usize {
        self.latest_built
    }

    fn reading(&mut self) -> &mut Reading {
        &mut self.reading
    }
}
