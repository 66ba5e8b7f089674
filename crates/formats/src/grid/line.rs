//! Cuts a line into words, and a row into cells.

use super::looks::{is_mostly_cells, is_ruler, is_sparse_row, quotes_a_row, ruling};
use crate::base::count::commonest;
use crate::base::limits;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawCell;
use crate::base::symbol::{Symbol, whole_float};

pub(crate) enum Line {
    Blank,
    Ruler,
    Prose,
    Row(Row),
}

/// A line of cells. How bars and spaces are read depends on the rows around it.
#[derive(Clone)]
pub(crate) struct Row {
    pub pos: Pos,
    /// The cells, where spaces only set them apart.
    pub tokens: Vec<RawCell>,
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
pub(crate) struct Segment {
    pub pos: Pos,
    pub width: usize,
    pub words: Vec<(Pos, Box<str>)>,
}

impl Row {
    pub fn of(pos: Pos, tokens: Vec<RawCell>) -> Self {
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

pub(crate) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '│' | '┃' | '║' | '¦' | '‖' | '┆' | '┊' | '╎')
}

/// Whether `symbol` only sets cells apart.
pub(crate) fn is_gap(symbol: char) -> bool {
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
pub(crate) fn words(text: &str, pos: Pos) -> impl Iterator<Item = (Pos, &str)> {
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
pub(crate) fn tokens(text: &str, pos: Pos) -> Vec<RawCell> {
    let words: Vec<_> = words(text, pos).take(limits::CELLS + 1).collect();
    if is_a_cell_per_word(&words) {
        return words
            .into_iter()
            .map(|(pos, word)| RawCell { symbol: Symbol::of_word(word), pos })
            .collect();
    }
    words.into_iter().flat_map(|(pos, word)| by_char(word, pos)).take(limits::CELLS + 1).collect()
}

pub(crate) fn by_char(word: &str, pos: Pos) -> impl Iterator<Item = RawCell> {
    word.chars()
        .enumerate()
        .map(move |(nth, symbol)| RawCell { symbol: Symbol::of_char(symbol), pos: pos.right(nth) })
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

/// `text` without a label in front (`Row 1:`, `r1`, `1)`) or a comment behind.
pub(crate) fn strip_label(text: &str, pos: Pos) -> (&str, Pos) {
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

pub(crate) fn classify(text: &str, pos: Pos, options: &Options) -> Line {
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
            words.next().is_none().then(|| RawCell { symbol: Symbol::of_word(word), pos })
        };
        let fields = pieces(text, pos, |symbol| symbol == delimiter).take(limits::CELLS + 1);
        row.tokens = fields.map(cell).collect::<Option<_>>().unwrap_or(row.tokens);
    }
    Line::Row(row)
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
