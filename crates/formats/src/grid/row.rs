//! Rows: the cells on one line.

use crate::base::count::{commonest, mostly};
use crate::base::limits::{CELLS, CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::place::Pos;
use crate::base::raw_board::{RawCell, cell_per_char};
use crate::base::symbol::{Symbol, number};
use crate::base::value::Value;
use crate::grid::ruled::only_dash;
use crate::grid::words::{Word, Words};

/// How strongly a ruled line sets rows apart. Gaps add up.
pub(crate) const RULED_LINE: u8 = 1;
/// How strongly an empty line does: more than the two ruled lines between framed boards.
pub(crate) const EMPTY_LINE: u8 = 3;
/// Three rows of the smallest board. Fewer cells than this are just some numbers.
pub(crate) const FEWEST_CELLS: usize = 12;
/// The most items of a list that are looked at to tell what it is: more than any board has rows.
pub(crate) const LIST_SAMPLE: usize = 300;
/// Counts and sizes are written with at most this many numbers: `9,3,3`.
const MOST_SIZE_NUMBERS: usize = 3;
/// A line with more bars than a row can have is a whole board, whose spaces are not blanks.
const MOST_BARS: usize = 512;

/// A line of cells. How its bars and spaces are read depends on the rows around it.
#[derive(Clone, Default)]
pub(crate) struct Row {
    pub pos: Pos,
    /// Its place among the rows that wait to be grouped.
    pub nth: usize,
    /// The cells, where spaces only set them apart.
    pub cells: Vec<RawCell>,
    /// What stands between bars, if there are any.
    pub segments: Vec<Segment>,
    /// Whether bars close both ends.
    pub is_framed: bool,
    /// The 4 of `Row 4:`.
    pub label: Option<u32>,
    /// The dash of a line that may be a ruled line or a row of blanks.
    pub only_dash: Option<char>,
    /// The few numbers of a line that may be a count or a size.
    pub numbers: Vec<usize>,
    /// Whether it is a figure or two, as a page number, a timing or a version is.
    pub is_figure: bool,
    /// Whether such a figure could be the start of a board too, as `53.7` could.
    pub may_be_start: bool,
    /// Whether groups of cells differ in length, so that their total proves nothing.
    pub is_ragged: bool,
    /// Whether it stands among words, so that only the rows around it can make it one.
    pub is_tentative: bool,
    /// Its line, if it is tentative.
    pub text: Box<[u8]>,
    /// Whether it is mostly cells, so that it is a damaged board if it is no part of a whole one.
    pub is_never_prose: bool,
    /// Whether it is a worksheet's, which leaves out the empty cells at its edge.
    pub is_open: bool,
    /// Why it cannot be trusted, whatever its count of cells.
    pub damage: Option<&'static str>,
    /// How strongly it is set off from the row before.
    pub gap: u8,
}

#[derive(Clone)]
pub(crate) struct Segment {
    pub pos: Pos,
    pub width: usize,
    pub words: Vec<(Pos, Box<[u8]>)>,
}

impl Row {
    pub fn new(pos: Pos, cells: Vec<RawCell>) -> Self {
        Self { pos, cells, ..Self::default() }
    }

    /// The cells in `words`, whatever stands between them.
    pub fn of_words(words: &[Word], line_pos: Pos) -> Self {
        let cells = cells(words, line_pos);
        let is_ragged = (SMALLEST_SIDE..cells.len()).contains(&words.len())
            && words.iter().any(|word| word.len() != words[0].len());
        let pos = line_pos.right(words.first().map_or(0, |word| word.column));
        Self { is_ragged, ..Self::new(pos, cells) }
    }

    /// The cells of a line that has nothing else. An empty field is a cell too.
    pub fn of_line(line: &Words) -> Self {
        let mut row =
            Self { only_dash: only_dash(line.text), ..Self::of_words(&line.words, line.pos) };
        row.is_figure = line.words.len() <= MOST_SIZE_NUMBERS
            && line.bars.is_empty()
            && line.delimiter().is_none()
            && is_figure(&line.words);
        row.may_be_start = row.cells.len() >= SMALLEST_SIDE
            && line.text.contains(&b'.')
            && !line.text.contains(&b'0');
        // Delimiters after a whole row end no fields.
        let is_padded = matches!(&line.words[..], [word] if word.is_all_cells() && word.len() >= SMALLEST_SIDE && !word.is_figure() || word.len() == CLASSIC_SIDE);
        let is_a_word_each =
            !is_padded && (line.words.len() == row.cells.len() || line.words.len() < SMALLEST_SIDE);
        if (1..=MOST_BARS).contains(&line.bars.len()) {
            row.split_at_bars(line);
        } else if let Some(delimiter) = line.delimiter().filter(|_| is_a_word_each) {
            row.cells = fields(line, delimiter).unwrap_or(row.cells);
        } else if line.words.len() <= MOST_SIZE_NUMBERS {
            let plain = |word: &Word| number(word.text).filter(|_| !b"0+".contains(&word.text[0]));
            row.numbers = line.words.iter().map(plain).collect::<Option<_>>().unwrap_or_default();
        }
        row
    }

    fn split_at_bars(&mut self, line: &Words) {
        let segment = |(start, width, words): (usize, usize, &[Word])| Segment {
            pos: line.pos.right(start),
            width,
            words: words
                .iter()
                .map(|word| (line.pos.right(word.column), word.text.into()))
                .collect(),
        };
        self.segments = parts(line, line.bars.iter().copied()).map(segment).collect();
        let is_closed = self.segments.pop_if(|last| last.words.is_empty()).is_some();
        let is_opened = self.segments.first().is_some_and(|first| first.words.is_empty());
        self.segments.drain(..usize::from(is_opened));
        self.is_framed = is_opened && is_closed;
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.symbol == Symbol::Empty)
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.cells.iter().map(|cell| &cell.symbol)
    }
}

/// Whether `words` are short numbers as people write them, perhaps between dashes.
fn is_figure(words: &[Word]) -> bool {
    /// The digits of a year. With more, a whole number may be the start of a row.
    const MOST_DIGITS: usize = 4;
    let is_number = |word: &Word| {
        let parts =
            || word.text.strip_suffix(b".").unwrap_or(word.text).split(|&byte| byte == b'.');
        parts().all(|part| !part.is_empty() && part.iter().all(u8::is_ascii_digit))
            && parts().count() <= MOST_SIZE_NUMBERS
            && parts().next().is_some_and(|whole| {
                whole.len() <= MOST_DIGITS && (whole.len() == 1 || whole[0] != b'0')
            })
    };
    let mut numbers = words.iter().filter(|word| word.dashes < word.len()).peekable();
    numbers.peek().is_some() && numbers.all(is_number)
}

/// The items of a list that is mostly single cells.
pub(crate) fn as_cells<'v, 'a>(value: &'v Value<'a>) -> Option<&'v [Value<'a>]> {
    value.as_list().filter(|items| are_cells(items))
}

pub(crate) fn are_cells(items: &[Value]) -> bool {
    /// The digits of the largest value.
    const LONGEST: usize = 3;
    let is_cell = |item: &Value| {
        item.as_text().is_none_or(|text| text.len() <= LONGEST) && !item.cell().symbol.is_junk()
    };
    mostly(items.iter().take(LIST_SAMPLE), is_cell)
}

/// The commonest count of cells.
pub(crate) fn usual_width<'r>(rows: impl IntoIterator<Item = &'r Row>) -> usize {
    commonest(rows.into_iter().map(|row| row.cells.len())).unwrap_or(0)
}

/// The parts of `line` between `columns`: the first column of each, its width and its words.
fn parts<'l, 't>(
    line: &'l Words<'t>,
    columns: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (usize, usize, &'l [Word<'t>])> {
    let (mut start, mut rest) = (0, &line.words[..]);
    columns.chain([line.width]).map(move |end| {
        let words;
        (words, rest) = rest.split_at(rest.iter().take_while(|word| word.column < end).count());
        let start = std::mem::replace(&mut start, end + 1);
        (start, end - start, words)
    })
}

/// A cell for each field, unless one has several words.
fn fields(line: &Words, delimiter: u8) -> Option<Vec<RawCell>> {
    let columns = line.delimiters.iter().filter(|found| found.0 == delimiter).map(|found| found.1);
    let cell = |(start, _, words): (usize, usize, &[Word])| match words {
        [] => Some(RawCell { symbol: Symbol::Empty, pos: line.pos.right(start) }),
        [word] => Some(whole(word, line.pos)),
        _ => None,
    };
    parts(line, columns).take(CELLS + 1).map(cell).collect()
}

/// The cells in `words`: one for each word in `10 . 12`, one for each character in `53. .7.`
pub(crate) fn cells(words: &[Word], line_pos: Pos) -> Vec<RawCell> {
    if is_a_cell_per_word(words) {
        return words.iter().take(CELLS + 1).map(|word| whole(word, line_pos)).collect();
    }
    characters(words, line_pos).take(CELLS + 1).collect()
}

/// A cell for each character in `words`.
pub(crate) fn characters(words: &[Word], line_pos: Pos) -> impl Iterator<Item = RawCell> {
    words.iter().flat_map(move |word| {
        let text = if word.is_atom { &[] } else { word.text };
        let atom = word.is_atom.then(|| whole(word, line_pos));
        cell_per_char(text, line_pos.right(word.column)).chain(atom)
    })
}

fn whole(word: &Word, line_pos: Pos) -> RawCell {
    RawCell { symbol: Symbol::of_word(word.text), pos: line_pos.right(word.column) }
}

fn is_a_cell_per_word(words: &[Word]) -> bool {
    /// A row needs this many cells for its values to reach three digits.
    const LONG_ROW: usize = 100;
    let usual = commonest(words.iter().map(Word::len)).unwrap_or(0);
    let longest_value = if words.len() < LONG_ROW { 2 } else { 3 };
    let unusual = || words.iter().filter(|word| word.len() != usual).count();
    let are_groups = usual > longest_value && unusual() <= words.len() / 4;
    // The first may be a frame's index.
    let is_float = |word: &Word| match word.text {
        [b'-' | b'0'..=b'9', inner @ .., b'0'..=b'9'] if inner.contains(&b'.') => {
            number::<f64>(word.text).is_some()
        }
        _ => word.is_atom,
    };
    let are_floats = || words[usize::from(words.len() > SMALLEST_SIDE)..].iter().all(is_float);
    words.len() >= SMALLEST_SIDE && (!are_groups || are_floats())
}
