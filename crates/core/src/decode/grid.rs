//! The `grid` of f-puzzles, whose cells hold values, regions and pencil marks.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::RuleKeys;
use super::value::{KeyError, RuleValue, member, not_a_value, whole_number};
use crate::{Cell, Constraint, Rule, Rules};

/// The keys of a cell that hold a solver's notes.
const NOTES: [&str; 4] = ["centerPencilMarks", "cornerPencilMarks", "highlight", "highlightArray"];

/// The values in a `grid` of f-puzzles, in reading order and with 0 for a blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridValues {
    /// Those that are `given`.
    pub clues: Vec<u8>,
    /// The clues, and all that a solver has entered.
    pub entries: Vec<u8>,
}

struct GridCell {
    value: u8,
    is_given: bool,
    region: Option<u32>,
}

impl RuleKeys {
    /// Adds the regions and the given pencil marks in the `grid` of a board of side `size`, and
    /// returns its values. Any key of a cell that is not understood is added to `unknown`.
    ///
    /// # Errors
    /// If it is no square of objects of that side, one of them makes no sense, or it has regions
    /// where there are some already.
    pub fn add_grid<'v, V: RuleValue>(
        &mut self,
        grid: &'v V,
        size: usize,
        unknown: &mut Vec<String>,
    ) -> Result<GridValues, KeyError<'v, V>> {
        // The rows stand in for the boxes of a prime side.
        let boxes = Rules::classic(size).ok().and_then(|classic| classic.box_shape());
        let (height, width) = boxes.unwrap_or((1, size));
        let (mut values, mut regions, mut are_boxes) = (GridValues::default(), Vec::new(), true);
        for (row, objects) in of_length(grid, size, "rows")?.iter().enumerate() {
            for (column, object) in of_length(objects, size, "cells in a row")?.iter().enumerate() {
                let at = Cell::new(row, column);
                let its_box = (row / height * height + column / width) as u32;
                let cell = self.add_cell(object, at, its_box, size, unknown);
                let GridCell { value, is_given, region } = cell.map_err(|it| it.within(at))?;
                values.clues.push(if is_given { value } else { 0 });
                values.entries.push(value);
                regions.push(region);
                are_boxes &= region == Some(its_box);
            }
        }
        if !are_boxes {
            if self.has_regions() {
                return Err(KeyError::new(grid, "there are `regions` beside these".into()));
            }
            let label = |region: Option<u32>| region.map(|number| number.to_string());
            self.regions = Some(regions.into_iter().map(label).collect());
        }
        Ok(values)
    }

    fn add_cell<'v, V: RuleValue>(
        &mut self,
        object: &'v V,
        at: Cell,
        its_box: u32,
        size: usize,
        unknown: &mut Vec<String>,
    ) -> Result<GridCell, KeyError<'v, V>> {
        let is_given = member(object, "given").is_some_and(|given| !given.is_off());
        let mut cell = GridCell { value: 0, is_given, region: Some(its_box) };
        for (key, value) in object.members().ok_or_else(|| object.unexpected("an object"))? {
            match &*key {
                "region" if value.is_null() || value.as_number() == Some(-1) => cell.region = None,
                "region" => cell.region = Some(whole_number(value)?),
                // The puzzle counts from 0, or is no Sudoku.
                "value" if is_given && value.as_number() == Some(0) => {
                    return Err(not_a_value(value, size));
                }
                "value" => cell.value = value.to_cell_value(size)?,
                "given" => {}
                key if value.is_off() || NOTES.contains(&key) => {}
                key if key == Rule::GivenPencilMarks.key() => {
                    let marks = Constraint::new(Rule::GivenPencilMarks).with_cells([at]);
                    self.constraints.push(marks.with_numbers(value.each(whole_number)?));
                }
                key => unknown.push(key.into()),
            }
        }
        Ok(cell)
    }
}

fn of_length<'v, V: RuleValue>(
    list: &'v V,
    len: usize,
    what: &str,
) -> Result<&'v [V], KeyError<'v, V>> {
    let items = list.as_list().unwrap_or_default();
    let misfit = || KeyError::new(list, format!("expected {len} {what}, found {}", items.len()));
    (items.len() == len).then_some(items).ok_or_else(misfit)
}
