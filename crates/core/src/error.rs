//! Why some input is not a board, or not a set of rules.

use core::fmt;

use crate::rules::CLASSIC_ONLY;
use crate::{Cell, UnitKind};
#[cfg(feature = "alloc")]
use crate::{Constraint, Rule};

/// Input that is not a board, or rules that make no sense.
///
/// A board that breaks its rules is no error: see [`Violation`](crate::Violation).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Error {
    /// The side is not from 1 to 255, or is above 9 for an owned board without `alloc`.
    #[non_exhaustive]
    Size { size: usize },
    /// The side is prime, so no boxes fit.
    #[non_exhaustive]
    NoBoxes { size: usize },
    /// The board has `found` cells where it needs `expected`.
    #[non_exhaustive]
    CellCount { expected: usize, found: usize },
    /// The board has `found` rows where it needs `expected`.
    #[non_exhaustive]
    RowCount { expected: usize, found: usize },
    /// `row` has `found` cells where it needs `expected`.
    #[non_exhaustive]
    RowLength { row: usize, expected: usize, found: usize },
    /// `cell` holds a `symbol` that is neither a value nor a blank.
    #[non_exhaustive]
    Symbol { cell: Cell, symbol: char },
    /// `cell` holds a `value` outside 1 to `size`.
    #[non_exhaustive]
    Value { cell: Cell, value: i128, size: usize },
    /// `cell` is not on a board of side `size`.
    #[non_exhaustive]
    OffBoard { cell: Cell, size: usize },
    /// The board is not one of those that have a canonical form.
    NoCanonicalForm,
    /// A name is not that of a cell.
    CellName,
    /// A name is not that of a requirement.
    UnknownRequirement,
    /// A name is not that of a variant.
    UnknownVariant,
    /// A text is not a shape of boxes.
    BoxShape,
    /// A puzzle is called a jigsaw, and has no regions.
    NoRegions,
    /// A puzzle is called a killer, and has no cages.
    NoCages,
    /// A puzzle's own regions are not those that its rules already have.
    OtherRegions,
    /// The side is not a square, so no windows fit.
    #[non_exhaustive]
    NoWindows { size: usize },
    /// A map of regions has `found` labels where it needs `expected`.
    #[non_exhaustive]
    MapLength { expected: usize, found: usize },
    /// The region that starts at `cell` has `found` cells where it needs `expected`.
    #[non_exhaustive]
    RegionSize { cell: Cell, expected: usize, found: usize },
    /// A unit has `found` cells, where it may have from 1 to `size`.
    #[non_exhaustive]
    UnitSize { kind: UnitKind, index: usize, found: usize, size: usize },
    /// `cell` is listed twice in one unit, or in two cages.
    #[non_exhaustive]
    Overlap { cell: Cell },
    /// A cage's `sum` is outside what its distinct values can reach.
    #[non_exhaustive]
    CageSum { cage: usize, sum: u32, least: usize, most: usize },
    /// Constraint `index` of a `rule`, counted from 0, lacks what that rule `needs`.
    #[cfg(feature = "alloc")]
    #[non_exhaustive]
    Constraint { rule: Rule, index: usize, needs: &'static str },
    /// Constraint `index` of a `rule` has a `cell` that is not on a board of side `size`.
    #[cfg(feature = "alloc")]
    #[non_exhaustive]
    ConstraintOffBoard { rule: Rule, index: usize, cell: Cell, size: usize },
    /// The board is too large to have constraints, or they list too many cells.
    #[cfg(feature = "alloc")]
    TooManyConstraints,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { size: size @ 1..=255 } => {
                write!(f, "an owned {size}×{size} board needs the `alloc` feature")
            }
            Self::Size { size } => write!(f, "a board's side is from 1 to 255, not {size}"),
            Self::NoBoxes { size } => write!(f, "no boxes fit a {size}×{size} board"),
            Self::CellCount { expected, found } => {
                write!(f, "expected {expected} cells, found {found}")
            }
            Self::RowCount { expected, found } => {
                write!(f, "expected {expected} rows, found {found}")
            }
            Self::RowLength { row, expected, found } => {
                write!(f, "expected {expected} cells in row {}, found {found}", row + 1)
            }
            // `Debug` links the tables of Unicode.
            Self::Symbol { cell, symbol } if CLASSIC_ONLY => {
                write!(f, "'{}' at {cell} is neither a value nor a blank", symbol.escape_default())
            }
            Self::Symbol { cell, symbol } => {
                write!(f, "{symbol:?} at {cell} is neither a value nor a blank")
            }
            Self::Value { cell, value, size } => {
                write!(f, "{value} at {cell} is not a value from 1 to {size}")
            }
            Self::NoCanonicalForm => {
                f.write_str("disguises are known only for classic 4×4, 6×6 and 9×9 boards")
            }
            Self::CellName => f.write_str("cells are named from r1c1"),
            Self::UnknownRequirement => {
                f.write_str("the requirements are valid, solved, solvable, unique and minimal")
            }
            Self::UnknownVariant => {
                f.write_str("the variants are diagonal, windoku, anti-knight and anti-king")
            }
            Self::BoxShape => {
                f.write_str("expected rows by columns, such as 2x3 (255 cells at most), or `none`")
            }
            Self::NoRegions => f.write_str("a jigsaw needs `regions`"),
            Self::NoCages => f.write_str("a killer needs `cages`"),
            Self::OtherRegions => {
                f.write_str("this puzzle's regions differ from those that it is given")
            }
            Self::NoWindows { size } => write!(f, "no windoku windows fit a {size}×{size} board"),
            Self::MapLength { expected, found } => {
                write!(f, "expected {expected} region symbols, found {found}")
            }
            Self::RegionSize { cell, expected, found } => {
                write!(f, "the region at {cell} has {found} cells, and needs {expected}")
            }
            Self::UnitSize { kind, index, found, size } => write!(
                f,
                "{} {} has {found} cells, and may have 1 to {size}",
                kind.name(),
                index + 1
            ),
            Self::Overlap { cell } => write!(f, "{cell} is in two cages, or twice in one unit"),
            Self::CageSum { cage, sum, least, most } => write!(
                f,
                "cage {} cannot add up to {sum}: distinct values give {least} to {most}",
                cage + 1
            ),
            Self::OffBoard { cell, size } => write!(f, "{cell} is off the {size}×{size} board"),
            #[cfg(feature = "alloc")]
            Self::Constraint { rule, index, needs } => {
                write!(f, "`{}` {} needs {needs}", rule.key(), index + 1)
            }
            #[cfg(feature = "alloc")]
            Self::ConstraintOffBoard { rule, index, cell, size } => {
                write!(f, "in `{}` {}: {}", rule.key(), index + 1, Self::OffBoard { cell, size })
            }
            #[cfg(feature = "alloc")]
            Self::TooManyConstraints => write!(
                f,
                "constraints are capped at {} cells and numbers, on a side of {} at most",
                Constraint::MOST_LISTED,
                Constraint::LARGEST_SIDE
            ),
        }
    }
}

impl core::error::Error for Error {}
