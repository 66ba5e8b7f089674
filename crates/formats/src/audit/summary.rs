//! The counts of an audit.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::audit::finding::Finding;
use crate::base::bytes;
use crate::base::record::Record;

/// How many records there were, and how many had each [`Finding`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the counts are named after the findings")]
pub struct Summary {
    pub boards: u64,
    /// The records with no finding, and no sign of rules that are not checked.
    pub clean: u64,
    pub malformed: u64,
    pub invalid: u64,
    pub unsolvable: u64,
    pub multiple: u64,
    pub undecided: u64,
    pub wrong_solutions: u64,
    pub duplicates: u64,
    /// `None` if some board has no [canonical form](sudoku_check::Board::canonical), so a disguise may be missed.
    pub equivalents: Option<u64>,
    pub leaked: u64,
    /// The records that are not leaked, but have the solution of a board to keep out, whether or
    /// not that [is a finding](super::Leaks). `None` if no boards are kept out.
    pub shared_solutions: Option<u64>,
    /// How many boards have each number of clues.
    pub clues: BTreeMap<usize, u64>,
}

impl Summary {
    pub(super) fn count(&mut self, record: &Record, findings: &[Finding]) {
        self.boards += 1;
        self.clean += u64::from(findings.is_empty() && record.unchecked_rules(None).is_none());
        if let Ok(puzzle) = record.puzzle() {
            *self.clues.entry(bytes::count(puzzle.values(), |value| value != 0)).or_default() += 1;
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
                // The audit counts these, since they are not always findings.
                Finding::SharedSolution(_) => {}
            }
        }
    }

    /// Each count of findings, under its name in JSON. `shared_solutions` is not among them.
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

/// It has the counts of the command's JSON.
impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("boards", &self.boards)?;
        self.counts().try_for_each(|(name, count)| map.serialize_entry(name, &count))?;
        if let Some(count) = self.shared_solutions {
            map.serialize_entry("shared_solutions", &count)?;
        }
        map.serialize_entry("clean", &self.clean)?;
        map.serialize_entry("clues", &self.clues)?;
        if self.equivalents.is_none() {
            map.serialize_entry("message", &sudoku_check::Error::NoCanonicalForm.to_string())?;
        }
        map.end()
    }
}
