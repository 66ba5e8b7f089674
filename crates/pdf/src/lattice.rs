//! Finds where lines cross to make cells.
//!
//! The inner lines of a grid all have the same two ends, which its cages and other drawings do not.
//! So lines with equal ends, both ways, frame a grid, whether or not its border is drawn.

use std::collections::HashMap;

use hayro_interpret::kurbo::{Point, Rect};

use crate::error::{Error, Trouble};
use crate::marks::{Block, Color};
use crate::recorder::too_complex;

/// No cell is fewer points wide than this.
pub(crate) const NEAR: f64 = 5.5;

/// Boxes that stand apart have fewer points between them than this.
pub(crate) const GUTTER: f64 = 12.0;

/// The smallest grid has four cells to a side, and three inner lines.
pub(crate) const SMALLEST_SIDE: usize = 4;

/// Pieces whose middles are off by more points than this are not of one line.
const IN_LINE: f64 = 2.0;

/// A page of the smallest grids has a tenth as many lines each way.
const MOST_LINES: usize = 4096;

/// A line along one axis.
#[derive(Clone, Copy, Debug)]
struct Rule {
    at: f64,
    from: f64,
    to: f64,
}

/// The edges of some cells: from left to right, and from top to bottom.
pub(crate) struct Lattice {
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// Whether its inner lines run on into another grid.
    runs_on: bool,
}

impl Lattice {
    pub fn rect(&self) -> Rect {
        Rect::new(self.xs[0], self.ys[0], self.xs[self.columns()], self.ys[self.rows()])
    }

    pub fn rows(&self) -> usize {
        self.ys.len() - 1
    }

    pub fn columns(&self) -> usize {
        self.xs.len() - 1
    }

    /// The cell at this `index` in reading order.
    pub fn cell(&self, index: usize) -> Rect {
        let (row, column) = (index / self.columns(), index % self.columns());
        Rect::new(self.xs[column], self.ys[row], self.xs[column + 1], self.ys[row + 1])
    }

    pub fn index_at(&self, point: Point) -> Option<usize> {
        let nth = |edges: &[f64], at| {
            edges
                .partition_point(|&edge| edge <= at)
                .checked_sub(1)
                .filter(|&nth| nth + 1 < edges.len())
        };
        Some(nth(&self.ys, point.y)? * self.columns() + nth(&self.xs, point.x)?)
    }

    /// The shorter side of an average cell.
    pub fn pitch(&self) -> f64 {
        let rect = self.rect();
        (rect.width() / self.columns() as f64).min(rect.height() / self.rows() as f64)
    }

    /// Whether its cells are of one size, and about square.
    pub fn is_even(&self) -> bool {
        /// Thick lines take up room.
        const UNEVEN: f64 = 1.35;
        let are_even = |edges: &[f64]| {
            let gaps = edges.windows(2).map(|two| two[1] - two[0]);
            gaps.clone().fold(0.0, f64::max) <= gaps.fold(f64::MAX, f64::min) * UNEVEN
        };
        are_even(&self.xs) && are_even(&self.ys) && !self.is_oblong()
    }

    /// Whether its average cell is far from square.
    pub fn is_oblong(&self) -> bool {
        /// A table in a word processor is seldom quite square.
        const OBLONG: f64 = 2.5;
        self.rect().area() / (self.rows() * self.columns()) as f64 > self.pitch().powi(2) * OBLONG
    }

    /// Why it is no one whole grid on this `page`.
    pub fn trouble(&self, page: Rect) -> Option<Trouble> {
        match () {
            () if !page.inflate(IN_LINE, IN_LINE).contains_rect(self.rect()) => {
                Some(Trouble::OffThePage)
            }
            () if self.runs_on => Some(Trouble::Overlap),
            () if !self.is_even() => Some(Trouble::Uneven),
            () if self.rows() != self.columns() => {
                Some(Trouble::NotSquare(self.rows(), self.columns()))
            }
            () => None,
        }
    }
}

/// The lattices that `blocks` make, of which none lies within another. Lines that are `near` are one,
/// as the sides of two neighbouring cells are, and so are lines with such a gap between their ends.
pub(crate) fn lattices(blocks: &[Block], near: f64) -> Result<Vec<Lattice>, Error> {
    let across = joined(pieces(blocks, |rect| rect), near);
    let down = joined(pieces(blocks, |rect| Rect::new(rect.y0, rect.x0, rect.y1, rect.x1)), near);
    if across.len().max(down.len()) > MOST_LINES {
        return Err(too_complex());
    }
    let (wide, tall) = (families(&across), families(&down));
    let mut found = Vec::new();
    for (rows, columns) in
        wide.iter().flat_map(|rows| tall.iter().map(move |columns| (rows, columns)))
    {
        let inside = |family: &[Rule], other: &Rule| {
            family
                .iter()
                .filter(|rule| other.from + near < rule.at && rule.at < other.to - near)
                .count()
        };
        let counts = [inside(rows, &columns[0]), inside(columns, &rows[0])];
        if counts[0].min(counts[1]) > 0 && counts[0].max(counts[1]) + 1 >= SMALLEST_SIDE {
            let (ys, long_rows) = edges(&across, rows[0], columns[0], near);
            let (xs, long_columns) = edges(&down, columns[0], rows[0], near);
            found.push(Lattice { xs, ys, runs_on: long_rows.min(long_columns) > 0 });
        }
    }
    found.sort_by(|a, b| b.rect().area().total_cmp(&a.rect().area()));
    let mut outer = Vec::<Lattice>::new();
    for lattice in found {
        let around = |other: &Lattice| {
            other.is_even() && other.rect().inflate(NEAR, NEAR).contains_rect(lattice.rect())
        };
        if !outer.iter().any(around) {
            outer.push(lattice);
        }
    }
    Ok(outer)
}

/// The lines and the edges of `blocks` that run from left to right once they are `turned`.
fn pieces(blocks: &[Block], turned: fn(Rect) -> Rect) -> Vec<Rule> {
    let mut pieces = Vec::new();
    let mut inked = Rect::ZERO;
    for block in blocks {
        // White on white draws no line, as the background of a page or of a table does not.
        if block.color.over(Color::PAPER).looks_like(Color::PAPER)
            && !inked.contains_rect(block.rect)
        {
            continue;
        }
        let rect @ Rect { x0: from, x1: to, .. } = turned(block.rect);
        match (rect.width() > NEAR, rect.height() > NEAR) {
            (true, true) => {
                pieces.extend([rect.y0, rect.y1].map(|at| Rule { at, from, to }));
                inked = if inked.contains_rect(block.rect) { inked } else { block.rect };
            }
            // A dot may be of a line either way.
            (_, false) if rect.width() * 2.0 >= rect.height() => {
                pieces.push(Rule { at: rect.center().y, from, to })
            }
            _ => {}
        }
    }
    pieces
}

/// The lines that `pieces` make end to end, from the top down. Those too short for a grid are left out.
fn joined(mut pieces: Vec<Rule>, gap: f64) -> Vec<Rule> {
    pieces.sort_by(|a, b| a.from.total_cmp(&b.from));
    let (mut lines, mut open) = (Vec::<Rule>::new(), HashMap::<i64, usize>::new());
    for piece in pieces {
        let band = (piece.at / IN_LINE).floor() as i64;
        let goes_on = |&nth: &usize| {
            (lines[nth].at - piece.at).abs() <= IN_LINE && piece.from <= lines[nth].to + gap
        };
        let nearby =
            [0, -1, 1].into_iter().filter_map(|step| open.get(&band.saturating_add(step)).copied());
        let off = |nth: &usize| (lines[*nth].at - piece.at).abs();
        match nearby.filter(goes_on).min_by(|a, b| off(a).total_cmp(&off(b))) {
            Some(nth) => lines[nth].to = lines[nth].to.max(piece.to),
            None => {
                open.insert(band, lines.len());
                lines.push(piece);
            }
        }
    }
    lines.retain(|line| line.to - line.from >= 2.0 * NEAR);
    lines.sort_by(|a, b| a.at.total_cmp(&b.at));
    lines
}

/// The sets of `lines` that have the same ends.
fn families(lines: &[Rule]) -> Vec<Vec<Rule>> {
    let mut families = Vec::<Vec<Rule>>::new();
    for &line in lines {
        let is_alike = |family: &&mut Vec<Rule>| {
            (family[0].from - line.from).abs().max((family[0].to - line.to).abs()) <= NEAR
        };
        match families.iter_mut().find(is_alike) {
            Some(family) => family.push(line),
            None => families.push(vec![line]),
        }
    }
    families.retain(|family| family.len() + 1 >= SMALLEST_SIDE);
    families
}

/// Where `lines` that cover the `span` cut the `depth`, with its two ends, and how many of the inner
/// ones run on past the span.
fn edges(lines: &[Rule], span: Rule, depth: Rule, near: f64) -> (Vec<f64>, usize) {
    let within = &lines[lines.partition_point(|line| line.at < depth.from - NEAR)
        ..lines.partition_point(|line| line.at <= depth.to + NEAR)];
    let covering: Vec<_> = within
        .iter()
        .filter(|line| line.from <= span.from + NEAR && line.to >= span.to - NEAR)
        .collect();
    let is_long = |line: &&&Rule| line.to - line.from > span.to - span.from + 4.0 * NEAR;
    let is_inner = |line: &&&Rule| depth.from + NEAR < line.at && line.at < depth.to - NEAR;
    let mut places: Vec<_> =
        covering.iter().map(|line| line.at).chain([depth.from, depth.to]).collect();
    places.sort_by(f64::total_cmp);
    let middle = |same: &[f64]| same[0].midpoint(same[same.len() - 1]);
    (
        places.chunk_by(|a, b| b - a < near).map(middle).collect(),
        covering.iter().filter(is_inner).filter(is_long).count(),
    )
}
