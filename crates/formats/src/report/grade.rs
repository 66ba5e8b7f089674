//! Is each answer right for its puzzle?

use std::convert::Infallible;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use sudoku_check::{Board, Cell, Grade, Solver, Verdict};

use crate::base::error::Fault;
use crate::base::fingerprint::Fingerprints;
use crate::base::hint::Hint;
use crate::base::labels::{Id, Sample};
use crate::base::record::{Answer, Malformed, Record, Written};
use crate::report::advice;
use crate::report::diagnostic::Diagnostic;
use crate::report::evidence::{self, noted};
use crate::report::fields::{Notation, NotedCell, Text, Violations};
use crate::report::located::{Located, Pointer};

/// What grades are grouped by. It parses from `@clues`, `@source`, or the name of a column.
#[derive(Clone, Debug)]
pub enum By {
    Clues,
    /// The file that has the answer.
    Source,
    Column(String),
}

impl By {
    pub(crate) fn column(&self) -> Option<&str> {
        if let Self::Column(name) = self { Some(name) } else { None }
    }
}

impl FromStr for By {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(match name {
            "@clues" => Self::Clues,
            "@source" => Self::Source,
            _ => Self::Column(name.into()),
        })
    }
}

/// What an answer has for each thing that grades are grouped by.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(pub Vec<String>);

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}

/// The part of grading that any thread can do.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub grade: Grade,
    /// The puzzle's fingerprint, unless it is malformed.
    pub puzzle: Option<u64>,
}

impl Score {
    /// The score of an `answer` to the puzzle of `record`.
    pub fn new(record: &Record, answer: Option<&Answer>) -> Self {
        let Ok(puzzle) = record.puzzle() else {
            return Self { grade: Grade::BAD_PUZZLE, puzzle: None };
        };
        let solution = record.solution().map(|solution| &solution.board);
        let fingerprint = Fingerprints::under(puzzle.rules()).of(puzzle.values());
        let grade = Answer::grade(answer, puzzle, solution);
        // By the rules that are not checked, it may be wrong.
        let is_unsure =
            grade.verdict == Verdict::Correct && record.unchecked_rules(answer).is_some();
        Self { grade: if is_unsure { Grade::BAD_PUZZLE } else { grade }, puzzle: Some(fingerprint) }
    }
}

/// A puzzle whose answer has been graded.
#[non_exhaustive]
pub struct Graded<'a> {
    pub at: Located<'a>,
    /// The record that holds the answer, which may be in another input.
    pub reply: Located<'a>,
    pub(crate) answer: Option<&'a Answer>,
    pub(crate) score: Score,
    pub(crate) sample: Option<Sample>,
    pub(crate) by: &'a [By],
    /// What finds the wrong entries, if those are wanted.
    pub(crate) explainer: Option<&'a Solver>,
}

impl<'a> Graded<'a> {
    /// For the answer that stands in one record with its puzzle.
    pub(crate) fn beside(
        at: Located<'a>,
        score: Score,
        by: &'a [By],
        explainer: Option<&'a Solver>,
    ) -> Self {
        Self {
            at,
            reply: at,
            answer: at.record.found_answer(),
            score,
            sample: at.record.sample(),
            by,
            explainer,
        }
    }

    pub fn passed(&self) -> bool {
        self.score.grade.verdict == Verdict::Correct
    }

    /// Why there is no verdict, if the puzzle may have rules that are not checked.
    pub(crate) fn unchecked_rules(&self) -> Option<Fault> {
        self.at.record.unchecked_rules(self.answer)
    }

    /// `None` if grades are not grouped, or the record is too damaged to show its group.
    pub(crate) fn group(&self) -> Option<Group> {
        let mut columns = self.at.record.groups().iter();
        let clues = |puzzle: &Written| puzzle.values().iter().filter(|&&value| value != 0).count();
        let label = |by: &By| match by {
            By::Clues => {
                Some(self.at.record.puzzle().map_or(String::new(), |it| clues(it).to_string()))
            }
            By::Source => Some(self.reply.source.into()),
            By::Column(_) => columns.next().map(ToString::to_string),
        };
        let labels: Vec<_> = self.by.iter().map(label).collect::<Option<_>>()?;
        (!labels.is_empty()).then_some(Group(labels))
    }

    /// What would likely mend the rules of a well-formed record.
    pub fn hint(&self) -> Option<Hint> {
        let answer = match self.score.grade.verdict {
            _ if self.unchecked_rules().is_some() => return Some(Hint::ignore_unchecked()),
            Verdict::BadPuzzle => None,
            Verdict::Invalid => Some(&self.answer?.written.board),
            _ => return None,
        };
        advice::for_broken_rules(self.at.record.puzzle().ok()?, answer, Board::is_valid)
    }

    pub fn report(&self, notation: Notation) -> AnswerReport<'a> {
        let (record, answer) = (self.at.record, self.answer.map(|answer| &answer.written.board));
        let (puzzle, cause) = (record.puzzle().ok().map(|p| &**p), record.puzzle().err());
        let report = AnswerReport::new(puzzle, answer, &self.score.grade, notation);
        AnswerReport {
            id: record.id().or(self.reply.record.id()),
            sample: self.sample.map(|sample| sample.number),
            message: cause.map(Text),
            found: report.answer.as_ref().and(self.answer).map(|answer| answer.found.name()),
            group: self.group(),
            mistakes: self.mistakes().map(|it| it.map(|cells| noted(&cells, notation))),
            reason: self.unchecked_rules().map(|fault| fault.message),
            unchecked: record.supplement().map(|_| record.unchecked()),
            hint: cause.and_then(Malformed::hint).cloned().or_else(|| self.hint()).map(Text),
            ..report
        }
    }

    /// The wrong entries of the answer, if there is one and those are wanted.
    fn mistakes(&self) -> Option<Option<Vec<Cell>>> {
        let (solver, puzzle) = self.explainer.zip(self.at.record.puzzle().ok())?;
        let answer = self.answer.filter(|_| self.score.grade.verdict > Verdict::NoAnswer)?;
        Some(evidence::mistakes(solver, puzzle, &answer.written))
    }

    /// The place that its first diagnostic points at, if that is in the puzzle's record.
    pub fn pointer(&self) -> Option<Pointer> {
        let place = match (self.score.grade.verdict, self.answer, self.at.record.puzzle()) {
            (Verdict::Correct, ..) => return None,
            (Verdict::BadPuzzle, ..) => self.fault().map(|mut it| it.messages.remove(0).place),
            _ if !std::ptr::eq(self.at.record, self.reply.record) => return None,
            (Verdict::Invalid | Verdict::ClueChanged, Some(answer), Ok(puzzle)) => {
                Diagnostic::first_violation(self.at, &answer.written, Some(puzzle))
            }
            _ => self.fault().map(|mut it| it.messages.remove(0).place),
        };
        self.at.pointer(&place?)
    }

    /// Why it is not correct.
    pub fn diagnostics(&self) -> Vec<Diagnostic<'a>> {
        let wrong = self.answer.zip(self.mistakes().flatten());
        let wrong = wrong
            .and_then(|(answer, it)| Diagnostic::mistakes(self.reply, "", &answer.written, it));
        self.fault().into_iter().chain(wrong).collect()
    }

    fn fault(&self) -> Option<Diagnostic<'a>> {
        let Self { at, reply, .. } = *self;
        let sample = self.sample.map(|sample| format!("sample {}", sample.number));
        let prefix = format!("in {}: ", sample.as_deref().unwrap_or("the answer"));
        let Ok(puzzle) = at.record.puzzle() else {
            return Diagnostic::malformed(at, "malformed: ");
        };
        match (self.score.grade.verdict, self.answer) {
            (Verdict::BadPuzzle, _) => {
                Diagnostic::violations(at, "in the puzzle: ", puzzle, puzzle, None)
            }
            (Verdict::NoAnswer, _) | (_, None) => {
                let prefix = sample.map_or("", |_| &prefix);
                let text =
                    format!("{prefix}no answer: found no whole {0}×{0} board", puzzle.size());
                Some(Diagnostic::new(reply, reply.record.place(), text))
            }
            (Verdict::Incomplete, Some(answer)) => {
                Diagnostic::blanks(reply, &prefix, &answer.written)
            }
            (_, Some(Answer { written, .. })) => {
                Diagnostic::violations(reply, &prefix, written, written, Some(puzzle))
            }
        }
    }
}

/// The fields of a graded answer.
#[derive(Serialize)]
#[non_exhaustive]
pub struct AnswerReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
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
    group: Option<Group>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Option<Vec<NotedCell>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unchecked: Option<&'a [String]>,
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
        let answer = answer.filter(|_| !matches!(verdict, Verdict::BadPuzzle | Verdict::NoAnswer));
        Self {
            id: None,
            sample: None,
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
            mistakes: None,
            reason: None,
            unchecked: None,
            hint: None,
        }
    }
}
