//! What can be added to rows, columns and boxes: more units, and constraints.

use alloc::{vec, vec::Vec};

use crate::constraint;
use crate::extras::Extra;
use crate::sort::sort_by_key;
use crate::{Cell, Constraint, Error, Rule, RuleShape, Rules, UnitKind};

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
    /// Every variant. Later releases may add more.
    pub const ALL: &[Self] = &[Self::Diagonal, Self::Windoku, Self::AntiKnight, Self::AntiKing];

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
        Self::ALL
            .iter()
            .copied()
            .find(|known| letters(known.name()) == letters(text))
            .ok_or(Error::UnknownVariant)
    }
}

/// The shape of the boxes. It parses from `2x3`, or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boxes {
    /// Rectangles, whose area is the side of the board.
    Shape {
        /// The height of a box.
        rows: usize,
        /// The width of a box.
        columns: usize,
    },
    /// Rows and columns alone.
    None,
}

impl Boxes {
    /// Rows, columns and these boxes. A shape has its own side, so `size` counts only for `None`.
    ///
    /// # Errors
    /// If the side is not from 1 to 255.
    pub fn rules(self, size: usize) -> Result<Rules, Error> {
        match self {
            Self::Shape { rows, columns } => Rules::with_boxes(rows, columns),
            Self::None => Rules::without_boxes(size),
        }
    }
}

impl core::str::FromStr for Boxes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shape = text.split_once(['x', 'X', '×']).map(|(r, c)| (r.parse(), c.parse()));
        match shape {
            Some((Ok(rows), Ok(columns))) if Rules::with_boxes(rows, columns).is_ok() => {
                Ok(Self::Shape { rows, columns })
            }
            _ if text == "none" => Ok(Self::None),
            _ => Err(Error::BoxShape),
        }
    }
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
            Variant::Diagonal => return self.with_diagonal(0)?.with_diagonal(1),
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

    /// Adds diagonal `index`, of which 0 runs from the top left.
    fn with_diagonal(self, index: usize) -> Result<Self, Error> {
        let n = self.size();
        let cells = (0..n).map(|row| (row * n + [row, n - 1 - row][index]) as u16).collect();
        let diagonal = Extra { kind: UnitKind::Diagonal, index: Some(index), sum: None, cells };
        self.changed(|extras| {
            if !extras.units.contains(&diagonal) {
                extras.units.push(diagonal);
            }
        })
    }

    /// Puts jigsaw regions in place of the boxes. `map` has a label for each cell in reading
    /// order, and regions are numbered by their first cells.
    ///
    /// # Errors
    /// If the map is too short or too long, or a region has too few or too many cells.
    pub fn with_regions(
        self,
        map: impl IntoIterator<Item = impl PartialEq>,
    ) -> Result<Self, Error> {
        self.with_partial_regions(map.into_iter().map(Some))
    }

    /// As [`Rules::with_regions`], where a cell may be in no region. If any is, a region may have
    /// fewer cells than the side.
    ///
    /// # Errors
    /// As [`Rules::with_regions`].
    pub fn with_partial_regions(
        mut self,
        map: impl IntoIterator<Item = Option<impl PartialEq>>,
    ) -> Result<Self, Error> {
        let (size, expected) = (self.size(), self.cell_count());
        let map: Vec<_> = map.into_iter().collect();
        if map.len() != expected {
            return Err(Error::MapLength { expected, found: map.len() });
        }
        let mut is_placed: Vec<_> = map.iter().map(Option::is_none).collect();
        let fewest = if is_placed.contains(&true) { 1 } else { size };
        let mut regions = Vec::new();
        while let Some(first) = is_placed.iter().position(|&is_placed| !is_placed) {
            let region: Vec<_> =
                (first..expected).filter(|&index| map[index] == map[first]).collect();
            if !(fewest..=size).contains(&region.len()) {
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
        let mut is_caged = vec![false; rules.cell_count()];
        let cages = rules.units().filter(|unit| unit.kind == UnitKind::Cage);
        let mut caged = cages.flat_map(|unit| unit.indices());
        let twice = caged.find(|&index| core::mem::replace(&mut is_caged[index], true));
        drop(caged);
        match twice {
            Some(index) => Err(Error::Overlap { cell: Cell::at(index, rules.size()) }),
            None => Ok(rules),
        }
    }

    /// Adds constraints. Those of each rule are numbered as listed. Cages, diagonals and chess moves
    /// become [units](Rules::units), and are reported as such.
    ///
    /// # Errors
    /// If one does not have the [shape](Rule::shape) of its rule or does not fit the board, if the
    /// side is above 64, or if they list more than 16,384 cells and numbers.
    pub fn with_constraints(
        mut self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, Error> {
        let mut constraints = Vec::from_iter(constraints);
        if constraints.is_empty() {
            return Ok(self);
        }
        sort_by_key(&mut constraints, Constraint::rule);
        // Those that become units must fit too.
        constraint::lower(&constraints, self.size(), self.regions())?;
        constraints
            .dedup_by(|next, first| next == first && next.rule().shape() == RuleShape::Board);
        let (mut cages, mut others) = (Vec::new(), Vec::new());
        for constraint in constraints {
            match constraint.rule() {
                Rule::FallingDiagonal => self = self.with_diagonal(0)?,
                Rule::RisingDiagonal => self = self.with_diagonal(1)?,
                Rule::AntiKnight => self = self.with_variant(Variant::AntiKnight)?,
                Rule::AntiKing => self = self.with_variant(Variant::AntiKing)?,
                Rule::KillerCage => cages.push(constraint.as_cage()),
                _ => others.push(constraint.tidied()),
            }
        }
        self.with(UnitKind::Cage, cages)?.changed(|extras| extras.constraints.extend(others))
    }
}
