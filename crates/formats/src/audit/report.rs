//! A finding with its record, in words and as fields.

use serde::{Serialize, Serializer};
use sudoku_check::{Board, Explanation, Rules};

use crate::audit::finding::{Finding, Origin};
use crate::base::error::escape;
use crate::base::hint::Hint;
use crate::report::advice;
use crate::report::diagnostic::Diagnostic;
use crate::report::evidence::Why;
use crate::report::fields::{Notation, Text, violations};
use crate::report::located::{Address, Located, Pointer};

/// One finding of an audit.
#[non_exhaustive]
pub struct FindingReport<'a> {
    /// The record that it is about.
    pub at: Located<'a>,
    /// What is wrong with it.
    pub finding: Finding,
    /// Why its puzzle has no solution, if that is the finding and the evidence is wanted.
    pub(crate) why: Option<Explanation>,
}

impl<'a> FindingReport<'a> {
    /// What people are told.
    pub fn diagnostic(&self) -> Diagnostic<'a> {
        let Self { at, ref why, .. } = *self;
        let plain = Diagnostic::malformed(at, "")
            .unwrap_or_else(|| Diagnostic::new(at, at.record.place(), self.sentence()));
        match at.record.puzzle().ok().zip(why.as_ref()) {
            Some((puzzle, why)) => plain.explained(puzzle, why),
            None => plain,
        }
    }

    /// The place that its diagnostic points at.
    pub fn pointer(&self) -> Option<Pointer> {
        let record = self.at.record;
        self.at.pointer(&record.place_of_damage().unwrap_or_else(|| record.place()))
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
        match &self.finding {
            Finding::Malformed | Finding::Invalid => first_violation(puzzle).unwrap_or_default(),
            Finding::Unsolvable => {
                puzzle.dead_end().map_or("it has no solution".into(), |end| end.describe(symbol))
            }
            Finding::Multiple => "it has more than one solution".into(),
            Finding::Undecided(limit) => limit.to_string(),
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
        let solution = match self.finding {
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

impl Origin {
    #[doc(hidden)]
    pub fn address(&self) -> Address<'_> {
        Address {
            source: &self.source,
            index: self.index,
            line: self.line,
            column: None,
            column_line: None,
        }
    }
}

impl Serialize for FindingReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            kind: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            board: Option<Text<&'a Board>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            repeats: Option<Address<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            message: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            hint: Option<Text<Hint>>,
            #[serde(flatten)]
            why: Option<Why>,
        }
        let (puzzle, origin) = (self.at.record.puzzle(), self.finding.origin());
        let fields = Fields {
            kind: self.finding.name(),
            board: puzzle.ok().map(|puzzle| Text(&**puzzle)),
            repeats: origin.map(Origin::address),
            message: origin.is_none().then(|| self.sentence()),
            hint: puzzle.map_or_else(|cause| cause.hint().cloned(), |_| self.hint()).map(Text),
            why: self.why.as_ref().map(|why| Why::new(why, Notation::Names)),
        };
        fields.serialize(serializer)
    }
}
