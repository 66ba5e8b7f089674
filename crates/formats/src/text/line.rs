//! Tells rows of cells from prose and ruled lines, and cuts a row into words.

use std::ops::Range;

use crate::draft::Token;
use crate::place::Pos;
use crate::symbol::{Symbol, is_blank_mark, whole_float};
use crate::{Options, commonest, limits};

pub(super) enum Line {
    Blank,
    Ruler,
    Prose,
    Row(Row),
}

/// A line of cells. How bars and spaces are read depends on the rows around it.
#[derive(Clone)]
pub(super) struct Row {
    pub pos: Pos,
    /// The cells, where spaces only set them apart.
    pub tokens: Vec<Token>,
    /// What stands between bars, if there are any.
    pub segments: Vec<Segment>,
    /// Whether bars close both ends.
    pub framed: bool,
    /// The one symbol of a line, such as dashes, that may be a ruled line or a row of blanks.
    pub ruling: Option<char>,
    /// Whether this is a number alone, such as a count or a size.
    pub is_number: bool,
    /// Whether groups of cells differ in length, so that their total proves nothing.
    pub is_ragged: bool,
    /// Why the row cannot be trusted, whatever its count of cells.
    pub damage: Option<&'static str>,
    /// How strongly it is set off from the row before: see [`super::BLANK_LINE`].
    pub gap: u8,
}

#[derive(Clone)]
pub(super) struct Segment {
    pub pos: Pos,
    pub width: usize,
    pub words: Vec<(Pos, Box<str>)>,
}

impl Row {
    pub fn of(pos: Pos, tokens: Vec<Token>) -> Self {
        Self {
            pos,
            tokens,
            segments: Vec::new(),
            framed: false,
            ruling: None,
            is_number: false,
            is_ragged: false,
            damage: None,
            gap: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.iter().all(|token| token.symbol == Symbol::Empty)
    }
}

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '│' | '┃' | '║' | '¦' | '‖' | '┆' | '┊' | '╎')
}

/// Whether `symbol` only sets cells apart.
fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || is_bar(symbol) || ",;&/\"'`[]{}()\u{feff}\u{1a}".contains(symbol)
}

/// The pieces of `text` between the characters that `splits`, empty ones too.
fn pieces(
    text: &str,
    mut pos: Pos,
    splits: impl Fn(char) -> bool,
) -> impl Iterator<Item = (Pos, &str)> {
    text.split(splits).map(move |piece| {
        let start = pos;
        pos = pos.right(piece.chars().count() + 1);
        (start, piece)
    })
}

/// The words of `text`, without Markdown's bold marks or LaTeX's commands.
pub(super) fn words(text: &str, pos: Pos) -> impl Iterator<Item = (Pos, &str)> {
    let is_word = |(_, word): &(Pos, &str)| !word.is_empty() && !matches!(*word, r"\\" | r"\hline");
    pieces(text, pos, is_gap).filter(is_word).map(|(pos, word)| {
        let bold = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        match bold.filter(|inner| {
            (1..=2).contains(&inner.len()) && inner.bytes().all(|b| b.is_ascii_alphanumeric())
        }) {
            Some(inner) => (pos.right(2), inner),
            None => (pos, word),
        }
    })
}

/// The cells of `text`: one per word in `10 . 12`, one per character in `53. .7.`
pub(crate) fn tokens(text: &str, pos: Pos) -> Vec<Token> {
    let words: Vec<_> = words(text, pos).take(limits::CELLS + 1).collect();
    if is_a_cell_per_word(&words) {
        return words
            .into_iter()
            .map(|(pos, word)| Token { symbol: Symbol::of_word(word), pos })
            .collect();
    }
    words.into_iter().flat_map(|(pos, word)| by_char(word, pos)).take(limits::CELLS + 1).collect()
}

pub(super) fn by_char(word: &str, pos: Pos) -> impl Iterator<Item = Token> {
    word.chars()
        .enumerate()
        .map(move |(nth, symbol)| Token { symbol: Symbol::of_char(symbol), pos: pos.right(nth) })
}

fn is_a_cell_per_word(words: &[(Pos, &str)]) -> bool {
    let lengths = || words.iter().map(|(_, word)| word.chars().count());
    let usual = commonest(lengths()).unwrap_or(0);
    let longest_number = if words.len() < 100 { 2 } else { 3 };
    let are_groups = usual > longest_number
        && lengths().filter(|&len| len == usual).count() * 4 >= words.len() * 3;
    words.len() >= 4
        && (!are_groups || words[1..].iter().all(|(_, word)| whole_float(word).is_some()))
}

/// The stretches of `text` whose words are only digits and dots, with how many of those each has.
pub(super) fn stretches(text: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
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
fn quotes_a_row(text: &str) -> bool {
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
        let is_value = |symbols: crate::Symbols| {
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

/// `text` without a label in front (`Row 1:`, `r1`, `1)`) or a comment behind.
pub(super) fn strip_label(text: &str, pos: Pos) -> (&str, Pos) {
    let text =
        [" #", " //"].iter().fold(text, |text, mark| text.split(mark).next().unwrap_or(text));
    // A Markdown quote, or the start of a long string in Python.
    let opening = text.split_once("\"\"\"").filter(|(name, _)| name.contains('='));
    if let Some(rest) = text.strip_prefix("> ").or(opening.map(|(_, rest)| rest)) {
        return (rest, pos.after(&text[..text.len() - rest.len()]));
    }
    let start = text.trim_start_matches([' ', '\t', '*', '-', '|', '"']);
    let name = start.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_named =
        ["row", "r", "line"].iter().any(|known| start[..name].eq_ignore_ascii_case(known));
    let number = start[name..].trim_start_matches(|symbol| name > 1 && matches!(symbol, ' ' | '_'));
    let after = number.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_numbered = (1..=3).contains(&(number.len() - after.len()));
    let is_list_item =
        name == 0 && text.trim_start() == start && after.len() > 2 && after.is_char_boundary(2);
    let rest = match is_numbered {
        true if is_named && !after.starts_with(|symbol: char| symbol.is_alphanumeric()) => {
            let after = after.strip_prefix("**").unwrap_or(after);
            match after
                .trim_start()
                .strip_prefix([':', '=', ')', ',', ';'])
                .or(after.strip_prefix('\t'))
            {
                Some(rest) => rest.strip_prefix("** ").unwrap_or(rest),
                // A lone `R1` may be two cells of a large board.
                None if name == 1 && !after.starts_with(' ') => text,
                None => after,
            }
        }
        true if is_list_item && matches!(&after[..2], ": " | ") ") => &after[2..],
        // In `1. .4 5.` the dot is a blank.
        true if is_list_item
            && &after[..2] == ". "
            && words(&after[2..], pos).all(|(_, word)| word.len() != 2) =>
        {
            &after[2..]
        }
        _ => text,
    };
    (rest, pos.after(&text[..text.len() - rest.len()]))
}

pub(super) fn classify(text: &str, pos: Pos, options: &Options) -> Line {
    let delimiter =
        [',', ';', '\t', '&'].into_iter().find(|&mark| text.matches(mark).nth(2).is_some());
    let has_bars = text.contains(is_bar);
    if is_ruler(text) {
        return Line::Ruler;
    }
    // A letter in front may be the row's label.
    let is_label = |word: &str| word.len() == 1 && word.bytes().all(|b| b.is_ascii_alphabetic());
    let label = words(text, pos)
        .next()
        .filter(|(_, word)| is_label(word) && (has_bars || delimiter.is_some()));
    let cells =
        label.and_then(|(_, label)| text.split_once(label)).map_or(text, |(_, cells)| cells);
    if words(cells, pos).next().is_none() {
        if delimiter.is_none() && text.matches(is_bar).count() < 3 {
            return Line::Blank;
        }
    } else if !is_mostly_cells(text, options)
        && !is_mostly_cells(cells, options)
        && !is_sparse_row(text)
        && !quotes_a_row(text)
    {
        return Line::Prose;
    }
    let first = words(text, pos).next();
    let mut row = Row::of(first.map_or(pos, |(pos, _)| pos), tokens(text, pos));
    let lengths = || words(text, pos).map(|(_, word)| word.chars().count());
    let count = lengths().count();
    row.ruling = ruling(text);
    row.is_number = text.trim().parse::<u32>().is_ok() && !text.trim().starts_with(['0', '+']);
    row.is_ragged = count >= 4 && count < row.tokens.len() && lengths().min() != lengths().max();
    if has_bars && text.len() < 4096 {
        split_at_bars(&mut row, text, pos);
    } else if let Some(delimiter) = delimiter.filter(|_| count == row.tokens.len() || count < 4) {
        let cell = |(pos, field): (Pos, &str)| {
            let mut words = words(field, pos);
            let (pos, word) = words.next().unwrap_or((pos, ""));
            words.next().is_none().then(|| Token { symbol: Symbol::of_word(word), pos })
        };
        let fields = pieces(text, pos, |symbol| symbol == delimiter).take(limits::CELLS + 1);
        row.tokens = fields.map(cell).collect::<Option<_>>().unwrap_or(row.tokens);
    }
    Line::Row(row)
}

/// Whether `text` is single symbols among bars or many commas, as a large board's row may be.
fn is_sparse_row(text: &str) -> bool {
    (text.matches(is_bar).count() >= 3 || text.matches([',', ';', '\t']).count() >= 9)
        && words(text, Pos::START).all(|(_, word)| word.len() == 1)
}

fn split_at_bars(row: &mut Row, text: &str, pos: Pos) {
    let segment = |(pos, text): (Pos, &str)| Segment {
        pos,
        width: text.chars().count(),
        words: words(text, pos).map(|(pos, word)| (pos, word.into())).collect(),
    };
    row.segments = pieces(text, pos, is_bar).map(segment).collect();
    let closed = row.segments.pop_if(|last| last.words.is_empty()).is_some();
    let opened = row.segments.first().is_some_and(|first| first.words.is_empty());
    row.segments.drain(..usize::from(opened));
    row.framed = opened && closed;
}
