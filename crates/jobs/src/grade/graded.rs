//! A graded answer, in words and as fields.

use serde::Serialize;
use sudoku_check::{Board, Cell, Grade, Solver, Verdict};
use sudoku_check_formats::{Answer, Error, Hint, Id, Record, Sample, Written};

use crate::check::outcome::may_have_several;
use crate::grade::by::{By, Group};
use crate::report::advice;
use crate::report::diagnostic::Diagnostic;
use crate::report::evidence::{self, noted};
use crate::report::fields::{Notation, NotedCell, Text, Violations};
use crate::report::located::{Address, Located};
use crate::settings::Settings;

/// Judges the answer of `record` by the rules, or by its stored solution where rules that are not
/// checked would leave no verdict.
pub(super) fn grade_of(record: &Record, solver: &Solver) -> Judgement {
    let Ok(puzzle) = record.puzzle() else {
        return Judgement { grade: Grade::BAD_PUZZLE, basis: Basis::Rules };
    };
    let solution = record.solution().map(|solution| &**solution);
    let mut grade = match record.found_answer() {
        Some(answer) if answer.has_strays => Grade::with_strays(puzzle, &answer.written, solution),
        answer => Grade::new(puzzle, answer.map(|answer| &*answer.written), solution),
    };
    let basis = match record.unchecked_rules(|puzzle| may_have_several(puzzle, solver)) {
        None => Basis::Rules,
        Some(_) if record.has_right_solution() => Basis::Stored,
        Some(_) => Basis::Unsure,
    };
    match (grade.verdict, basis) {
        (Verdict::Correct, Basis::Stored) if is_exact(record) == Some(false) => {
            grade.verdict = Verdict::Invalid
        }
        // By the rules that are not checked, it may be wrong.
        (Verdict::Correct, Basis::Unsure) => grade = Grade::BAD_PUZZLE,
        _ => {}
    }
    Judgement { grade, basis }
}

/// Whether the answer of `record` equals its stored solution, if it has one of those.
fn is_exact(record: &Record) -> Option<bool> {
    let solution = record.solution()?;
    Some(record.answer().is_some_and(|answer| answer.values() == solution.values()))
}

/// What a grade rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Basis {
    Rules,
    Stored,
    /// Rules that are not checked could overturn it.
    Unsure,
}

/// The part of grading that any thread can do.
#[derive(Clone, Copy)]
pub(super) struct Judgement {
    grade: Grade,
    basis: Basis,
}

/// A puzzle whose answer has been graded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Graded {
    /// The puzzle's record, with the answer.
    pub at: Located,
    /// The verdict and its counts.
    pub grade: Grade,
    basis: Basis,
    /// The answer's record, if that is in another input.
    reply: Option<Box<Located>>,
    pub(super) sample: Option<Sample>,
    /// `None` if grades are not grouped, or the record is too damaged to show its group.
    pub(super) group: Option<Group>,
    /// What finds the wrong entries, if those are wanted.
    explainer: Option<Solver>,
}

impl Graded {
    pub(super) fn new(
        at: Located,
        reply: Option<Located>,
        Judgement { grade, basis }: Judgement,
        settings: &Settings,
    ) -> Self {
        let origin = reply.as_ref().unwrap_or(&at);
        let mut columns = at.record.groups().iter();
        let clues = |puzzle: &Written| puzzle.values().iter().filter(|&&value| value != 0).count();
        let label = |by: &By| match by {
            By::Clues => Some(at.record.puzzle().map_or(String::new(), |it| clues(it).to_string())),
            By::Source => Some(origin.source.to_string()),
            By::Column(_) => columns.next().map(ToString::to_string),
        };
        let labels: Option<Vec<_>> = settings.by.iter().map(label).collect();
        let (group, sample) =
            (labels.filter(|labels| !labels.is_empty()).map(Group), origin.record.sample());
        Self {
            at,
            grade,
            basis,
            reply: reply.map(Box::new),
            sample,
            group,
            explainer: settings.explainer().cloned(),
        }
    }

    /// Whether the answer is correct.
    pub fn passed(&self) -> bool {
        self.grade.verdict == Verdict::Correct
    }

    /// Why there is no verdict, if rules that are not checked could overturn the grade.
    pub fn unchecked_rules(&self) -> Option<Error> {
        self.at.record.unchecked_rules(|_| true).filter(|_| self.basis == Basis::Unsure)
    }

    /// Whether the answer was held against the stored solution, since some rules are not checked.
    pub fn is_judged_by_stored(&self) -> bool {
        self.basis == Basis::Stored
    }

    /// Whether the answer equals the stored solution, if there is one.
    pub fn is_exact(&self) -> Option<bool> {
        is_exact(&self.at.record)
    }

    /// The record that holds the answer, which may be in another input than the puzzle.
    pub fn reply(&self) -> &Located {
        self.reply.as_deref().unwrap_or(&self.at)
    }

    /// The board that was graded, if the puzzle is good and the reply has one.
    pub fn answer(&self) -> Option<&Board> {
        let has_answer = !matches!(self.grade.verdict, Verdict::BadPuzzle | Verdict::NoAnswer);
        self.at.record.answer().filter(|_| has_answer).map(|answer| &**answer)
    }

    /// Whether the answer has every clue in its place. An erased one breaks no rule.
    pub fn keeps_clues(&self) -> bool {
        self.at.record.puzzle().ok().zip(self.answer()).is_some_and(|(puzzle, answer)| {
            let cells = puzzle.values().iter().zip(answer.values());
            cells.fold(true, |all, (&clue, &value)| all & ((clue == 0) | (clue == value)))
        })
    }

    /// What would likely mend the rules of a well-formed record.
    pub fn hint(&self) -> Option<Hint> {
        let answer = match (self.unchecked_rules(), self.grade.verdict) {
            (Some(error), _) => return error.hint().cloned(),
            (_, Verdict::BadPuzzle) => None,
            (_, Verdict::Invalid) if self.basis == Basis::Rules => Some(self.answer()?),
            _ => return None,
        };
        advice::for_broken_rules(self.at.record.puzzle().ok()?, answer, Board::is_valid)
    }

    /// Its fields. With [evidence](Settings::explains), this searches.
    pub fn report(&self, notation: Notation) -> AnswerReport<'_> {
        let (record, answer, style) = (&self.at.record, self.answer(), notation.style());
        let (puzzle, damage) = (record.puzzle().ok().map(|it| &**it), record.puzzle().err());
        let Grade { verdict, blanks, filled, conflicts, matching, .. } = self.grade;
        let hint = damage.and_then(|damage| damage.hint().cloned()).or_else(|| self.hint());
        AnswerReport {
            id: record.id().or(self.reply().record.id()),
            sample: self.sample.map(|sample| sample.number),
            verdict: verdict.name(),
            passed: self.passed(),
            judged: self.is_judged_by_stored().then_some("stored"),
            violations: Violations { board: answer.or(puzzle), puzzle, notation },
            message: damage.map(|damage| damage.worded(style)),
            found: answer.and(record.found_answer()).map(|answer| answer.found.name()),
            answer: answer.map(Text),
            blanks,
            filled,
            conflicts,
            matching,
            group: self.group.as_ref(),
            mistakes: self.mistakes().map(|it| it.map(|cells| noted(&cells, notation))),
            reason: self.unchecked_rules().map(|error| error.cause().into()),
            unchecked: record.lists_unchecked().then(|| record.unchecked()),
            hint: hint.map(|hint| hint.worded(style)),
        }
    }

    /// The wrong entries of the answer, if there is one and those are wanted.
    fn mistakes(&self) -> Option<Option<Vec<Cell>>> {
        Some(evidence::mistakes(
            self.explainer.as_ref()?,
            self.at.record.puzzle().ok()?,
            self.answer()?,
        ))
    }

    /// Where its puzzle is, and where its first diagnostic points, if that is in the same record.
    pub fn address(&self) -> Address<'_> {
        let record = &self.at.record;
        self.at.address(match (self.grade.verdict, record.answer(), record.puzzle()) {
            (Verdict::Correct, ..) => None,
            (verdict, ..) if verdict != Verdict::BadPuzzle && self.reply.is_some() => None,
            (Verdict::Invalid | Verdict::ClueChanged, Some(answer), Ok(puzzle))
                if self.basis == Basis::Rules =>
            {
                Diagnostic::first_violation(&self.at, answer, Some(puzzle))
            }
            _ => self.fault().map(|mut it| it.messages.remove(0).place),
        })
    }

    /// Why it is not correct.
    pub fn diagnostics(&self) -> Vec<Diagnostic<'_>> {
        let wrong = self.at.record.answer().zip(self.mistakes().flatten());
        let wrong =
            wrong.and_then(|(answer, it)| Diagnostic::mistakes(self.reply(), "", answer, it));
        self.fault().into_iter().chain(wrong).collect()
    }

    fn fault(&self) -> Option<Diagnostic<'_>> {
        let (at, reply) = (&self.at, self.reply());
        let sample = self.sample.map(|sample| format!("sample {}", sample.number));
        let prefix = format!("in {}: ", sample.as_deref().unwrap_or("the answer"));
        let Ok(puzzle) = at.record.puzzle() else {
            return Diagnostic::malformed(at, "malformed: ");
        };
        match (self.grade.verdict, at.record.found_answer()) {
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
            (Verdict::Invalid, Some(Answer { written, .. })) if self.is_judged_by_stored() => {
                let solution = at.record.solution()?;
                let differing = written.changed_clues(solution).flat_map(|it| it.cells());
                Diagnostic::mistakes(
                    reply,
                    &format!("{prefix}by the stored solution, "),
                    written,
                    differing.collect(),
                )
            }
            (_, Some(Answer { written, .. })) => {
                Diagnostic::violations(reply, &prefix, written, written, Some(puzzle))
            }
        }
    }
}

/// The fields of a graded answer, which serialise as the command's JSON has them.
#[derive(Serialize)]
#[non_exhaustive]
pub struct AnswerReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
    verdict: &'static str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    judged: Option<&'static str>,
    /// The answer's, or with none, the puzzle's.
    pub violations: Violations<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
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
    group: Option<&'a Group>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Option<Vec<NotedCell>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unchecked: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}
