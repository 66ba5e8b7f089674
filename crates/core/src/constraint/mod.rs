//! Rules beyond units: lines, dots, sums and the like.
//!
//! A [`Constraint`] is what a setter writes. The table in [`rule`] lowers it to a few shared
//! [forms](form), which [`broken`] checks and the search propagates.

mod broken;
pub(crate) mod check;
mod flaw;
pub(crate) mod form;
mod placed;
pub(crate) mod rule;
pub(crate) mod shape;
#[cfg(all(test, feature = "search"))]
pub(crate) mod testing;
#[cfg(all(test, feature = "search"))]
mod tests;

use alloc::vec::Vec;

use crate::sort::{distinct, sort};
use crate::{Cell, Error};
use check::Check;
use placed::{PlacedConstraint, Surroundings};
use rule::Rule;
use shape::{Placement, RuleShape};

/// One thermometer, dot, arrow or other use of a [`Rule`], as one object of f-puzzles JSON is.
///
/// The rule's [shape](Rule::shape) says what it must be given.
///
/// ```
/// use sudoku_check::{Board, Cell, Constraint, Rule, Rules};
///
/// let top = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)];
/// let rules = Rules::classic(4)?.with_constraints([
///     Constraint::new(Rule::Thermometer).with_line(top),
///     Constraint::new(Rule::Sandwich).outside(-1, 3).with_numbers([5]),
/// ])?;
/// let board = Board::parse_with(rules, "132. .... .... ....")?;
/// let first = board.violations().next().unwrap();
/// assert_eq!(first.to_string(), "thermometer 1 does not rise from r1c2 (3) to r1c3 (2)");
/// # Ok::<(), sudoku_check::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Constraint {
    rule: Rule,
    pub(crate) placement: Placement,
    pub(crate) numbers: Vec<u32>,
}

impl Constraint {
    /// The largest side of a board with constraints, which is the largest that can be searched.
    pub(crate) const LARGEST_SIDE: usize = 64;
    /// The cells and numbers that all the constraints of a board may list. It bounds the time of a
    /// check, and is four times the cells of the largest board.
    pub(crate) const MOST_LISTED: usize = 16_384;

    /// A use of `rule`, on no cells yet.
    pub fn new(rule: Rule) -> Self {
        Self { rule, placement: Placement::default(), numbers: Vec::new() }
    }

    /// Adds cells: those of a dot, a cage or a bulb, say.
    pub fn with_cells(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.placement.cells.extend(cells);
        self
    }

    /// Adds a line. Each is checked alone, so a branch repeats its stem.
    pub fn with_line(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.placement.lines.push(cells.into_iter().collect());
        self
    }

    /// Adds numbers: a sum, a difference, or the values of a quadruple, say.
    pub fn with_numbers(mut self, numbers: impl IntoIterator<Item = u32>) -> Self {
        self.numbers.extend(numbers);
        self
    }

    /// Puts it just outside the board, where `row` or `column` is -1 or the side.
    pub fn outside(mut self, row: isize, column: isize) -> Self {
        self.placement.outside = Some([row, column]);
        self
    }

    /// Points it along a diagonal: down or up, and right or left.
    pub fn heading(mut self, is_down: bool, is_right: bool) -> Self {
        self.placement.heading = Some([is_down, is_right].map(|is| if is { 1 } else { -1 }));
        self
    }

    /// The rule that it uses.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Its cells and its first number, which are all that a cage has.
    pub(crate) fn as_cage(&self) -> (Option<u32>, Vec<Cell>) {
        (self.numbers.first().copied(), self.placement.cells.clone())
    }

    /// The same constraint, written in the one way that all its spellings share.
    pub(crate) fn tidied(mut self) -> Self {
        match self.rule.shape() {
            RuleShape::Pair | RuleShape::Cells => sort(&mut self.placement.cells),
            RuleShape::Diagonal => self.placement.cells.clear(),
            _ => {}
        }
        sort(&mut self.placement.lines);
        sort(&mut self.numbers);
        self
    }

    /// About how much there is to check in it, on a board of side `size`.
    fn weight(&self, size: usize) -> usize {
        let Placement { cells, lines, outside, .. } = &self.placement;
        let each_line = lines.iter().map(|line| line.len() + cells.len());
        1 + cells.len()
            + each_line.sum::<usize>()
            + outside.map_or(0, |_| size)
            + self.numbers.len()
    }

    /// This, which is number `index` of its rule, on a board of side `size`.
    fn placed<'a>(
        &'a self,
        index: usize,
        size: usize,
        surroundings: &'a Surroundings<Rule>,
    ) -> Result<PlacedConstraint<'a, Rule>, Error> {
        let Self { rule, ref placement, ref numbers } = *self;
        let positions = |cells: &[Cell]| {
            let off_board = |cell| Error::ConstraintOffBoard { rule, index, cell, size };
            cells.iter().map(|&cell| cell.index(size).ok_or_else(|| off_board(cell))).collect()
        };
        let cells = positions(&placement.cells)?;
        let misfit = |needs| Error::Constraint { rule, index, needs };
        if numbers.len() > rule.most_numbers() {
            return Err(misfit(["no number", "one number at most"][rule.most_numbers()]));
        }
        let lines = placement.lines(rule.shape(), size).map_err(misfit)?;
        let lines = lines.iter().map(|line| positions(line)).collect::<Result<_, _>>()?;
        Ok(PlacedConstraint { rule, size, cells, lines, numbers, surroundings })
    }
}

/// What `constraints`, which are in the order of their rules, demand of a board of side `size`
/// with these `regions`.
pub(crate) fn lower(
    constraints: &[Constraint],
    size: usize,
    regions: Vec<Vec<usize>>,
) -> Result<Vec<Check>, Error> {
    let weight: usize = constraints.iter().map(|constraint| constraint.weight(size)).sum();
    if size > Constraint::LARGEST_SIDE || weight > Constraint::MOST_LISTED {
        return Err(Error::TooManyConstraints);
    }
    let mark = |Constraint { rule, placement, numbers }: &Constraint| {
        let [first, last] = [placement.cells.iter().min()?, placement.cells.iter().max()?];
        // An X or a V that is left empty is no mark.
        (*rule != Rule::Xv || !numbers.is_empty())
            .then_some((*rule, [first.index(size)?, last.index(size)?]))
    };
    let marks = Vec::from_iter(constraints.iter().filter_map(mark));
    let numbers =
        Vec::from_iter(constraints.iter().map(|it| (it.rule, it.numbers.first().copied())));
    let surroundings =
        Surroundings { regions, marks: distinct(&marks), numbers: distinct(&numbers) };
    let mut checks = Vec::new();
    let of_each_rule = constraints.chunk_by(|a, b| a.rule == b.rule);
    for (index, constraint) in of_each_rule.flat_map(|of_rule| of_rule.iter().enumerate()) {
        let rule = constraint.rule;
        let is_numbered = rule.shape() != RuleShape::Board;
        let placed = constraint.placed(index, size, &surroundings)?;
        // A rule for the whole board says no more when it is given again.
        if is_numbered || index == 0 {
            let parts =
                rule.lower(&placed).map_err(|needs| Error::Constraint { rule, index, needs });
            let index = is_numbered.then_some(index);
            checks.extend(parts?.into_iter().map(|forms| Check { rule, index, forms }));
        }
    }
    Ok(checks)
}
