//! Reads what is in the cells of one lattice.

use hayro_interpret::kurbo::{Rect, Vec2};

use crate::division::Division;
use crate::error::Trouble;
use crate::lattice::{Lattice, SMALLEST_SIDE};
use crate::marks::{Figure, Glyph, Layers, Marks};
use crate::signs::{self, Sign};

/// A value's font is at least this share of the largest in its grid. Cages' sums are smaller.
const SMALLEST_VALUE: f64 = 0.6;

/// Text of this share of a cell's size is a value wherever it is aligned. Smaller text must stand
/// where most of it does, and not in an upper corner as a cage's sum does.
const PLAIN_VALUE: f64 = 0.45;

/// Places within this share of a cell are the same.
const ALIGNED: f64 = 0.14;

/// Text that is this share of a cell from its middle is on a line, as the X and the V of a sum are.
const ON_A_LINE: f64 = 0.4;

/// Text of more than this share is a watermark.
const WATERMARK: f64 = 1.6;

/// The largest side that a board can have.
const LARGEST_SIDE: usize = 255;

/// A square grid.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "export", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Grid {
    /// How many cells it has each way.
    pub side: usize,
    /// The text in each cell, in reading order. That of a blank is empty.
    pub cells: Vec<String>,
    /// Its boxes or regions.
    pub division: Division,
    /// What it shows that may be other rules.
    pub signs: Vec<Sign>,
    /// The line above or below it.
    pub caption: Option<String>,
}

/// What stands in the cells of a lattice.
#[derive(Default)]
struct Contents {
    cells: Vec<String>,
    has_small_text: bool,
    trouble: Option<Trouble>,
    /// By how many quarter turns the values are rotated, as in a key that is upside down.
    turns: usize,
}

impl Grid {
    /// The grid that `lattice` is, with the `glyphs` in it. `None` if it is a table of other things.
    pub(crate) fn of(
        lattice: &Lattice,
        glyphs: &[&Glyph],
        marks: &Marks,
        layers: &Layers,
    ) -> Option<Result<Self, Trouble>> {
        let (side, rect, pitch) =
            (lattice.rows().max(lattice.columns()), lattice.rect(), lattice.pitch());
        (SMALLEST_SIDE..=LARGEST_SIDE).contains(&side).then_some(())?;
        let contents = Some(Contents::of(lattice, glyphs)).filter(|it| it.may_be_board(lattice))?;
        let Contents { cells, has_small_text, trouble, turns } = contents;
        let inner = rect.inset(-pitch / 4.0);
        let is_within = |other: Rect| {
            other.overlaps(inner) && !other.contains_rect(rect.inflate(pitch / 4.0, pitch / 4.0))
        };
        // A rounded frame is as large as the grid, and so is a diagonal.
        let is_seen = |figure: &&Figure| {
            let is_part = figure.rect.area() < inner.area();
            figure.is_line
                || (is_part && layers.shows(figure.rect.center(), figure.color, figure.layer))
        };
        let figures: Vec<_> =
            marks.figures.iter().filter(|it| is_within(it.rect)).filter(is_seen).collect();
        let read = || {
            lattice.trouble(marks.page).or(trouble).map_or(Ok(()), Err)?;
            if marks
                .pictures
                .iter()
                .any(|it| is_within(it.rect) && it.rect.area() < rect.area() / 2.0)
            {
                return Err(Trouble::Picture);
            }
            if glyphs.is_empty() && figures.len() >= side {
                return Err(Trouble::Outlines);
            }
            let division = Division::of(lattice, layers).ok_or(Trouble::NoRegions)?;
            let signs = [
                signs::of_shading(lattice, layers, &cells, &division),
                signs::of_blocks(lattice, layers),
                signs::of_figures(lattice, &figures),
                has_small_text.then_some(Sign::SmallNumbers),
            ];
            let grid = Self {
                side,
                cells,
                division,
                signs: signs.into_iter().flatten().collect(),
                caption: None,
            };
            Ok((0..turns).fold(grid, |grid, _| grid.turned_back()))
        };
        Some(read())
    }

    /// This after a quarter turn against the clock.
    fn turned_back(self) -> Self {
        let side = self.side;
        let order = || (0..side * side).map(|cell| cell % side * side + (side - 1 - cell / side));
        let division = match self.division {
            Division::Boxes { rows, columns } => Division::Boxes { rows: columns, columns: rows },
            Division::Regions(regions) => {
                Division::Regions(order().map(|cell| regions[cell]).collect())
            }
            Division::Unmarked => Division::Unmarked,
        };
        Self { cells: order().map(|cell| self.cells[cell].clone()).collect(), division, ..self }
    }
}

impl Contents {
    /// Whether `lattice`, which has these in it, is a board or a part of one, and no other table.
    fn may_be_board(&self, lattice: &Lattice) -> bool {
        /// A list has its numbers in fewer columns, and a calendar has fewer columns in all.
        const FEWEST_COLUMNS: usize = 3;
        const CALENDAR: usize = 7;
        let (rows, columns) = (lattice.rows(), lattice.columns());
        let filled = || self.cells.iter().enumerate().filter(|(_, text)| !text.is_empty());
        let is_long = |text: &str| text.chars().nth(1).is_some();
        if rows == columns && lattice.is_even() {
            let words =
                filled().filter(|(_, text)| is_long(text) && text.contains(char::is_alphabetic));
            return words.count() * 2 <= filled().count();
        }
        let is_value = |text: &str| {
            !is_long(text) || text.parse().is_ok_and(|value: usize| value <= rows.max(columns))
        };
        let values = || filled().filter(|(_, text)| is_value(text));
        let used = (0..columns).filter(|&column| values().any(|(nth, _)| nth % columns == column));
        let are_sums = self.has_small_text && rows.min(columns) > CALENDAR;
        !lattice.is_oblong()
            && values().count() * 4 >= filled().count() * 3
            && (are_sums || used.count() >= FEWEST_COLUMNS)
    }

    fn of(lattice: &Lattice, glyphs: &[&Glyph]) -> Self {
        let pitch = lattice.pitch();
        let mut cells = vec![Vec::<&Glyph>::new(); lattice.rows() * lattice.columns()];
        let glyphs = || glyphs.iter().copied().filter(|glyph| glyph.size <= pitch * WATERMARK);
        let largest = glyphs().map(|glyph| glyph.size).fold(0.0, f64::max);
        let turns =
            (0..4).rev().max_by_key(|&turns| glyphs().filter(|it| it.turns == Some(turns)).count());
        let mut contents = Self { turns: turns.unwrap_or(0), ..Self::default() };
        for glyph in glyphs() {
            let Some(cell) = lattice.index_at(glyph.center()).map(|nth| &mut cells[nth]) else {
                continue;
            };
            let under = cell
                .iter()
                .find(|other| other.center().distance(glyph.center()) < glyph.size / 4.0);
            match under {
                _ if glyph.size < largest * SMALLEST_VALUE || glyph.turns != turns => {
                    contents.has_small_text = true
                }
                // Some writers make bold text by painting it twice.
                Some(under) if under.text == glyph.text => {}
                Some(_) => contents.trouble = Some(Trouble::Overprinted),
                None => cell.push(glyph),
            }
        }
        let offset = |(nth, glyphs): (usize, &Vec<&Glyph>)| {
            let (cell, middle) =
                (lattice.cell(nth), glyphs.first()?.center().midpoint(glyphs.last()?.center()));
            let Vec2 { x, y } = middle - cell.center();
            let off = Vec2::new(x / cell.width(), y / cell.height());
            let is_in_corner =
                off.y < -ALIGNED && off.x.abs() > ALIGNED && glyphs[0].size < pitch * PLAIN_VALUE;
            (!is_in_corner && off.x.abs().max(off.y.abs()) < ON_A_LINE).then_some(off)
        };
        let offsets: Vec<_> = cells.iter().enumerate().map(offset).collect();
        let usual = offsets.iter().flatten().fold(Vec2::ZERO, |sum, &off| sum + off)
            / offsets.iter().flatten().count() as f64;
        for (glyphs, offset) in cells.iter().zip(offsets) {
            let is_value = offset.is_some_and(|off| {
                glyphs[0].size >= pitch * PLAIN_VALUE || (off - usual).length() < ALIGNED
            });
            contents.has_small_text |= !is_value && !glyphs.is_empty();
            let shown = glyphs.iter().filter(|_| is_value);
            let text: Option<String> = shown.map(|glyph| glyph.text.as_deref()).collect();
            contents.trouble = contents.trouble.or(text.is_none().then_some(Trouble::UnknownGlyph));
            contents.cells.push(text.unwrap_or_else(|| "?".into()));
        }
        contents
    }
}
