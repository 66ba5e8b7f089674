//! SudokuPad's own form. It says its givens, regions and killer cages. Its lines and shapes are only
//! drawings, and are never guessed at.

use bstr::ByteSlice;
use sudoku_check::RuleValue;

use crate::base::error::Fault;
use crate::base::value::{Member, Value};
use crate::fpuzzles::draft::{Draft, Json, list, no_sudoku, number, object, place, text};

/// The keys that have no effect on solutions.
const HARMLESS: [&str; 8] =
    ["id", "cellSize", "cells", "settings", "duration", "videos", "foglight", "triggereffect"];

/// The keys of a cell that hold a solver's notes.
const NOTES: [&str; 4] = ["pencilMarks", "centremarks", "candidates", "given"];

pub(super) fn is_puzzle(value: &Value) -> bool {
    let is_cell = |cell: &Value| cell.members().is_some();
    let is_row = |row: &Value| {
        row.as_list().is_some_and(|cells| !cells.is_empty() && cells.iter().all(is_cell))
    };
    let has = |key| value.get(key).is_some();
    value.get("cells").and_then(Value::as_list).and_then(<[_]>::first).is_some_and(is_row)
        && (has("cellSize") || has("regions") || (has("id") && has("metadata")))
}

pub(super) fn translate(puzzle: &Value) -> Result<Json, Fault> {
    let (rows, pos) =
        (puzzle.get("cells").and_then(Value::as_list).unwrap_or_default(), puzzle.pos);
    let mut draft = Draft::new(rows.len(), pos)?;
    if rows.iter().any(|row| row.as_list().is_none_or(|cells| cells.len() != rows.len())) {
        return Err(no_sudoku(pos, "is not square"));
    }
    for (nth, cell) in rows.iter().flat_map(Value::children).enumerate() {
        for Member { name, value } in
            cell.as_object().unwrap_or_default().iter().filter(|it| !it.value.is_empty())
        {
            match &*name.to_str_lossy() {
                "value" => draft.cells[nth]
                    .extend([("value", value.clone().into_owned()), ("given", number(1))]),
                key if NOTES.contains(&key) || value.is_off() => {}
                key => draft.leave_unchecked(key),
            }
        }
    }
    for Member { name, value } in
        puzzle.as_object().unwrap_or_default().iter().filter(|it| !it.value.is_off())
    {
        match &*name.to_str_lossy() {
            "regions" => {
                if regions(value, draft.side)
                    .and_then(|regions| draft.set_regions(regions))
                    .is_none()
                {
                    draft.leave_unchecked("regions");
                }
            }
            "cages" => value.children().for_each(|cage| add_cage(&mut draft, cage)),
            "metadata" | "metaData" => {
                value
                    .as_object()
                    .into_iter()
                    .flatten()
                    .for_each(|it| add_setting(&mut draft, &it.name, &it.value));
            }
            "title" | "author" | "rules" | "solution" => add_setting(&mut draft, name, value),
            "global" => value.children().for_each(|rule| match &*rule.label().to_str_lossy() {
                key @ ("antiknight" | "antiking") => draft.add(key, number(1)),
                key => draft.leave_unchecked(key),
            }),
            key if HARMLESS.contains(&key) => {}
            key @ ("lines" | "arrows" | "overlays" | "underlays") => {
                draft.leave_unchecked(&format!("drawn {key}"))
            }
            key => draft.leave_unchecked(key),
        }
    }
    Ok(draft.finish(pos))
}

/// Adds a setting as SudokuPad writes one in f-puzzles' form: in a cage.
fn add_setting(draft: &mut Draft, name: &[u8], value: &Value) {
    let (parts, gap) = (
        value.as_list().unwrap_or(std::slice::from_ref(value)),
        if name == b"solution" { "," } else { "\n" },
    );
    let setting = [name, b": ", &bstr::join(gap, parts.iter().map(Value::label))].concat();
    draft.add("cage", list([object([("value", text(setting))])]));
}

fn add_cage(draft: &mut Draft, cage: &Value) {
    let cells = cage
        .get("cells")
        .and_then(|cells| self::cells(cells, draft.side))
        .filter(|cells| !cells.is_empty());
    let is_killer = cage.get("unique").is_some_and(Value::is_true);
    let [value, sum] = ["value", "sum"].map(|key| cage.get(key).filter(|it| !it.is_empty()));
    let agree = value.zip(sum).is_none_or(|(value, sum)| value.as_number() == sum.as_number());
    let value = value.or(sum).map(|value| ("value", value.clone().into_owned()));
    match cells {
        Some(cells) if is_killer && agree => {
            draft.add(
                "killercage",
                list([object(
                    [("cells", list(cells.into_iter().map(place)))].into_iter().chain(value),
                )]),
            );
        }
        _ if cage.is_off() => {}
        _ => draft.add("cage", list([object(value)])),
    }
}

/// The cells at some `positions`, if they are all on the board.
fn cells(positions: &Value, side: usize) -> Option<Vec<[i64; 2]>> {
    let cell = |position: &Value| {
        let [row, column] = position.as_list()? else { return None };
        Some([row.as_number()?, column.as_number()?])
            .filter(|cell| cell.iter().all(|at| (0..side as i64).contains(at)))
    };
    positions.as_list()?.iter().map(cell).collect()
}

/// The region of each cell, unless some overlap.
fn regions(regions: &Value, side: usize) -> Option<Vec<Option<i64>>> {
    let mut labels = vec![None; side * side];
    for (label, region) in (0..).zip(regions.as_list()?) {
        for [row, column] in cells(region, side)? {
            labels[row as usize * side + column as usize].replace(label).is_none().then_some(())?;
        }
    }
    Some(labels)
}
