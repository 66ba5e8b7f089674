//! Units: the sets of cells whose values must differ.

use core::fmt;

use crate::Cell;

/// The rule that a [`Unit`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitKind {
    /// A row, counted from the top.
    Row,
    /// A column, counted from the left.
    Column,
    /// A box, counted left to right, then down.
    Box,
    /// A jigsaw region, counted by first cell.
    Region,
    /// A diagonal. The first runs from the top left.
    Diagonal,
    /// A windoku window, counted left to right, then down.
    Window,
    /// A killer cage, counted as listed.
    Cage,
    /// Two cells a knight's move apart.
    Knight,
    /// Two cells that touch at a corner.
    King,
    /// A caller's own unit, counted as added.
    Extra,
}

impl UnitKind {
    /// The word for this kind in messages and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::Window => "window",
            Self::Cage => "cage",
            Self::Knight => "knight",
            Self::King => "king",
            Self::Extra => "unit",
        }
    }
}

/// A set of cells whose values must differ. It prints as `column 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit<'a> {
    pub(crate) kind: UnitKind,
    pub(crate) index: Option<usize>,
    pub(crate) sum: Option<u32>,
    pub(crate) size: usize,
    pub(crate) shape: Shape<'a>,
}

/// Rows, columns and boxes are all rectangles, so classic rules need no storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape<'a> {
    Rectangle {
        first: usize,
        height: usize,
        width: usize,
    },
    #[cfg_attr(
        not(feature = "alloc"),
        expect(dead_code, reason = "only variants list their cells")
    )]
    Listed(&'a [u16]),
}

impl<'a> Unit<'a> {
    /// The rule that this unit comes from.
    pub fn kind(&self) -> UnitKind {
        self.kind
    }

    /// Which of its kind this is, from 0, if units of that kind are numbered.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// What the values must add up to, if this is a cage.
    pub fn sum(&self) -> Option<u32> {
        self.sum
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let size = self.size;
        self.indices().map(move |index| Cell::at(index, size))
    }

    /// The cells as positions in reading order.
    #[inline]
    pub(crate) fn indices(&self) -> impl ExactSizeIterator<Item = usize> + Clone + use<'a> {
        let (size, shape) = (self.size, self.shape);
        let len = match shape {
            Shape::Rectangle { height, width, .. } => height * width,
            Shape::Listed(indices) => indices.len(),
        };
        let (mut down, mut across) = (0, 0);
        (0..len).map(move |nth| match shape {
            Shape::Listed(indices) => indices[nth].into(),
            Shape::Rectangle { first, width, .. } => {
                if across == width {
                    (down, across) = (down + size, 0);
                }
                across += 1;
                first + down + across - 1
            }
        })
    }

    pub(crate) fn contains(&self, index: usize) -> bool {
        match self.shape {
            Shape::Listed(_) => self.indices().any(|own| own == index),
            Shape::Rectangle { first, height, width } => index
                .checked_sub(first)
                .is_some_and(|offset| offset / self.size < height && offset % self.size < width),
        }
    }
}

impl fmt::Display for Unit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(f, "{} {}", self.kind.name(), index + 1),
            None => write!(f, "a {}'s move", self.kind.name()),
        }
    }
}
