//! One constraint on its way to forms, with what it may need to know of the others.

use alloc::{vec, vec::Vec};

use super::form::{Form, Relation, View};
use crate::sort::distinct;

/// What all the constraints of a board share. `R` is their kind of rule.
pub(super) struct Surroundings<R> {
    /// The cells of each box or region.
    pub regions: Vec<Vec<usize>>,
    /// Each rule that is on one cell or on two, with the first of those and the last. Sorted.
    pub marks: Vec<(R, [usize; 2])>,
    /// Each rule with the number, or the lack of one, of each of its constraints. Sorted.
    pub numbers: Vec<(R, Option<u32>)>,
}

/// A constraint that fits the board. Its cells are positions in reading order.
pub(super) struct PlacedConstraint<'a, R> {
    pub rule: R,
    pub size: usize,
    pub cells: Vec<usize>,
    pub lines: Vec<Vec<usize>>,
    pub numbers: &'a [u32],
    pub surroundings: &'a Surroundings<R>,
}

impl<R: Copy + Ord> PlacedConstraint<'_, R> {
    pub fn number(&self) -> Option<u32> {
        self.numbers.first().copied()
    }

    /// The numbers, as values.
    pub fn values(&self) -> Result<Vec<u8>, &'static str> {
        let value =
            |&number: &u32| (1..=self.size as u32).contains(&number).then_some(number as u8);
        self.numbers.iter().map(value).collect::<Option<_>>().ok_or("values from 1 to the side")
    }

    /// The numbers that the constraints of `rule` use, or with none of those, its `default`.
    pub fn numbers_in_use(&self, rule: R, default: u32) -> impl Iterator<Item = u32> {
        let used = self.surroundings.numbers.iter().filter(move |(own, _)| *own == rule);
        let none = used.clone().next().is_none().then_some(default);
        let all = used.map(move |(_, number)| number.unwrap_or(default)).chain(none);
        // No two values have a higher ratio or difference.
        all.filter(|&number| number as usize <= self.size)
    }

    pub fn each_line(&self, forms: impl Fn(&[usize]) -> Vec<Form>) -> Vec<Vec<Form>> {
        self.lines.iter().filter(|line| line.len() > 1).map(|line| forms(line)).collect()
    }

    /// A clue that has no number demands nothing.
    pub fn if_numbered(&self, form: impl Fn(u32) -> Form) -> Vec<Vec<Form>> {
        self.number().map(|number| vec![form(number)]).into_iter().collect()
    }

    pub fn seen(&self, view: View) -> Vec<Vec<Form>> {
        self.if_numbered(|number| Form::Outside { line: self.lines[0].clone(), view, number })
    }

    pub fn every_second_value(&self, first: u8) -> Form {
        Form::Among { cell: self.cells[0], values: (first..=self.size as u8).step_by(2).collect() }
    }

    /// Puts its cell in `relation` to each side neighbour that lacks the same rule.
    pub fn to_unmarked_neighbours(&self, relation: Relation) -> Vec<Form> {
        let is_unmarked = |&other: &usize| !self.has_mark(self.rule, [other; 2]);
        let cell = self.cells[0];
        let others = self.neighbours(cell).filter(is_unmarked);
        others.map(|other| chain(&[cell, other], relation)).collect()
    }

    /// Puts all side neighbours in `relations`, but for those that one of the `marks` joins.
    pub fn unmarked_pairs(&self, marks: &[R], relations: &[Relation]) -> Vec<Vec<Form>> {
        let pairs = |cell| self.neighbours(cell).map(move |other| [cell, other]);
        let is_marked = |pair| marks.iter().any(|&mark| self.has_mark(mark, pair));
        (0..self.size * self.size)
            .flat_map(pairs)
            .filter(|&pair| pair[0] < pair[1] && !is_marked(pair))
            .map(|pair| relations.iter().map(|&relation| chain(&pair, relation)).collect())
            .collect()
    }

    fn has_mark(&self, rule: R, cells: [usize; 2]) -> bool {
        self.surroundings.marks.binary_search(&(rule, cells)).is_ok()
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<R> {
        let (size, column) = (self.size, cell % self.size);
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < size).then_some(cell + 1);
        let below = Some(cell + size).filter(|&below| below < size * size);
        [cell.checked_sub(size), left, right, below].into_iter().flatten()
    }

    /// Has each cell point, within its `unit`, at the cell that holds its own place there.
    pub fn indexing(&self, unit: impl Fn(usize) -> Vec<usize>) -> Vec<Vec<Form>> {
        let index = |cell| {
            let targets = unit(cell);
            let value = targets.partition_point(|&other| other <= cell) as u8;
            vec![Form::Index { cell, targets, value }]
        };
        distinct(&self.cells).into_iter().map(index).collect()
    }

    pub fn row_of(&self, cell: usize) -> Vec<usize> {
        (cell - cell % self.size..).take(self.size).collect()
    }

    pub fn column_of(&self, cell: usize) -> Vec<usize> {
        (cell % self.size..).step_by(self.size).take(self.size).collect()
    }

    pub fn regions(&self) -> &[Vec<usize>] {
        &self.surroundings.regions
    }

    /// Empty if `cell` is in none.
    pub fn region_of(&self, cell: usize) -> &[usize] {
        let region = self.regions().iter().find(|region| region.binary_search(&cell).is_ok());
        region.map_or(&[], Vec::as_slice)
    }

    pub fn needs_regions(&self, cells: &[usize]) -> Result<(), &'static str> {
        let are_in_regions = cells.iter().all(|&cell| self.region_of(cell).len() == self.size);
        are_in_regions.then_some(()).ok_or("cells that are in whole regions")
    }

    /// The stretches of `line` that stay in one region. On a loop, one may pass the start.
    pub fn runs(&self, line: &[usize]) -> Vec<Vec<usize>> {
        let are_together = |&a: &usize, &b: &usize| self.region_of(a).contains(&b);
        let mut line = line.to_vec();
        if line.first() == line.last() {
            line.pop();
            let start = line.iter().take_while(|cell| are_together(cell, &line[0])).count();
            line.rotate_left(start);
        }
        line.chunk_by(are_together).map(Vec::from).collect()
    }
}

pub(super) fn chain(cells: &[usize], relation: Relation) -> Form {
    Form::Chain { cells: cells.into(), relation }
}
