//! Standard output, standard error, and the progress line that shares the terminal with them.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};
use sudoku_check::Limit;
use sudoku_check_formats::{Error, Record, Scan, Step};

use crate::args::Common;
use crate::diagnostic::ERROR;
use crate::input::Input;
use crate::{FAILED, NO_VERDICT, PASSED};

/// How many failures people see before the rest are only counted.
const SHOWN: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    People,
    Json,
    Quiet,
}

pub struct Console {
    pub mode: Mode,
    /// What waits to go to standard output.
    pub text: String,
    /// False once something has kept the run from a full verdict.
    pub complete: bool,
    shows_all: bool,
    offered: u64,
    progress: ProgressBar,
}

impl Console {
    pub fn new(args: &Common) -> Self {
        let mode = match (args.quiet, args.json) {
            (true, _) => Mode::Quiet,
            (_, true) => Mode::Json,
            _ => Mode::People,
        };
        let progress = if mode != Mode::Quiet && io::stderr().is_terminal() {
            spinner()
        } else {
            ProgressBar::hidden()
        };
        Self {
            mode,
            text: String::new(),
            complete: true,
            shows_all: args.all,
            offered: 0,
            progress,
        }
    }

    /// Scans `input`, and hands each step to `take`. Trouble with the input is reported here.
    ///
    /// # Errors
    /// If the report cannot be written.
    pub fn scan<T: Send>(
        &mut self,
        input: &Input,
        (options, scan): (&sudoku_check_formats::Options, Scan),
        judge: impl Fn(&[Record]) -> Vec<Option<T>> + Sync,
        mut take: impl FnMut(&mut Self, Step<T>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut written = Ok(());
        let read = input.open(options).and_then(|reader| {
            reader.scan(scan, judge, |step| {
                self.advance(step.passed + step.kept.len() as u64);
                written = take(self, step).and_then(|()| self.flush());
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        written?;
        read.unwrap_or_else(|error| self.input_error(input, &error));
        Ok(())
    }

    pub fn advance(&self, records: u64) {
        self.progress.inc(records);
    }

    /// Whether people should see one more report. The rest are counted.
    pub fn has_room(&mut self) -> bool {
        self.offered += 1;
        self.shows_all || self.offered <= SHOWN
    }

    pub fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    /// Says how to see the reports that found no room.
    pub fn mention_the_rest(&mut self) {
        if self.offered > SHOWN && !self.shows_all {
            let rest = HumanCount(self.offered - SHOWN);
            self.line(format_args!("{rest} more not shown; pass --all or --json to see them"));
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        let written = self.progress.suspend(|| match self.mode {
            // This one strips colours from pipes, and under NO_COLOR.
            Mode::People => anstream::stdout().write_all(self.text.as_bytes()),
            _ => io::stdout().write_all(self.text.as_bytes()),
        });
        self.text.clear();
        written.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write the report: {error}"))
        })
    }

    pub fn input_error(&mut self, input: &Input, error: &Error) {
        self.error(format_args!("{}: {}", input.locate(error.place()), error.message()));
    }

    /// Reports a search that stopped short, unless many `earlier` ones have been.
    pub fn undecided(&mut self, input: &Input, record: &Record, limit: Limit, earlier: u64) {
        let hint = if limit == Limit::Budget { "; pass a larger --budget" } else { "" };
        if earlier < SHOWN {
            self.error(format_args!(
                "{}: undecided: {limit}{hint}",
                input.locate(Some(&record.place()))
            ));
        }
    }

    /// Reports why there can be no full verdict.
    pub fn error(&mut self, cause: impl Display) {
        self.complete = false;
        // There is nowhere left to report a failure to write this.
        drop(
            self.progress
                .suspend(|| writeln!(anstream::stderr(), "{ERROR}error{ERROR:#}: {cause}")),
        );
    }

    /// Writes what is left, and gives the exit status.
    pub fn finish(&mut self, all_passed: bool) -> io::Result<u8> {
        self.progress.finish_and_clear();
        self.flush()?;
        Ok(match (self.complete, all_passed) {
            (false, _) => NO_VERDICT,
            (true, false) => FAILED,
            (true, true) => PASSED,
        })
    }
}

/// A progress line that stays empty through a short run.
fn spinner() -> ProgressBar {
    let line = |state: &ProgressState, line: &mut dyn std::fmt::Write| {
        if state.elapsed() > Duration::from_millis(500) {
            let (records, seconds) = (HumanCount(state.pos()), state.elapsed().as_secs());
            write!(line, "{records} records read, {seconds} s").unwrap_or_default();
        }
    };
    let style =
        ProgressStyle::with_template("{line}").expect("a fixed template").with_key("line", line);
    let spinner = ProgressBar::no_length().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}
