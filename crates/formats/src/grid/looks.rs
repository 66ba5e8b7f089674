//! What a line looks like: cells, a ruled line, a comment or prose.

use std::ops::Range;

use super::line::{is_bar, is_gap, words};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::symbol::{Symbol, is_blank_mark};

/// The stretches of `text` whose words are only digits and dots, with how many of those each has.
pub(crate) fn stretches(text: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
    let is_cell = |symbol: char| symbol.is_ascii_digit() || symbol == '.';
    let is_within = move |symbol| is_cell(symbol) || is_bar(symbol) || " ,".contains(symbol);
    let mut at = 0;
    text.split_inclusive(move |symbol| !is_within(symbol)).filter_map(move |piece| {
        let start = at;
        at += piece.len();
        let cells = piece.find(is_cell)?..piece.rfind(is_cell)? + 1;
        Some((start + cells.start..start + cells.end, piece.matches(is_cell).count()))
    })
}

/// Whether a row of a 9×9 puzzle stands among the words of `text`.
pub(crate) fn quotes_a_row(text: &str) -> bool {
    stretches(text).any(|(range, cells)| {
        let row = &text[range];
        let is_spaced = row.split([' ', ',']).all(|word| word.chars().count() <= 1);
        cells == 9
            && row.contains(|symbol| ('1'..='9').contains(&symbol))
            && (row.matches('.').count() >= 3 && !row.contains(' ') && row.contains("..")
                || is_spaced && row.contains(['.', '0']))
    })
}

/// Whether `text` is a statistic such as `Date: 2024-01-02`, or names such as `c0,c1,c2,c3`.
fn is_caption(text: &str) -> bool {
    let name = text.trim_start().as_bytes();
    let is_named = name.len() > 4
        && name[0].is_ascii_uppercase()
        && name[1..4].iter().all(u8::is_ascii_lowercase);
    let is_numbered_name = |(_, word): (Pos, &str)| {
        let name = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        name.len() < word.len()
            && name.starts_with(|symbol: char| symbol.is_ascii_lowercase() && symbol != 'x')
            && word.len() < 9
    };
    (is_named && stretches(text).all(|(_, cells)| cells < 9) && text.len() < 60)
        || (text.matches(',').count() >= 15
            && words(text, Pos::START).next().is_some()
            && words(text, Pos::START).all(is_numbered_name))
}

/// Whether `text` is made mostly of digits and blanks, or of the letters of a large board.
pub(crate) fn is_mostly_cells(text: &str, options: &Options) -> bool {
    let own = |symbol: char| {
        let symbol = Symbol::of_char(symbol);
        let is_value = |symbols: crate::base::symbol::Symbols| {
            symbols.alphabet().value(&symbol, symbols.count(), None).is_some()
        };
        options.symbols.is_some_and(is_value)
            || options.blank.as_ref().is_some_and(|blank| blank.0 == symbol)
    };
    let (mut cells, mut rules, mut letters, mut others) = (0, 0, Vec::new(), 0);
    let (mut count, mut has_prose) = (0, false);
    // The start of a huge line decides.
    let text = &text[..text.char_indices().nth(4096).map_or(text.len(), |(end, _)| end)];
    if is_caption(text) {
        return false;
    }
    for (_, word) in words(text, Pos::START) {
        let before = letters.len();
        for symbol in word.chars() {
            match symbol {
                '-' | '_' | '*' => rules += 1,
                _ if symbol.is_ascii_digit() || is_blank_mark(symbol) || own(symbol) => cells += 1,
                'x' | 'X' if word.chars().all(|c| matches!(c, 'x' | 'X') || !c.is_alphabetic()) => {
                    cells += 1
                }
                'a'..='z' | 'A'..='Z' => letters.push(symbol),
                _ => others += 1,
            }
        }
        has_prose |= letters.len() - before >= 3;
        count += 1;
    }
    // The dashes around a title are not blanks.
    cells += if has_prose { 0 } else { rules };
    cells > letters.len() + others
        || (cells + rules + letters.len() > others * 4
            && is_large_board(&letters, cells + rules, count, text))
}

/// Whether a line's `letters` could be values, beside so many `cells` that are not letters.
fn is_large_board(letters: &[char], cells: usize, word_count: usize, text: &str) -> bool {
    let total = letters.len() + cells;
    let one_case = letters.iter().all(char::is_ascii_uppercase)
        || letters.iter().all(char::is_ascii_lowercase);
    let mut lengths = words(text, Pos::START).map(|(_, word)| word.len());
    let first = lengths.next();
    let in_even_groups = lengths.all(|len| Some(len) == first);
    if total < 10 || !in_even_groups {
        return word_count >= 10 && total <= word_count + 2;
    }
    if total > 36 || word_count == total {
        return word_count == total || (total >= 90 && (one_case || word_count == 1));
    }
    // A word in capitals has letters from all over the alphabet, or repeats some.
    let ordinals: Vec<_> = letters.iter().filter_map(|letter| letter.to_digit(36)).collect();
    let in_range = ordinals.iter().filter(|&&ordinal| ordinal as usize <= total + 10).count();
    let different =
        ordinals.iter().fold(0_u64, |seen, ordinal| seen | 1 << ordinal).count_ones() as usize;
    one_case
        && in_range + 1 >= letters.len()
        && (cells > 1 || different + 1 >= letters.len() || different == 1)
}

/// Whether `text` is a ruled line, or a frame's edge, whatever else is in the file.
pub(crate) fn is_ruler(text: &str) -> bool {
    let draws = |symbol| {
        "-=+~_*".contains(symbol)
            || (('\u{2500}'..='\u{257f}').contains(&symbol) && !is_bar(symbol))
    };
    let has_corners = text.contains("--") || text.contains("==") || !text.contains('.');
    text.trim() == r"\hline"
        || (text.chars().all(|symbol| draws(symbol) || is_gap(symbol) || ".:o".contains(symbol))
            && text.chars().any(draws)
            && has_corners
            && ruling(text).is_none())
}

/// The symbol of a line made of one kind of mark, which might be a row of blanks.
pub(crate) fn ruling(text: &str) -> Option<char> {
    let mut marks = text.chars().filter(|&symbol| !is_gap(symbol));
    marks.next().filter(|&mark| "-_*".contains(mark) && marks.all(|other| other == mark))
}

pub(crate) fn is_comment(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    (line.starts_with(b"#") && !is_spreadsheet_error(line)) || line.starts_with(b"//")
}

/// Whether `text` starts with what a spreadsheet shows for a formula that failed.
pub(crate) fn is_spreadsheet_error(text: &[u8]) -> bool {
    ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"]
        .iter()
        .any(|error| text.starts_with(error.as_bytes()))
}

/// Whether `text` is single symbols among bars or many commas, as a large board's row may be.
pub(crate) fn is_sparse_row(text: &str) -> bool {
    (text.matches(is_bar).count() >= 3 || text.matches([',', ';', '\t']).count() >= 9)
        && words(text, Pos::START).all(|(_, word)| word.len() == 1)
}
