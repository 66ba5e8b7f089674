//! From the stored form to a board. It is strict: whatever is not known is an error.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::json::Json;
use crate::{Board, Boxes, Constraint, Error, Rule, RuleKeys, RuleValue, Rules};

/// A stored board, key by key.
#[derive(Default)]
struct StoredBoard<'a> {
    size: Option<usize>,
    puzzle: Option<&'a str>,
    grid: Option<&'a Json>,
    boxes: Option<&'a Json>,
    /// So many of the extra regions, which come last, are units.
    own_units: usize,
    keys: RuleKeys,
    unknown: Vec<String>,
}

pub(super) fn board(json: &Json) -> Result<Board, String> {
    let members = match json {
        Json::Text(text) => return text.parse::<Board>().map_err(cause),
        Json::Object(members) => members,
        _ => return Err("expected an object".into()),
    };
    let mut stored = StoredBoard::default();
    for (key, value) in members.iter().filter(|(_, value)| !value.is_off()) {
        stored.add(key, value)?;
    }
    stored.into_board()
}

impl<'a> StoredBoard<'a> {
    fn add(&mut self, key: &str, value: &'a Json) -> Result<(), String> {
        let misfit = |cause| format!("in {key:?}: {cause}");
        let count = || {
            let count = value.as_number().and_then(|number| usize::try_from(number).ok());
            count.ok_or_else(|| misfit("expected a number"))
        };
        match (key, value) {
            ("size", _) => self.size = Some(count()?),
            ("own_units", _) => self.own_units = count()?,
            ("puzzle", Json::Text(text)) => self.puzzle = Some(text),
            ("puzzle", _) => return Err(misfit("expected a string")),
            ("grid", _) => self.grid = Some(value),
            ("box", _) => self.boxes = Some(value),
            ("regions", _) => self.keys.set_regions(value),
            ("variant", _) => self.keys.add_variants(value).map_err(cause)?,
            ("cages", _) => self.keys.add_cages(value, &mut self.unknown).map_err(cause)?,
            _ => {
                let unknown = || misfit("this key is not known, and may hold a rule");
                let rule = Rule::from_key(key).ok_or_else(unknown)?;
                self.keys.add_rule(rule, value, &mut self.unknown).map_err(cause)?;
            }
        }
        Ok(())
    }

    fn into_board(mut self) -> Result<Board, String> {
        let size = self.size()?;
        let grid = self.grid.map(|grid| self.keys.add_grid(grid, size, &mut self.unknown));
        let grid = grid.transpose().map_err(|error| format!("in \"grid\": {error}"))?;
        if let Some(path) = self.unknown.first() {
            return Err(format!("in {path:?}: this is not understood, and may hold a rule"));
        }
        let layout = self.layout(size)?;
        let rules = self.add_rules(layout).map_err(cause)?;
        match (self.puzzle, grid) {
            (Some(_), Some(_)) => Err("expected a \"puzzle\" or a \"grid\", found both".into()),
            (Some(text), None) => Board::parse_with(rules, text).map_err(cause),
            (None, Some(grid)) if grid.entries != grid.clues => {
                Err("a board has no place for a value that is not given".into())
            }
            (None, Some(grid)) => Board::new(rules, &grid.clues).map_err(cause),
            (None, None) => Board::empty(rules).map_err(cause),
        }
    }

    fn size(&self) -> Result<usize, String> {
        match (self.size, self.puzzle) {
            (Some(size), _) => Ok(size),
            (None, Some(text)) => match text.parse::<Board>() {
                Err(Error::NoBoxes { size }) => Ok(size),
                parsed => parsed.map(|board| board.size()).map_err(cause),
            },
            (None, None) => Err("expected a \"puzzle\" or a \"size\"".into()),
        }
    }

    /// The rows, the columns and any boxes.
    fn layout(&self, size: usize) -> Result<Rules, String> {
        match self.boxes.map(Json::to_text) {
            Some(shape) => {
                let rules = shape.parse().and_then(|boxes: Boxes| boxes.rules(size));
                let fitting = rules.ok().filter(|rules| rules.size() == size);
                fitting.ok_or_else(|| format!("no boxes of {shape:?} fit a side of {size}"))
            }
            // f-puzzles gives a prime side no boxes, and regions need none.
            None if self.puzzle.is_none() || self.keys.has_regions() => {
                Rules::classic(size).or_else(|_| Rules::without_boxes(size)).map_err(cause)
            }
            None => Rules::classic(size).map_err(cause),
        }
    }

    fn add_rules(&mut self, mut rules: Rules) -> Result<Rules, Error> {
        self.keys.check_complete(false)?;
        let constraints = &mut self.keys.constraints;
        let is_extra = |it: &mut Constraint| it.rule() == Rule::ExtraRegion;
        let mut extras: Vec<_> = constraints.extract_if(.., is_extra).collect();
        for unit in extras.split_off(extras.len().saturating_sub(self.own_units)) {
            rules = rules.with_unit(unit.placement.cells)?;
        }
        constraints.append(&mut extras);
        self.keys.apply(rules)
    }
}

fn cause(error: impl ToString) -> String {
    error.to_string()
}
