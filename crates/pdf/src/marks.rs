//! What is painted on a page, in points from its top left corner.

use hayro_interpret::kurbo::{Point, Rect};

/// Colours that differ by less than this share of the way from black to white look alike.
const FAINT: f32 = 0.03;

/// Red, green, blue and opacity, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Color(pub [f32; 4]);

impl Color {
    pub const PAPER: Self = Self([1.0; 4]);

    /// What it looks like on an opaque `backdrop`.
    pub fn over(self, backdrop: Self) -> Self {
        let opacity = self.0[3];
        Self(std::array::from_fn(|nth| {
            if nth == 3 { 1.0 } else { self.0[nth] * opacity + backdrop.0[nth] * (1.0 - opacity) }
        }))
    }

    /// From 0, for the same colour, to 1.
    pub fn contrast(self, other: Self) -> f32 {
        (0..3).map(|nth| (self.0[nth] - other.0[nth]).abs()).fold(0.0, f32::max)
    }

    pub fn looks_like(self, other: Self) -> bool {
        self.contrast(other) < FAINT
    }
}

/// A painted rectangle. A straight stroke along an axis is one too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub rect: Rect,
    pub color: Color,

    pub is_dashed: bool,
}

/// Any other path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub rect: Rect,
    pub color: Color,
    /// How many blocks were painted before it.
    pub layer: usize,
    /// Whether it is one straight stroke.
    pub is_line: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    /// `None` if its font does not say.
    pub text: Option<String>,
    /// The middle of its left edge, and of its right one, at half the height of a digit.
    pub ends: [Point; 2],
    pub size: f64,
    /// By how many quarter turns it is rotated clockwise. `None` if it is aslant.
    pub turns: Option<usize>,
    pub color: Color,
    pub layer: usize,
}

impl Glyph {
    pub fn is_letter(&self) -> bool {
        self.text.as_ref().is_some_and(|text| text.contains(char::is_alphabetic))
    }

    pub fn center(&self) -> Point {
        self.ends[0].midpoint(self.ends[1])
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub rect: Rect,
    pub may_be_grid: bool,
}

#[derive(Default)]
pub(crate) struct Marks {
    pub page: Rect,
    /// In the order in which they were painted.
    pub blocks: Vec<Block>,
    pub figures: Vec<Figure>,
    pub glyphs: Vec<Glyph>,
    pub pictures: Vec<Picture>,
}

/// Some of a page's blocks, each with its place in the order of painting.
pub(crate) struct Layers(pub Vec<(usize, Block)>);

impl Layers {
    pub fn of(blocks: &[Block], keep: impl Fn(&Block) -> bool) -> Self {
        Self(blocks.iter().copied().enumerate().filter(|(_, block)| keep(block)).collect())
    }

    /// Those that touch `rect`.
    pub fn within(&self, rect: Rect) -> Self {
        Self(self.0.iter().copied().filter(|(_, block)| block.rect.overlaps(rect)).collect())
    }

    pub fn color_at(&self, point: Point) -> Color {
        self.color_with(point, None)
    }

    /// Whether a mark at `point`, in this `color` and `layer`, changes what is seen there.
    pub fn shows(&self, point: Point, color: Color, layer: usize) -> bool {
        !self.color_with(point, Some((layer, color))).looks_like(self.color_at(point))
    }

    fn color_with(&self, point: Point, mut mark: Option<(usize, Color)>) -> Color {
        let mut seen = Color::PAPER;
        for (layer, block) in self.0.iter().filter(|(_, block)| block.rect.contains(point)) {
            seen = mark.take_if(|mark| mark.0 <= *layer).map_or(seen, |mark| mark.1.over(seen));
            seen = block.color.over(seen);
        }
        mark.map_or(seen, |mark| mark.1.over(seen))
    }
}
