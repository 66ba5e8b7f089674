//! Reads a grid's boxes or regions from which of its lines are thick.

use hayro_interpret::kurbo::{Point, Rect};

use crate::lattice::Lattice;
use crate::marks::Layers;

/// A line with so many times the ink of another is thicker.
const THICKER: f64 = 1.25;

/// How a grid is divided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "export", derive(serde::Serialize, serde::Deserialize))]
pub enum Division {
    /// All its inner lines are alike.
    Unmarked,
    /// Into boxes of this shape.
    Boxes {
        /// The height of a box.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// Into a jigsaw's regions: that of each cell, from 0.
    Regions(Vec<u8>),
}

impl Division {
    /// That of a square `lattice`. `None` if its thick lines make no regions of the right size.
    pub(crate) fn of(lattice: &Lattice, layers: &Layers) -> Option<Self> {
        let side = lattice.rows();
        let mut walls = Vec::new();
        for (line, step) in (0..side).flat_map(|line| [(line * side, 1), (line, side)]) {
            let [first, last] =
                [line, line + (side - 1) * step].map(|cell| lattice.cell(cell).center());
            let layers = layers.within(Rect::from_points(first, last));
            let cells = (0..side - 1).map(|nth| [line + nth * step, line + (nth + 1) * step]);
            walls.extend(
                cells.map(|cells| {
                    (ink(cells.map(|cell| lattice.cell(cell).center()), &layers), cells)
                }),
            );
        }
        walls.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut steps =
            (1..walls.len()).filter(|&nth| walls[nth].0 > walls[nth - 1].0 * THICKER).peekable();
        if steps.peek().is_none() {
            return Some(Self::Unmarked);
        }
        let regions =
            steps.find_map(|thin| regions(side, walls[..thin].iter().map(|wall| wall.1)))?;
        let columns = regions.iter().take_while(|&&region| region == 0).count().min(side);
        let (rows, cells) = (side / columns, 0..side * side);
        let boxes = cells.map(|cell| cell / side / rows * rows + cell % side / columns);
        let are_boxes = regions.iter().map(|&region| usize::from(region)).eq(boxes);
        Some(if are_boxes { Self::Boxes { rows, columns } } else { Self::Regions(regions) })
    }
}

/// How much ink lies on the line between the cells with these two middles.
fn ink([start, end]: [Point; 2], layers: &Layers) -> f64 {
    /// Only so much of the way, on each side of the line, is looked at. Cages lie further out.
    const REACH: f64 = 0.12;
    let layers = layers.within(Rect::from_points(start, end));
    let share = |point: Point| (point - start).dot(end - start) / (end - start).hypot2();
    let corners = layers
        .0
        .iter()
        .flat_map(|(_, block)| [block.rect.origin(), Point::new(block.rect.x1, block.rect.y1)]);
    let mut cuts: Vec<_> = corners
        .map(share)
        .chain([0.0, 1.0])
        .map(|cut| cut.clamp(0.5 - REACH, 0.5 + REACH))
        .collect();
    cuts.sort_by(f64::total_cmp);
    let papers = [start, end].map(|middle| layers.color_at(middle));
    let ink = |cut: &[f64]| {
        let color = layers.color_at(start.lerp(end, cut[0].midpoint(cut[1])));
        (cut[1] - cut[0]) * f64::from(color.contrast(papers[0]).min(color.contrast(papers[1])))
    };
    cuts.windows(2).map(ink).sum::<f64>() * start.distance(end)
}

/// The region of each cell, if the `doors` between cells make `side` regions of that many.
fn regions(side: usize, doors: impl Iterator<Item = [usize; 2]>) -> Option<Vec<u8>> {
    let mut neighbours = vec![Vec::new(); side * side];
    for [one, other] in doors {
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    let mut regions = vec![None; side * side];
    for region in 0..side {
        let (mut reached, mut count) = (vec![regions.iter().position(Option::is_none)?], 0);
        while let Some(cell) = reached.pop() {
            if regions[cell].replace(u8::try_from(region).ok()?).is_none() {
                reached.extend(&neighbours[cell]);
                count += 1;
            }
        }
        (count == side).then_some(())?;
    }
    regions.into_iter().collect()
}
