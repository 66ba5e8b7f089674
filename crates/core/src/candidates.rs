//! What a game shows beside a board: candidates, peers, and what blocks a value.

use alloc::{vec, vec::Vec};

use crate::constraint::form::Form;
use crate::{Board, Cell, Rules, Unit};

/// The values in one word of a set.
const WORD: usize = u64::BITS as usize;
/// The steps that may go into the sets of values of one cage. On 9×9 none needs as many.
const STEPS_PER_CAGE: u32 = 1024;

/// The values that each cell of a board may still take. See [`Board::candidates`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    size: usize,
    /// A bit for each of the first 64 values in each cell, then the same for the next 64, and so on.
    sets: Vec<u64>,
}

impl Candidates {
    /// The candidates of `cell`, from the lowest. One that is off the board has none.
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = u8> {
        cell.index(self.size).into_iter().flat_map(|index| self.at(index))
    }

    fn at(&self, index: usize) -> impl Iterator<Item = u8> {
        let has = move |&bit: &usize| {
            self.sets[bit / WORD * self.size * self.size + index] >> (bit % WORD) & 1 == 1
        };
        (0..self.size).filter(has).map(|bit| bit as u8 + 1)
    }

    fn retain(&mut self, index: usize, mut keep: impl FnMut(u8) -> bool) {
        for value in Vec::from_iter(self.at(index).filter(|&value| !keep(value))) {
            let bit = usize::from(value) - 1;
            self.sets[bit / WORD * self.size * self.size + index] ^= 1 << (bit % WORD);
        }
    }

    /// Keeps, in the blanks of a cage, the values that can help to make up its `sum`.
    fn add_up(&mut self, cage: Unit, sum: u32, values: &[u8]) {
        let blanks = || cage.indices().filter(|&index| values[index] == 0);
        let filled: i64 = cage.indices().map(|index| i64::from(values[index])).sum();
        let (count, rest) = (blanks().count() as u32, i64::from(sum) - filled);
        if self.size <= WORD {
            let available = blanks().fold(0, |all, index| all | self.sets[index]);
            let usable = usable(available, count, rest, &mut { STEPS_PER_CAGE });
            blanks().for_each(|index| self.sets[index] &= usable.unwrap_or(0));
        } else {
            let others = i64::from(count) - 1;
            let reach = others..=others * self.size as i64;
            blanks()
                .for_each(|index| self.retain(index, |v| reach.contains(&(rest - i64::from(v)))));
        }
    }

    /// Keeps the values that would not break `form`, unless it is broken already.
    fn obey(&mut self, form: &Form, values: &mut [u8]) {
        let size = self.size;
        if form.broken(values, size).is_some() {
            return;
        }
        for index in form.cells() {
            if values[index] == 0 {
                self.retain(index, |value| {
                    values[index] = value;
                    form.broken(values, size).is_none()
                });
                values[index] = 0;
            }
        }
    }
}

/// The union of all sets of `count` of `available` that add up to `sum`, or `None` if there is
/// none. Once `steps` run out, everything left is taken to be usable.
pub(crate) fn usable(available: u64, count: u32, sum: i64, steps: &mut u32) -> Option<u64> {
    if count == 0 {
        return (sum == 0).then_some(0);
    }
    let top = i64::from(available.checked_ilog2()?) + 1;
    if available.count_ones() < count || sum <= 0 || sum > top * i64::from(count) {
        return None;
    }
    let Some(left) = steps.checked_sub(1) else { return Some(available) };
    *steps = left;
    let bit = 1 << (top - 1);
    let with = usable(available ^ bit, count - 1, sum - top, steps).map(|others| others | bit);
    let without = usable(available ^ bit, count, sum, steps);
    with.into_iter().chain(without).reduce(|a, b| a | b)
}

/// Fills `sets` with those of the 64 values from `first` that no unit of a blank has. A filled cell
/// gets its own.
fn rule_out(rules: &Rules, values: &[u8], first: usize, sets: &mut [u64]) {
    let size = rules.size();
    let bit = |value: u8| 1_u64.unbounded_shl(usize::from(value).wrapping_sub(first) as u32);
    let all = u64::MAX >> WORD.saturating_sub(size + 1 - first);
    // Boxes that are rows add no rule.
    let (height, width) = rules.box_shape().unwrap_or((1, size));
    let mut columns = vec![0; size];
    for row in values.chunks_exact(size) {
        columns.iter_mut().zip(row).for_each(|(used, &value)| *used |= bit(value));
    }
    let used = |cells: &[u8]| cells.iter().fold(0, |used, &value| used | bit(value));
    for (band, sets) in values.chunks_exact(height * size).zip(sets.chunks_exact_mut(height * size))
    {
        for (row, sets) in band.chunks_exact(size).zip(sets.chunks_exact_mut(size)) {
            let free = all & !used(row);
            sets.iter_mut().zip(&columns).for_each(|(set, used)| *set = free & !used);
        }
        for left in (0..size).step_by(width) {
            let rows = (left..band.len()).step_by(size).map(|start| start..start + width);
            let free = !rows.clone().fold(0, |all, row| all | used(&band[row]));
            rows.for_each(|row| sets[row].iter_mut().for_each(|set| *set &= free));
        }
    }
    for unit in (rules.first_extra()..rules.unit_count()).map(|nth| rules.unit(nth)) {
        let free = !unit.indices().fold(0, |used, index| used | bit(values[index]));
        unit.indices().for_each(|index| sets[index] &= free);
    }
    for (set, &value) in sets.iter_mut().zip(values) {
        *set = if value == 0 { *set } else { bit(value) };
    }
}

impl<C: AsRef<[u8]>> Board<C> {
    /// The values that each cell may still take, all at once. A filled cell has just its own.
    ///
    /// A blank has those that the board [allows](Board::allows), less those with which a cage could
    /// not reach its sum. There is no search, so a candidate need not be in any solution.
    ///
    /// ```
    /// use sudoku_check::{Board, Cell, Rules};
    ///
    /// let pair = [Cell::new(0, 0), Cell::new(0, 1)];
    /// let board = Board::empty(Rules::default().with_cages([(17, pair)])?)?;
    /// assert!(board.candidates().of(pair[0]).eq([8, 9]));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn candidates(&self) -> Candidates {
        let (rules, values, size) = (self.rules(), self.values(), self.size());
        let mut sets = vec![0; size.div_ceil(WORD) * values.len()];
        for (sets, first) in sets.chunks_exact_mut(values.len()).zip((1..).step_by(WORD)) {
            rule_out(rules, values, first, sets);
        }
        let mut candidates = Candidates { size, sets };
        if rules.has_constraints() {
            let mut values = values.to_vec();
            rules.forms().for_each(|form| candidates.obey(form, &mut values));
        }
        for unit in (rules.first_extra()..rules.unit_count()).map(|nth| rules.unit(nth)) {
            unit.sum().into_iter().for_each(|sum| candidates.add_up(unit, sum, values));
        }
        candidates
    }

    /// The filled cells that would break a rule together with `value` in `cell`, in reading order.
    ///
    /// There is none if the board [allows](Board::allows) it, or a rule bars it from that cell alone.
    pub fn blockers(&self, cell: Cell, value: u8) -> Vec<Cell> {
        let is_barred = (1..=self.size()).contains(&value.into()) && !self.allows(cell, value);
        let Some(index) = cell.index(self.size()).filter(|_| is_barred) else { return Vec::new() };
        let mut values = self.values().to_vec();
        values[index] = value;
        let tried = Board { rules: self.rules().clone(), cells: values };
        let own = tried.violations().filter(|violation| violation.cells().any(|it| it == cell));
        let mut cells: Vec<_> = own.flat_map(|violation| violation.cells()).collect();
        cells.retain(|&other| other != cell && self.get(other) != Some(0));
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl Rules {
    /// The other cells that are in a unit with `cell`, or that a constraint such as an extra region
    /// keeps from its value, in reading order.
    pub fn peers(&self, cell: Cell) -> Vec<Cell> {
        let Some(index) = cell.index(self.size()) else { return Vec::new() };
        let units =
            self.units().filter(|unit| unit.contains(index)).flat_map(|unit| unit.indices());
        let forms = self.forms().filter_map(Form::distinct_cells).filter(|it| it.contains(&index));
        let mut peers: Vec<_> =
            units.chain(forms.flatten().copied()).filter(|&it| it != index).collect();
        peers.sort_unstable();
        peers.dedup();
        peers.into_iter().map(|peer| Cell::at(peer, self.size())).collect()
    }
}
