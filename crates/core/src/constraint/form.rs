//! The few forms that every constraint is made of. The check and the search know only these.

use alloc::{vec, vec::Vec};

/// A condition on some cells, given as positions in reading order. A cell may be listed twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// The cell holds one of the values.
    Among { cell: usize, values: Vec<u8> },
    /// Each cell stands in the relation to the next.
    Chain { cells: Vec<usize>, relation: Relation },
    /// Cells one or two steps apart are in different groups.
    Cycle { cells: Vec<usize>, groups: Groups },
    /// Any two cells differ by at least the gap. None is listed twice.
    Apart { cells: Vec<usize>, gap: u8 },
    /// The values are distinct and consecutive, in any order. No cell is listed twice.
    Run { cells: Vec<usize> },
    /// The ends differ by at least the gap. The inner cells lie strictly between them, or if
    /// `is_outside`, strictly outside them.
    Between { ends: [usize; 2], gap: u8, inner: Vec<usize>, is_outside: bool },
    /// The parts all have one sum, which is the total if there is one.
    Sums { parts: Vec<Vec<usize>>, total: Option<u32> },
    /// The cells add up to the number that the values of the bulb spell, one after another.
    Spelt { bulb: Vec<usize>, cells: Vec<usize> },
    /// Each value is among the cells, as often as it is listed. No cell is listed twice.
    Contains { cells: Vec<usize>, values: Vec<u8> },
    /// If the cell holds v, the vth of the targets holds the value. They are a whole unit.
    Index { cell: usize, targets: Vec<usize>, value: u8 },
    /// A whole row or column shows the number, as seen from its first cell.
    Outside { line: Vec<usize>, view: View, number: u32 },
}

impl Form {
    /// Its cells, if it makes them all differ.
    pub fn distinct_cells(&self) -> Option<&[usize]> {
        match self {
            Self::Apart { cells, gap: 1.. }
            | Self::Run { cells }
            | Self::Chain { cells, relation: Relation::Rises | Relation::Falls } => Some(cells),
            _ => None,
        }
    }

    /// Every cell that it bears on.
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Among { cell, .. } => vec![*cell],
            Self::Chain { cells, .. }
            | Self::Cycle { cells, .. }
            | Self::Apart { cells, .. }
            | Self::Run { cells }
            | Self::Contains { cells, .. }
            | Self::Index { targets: cells, .. }
            | Self::Outside { line: cells, .. } => cells.clone(),
            Self::Between { ends, inner, .. } => [&ends[..], inner].concat(),
            Self::Sums { parts, .. } => parts.concat(),
            Self::Spelt { bulb, cells } => [&bulb[..], cells].concat(),
        }
    }
}

/// How a value stands to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Rises,
    Falls,
    NeverFalls,
    Equal,
    Has(Measure, u32),
    Lacks(Measure, u32),
    DiffersByAtLeast(u32),
}

impl Relation {
    pub fn holds(self, first: u8, second: u8) -> bool {
        match self {
            Self::Rises => first < second,
            Self::Falls => first > second,
            Self::NeverFalls => first <= second,
            Self::Equal => first == second,
            Self::Has(measure, number) => measure.is(number, first, second),
            Self::Lacks(measure, number) => !measure.is(number, first, second),
            Self::DiffersByAtLeast(least) => u32::from(first.abs_diff(second)) >= least,
        }
    }
}

/// A number that two values make, in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    Difference,
    Ratio,
    Sum,
}

impl Measure {
    fn is(self, number: u32, first: u8, second: u8) -> bool {
        let (low, high) = (u32::from(first.min(second)), u32::from(first.max(second)));
        match self {
            Self::Difference => high - low == number,
            Self::Ratio => low.checked_mul(number) == Some(high),
            Self::Sum => low + high == number,
        }
    }
}

/// A way to part the values in three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Groups {
    /// Low, middle and high.
    Thirds,
    /// By the remainder modulo 3.
    Remainders,
}

impl Groups {
    /// The group of `value` on a board of side `size`, from 0 to 2.
    pub fn of(self, value: u8, size: usize) -> usize {
        let (value, outer) = (usize::from(value), (size + 1) / 3);
        match self {
            Self::Thirds => usize::from(value > outer) + usize::from(value > size - outer),
            Self::Remainders => value % 3,
        }
    }
}

/// What a clue outside the board says of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum View {
    /// The sum of the cells strictly between the 1 and the highest value.
    Sandwich,
    /// The sum of the first X cells, X being the first value.
    XSum,
    /// How many values are higher than all before them.
    Skyscraper,
}
