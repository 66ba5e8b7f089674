//! Audits a data set for bad puzzles, repeats and leaks.
//!
//! ```
//! use std::ops::ControlFlow;
//! use sudoku_check_formats::{Options, Reader, audit::Audit};
//!
//! let text = "1234341221434...\n2134342112434...\n";
//! let mut audit = Audit::new(sudoku_check::Solver::new(), None);
//! audit.check("train", Reader::new(text.as_bytes(), Options::default()), |_, _| ControlFlow::Continue(()))?;
//! assert_eq!(audit.summary().equivalents, Some(1));
//! # Ok::<(), sudoku_check_formats::Error>(())
//! ```

mod facts;
mod finding;
mod index;
mod invariant;
mod kept_out;
mod leaks;
pub(crate) mod report;
mod solved;
mod summary;
mod table;
pub(crate) mod totals;

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sudoku_check::Solver;

use crate::base::error::Error;
use crate::base::record::Record;
use crate::reader::Reader;
use crate::report::advice;
use crate::scan::pool::Pool;
use facts::Facts;
pub use finding::{Finding, Origin};
use index::{Index, Match};
use kept_out::{KeptOut, Overlap};
pub use leaks::Leaks;
pub use summary::Summary;

/// An audit in progress, over any number of inputs.
pub struct Audit {
    solver: Solver,
    pool: Arc<Pool>,
    seen: Index,
    kept_out: Option<KeptOut>,
    leaks: Leaks,
    /// How many records, on either side, have a solution that could not be compared.
    pub(crate) uncompared: u64,
    /// Whether most of the latest puzzles needed a canonical form. Those of the next are then
    /// worked out as they are read, so that no thread waits. It changes no result.
    is_repetitive: Arc<AtomicBool>,
    /// Each input's name, and how many records came before it.
    sources: Vec<(Arc<str>, u64)>,
    records: u64,
    /// The first reason why a leak could be missed in the latest input.
    doubt: Option<Error>,
    summary: Summary,
}

impl Audit {
    /// An audit that searches with `solver`, on so many `threads` or on every core.
    pub fn new(solver: Solver, threads: Option<NonZeroUsize>) -> Self {
        Self::with_leaks(solver, threads, Leaks::default())
    }

    /// As [`Audit::new`], with a choice of what counts as a leak.
    pub fn with_leaks(solver: Solver, threads: Option<NonZeroUsize>, leaks: Leaks) -> Self {
        Self::on(Arc::new(Pool::new(threads)), solver, leaks)
    }

    pub(crate) fn on(pool: Arc<Pool>, solver: Solver, leaks: Leaks) -> Self {
        Self {
            solver,
            pool,
            seen: Index::default(),
            kept_out: None,
            leaks,
            uncompared: 0,
            is_repetitive: Arc::default(),
            sources: Vec::new(),
            records: 0,
            doubt: None,
            summary: Summary { equivalents: Some(0), ..Summary::default() },
        }
    }

    /// The counts so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Reads boards that must not be in the inputs that are checked afterwards.
    /// `progress` hears how many were read, a batch at a time.
    ///
    /// # Errors
    /// As [`Reader::scan`], and if a leak could be missed: a record is malformed, or under
    /// [`Leaks::Solutions`] its search stops short.
    pub fn keep_out(
        &mut self,
        name: &str,
        reader: Reader,
        mut progress: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.start_keeping_out(name);
        let (_, read) = reader.scan_on(&Arc::clone(&self.pool), None, self.marker(), |step| {
            self.keep(&step.kept);
            progress(step.kept.len())
        });
        read.and(self.doubt())
    }

    /// Audits one input, and hands `visit` every record in order, with its findings.
    ///
    /// # Errors
    /// As [`Reader::scan`], and if boards are kept out but one here has no canonical form, since
    /// a leak could then be missed.
    pub fn check(
        &mut self,
        name: &str,
        reader: Reader,
        mut visit: impl FnMut(&Record, &[Finding]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.start(name);
        let (_, read) = reader.scan_on(&Arc::clone(&self.pool), None, self.examiner(), |step| {
            self.prepare(&step.kept);
            step.kept.iter().try_for_each(|(record, facts)| visit(record, &self.add(record, facts)))
        });
        read.and(self.doubt())
    }

    /// Starts on the input called `name`.
    pub(crate) fn start(&mut self, name: &str) {
        self.sources.push((name.into(), self.records));
        self.doubt = None;
    }

    pub(crate) fn start_keeping_out(&mut self, name: &str) {
        self.kept_out.get_or_insert_default();
        self.summary.shared_solutions.get_or_insert(0);
        self.start(name);
    }

    /// Fails if a leak could be missed in the latest input.
    pub(crate) fn doubt(&mut self) -> Result<(), Error> {
        self.doubt.take().map_or(Ok(()), Err)
    }

    /// What prepares records for [`Audit::keep`], on any thread.
    pub(crate) fn marker(&self) -> impl Fn(&[Record]) -> Vec<Option<Facts>> + use<> {
        let (solver, leaks) = (self.solver.clone(), self.leaks);
        move |records| Facts::marked(records, &solver, leaks).map(Some).collect()
    }

    /// What prepares records for [`Audit::add`], on any thread.
    pub(crate) fn examiner(&self) -> impl Fn(&[Record]) -> Vec<Option<Facts>> + use<> {
        let (solver, leaks) = (self.solver.clone(), self.kept_out.is_some().then_some(self.leaks));
        let is_repetitive = Arc::clone(&self.is_repetitive);
        move |records| {
            let may_repeat = is_repetitive.load(Ordering::Relaxed);
            Facts::examined(records, &solver, leaks, may_repeat).into_iter().map(Some).collect()
        }
    }

    pub(crate) fn keep(&mut self, records: &[(Record, Facts)]) {
        self.kept_out.get_or_insert_default().prepare(records, &self.pool);
        for (record, facts) in records {
            let origin = self.number(record);
            self.kept_out.get_or_insert_default().add(record, facts, origin);
            if let Err(cause) = record.puzzle() {
                self.doubt.get_or_insert_with(|| missed("a leak", record, cause));
            }
            self.note_uncompared(record, facts);
        }
    }

    /// Has the pool do the slow part of [adding](Audit::add) `records`.
    pub(crate) fn prepare(&mut self, records: &[(Record, Facts)]) {
        let puzzles = records.iter().filter_map(|(record, facts)| facts.boards(record).next());
        let forms = self.seen.prepare(puzzles, &self.pool);
        self.is_repetitive.store(forms * 2 > records.len(), Ordering::Relaxed);
        if let Some(kept_out) = &mut self.kept_out {
            kept_out.prepare(records, &self.pool);
        }
    }

    /// Compares `record` with those before it and those to keep out, and gives all its findings.
    pub(crate) fn add(&mut self, record: &Record, facts: &Facts) -> Vec<Finding> {
        let (origin, mut findings) = (self.number(record), facts.findings.clone());
        // The boards beside a puzzle can leak, but are no records that another could repeat.
        if let Some((puzzle, marks)) = facts.boards(record).next() {
            findings.extend(self.seen.add(puzzle, marks, origin).map(|found| match found {
                Match::Exact(origin) => Finding::Duplicate(self.origin(origin)),
                Match::Disguised(origin) => Finding::Equivalent(self.origin(origin)),
            }));
            if !marks.has_form() {
                self.summary.equivalents = None;
            }
        }
        if self.kept_out.is_some() {
            findings.extend(self.leak(record, facts));
        }
        self.summary.count(record, &findings);
        findings
    }

    fn leak(&mut self, record: &Record, facts: &Facts) -> Option<Finding> {
        if facts.boards(record).any(|(_, marks)| !marks.has_form()) {
            let cause = sudoku_check::Error::NoCanonicalForm;
            self.doubt.get_or_insert_with(|| missed("a leak in disguise", record, cause));
        }
        self.note_uncompared(record, facts);
        match self.kept_out.as_mut()?.find(record, facts)? {
            Overlap::Board(origin) => Some(Finding::Leaked(self.origin(origin))),
            Overlap::Solution(origin) => {
                *self.summary.shared_solutions.get_or_insert(0) += 1;
                (self.leaks == Leaks::Solutions)
                    .then(|| Finding::SharedSolution(self.origin(origin)))
            }
        }
    }

    /// A search that stopped short costs the verdict only if solutions are part of it.
    fn note_uncompared(&mut self, record: &Record, facts: &Facts) {
        let Some(limit) = facts.solved.limit else { return };
        self.uncompared += 1;
        if self.leaks == Leaks::Solutions {
            self.doubt.get_or_insert_with(|| {
                let error = missed("a shared solution", record, limit);
                advice::for_limit(limit).into_iter().fold(error, Error::with_hint)
            });
        }
    }

    /// Gives `record` its number among all that were read.
    fn number(&mut self, record: &Record) -> index::Origin {
        self.records = self.sources.last().map_or(0, |&(_, before)| before) + record.index();
        [self.records, record.place().line().unwrap_or(0)]
    }

    fn origin(&self, [number, line]: index::Origin) -> Origin {
        let (source, before) =
            &self.sources[self.sources.partition_point(|&(_, before)| before < number) - 1];
        Origin {
            source: Arc::clone(source),
            index: number - before,
            line: (line > 0).then_some(line),
        }
    }
}

/// The error that `what` could be missed at `record`.
fn missed(what: &str, record: &Record, cause: impl Display) -> Error {
    Error::at(record.place(), format!("{what} could be missed: {cause}"))
}
