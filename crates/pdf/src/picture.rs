//! Tells a picture that may be a grid from a logo or a cover. It recognises no digit.

use hayro_interpret::{Image, ImageData};

use crate::streams;

/// No grid is printed smaller than so many points, which is an inch less a margin.
pub(crate) const SMALLEST_GRID: f64 = 60.0;

/// A larger picture is not unpacked, and so may be anything. A page at 600 dpi has a half of it.
const MOST_PIXELS: u64 = 64 << 20;

/// Lines are sought in so many strips, each narrow enough for those of a crooked scan to be level.
const STRIPS: usize = 48;

/// So many evenly spaced lines, in so many strips, make a grid. The smallest has three inside it.
const FEWEST_LINES: usize = 4;
const FEWEST_STRIPS: usize = 2;

/// A line differs from the paper on both its sides by this much of 255.
const CONTRAST: i32 = 16;

/// Whether `image` has evenly spaced lines both ways, or cannot be looked at.
pub(crate) fn may_be_grid(image: &Image) -> bool {
    let stream = match image {
        Image::Stencil(stencil) => stencil.stream(),
        Image::Raster(raster) => raster.stream(),
    };
    let masks = [b"SMask".as_slice(), b"Mask"].map(|key| stream.dict().get(key));
    let is_small = |stream: &hayro_interpret::hayro_syntax::object::Stream| {
        let side = |key: &[u8]| stream.dict().get::<u32>(key).map_or(1, u64::from);
        side(b"Width") * side(b"Height") <= MOST_PIXELS
            && streams::length(stream, 4 * MOST_PIXELS).is_some_and(|len| len <= 4 * MOST_PIXELS)
    };
    let mut is_grid = true;
    if u64::from(image.width()) * u64::from(image.height()) > MOST_PIXELS
        || !masks.iter().flatten().chain([stream]).all(is_small)
    {
        return is_grid;
    }
    match image {
        Image::Stencil(stencil) => {
            stencil.with_stencil(|ink, _| is_grid = has_lattice(&ink.data, ink.width, 1), None)
        }
        Image::Raster(raster) => raster.with_rgba(
            |colors, opacity| {
                is_grid = match colors {
                    ImageData::Rgb(rgb) => has_lattice(&rgb.data, rgb.width, 3),
                    ImageData::Luma(grey) => has_lattice(&grey.data, grey.width, 1),
                } || opacity.is_some_and(|it| has_lattice(&it.data, it.width, 1));
            },
            None,
        ),
    }
    is_grid
}

/// Whether `pixels`, in rows of this `width` and with so many `channels`, have lines both ways.
fn has_lattice(pixels: &[u8], width: u32, channels: usize) -> bool {
    let width = (width as usize).max(1);
    let height = pixels.len() / channels / width;
    let (tall, wide) = (height.div_ceil(STRIPS).max(1), width.div_ceil(STRIPS));
    let (mut across, mut down) =
        (vec![vec![0; width]; height / tall + 1], vec![vec![0; height]; STRIPS]);
    for (y, row) in pixels.chunks_exact(width * channels).enumerate() {
        for (x, pixel) in row.chunks_exact(channels).enumerate() {
            let shade = i32::from(pixel[channels / 2]);
            across[y / tall][x] += shade;
            down[x / wide][y] += shade;
        }
    }
    [(across, tall), (down, wide)].iter().all(|(strips, depth)| {
        strips.iter().filter(|strip| are_even(&lines(strip, CONTRAST * *depth as i32))).count()
            >= FEWEST_STRIPS
    })
}

/// Where `strip` is lighter or darker by `contrast` than on both sides.
fn lines(strip: &[i32], contrast: i32) -> Vec<usize> {
    /// No line is wider than one part in so many of its picture.
    const THINNEST_PART: usize = 100;
    let reach = (strip.len() / THINNEST_PART).max(2);
    let stands_out = |&at: &usize| {
        let [before, after] = [at.saturating_sub(reach), (at + reach).min(strip.len() - 1)]
            .map(|side| strip[side] - strip[at]);
        before.min(after) > contrast || before.max(after) < -contrast
    };
    let found: Vec<_> = (0..strip.len()).filter(stands_out).collect();
    found.chunk_by(|a, b| a + 1 == *b).map(|run| run[run.len() / 2]).collect()
}

/// Whether enough of `lines` follow each other at about one distance.
fn are_even(lines: &[usize]) -> bool {
    /// Digits put so many lines of their own between two of a grid's, at most.
    const BETWEEN: usize = 4;
    /// Gaps that differ by less than one part in so many are even.
    const SLACK: usize = 10;
    let has_line = |at: usize, gap: usize| {
        let next = lines.get(lines.partition_point(|&line| line + gap / SLACK + 1 < at));
        next.is_some_and(|&line| line <= at + gap / SLACK + 1)
    };
    lines.iter().enumerate().any(|(nth, &first)| {
        let mut gaps = lines[nth + 1..].iter().take(BETWEEN + 1).map(|second| second - first);
        gaps.any(|gap| {
            gap >= SLACK && (2..FEWEST_LINES).all(|step| has_line(first + step * gap, gap))
        })
    })
}
