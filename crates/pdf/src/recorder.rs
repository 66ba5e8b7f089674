//! Has the interpreter paint a page, and notes the marks.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hayro_interpret::font::{Glyph as FontGlyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, InterpreterWarning, Paint, SoftMask, TransformExt,
    interpret_page,
};

use crate::error::Error;
use crate::marks::{Color, Glyph, Marks, Picture};
use crate::paths::Brush;
use crate::picture;
use crate::streams::{ALL_STREAMS, Streams};

/// Twelve grids take a hundredth of this, and the artwork of a cover may take a half.
const MOST_MARKS: usize = 1_000_000;

/// How many bytes of drawing may be interpreted in all. Drawings can call on each other.
const MOST_WORK: u64 = 8 * ALL_STREAMS;

/// What a mark, or a call on a drawing, costs at least, in such bytes.
const LEAST_WORK: u64 = 256;

/// The units of a glyph's outline to its font's size.
const EM: f64 = 1000.0;

/// Half the height of a digit, in those units.
const DIGIT_MIDDLE: f64 = 350.0;

/// Text within so many radians of an axis runs along it.
const SKEW: f64 = 0.05;

pub(crate) struct Recorder<'s> {
    streams: &'s Streams,
    /// The bytes of the pages so far, and of all that was interpreted.
    held: u64,
    work: u64,
    /// Whether each picture so far may be a grid. A logo is on every page.
    pictures: HashMap<u128, bool>,
    marks: Marks,
    clips: Vec<Rect>,
    opacities: Vec<f32>,
}

impl<'s> Recorder<'s> {
    pub fn new(streams: &'s Streams) -> Self {
        let (held, work, pictures, marks, clips, opacities) = Default::default();
        Self { streams, held, work, pictures, marks, clips, opacities }
    }

    /// The marks on `page`, turned so that most of its text is upright.
    pub fn record<'a>(
        &mut self,
        page: &Page<'a>,
        cache: &InterpreterCache<'a>,
    ) -> Result<Marks, Error> {
        self.held += self
            .streams
            .length_of(page)
            .ok_or_else(|| Error::damaged("what this page draws is missing"))?;
        if self.held > ALL_STREAMS {
            return Err(too_complex());
        }
        let marks = self.paint(page, cache, 0)?;
        // Words count first, since the values of a key may be upside down on purpose.
        let count = |turns: &usize| {
            let turned = marks.glyphs.iter().filter(|glyph| glyph.turns == Some(*turns));
            (turned.clone().filter(|glyph| glyph.is_letter()).count(), turned.count())
        };
        match (0..4).rev().max_by_key(count) {
            Some(turns @ 1..) => self.paint(page, cache, turns),
            _ => Ok(marks),
        }
    }

    fn paint<'a>(
        &mut self,
        page: &Page<'a>,
        cache: &InterpreterCache<'a>,
        turns: usize,
    ) -> Result<Marks, Error> {
        let (width, height) = page.render_dimensions();
        let turn = Affine::rotate(-FRAC_PI_2 * turns as f64);
        self.marks.page =
            turn.transform_rect_bbox(Rect::new(0.0, 0.0, width.into(), height.into()));
        let lacks_font = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&lacks_font);
        let warn = move |warning| {
            _ = flag.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Relaxed)
        };
        let settings =
            InterpreterSettings { warning_sink: Arc::new(warn), ..InterpreterSettings::default() };
        let transform = turn * page.initial_transform(true).to_kurbo();
        interpret_page(
            page,
            &mut Context::new(transform, self.marks.page, cache, page.xref(), settings),
            self,
        );
        if lacks_font.load(Relaxed) {
            self.marks.glyphs.iter_mut().for_each(|glyph| glyph.text = None);
        }
        (self.clips, self.opacities) = Default::default();
        Ok(std::mem::take(&mut self.marks))
    }

    /// Counts some `work`. The interpreter can be stopped only by unwinding.
    fn spend(&mut self, work: u64) {
        let Marks { blocks, figures, glyphs, pictures, .. } = &self.marks;
        self.work += work.max(LEAST_WORK);
        if self.work > MOST_WORK
            || blocks.len() + figures.len() + glyphs.len() + pictures.len() > MOST_MARKS
        {
            resume_unwind(Box::new(too_complex()));
        }
    }

    /// What is left of the plane by the clips. The page's edge is none, so that it shows what it cuts.
    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or(Rect::new(f64::MIN, f64::MIN, f64::MAX, f64::MAX))
    }

    fn color(&self, paint: &Paint) -> Color {
        let [red, green, blue, opacity] = match paint {
            Paint::Color(color) => color.to_rgba().components(),
            // A hatching or a gradient is some shade.
            Paint::Pattern(_) => [0.5, 0.5, 0.5, 0.5],
        };
        Color([red, green, blue, opacity * self.opacities.last().unwrap_or(&1.0)])
    }
}

pub(crate) fn too_complex() -> Error {
    Error::new("the PDF draws more than the cap allows")
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let brush = Brush {
            color: self.color(&props.paint),
            transform: props.transform,
            clip: self.clip(),
        };
        match mode {
            DrawMode::Fill(rule) => brush.fill(path, *rule, &mut self.marks),
            DrawMode::Stroke(stroke) => brush.stroke(path, stroke, &mut self.marks),
            DrawMode::FillAndStroke(rule, stroke) => {
                brush.fill(path, *rule, &mut self.marks);
                brush.stroke(path, stroke, &mut self.marks);
            }
            DrawMode::Invisible => {}
        }
        self.spend(0);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let (color, layer) = (self.color(&props.paint), self.marks.blocks.len());
        for glyph in run.glyphs().iter().filter(|_| !matches!(mode, DrawMode::Invisible)) {
            let text = glyph.as_unicode().map(|text| match text {
                BfString::Char(symbol) => symbol.into(),
                BfString::String(text) => text,
            });
            let text =
                text.filter(|text: &String| !text.contains(['\0', char::REPLACEMENT_CHARACTER]));
            let advance = match &**glyph {
                FontGlyph::Outline(glyph) => glyph.advance_width(),
                FontGlyph::Type3(glyph) => glyph.advance_width(),
            };
            let transform = props.transform * glyph.transform();
            let ends = [0.0, advance.map_or(EM / 2.0, f64::from)]
                .map(|x| transform * Point::new(x, DIGIT_MIDDLE));
            let [across, down, ..] = transform.as_coeffs();
            let quarters = down.atan2(across) / FRAC_PI_2;
            let turns = ((quarters - quarters.round()).abs() < SKEW)
                .then(|| quarters.round().rem_euclid(4.0) as usize);
            let size = transform.determinant().abs().sqrt() * EM;
            let glyph = Glyph { text, ends, size, turns, color, layer };
            if self.clip().contains(glyph.center())
                && !glyph.text.as_ref().is_some_and(|text| text.trim().is_empty())
            {
                self.marks.glyphs.push(glyph);
            }
        }
        self.spend(0);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let rect = props.transform.transform_rect_bbox(pixels).intersect(self.clip());
        let is_large = rect.width().min(rect.height()) >= picture::SMALLEST_GRID;
        let mut work = 0;
        let look = || {
            work = pixels.area() as u64;
            picture::may_be_grid(&image)
        };
        let may_be_grid = is_large && *self.pictures.entry(image.cache_key()).or_insert_with(look);
        self.marks.pictures.push(Picture { rect, may_be_grid });
        self.spend(work);
    }

    fn push_clip_rect(&mut self, rect: &Rect) {
        self.clips.push(self.clip().intersect(*rect));
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.push_clip_rect(&clip.path.bounding_box());
        // Each call on a drawing starts with the four corners of its bounds.
        let may_be_form = clip.path.elements().len() == Rect::ZERO.to_path(1.0).elements().len();
        self.spend(if may_be_form { self.streams.longest_form } else { 0 });
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.opacities.push(opacity * self.opacities.last().unwrap_or(&1.0));
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }
}
