//! Puzzles in one input, and their answers in another.
//!
//! Readers push their records, so to read two in step, each gets a thread of its own.

use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use sudoku_check::Board;

use crate::base::error::Error;
use crate::base::hint::Hint;
use crate::base::options::Answers;
use crate::base::options::{Options, Size};
use crate::base::record::Record;
use crate::input::Input;
use crate::report::diagnostic::count;
use crate::report::grade::{Answer, Graded};
use crate::report::located::Located;
use crate::report::summary::Coverage;
use crate::run::listener::{Listener, Notice};
use crate::run::state::{Run, Settings};

/// Enough that neither reader waits on each record of the other.
const RECORDS_AHEAD: usize = 1024;

/// Grades each puzzle's answer, in order.
///
/// # Errors
/// If the counts differ, or a thread cannot start.
pub(super) fn match_up<L: Listener>(
    run: &mut Run<L>,
    puzzles: &Input,
    answers: &Input,
    mut visit: impl FnMut(&mut Run<L>, &Graded),
) -> Result<(), Error> {
    let options = &run.settings.options;
    let mut puzzles =
        Stream::start(run, puzzles, Options { answer_column: None, ..options.clone() })?;
    let mut puzzle = puzzles.next(run);
    // A reply is searched for a board of the puzzles' size.
    let first = puzzle.as_ref().and_then(|first| Some(first.record.puzzle().ok()?.size()));
    let size = options.size.or(first.map(Size::Exactly));
    let options = Options {
        size,
        answers: Some(Answers::Alone),
        puzzle_column: None,
        solution_column: None,
        group_column: None,
        ..options.clone()
    };
    let mut answers = Stream::start(run, answers, options)?;
    while run.flow.is_continue() {
        match (&puzzle, &answers.next(run)) {
            (None, None) => break,
            // Past a record that got no verdict, or a file that got none, they may be out of step.
            (Some(puzzle), Some(reply))
                if puzzle.position == reply.position && puzzles.is_whole && answers.is_whole =>
            {
                let (at, board) = (puzzle.located(), puzzle.record.puzzle().ok());
                if let (Some(board), Some(Size::Exactly(size))) = (board, size)
                    && board.size() != size
                {
                    let error = Error::at(at.record.place(), "the puzzles differ in size");
                    run.trouble(Some(at.source), error.with_hint(Hint::setting("size", "any")));
                    return Ok(());
                }
                let written = reply.record.puzzle().ok();
                let board = board.zip(written).and_then(|(puzzle, answer)| {
                    Board::new(puzzle.rules().clone(), answer.values()).ok()
                });
                let answer = written.zip(board.as_ref());
                let answer =
                    answer.map(|(written, board)| Answer { at: reply.located(), written, board });
                visit(run, &Graded::new(at, answer));
            }
            _ => {}
        }
        puzzle = puzzles.next(run);
    }
    if puzzles.count == answers.count {
        return Ok(());
    }
    let (puzzles, answers) = (count(puzzles.count, "puzzle"), count(answers.count, "answer"));
    Err(Error::new(format!(
        "{puzzles} but {answers}: they are matched in order, so the counts must agree"
    )))
}

struct Item {
    source: String,
    position: u64,
    record: Record,
}

impl Item {
    fn located(&self) -> Located<'_> {
        Located { source: &self.source, record: &self.record }
    }
}

enum Message {
    Item(Box<Item>),
    Notice(Notice),
}

impl Listener for mpsc::SyncSender<Message> {
    fn notice(&mut self, notice: Notice) -> ControlFlow<()> {
        self.send(Message::Notice(notice)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}

/// The records of an input, read on another thread.
struct Stream {
    messages: mpsc::Receiver<Message>,
    /// It is not waited for if the run ends early, since it may be waiting for a pipe.
    reader: Option<JoinHandle<Coverage>>,
    count: u64,
    /// Whether there has been no trouble so far.
    is_whole: bool,
}

impl Stream {
    fn start<L>(run: &Run<L>, input: &Input, options: Options) -> Result<Self, Error> {
        let (mut sender, messages) = mpsc::sync_channel(RECORDS_AHEAD);
        let settings = Settings { options, ..run.settings.clone() };
        let (input, pool) = (input.clone(), Arc::clone(&run.pool));
        let reader = thread::Builder::new().spawn(move || {
            let mut run = Run::new(&settings, &mut sender);
            run.pool = pool;
            run.read(&input, |sender, source, position, record| {
                let item = Item { source: source.into(), position, record };
                // If nobody listens, the next notice ends the run.
                drop(sender.send(Message::Item(item.into())));
            })
        })?;
        Ok(Self { messages, reader: Some(reader), count: 0, is_whole: true })
    }

    /// The next record. The notices before it go to `run`.
    fn next<L: Listener>(&mut self, run: &mut Run<L>) -> Option<Box<Item>> {
        for message in &self.messages {
            match message {
                Message::Item(item) => {
                    self.count += 1;
                    return Some(item);
                }
                Message::Notice(notice) => {
                    self.is_whole &= !matches!(notice, Notice::Trouble { .. });
                    run.tell(notice);
                }
            }
        }
        let coverage =
            self.reader.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        run.coverage.passed_over += coverage.passed_over;
        run.coverage.files_without_boards += coverage.files_without_boards;
        None
    }
}
