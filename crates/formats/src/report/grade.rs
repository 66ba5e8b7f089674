//! Is each answer right for its puzzle?

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use sudoku_check::{Board, Grade, Verdict};

use crate::base::hint::Hint;
use crate::base::record::{Malformed, Record, Written};
use crate::report::advice;
use crate::report::diagnostic::Diagnostic;
use crate::report::fields::{Notation, Text, Violations};
use crate::report::located::Located;

/// An answer, and where it is written.
#[derive(Clone, Copy)]
pub(crate) struct Answer<'a> {
    pub at: Located<'a>,
    pub written: &'a Written,
    /// What is written, under the puzzle's rules.
    pub board: &'a Board,
}

impl<'a> Answer<'a> {
    /// The answer that stands in one record with its puzzle.
    pub fn beside(at: Located<'a>) -> Option<Self> {
        at.record.answer().map(|written| Self { at, written, board: written })
    }
}

/// A puzzle whose answer has been graded.
#[non_exhaustive]
pub struct Graded<'a> {
    pub at: Located<'a>,
    pub(crate) answer: Option<Answer<'a>>,
    pub(crate) grade: Grade,
}

impl<'a> Graded<'a> {
    pub(crate) fn new(at: Located<'a>, answer: Option<Answer<'a>>) -> Self {
        let solution = at.record.solution().map(|solution| &**solution);
        let grade = at.record.puzzle().map_or(Grade::BAD_PUZZLE, |puzzle| {
            Grade::new(puzzle, answer.map(|answer| answer.board), solution)
        });
        Self { at, answer, grade }
    }

    pub fn passed(&self) -> bool {
        self.grade.verdict == Verdict::Correct
    }

    /// The record that holds the answer, which may be in another input.
    pub fn place_of_answer(&self) -> Located<'a> {
        self.answer.map_or(self.at, |answer| answer.at)
    }

    /// What would likely mend the rules of a well-formed record.
    pub fn hint(&self) -> Option<Hint> {
        let answer = match self.grade.verdict {
            Verdict::BadPuzzle => None,
            Verdict::Invalid => Some(self.answer?.board),
            _ => return None,
        };
        advice::for_broken_rules(self.at.record.puzzle().ok()?, answer, Board::is_valid)
    }

    pub fn report(&self, notation: Notation) -> AnswerReport<'a> {
        let (record, answer) = (self.at.record, self.answer.map(|answer| answer.board));
        let (puzzle, cause) = (record.puzzle().ok().map(|p| &**p), record.puzzle().err());
        AnswerReport {
            message: cause.map(Text),
            found: record.found_answer().map(|answer| answer.found.name()),
            group: record.group(),
            hint: cause.and_then(Malformed::hint).cloned().or_else(|| self.hint()).map(Text),
            ..AnswerReport::new(puzzle, answer, &self.grade, notation)
        }
    }

    /// Why it is not correct.
    pub fn diagnostic(&self) -> Option<Diagnostic<'a>> {
        let (at, prefix) = (self.at, "in the answer: ");
        let Ok(puzzle) = at.record.puzzle() else { return Diagnostic::malformed(at) };
        match (self.grade.verdict, self.answer) {
            (Verdict::BadPuzzle, _) => {
                Diagnostic::violations(at, "in the puzzle: ", puzzle, puzzle, None)
            }
            (Verdict::NoAnswer, _) | (_, None) => {
                let text = format!("no answer: found no whole {0}×{0} board", puzzle.size());
                Some(Diagnostic::new(at, at.record.place(), text))
            }
            (Verdict::Incomplete, Some(answer)) => {
                Diagnostic::blanks(answer.at, prefix, answer.written)
            }
            (_, Some(Answer { at, written, board })) => {
                Diagnostic::violations(at, prefix, written, board, Some(puzzle))
            }
        }
    }
}

/// The fields of a graded answer.
#[derive(Serialize)]
#[non_exhaustive]
pub struct AnswerReport<'a> {
    verdict: &'static str,
    passed: bool,
    pub violations: Violations<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Text<&'a Malformed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Text<&'a Board>>,
    blanks: usize,
    filled: usize,
    conflicts: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    matching: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Text<Hint>>,
}

impl<'a> AnswerReport<'a> {
    /// The fields of the `grade` of an `answer`. A malformed `puzzle` is `None`.
    pub fn new(
        puzzle: Option<&'a Board>,
        answer: Option<&'a Board>,
        grade: &Grade,
        notation: Notation,
    ) -> Self {
        let &Grade { verdict, blanks, filled, conflicts, matching, .. } = grade;
        let answer = answer.filter(|_| verdict != Verdict::BadPuzzle);
        Self {
            verdict: verdict.name(),
            passed: verdict == Verdict::Correct,
            violations: Violations { board: answer.or(puzzle), puzzle, notation },
            message: None,
            found: None,
            answer: answer.map(Text),
            blanks,
            filled,
            conflicts,
            matching,
            group: None,
            hint: None,
        }
    }
}

/// How many answers got each verdict.
#[derive(Debug, Default)]
pub struct VerdictCounts([u64; Self::ORDER.len()]);

impl VerdictCounts {
    /// The order of the summary.
    pub const ORDER: [Verdict; 6] = [
        Verdict::Correct,
        Verdict::NoAnswer,
        Verdict::ClueChanged,
        Verdict::Invalid,
        Verdict::Incomplete,
        Verdict::BadPuzzle,
    ];

    pub fn of(&self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    pub fn answers(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn accuracy(&self) -> f64 {
        self.of(Verdict::Correct) as f64 / self.answers().max(1) as f64
    }
}

impl Serialize for VerdictCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("answers", &self.answers())?;
        for verdict in Self::ORDER {
            map.serialize_entry(verdict.name(), &self.of(verdict))?;
        }
        map.serialize_entry("accuracy", &self.accuracy())?;
        map.end()
    }
}

#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct GradeCounts {
    #[serde(flatten)]
    pub total: VerdictCounts,
    /// `None` unless the records are grouped.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_list")]
    pub groups: Option<BTreeMap<String, VerdictCounts>>,
}

impl GradeCounts {
    pub(crate) fn add_correct(&mut self, answers: u64) {
        self.total.0[Verdict::Correct as usize] += answers;
    }

    pub(crate) fn add(&mut self, record: &Record, verdict: Verdict) {
        self.total.0[verdict as usize] += 1;
        if let Some((groups, group)) = self.groups.as_mut().zip(record.group()) {
            groups.entry(group.into()).or_default().0[verdict as usize] += 1;
        }
    }
}

fn as_list<S: Serializer>(
    groups: &Option<BTreeMap<String, VerdictCounts>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Group<'a> {
        group: &'a str,
        #[serde(flatten)]
        counts: &'a VerdictCounts,
    }
    serializer.collect_seq(groups.iter().flatten().map(|(group, counts)| Group { group, counts }))
}
