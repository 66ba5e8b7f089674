//! The counts of an audit.

use std::collections::BTreeMap;

use serde::Serialize;
use sudoku_check_formats::Record;

use crate::audit::finding::Finding;
use crate::report::summary::is_zero;

/// How many records there were, and how many had each [`Finding`].
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct AuditCounts {
    /// Every record.
    pub boards: u64,
    /// Those that are no board.
    pub malformed: u64,
    /// Those that break a rule.
    pub invalid: u64,
    /// Those with no solution.
    pub unsolvable: u64,
    /// Those with several.
    pub multiple: u64,
    /// Those whose search stopped short.
    pub undecided: u64,
    /// Those whose stored solution is wrong, or that are the wrong solution for their puzzle.
    pub wrong_solutions: u64,
    /// The solutions that stand apart from their puzzles, and were checked against them.
    pub paired: u64,
    /// Those that equal an earlier one.
    pub duplicates: u64,
    /// Those that are an earlier one in disguise. `None` if some board has no
    /// [canonical form](sudoku_check::Board::canonical), so that a disguise may be missed.
    pub equivalents: Option<u64>,
    /// Those that are among the boards to keep out.
    pub leaked: u64,
    /// Those that are not leaked, but have the solution of a board to keep out, whether or not that
    /// [is a finding](crate::Leaks). `None` if no boards are kept out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_solutions: Option<u64>,
    /// How many of those are no finding.
    #[serde(skip)]
    pub excused_solutions: u64,
    /// Those with no finding, and no sign of rules that are not checked.
    pub clean: u64,
    /// How many boards have each number of clues.
    pub clues: BTreeMap<usize, u64>,
    /// Why the equivalents are not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The records, on either side, whose solution was not compared, since its search stopped short.
    #[serde(skip_serializing_if = "is_zero")]
    pub uncompared_solutions: u64,
    /// What was compared, if boards are kept out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Sides>,
}

impl AuditCounts {
    pub(super) fn new() -> Self {
        Self { equivalents: Some(0), ..Self::default() }
    }

    pub(super) fn lose_equivalents(&mut self) {
        if self.equivalents.take().is_some() {
            self.message = Some(sudoku_check::Error::NoCanonicalForm.to_string());
        }
    }

    pub(super) fn count(&mut self, record: &Record, findings: &[Finding]) {
        self.boards += 1;
        if let Ok(puzzle) = record.puzzle() {
            // Counts that fit a byte vectorise best.
            let chunks = puzzle.values().chunks(u8::MAX.into());
            let clues =
                chunks.map(|values| values.iter().map(|&value| u8::from(value != 0)).sum::<u8>());
            *self.clues.entry(clues.map(usize::from).sum()).or_default() += 1;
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
                // The auditor counts these, since they are not always findings.
                Finding::SharedSolution(_) => {}
            }
        }
    }

    /// Each count of findings, under its name in JSON. `shared_solutions` is not among them.
    pub fn findings(&self) -> [(&'static str, Option<u64>); 9] {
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
    }
}

/// The files with boards on each side of an audit, in the order that they were read.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Sides {
    /// Those that were audited.
    pub inputs: Vec<FileCount>,
    /// Those whose boards were kept out.
    pub against: Vec<FileCount>,
}

/// A file that was read.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct FileCount {
    /// Its name in reports.
    pub source: String,
    /// How many records it gave, the malformed too.
    pub boards: u64,
}

impl FileCount {
    pub(super) fn unless_empty(source: &str, boards: usize) -> Option<Self> {
        (boards > 0).then(|| Self { source: source.into(), boards: boards as u64 })
    }
}
