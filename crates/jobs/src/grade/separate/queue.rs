//! The records of an input, on demand. Readers push theirs, so this one has a thread of its own.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::thread::{self, Scope, ScopedJoinHandle};

use sudoku_check_formats::{Error, Input, Options, Pool};

use crate::driver::Driver;
use crate::event::{Event, Notice};
use crate::read::Numbered;
use crate::report::summary::Coverage;
use crate::settings::Settings;

pub(super) struct Queue<'scope> {
    events: mpsc::Receiver<Event<Numbered>>,
    reader: ScopedJoinHandle<'scope, Coverage>,
    records: VecDeque<Arc<Numbered>>,
    count: u64,
}

impl<'scope> Queue<'scope> {
    /// # Errors
    /// If no thread can start.
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        settings: &'scope Settings,
        pool: &Arc<Pool>,
        input: &'scope Input,
        options: &'scope Options,
    ) -> Result<Self, Error> {
        // With no room in the channel, the reader is never more than one batch ahead.
        let (sender, events) = mpsc::sync_channel(0);
        let pool = Arc::clone(pool);
        let reader = thread::Builder::new().spawn_scoped(scope, move || {
            let mut send =
                |event| sender.send(event).map_or(ControlFlow::Break(()), ControlFlow::Continue);
            let mut driver = Driver::new(settings, &mut send);
            driver.pool = pool;
            driver.each_batch(std::slice::from_ref(input), options, Driver::report);
            driver.coverage
        })?;
        Ok(Self { events, reader, records: VecDeque::new(), count: 0 })
    }

    /// The record at `position`, if it has one. Those before it are gone from then on.
    pub fn at<R>(&mut self, position: u64, driver: &mut Driver<R>) -> Option<Arc<Numbered>> {
        loop {
            match self.records.front() {
                Some(next) if next.position < position => drop(self.records.pop_front()),
                Some(next) => return (next.position == position).then(|| Arc::clone(next)),
                None => match self.events.recv().ok()? {
                    Event::Results(batch) => {
                        self.count = batch.last().map_or(self.count, |last| last.position + 1);
                        self.records.extend(batch.into_iter().map(Arc::new));
                    }
                    Event::Notice(Notice::Progress(_)) => {}
                    Event::Notice(notice) => driver.tell(notice),
                },
            }
        }
    }

    /// How many records there are, unless the job has ended.
    pub fn finish<R>(mut self, driver: &mut Driver<R>) -> u64 {
        if driver.flow.is_continue() {
            self.at(u64::MAX, driver);
        }
        drop(self.events);
        let coverage = self.reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        driver.coverage.passed_over += coverage.passed_over;
        driver.coverage.unchecked += coverage.unchecked;
        driver.coverage.files_without_boards += coverage.files_without_boards;
        self.count
    }
}
