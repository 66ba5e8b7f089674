//! Takes paths apart into blocks and figures. Writers draw a line as a stroke, as the side of a
//! cell, as a thin filled shape or as a frame with a hole, and all of those become blocks.

use hayro_interpret::kurbo::{
    Affine, BezPath, Line, ParamCurve, PathEl, PathSeg, Point, Rect, Shape,
};
use hayro_interpret::{FillRule, StrokeProps};

use crate::marks::{Block, Color, Figure, Marks};

/// Ends that differ by fewer points than this are level.
const LEVEL: f64 = 0.1;

/// A hairline is printed about so many points wide.
const HAIRLINE: f64 = 0.1;

/// A filled shape with more corners is cut up one subpath at a time, which keeps that quick. A whole
/// grid of 25×25 as one shape with holes has fewer.
const MOST_CORNERS: usize = 4096;

pub(crate) struct Brush {
    pub color: Color,
    pub transform: Affine,
    pub clip: Rect,
}

impl Brush {
    pub fn stroke(&self, path: &BezPath, stroke: &StrokeProps, marks: &mut Marks) {
        let width = f64::from(stroke.line_width) * self.transform.determinant().abs().sqrt();
        let reach = width.max(HAIRLINE) / 2.0;
        let is_dashed =
            stroke.dash_array.iter().skip(1).chain(stroke.dash_array.last()).any(|&gap| gap > 0.0);
        for subpath in self.subpaths(path) {
            let Some(lines) = squared(&subpath) else {
                self.figure(&subpath, subpath.segments().count() == 1, marks);
                continue;
            };
            for line in lines {
                self.block(line.bounding_box().inflate(reach, reach), is_dashed, marks);
            }
        }
    }

    pub fn fill(&self, path: &BezPath, rule: FillRule, marks: &mut Marks) {
        let mut shapes = Vec::new();
        for mut subpath in self.subpaths(path) {
            subpath.close_path();
            match squared(&subpath) {
                Some(lines) => shapes.push(lines),
                None if is_sliver(subpath.bounding_box()) => {
                    self.block(subpath.bounding_box(), false, marks)
                }
                None => self.figure(&subpath, false, marks),
            }
        }
        if shapes.iter().map(Vec::len).sum::<usize>() <= MOST_CORNERS {
            shapes = vec![shapes.concat()];
        }
        for shape in shapes.iter().filter(|shape| shape.len() <= MOST_CORNERS) {
            slabs(shape, rule).into_iter().for_each(|rect| self.block(rect, false, marks));
        }
    }

    fn subpaths(&self, path: &BezPath) -> impl Iterator<Item = BezPath> {
        let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
        let parts = parts.filter(|part| matches!(part, [PathEl::MoveTo(_), _, ..]));
        parts.map(|part| part.iter().map(|&element| self.transform * element).collect())
    }

    fn block(&self, rect: Rect, is_dashed: bool, marks: &mut Marks) {
        let (rect, color) = (rect.intersect(self.clip), self.color);
        if rect.area() > 0.0 && rect.is_finite() && color.0[3] > 0.0 {
            marks.blocks.push(Block { rect, color, is_dashed });
        }
    }

    fn figure(&self, path: &BezPath, is_line: bool, marks: &mut Marks) {
        if path.bounding_box().overlaps(self.clip) {
            let rect = path.bounding_box().intersect(self.clip);
            marks.figures.push(Figure {
                rect,
                color: self.color,
                layer: marks.blocks.len(),
                is_line,
            });
        }
    }
}

/// Whether a shape with these bounds is a line, whatever its ends look like.
fn is_sliver(bounds: Rect) -> bool {
    /// No digit or dot is so many times as long as it is wide.
    const SLENDER: f64 = 6.0;
    let size = bounds.size();
    size.min_side() * SLENDER < size.max_side()
}

fn is_vertical(line: &Line) -> bool {
    (line.p0.x - line.p1.x).abs() < LEVEL
}

/// The sides of `path`, if they all run along an axis, with any rounded corners made square.
fn squared(path: &BezPath) -> Option<Vec<Line>> {
    let (mut lines, mut straight, mut round) = (Vec::<Line>::new(), 0.0, 0.0);
    let segments: Vec<_> = path.segments().collect();
    let is_curve = |segment: &PathSeg| !matches!(segment, PathSeg::Line(_));
    // One corner may take many curves.
    for run in segments.chunk_by(|a, b| is_curve(a) && is_curve(b)) {
        let (start, bend, end) =
            (run[0].start(), run[run.len() / 2].eval(0.5), run[run.len() - 1].end());
        let chord = Line::new(start, end);
        if chord.bounding_box().union_pt(bend).size().min_side() < LEVEL {
            straight += chord.length();
            lines.extend((chord.length() > 0.0).then_some(chord));
        } else {
            is_curve(&run[0]).then_some(())?;
            let corners = [Point::new(start.x, end.y), Point::new(end.x, start.y)];
            let corner =
                corners[usize::from(bend.distance(corners[1]) < bend.distance(corners[0]))];
            round += run.iter().map(|curve| curve.start().distance(curve.end())).sum::<f64>();
            lines.extend([Line::new(start, corner), Line::new(corner, end)]);
        }
    }
    (round <= straight / 2.0).then_some(lines)
}

/// The rectangles that fill the shape with these `sides`.
fn slabs(sides: &[Line], rule: FillRule) -> Vec<Rect> {
    let mut walls: Vec<_> = sides.iter().filter(|side| is_vertical(side)).collect();
    walls.sort_by(|a, b| a.p0.x.total_cmp(&b.p0.x));
    let mut levels: Vec<_> = walls.iter().flat_map(|wall| [wall.p0.y, wall.p1.y]).collect();
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    let (mut done, mut open) = (Vec::new(), Vec::<Rect>::new());
    for (&top, &bottom) in levels.iter().zip(levels.iter().skip(1)) {
        let (middle, mut above) =
            (top.midpoint(bottom), std::mem::take(&mut open).into_iter().peekable());
        let (mut winding, mut left) = (0, 0.0);
        let is_inside =
            |winding: i32| if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 };
        for wall in walls.iter().filter(|wall| (wall.p0.y < middle) != (wall.p1.y < middle)) {
            let was_inside = is_inside(winding);
            winding += if wall.p0.y < middle { 1 } else { -1 };
            if !was_inside {
                left = wall.p0.x;
            } else if !is_inside(winding) {
                // A slab that goes on from the one above it joins that.
                done.extend(std::iter::from_fn(|| above.next_if(|rect| rect.x0 < left)));
                let same = above.next_if(|rect| (rect.x0, rect.x1) == (left, wall.p0.x));
                open.push(Rect::new(left, same.map_or(top, |rect| rect.y0), wall.p0.x, bottom));
            }
        }
        done.extend(above);
    }
    done.extend(open);
    done
}
