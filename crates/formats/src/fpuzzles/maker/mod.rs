//! Sudoku Maker's puzzles. What does not mean just the same as a rule of f-puzzles is left unchecked,
//! under the name that the setter knows.

mod types;

use bstr::ByteSlice;
use sudoku_check::RuleValue;

use crate::base::error::{Fault, quote};
use crate::base::imported::PROSE;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::value::{Member, Value};
use crate::fpuzzles::draft::{Draft, Json, no_sudoku, number};
use types::Setting;

/// The keys of a puzzle that are read here, or have no effect on solutions.
const KNOWN: [&str; 13] = [
    "type",
    "size",
    "width",
    "height",
    "minDigit",
    "maxDigit",
    "cells",
    "constraints",
    "author",
    "export",
    "id",
    "creationTimestamp",
    "messages",
];

/// The constraint that gives a custom puzzle its rows and columns.
const ROWS_AND_COLUMNS: i64 = 2003;

fn puzzle<'v, 'a>(file: &'v Value<'a>) -> Option<&'v Value<'a>> {
    file.get("formatVersion")?;
    file.get("puzzle").or(file.get("sudoku")).filter(|puzzle| puzzle.as_object().is_some())
}

pub(super) fn is_puzzle(value: &Value) -> bool {
    puzzle(value).is_some()
}

pub(super) fn translate(file: &Value) -> Result<Json, Fault> {
    let (puzzle, pos) = (puzzle(file).unwrap_or(file), file.pos);
    let version = file.get("formatVersion").map(Value::label).unwrap_or_default();
    if version.split_str(".").next() != Some(b"1") {
        return Err(Fault::unread(
            pos,
            &format!("version {} of Sudoku Maker's format", quote(&version)),
        ));
    }
    let items = |key| match puzzle.get(key).map(Value::as_list) {
        Some(None) => Err(Fault::new(pos, format!("expected a list under `{key}`"))),
        items => Ok(items.flatten().unwrap_or_default()),
    };
    let is_on = |constraint: &&Value| constraint.get("disabled").is_none_or(Value::is_off);
    let constraints: Vec<_> = items("constraints")?.iter().filter(is_on).collect();
    let mut draft =
        Draft::new(side(puzzle, &constraints).map_err(|what| no_sudoku(pos, what))?, pos)?;
    for Member { name, value } in puzzle.as_object().unwrap_or_default() {
        match &*name.to_str_lossy() {
            "name" => draft.add("title", value.clone().into_owned()),
            "comment" => draft.add(PROSE, value.clone().into_owned()),
            key if KNOWN.contains(&key) || value.is_off() => {}
            key => draft.leave_unchecked(key),
        }
    }
    let (cells, is_zero_none) = (items("cells")?, version.starts_with(b"1.0"));
    if cells.len() > draft.cells.len() {
        return Err(Fault::new(
            pos,
            format!("expected {} cells, found {}", draft.cells.len(), cells.len()),
        ));
    }
    cells.iter().enumerate().for_each(|(nth, cell)| add_cell(&mut draft, nth, cell, is_zero_none));
    for constraint in &constraints {
        Setting { constraint, all: &constraints, side: draft.side as i64, is_zero_none }
            .add_to(&mut draft);
    }
    Ok(draft.finish(pos))
}

/// The side of `puzzle`, or else what keeps it from being a Sudoku.
fn side(puzzle: &Value, constraints: &[&Value]) -> Result<usize, &'static str> {
    let number =
        |key, usual: i64| puzzle.get(key).map_or(Some(usual), Value::as_number).unwrap_or(0);
    let is_custom = puzzle.get("type").is_some_and(|kind| *kind.label() != *b"sudoku");
    let usual = if is_custom { CLASSIC_SIDE as i64 } else { number("size", CLASSIC_SIDE as i64) };
    let is_rows_and_columns = |constraint: &&Value| {
        types::type_of(constraint) == Some(ROWS_AND_COLUMNS)
            && constraint.get("areas").is_none_or(Value::is_off)
    };
    match number("width", usual) {
        side if side != number("height", usual) => Err("is a custom one that is not square"),
        side if [number("minDigit", 1), number("maxDigit", usual)] != [1, side] => {
            Err("is a custom one whose digits are not 1 to its side")
        }
        _ if is_custom && !constraints.iter().any(is_rows_and_columns) => {
            Err("is a custom one with no rule for its rows and columns")
        }
        side => Ok(side.try_into().unwrap_or(0)),
    }
}

fn add_cell(draft: &mut Draft, nth: usize, cell: &Value, is_zero_none: bool) {
    let value =
        cell.get("value").filter(|value| !(value.is_empty() || (is_zero_none && value.is_off())));
    let is_given = cell.get("given").is_some_and(|given| !given.is_off());
    draft.cells[nth].extend(value.map(|value| ("value", value.clone().into_owned())));
    draft.cells[nth].push(("given", number(is_given.into())));
    for Member { name, .. } in
        cell.as_object().unwrap_or_default().iter().filter(|it| !it.value.is_off())
    {
        match &*name.to_str_lossy() {
            "candidates" | "cornerPencilMarks" if is_given && value.is_none() => {
                draft.leave_unchecked("given pencil marks")
            }
            "value" | "given" | "candidates" | "cornerPencilMarks" => {}
            "colors" => draft.leave_unchecked("cell colours"),
            key => draft.leave_unchecked(key),
        }
    }
}
