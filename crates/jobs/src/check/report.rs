//! A checked record as fields.

use serde::Serialize;
use sudoku_check::{Board, Cell, Solutions, Status};
use sudoku_check_formats::Written;

use crate::book::entry::Partner;
use crate::check::checked::Checked;
use crate::report::evidence::{Clue, Why, noted};
use crate::report::fields::{Notation, NotedCell, Text, Violations};

/// The fields of a checked board, which serialise as the command's JSON has them.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct BoardReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Text<&'a Board>>,
    status: &'static str,
    passed: bool,
    /// The puzzle's, unless it is malformed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violations: Option<Violations<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solves: Option<&'a Partner>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fits: Option<&'a Partner>,
    /// The stored solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<FilledReport<'a>>,
    /// The clues with a solver's entries.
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
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

/// The fields of a stored solution, or of a solver's entries.
#[derive(Serialize)]
#[non_exhaustive]
pub struct FilledReport<'a> {
    board: Text<&'a Board>,
    status: &'static str,
    /// The clues that it changes, and the rules that it breaks.
    pub violations: Violations<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Option<Vec<NotedCell>>>,
}

impl BoardReport<'_> {
    /// The clues without any one of which there is a solution, if those were sought and found.
    pub fn suspects(&self) -> Option<Vec<Cell>> {
        Some(self.why.as_ref()?.suspects.as_ref()?.iter().map(|cell| cell.0).collect())
    }
}

impl Checked {
    /// Its fields. With [evidence](crate::Settings::explains), this searches.
    pub fn report<'a>(&'a self, notation: Notation) -> BoardReport<'a> {
        let (record, style) = (&self.at.record, notation.style());
        let (Ok(puzzle), Some(outcome)) = (record.puzzle(), &self.outcome) else {
            let damage = record.puzzle().err();
            return BoardReport {
                status: "malformed",
                message: damage.map(|damage| damage.worded(style)),
                hint: damage.and_then(|damage| Some(damage.hint()?.worded(style))),
                ..BoardReport::default()
            };
        };
        let violations = |board: &'a Board, status, puzzle| Violations {
            board: (status == Status::Invalid).then_some(board),
            puzzle,
            notation,
        };
        let filled = |(board, status): (&'a Written, Status)| FilledReport {
            board: Text(board),
            status: status.name(),
            violations: violations(board, status, Some(puzzle)),
            mistakes: self.mistakes(board).map(|it| it.map(|cells| noted(&cells, notation))),
        };
        let (status, search) = (outcome.puzzle.status, outcome.puzzle.search.as_ref());
        let multiple = search.filter(|search| matches!(search, Solutions::Multiple(_)));
        BoardReport {
            size: Some(puzzle.size()),
            board: Some(Text(puzzle)),
            status: status.name(),
            passed: self.passed(),
            violations: Some(violations(
                puzzle,
                status,
                self.pairing().and_then(|it| it.clues_for(puzzle)),
            )),
            solves: self.pairing().map(|pairing| &pairing.solves),
            fits: self.pairing().and_then(|pairing| pairing.fits.as_ref()),
            solution: record.solution().zip(outcome.solution).map(filled),
            entries: record.entries().zip(outcome.entries).map(filled),
            unchecked: record.lists_unchecked().then(|| record.unchecked()),
            search: search.map(Solutions::name),
            witnesses: (if notation == Notation::Annotated { search } else { multiple })
                .map(|search| search.witnesses().iter().map(Text).collect()),
            distinguishing_clue: multiple
                .and_then(Solutions::distinguishing_clue)
                .map(|clue| Clue::new(clue, notation)),
            redundant: outcome.puzzle.redundant.as_ref().map(|clues| noted(clues, notation)),
            reason: self.reason(),
            why: self
                .explains
                .then(|| self.explanation())
                .flatten()
                .map(|why| Why::new(&why, notation)),
            message: None,
            hint: self.hint().map(|hint| hint.worded(style)),
        }
    }
}
