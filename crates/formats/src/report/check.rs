//! Is each board right?

use serde::Serialize;
use sudoku_check::{Board, Cell, Explanation, Limit, Report, Require, Solutions, Solver, Status};

use crate::base::hint::Hint;
use crate::base::place::Pos;
use crate::base::record::{CellPlaces, Content, Malformed, Record, Written};
use crate::base::symbol::Alphabet;
use crate::report::advice;
use crate::report::diagnostic::Diagnostic;
use crate::report::evidence::{self, Clue, Why, noted};
use crate::report::fields::{Notation, NotedCell, Text, Violations, violations};
use crate::report::located::{Located, Pointer};

/// How a well-formed record stands.
pub(crate) struct Outcome {
    puzzle: Report,
    solution: Option<Status>,
    entries: Option<Status>,
    /// Whether it gets no verdict, since it may have rules that are not checked.
    is_unsure: bool,
}

impl Outcome {
    /// What `then` makes of each record and its outcome, which a malformed one lacks. Outcomes are
    /// large, and an iterator would copy each several times.
    pub fn of_each<T>(
        records: &[Record],
        require: Require,
        solver: &Solver,
        mut then: impl FnMut(&Record, Option<Self>) -> T,
    ) -> Vec<T> {
        let puzzles = records.iter().filter_map(|record| Some(&**record.puzzle().ok()?));
        let mut reports = solver.check_many(puzzles, require).into_iter();
        let judge = |record: &Record| {
            let Ok(puzzle) = record.puzzle() else { return then(record, None) };
            let status = |board: &Written| board.status_for(puzzle);
            let (solution, entries) = (record.solution().map(status), record.entries().map(status));
            let is_unsure = record.supplement().is_some() && record.unchecked_rules(None).is_some();
            let outcome = |mut report: Report| {
                // A solver's finished grid is all entries, but for its clues.
                report.passed |= require == Require::Solved && entries == Some(Status::Solved);
                Self { puzzle: report, solution, entries, is_unsure }
            };
            then(record, reports.next().map(outcome))
        };
        records.iter().map(judge).collect()
    }

    pub fn report(&self) -> &Report {
        &self.puzzle
    }

    /// Whether the stored solution is none, or the entries break a rule.
    pub fn has_wrong_solution(&self) -> bool {
        self.solution.is_some_and(|status| status != Status::Solved)
            || self.entries == Some(Status::Invalid)
    }

    fn passed(&self) -> bool {
        self.puzzle.passed && !self.has_wrong_solution() && !self.is_unsure
    }
}

/// A record that is in no file, with its outcome.
pub struct Lone {
    record: Record,
    outcome: Option<Outcome>,
    require: Require,
}

impl Lone {
    pub fn check(record: Record, require: Require, solver: &Solver) -> Self {
        let outcome = Outcome::of_each(std::slice::from_ref(&record), require, solver, |_, it| it)
            .pop()
            .flatten();
        Self { record, outcome, require }
    }

    /// For a board that needed no reading.
    pub fn check_board(board: Board, require: Require, solver: &Solver) -> Self {
        let (alphabet, places) = (Alphabet::DIGITS, CellPlaces::At(Pos::START));
        Self::check(
            Content::from(Written { board, alphabet, places }).into_record(),
            require,
            solver,
        )
    }

    /// The `solver` tries any hint, and if it `explains`, finds the evidence.
    pub fn checked<'s>(&self, solver: &'s Solver, explains: bool) -> Checked<'_, 's> {
        let Self { ref record, ref outcome, require } = *self;
        let at = Located { source: "", record };
        Checked { at, outcome: outcome.as_ref(), require, solver, explains }
    }
}

/// A record that has been checked.
#[non_exhaustive]
pub struct Checked<'a, 's> {
    pub at: Located<'a>,
    pub(crate) outcome: Option<&'a Outcome>,
    pub(crate) require: Require,
    pub(crate) solver: &'s Solver,
    /// Whether to add the evidence that takes more searching.
    pub(crate) explains: bool,
}

impl<'a> Checked<'a, '_> {
    pub fn passed(&self) -> bool {
        self.outcome.is_some_and(Outcome::passed)
    }

    /// The most that is known of a record that passed, in a word.
    pub fn merit(&self) -> &'static str {
        let unsearched = self.outcome.filter(|outcome| outcome.puzzle.search.is_none());
        unsearched.map_or(self.require.name(), |outcome| {
            outcome.entries.unwrap_or(outcome.puzzle.status).name()
        })
    }

    pub(crate) fn limit(&self) -> Option<Limit> {
        self.outcome?.puzzle.limit()
    }

    /// The place that its first diagnostic points at, if it failed.
    pub fn pointer(&self) -> Option<Pointer> {
        let (at, record) = (self.at, self.at.record);
        let report = self.outcome.map(|outcome| &outcome.puzzle);
        let place = match (record.puzzle(), report) {
            _ if self.passed() => return None,
            (Ok(puzzle), Some(Report { status: Status::Invalid, .. })) => {
                Diagnostic::first_violation(at, puzzle, None)
            }
            (_, Some(Report { search: Some(Solutions::Multiple(_)), passed: false, .. })) => None,
            _ => self.faults(None).into_iter().flat_map(|it| it.messages).next().map(|it| it.place),
        };
        at.pointer(&place.unwrap_or_else(|| record.place()))
    }

    /// Why the puzzle has no solution, if it has none. It takes many searches.
    fn explanation(&self) -> Option<Explanation> {
        let has_none = self.outcome?.puzzle.search == Some(Solutions::None);
        self.solver.explain(self.at.record.puzzle().ok().filter(|_| has_none)?)
    }

    /// The wrong entries in one of the record's other boards, if those are wanted and can be found.
    fn mistakes(&self, board: &Board) -> Option<Option<Vec<Cell>>> {
        let puzzle = self.at.record.puzzle().ok().filter(|_| self.explains)?;
        Some(evidence::mistakes(self.solver, puzzle, board))
    }

    /// The solutions that were found: none, one or two.
    pub fn witnesses(&self) -> &'a [Board] {
        self.outcome
            .and_then(|outcome| outcome.puzzle.search.as_ref())
            .map_or(&[], Solutions::witnesses)
    }

    /// The first board that is wrong, or else the puzzle, drawn with the cells at fault marked: any
    /// `suspects`, or those that the report names.
    pub fn drawing(&self, suspects: Option<Vec<Cell>>) -> Option<String> {
        let (record, report) = (self.at.record, &self.outcome?.puzzle);
        let puzzle = record.puzzle().ok()?;
        let mut boards = [puzzle].into_iter().chain(record.entries()).chain(record.solution());
        let shown =
            boards.find(|board| board.status_for(puzzle) == Status::Invalid).unwrap_or(puzzle);
        let faults = || violations(shown, Some(puzzle)).flat_map(|each| each.cells()).collect();
        Some(
            shown
                .draw(&suspects.or(report.redundant.clone()).unwrap_or_else(faults), |value| value),
        )
    }

    /// Why there is no solution or no verdict, where that is known.
    pub fn reason(&self) -> Option<String> {
        let (record, outcome) = (self.at.record, self.outcome?);
        match outcome.puzzle.search {
            _ if outcome.is_unsure => Some(record.unchecked_rules(None)?.message.into()),
            Some(Solutions::None) => {
                let puzzle = record.puzzle().ok()?;
                Some(puzzle.dead_end()?.describe(|value| puzzle.symbol(value)))
            }
            _ => self.limit().map(|limit| limit.to_string()),
        }
    }

    /// What would likely make a well-formed record pass. A malformed one's cause has its own.
    pub fn hint(&self) -> Option<Hint> {
        let (record, outcome) = (self.at.record, self.outcome?);
        if outcome.is_unsure {
            return Some(Hint::ignore_unchecked());
        }
        if ![Some(outcome.puzzle.status), outcome.solution].contains(&Some(Status::Invalid)) {
            return self.limit().and_then(advice::for_limit);
        }
        let passes = |puzzle: &Board| self.solver.check(puzzle, self.require).passed;
        advice::for_broken_rules(record.puzzle().ok()?, record.solution().map(|s| &**s), passes)
    }

    pub fn report(&self, notation: Notation) -> BoardReport<'a> {
        let record = self.at.record;
        let (Ok(puzzle), Some(outcome)) = (record.puzzle(), self.outcome) else {
            let cause = record.puzzle().err();
            return BoardReport {
                status: "malformed",
                message: cause.map(Text),
                hint: cause.and_then(Malformed::hint).cloned().map(Text),
                ..BoardReport::default()
            };
        };
        let filled = |(filled, status): (&'a Written, Status)| {
            let board = (status == Status::Invalid).then_some(&**filled);
            let violations = Violations { board, puzzle: Some(puzzle), notation };
            let mistakes = self.mistakes(filled).map(|it| it.map(|cells| noted(&cells, notation)));
            FilledReport { board: Text(filled), status: status.name(), violations, mistakes }
        };
        BoardReport {
            passed: self.passed(),
            solution: record.solution().zip(outcome.solution).map(filled),
            entries: record.entries().zip(outcome.entries).map(filled),
            unchecked: record.supplement().map(|_| record.unchecked()),
            hint: self.hint().map(Text),
            reason: self.reason(),
            why: self
                .explains
                .then(|| self.explanation())
                .flatten()
                .map(|why| Why::new(&why, notation)),
            ..BoardReport::new(puzzle, &outcome.puzzle, notation)
        }
    }

    /// Why it failed, and if it explains, its wrong entries. There is none for a search that stopped
    /// short, which is no verdict. A board that `is_drawn` gets its suspects in any case.
    pub fn diagnostics(&self, is_drawn: bool) -> Vec<Diagnostic<'a>> {
        let mut all =
            self.faults((is_drawn || self.explains).then(|| self.explanation()).flatten());
        let record = self.at.record;
        for (prefix, board) in [("", record.entries()), ("in the solution: ", record.solution())] {
            let wrong = board.and_then(|board| Some((board, self.mistakes(board)??)));
            all.extend(
                wrong.and_then(|(board, it)| Diagnostic::mistakes(self.at, prefix, board, it)),
            );
        }
        all
    }

    fn faults(&self, why: Option<Explanation>) -> Vec<Diagnostic<'a>> {
        let at = self.at;
        let (Ok(puzzle), Some(Outcome { puzzle: report, .. })) = (at.record.puzzle(), self.outcome)
        else {
            return Diagnostic::malformed(at, "malformed: ").into_iter().collect();
        };
        let mut all = Vec::new();
        if !report.passed {
            all.extend(match (report.status, &report.search, &report.redundant) {
                (Status::Invalid, ..) => Diagnostic::violations(at, "", puzzle, puzzle, None),
                (.., Some(clues)) => Diagnostic::redundant(at, puzzle, clues),
                (_, Some(search), _) => Diagnostic::search(at, puzzle, search)
                    .map(|plain| why.iter().fold(plain, |plain, why| plain.explained(puzzle, why))),
                _ => Diagnostic::blanks(at, "", at.record.entries().unwrap_or(puzzle)),
            });
        }
        // They have every fault of the clues, which is told already.
        if let Some(entries) = at.record.entries().filter(|_| report.status != Status::Invalid) {
            all.extend(Diagnostic::violations(at, "in the entries: ", entries, entries, None));
        }
        if let Some(solution) = at.record.solution() {
            let prefix = "in the solution: ";
            all.extend(Diagnostic::violations(at, prefix, solution, solution, Some(puzzle)));
            all.extend(Diagnostic::blanks(at, prefix, solution));
        }
        all
    }
}

/// The fields of a checked board.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct BoardReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Text<&'a Board>>,
    status: &'static str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violations: Option<Violations<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<FilledReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<FilledReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unchecked: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witnesses: Option<Vec<Text<&'a Board>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distinguishing_clue: Option<Clue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redundant: Option<Vec<NotedCell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    why: Option<Why>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Text<&'a Malformed>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Text<Hint>>,
}

/// The fields of a stored solution, or of a solver's entries.
#[derive(Serialize)]
#[non_exhaustive]
pub struct FilledReport<'a> {
    board: Text<&'a Board>,
    status: &'static str,
    pub violations: Violations<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Option<Vec<NotedCell>>>,
}

impl<'a> BoardReport<'a> {
    pub fn suspects(&self) -> Option<Vec<Cell>> {
        Some(self.why.as_ref()?.suspects.as_ref()?.iter().map(|cell| cell.0).collect())
    }

    /// The fields of `board`, of which a solver gave this `report`.
    fn new(board: &'a Board, report: &'a Report, notation: Notation) -> Self {
        let invalid = (report.status == Status::Invalid).then_some(board);
        let search = report.search.as_ref();
        let multiple = search.filter(|search| matches!(search, Solutions::Multiple(_)));
        Self {
            size: Some(board.size()),
            board: Some(Text(board)),
            status: report.status.name(),
            passed: report.passed,
            violations: Some(Violations { board: invalid, puzzle: None, notation }),
            search: search.map(Solutions::name),
            witnesses: (if notation == Notation::Annotated { search } else { multiple })
                .map(|search| search.witnesses().iter().map(Text).collect()),
            distinguishing_clue: multiple
                .and_then(Solutions::distinguishing_clue)
                .map(|clue| Clue::new(clue, notation)),
            redundant: report.redundant.as_ref().map(|clues| noted(clues, notation)),
            ..Self::default()
        }
    }
}

#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckCounts {
    pub boards: u64,
    pub passed: u64,
    /// This includes the malformed and the undecided.
    pub failed: u64,
    pub malformed: u64,
    #[serde(skip)]
    pub undecided: u64,
}

impl CheckCounts {
    pub(crate) fn add_passed(&mut self, boards: u64) {
        self.boards += boards;
        self.passed += boards;
    }

    pub(crate) fn add(&mut self, checked: &Checked) {
        self.boards += 1;
        self.passed += u64::from(checked.passed());
        self.failed += u64::from(!checked.passed());
        self.malformed += u64::from(checked.outcome.is_none());
        let is_unsure = checked.outcome.is_some_and(|outcome| outcome.is_unsure);
        self.undecided += u64::from(is_unsure || checked.limit().is_some());
    }
}
