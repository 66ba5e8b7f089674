//! One board, and the questions that it answers.

use core::fmt;

use crate::kernel::{self, Backend, large};

use crate::rules::CLASSIC_ONLY;
use crate::violation::{faults, in_unit, units_with_duplicates};
use crate::{Cell, Error, Owned, Rules, Violation};

/// How a board stands with its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Every cell is filled and no rule is broken.
    Solved,
    /// Some cells are blank and no rule is broken. It may still have no solution.
    Incomplete,
    /// A rule is broken.
    Invalid,
}

impl Status {
    /// The word for this status in messages and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Incomplete => "incomplete",
            Self::Invalid => "invalid",
        }
    }
}

/// A square of values and blanks, with the [`Rules`] that it must obey.
///
/// Values run from 1 to the side, and 0 is a blank. A board prints its values on one line,
/// and not its rules: [`str::parse`] reads that back as a classic board, and [`Board::parse_with`]
/// under any rules. The `serde` feature saves both.
///
/// ```
/// use sudoku_check::{Board, Cell, Status};
///
/// let mut board: Board = "12.. 34.. .... ....".parse()?;
/// assert_eq!(board.status(), Status::Incomplete);
///
/// let cell = Cell::new(3, 0);
/// assert!(board.allows(cell, 2) && !board.allows(cell, 3));
/// board.set(cell, 3)?;
/// assert_eq!(board.conflicts(), [Cell::new(1, 0), cell]);
/// assert_eq!(board.to_string(), "12..34......3...");
/// # Ok::<(), sudoku_check::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<C = Owned> {
    pub(crate) rules: Rules,
    pub(crate) cells: C,
}

impl Board {
    /// A board that holds a copy of `values`, given in reading order.
    ///
    /// # Errors
    /// If there are too few or too many values, or one is above the side.
    #[inline]
    pub fn new(rules: Rules, values: &[u8]) -> Result<Self, Error> {
        // Whole vectors are copied where the length is constant, so reading them back never stalls.
        if let (9, Some((most, &[last]))) = (rules.size(), values.split_first_chunk())
            && most.iter().fold(last, |highest, &value| value.max(highest)) <= 9
        {
            return Ok(Self { rules, cells: Owned::inline(most, last, 81) });
        }
        Self::of_any_size(rules, values)
    }

    /// A board with every cell blank.
    ///
    /// # Errors
    /// Only without the `alloc` feature, if the side is above 9.
    pub fn empty(rules: Rules) -> Result<Self, Error> {
        Ok(Self { cells: Owned::blank(rules.size())?, rules })
    }

    fn of_any_size(rules: Rules, values: &[u8]) -> Result<Self, Error> {
        let Board { rules, .. } = Board::borrowed(rules, values)?;
        let mut cells = Owned::blank(rules.size())?;
        cells.as_mut().copy_from_slice(values);
        Ok(Self { rules, cells })
    }

    /// Puts `value` in `cell`, whether or not the rules allow it. 0 clears the cell.
    ///
    /// # Errors
    /// If the cell is off the board, or the value is above the side.
    pub fn set(&mut self, cell: Cell, value: u8) -> Result<(), Error> {
        let size = self.size();
        let index = cell.index(size).ok_or(Error::OffBoard { cell, size })?;
        if usize::from(value) > size {
            return Err(Error::Value { cell, value: value.into(), size });
        }
        self.cells.as_mut()[index] = value;
        Ok(())
    }
}

impl<'a> Board<&'a [u8]> {
    /// A view of `values`, given in reading order. It needs no allocator at any size.
    ///
    /// # Errors
    /// If there are too few or too many values, or one is above the side.
    pub fn borrowed(rules: Rules, values: &'a [u8]) -> Result<Self, Error> {
        let (size, expected) = (rules.size(), rules.cell_count());
        if values.len() != expected {
            return Err(Error::CellCount { expected, found: values.len() });
        }
        // The maximum vectorises; a search that stops early would not.
        let highest = values.iter().fold(0, |highest, &value| value.max(highest));
        if usize::from(highest) > size {
            let index = values.iter().take_while(|&&value| usize::from(value) <= size).count();
            let (cell, value) = (Cell::at(index, size), values[index].into());
            return Err(Error::Value { cell, value, size });
        }
        Ok(Self { rules, cells: values })
    }
}

impl<C: AsRef<[u8]>> Board<C> {
    /// The rules that this board must obey.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.rules.size()
    }

    /// Every cell's value in reading order, with 0 for a blank.
    pub fn values(&self) -> &[u8] {
        self.cells.as_ref()
    }

    /// The value in `cell`, 0 for a blank, or `None` off the board.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        Some(self.values()[cell.index(self.size())?])
    }

    /// Whether no rule is broken. Valid does not mean solvable.
    #[inline]
    pub fn is_valid(&self) -> bool {
        if self.rules.is_classic_9x9()
            && let (Ok(values), Some(backend)) = (self.values().try_into(), Backend::detect())
        {
            return backend.is_valid_9x9(values);
        }
        self.has_no_violation()
    }

    /// Out of line, so that the fast path pays nothing for it.
    #[inline(never)]
    fn has_no_violation(&self) -> bool {
        if self.size() <= large::LARGEST_SIDE && !CLASSIC_ONLY {
            return large::is_valid(&self.rules, self.values(), large::bit);
        }
        self.violations().next().is_none()
    }

    /// Whether the board is solved, incomplete or invalid.
    #[inline]
    pub fn status(&self) -> Status {
        if !self.is_valid() {
            Status::Invalid
        } else if self.has_blank() {
            Status::Incomplete
        } else {
            Status::Solved
        }
    }

    #[inline]
    fn has_blank(&self) -> bool {
        match <&[u8; 81]>::try_from(self.values()) {
            Ok(values) => kernel::has_blank(values),
            Err(_) => self.values().contains(&0),
        }
    }

    /// Every broken rule, found lazily, so `.next()` gives the first without seeking the rest.
    ///
    /// The order is that of [`Rules::units`], and within a unit lowest value first. Constraints
    /// come last.
    pub fn violations(&self) -> impl Iterator<Item = Violation<'_>> {
        let clean = match self.values().try_into() {
            Ok(values) if self.rules.is_classic_9x9() => !units_with_duplicates(values),
            _ => 0,
        };
        let suspects =
            (0..self.rules.unit_count()).filter(move |&nth| nth >= 27 || clean >> nth & 1 == 0);
        let all = suspects.flat_map(|nth| in_unit(self.rules.unit(nth), self.values()));
        #[cfg(feature = "alloc")]
        let all = all.chain(Violation::of_checks(self.rules.checks(), self.values()));
        all
    }

    /// Each cell where this board holds another value than a clue of `puzzle`, in reading order.
    ///
    /// A blank changes no clue. The sides must be equal for the cells to mean anything.
    pub fn changed_clues<'a>(
        &'a self,
        puzzle: &'a Board<impl AsRef<[u8]>>,
    ) -> impl Iterator<Item = Violation<'a>> {
        let cells = puzzle.values().iter().zip(self.values()).enumerate();
        cells.filter(|&(_, (&clue, &found))| changes(clue, found)).map(
            |(index, (&clue, &found))| {
                Violation::clue_changed(Cell::at(index, self.size()), clue, found)
            },
        )
    }

    /// How this board stands as a solution of `puzzle`: a changed clue, or another side,
    /// makes it invalid.
    pub fn status_for(&self, puzzle: &Board<impl AsRef<[u8]>>) -> Status {
        let changed = |any, (&clue, &found)| any | changes(clue, found);
        let cells = puzzle.values().iter().zip(self.values());
        match self.size() != puzzle.size() || cells.fold(false, changed) {
            true => Status::Invalid,
            false => self.status(),
        }
    }

    /// Every cell that some violation names, in reading order.
    #[cfg(feature = "alloc")]
    pub fn conflicts(&self) -> alloc::vec::Vec<Cell> {
        let mut cells: alloc::vec::Vec<_> = self.violations().flat_map(|v| v.cells()).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether `value` may go in `cell`, in place of what is there, without breaking a rule.
    ///
    /// Faults elsewhere do not count. A blank, a value above the side and a cell off the
    /// board are never allowed.
    pub fn allows(&self, cell: Cell, value: u8) -> bool {
        let Some(target) = cell.index(self.size()) else { return false };
        let value_at = |index| if index == target { value } else { self.values()[index] };
        let is_its_fault = |kind| match kind {
            crate::ViolationKind::Duplicate { value: repeated } => repeated == value,
            _ => true,
        };
        let mut units = self.rules.units().filter(|unit| unit.contains(target));
        if !(1..=self.size()).contains(&value.into()) {
            return false;
        }
        #[cfg(feature = "alloc")]
        if self.rules.has_constraints() {
            let values: alloc::vec::Vec<_> = (0..self.values().len()).map(value_at).collect();
            if self.rules.checks().iter().any(|check| check.blames(&values, target)) {
                return false;
            }
        }
        !units.any(|unit| faults(unit, value_at).any(is_its_fault))
    }
}

/// Whether both are values, and differ. One comparison vectorises, and in a search it is one rare
/// branch, where three would branch on every blank.
#[inline]
fn changes(clue: u8, found: u8) -> bool {
    (clue ^ found).min(clue).min(found) != 0
}

impl<C: AsRef<[u8]>> fmt::Display for Board<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SYMBOLS: &[u8] = b".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        if self.size() < SYMBOLS.len() {
            // A call to the formatter per cell would cost more than checking the board.
            return self.values().chunks(81).try_for_each(|values| {
                let mut text = [0; 81];
                for (byte, &value) in text.iter_mut().zip(values) {
                    *byte = SYMBOLS[usize::from(value)];
                }
                f.write_str(str::from_utf8(&text[..values.len()]).map_err(|_| fmt::Error)?)
            });
        }
        self.values().iter().enumerate().try_for_each(|(index, value)| {
            let gap = if index == 0 { "" } else { " " };
            match value {
                0 => write!(f, "{gap}."),
                _ => write!(f, "{gap}{value}"),
            }
        })
    }
}
