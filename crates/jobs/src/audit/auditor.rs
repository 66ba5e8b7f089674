//! Compares each record with those before it, and with those to keep out.

use std::fmt::Display;
use std::sync::Arc;

use sudoku_check_formats::{Error, Pool, Record};

use crate::audit::counts::AuditCounts;
use crate::audit::facts::Facts;
use crate::audit::finding::{Finding, Origin};
use crate::audit::index::{Index, Match, Whereabouts};
use crate::audit::kept_out::{KeptOut, Overlap};
use crate::audit::leaks::Leaks;
use crate::report::advice;

pub(super) struct Auditor {
    pool: Arc<Pool>,
    seen: Index,
    kept_out: Option<KeptOut>,
    leaks: Leaks,
    /// Each file's name, and how many records came before it.
    sources: Vec<(Arc<str>, u64)>,
    records: u64,
    /// The first reason why a leak could be missed in the latest file.
    doubt: Option<Error>,
    pub counts: AuditCounts,
}

impl Auditor {
    pub fn new(pool: Arc<Pool>, leaks: Leaks) -> Self {
        let (seen, kept_out, sources, records, doubt) = Default::default();
        Self { pool, seen, kept_out, leaks, sources, records, doubt, counts: AuditCounts::new() }
    }

    /// Says that the next records are in `source`, and returns whether that is another file.
    pub fn start(&mut self, source: &Arc<str>) -> bool {
        let is_new = self.sources.last().is_none_or(|(latest, _)| !Arc::ptr_eq(latest, source));
        if is_new {
            self.sources.push((Arc::clone(source), self.records));
            self.doubt = None;
        }
        is_new
    }

    pub fn start_keeping_out(&mut self, source: &Arc<str>) {
        self.kept_out.get_or_insert_default();
        self.counts.shared_solutions.get_or_insert(0);
        self.start(source);
    }

    pub fn keeps_out(&self) -> bool {
        self.kept_out.is_some()
    }

    /// Fails if a leak could be missed in the latest file.
    pub fn doubt(&self) -> Result<(), Error> {
        self.doubt.clone().map_or(Ok(()), Err)
    }

    pub fn keep(&mut self, records: &[(Record, Facts)]) {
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

    /// Has the pool do the slow part of [adding](Auditor::add) `records`, and says about how many
    /// need their canonical forms.
    pub fn prepare(&mut self, records: &[(Record, Facts)]) -> usize {
        if let Some(kept_out) = &mut self.kept_out {
            kept_out.prepare(records, &self.pool);
        }
        let puzzles = records.iter().filter_map(|(record, facts)| facts.boards(record).next());
        self.seen.prepare(puzzles, &self.pool)
    }

    /// Compares `record` with those before it and those to keep out, and gives all its findings.
    pub fn add(&mut self, record: &Record, facts: &Facts) -> Vec<Finding> {
        let (origin, mut findings) = (self.number(record), facts.findings.clone());
        // The boards beside a puzzle can leak, but are no records that another could repeat.
        if let Some((puzzle, signature)) = facts.boards(record).next() {
            findings.extend(self.seen.add(puzzle, signature, origin).map(|found| match found {
                Match::Exact(origin) => Finding::Duplicate(self.origin(origin)),
                Match::Disguised(origin) => Finding::Equivalent(self.origin(origin)),
            }));
            if !signature.has_form() {
                self.counts.lose_equivalents();
            }
        }
        if self.kept_out.is_some() {
            findings.extend(self.leak(record, facts));
        }
        self.counts.count(record, &findings);
        self.counts.clean += u64::from(findings.is_empty() && !facts.is_unsure);
        findings
    }

    fn leak(&mut self, record: &Record, facts: &Facts) -> Option<Finding> {
        if facts.boards(record).any(|(_, signature)| !signature.has_form()) {
            let cause = sudoku_check::Error::NoCanonicalForm;
            self.doubt.get_or_insert_with(|| missed("a leak in disguise", record, cause));
        }
        self.note_uncompared(record, facts);
        match self.kept_out.as_mut()?.find(record, facts)? {
            Overlap::Board(origin) => Some(Finding::Leaked(self.origin(origin))),
            Overlap::Solution(origin) => {
                *self.counts.shared_solutions.get_or_insert(0) += 1;
                let is_finding = self.compares_solutions(record);
                self.counts.excused_solutions += u64::from(!is_finding);
                is_finding.then(|| Finding::SharedSolution(self.origin(origin)))
            }
        }
    }

    fn compares_solutions(&self, record: &Record) -> bool {
        record.puzzle().is_ok_and(|puzzle| self.leaks.has_solutions_of(puzzle.size()))
    }

    /// A search that stopped short costs the verdict only if solutions are part of it.
    fn note_uncompared(&mut self, record: &Record, facts: &Facts) {
        let Some(limit) = facts.solved.limit else { return };
        self.counts.uncompared_solutions += 1;
        if self.compares_solutions(record) {
            self.doubt.get_or_insert_with(|| {
                missed("a shared solution", record, limit).with_hint(advice::for_limit(limit))
            });
        }
    }

    /// Gives `record` its number among all that were read.
    fn number(&mut self, record: &Record) -> Whereabouts {
        self.records = self.sources.last().map_or(0, |&(_, before)| before) + record.index();
        [self.records, record.place().line().unwrap_or(0)]
    }

    fn origin(&self, [number, line]: Whereabouts) -> Origin {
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
