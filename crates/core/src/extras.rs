//! How rules keep what is added to their rows, columns and boxes.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use crate::constraint::{self, check::Check};
use crate::rules::CLASSIC_ONLY;
use crate::sort::{sort, sort_by, sort_by_key};
use crate::{Cell, Constraint, Error, Rules, UnitKind};

/// All of a board's rules but its rows, columns and boxes. Each list is in the order of its kinds,
/// so that the same rules are equal however they were built.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extras {
    pub units: Vec<Extra>,
    pub constraints: Vec<Constraint>,
    /// What the constraints demand.
    checks: Vec<Check>,
}

/// A unit that is not a row, a column or a box.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Extra {
    pub kind: UnitKind,
    pub index: Option<usize>,
    pub sum: Option<u32>,
    pub cells: Box<[u16]>,
}

impl Rules {
    #[inline]
    pub(crate) fn extras(&self) -> Option<&Extras> {
        self.extras.as_deref().filter(|_| !CLASSIC_ONLY)
    }

    /// The constraints that are not [units](Rules::units), in the order of [`Rule`](crate::Rule).
    pub fn constraints(&self) -> &[Constraint] {
        self.extras().map_or(&[], |extras| &extras.constraints)
    }

    #[inline]
    pub(crate) fn checks(&self) -> &[Check] {
        self.extras().map_or(&[], |extras| &extras.checks)
    }

    /// All that the constraints demand.
    pub(crate) fn forms(&self) -> impl Iterator<Item = &constraint::form::Form> {
        self.checks().iter().flat_map(|check| &check.forms)
    }

    /// The cells of each box or region. Where no boxes could fit, the rows stand in for them.
    pub(crate) fn regions(&self) -> Vec<Vec<usize>> {
        let mut regions: Vec<_> = self.boxes_or_regions().collect();
        if regions.is_empty() && Self::classic(self.size()).is_err() {
            regions.extend(self.units().take(self.size()));
        }
        regions.iter().map(|unit| unit.indices().collect()).collect()
    }

    /// Adds any set of cells whose values must differ.
    ///
    /// # Errors
    /// If a cell is off the board or listed twice, or there are none or more than the side.
    pub fn with_unit(self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        self.with(UnitKind::Extra, [(None, cells.into_iter().collect())])
    }

    /// The same rules, with cages, [added units](Rules::with_unit) and constraints numbered by
    /// their cells. Rules that differ only in the order of those are then equal.
    ///
    /// ```
    /// use sudoku_check::{Cell, Rules};
    ///
    /// let (left, right) = ((1, [Cell::new(0, 0)]), (2, [Cell::new(0, 1)]));
    /// let forward = Rules::default().with_cages([left, right])?;
    /// let backward = Rules::default().with_cages([right, left])?;
    /// assert_ne!(backward, forward);
    /// assert_eq!(backward.sorted(), forward);
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    #[must_use]
    pub fn sorted(self) -> Self {
        let is_listed = |extra: &Extra| matches!(extra.kind, UnitKind::Cage | UnitKind::Extra);
        let order = |a: &Extra, b: &Extra| {
            (a.kind as u8, &a.cells, a.sum).cmp(&(b.kind as u8, &b.cells, b.sum))
        };
        let is_sorted = self.extras.as_ref().is_none_or(|extras| {
            extras
                .units
                .iter()
                .filter(|extra| is_listed(extra))
                .is_sorted_by(|a, b| order(a, b).is_le())
                && extras.constraints.is_sorted()
        });
        if is_sorted {
            return self;
        }
        let sorted = self.clone().changed(|extras| {
            sort(&mut extras.constraints);
            let of_each_kind = extras.units.chunk_by_mut(|a, b| a.kind == b.kind);
            for of_kind in of_each_kind.filter(|of_kind| is_listed(&of_kind[0])) {
                sort_by(of_kind, order);
                of_kind.iter_mut().zip(0..).for_each(|(extra, nth)| extra.index = Some(nth));
            }
        });
        sorted.unwrap_or(self)
    }

    pub(crate) fn without(mut self, kind: UnitKind) -> Self {
        if let Some(extras) = &mut self.extras {
            Arc::make_mut(extras).units.retain(|extra| extra.kind != kind);
        }
        self
    }

    pub(crate) fn with(
        self,
        kind: UnitKind,
        units: impl IntoIterator<Item = (Option<u32>, Vec<Cell>)>,
    ) -> Result<Self, Error> {
        let (size, mut added) = (self.size(), Vec::new());
        let earlier = self.units().filter(|unit| unit.kind == kind).count();
        for (index, (sum, mut cells)) in (earlier..).zip(units) {
            sort(&mut cells);
            if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(Error::Overlap { cell: pair[0] });
            }
            let found = cells.len();
            if !(1..=size).contains(&found) {
                return Err(Error::UnitSize { kind, index, found, size });
            }
            let position = |cell: Cell| {
                cell.index(size).map(|index| index as u16).ok_or(Error::OffBoard { cell, size })
            };
            let cells = cells.into_iter().map(position).collect::<Result<_, _>>()?;
            let least = found * (found + 1) / 2;
            let most = least + found * (size - found);
            if let Some(sum) = sum.filter(|&sum| !(least..=most).contains(&(sum as usize))) {
                return Err(Error::CageSum { cage: index, sum, least, most });
            }
            let index = (!matches!(kind, UnitKind::Knight | UnitKind::King)).then_some(index);
            added.push(Extra { kind, index, sum, cells });
        }
        self.changed(|extras| extras.units.extend(added))
    }

    /// These rules after a `change`. What a constraint demands may depend on the regions and on
    /// the other constraints, so that is worked out anew.
    pub(crate) fn changed(mut self, change: impl FnOnce(&mut Extras)) -> Result<Self, Error> {
        if CLASSIC_ONLY {
            unreachable!("this build has no rules but rows, columns and boxes");
        }
        let mut extras = Arc::unwrap_or_clone(self.extras.take().unwrap_or_default());
        change(&mut extras);
        sort_by_key(&mut extras.units, |extra| (extra.kind as u8, extra.index));
        sort_by_key(&mut extras.constraints, Constraint::rule);
        self.extras = (extras != Extras::default()).then(|| Arc::new(extras));
        if !self.constraints().is_empty() {
            let checks = constraint::lower(self.constraints(), self.size(), self.regions())?;
            Arc::make_mut(self.extras.get_or_insert_default()).checks = checks;
        }
        Ok(self)
    }
}
