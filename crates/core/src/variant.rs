//! Variants. Each only adds units, so none has a checking loop of its own.

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};

use crate::{Cell, Error, Rules, UnitKind};

/// An extra rule that needs no data but the board's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Both main diagonals are units, as in Sudoku X.
    Diagonal,
    /// The box-sized windows that lie one cell in from the edge and from each other are units.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
}

impl Variant {
    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
        }
    }
}

/// Reads a [name](Variant::name) in any letter case, with or without its hyphen.
impl core::str::FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let all = [Self::Diagonal, Self::Windoku, Self::AntiKnight, Self::AntiKing];
        all.into_iter()
            .find(|known| letters(known.name()) == letters(text))
            .ok_or(Error::UnknownVariant)
    }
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
    /// Adds a variant's units, unless they are there already.
    ///
    /// ```
    /// use sudoku_check::{Board, Rules, Variant};
    ///
    /// let rules = Rules::classic(4)?.with_variant(Variant::Diagonal)?;
    /// let board = Board::parse_with(rules, "...1 .... .... 1...")?;
    /// let first = board.violations().next().unwrap();
    /// assert_eq!(first.to_string(), "1 appears twice in diagonal 2: r1c4, r4c1");
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    ///
    /// # Errors
    /// For windoku, if the side is not a square from 4 up.
    pub fn with_variant(self, variant: Variant) -> Result<Self, Error> {
        let n = self.size();
        let cells = move || (0..n * n).map(move |index| Cell::at(index, n));
        let pairs = |moves: &[(usize, isize)]| {
            let pair = |from: Cell, (down, across)| {
                let to = Cell::new(from.row + down, from.column.checked_add_signed(across)?);
                to.index(n).map(|_| vec![from, to])
            };
            cells()
                .flat_map(|from| moves.iter().filter_map(move |&step| pair(from, step)))
                .collect()
        };
        let (kind, units): (_, Vec<Vec<Cell>>) = match variant {
            Variant::Diagonal => {
                let main = (0..n).map(|row| Cell::new(row, row)).collect();
                (
                    UnitKind::Diagonal,
                    vec![main, (0..n).map(|row| Cell::new(row, n - 1 - row)).collect()],
                )
            }
            Variant::Windoku => {
                let side = Some(n.isqrt()).filter(|side| side * side == n && n > 1);
                let side = side.ok_or(Error::NoWindows { size: n })?;
                let starts = || (1..n - side).step_by(side + 1);
                let window = move |top, left| {
                    (0..n).map(|nth| Cell::new(top + nth / side, left + nth % side)).collect()
                };
                (
                    UnitKind::Window,
                    starts().flat_map(|top| starts().map(move |left| window(top, left))).collect(),
                )
            }
            Variant::AntiKnight => (UnitKind::Knight, pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)])),
            Variant::AntiKing => (UnitKind::King, pairs(&[(1, -1), (1, 1)])),
        };
        self.without(kind).with(kind, units.into_iter().map(|cells| (None, cells)))
    }

    /// Puts jigsaw regions in place of the boxes. `map` has a label for each cell in reading
    /// order, and regions are numbered by their first cells.
    ///
    /// # Errors
    /// If the map is too short or too long, or a region has too few or too many cells.
    pub fn with_regions(
        mut self,
        map: impl IntoIterator<Item = impl PartialEq>,
    ) -> Result<Self, Error> {
        let (size, expected) = (self.size(), self.cell_count());
        let map: Vec<_> = map.into_iter().collect();
        if map.len() != expected {
            return Err(Error::MapLength { expected, found: map.len() });
        }
        let mut is_placed = vec![false; expected];
        let mut regions = Vec::new();
        while let Some(first) = is_placed.iter().position(|&is_placed| !is_placed) {
            let region: Vec<_> =
                (first..expected).filter(|&index| map[index] == map[first]).collect();
            if region.len() != size {
                return Err(Error::RegionSize {
                    cell: Cell::at(first, size),
                    expected: size,
                    found: region.len(),
                });
            }
            region.iter().for_each(|&index| is_placed[index] = true);
            regions.push((None, region.into_iter().map(|index| Cell::at(index, size)).collect()));
        }
        self.remove_boxes();
        self.without(UnitKind::Region).with(UnitKind::Region, regions)
    }

    /// Adds killer cages, each a sum and its cells. They are numbered as listed.
    ///
    /// # Errors
    /// If a cell is off the board or in two cages, or no distinct values reach a sum.
    pub fn with_cages<I>(self, cages: impl IntoIterator<Item = (u32, I)>) -> Result<Self, Error>
    where
        I: IntoIterator<Item = Cell>,
    {
        let cages = cages.into_iter().map(|(sum, cells)| (Some(sum), cells.into_iter().collect()));
        let rules = self.with(UnitKind::Cage, cages)?;
        let size = rules.size();
        let mut is_caged = vec![false; rules.cell_count()];
        for (cage, unit) in rules.units().filter(|unit| unit.kind == UnitKind::Cage).enumerate() {
            if let Some(index) =
                unit.indices().find(|&index| core::mem::replace(&mut is_caged[index], true))
            {
                return Err(Error::Overlap { cell: Cell::at(index, size) });
            }
            let (cells, sum) = (unit.indices().len(), unit.sum.unwrap_or(0));
            let least = cells * (cells + 1) / 2;
            let most = least + cells * (size - cells);
            if !(least..=most).contains(&(sum as usize)) {
                return Err(Error::CageSum { cage, sum, least, most });
            }
        }
        Ok(rules)
    }

    /// Adds any set of cells whose values must differ.
    ///
    /// # Errors
    /// If a cell is off the board or listed twice, or there are none or more than the side.
    pub fn with_unit(self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        self.with(UnitKind::Extra, [(None, cells.into_iter().collect())])
    }

    /// The same rules, with cages and [added units](Rules::with_unit) numbered by their cells.
    /// Rules that differ only in the order of those are then equal.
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
    pub fn sorted(mut self) -> Self {
        let order = |a: &Extra, b: &Extra| (a.kind as u8, &a.cells).cmp(&(b.kind as u8, &b.cells));
        if let Some(extras) = &mut self.extras
            && !extras.is_sorted_by(|a, b| order(a, b).is_le())
        {
            let extras = Arc::make_mut(extras);
            extras.sort_by(order);
            for of_kind in extras.chunk_by_mut(|a, b| a.kind == b.kind) {
                let indices = of_kind.iter_mut().filter_map(|extra| extra.index.as_mut());
                indices.enumerate().for_each(|(nth, index)| *index = nth);
            }
        }
        self
    }

    fn without(mut self, kind: UnitKind) -> Self {
        if let Some(extras) = &mut self.extras {
            Arc::make_mut(extras).retain(|extra| extra.kind != kind);
        }
        self
    }

    fn with(
        mut self,
        kind: UnitKind,
        units: impl IntoIterator<Item = (Option<u32>, Vec<Cell>)>,
    ) -> Result<Self, Error> {
        let size = self.size();
        let mut extras = Arc::unwrap_or_clone(self.extras.take().unwrap_or_default());
        let earlier = extras.iter().filter(|extra| extra.kind == kind).count();
        for (index, (sum, mut cells)) in (earlier..).zip(units) {
            cells.sort_unstable();
            if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(Error::Overlap { cell: pair[0] });
            }
            if !(1..=size).contains(&cells.len()) {
                return Err(Error::UnitSize { kind, index, found: cells.len(), size });
            }
            let position = |cell: Cell| {
                cell.index(size).map(|index| index as u16).ok_or(Error::OffBoard { cell, size })
            };
            let cells = cells.into_iter().map(position).collect::<Result<_, _>>()?;
            let index = (!matches!(kind, UnitKind::Knight | UnitKind::King)).then_some(index);
            extras.push(Extra { kind, index, sum, cells });
        }
        // One order, so that the same rules are equal however they were built.
        extras.sort_by_key(|extra| extra.kind as u8);
        self.extras = (!extras.is_empty()).then(|| Arc::new(extras));
        Ok(self)
    }
}
