//! Standard output, standard error, and the progress line that shares the terminal with them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anstream::ColorChoice;
use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};
use sudoku_check_jobs::formats::{Error, Place, Pool};
use sudoku_check_jobs::{Coverage, Event, Exit, Notice};

use crate::args::{Color, Common, Layout};
use crate::github;
use crate::style::{BOLD, ERROR, WARNING, count, locate};

/// How many failures people see before the rest are only counted.
const SHOWN: u64 = 10;
/// A thread writes so many lines of JSON at a time, which repays their hand-over.
const LINES_PER_TURN: usize = 128;
/// Room for a failing 9×9 board, so that most lines are never moved.
const USUAL_LINE_BYTES: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    People,
    Json,
    Quiet,
}

pub struct Console {
    pub mode: Mode,
    pub layout: Layout,
    /// What waits to go to standard output.
    pub pending: Vec<u8>,
    /// Why something could not be written, which ends the run.
    pub failure: Option<io::Error>,
    /// Whether people see every report, and not just the first few.
    pub shows_all: bool,
    offered: u64,
    undecided: u64,
    annotations: u64,
    progress: ProgressBar,
    /// The threads that write JSON, which can take longer than the job itself.
    writers: Pool,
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
        ColorChoice::write_global(match args.color {
            Color::Auto => ColorChoice::Auto,
            Color::Always => ColorChoice::Always,
            Color::Never => ColorChoice::Never,
        });
        Self {
            mode,
            layout: args.output_format,
            pending: Vec::new(),
            failure: None,
            shows_all: args.all || args.output_format != Layout::Full,
            offered: 0,
            undecided: 0,
            annotations: 0,
            progress,
            writers: Pool::new(args.threads),
        }
    }

    /// Whether people should see one more report. The rest are counted.
    pub fn has_room(&mut self) -> bool {
        self.offered += 1;
        self.shows_all || self.offered <= SHOWN
    }

    pub fn line(&mut self, line: impl Display) {
        let line = self.inert(line);
        writeln!(self.pending, "{line}").expect("memory takes any text");
    }

    /// Has GitHub show `message` at a `place` in a file.
    pub fn annotate(&mut self, source: Option<&str>, place: Option<&Place>, message: &str) {
        self.annotations += 1;
        self.pending.extend(github::error(source, place, message).bytes().chain([b'\n']));
    }

    fn inert(&self, line: impl Display) -> String {
        let line = line.to_string();
        if self.layout == Layout::Github { github::defused(&line) } else { line }
    }

    /// Says how to see the reports that found no room.
    pub fn mention_the_rest(&mut self) {
        if self.offered > SHOWN && !self.shows_all {
            let rest = HumanCount(self.offered - SHOWN);
            self.line(format_args!("{rest} more not shown; pass --all or --json to see them"));
        }
    }

    /// Says what the verdict does not cover, if there is anything.
    pub fn mention(&mut self, coverage: &Coverage) {
        let parts = [
            (coverage.passed_over, "board", ""),
            (coverage.files_without_boards, "file", " with no board"),
            (coverage.git_ignored_files, "file", " that git ignores"),
        ];
        let parts = parts.into_iter().filter(|&(number, ..)| number > 0);
        let parts: Vec<_> = parts.map(|(number, noun, rest)| count(number, noun) + rest).collect();
        if !parts.is_empty() {
            self.line(format_args!("passed over: {}", parts.join(", ")));
        }
        if coverage.unchecked > 0 {
            let records = count(coverage.unchecked, "record");
            self.line(format_args!(
                "{WARNING}unchecked{WARNING:#}: {records} may have more rules, in names, prose, \
                 drawings or unknown keys"
            ));
        }
    }

    /// Says how many solutions were checked against a puzzle that they stand apart from.
    pub fn mention_pairs(&mut self, paired: u64) {
        if paired > 0 {
            self.line(format_args!(
                "answer key: {} paired with puzzles",
                count(paired, "solution")
            ));
        }
    }

    /// Reports why there can be no full verdict.
    pub fn error(&self, cause: impl Display) {
        self.remark(format_args!("{ERROR}error{ERROR:#}: {cause}"));
    }

    /// Reports what changes no verdict, but may not be what was meant.
    pub fn warn(&self, doubt: impl Display) {
        if self.mode != Mode::Quiet {
            self.remark(format_args!("{WARNING}warning{WARNING:#}: {doubt}"));
        }
    }

    /// Writes what is left, and passes on the `exit` if all was written.
    pub fn finish(&mut self, exit: Exit) -> io::Result<Exit> {
        self.progress.finish_and_clear();
        self.pending.extend(github::total(self.annotations).unwrap_or_default().bytes());
        self.flush();
        self.failure.take().map_or(Ok(exit), Err)
    }

    fn error_in(&self, source: &str, error: &Error) {
        self.error(format_args!("{}: {}", locate(source, error.place()), error.message()));
    }

    fn remark(&self, line: impl Display) {
        // There is nowhere left to report a failure to write this.
        drop(self.progress.suspend(|| writeln!(anstream::stderr(), "{}", self.inert(line))));
    }

    fn flush(&mut self) {
        if self.pending.is_empty() || self.failure.is_some() {
            return;
        }
        let written = self.progress.suspend(|| match self.mode {
            // This one strips colours from pipes, and under NO_COLOR.
            Mode::People => anstream::stdout().write_all(&self.pending),
            _ => io::stdout().write_all(&self.pending),
        });
        self.pending.clear();
        self.failure = written
            .err()
            .map(|error| io::Error::new(error.kind(), format!("cannot write the report: {error}")));
    }

    /// Prints an `event`. `line` writes a result as JSON, and `show` tells people of it.
    pub fn hear<R: Sync>(
        &mut self,
        event: Event<R>,
        line: fn(&mut Vec<u8>, &R),
        mut show: impl FnMut(&mut Self, &R),
    ) -> ControlFlow<()> {
        match (event, self.mode) {
            (Event::Notice(notice), _) => self.notice(notice),
            (Event::Results(results), Mode::People) => {
                results.iter().for_each(|result| show(self, result))
            }
            (Event::Results(results), Mode::Json) => {
                let write = |results: &[R]| {
                    let mut lines = Vec::with_capacity(results.len() * USUAL_LINE_BYTES);
                    results.iter().for_each(|result| line(&mut lines, result));
                    lines
                };
                let parts = self.writers.map(results.chunks(LINES_PER_TURN), write);
                parts.iter().for_each(|lines| self.pending.extend(lines));
            }
            (Event::Results(_), Mode::Quiet) => {}
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn notice(&mut self, notice: Notice) {
        if let Notice::Trouble { source, error } = &notice
            && (self.mode, self.layout) == (Mode::People, Layout::Github)
        {
            self.annotate(source.as_deref(), error.place(), error.message());
        }
        match notice {
            Notice::Progress(records) => {
                self.progress.inc(records);
                self.flush();
            }
            Notice::Trouble { source: None, error } => self.error(error),
            Notice::Trouble { source: Some(source), error } => self.error_in(&source, &error),
            Notice::Undecided { source, error } => {
                self.undecided += 1;
                if self.undecided <= SHOWN {
                    self.error_in(&source, &error);
                }
            }
            Notice::Account { source, account } => {
                self.remark(format_args!("{BOLD}{}{BOLD:#}", locate(&source, None)));
                for (label, fact) in account.facts() {
                    self.remark(format_args!("  {label}: {fact}"));
                }
            }
            _ => {}
        }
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
