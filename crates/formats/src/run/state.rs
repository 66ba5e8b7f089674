//! What the three jobs share: opening the inputs, one pool of threads, and the verdict.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use sudoku_check::{Limit, Solver};

use crate::audit::Leaks;
use crate::base::error::{Error, ErrorKind};
use crate::base::options::Options;
use crate::base::record::Record;
use crate::input::Input;
use crate::input::member::{Member, Selection};
use crate::reader::Reader;
use crate::report::advice;
use crate::report::grade::By;
use crate::report::located::Located;
use crate::report::summary::{Coverage, Exit, Summary};
use crate::run::account::Account;
use crate::run::listener::{Listener, Notice};
use crate::scan::pool::Pool;
use crate::scan::step::{Screen, Step};

#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    pub options: Options,
    pub solver: Solver,
    /// By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// In folders and archives, only the files that match are read.
    pub globs: Vec<String>,
    /// Whether the records that pass get results too.
    pub reports_all: bool,
    /// Whether results have the evidence that takes more searching.
    pub explains: bool,
    /// Whether to give an account of each file.
    pub is_verbose: bool,
    /// What grades are grouped by.
    pub by: Vec<By>,
    /// The id of a graded record, which also joins answers to puzzles.
    pub id_column: Option<String>,
    /// What an audit counts as a leak.
    pub leaks: Leaks,
    /// Whether the records of an audit carry their other columns.
    pub keeps_columns: bool,
}

impl Settings {
    /// Has the diagnostics of malformed records show their lines.
    pub fn keep_excerpts(&mut self) {
        self.options.keeps_excerpts = true;
    }

    /// The solver for the evidence, if that is wanted.
    pub(super) fn explainer(&self) -> Option<&Solver> {
        self.explains.then_some(&self.solver)
    }

    /// Reads with `options`, git-ignored files too, since data is often ignored.
    pub(super) fn selection<'a>(&'a self, options: &'a Options) -> Selection<'a> {
        Selection { options, globs: &self.globs, skips_git_ignored: false }
    }
}

/// A record, with the name of its file and its position in the whole input, from 0.
pub(super) struct Item {
    pub source: Arc<str>,
    pub position: u64,
    pub record: Record,
}

/// One check, grading or audit.
pub struct Run<'a, L> {
    pub(super) settings: &'a Settings,
    pub(super) listener: &'a mut L,
    pub(super) pool: Arc<Pool>,
    pub(super) coverage: Coverage,
    /// What is known of the file that is being read.
    account: Account,
    /// The columns that were graded since these were last taken.
    pub(super) answer_columns: BTreeSet<String>,
    pub(super) is_complete: bool,
    /// A break once the listener has had enough.
    pub(super) flow: ControlFlow<()>,
}

impl<'a, L: Listener> Run<'a, L> {
    pub fn new(settings: &'a Settings, listener: &'a mut L) -> Self {
        Self {
            settings,
            listener,
            pool: Arc::new(Pool::new(settings.threads)),
            coverage: Coverage::default(),
            account: Account::default(),
            answer_columns: BTreeSet::new(),
            is_complete: true,
            flow: ControlFlow::Continue(()),
        }
    }

    /// Hands `visit` every record of `input` unjudged, with the name of its file and its position
    /// in the whole input, from 0.
    pub fn read(
        mut self,
        input: &Input,
        mut visit: impl FnMut(&mut L, &str, u64, Record),
    ) -> Coverage {
        self.each_batch(input, &self.settings.options, |run, items| {
            for Item { source, position, record } in items {
                visit(run.listener, &source, position, record);
            }
        });
        self.coverage
    }

    /// Hands `take` every record of `input` unjudged, some at a time.
    pub(super) fn each_batch(
        &mut self,
        input: &Input,
        options: &Options,
        mut take: impl FnMut(&mut Self, Vec<Item>),
    ) {
        let mut count = 0;
        self.each_file(input, self.settings.selection(options), |run, source, reader| {
            let (before, source) = (count, Arc::from(source));
            let item = |(record, ()): (Record, ())| Item {
                source: Arc::clone(&source),
                position: before + record.index() - 1,
                record,
            };
            run.scan(
                reader,
                None,
                |records| vec![Some(()); records.len()],
                |run, step| {
                    let items: Vec<_> = step.kept.into_iter().map(item).collect();
                    count = items.last().map_or(count, |last| last.position + 1);
                    take(run, items);
                },
            )
        });
    }

    /// Has `read` take each file of `input`, and accounts for what came of it.
    pub(super) fn each_file(
        &mut self,
        input: &Input,
        selection: Selection,
        mut read: impl FnMut(&mut Self, &str, Reader) -> Result<(), Error>,
    ) {
        if self.flow.is_break() {
            return;
        }
        let (ignored_before, mut is_all_left_out) = (self.coverage.git_ignored_files, true);
        self.flow = input.visit(selection, &mut |source, member| {
            match member {
                Member::Open { reader, may_lack_boards } => match read(self, source, *reader) {
                    Err(error) if may_lack_boards && error.kind == ErrorKind::NoBoard => {
                        self.coverage.files_without_boards += 1;
                        self.account.left_out = Some("it has nothing like a board");
                    }
                    Err(error) => self.trouble(Some(source), error),
                    Ok(()) => {}
                },
                Member::Unreadable(error) => self.trouble(Some(source), error),
                Member::GitIgnored => {
                    self.coverage.git_ignored_files += 1;
                    self.account.left_out = Some("git ignores it");
                }
            }
            is_all_left_out &= self.account.left_out.is_some();
            let account = std::mem::take(&mut self.account);
            if self.settings.is_verbose {
                self.tell(Notice::Account { source: source.into(), account: account.into() });
            }
            self.flow
        });
        if is_all_left_out {
            let files = match selection.globs {
                _ if self.coverage.git_ignored_files > ignored_before => "that git does not ignore",
                [] => "in it",
                _ => "that match --glob",
            };
            let error = Error::no_board(format!("no board found in the files {files}"));
            self.trouble(Some(&input.name()), error);
        }
    }

    /// As [`Reader::scan`], on the threads of this run.
    pub(super) fn scan<T: Send>(
        &mut self,
        reader: Reader,
        screen: Option<Screen>,
        judge: impl Fn(&[Record]) -> Vec<Option<T>> + Sync,
        mut take: impl FnMut(&mut Self, Step<T>),
    ) -> Result<(), Error> {
        let &Settings { reports_all, is_verbose, .. } = self.settings;
        // What is screened is never seen.
        let screen = screen.filter(|_| !reports_all && !is_verbose);
        let account = Mutex::new(Account::default());
        let judge = |records: &[Record]| {
            if is_verbose {
                account.lock().unwrap_or_else(PoisonError::into_inner).add(records);
            }
            judge(records)
        };
        let (reading, outcome) = reader.scan_on(&Arc::clone(&self.pool), screen, judge, |step| {
            let records = step.passed + step.kept.len() as u64;
            take(self, step);
            self.tell(Notice::Progress(records));
            self.flow
        });
        self.coverage.passed_over += reading.passed_over;
        self.coverage.unchecked += reading.unchecked;
        self.answer_columns.extend(reading.answer_columns().map(String::from));
        self.account = account.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.account.reading = reading;
        outcome
    }

    pub(super) fn tell(&mut self, notice: Notice) {
        self.is_complete &= !matches!(notice, Notice::Trouble { .. } | Notice::Undecided { .. });
        if self.flow.is_continue() {
            self.flow = self.listener.notice(notice);
        }
    }

    pub(super) fn trouble(&mut self, source: Option<&str>, error: Error) {
        self.tell(Notice::Trouble { source: source.map(Into::into), error });
    }

    /// Ends the run with `error`, unless it has ended.
    pub(super) fn give_up(&mut self, source: Option<&str>, error: Error) {
        self.trouble(source, error);
        self.flow = ControlFlow::Break(());
    }

    pub(super) fn undecided(&mut self, at: Located, limit: Limit) {
        let error = Error::at(at.record.place(), format!("undecided: {limit}"));
        let error = advice::for_limit(limit).into_iter().fold(error, Error::with_hint);
        self.tell(Notice::Undecided { source: at.source.into(), error });
    }

    pub(super) fn finish<C>(self, counts: C, records: u64, passed: u64) -> Summary<C> {
        let exit = if !self.is_complete || self.flow.is_break() || records == 0 {
            Exit::NoVerdict
        } else if passed < records {
            Exit::Failed
        } else {
            Exit::Passed
        };
        Summary { exit, counts, coverage: self.coverage }
    }
}
