//! What the three jobs share: opening the inputs, one pool of threads, and the verdict.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use sudoku_check::Limit;
use sudoku_check_formats::{
    Error, Input, InputFile, Pool, Reader, Record, Selection, Sieve, Standing, Step,
};

use crate::account::Account;
use crate::event::{Event, Notice};
use crate::report::advice;
use crate::report::located::Located;
use crate::report::summary::{Coverage, Exit, Summary};
use crate::settings::Settings;

/// The folder and the extension of the file called `source`.
fn kind_of(source: &str) -> PathBuf {
    let path = Path::new(source);
    path.with_file_name(path.extension().unwrap_or_default())
}

/// Takes a job whose results are `R`s through its inputs.
pub(crate) struct Driver<'a, R> {
    pub settings: &'a Settings,
    hear: &'a mut dyn FnMut(Event<R>) -> ControlFlow<()>,
    pub pool: Arc<Pool>,
    pub coverage: Coverage,
    /// What is known of the file that is being read.
    account: Account,
    /// The columns that were graded since these were last taken.
    pub answer_columns: BTreeSet<String>,
    pub is_complete: bool,
    /// A break once the caller has had enough.
    pub flow: ControlFlow<()>,
}

impl<'a, R> Driver<'a, R> {
    pub fn new(
        settings: &'a Settings,
        hear: &'a mut dyn FnMut(Event<R>) -> ControlFlow<()>,
    ) -> Self {
        Self {
            settings,
            hear,
            pool: Arc::new(Pool::new(settings.threads)),
            coverage: Coverage::default(),
            account: Account::default(),
            answer_columns: BTreeSet::new(),
            is_complete: true,
            flow: ControlFlow::Continue(()),
        }
    }

    /// Has `read` take each file of `input`, and accounts for what came of it.
    pub fn each_file(
        &mut self,
        input: &Input,
        selection: Selection,
        mut read: impl FnMut(&mut Self, &Arc<str>, Reader) -> Result<(), Error>,
    ) {
        if self.flow.is_break() {
            return;
        }
        let (ignored_before, mut is_all_left_out) = (self.coverage.git_ignored_files, true);
        let (mut kinds, mut void) = (BTreeSet::new(), Vec::new());
        self.flow = input.visit(selection, &mut |source, member| {
            match member {
                InputFile::Open { reader, standing } => match read(self, &source.into(), *reader) {
                    Err(error) if standing != Standing::Named && error.found_no_board() => {
                        self.coverage.files_without_boards += 1;
                        self.account.left_out = Some("it has nothing like a board");
                        void.extend(
                            (standing == Standing::Data).then(|| (source.to_owned(), error)),
                        );
                    }
                    Err(error) => self.trouble(Some(source), error),
                    Ok(()) if standing == Standing::Named => {}
                    Ok(()) => _ = kinds.insert(kind_of(source)),
                },
                InputFile::Unreadable(error) => self.trouble(Some(source), error),
                InputFile::GitIgnored => {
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
        // A file that is empty or garbled has lost its boards, if those like it have some.
        for (source, error) in
            void.into_iter().filter(|(source, _)| kinds.contains(&kind_of(source)))
        {
            self.coverage.files_without_boards -= 1;
            self.trouble(Some(&source), error);
        }
        if is_all_left_out {
            let files = match selection.globs {
                _ if self.coverage.git_ignored_files > ignored_before => "that git does not ignore",
                [] => "in it",
                _ => "that match the globs",
            };
            let error = Error::new(format!("no board found in the files {files}"));
            self.trouble(Some(&input.name()), error);
        }
    }

    /// As [`Reader::scan`], on the threads of this job.
    pub fn scan<T: Send>(
        &mut self,
        reader: Reader,
        sieve: Sieve,
        judge: impl Fn(&[Record]) -> Vec<Option<T>> + Sync,
        mut take: impl FnMut(&mut Self, Step<T>),
    ) -> Result<(), Error> {
        let scanned = self.scan_while(reader, &|| sieve.clone(), judge, |driver, step| {
            let records = step.passed + step.kept.len() as u64;
            take(driver, step);
            driver.tell(Notice::Progress(records));
            ControlFlow::Continue(())
        });
        scanned.unwrap_or(Ok(()))
    }

    /// As [`Reader::scan_on`]. If `take` breaks, the scan counts for nothing, and gives `None`.
    pub fn scan_while<T: Send>(
        &mut self,
        reader: Reader,
        sieve: &(dyn Fn() -> Sieve + Sync),
        judge: impl Fn(&[Record]) -> Vec<Option<T>> + Sync,
        mut take: impl FnMut(&mut Self, Step<T>) -> ControlFlow<()>,
    ) -> Option<Result<(), Error>> {
        let &Settings { reports_all, is_verbose, .. } = self.settings;
        // What is screened is never seen, and a sketch does not show how it was read.
        let sieve = || match sieve() {
            Sieve { tells_mix, .. } if is_verbose => Sieve { tells_mix, ..Sieve::default() },
            sieve => Sieve { screen: sieve.screen.filter(|_| !reports_all), ..sieve },
        };
        let account = Mutex::new(Account::default());
        let judge = |records: &[Record]| {
            if is_verbose {
                account.lock().unwrap_or_else(PoisonError::into_inner).add(records);
            }
            judge(records)
        };
        let mut own_flow = ControlFlow::Continue(());
        let (reading, outcome) = reader.scan_on(&Arc::clone(&self.pool), &sieve, judge, |step| {
            own_flow = take(self, step);
            own_flow?;
            self.flow
        });
        own_flow.continue_value()?;
        self.coverage.passed_over += reading.passed_over;
        self.coverage.unchecked += reading.unchecked;
        self.answer_columns.extend(reading.answer_columns().map(String::from));
        self.account = account.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.account.reading = reading;
        Some(outcome)
    }

    pub fn report(&mut self, results: Vec<R>) {
        if self.flow.is_continue() && !results.is_empty() {
            self.flow = (self.hear)(Event::Results(results));
        }
    }

    pub fn tell(&mut self, notice: Notice) {
        self.is_complete &= !matches!(notice, Notice::Trouble { .. } | Notice::Undecided { .. });
        if self.flow.is_continue() {
            self.flow = (self.hear)(Event::Notice(notice));
        }
    }

    pub fn trouble(&mut self, source: Option<&str>, error: Error) {
        self.tell(Notice::Trouble { source: source.map(Into::into), error });
    }

    /// Ends the job with `error`, unless it has ended.
    pub fn give_up(&mut self, source: Option<&str>, error: Error) {
        self.trouble(source, error);
        self.flow = ControlFlow::Break(());
    }

    pub fn undecided(&mut self, at: &Located, limit: Limit) {
        let error = Error::at(at.record.place(), format!("undecided: {limit}"));
        let error = error.with_hint(advice::for_limit(limit));
        self.tell(Notice::Undecided { source: at.source.to_string(), error });
    }

    /// Tells why a record has no verdict, unless the reader has, as it does for a plain sign.
    pub fn unsure(&mut self, at: &Located) {
        if let Some(error) =
            at.record.unchecked_rules(|_| true).filter(|_| !at.record.has_unchecked_rule())
        {
            self.tell(Notice::Undecided { source: at.source.to_string(), error });
        }
    }

    pub fn finish<C>(self, counts: C, records: u64, passed: u64) -> Summary<C> {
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
