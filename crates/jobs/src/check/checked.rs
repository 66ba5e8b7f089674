//! A checked record, and what people are told of it.

use sudoku_check::{Board, Cell, Explanation, Limit, Report, Require, Solutions, Solver, Status};
use sudoku_check_formats::{Hint, WholePuzzle};

use crate::book::entry::Pairing;
use crate::check::outcome::Outcome;
use crate::report::diagnostic::Diagnostic;
use crate::report::fields::violations;
use crate::report::located::{Address, Located};
use crate::report::{advice, evidence};
use crate::settings::Settings;

/// A record that has been checked.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The record.
    pub at: Located,
    pub(super) outcome: Option<Box<Outcome>>,
    require: Require,
    solver: Solver,
    /// Whether to add the evidence that takes more searching.
    pub(super) explains: bool,
}

impl Checked {
    pub(super) fn new(at: Located, outcome: Option<Box<Outcome>>, settings: &Settings) -> Self {
        let &Settings { require, ref solver, explains, .. } = settings;
        Self { at, outcome, require, solver: solver.clone(), explains }
    }

    /// Whether it meets the [requirement](Settings::require), and any solution with it is right.
    pub fn passed(&self) -> bool {
        self.outcome.as_deref().is_some_and(Outcome::passed)
    }

    /// The puzzle that it is printed as the solution of, if it stands apart from that.
    pub fn pairing(&self) -> Option<&Pairing> {
        self.outcome.as_deref()?.pairing.as_deref()
    }

    /// All that its verdict rests on, unless it is malformed. A book's solution that fails comes
    /// with its puzzle.
    pub fn whole_puzzle(&self) -> Option<WholePuzzle> {
        let mut whole = WholePuzzle::of(&self.at.record)?;
        if let Some(pairing) = self.pairing().filter(|_| !self.passed()) {
            let filled = std::mem::replace(&mut whole.board, pairing.puzzle.clone());
            *(if pairing.is_state { &mut whole.entries } else { &mut whole.solution }) =
                Some(filled);
        }
        Some(whole)
    }

    /// The most that is known of a record that passed, in a word.
    pub fn merit(&self) -> &'static str {
        let unsearched = self.outcome.as_deref().filter(|outcome| outcome.puzzle.search.is_none());
        unsearched.map_or(self.require.name(), |outcome| {
            outcome.entries.unwrap_or(outcome.puzzle.status).name()
        })
    }

    pub(crate) fn limit(&self) -> Option<Limit> {
        self.outcome.as_deref()?.puzzle.limit()
    }

    /// Where it is, and if it failed, where its first diagnostic points.
    pub fn address(&self) -> Address<'_> {
        let (at, record) = (&self.at, &self.at.record);
        let report = self.outcome.as_deref().map(|outcome| &outcome.puzzle);
        let place = match (record.puzzle(), report) {
            _ if self.passed() => return at.address(None),
            (Ok(puzzle), Some(Report { status: Status::Invalid, .. })) => {
                Diagnostic::first_violation(
                    at,
                    puzzle,
                    self.pairing().and_then(|it| it.clues_for(puzzle)),
                )
            }
            (_, Some(Report { search: Some(Solutions::Multiple(_)), passed: false, .. })) => None,
            _ => self.faults(None).into_iter().flat_map(|it| it.messages).next().map(|it| it.place),
        };
        at.address(place.or_else(|| Some(record.place())))
    }

    /// Why the puzzle has no solution, if it has none. It takes many searches.
    pub(super) fn explanation(&self) -> Option<Explanation> {
        let has_none = self.outcome.as_deref()?.puzzle.search == Some(Solutions::None);
        self.solver.explain(self.at.record.puzzle().ok().filter(|_| has_none)?)
    }

    /// The wrong entries in one of the record's other boards, if those are wanted and can be found.
    pub(super) fn mistakes(&self, board: &Board) -> Option<Option<Vec<Cell>>> {
        let puzzle = self.at.record.puzzle().ok().filter(|_| self.explains)?;
        Some(evidence::mistakes(&self.solver, puzzle, board))
    }

    /// The solutions that were found: none, one or two.
    pub fn witnesses(&self) -> &[Board] {
        self.outcome
            .as_deref()
            .and_then(|outcome| outcome.puzzle.search.as_ref())
            .map_or(&[], Solutions::witnesses)
    }

    /// The first board that is wrong, or else the puzzle, drawn with the cells at fault marked: any
    /// `suspects`, or those that the report names.
    pub fn drawing(&self, suspects: Option<Vec<Cell>>) -> Option<String> {
        let (record, report) = (&self.at.record, &self.outcome.as_deref()?.puzzle);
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
        let (record, outcome) = (&self.at.record, self.outcome.as_deref()?);
        match outcome.puzzle.search {
            _ if outcome.is_unsure => Some(record.unchecked_rules(|_| true)?.cause().into()),
            Some(Solutions::None) => {
                let puzzle = record.puzzle().ok()?;
                Some(puzzle.dead_end()?.describe(|value| puzzle.symbol(value)))
            }
            _ => self.limit().map(|limit| limit.to_string()),
        }
    }

    /// What would likely make a well-formed record pass. A malformed one's cause has its own.
    pub fn hint(&self) -> Option<Hint> {
        let (record, outcome) = (&self.at.record, self.outcome.as_deref()?);
        if outcome.is_unsure {
            return record.unchecked_rules(|_| true)?.hint().cloned();
        }
        let is_invalid =
            outcome.puzzle.status == Status::Invalid && !record.puzzle().ok()?.is_valid();
        if !is_invalid && outcome.solution != Some(Status::Invalid) {
            return self.limit().and_then(advice::for_limit);
        }
        let passes = |puzzle: &Board| self.solver.check(puzzle, self.require).passed;
        advice::for_broken_rules(record.puzzle().ok()?, record.solution().map(|s| &**s), passes)
    }

    /// Why it failed, and if it explains, its wrong entries. There is none for a search that stopped
    /// short, which is no verdict. A board that `is_drawn` gets its suspects in any case.
    pub fn diagnostics(&self, is_drawn: bool) -> Vec<Diagnostic<'_>> {
        let mut all =
            self.faults((is_drawn || self.explains).then(|| self.explanation()).flatten());
        let record = &self.at.record;
        for (prefix, board) in [("", record.entries()), ("in the solution: ", record.solution())] {
            let wrong = board.and_then(|board| Some((board, self.mistakes(board)??)));
            all.extend(
                wrong.and_then(|(board, it)| Diagnostic::mistakes(&self.at, prefix, board, it)),
            );
        }
        all
    }

    fn faults(&self, why: Option<Explanation>) -> Vec<Diagnostic<'_>> {
        let at = &self.at;
        let (Ok(puzzle), Some(Outcome { puzzle: report, .. })) =
            (at.record.puzzle(), self.outcome.as_deref())
        else {
            return Diagnostic::malformed(at, "malformed: ").into_iter().collect();
        };
        let mut all = Vec::new();
        if self.outcome.as_ref().is_some_and(|outcome| outcome.is_unsure) {
            return all;
        }
        if let Some(pairing) = self.pairing().filter(|_| !report.passed) {
            all.extend(Diagnostic::wrong_solution(at, puzzle, pairing));
        } else if !report.passed {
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
            all.extend(Diagnostic::violations(
                at,
                "in the entries: ",
                entries,
                entries,
                Some(puzzle),
            ));
        }
        if let Some(solution) = at.record.solution() {
            let prefix = "in the solution: ";
            all.extend(Diagnostic::violations(at, prefix, solution, solution, Some(puzzle)));
            all.extend(Diagnostic::blanks(at, prefix, solution));
        }
        all
    }
}
