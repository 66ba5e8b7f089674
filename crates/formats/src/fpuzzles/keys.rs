//! The keys of f-puzzles that hold rules. They may stand beside a puzzle in any record too.

use sudoku_check::{Cell, Constraint, Rule, RuleShape};

use crate::base::error::{Fault, quote};
use crate::base::symbol::{Symbol, number};
use crate::base::value::{Member, Value};

/// The fields of a constraint that only say how it is drawn.
const STYLES: [&str; 5] = ["outlineC", "fontC", "baseC", "width", "height"];

/// The rules under some keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub constraints: Vec<Constraint>,
    /// What was not understood in them, as a dotted path.
    pub unknown: Vec<String>,
}

/// The rule whose key is `name`. Several share `negative`, and this is the first.
pub(crate) fn rule_under(name: &[u8]) -> Option<Rule> {
    let is_named = |rule: &Rule| name.eq_ignore_ascii_case(rule.key().as_bytes());
    // Pencil marks stand in their cells.
    Rule::ALL.iter().copied().find(is_named).filter(|&rule| rule != Rule::GivenPencilMarks)
}

/// Whether `value`, under the key of `rule`, is meant as f-puzzles means it. Outside f-puzzles
/// JSON, a key such as `ratio` or `negative` may mean something else.
pub(crate) fn is_meant(rule: Rule, value: &Value) -> bool {
    match rule.shape() {
        _ if rule == Rule::NegativeXv => items(value)
            .iter()
            .any(|it| rule_under(&it.label()).is_some_and(|rule| rule.shape() == RuleShape::Pair)),
        RuleShape::Board => value.is_true(),
        _ => value.as_list().is_some(),
    }
}

impl Keys {
    /// Adds what `value`, which is not empty, holds under the key of `rule`.
    pub fn add(&mut self, rule: Rule, value: &Value) -> Result<(), Fault> {
        let expected = |what| Fault::new(value.pos, format!("`{}` must be {what}", rule.key()));
        match rule.shape() {
            _ if rule == Rule::NegativeXv => {
                items(value).iter().for_each(|it| self.add_negative(it))
            }
            RuleShape::Board if value.is_true() => self.constraints.push(Constraint::new(rule)),
            RuleShape::Board => return Err(expected("true or false")),
            _ => {
                for (item, nth) in
                    value.as_list().ok_or_else(|| expected("a list"))?.iter().zip(1..)
                {
                    let within =
                        |fault: Fault| fault.within(format_args!("`{}` {nth}", rule.key()));
                    self.add_one(rule, item).map_err(within)?;
                }
            }
        }
        Ok(())
    }

    fn add_negative(&mut self, name: &Value) {
        match &name.label().to_ascii_lowercase()[..] {
            b"xv" => self.constraints.push(Constraint::new(Rule::NegativeXv)),
            b"ratio" => self.constraints.push(Constraint::new(Rule::NegativeRatio)),
            b"foglight" => {}
            _ => self.unknown.push("negative".into()),
        }
    }

    fn add_one(&mut self, rule: Rule, item: &Value) -> Result<(), Fault> {
        use RuleShape::*;
        let needed = match rule.shape() {
            Cell | Side | Diagonal => "cell",
            Lines => "lines",
            _ => "cells",
        };
        if item.get(needed).is_none() {
            return Err(Fault::new(item.pos, format!("expected an object with `{needed}`")));
        }
        let mut constraint = Constraint::new(rule);
        for Member { name, value } in item.as_object().unwrap_or_default() {
            constraint = match (&**name, rule.shape()) {
                (b"cell", Side | Diagonal) => {
                    let [row, column] = place(value)?;
                    constraint.outside(row, column)
                }
                (b"cell", _) => constraint.with_cells([cell(value)?]),
                (b"cells", _) => constraint.with_cells(each(value, cell)?),
                (b"cloneCells", Copy) => constraint.with_line(each(value, cell)?),
                (b"lines", _) => {
                    let lines = each(value, |line| each(line, cell))?;
                    lines.into_iter().fold(constraint, Constraint::with_line)
                }
                (b"direction", _) => match value.label().to_ascii_uppercase()[..] {
                    [down @ (b'U' | b'D'), right @ (b'L' | b'R')] => {
                        constraint.heading(down == b'D', right == b'R')
                    }
                    _ => return Err(unexpected("UL, UR, DL or DR", value)),
                },
                (b"value", _) => constraint.with_numbers(clue(rule, value)?),
                (b"values", _) => constraint.with_numbers(each(value, whole_number)?),
                _ if value.is_off() || STYLES.iter().any(|style| **name == *style.as_bytes()) => {
                    continue;
                }
                _ => {
                    self.unknown.push(format!("{}.{}", rule.key(), String::from_utf8_lossy(name)));
                    continue;
                }
            };
        }
        self.constraints.push(constraint);
        Ok(())
    }
}

fn items<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    value.as_list().unwrap_or(std::slice::from_ref(value))
}

/// What `read` makes of each item of a `list`, or of none for a null.
pub(super) fn each<T>(
    list: &Value,
    read: impl Fn(&Value) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let items = list.as_list().or(list.is_empty().then_some(&[]));
    items.ok_or_else(|| unexpected("a list", list))?.iter().map(read).collect()
}

/// The row and the column in a name such as `R1C1`, from 0. The name may lie outside the board.
fn place(name: &Value) -> Result<[isize; 2], Fault> {
    let index = |digits: &[u8]| number::<u16>(digits).map(|number| number as isize - 1);
    let read = |text: &[u8]| {
        let [b'R' | b'r', rest @ ..] = text else { return None };
        let column = rest.iter().position(|byte| b"Cc".contains(byte))?;
        Some([index(&rest[..column])?, index(&rest[column + 1..])?])
    };
    name.as_text().and_then(read).ok_or_else(|| unexpected("a cell such as R1C1", name))
}

fn cell(name: &Value) -> Result<Cell, Fault> {
    match place(name)?.map(usize::try_from) {
        [Ok(row), Ok(column)] => Ok(Cell::new(row, column)),
        _ => Err(Fault::new(name.pos, format!("{} is off the board", quote(name.label())))),
    }
}

/// The number that is written in a constraint of `rule`, if there is one.
fn clue(rule: Rule, value: &Value) -> Result<Option<u32>, Fault> {
    match (rule, value.cell().symbol) {
        (_, Symbol::Empty) | (Rule::KillerCage, Symbol::Number(0)) => Ok(None),
        (Rule::Xv, Symbol::Char('X' | 'x')) => Ok(Some(10)),
        (Rule::Xv, Symbol::Char('V' | 'v')) => Ok(Some(5)),
        (Rule::Xv, _) => Err(unexpected("X or V", value)),
        _ => whole_number(value).map(Some),
    }
}

pub(super) fn whole_number(value: &Value) -> Result<u32, Fault> {
    let Symbol::Number(number @ 0..) = value.cell().symbol else {
        return Err(unexpected("a number", value));
    };
    number.try_into().map_err(|_| unexpected("a smaller number", value))
}

pub(super) fn unexpected(expected: &str, found: &Value) -> Fault {
    Fault::new(found.pos, format!("expected {expected}, found {}", quote(found.label())))
}
