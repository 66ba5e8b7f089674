//! How boards, cells and violations serialise. Nothing is built first, since a million records
//! may fail.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use sudoku_check::{Board, Cell, Unit, Violation, ViolationKind};
use sudoku_check_formats::OptionStyle;

/// How a report writes cells and options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `"r1c1"` and flags, for the command.
    Names,
    /// `(row, column)` from 0 and keywords, for Python.
    Indices,
    /// `[row, column]` and properties, with all that a page needs: sentences, units and a solution.
    Annotated,
}

impl Notation {
    pub(crate) fn style(self) -> OptionStyle {
        match self {
            Self::Names => OptionStyle::Flag,
            Self::Indices => OptionStyle::Keyword,
            Self::Annotated => OptionStyle::Property,
        }
    }
}

/// Serialises as it prints.
pub(crate) struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Serialises as a list of what its function yields.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub(crate) struct NotedCell(pub Cell, pub Notation);

impl Serialize for NotedCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            // The formatter would take longer over these than over the rest of a report.
            &Self(Cell { row: row @ 0..9, column: column @ 0..9 }, Notation::Names) => {
                let name = [b'r', b'1' + row as u8, b'c', b'1' + column as u8];
                serializer.serialize_str(str::from_utf8(&name).expect("digits are ASCII"))
            }
            Self(cell, Notation::Names) => serializer.collect_str(cell),
            Self(cell, _) => (cell.row, cell.column).serialize(serializer),
        }
    }
}

/// The rules that a board breaks, and the clues of its puzzle that it changes.
#[derive(Clone, Copy)]
pub struct Violations<'a> {
    /// `None` if there are known to be none, which saves looking again.
    pub(crate) board: Option<&'a Board>,
    pub(crate) puzzle: Option<&'a Board>,
    pub(crate) notation: Notation,
}

impl<'a> Violations<'a> {
    /// The changed clues first, and then the broken rules.
    pub fn iter(&self) -> impl Iterator<Item = Violation<'a>> + use<'a> {
        let puzzle = self.puzzle;
        self.board.into_iter().flat_map(move |board| violations(board, puzzle))
    }
}

/// The clues of `puzzle` that `board` changes, and then the rules that it breaks.
pub(crate) fn violations<'a>(
    board: &'a Board,
    puzzle: Option<&'a Board>,
) -> impl Iterator<Item = Violation<'a>> {
    puzzle.into_iter().flat_map(|puzzle| board.changed_clues(puzzle)).chain(board.violations())
}

impl Serialize for Violations<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|violation| fields(violation, self.notation)))
    }
}

#[derive(Serialize)]
struct ViolationFields<C> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<u32>,
    cells: C,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit_cells: Option<Vec<NotedCell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

fn fields(violation: Violation, notation: Notation) -> impl Serialize {
    let unit = violation.unit();
    let annotated = (notation == Notation::Annotated).then_some(violation);
    let cells = |unit: Unit| unit.cells().map(|cell| NotedCell(cell, notation)).collect();
    let common = ViolationFields {
        kind: violation.kind().name(),
        value: None,
        unit: None,
        rule: None,
        number: unit.and_then(|unit| unit.index()).map(|index| index + 1),
        sum: None,
        cells: List(move || violation.cells().map(move |cell| NotedCell(cell, notation))),
        unit_cells: annotated.and(unit).map(cells),
        message: annotated.as_ref().map(Violation::to_string),
    };
    match violation.kind() {
        ViolationKind::Duplicate { value } => {
            let unit = unit.map(|unit| unit.kind().name());
            ViolationFields { value: Some(value), unit, ..common }
        }
        ViolationKind::ClueChanged { clue, .. } => ViolationFields { value: Some(clue), ..common },
        ViolationKind::CageSum { sum, .. } => ViolationFields { sum: Some(sum), ..common },
        ViolationKind::Rule { rule, index, .. } => ViolationFields {
            rule: Some(rule.key()),
            number: index.map(|index| index + 1),
            // The other kinds say it all in their fields.
            message: Some(violation.to_string()),
            ..common
        },
        _ => common,
    }
}
