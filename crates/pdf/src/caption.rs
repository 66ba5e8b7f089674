//! Gives each grid of a page its caption. They all lie above their grids, or all below.

use hayro_interpret::kurbo::Rect;

use crate::text::{Phrase, lines};

/// A caption is no more points from its grid than this: room for a line about the difficulty.
const FURTHEST: f64 = 72.0;

/// It may start so many points to the side of its grid.
const OVERHANG: f64 = 12.0;

struct Candidate {
    line: Phrase,
    distance: f64,
}

/// The caption of the grid in each of `rects`. Those are taken out of `phrases`.
pub(crate) fn take(rects: &[Rect], phrases: &mut Vec<Phrase>) -> Vec<Option<String>> {
    let [above, below] = [true, false].map(|is_above| {
        Vec::from_iter(rects.iter().map(|&rect| nearest(rect, is_above, rects, phrases)))
    });
    // More of them with a number, then with a word too, then more of any kind, and then nearer.
    let merit = |side: &[Option<Candidate>]| {
        let found = || side.iter().flatten();
        let numbered = || found().filter(|it| has_number(&it.line));
        let worded = numbered().filter(|it| it.line.text.contains(char::is_alphabetic));
        (
            numbered().count(),
            worded.count(),
            found().count(),
            -found().map(|it| it.distance).sum::<f64>(),
        )
    };
    let chosen = if merit(&below) > merit(&above) { below } else { above };
    phrases.retain(|phrase| {
        !chosen.iter().flatten().any(|it| it.line.rect.contains_rect(phrase.rect))
    });
    chosen.into_iter().map(|candidate| Some(candidate?.line.text)).collect()
}

/// Whether `line` has a number that is not a page's.
fn has_number(line: &Phrase) -> bool {
    let text = line.text.to_lowercase();
    text.split("page")
        .next()
        .is_some_and(|text| text.contains(|symbol: char| symbol.is_ascii_digit()))
}

/// The nearest line on one side of `rect` that has a number, or else the nearest of any kind.
fn nearest(rect: Rect, is_above: bool, grids: &[Rect], phrases: &[Phrase]) -> Option<Candidate> {
    let distance = |other: Rect| {
        if is_above { rect.y0 - other.center().y } else { other.center().y - rect.y1 }
    };
    let is_alone = grids.iter().all(|other| other.x0 < rect.x1 && rect.x0 < other.x1);
    let is_in_line = |other: Rect| {
        is_alone || (rect.x0 - OVERHANG..rect.x1 + OVERHANG).contains(&other.center().x)
    };
    let room = grids
        .iter()
        .filter(|&&other| is_in_line(other))
        .map(|&other| distance(other))
        .filter(|&it| it > 0.0)
        .fold(FURTHEST, f64::min);
    let near =
        phrases.iter().filter(|it| is_in_line(it.rect) && (0.0..room).contains(&distance(it.rect)));
    let candidates = lines(&Vec::from_iter(near.cloned()))
        .map(|line| Candidate { distance: distance(line.rect), line })
        .collect::<Vec<_>>();
    candidates.into_iter().min_by(|a, b| {
        has_number(&b.line).cmp(&has_number(&a.line)).then(a.distance.total_cmp(&b.distance))
    })
}
