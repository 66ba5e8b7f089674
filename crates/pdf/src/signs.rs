//! What a grid shows, beside its values, that may be another rule.

use std::collections::HashMap;

use hayro_interpret::kurbo::{Point, Rect};

use crate::division::Division;
use crate::lattice::Lattice;
use crate::marks::{Block, Color, Figure, Layers};
use crate::text::Phrase;

/// A grid's own lines, double ones too, reach no further into a cell than this share of it.
const LINE_MARGIN: f64 = 0.22;

/// Dashed ones are thin, and reach no further than this.
const CAGE_MARGIN: f64 = 0.05;

/// A sign of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "export", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sign {
    /// Both diagonals are shaded or drawn.
    Diagonals,
    /// The four windows of a windoku are shaded.
    Windows,
    /// Some cells are shaded, and they are neither boxes nor the clues.
    Shading,
    /// Dashed lines lie within cells, as a killer's cages do.
    Cages,
    /// Any other lines or shapes.
    Drawings,
    /// Text that is no cell's value, as a cage's sum or a pencil mark is.
    SmallNumbers,
    /// Numbers stand beside rows or columns, and do not count them.
    OuterNumbers,
}

impl Sign {
    /// A few words for it. Those of the first two are the names of their rules.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonals => "diagonals",
            Self::Windows => "windoku",
            Self::Shading => "shaded cells",
            Self::Cages => "dashed outlines",
            Self::Drawings => "drawings",
            Self::SmallNumbers => "small numbers",
            Self::OuterNumbers => "numbers at the edge",
        }
    }
}

/// The sign in the colours of the `cells`, if any.
pub(crate) fn of_shading(
    lattice: &Lattice,
    layers: &Layers,
    cells: &[String],
    division: &Division,
) -> Option<Sign> {
    let (side, all) = (lattice.rows(), 0..cells.len());
    let colors: Vec<Color> =
        all.clone().map(|cell| layers.color_at(lattice.cell(cell).center())).collect();
    // Whether the cells of each class have one colour.
    let follows = |class: &dyn Fn(usize, usize) -> usize| {
        let mut firsts = HashMap::new();
        all.clone().all(|cell| {
            firsts
                .entry(class(cell / side, cell % side))
                .or_insert(colors[cell])
                .looks_like(colors[cell])
        })
    };
    let region = |row: usize, column: usize| match *division {
        Division::Regions(ref regions) => regions[row * side + column].into(),
        Division::Boxes { rows, columns } => row / rows * side + column / columns,
        Division::Unmarked => {
            let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
            row / rows * side + column / (side / rows)
        }
    };
    let is_in_window = |line: usize| !line.is_multiple_of(side.isqrt() + 1);
    let value = |row: usize, column: usize| cells[row * side + column].parse::<usize>();
    // A key often shades what were the clues. Those have less symmetry than a rule's cells.
    let is_like_a_rule = || {
        follows(&|row, column| value(row, column).map_or(2, |value| value % 2))
            || follows(&|row, column| {
                let [row, column] = [row, column].map(|line| line.min(side - 1 - line));
                row.min(column) * side + row.max(column)
            })
    };
    match () {
        () if follows(&region)
            || follows(&|row, column| cells[row * side + column].is_empty().into()) =>
        {
            None
        }
        () if follows(&|row, column| (row == column || row + column + 1 == side).into()) => {
            Some(Sign::Diagonals)
        }
        () if follows(&|row, column| (is_in_window(row) && is_in_window(column)).into()) => {
            Some(Sign::Windows)
        }
        () => (cells.iter().any(String::is_empty) || is_like_a_rule()).then_some(Sign::Shading),
    }
}

/// The sign in the blocks that are neither the lattice's lines nor the backgrounds of whole cells.
pub(crate) fn of_blocks(lattice: &Lattice, layers: &Layers) -> Option<Sign> {
    let is_in = |block: &Block, margin: f64| {
        let core = |cell| lattice.cell(cell).inset(-lattice.pitch() * margin);
        let corners =
            [block.rect.origin(), block.rect.center(), Point::new(block.rect.x1, block.rect.y1)];
        corners
            .into_iter()
            .filter_map(|point| lattice.index_at(point))
            .map(core)
            .any(|core| block.rect.overlaps(core) && !block.rect.contains_rect(core))
    };
    // White is a sign only on something else.
    let shows = |block: &Block| {
        let beside = lattice.index_at(block.rect.center()).map(|cell| lattice.cell(cell).center());
        !block.color.looks_like(Color::PAPER)
            || beside.is_some_and(|it| !layers.color_at(it).looks_like(Color::PAPER))
    };
    layers.0.iter().map(|(_, block)| block).find_map(|block| {
        let (margin, sign) = if block.is_dashed {
            (CAGE_MARGIN, Sign::Cages)
        } else {
            (LINE_MARGIN, Sign::Drawings)
        };
        (is_in(block, margin) && shows(block)).then_some(sign)
    })
}

/// The sign in the `figures` that lie in the lattice.
pub(crate) fn of_figures(lattice: &Lattice, figures: &[&Figure]) -> Option<Sign> {
    let whole = lattice.rect().inset(-lattice.pitch() / 2.0);
    let is_diagonal = |figure: &&Figure| figure.is_line && figure.rect.contains_rect(whole);
    match figures {
        [] => None,
        [_, _] if figures.iter().all(is_diagonal) => Some(Sign::Diagonals),
        _ => Some(Sign::Drawings),
    }
}

/// Takes the numbers and letters that stand beside the rows and columns out of `phrases`, and gives
/// their sign unless they only count those.
pub(crate) fn of_margins(lattice: &Lattice, phrases: &mut Vec<Phrase>) -> Option<Sign> {
    let (rect, pitch, mut sign) = (lattice.rect(), lattice.pitch(), None);
    let margins = [
        Rect { y0: rect.y0 - pitch, y1: rect.y0, ..rect },
        Rect { y0: rect.y1, y1: rect.y1 + pitch, ..rect },
        Rect { x0: rect.x0 - pitch, x1: rect.x0, ..rect },
        Rect { x0: rect.x1, x1: rect.x1 + pitch, ..rect },
    ];
    let is_short = |phrase: &Phrase| {
        phrase.text.split(' ').all(|word| word.len() == 1 || word.parse::<u8>().is_ok())
    };
    let is_in =
        |margin: Rect, phrase: &Phrase| is_short(phrase) && margin.contains(phrase.rect.center());
    let words = |phrase: &Phrase| phrase.text.split(' ').count();
    // One number is a caption.
    if phrases
        .iter()
        .filter(|it| margins.iter().any(|&margin| is_in(margin, it)))
        .map(words)
        .sum::<usize>()
        < 3
    {
        return None;
    }
    for margin in margins {
        let found: Vec<_> = phrases.extract_if(.., |phrase| is_in(margin, phrase)).collect();
        let numbers: Vec<u8> =
            found.iter().flat_map(|it| it.text.split(' ')).flat_map(str::parse).collect();
        let counts = numbers.len() == lattice.rows()
            && numbers.windows(2).all(|two| two[0].abs_diff(two[1]) == 1);
        sign = sign.or((!numbers.is_empty() && !counts).then_some(Sign::OuterNumbers));
    }
    sign
}
