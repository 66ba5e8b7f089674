//! Writes an f-puzzles object, for the forms that are translated to it.

use crate::base::count::commonest;
use crate::base::error::Fault;
use crate::base::limits::LARGEST_SIDE;
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Member, Value};

/// The key of the name of a rule that is not checked.
pub(super) const UNCHECKED: &str = "unchecked rule";

pub(super) type Json = Value<'static>;

fn of(kind: Kind<'static>) -> Json {
    Value { pos: Pos::START, kind }
}

pub(super) fn number(number: i64) -> Json {
    of(Kind::Scalar(Symbol::Number(number)))
}

pub(super) fn text(text: impl Into<Vec<u8>>) -> Json {
    Value::pinned(text.into(), Pos::START)
}

pub(super) fn list(items: impl IntoIterator<Item = Json>) -> Json {
    of(Kind::List(items.into_iter().collect()))
}

pub(super) fn object<'k>(members: impl IntoIterator<Item = (&'k str, Json)>) -> Json {
    let member = |(name, value): (&str, _)| Member { name: name.as_bytes().to_vec().into(), value };
    of(Kind::Object(members.into_iter().map(member).collect()))
}

/// The name of a place that counts from 0, and may lie just outside the board.
pub(super) fn place([row, column]: [i64; 2]) -> Json {
    text(format!("R{}C{}", row + 1, column + 1))
}

/// Why a puzzle that is `what` gets no verdict.
pub(super) fn no_sudoku(pos: Pos, what: &str) -> Fault {
    Fault::unsettled(pos, format!("this puzzle {what}, so it is no Sudoku that can be checked"))
}

pub(super) struct Draft {
    pub side: usize,
    /// What each cell has beside its region.
    pub cells: Vec<Vec<(&'static str, Json)>>,
    regions: Vec<Option<i64>>,
    members: Vec<(String, Json)>,
}

impl Draft {
    /// An empty board with no boxes.
    pub fn new(side: usize, pos: Pos) -> Result<Self, Fault> {
        if !(1..=LARGEST_SIDE).contains(&side) {
            return Err(Fault::new(pos, format!("expected a side from 1 to {LARGEST_SIDE}")));
        }
        let cells = side * side;
        Ok(Self {
            side,
            cells: vec![Vec::new(); cells],
            regions: vec![None; cells],
            members: Vec::new(),
        })
    }

    pub fn add(&mut self, key: &str, value: Json) {
        self.members.push((key.into(), value));
    }

    /// Says that there is a rule which the setter knows by this `name`, and which is not checked.
    pub fn leave_unchecked(&mut self, name: &str) {
        self.add(UNCHECKED, text(name));
    }

    /// Gives each cell a region or none. `None` unless they are the first, and can be a Sudoku's.
    pub fn set_regions(&mut self, regions: Vec<Option<i64>>) -> Option<()> {
        let labels = || regions.iter().flatten();
        let largest =
            commonest(labels()).map_or(0, |label| labels().filter(|&it| it == label).count());
        let mut distinct: Vec<_> = labels().collect();
        distinct.sort_unstable();
        distinct.dedup();
        let fit = largest <= self.side && (regions.contains(&None) || distinct.len() == self.side);
        let is_first = self.regions.iter().all(Option::is_none);
        (fit && is_first && regions.len() == self.regions.len()).then(|| self.regions = regions)
    }

    pub fn finish(self, pos: Pos) -> Json {
        let cell = |(fields, region): (Vec<_>, Option<i64>)| {
            object(fields.into_iter().chain([("region", number(region.unwrap_or(-1)))]))
        };
        let mut cells = self.cells.into_iter().zip(self.regions).map(cell);
        let grid = list((0..self.side).map(|_| list(cells.by_ref().take(self.side))));
        let (names, values): (Vec<_>, Vec<_>) = self.members.into_iter().unzip();
        let own = [("size", number(self.side as i64)), ("grid", grid)];
        Value { pos, ..object(own.into_iter().chain(names.iter().map(String::as_str).zip(values))) }
    }
}
