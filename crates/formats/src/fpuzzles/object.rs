//! An f-puzzles object. Its known keys are an allow-list, and any other may hold a rule.

use bstr::ByteSlice;
use sudoku_check::{Cell, Constraint, Rule};

use crate::base::error::Fault;
use crate::base::imported::{Imported, PROSE};
use crate::base::limits::LARGEST_SIDE;
use crate::base::options::Options;
use crate::base::raw_board::RawBoard;
use crate::base::symbol::Symbol;
use crate::base::value::{Member, Value};
use crate::fpuzzles::keys::{Keys, each, rule_under, unexpected, whole_number};

/// The keys that have no effect on solutions.
const HARMLESS: [&str; 9] = [
    "title",
    "author",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
    "triggereffect",
];
/// The keys of a cell that hold a solver's notes.
const NOTES: [&str; 4] = ["centerPencilMarks", "cornerPencilMarks", "highlight", "highlightArray"];
/// These have no rule of their own, but setters draw real rules with them.
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// A drawing with one of these only shows a rule that has its own key.
const MIRROR_TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

/// Whether `value` has a size, and a grid with objects for cells.
pub(crate) fn is_puzzle(value: &Value) -> bool {
    let is_row = |row: &Value| {
        row.as_list().is_some_and(|cells| cells.iter().any(|cell| members(cell).is_some()))
    };
    value.get("grid").and_then(Value::as_list).is_some_and(|rows| rows.iter().any(is_row))
        && value.get("size").is_some()
}

/// The members of a `cell`. The parser takes `{}` for an empty list, as C has it.
fn members<'v, 'a>(cell: &'v Value<'a>) -> Option<&'v [Member<'a>]> {
    cell.as_object().or(cell.as_list().filter(|items| items.is_empty()).map(|_| &[][..]))
}

fn is_among(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|known| name == known.as_bytes())
}

pub(crate) fn read(object: &Value, options: &Options) -> Result<RawBoard, Fault> {
    let only = |key: &str| {
        let mut found =
            object.as_object().into_iter().flatten().filter(|m| *m.name == *key.as_bytes());
        let only = found.next().filter(|_| found.next().is_none()).map(|member| &member.value);
        only.ok_or_else(|| {
            Fault::new(object.pos, format!("expected f-puzzles JSON with one `{key}`"))
        })
    };
    let (size, grid) = (only("size")?, only("grid")?);
    let side = match (whole_number(size).map(|side| side as usize), options.known_size()) {
        (Ok(side), Some(known)) if side != known => Err(unexpected(&known.to_string(), size)),
        (Ok(side @ 1..=LARGEST_SIDE), _) => Ok(side),
        _ => Err(unexpected("a side from 1 to 255", size)),
    };
    let in_record = |fault: Fault| fault.in_record_at(object.pos);
    let side = side.map_err(|fault| in_record(fault.within("`size`")))?;
    let mut reading = Reading { side, puzzle: Imported::default(), keys: Keys::default() };
    reading.grid(grid).map_err(|fault| in_record(fault.within("`grid`")))?;
    for member in object.as_object().unwrap_or_default() {
        reading.member(member).map_err(in_record)?;
    }
    let Reading { mut puzzle, keys: Keys { constraints, unknown }, .. } = reading;
    puzzle.constraints = constraints;
    puzzle.unchecked.extend(unknown);
    Ok(RawBoard::imported(side, object.pos, puzzle))
}

struct Reading {
    side: usize,
    puzzle: Imported,
    keys: Keys,
}

impl Reading {
    fn leave_unchecked(&mut self, key: &[u8]) {
        self.puzzle.unchecked.insert(String::from_utf8_lossy(key).into());
    }

    fn member(&mut self, Member { name, value }: &Member) -> Result<(), Fault> {
        match (&**name, rule_under(name)) {
            _ if value.is_off() || is_among(name, &HARMLESS) => {}
            (b"size" | b"grid", _) => {}
            (b"solution", _) => self.solution(value).map_err(|fault| fault.within("`solution`"))?,
            (_, Some(rule)) => self.keys.add(rule, value)?,
            _ => match value.as_list().filter(|_| is_among(name, &DRAWINGS)) {
                Some(drawings) => drawings.iter().try_for_each(|each| self.drawing(name, each))?,
                None => self.leave_unchecked(name),
            },
        }
        Ok(())
    }

    fn drawing(&mut self, key: &[u8], drawing: &Value) -> Result<(), Fault> {
        let is_mirror =
            MIRROR_TAGS.iter().any(|tag| drawing.get(tag).is_some_and(|it| !it.is_off()));
        // SudokuPad keeps its settings in cages.
        let text = drawing.get("value").and_then(Value::as_text).filter(|_| key == b"cage");
        let text = text.unwrap_or_default();
        match text.split_once_str(":") {
            _ if is_mirror || matches!(text, b"FOW" | b"FOGLIGHT") => {}
            Some((b"solution", cells)) => {
                let cells = Value::pinned(cells.trim_ascii(), drawing.pos);
                self.solution(&cells).map_err(|fault| fault.within("the solution in `cage`"))?;
            }
            Some((b"rules", _)) => self.leave_unchecked(PROSE.as_bytes()),
            Some((name, _)) if is_among(name, &HARMLESS) || name.starts_with(b"msg") => {}
            _ => self.leave_unchecked(key),
        }
        Ok(())
    }

    fn grid(&mut self, grid: &Value) -> Result<(), Fault> {
        let side = self.side;
        let (mut entries, mut regions) = (Vec::new(), Vec::new());
        for (row, cells) in of_length(grid, side, "rows")?.iter().enumerate() {
            for (column, cell) in of_length(cells, side, "cells in a row")?.iter().enumerate() {
                let at = Cell::new(row, column);
                let (value, region) = self.cell(at, cell).map_err(|fault| fault.within(at))?;
                let is_given = cell.get("given").is_some_and(|given| !given.is_off());
                self.puzzle.givens.push(if is_given { value } else { 0 });
                entries.push(value);
                regions.push(region);
            }
        }
        self.puzzle.entries = Some(entries).filter(|entries| *entries != self.puzzle.givens);
        let are_boxes = regions.iter().zip(0..).all(|(&region, nth)| {
            region == Some(default_region(Cell::new(nth / side, nth % side), side))
        });
        self.puzzle.regions = (!are_boxes).then_some(regions);
        Ok(())
    }

    /// The value in the `cell` that is `at` some place, and its region.
    fn cell(&mut self, at: Cell, cell: &Value) -> Result<(u8, Option<u32>), Fault> {
        let mut found = (0, Some(default_region(at, self.side)));
        for Member { name, value } in members(cell).ok_or_else(|| unexpected("an object", cell))? {
            match &**name {
                b"region" => {
                    found.1 = (!value.is_empty()).then(|| whole_number(value)).transpose()?
                }
                b"value" => found.0 = self.value(value)?,
                b"given" => {}
                _ if value.is_off() || is_among(name, &NOTES) => {}
                b"givenPencilMarks" => {
                    let marks = Constraint::new(Rule::GivenPencilMarks).with_cells([at]);
                    self.keys.constraints.push(marks.with_numbers(each(value, whole_number)?));
                }
                _ => self.leave_unchecked(name),
            }
        }
        let is_zero = |value: &Value| value.cell().symbol == Symbol::Number(0);
        match cell.get("value").filter(|value| is_zero(value)).zip(cell.get("given")) {
            // The puzzle counts from 0, or is no Sudoku.
            Some((zero, given)) if !given.is_off() => Err(self.not_a_value(zero)),
            _ => Ok(found),
        }
    }

    /// What is written in a cell, or 0 for a blank.
    fn value(&self, value: &Value) -> Result<u8, Fault> {
        match value.cell().symbol {
            Symbol::Empty | Symbol::Char('.') => Ok(0),
            Symbol::Number(number @ 0..) if number <= self.side as i64 => Ok(number as u8),
            _ => Err(self.not_a_value(value)),
        }
    }

    fn not_a_value(&self, value: &Value) -> Fault {
        unexpected(&format!("a value from 1 to {}", self.side), value)
    }

    fn solution(&mut self, solution: &Value) -> Result<(), Fault> {
        let cell = |text| self.value(&Value::pinned(text, solution.pos));
        let values = match solution.as_text() {
            Some(text) if text.contains(&b',') => text.split_str(",").map(cell).collect(),
            Some(text) => text.chunks(1).map(cell).collect(),
            None => each(solution, |value| self.value(value)),
        }?;
        let (expected, found) = (self.side.pow(2), values.len());
        if found != expected {
            return Err(Fault::new(
                solution.pos,
                format!("expected {expected} cells, found {found}"),
            ));
        }
        match self.puzzle.solution.replace(values) {
            Some(other) if Some(&other) != self.puzzle.solution.as_ref() => {
                Err(Fault::new(solution.pos, "it differs from the puzzle's other solution"))
            }
            _ => Ok(()),
        }
    }
}

fn of_length<'v, 'a>(
    list: &'v Value<'a>,
    len: usize,
    what: &str,
) -> Result<&'v [Value<'a>], Fault> {
    let items = list.as_list().unwrap_or_default();
    let misfit = || Fault::new(list.pos, format!("expected {len} {what}, found {}", items.len()));
    (items.len() == len).then_some(items).ok_or_else(misfit)
}

/// The box of `cell`, or its row if the `side` is prime.
fn default_region(cell: Cell, side: usize) -> u32 {
    let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
    (cell.row / height * height + cell.column / (side / height)) as u32
}
