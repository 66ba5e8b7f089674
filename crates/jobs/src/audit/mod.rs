//! Is this data set clean?

mod auditor;
pub(crate) mod counts;
mod facts;
pub(crate) mod finding;
mod index;
mod invariant;
mod kept_out;
pub(crate) mod leaks;
pub(crate) mod report;
mod solved;
mod table;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sudoku_check::Solver;
use sudoku_check_formats::{Input, Record, Role, Sieve};

use crate::book::entry::Pairing;
use crate::book::scan::BoardJob;

use crate::driver::Driver;
use crate::event::Event;
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::settings::Settings;
use auditor::Auditor;
use counts::{AuditCounts, FileCount, Sides};
use facts::Facts;
use finding::Finding;
use leaks::Leaks;
use report::Audited;

/// Audits `inputs` as one data set for bad puzzles and repeats, and for leaks of the boards in
/// `against`. Every record gets a result, with any findings.
///
/// ```
/// use std::ops::ControlFlow;
/// use sudoku_check_jobs::{Input, Settings, audit};
///
/// let train = Input::Board("1234341221434...\n".into());
/// let test = Input::Board("2134342112434...\n".into());
/// let summary = audit(&[test], &[train], &Settings::default(), |_| ControlFlow::Continue(()));
/// assert_eq!(summary.counts.leaked, 1);
/// ```
pub fn audit(
    inputs: &[Input],
    against: &[Input],
    settings: &Settings,
    mut hear: impl FnMut(Event<Audited>) -> ControlFlow<()>,
) -> Summary<AuditCounts> {
    let mut driver = Driver::new(settings, &mut hear);
    let (mut auditor, mut files) =
        (Auditor::new(Arc::clone(&driver.pool), settings.leaks), Sides::default());
    let (solver, options) = (&settings.solver, settings.options_for(Role::BOARDS));
    let mark =
        |records: &[Record]| Facts::marked(records, solver, settings.leaks).map(Some).collect();
    for input in against {
        driver.each_file(input, settings.selection(&options), |driver, source, reader| {
            auditor.start_keeping_out(source);
            let mut boards = 0;
            let read = driver.scan(reader, sketching(true), mark, |_, step| {
                boards += step.kept.len();
                auditor.keep(&step.kept);
            });
            files.against.extend(FileCount::unless_empty(source, boards));
            read.and(auditor.doubt())
        });
    }

    let leaks = auditor.keeps_out().then_some(settings.leaks);
    let sieve = sketching(!settings.keeps_columns);
    let job = Examine { solver, leaks, sieve, is_repetitive: AtomicBool::new(false) };
    let options = match settings.keeps_columns {
        true => settings.options_for(&[
            Role::Puzzle,
            Role::Solution,
            Role::Spare,
            Role::Title,
            Role::Unused,
        ]),
        false => options,
    };
    let paired =
        driver.each_board(inputs, settings.selection(&options), &job, |driver, source, step| {
            if !step.kept.is_empty() && auditor.start(source) {
                files.inputs.push(FileCount { source: source.to_string(), boards: 0 });
            }
            files
                .inputs
                .last_mut()
                .into_iter()
                .for_each(|file| file.boards += step.kept.len() as u64);
            job.is_repetitive.store(auditor.prepare(&step.kept) * 2 > step.kept.len(), Relaxed);
            let had_doubt = auditor.doubt().is_err();
            let result = |(record, facts): (Record, Facts)| {
                let findings = auditor.add(&record, &facts);
                let at = Located::new(source, record);
                if let Some(&Finding::Undecided(limit)) = findings.first() {
                    driver.undecided(&at, limit);
                }
                if facts.is_unsure {
                    driver.unsure(&at);
                }
                Audited::new(at, findings, facts.pairing, settings)
            };
            let results = step.kept.into_iter().map(result).collect();
            driver.report(results);
            if let Some(error) = auditor.doubt().err().filter(|_| !had_doubt) {
                driver.trouble(Some(source), error);
            }
        });
    let mut counts = AuditCounts { paired, ..auditor.counts };
    counts.files = (!against.is_empty()).then_some(files);
    let AuditCounts { boards, clean, .. } = counts;
    driver.finish(counts, boards, clean)
}

/// A finding points at its record, and at no cell of it, so a sketch is enough.
fn sketching(allows_sketches: bool) -> Sieve {
    Sieve { allows_sketches, ..Sieve::default() }
}

/// The part of an audit that any thread can do.
struct Examine<'a> {
    solver: &'a Solver,
    leaks: Option<Leaks>,
    sieve: Sieve,
    /// Whether most of the latest puzzles needed a canonical form. Those of the next are then worked
    /// out as they are read, so that no thread waits. It changes no result.
    is_repetitive: AtomicBool,
}

impl BoardJob for Examine<'_> {
    type Verdict = Facts;

    fn sieve(&self) -> Sieve {
        self.sieve.clone()
    }

    fn judge(&self, records: &[Record], pairings: &[Option<Arc<Pairing>>]) -> Vec<Option<Facts>> {
        let may_repeat = self.is_repetitive.load(Relaxed);
        Facts::examined(records, pairings, self.solver, self.leaks, may_repeat)
            .into_iter()
            .map(Some)
            .collect()
    }
}
