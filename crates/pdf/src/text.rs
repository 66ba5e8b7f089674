//! Joins glyphs into phrases.

use hayro_interpret::kurbo::Rect;

use crate::marks::Glyph;

/// A gap of this share of the font's size is a space, and one of this share ends a phrase.
const SPACE: f64 = 0.15;
const BREAK: f64 = 1.0;

/// Words that follow each other on one line.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub text: String,
    pub rect: Rect,
}

/// The phrases of `glyphs`, which are in the order that they were painted, from the top down.
pub(crate) fn phrases(glyphs: &[Glyph]) -> Vec<Phrase> {
    // Along the line, and across it, in the font's size.
    let gap = |before: &Glyph, after: &Glyph| {
        let (way, step) =
            ((before.ends[1] - before.ends[0]).normalize(), after.ends[0] - before.ends[1]);
        (way.dot(step) / before.size, way.cross(step).abs() / before.size)
    };
    let goes_on = |before: &Glyph, after: &Glyph| {
        let (along, across) = gap(before, after);
        along.abs() < BREAK && across < BREAK / 2.0
    };
    let phrase = |glyphs: &[Glyph]| {
        let (mut text, mut rect) = (String::new(), bounds(&glyphs[0]));
        for (nth, glyph) in glyphs.iter().enumerate() {
            if nth > 0 && gap(&glyphs[nth - 1], glyph).0 > SPACE {
                text.push(' ');
            }
            text += glyph.text.as_deref().unwrap_or("\u{fffd}");
            rect = rect.union(bounds(glyph));
        }
        Phrase { text, rect }
    };
    let mut phrases: Vec<_> = glyphs.chunk_by(goes_on).map(phrase).collect();
    phrases.sort_by(|a, b| a.rect.center().y.total_cmp(&b.rect.center().y));
    phrases
}

fn bounds(glyph: &Glyph) -> Rect {
    Rect::from_points(glyph.ends[0], glyph.ends[1]).inflate(0.0, glyph.size / 2.0)
}

/// The lines that `phrases`, which are from the top down, make from left to right.
pub(crate) fn lines(phrases: &[Phrase]) -> impl Iterator<Item = Phrase> {
    let is_level =
        |a: &Phrase, b: &Phrase| b.rect.center().y - a.rect.center().y < a.rect.height() / 3.0;
    phrases.chunk_by(is_level).map(|line| {
        let mut line = line.to_vec();
        line.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
        let text = Vec::from_iter(line.iter().map(|phrase| &*phrase.text)).join(" ");
        Phrase { text, rect: line.iter().fold(line[0].rect, |all, phrase| all.union(phrase.rect)) }
    })
}

/// Whether `phrases` have the digits of a board: in several rows with no words, or in one long run.
pub(crate) fn may_be_board(phrases: &[Phrase]) -> bool {
    /// No proper puzzle has fewer clues.
    const FEWEST_DIGITS: usize = 17;
    /// The digits of a year or of a page's number stand together in shorter runs than a row's.
    const SHORTEST_RUN: usize = 9;
    const FEWEST_ROWS: usize = 4;
    const WHOLE_LINE: usize = 81;
    let is_cell = |symbol: char| symbol.is_ascii_digit() || "._|".contains(symbol);
    let digits = |word: &str| word.matches(|symbol: char| symbol.is_ascii_digit()).count();
    let (mut rows, mut total) = (0, 0);
    for line in lines(phrases) {
        let words = line.text.split(' ');
        if words.clone().any(|word| {
            word.len() == WHOLE_LINE && word.chars().all(is_cell) && digits(word) >= FEWEST_DIGITS
        }) {
            return true;
        }
        let is_row = words.clone().all(|word| {
            word.chars().all(is_cell) && (word.len() == 1 || word.len() >= SHORTEST_RUN)
        });
        if is_row && digits(&line.text) > 1 {
            (rows, total) = (rows + 1, total + digits(&line.text));
        }
    }
    rows >= FEWEST_ROWS && total >= FEWEST_DIGITS
}
