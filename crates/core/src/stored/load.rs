//! From the stored form to a board. It is strict: whatever is not known is an error.

use alloc::{format, string::String, vec::Vec};

use super::json::{Json, Read, cause};
use crate::{Board, Cell, Constraint, Error, Rule, RuleShape, Rules, Variant};

const UNKNOWN: &str = "this key is not known, and may hold a rule";

/// A stored board, key by key.
#[derive(Default)]
struct Parts<'a> {
    size: Option<usize>,
    puzzle: Option<&'a str>,
    /// The clues in an f-puzzles grid.
    givens: Option<Vec<u8>>,
    boxes: Option<&'a str>,
    regions: Vec<Option<Json>>,
    variants: Vec<Variant>,
    is_jigsaw: bool,
    is_killer: bool,
    cages: Vec<(u32, Vec<Cell>)>,
    constraints: Vec<Constraint>,
    /// So many of the extra regions, which come last, are units.
    own_units: usize,
}

pub(super) fn board(stored: Json) -> Read<Board> {
    if let Json::Text(text) = &stored {
        return text.parse().map_err(cause);
    }
    let mut parts = Parts::default();
    stored.members(|key, value| if value.is_off() { Ok(()) } else { parts.add(key, value) })?;
    match (parts.puzzle, parts.givens.take()) {
        (Some(_), Some(_)) => Err("expected a \"puzzle\" or a \"grid\", found both".into()),
        (Some(text), _) => Board::parse_with(parts.rules()?, text).map_err(cause),
        (_, Some(givens)) => Board::new(parts.rules()?, &givens).map_err(cause),
        _ => Board::empty(parts.rules()?).map_err(cause),
    }
}

impl<'a> Parts<'a> {
    fn add(&mut self, key: &str, value: &'a Json) -> Read<()> {
        let rule =
            Rule::ALL.iter().find(|&&rule| rule.key() == key && rule != Rule::GivenPencilMarks);
        match (key, value, rule) {
            ("size", ..) => self.size = Some(value.as_number()? as usize),
            ("puzzle", ..) => self.puzzle = Some(value.as_text()?),
            ("grid", ..) => self.add_grid(value)?,
            ("box", ..) => self.boxes = Some(value.as_text()?),
            ("own_units", ..) => self.own_units = value.as_number()? as usize,
            ("regions", Json::Text(map), _) => {
                let labels = map.chars().filter(|label| !label.is_whitespace());
                self.regions = labels.map(|label| Some(Json::text(label))).collect();
            }
            ("regions", ..) => {
                let labels = value.items().iter().flat_map(Json::items);
                self.regions = labels.map(|label| Some(label.clone())).collect();
            }
            ("variant", ..) => {
                for names in value.items() {
                    names.as_text()?.split(',').try_for_each(|name| self.add_variant(name))?;
                }
            }
            ("cages", ..) => {
                for stored in value.items() {
                    self.cages.push(cage(stored)?);
                }
            }
            ("negative", ..) => {
                for name in value.items() {
                    self.constraints.push(negative(name)?);
                }
            }
            (_, Json::Bool(true), Some(&rule)) if rule.shape() == RuleShape::Board => {
                self.constraints.push(Constraint::new(rule));
            }
            (_, _, Some(&rule)) => self.constraints.extend(value.each(|it| constraint(rule, it))?),
            _ => return Err(UNKNOWN.into()),
        }
        Ok(())
    }

    fn add_variant(&mut self, name: &str) -> Read<()> {
        match name {
            "classic" => {}
            "jigsaw" => self.is_jigsaw = true,
            "killer" => self.is_killer = true,
            _ => self.variants.push(name.parse().map_err(cause)?),
        }
        Ok(())
    }

    fn add_grid(&mut self, grid: &Json) -> Read<()> {
        let rows = grid.each(|row| row.each(Ok))?;
        if rows.iter().any(|row| row.len() != rows.len()) {
            return Err("expected as many cells in each row as there are rows".into());
        }
        let mut givens = Vec::new();
        for (index, cell) in rows.concat().into_iter().enumerate() {
            let (mut clue, mut is_given) = (0, false);
            cell.members(|key, value| {
                match key {
                    "value" => {
                        clue = u8::try_from(value.as_number()?).map_err(|_| "expected a value")?
                    }
                    "given" => is_given = !value.is_off(),
                    "region" => self.regions.push(Some(value.clone()).filter(|it| !it.is_off())),
                    _ if value.is_off() => {}
                    "givenPencilMarks" => {
                        let marks = Constraint::new(Rule::GivenPencilMarks);
                        let marks = marks.with_cells([Cell::at(index, rows.len())]);
                        self.constraints.push(marks.with_numbers(value.each(Json::as_number)?));
                    }
                    _ => return Err(UNKNOWN.into()),
                }
                Ok(())
            })?;
            if clue != 0 && !is_given {
                return Err("a board has no place for a value that is not given".into());
            }
            givens.push(clue);
        }
        self.givens = Some(givens);
        Ok(())
    }

    fn rules(mut self) -> Read<Rules> {
        let side = |text: &str| match text.parse::<Board>() {
            Err(Error::NoBoxes { size }) => Ok(size),
            parsed => parsed.map(|board| board.size()).map_err(cause),
        };
        let found = self.puzzle.filter(|_| self.size.is_none()).map(side).transpose()?;
        let size = self.size.or(found).ok_or("expected a \"puzzle\" or a \"size\"")?;
        if self.is_jigsaw && self.regions.is_empty() {
            return Err("a jigsaw needs \"regions\"".into());
        }
        let is_cage = |it: &Constraint| it.rule() == Rule::KillerCage;
        if self.is_killer && self.cages.is_empty() && !self.constraints.iter().any(is_cage) {
            return Err("a killer needs \"cages\"".into());
        }
        let mut rules = self.boxes_or_regions(size)?;
        rules = self.variants.into_iter().try_fold(rules, Rules::with_variant).map_err(cause)?;
        let is_extra = |it: &Constraint| it.rule() == Rule::ExtraRegion;
        let mut kept = self
            .constraints
            .iter()
            .filter(|it| is_extra(it))
            .count()
            .saturating_sub(self.own_units);
        let is_unit = |it: &mut Constraint| {
            is_extra(it) && kept.checked_sub(1).map(|left| kept = left).is_none()
        };
        for unit in self.constraints.extract_if(.., is_unit) {
            rules = rules.with_unit(unit.placement.cells).map_err(cause)?;
        }
        rules
            .with_cages(self.cages)
            .and_then(|it| it.with_constraints(self.constraints))
            .map_err(cause)
    }

    fn boxes_or_regions(&self, size: usize) -> Read<Rules> {
        let latin = Rules::without_boxes(size).map_err(cause)?;
        // f-puzzles gives a prime side no boxes, and spells the usual ones as regions.
        let usual = self.puzzle.is_none().then(|| Rules::classic(size).unwrap_or(latin.clone()));
        let boxed = self.boxes.map(|shape| boxes(shape, size)).transpose()?;
        if self.regions.is_empty() {
            return boxed.or(usual).map_or_else(|| Rules::classic(size).map_err(cause), Ok);
        }
        let labels = self.regions.iter().map(Option::as_ref);
        let jigsaw = latin.with_partial_regions(labels).map_err(cause)?;
        Ok(usual.filter(|usual| usual.areas() == jigsaw.areas()).unwrap_or(jigsaw))
    }
}

fn boxes(shape: &str, size: usize) -> Read<Rules> {
    let rules = match shape.split_once('x').map(|(rows, columns)| (rows.parse(), columns.parse())) {
        Some((Ok(rows), Ok(columns))) => Rules::with_boxes(rows, columns).ok(),
        _ => Rules::without_boxes(size).ok().filter(|_| shape == "none"),
    };
    let fitting = rules.filter(|rules| rules.size() == size);
    fitting.ok_or_else(|| format!("no boxes of {shape:?} fit a side of {size}"))
}

fn cage(stored: &Json) -> Read<(u32, Vec<Cell>)> {
    let (mut sum, mut cells) = (None, Vec::new());
    stored.members(|key, value| match key {
        "sum" => value.as_number().map(|number| sum = Some(number)),
        "cells" => value.each(Json::as_cell).map(|own| cells.extend(own)),
        _ => Err(UNKNOWN.into()),
    })?;
    Ok((sum.ok_or("expected a \"sum\"")?, cells))
}

fn negative(name: &Json) -> Read<Constraint> {
    match name.as_text()? {
        "xv" => Ok(Constraint::new(Rule::NegativeXv)),
        "ratio" => Ok(Constraint::new(Rule::NegativeRatio)),
        other => Err(format!("expected \"xv\" or \"ratio\", found {other:?}")),
    }
}

fn constraint(rule: Rule, stored: &Json) -> Read<Constraint> {
    let mut own = Constraint::new(rule);
    let needed = match rule.shape() {
        RuleShape::Cell | RuleShape::Side | RuleShape::Diagonal => "cell",
        RuleShape::Lines => "lines",
        _ => "cells",
    };
    if !stored.has_key(needed) {
        return Err(format!("expected an object with {needed:?}"));
    }
    let is_outside = matches!(rule.shape(), RuleShape::Side | RuleShape::Diagonal);
    stored.members(|key, value| {
        let (placement, cells) = (&mut own.placement, || value.each(Json::as_cell));
        match (key, value.as_text().map(str::to_ascii_uppercase).as_deref()) {
            _ if value.is_off() => {}
            ("cell", _) if is_outside => placement.outside = Some(place(value.as_text()?)?),
            ("cell", _) => placement.cells.push(value.as_cell()?),
            ("cells", _) => placement.cells.extend(cells()?),
            ("cloneCells", _) if rule.shape() == RuleShape::Copy => placement.lines.push(cells()?),
            ("lines", _) => placement.lines.extend(value.each(|line| line.each(Json::as_cell))?),
            ("direction", Ok(way @ ("UL" | "UR" | "DL" | "DR"))) => {
                placement.heading =
                    Some(['D', 'R'].map(|it| if way.contains(it) { 1 } else { -1 }));
            }
            ("value", Ok("X")) if rule == Rule::Xv => own.numbers.push(10),
            ("value", Ok("V")) if rule == Rule::Xv => own.numbers.push(5),
            ("value", _) if rule == Rule::KillerCage && value.as_number() == Ok(0) => {}
            ("value", _) if rule == Rule::Xv => return Err("expected X or V".into()),
            ("value", _) => own.numbers.push(value.as_number()?),
            ("values", _) => own.numbers.extend(value.each(Json::as_number)?),
            _ => return Err(UNKNOWN.into()),
        }
        Ok(())
    })?;
    Ok(own)
}

/// The row and the column in a name such as `R0C1`, which may lie outside the board.
fn place(name: &str) -> Read<[isize; 2]> {
    let index = |digits: &str| digits.parse::<u16>().ok().map(|number| number as isize - 1);
    let numbers = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    let place = numbers.and_then(|(row, column)| Some([index(row)?, index(column)?]));
    place.ok_or(String::from("expected a place such as R0C1"))
}
