//! A board's size, and the units that it must keep free of duplicates.

use crate::unit::Shape;
use crate::{Error, Unit, UnitKind};

/// The smallest entry of the npm package is built with `--cfg classic_only`. It makes no other
/// rules, and this lets the linker drop their checks and some fast paths, which would double its size.
pub(crate) const CLASSIC_ONLY: bool = cfg!(classic_only);

/// What a board must obey: its side, its [units](Rules::units) and any constraints. Cheap to clone.
///
/// ```
/// use sudoku_check::Rules;
///
/// assert_eq!(Rules::classic(6)?.box_shape(), Some((2, 3)));
/// assert_eq!(Rules::with_boxes(3, 2)?.size(), 6);
/// assert_eq!(Rules::without_boxes(5)?.units().count(), 10);
/// # Ok::<(), sudoku_check::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    // One whole word, so that moving new rules never stalls on narrow stores.
    size: u32,
    /// Rows and columns, or zeros for none.
    boxes: [u16; 2],
    #[cfg(feature = "alloc")]
    pub(crate) extras: Option<alloc::sync::Arc<crate::extras::Extras>>,
}

impl Default for Rules {
    /// Classic 9×9.
    #[inline]
    fn default() -> Self {
        Self::new(9, [3, 3])
    }
}

impl Rules {
    #[inline]
    fn new(size: u8, boxes: [u16; 2]) -> Self {
        Self {
            size: size.into(),
            boxes,
            #[cfg(feature = "alloc")]
            extras: None,
        }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn remove_boxes(&mut self) {
        self.boxes = [0, 0];
    }

    /// Rows, columns, and the squarest boxes that are no taller than wide.
    ///
    /// # Errors
    /// If `size` is prime, or not from 1 to 255.
    pub fn classic(size: usize) -> Result<Self, Error> {
        side(size)?;
        match (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)) {
            Some(rows) => Self::with_boxes(rows, size / rows),
            None if size == 1 => Self::with_boxes(1, 1),
            None => Err(Error::NoBoxes { size }),
        }
    }

    /// Rows, columns, and boxes of `rows` by `columns` cells.
    ///
    /// # Errors
    /// If the side, `rows * columns`, is not from 1 to 255.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self, Error> {
        let size = side(rows.saturating_mul(columns))?;
        Ok(Self::new(size, [rows as u16, columns as u16]))
    }

    /// Rows and columns alone: a Latin square.
    ///
    /// # Errors
    /// If `size` is not from 1 to 255.
    pub fn without_boxes(size: usize) -> Result<Self, Error> {
        Ok(Self::new(side(size)?, [0, 0]))
    }

    /// The side of the board, which is also its highest value.
    #[inline]
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// The rows and columns of one box, if there are boxes.
    #[inline]
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        let [rows, columns] = self.boxes;
        (rows > 0).then_some((rows.into(), columns.into()))
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.size() * self.size()
    }

    /// Whether these are the rules that the 9×9 fast paths know.
    #[inline]
    pub(crate) fn is_classic_9x9(&self) -> bool {
        self.boxes == [3, 3] && !self.has_extras()
    }

    /// Whether there is more to these rules than rows, columns and boxes.
    #[inline]
    pub(crate) fn has_extras(&self) -> bool {
        #[cfg(feature = "alloc")]
        return self.extras().is_some();
        #[cfg(not(feature = "alloc"))]
        false
    }

    /// Whether there is more to these rules than their units.
    #[inline]
    pub(crate) fn has_constraints(&self) -> bool {
        #[cfg(feature = "alloc")]
        return !self.checks().is_empty();
        #[cfg(not(feature = "alloc"))]
        false
    }

    /// Whether the values of a board, which `value_at` gives, break no constraint.
    #[inline]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables, reason = "there are none"))]
    pub(crate) fn keeps_constraints(&self, value_at: impl Fn(usize) -> u8) -> bool {
        #[cfg(feature = "alloc")]
        if self.has_constraints() {
            let values: alloc::vec::Vec<_> = (0..self.cell_count()).map(value_at).collect();
            return self.checks().iter().all(|check| check.broken(&values).is_none());
        }
        true
    }

    /// For each cell, the number of the box or region that outlines it in a drawing, or 0.
    #[cfg(feature = "alloc")]
    pub(crate) fn areas(&self) -> alloc::vec::Vec<usize> {
        let mut areas = alloc::vec![0; self.cell_count()];
        for (number, unit) in (1..).zip(self.boxes_or_regions()) {
            unit.indices().for_each(|index| areas[index] = number);
        }
        areas
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn boxes_or_regions(&self) -> impl Iterator<Item = Unit<'_>> {
        self.units().filter(|unit| matches!(unit.kind, UnitKind::Box | UnitKind::Region))
    }

    /// Every unit: rows, then columns, then boxes, then the rest in the order of [`UnitKind`].
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        (0..self.unit_count()).map(|nth| self.unit(nth))
    }

    #[inline]
    pub(crate) fn unit_count(&self) -> usize {
        self.first_extra() + self.extra_count()
    }

    /// Where the units that are not rows, columns or boxes start.
    #[inline]
    pub(crate) fn first_extra(&self) -> usize {
        self.size() * if self.box_shape().is_some() { 3 } else { 2 }
    }

    #[inline]
    fn extra_count(&self) -> usize {
        #[cfg(feature = "alloc")]
        if let Some(extras) = self.extras() {
            return extras.units.len();
        }
        0
    }

    /// The `nth` of [`Rules::units`].
    #[inline]
    pub(crate) fn unit(&self, nth: usize) -> Unit<'_> {
        let size = self.size();
        #[cfg(feature = "alloc")]
        if let Some(extra) =
            self.extras().and_then(|extras| extras.units.get(nth.checked_sub(self.first_extra())?))
        {
            return Unit {
                kind: extra.kind,
                index: extra.index,
                sum: extra.sum,
                size,
                shape: Shape::Listed(&extra.cells),
            };
        }
        let rectangle = |kind, index, first, height, width| Unit {
            kind,
            index: Some(index),
            sum: None,
            size,
            shape: Shape::Rectangle { first, height, width },
        };
        match self.box_shape() {
            _ if nth < size => rectangle(UnitKind::Row, nth, nth * size, 1, size),
            Some((height, width)) if nth >= 2 * size => {
                // A band holds as many boxes as a box has rows.
                let index = nth - 2 * size;
                let first = index / height * height * size + index % height * width;
                rectangle(UnitKind::Box, index, first, height, width)
            }
            _ => rectangle(UnitKind::Column, nth - size, nth - size, size, 1),
        }
    }
}

fn side(size: usize) -> Result<u8, Error> {
    u8::try_from(size).ok().filter(|&side| side > 0).ok_or(Error::Size { size })
}
