//! One object under a key of f-puzzles.

use alloc::{format, string::String, vec::Vec};

use super::value::{KeyError, RuleValue, member, whole_number};
use crate::{Cell, Constraint, Rule, RuleShape};

/// The fields of a constraint that only say how it is drawn.
const STYLES: [&str; 5] = ["outlineC", "fontC", "baseC", "width", "height"];

/// `None` if its clue is one that only the prose explains, which is added to `unknown`.
pub(super) fn constraint<'v, V: RuleValue>(
    rule: Rule,
    object: &'v V,
    unknown: &mut Vec<String>,
) -> Result<Option<Constraint>, KeyError<'v, V>> {
    let needed = match rule.shape() {
        RuleShape::Cell | RuleShape::Side | RuleShape::Diagonal => "cell",
        RuleShape::Lines => "lines",
        _ => "cells",
    };
    let Some(fields) = member(object, needed).and(object.members()) else {
        return Err(KeyError::new(object, format!("expected an object with `{needed}`")));
    };
    let (mut constraint, mut is_known) = (Constraint::new(rule), true);
    for (key, value) in fields.filter(|(_, value)| !value.is_null()) {
        constraint = match (&*key, rule.shape()) {
            ("cell", RuleShape::Side | RuleShape::Diagonal) => {
                let [row, column] = place(value)?;
                constraint.outside(row, column)
            }
            ("cell", _) => constraint.with_cells([cell(value)?]),
            ("cells", _) => constraint.with_cells(cells(value)?),
            ("cloneCells", RuleShape::Copy) => constraint.with_line(cells(value)?),
            ("lines", _) => value.each(cells)?.into_iter().fold(constraint, Constraint::with_line),
            ("direction", _) => match *value.to_text().to_ascii_uppercase().as_bytes() {
                [down @ (b'U' | b'D'), right @ (b'L' | b'R')] => {
                    constraint.heading(down == b'D', right == b'R')
                }
                _ => return Err(value.unexpected("UL, UR, DL or DR")),
            },
            ("value", _) => match number(rule, value) {
                Err(_) if is_riddle(value) => {
                    unknown.push(format!("{}.value", rule.key()));
                    // The cells of a cage differ whatever its sum is.
                    is_known = rule == Rule::KillerCage;
                    continue;
                }
                number => constraint.with_numbers(number?),
            },
            ("values", _) => constraint.with_numbers(value.each(whole_number)?),
            (key, _) if value.is_off() || STYLES.contains(&key) => continue,
            (key, _) => {
                unknown.push(format!("{}.{key}", rule.key()));
                continue;
            }
        };
    }
    Ok(is_known.then_some(constraint))
}

/// Whether `value` is a text such as `?` or `<10`.
fn is_riddle<V: RuleValue>(value: &V) -> bool {
    value.as_number().is_none() && value.as_list().is_none() && value.members().is_none()
}

/// The row and the column in a name such as `R1C1`, from 0. The name may lie outside the board.
fn place<V: RuleValue>(name: &V) -> Result<[isize; 2], KeyError<'_, V>> {
    let text = name.to_text();
    let index = |digits: &str| digits.parse::<u16>().ok().map(|number| number as isize - 1);
    let numbers = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    let place = numbers.and_then(|(row, column)| Some([index(row)?, index(column)?]));
    place.ok_or_else(|| name.unexpected("a cell such as R1C1"))
}

fn cell<V: RuleValue>(name: &V) -> Result<Cell, KeyError<'_, V>> {
    match place(name)?.map(usize::try_from) {
        [Ok(row), Ok(column)] => Ok(Cell::new(row, column)),
        _ => Err(KeyError::new(name, format!("{} is off the board", V::quote(&name.to_text())))),
    }
}

pub(super) fn cells<V: RuleValue>(names: &V) -> Result<Vec<Cell>, KeyError<'_, V>> {
    names.each(cell)
}

/// The number that is written in a constraint of `rule`. A cage or a little killer with 0 has none.
fn number<V: RuleValue>(rule: Rule, value: &V) -> Result<Option<u32>, KeyError<'_, V>> {
    match rule {
        Rule::KillerCage | Rule::LittleKiller if value.as_number() == Some(0) => Ok(None),
        Rule::Xv => match value.to_text().trim() {
            "X" | "x" => Ok(Some(10)),
            "V" | "v" => Ok(Some(5)),
            _ => Err(value.unexpected("X or V")),
        },
        _ => whole_number(value).map(Some),
    }
}
