//! A finding with its record, in words and as fields.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use sudoku_check::{Board, Explanation, Rules};
use sudoku_check_formats::{Hint, escape};

use crate::audit::finding::{Finding, Origin};
use crate::book::entry::{Pairing, Partner};
use crate::report::advice;
use crate::report::diagnostic::Diagnostic;
use crate::report::evidence::Why;
use crate::report::fields::{Notation, Text, violations};
use crate::report::located::{Address, Located};
use crate::settings::Settings;

/// A record that has been audited.
#[derive(Debug)]
#[non_exhaustive]
pub struct Audited {
    /// The record.
    pub at: Located,
    /// What is wrong with it.
    pub findings: Vec<Finding>,
    /// Why its puzzle has no solution, if it has none and the evidence is wanted.
    why: Option<Box<Explanation>>,
    pairing: Option<Arc<Pairing>>,
}

impl Audited {
    pub(super) fn new(
        at: Located,
        findings: Vec<Finding>,
        pairing: Option<Arc<Pairing>>,
        settings: &Settings,
    ) -> Self {
        let explainer = settings.explainer().filter(|_| findings.contains(&Finding::Unsolvable));
        let why = explainer.and_then(|solver| solver.explain(at.record.puzzle().ok()?));
        Self { at, findings, why: why.map(Box::new), pairing }
    }

    /// Each finding with its evidence.
    pub fn reports(&self) -> impl Iterator<Item = FindingReport<'_>> {
        self.findings.iter().map(|finding| {
            let why = self.why.as_deref().filter(|_| *finding == Finding::Unsolvable);
            let pairing = self.pairing.as_deref().filter(|_| *finding == Finding::WrongSolution);
            FindingReport { at: &self.at, finding, why, pairing }
        })
    }
}

/// One finding of an audit, which serialises as the command's JSON has it.
#[non_exhaustive]
pub struct FindingReport<'a> {
    /// The record that it is about.
    pub at: &'a Located,
    /// What is wrong with it.
    pub finding: &'a Finding,
    why: Option<&'a Explanation>,
    pairing: Option<&'a Pairing>,
}

impl<'a> FindingReport<'a> {
    /// What people are told.
    pub fn diagnostic(&self) -> Diagnostic<'a> {
        let Self { at, why, .. } = *self;
        let plain = Diagnostic::malformed(at, "")
            .unwrap_or_else(|| Diagnostic::new(at, at.record.place(), self.sentence()));
        match at.record.puzzle().ok().zip(why) {
            Some((puzzle, why)) => plain.explained(puzzle, why),
            None => plain,
        }
    }

    /// Where its record is, and where its diagnostic points.
    pub fn address(&self) -> Address<'a> {
        let record = &self.at.record;
        self.at.address(record.place_of_damage().or_else(|| Some(record.place())))
    }

    /// The evidence, which is safe to print.
    fn sentence(&self) -> String {
        let puzzle = match self.at.record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(cause) => return cause.to_string(),
        };
        let symbol = |value| puzzle.symbol(value);
        let first_violation = |board: &Board| {
            violations(board, Some(puzzle)).next().map(|first| first.describe(symbol).to_string())
        };
        match self.finding {
            Finding::Malformed | Finding::Invalid => first_violation(puzzle).unwrap_or_default(),
            Finding::Unsolvable => {
                puzzle.dead_end().map_or("it has no solution".into(), |end| end.describe(symbol))
            }
            Finding::Multiple => "it has more than one solution".into(),
            Finding::Undecided(limit) => limit.to_string(),
            Finding::WrongSolution if self.pairing.is_some() => {
                let diagnostic =
                    self.pairing.and_then(|it| Diagnostic::wrong_solution(self.at, puzzle, it));
                diagnostic
                    .and_then(|it| it.messages.into_iter().next())
                    .map(|it| it.text)
                    .unwrap_or_default()
            }
            Finding::WrongSolution => {
                let mut boards =
                    self.at.record.solution().into_iter().chain(self.at.record.entries());
                let first = boards.find_map(|board| first_violation(board));
                first.unwrap_or("it has blanks".into())
            }
            Finding::Duplicate(origin) => format!("the same board as {}", name(origin)),
            Finding::Equivalent(origin) => format!("{} in disguise", name(origin)),
            Finding::Leaked(origin) => format!("also at {}, exactly or in disguise", name(origin)),
            Finding::SharedSolution(origin) if puzzle.size() == Rules::default().size() => {
                format!("it has the solution of {}, exactly or in disguise", name(origin))
            }
            Finding::SharedSolution(origin) => format!("it has the solution of {}", name(origin)),
        }
    }

    /// What would likely settle it, for a well-formed record.
    pub fn hint(&self) -> Option<Hint> {
        let solution = match *self.finding {
            Finding::Undecided(limit) => return advice::for_limit(limit),
            Finding::Invalid => None,
            Finding::WrongSolution => Some(&**self.at.record.solution()?),
            _ => return None,
        };
        advice::for_broken_rules(self.at.record.puzzle().ok()?, solution, Board::is_valid)
    }
}

fn name(origin: &Origin) -> String {
    match origin.line {
        Some(line) => format!("{}:{line}", escape(&origin.source)),
        None => format!("record {} of {}", origin.index, escape(&origin.source)),
    }
}

impl Serialize for FindingReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct FindingFields<'a> {
            kind: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            board: Option<Text<&'a Board>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            repeats: Option<&'a Origin>,
            #[serde(skip_serializing_if = "Option::is_none")]
            solves: Option<&'a Partner>,
            #[serde(skip_serializing_if = "Option::is_none")]
            fits: Option<&'a Partner>,
            #[serde(skip_serializing_if = "Option::is_none")]
            message: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            hint: Option<Text<Hint>>,
            #[serde(flatten)]
            why: Option<Why>,
        }
        let (puzzle, origin) = (self.at.record.puzzle(), self.finding.origin());
        let fields = FindingFields {
            kind: self.finding.name(),
            board: puzzle.ok().map(|puzzle| Text(&**puzzle)),
            repeats: origin,
            solves: self.pairing.map(|pairing| &pairing.solves),
            fits: self.pairing.and_then(|pairing| pairing.fits.as_ref()),
            message: origin.is_none().then(|| self.sentence()),
            hint: puzzle.map_or_else(|cause| cause.hint().cloned(), |_| self.hint()).map(Text),
            why: self.why.map(|why| Why::new(why, Notation::Names)),
        };
        fields.serialize(serializer)
    }
}
