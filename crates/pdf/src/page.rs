//! All that one page shows.

use hayro_interpret::kurbo::Rect;

use crate::error::{Error, Trouble};
use crate::grid::Grid;
use crate::lattice::{GUTTER, NEAR, lattices};
use crate::marks::{Layers, Marks};
use crate::recorder::too_complex;
use crate::{caption, signs, text};

/// So many pairs of a glyph and a block that may lie behind it take under a second.
const MOST_PAIRS: usize = 200_000_000;

/// No page has room for more.
const MOST_LATTICES: usize = 256;

/// One page.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "export", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Page {
    /// From 1, whatever is printed on it.
    pub number: usize,
    /// Its grids, row by row.
    pub grids: Vec<Result<Grid, Trouble>>,
    /// Its other phrases, from the top down.
    pub text: Vec<String>,
    /// What else may be a grid.
    pub doubts: Vec<Trouble>,
}

impl Page {
    pub(crate) fn of(number: usize, mut marks: Marks) -> Result<Self, Error> {
        let wide = Layers::of(&marks.blocks, |it| it.rect.size().min_side() > NEAR / 2.0);
        if (marks.glyphs.len() + marks.figures.len()).saturating_mul(wide.0.len()) > MOST_PAIRS {
            return Err(too_complex());
        }
        marks.glyphs.retain(|glyph| wide.shows(glyph.center(), glyph.color, glyph.layer));
        let page = Self::with_gaps(number, &marks, NEAR)?;
        if page.is_clear() {
            return Ok(page);
        }
        // Only a second look can take a gutter for a line, since small grids stand as close.
        let coarse = Self::with_gaps(number, &marks, GUTTER)?;
        Ok(if coarse.is_clear() && coarse.grids.len() >= page.grids.len().max(1) {
            coarse
        } else {
            page
        })
    }

    fn is_clear(&self) -> bool {
        self.grids.iter().all(Result::is_ok) && !self.doubts.contains(&Trouble::NoLines)
    }

    /// The page as it reads if lines that are `near` are one.
    fn with_gaps(number: usize, marks: &Marks, near: f64) -> Result<Self, Error> {
        let (page, all) = (marks.page, Layers::of(&marks.blocks, |_| true));
        let mut lattices = lattices(&marks.blocks, near)?;
        if lattices.len() > MOST_LATTICES {
            return Err(too_complex());
        }
        lattices.retain(|lattice| lattice.rect().overlaps(page));
        let mut found = Vec::new();
        for lattice in lattices {
            let rect = lattice.rect();
            let glyphs: Vec<_> =
                marks.glyphs.iter().filter(|glyph| rect.contains(glyph.center())).collect();
            found.extend(
                Grid::of(&lattice, &glyphs, marks, &all.within(rect)).map(|grid| (lattice, grid)),
            );
        }
        // A frame around several grids has their values too.
        let read: Vec<_> = found.iter().filter(|it| it.1.is_ok()).map(|it| it.0.rect()).collect();
        found.retain(|(lattice, grid)| {
            grid.is_ok()
                || !read.iter().any(|&rect| lattice.rect().inflate(NEAR, NEAR).contains_rect(rect))
        });
        found.sort_by(|a, b| a.0.rect().y0.total_cmp(&b.0.rect().y0));
        let is_same_row = |a: &Rect, b: &Rect| b.y0 < a.center().y;
        for row in found.chunk_by_mut(|a, b| is_same_row(&a.0.rect(), &b.0.rect())) {
            row.sort_by(|a, b| a.0.rect().x0.total_cmp(&b.0.rect().x0));
        }
        let rects: Vec<_> = found.iter().map(|it| it.0.rect()).collect();
        let is_loose =
            |point| page.contains(point) && !rects.iter().any(|rect| rect.contains(point));
        let loose: Vec<_> =
            marks.glyphs.iter().filter(|glyph| is_loose(glyph.center())).cloned().collect();
        let mut phrases = text::phrases(&loose);
        for (lattice, grid) in &mut found {
            let inner = lattice.rect().inset(-NEAR);
            if rects.iter().filter(|rect| rect.overlaps(inner)).count() > 1 {
                *grid = Err(Trouble::Overlap);
            }
            let sign = signs::of_margins(lattice, &mut phrases);
            grid.iter_mut().for_each(|grid| grid.signs.extend(sign));
        }
        let captions = caption::take(&rects, &mut phrases);
        let grids = found
            .into_iter()
            .zip(captions)
            .map(|((_, grid), caption)| grid.map(|grid| Grid { caption, ..grid }));
        let is_backdrop = |picture: Rect| {
            rects.iter().any(|&rect| picture.inflate(NEAR, NEAR).contains_rect(rect))
        };
        let has_picture = marks
            .pictures
            .iter()
            .any(|it| it.may_be_grid && it.rect.overlaps(page) && !is_backdrop(it.rect));
        let doubts = [
            has_picture.then_some(Trouble::Picture),
            text::may_be_board(&phrases).then_some(Trouble::NoLines),
        ];
        let text = phrases.into_iter().map(|phrase| phrase.text).collect();
        Ok(Self {
            number,
            grids: grids.collect(),
            text,
            doubts: doubts.into_iter().flatten().collect(),
        })
    }
}
