//! The records of an input, on demand.
//!
//! Readers push their records, so this one has a thread of its own. That takes turns with the
//! calling thread, and so adds nothing to the work that is done at once.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use sudoku_check_formats::{Error, Options, Input};

use crate::report::summary::Coverage;
use crate::run::listener::{Listener, Notice};
use crate::run::state::{Item, Run};

pub(super) struct Stream {
    /// Gives the reader a turn.
    turns: mpsc::Sender<()>,
    messages: mpsc::Receiver<(Vec<Item>, Notice)>,
    reader: Option<JoinHandle<Coverage>>,
    items: VecDeque<Arc<Item>>,
    count: u64,
}

/// The reader's end.
struct Relay {
    turns: mpsc::Receiver<()>,
    messages: mpsc::Sender<(Vec<Item>, Notice)>,
    items: Vec<Item>,
}

impl Listener for Relay {
    fn notice(&mut self, notice: Notice) -> ControlFlow<()> {
        let sent = self.messages.send((std::mem::take(&mut self.items), notice)).ok();
        sent.and_then(|()| self.turns.recv().ok())
            .map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}

impl Stream {
    pub fn start<L>(run: &Run<L>, input: &Input, options: Options) -> Result<Self, Error> {
        let ((turns, awaited), (sent, messages)) = (mpsc::channel(), mpsc::channel());
        let (settings, input, pool) = (run.settings.clone(), input.clone(), Arc::clone(&run.pool));
        let reader = thread::Builder::new().spawn(move || {
            let mut relay = Relay { turns: awaited, messages: sent, items: Vec::new() };
            let is_wanted = relay.turns.recv().is_ok();
            let mut run = Run::new(&settings, &mut relay);
            run.pool = pool;
            if is_wanted {
                run.each_batch(&input, &options, |run, items| run.listener.items = items);
            }
            run.coverage
        })?;
        Ok(Self { turns, messages, reader: Some(reader), items: VecDeque::new(), count: 0 })
    }

    /// The record at `position`, if it has one. Those before it are gone from then on.
    pub fn at<L: Listener>(&mut self, position: u64, run: &mut Run<L>) -> Option<Arc<Item>> {
        loop {
            match self.items.front() {
                Some(item) if item.position < position => drop(self.items.pop_front()),
                Some(item) => return (item.position == position).then(|| Arc::clone(item)),
                None => self.read_on(run)?,
            }
        }
    }

    /// How many records there are, unless `run` has ended.
    pub fn count<L: Listener>(mut self, run: &mut Run<L>) -> u64 {
        if run.flow.is_continue() {
            self.at(u64::MAX, run);
        }
        self.count
    }

    /// Gives the reader a turn, and `run` any notice of it. `None` at the end.
    fn read_on<L: Listener>(&mut self, run: &mut Run<L>) -> Option<()> {
        let Some((items, notice)) =
            self.turns.send(()).ok().and_then(|()| self.messages.recv().ok())
        else {
            let coverage =
                self.reader.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            run.coverage.passed_over += coverage.passed_over;
            run.coverage.unchecked += coverage.unchecked;
            run.coverage.files_without_boards += coverage.files_without_boards;
            return None;
        };
        self.count = items.last().map_or(self.count, |last| last.position + 1);
        self.items.extend(items.into_iter().map(Arc::new));
        if !matches!(notice, Notice::Progress(_)) {
            run.tell(notice);
        }
        Some(())
    }
}
