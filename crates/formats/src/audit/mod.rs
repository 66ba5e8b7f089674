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

mod index;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use sudoku_check::{Board, Limit, Require, Solutions, Solver, Status};

use crate::base::error::Error;
use crate::base::record::Record;
use crate::reader::Reader;
use crate::scan::step::Scan;
use index::{Index, Match, Packed};

/// One problem with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// It is not a board.
    Malformed,
    /// It breaks a rule.
    Invalid,
    /// It has no solution.
    Unsolvable,
    /// It has more than one solution.
    Multiple,
    /// Its search stopped short.
    Undecided(Limit),
    /// Its stored solution is not solved, or changes a clue.
    WrongSolution,
    /// It equals an earlier board, cell for cell.
    Duplicate(Origin),
    /// It is an earlier board in disguise.
    Equivalent(Origin),
    /// It is among the boards to keep out, exactly or in disguise.
    Leaked(Origin),
}

impl Finding {
    /// The word for this kind of finding in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Undecided(_) => "undecided",
            Self::WrongSolution => "wrong_solution",
            Self::Duplicate(_) => "duplicate",
            Self::Equivalent(_) => "equivalent",
            Self::Leaked(_) => "leaked",
        }
    }

    /// The record that is repeated, for a repeat or a leak.
    pub fn origin(&self) -> Option<&Origin> {
        match self {
            Self::Duplicate(origin) | Self::Equivalent(origin) | Self::Leaked(origin) => {
                Some(origin)
            }
            _ => None,
        }
    }
}

/// Names a record that was read earlier.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The name that its input was given.
    pub source: Arc<str>,
    /// Its number within that input, from 1.
    pub index: u64,
    /// Its line. Binary formats have none.
    pub line: Option<u64>,
}

/// How many records there were, and how many had each [`Finding`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the counts are named after the findings")]
pub struct Summary {
    pub boards: u64,
    /// The records with no finding.
    pub clean: u64,
    pub malformed: u64,
    pub invalid: u64,
    pub unsolvable: u64,
    pub multiple: u64,
    pub undecided: u64,
    pub wrong_solutions: u64,
    pub duplicates: u64,
    /// `None` if some board has no [canonical form](Board::canonical), so a disguise may be missed.
    pub equivalents: Option<u64>,
    pub leaked: u64,
    /// How many boards have each number of clues.
    pub clues: BTreeMap<usize, u64>,
}

/// An audit in progress, over any number of inputs.
pub struct Audit {
    solver: Solver,
    scan: Scan,
    seen: Index,
    kept_out: Option<Index>,
    /// Each input's name, and how many records came before it.
    sources: Vec<(Arc<str>, u64)>,
    records: u64,
    summary: Summary,
}

/// What can be worked out from one record alone.
struct Facts {
    findings: Vec<Finding>,
    packed: Option<Packed>,
    has_canonical_form: bool,
}

impl Facts {
    fn of(record: &Record) -> Self {
        let puzzle = record.puzzle().ok();
        let canonical = puzzle.and_then(|puzzle| puzzle.canonical().ok());
        let packed = puzzle.map(|puzzle| Packed::new(puzzle, canonical.as_ref()));
        Self { findings: Vec::new(), packed, has_canonical_form: canonical.is_some() }
    }
}

impl Audit {
    /// An audit that searches with `solver`, on so many `threads` or on every core.
    pub fn new(solver: Solver, threads: Option<NonZeroUsize>) -> Self {
        let (scan, summary) = (
            Scan { threads, screen: None },
            Summary { equivalents: Some(0), ..Summary::default() },
        );
        Self {
            solver,
            scan,
            seen: Index::default(),
            kept_out: None,
            sources: Vec::new(),
            records: 0,
            summary,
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
    /// As [`Reader::scan`], and if a record is malformed, since a leak could then be missed.
    pub fn keep_out(
        &mut self,
        name: &str,
        reader: Reader,
        mut progress: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (before, mut damage) = (self.start(name), None);
        let index = self.kept_out.get_or_insert_default();
        let judge = |records: &[Record]| {
            records.iter().map(|record| Some(Facts::of(record).packed)).collect()
        };
        reader.scan(self.scan, judge, |step| {
            for (record, packed) in &step.kept {
                self.records = before + record.index();
                match (record.puzzle(), packed) {
                    (Ok(puzzle), Some(packed)) => {
                        index.add(puzzle.rules(), packed, [self.records, line(record)]);
                    }
                    (puzzle, _) => {
                        let cause = puzzle.err().map(ToString::to_string).unwrap_or_default();
                        damage.get_or_insert(Error::at(
                            record.place(),
                            format!("a leak could be missed: {cause}"),
                        ));
                    }
                }
            }
            progress(step.kept.len())
        })?;
        damage.map_or(Ok(()), Err)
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
        let (before, solver, mut unsure) = (self.start(name), self.solver.clone(), None);
        reader.scan(
            self.scan,
            |records| examine(records, &solver),
            |step| {
                step.kept.into_iter().try_for_each(|(record, mut facts)| {
                    self.records = before + record.index();
                    if let (Ok(puzzle), Some(packed)) = (record.puzzle(), &facts.packed) {
                        self.compare(puzzle, packed, line(&record), &mut facts.findings);
                        if !facts.has_canonical_form {
                            self.summary.equivalents = None;
                            unsure.get_or_insert_with(|| record.place());
                        }
                    }
                    self.summary.count(&record, &facts.findings);
                    visit(&record, &facts.findings)
                })
            },
        )?;
        let message =
            format!("a leak in disguise could be missed: {}", sudoku_check::Error::NoCanonicalForm);
        unsure
            .filter(|_| self.kept_out.is_some())
            .map_or(Ok(()), |place| Err(Error::at(place, message)))
    }

    fn start(&mut self, name: &str) -> u64 {
        self.sources.push((name.into(), self.records));
        self.records
    }

    fn compare(&mut self, puzzle: &Board, packed: &Packed, line: u64, findings: &mut Vec<Finding>) {
        findings.extend(self.seen.add(puzzle.rules(), packed, [self.records, line]).map(|found| {
            match found {
                Match::Exact(origin) => Finding::Duplicate(self.origin(origin)),
                Match::Disguised(origin) => Finding::Equivalent(self.origin(origin)),
            }
        }));
        let leak = self.kept_out.as_ref().and_then(|index| index.find(puzzle.rules(), packed));
        findings.extend(leak.map(|(Match::Exact(origin) | Match::Disguised(origin))| {
            Finding::Leaked(self.origin(origin))
        }));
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

fn line(record: &Record) -> u64 {
    record.place().line().unwrap_or(0)
}

fn examine(records: &[Record], solver: &Solver) -> Vec<Option<Facts>> {
    let puzzles = records.iter().filter_map(|record| record.puzzle().ok()).map(|puzzle| &**puzzle);
    let mut reports = solver.check_many(puzzles, Require::Unique).into_iter();
    let facts = |record: &Record| {
        let mut facts = Facts::of(record);
        let Ok(puzzle) = record.puzzle() else {
            return Some(Facts { findings: vec![Finding::Malformed], ..facts });
        };
        facts.findings.extend(match reports.next().and_then(|report| report.search) {
            None => Some(Finding::Invalid),
            Some(Solutions::None) => Some(Finding::Unsolvable),
            Some(Solutions::Unique(_)) => None,
            Some(Solutions::Multiple(_)) => Some(Finding::Multiple),
            Some(Solutions::Undecided(limit)) => Some(Finding::Undecided(limit)),
        });
        let is_wrong =
            record.solution().is_some_and(|solution| solution.status_for(puzzle) != Status::Solved);
        facts.findings.extend(is_wrong.then_some(Finding::WrongSolution));
        Some(facts)
    };
    records.iter().map(facts).collect()
}

impl Summary {
    fn count(&mut self, record: &Record, findings: &[Finding]) {
        self.boards += 1;
        self.clean += u64::from(findings.is_empty());
        if let Ok(puzzle) = record.puzzle() {
            *self
                .clues
                .entry(puzzle.values().iter().filter(|&&value| value != 0).count())
                .or_default() += 1;
        }
        for finding in findings {
            match finding {
                Finding::Malformed => self.malformed += 1,
                Finding::Invalid => self.invalid += 1,
                Finding::Unsolvable => self.unsolvable += 1,
                Finding::Multiple => self.multiple += 1,
                Finding::Undecided(_) => self.undecided += 1,
                Finding::WrongSolution => self.wrong_solutions += 1,
                Finding::Duplicate(_) => self.duplicates += 1,
                Finding::Equivalent(_) => {
                    self.equivalents = self.equivalents.map(|count| count + 1)
                }
                Finding::Leaked(_) => self.leaked += 1,
            }
        }
    }

    /// Each count of findings, under its name in JSON.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, Option<u64>)> + use<> {
        [
            ("malformed", Some(self.malformed)),
            ("invalid", Some(self.invalid)),
            ("unsolvable", Some(self.unsolvable)),
            ("multiple", Some(self.multiple)),
            ("undecided", Some(self.undecided)),
            ("wrong_solutions", Some(self.wrong_solutions)),
            ("duplicates", Some(self.duplicates)),
            ("equivalents", self.equivalents),
            ("leaked", Some(self.leaked)),
        ]
        .into_iter()
    }
}
