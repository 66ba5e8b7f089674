//! Cuts a line into words, in one pass that also counts what each is made of.

use bstr::ByteSlice;

use crate::base::limits::{CELLS, CLASSIC_CELLS, CLASSIC_SIDE};
use crate::base::marks::{self, Mark, first_char};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::symbol::{Blank, Symbol, is_null};
use crate::grid::forms;

/// Room for the largest board with a separator to each cell. A longer line is read in parts.
const MOST_PARTS: usize = 4 * CELLS;
/// Those between the cells of the smallest row, or around two boxes.
pub(crate) const FEWEST_SEPARATORS: usize = 3;
/// Nearly the 100 cells of the smallest board that has letters.
pub(crate) const LETTERED_BOARD: usize = 90;
/// The longest row that letters and digits can spell.
const LETTERED_ROW: usize = 36;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Word<'t> {
    pub text: &'t [u8],
    /// The bytes before it on its line.
    pub offset: usize,
    /// The characters before it on its line.
    pub column: usize,
    /// The digits and blanks in it.
    pub cells: usize,
    /// Those of the `cells` that could be part of a ruled line.
    pub dashes: usize,
    pub letters: usize,
    pub others: usize,
    /// Whether it is one cell, however long: `NaN`, `#N/A`.
    pub is_atom: bool,
}

impl Word<'_> {
    /// How many cells it would make, at one for each character.
    pub fn len(&self) -> usize {
        self.cells + self.letters + self.others
    }

    pub fn is_all_cells(&self) -> bool {
        self.cells == self.len()
    }

    /// Whether this is a word of a language, a date or an id, and no cell with a slip in it.
    pub fn is_text(&self) -> bool {
        (self.cells == 0 && self.len() > 1)
            || matches!(self.text, [b'A'..=b'Z', b'a'..=b'z', b'.'] | b"no." | b"nr.")
            || (self.letters > 2 && self.letters > self.cells - self.dashes)
    }

    /// Whether this is a whole number or a decimal, as people write them.
    pub fn is_figure(&self) -> bool {
        let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
        self.text.strip_prefix(b"-").unwrap_or(self.text).splitn_str(2, ".").all(is_digits)
    }

    /// Whether this is a long number with digits all at random, such as a seed.
    ///
    /// A board has many blanks or no digit twice in a row, counted from one end or the other.
    pub fn is_random_number(&self) -> bool {
        let text = self.text;
        let is_row = |row: &&[u8]| {
            let values = row.iter().filter(|&&digit| digit != b'0');
            values.clone().fold(0_u16, |seen, digit| seen | 1 << (digit - b'0')).count_ones()
                as usize
                == values.count()
        };
        let rows = || {
            text.chunks_exact(CLASSIC_SIDE).chain(text.rchunks_exact(CLASSIC_SIDE)).filter(is_row)
        };
        text.iter().all(u8::is_ascii_digit)
            && text.len() != CLASSIC_CELLS
            && text.contains(&b'9')
            && text.iter().filter(|&&digit| digit == b'0').count() * 4 < text.len()
            && rows().count() * 2 < text.len() / CLASSIC_SIDE
    }

    /// Whether this is digits and one other symbol, which is then a blank that we do not know.
    pub fn has_unknown_blank(&self) -> bool {
        let mut rest = marks::chars(self.text).filter(|symbol| !symbol.is_ascii_digit());
        let blank = rest.next();
        self.cells > 0 && rest.clone().next().is_some() && rest.all(|other| Some(other) == blank)
    }
}

/// A line, in words and what stands between them.
pub(crate) struct Words<'t> {
    /// The line, or as much of it as was read.
    pub text: &'t [u8],
    pub pos: Pos,
    pub words: Vec<Word<'t>>,
    /// The column of each bar.
    pub bars: Vec<usize>,
    /// Each delimiter, with its column.
    pub delimiters: Vec<(u8, usize)>,
    /// The length in characters.
    pub width: usize,
}

/// How far a link has got. Its `?` is no blank.
#[derive(Clone, Copy, PartialEq)]
enum LinkPart {
    None,
    Path,
    Query,
}

impl<'t> Words<'t> {
    pub fn of(text: &'t [u8], pos: Pos, options: &Options) -> Self {
        let mut words = Vec::with_capacity(CLASSIC_SIDE);
        let (mut bars, mut delimiters) = (Vec::new(), Vec::new());
        let (mut offset, mut column, mut link) = (0, 0, LinkPart::None);
        let has_bold = forms::has_bold(text);
        while let Some((symbol, len)) = first_char(&text[offset..])
            && words.len() + bars.len() + delimiters.len() < MOST_PARTS
        {
            // Most words are one cell before a space.
            if let [b'0'..=b'9' | b'.', b' ', ..] = text[offset..] {
                words.push(Word {
                    text: &text[offset..=offset],
                    offset,
                    column,
                    cells: 1,
                    ..Word::default()
                });
                (offset, column, link) = (offset + 2, column + 2, LinkPart::None);
                continue;
            }
            let bold = || (has_bold && symbol == '*').then_some(1);
            if let Some(len) = forms::escape(symbol, &text[offset..]).or_else(bold) {
                (offset, column) = (offset + len, column + len);
                continue;
            }
            match mark(symbol, link, options) {
                Mark::Space => link = LinkPart::None,
                Mark::Bracket => {}
                Mark::Bar => bars.push(column),
                Mark::Delimiter => delimiters.push((text[offset], column)),
                _ => {
                    let rest = &text[offset..];
                    let end =
                        has_bold.then(|| rest.find_byte(b'*')).flatten().unwrap_or(rest.len());
                    let (word, width) = first_word(&rest[..end], link, options);
                    link = match symbol {
                        ':' if text[offset..].starts_with(b"://") => LinkPart::Path,
                        '?' | '#' if link == LinkPart::Path => LinkPart::Query,
                        _ => link,
                    };
                    words.extend(without_markup(Word { offset, column, ..word }));
                    (offset, column) = (offset + word.text.len(), column + width);
                    continue;
                }
            }
            (offset, column) = (offset + len, column + 1);
        }
        Self { text: &text[..offset], pos, words, bars, delimiters, width: column }
    }

    /// The delimiter, if there are enough of one kind to make a row.
    pub fn delimiter(&self) -> Option<u8> {
        let count = |kind: &u8| self.delimiters.iter().filter(|found| found.0 == *kind).count();
        b",;\t&".iter().copied().find(|kind| count(kind) >= FEWEST_SEPARATORS)
    }
}

#[inline]
fn mark(symbol: char, link: LinkPart, options: &Options) -> Mark {
    match symbol {
        '0'..='9' => Mark::Digit,
        '?' if link == LinkPart::Path => Mark::Sign,
        '#' if link != LinkPart::None => Mark::Sign,
        _ if !options.has_default_symbols() && is_chosen(symbol, options) => Mark::Digit,
        _ => Mark::of(symbol),
    }
}

/// Whether the options make `symbol` a value or the blank.
fn is_chosen(symbol: char, options: &Options) -> bool {
    let symbol = Blank(Symbol::of_char(symbol));
    options.blank.as_ref() == Some(&symbol)
        || options.symbols.is_some_and(|symbols| symbols.contains(&symbol))
}

/// The word that starts `text`, and its width in characters.
#[inline]
fn first_word<'t>(text: &'t [u8], link: LinkPart, options: &Options) -> (Word<'t>, usize) {
    if link == LinkPart::None {
        let name = forms::date_or_id(text).map(|len| name(&text[..len]));
        if let Some(word) =
            name.or_else(|| forms::spreadsheet_error(text).map(|len| atom(&text[..len])))
        {
            return (word, word.text.len());
        }
    }
    let (mut word, mut end, mut exes, mut width) = (Word::default(), 0, 0, 0);
    while let Some((symbol, len)) = first_char(&text[end..]) {
        match mark(symbol, link, options) {
            // These count as `cell_per_char` reads them.
            Mark::Other if symbol == '…' => word.cells += 3,
            Mark::Stroke
                if matches!(text[end..], [b'+', b'1'..=b'9', ..])
                    && word.letters == 0
                    && text.len() > CLASSIC_SIDE => {}
            Mark::Digit | Mark::Garbled => word.cells += 1,
            Mark::Blank => {
                word.cells += 1;
                word.dashes += usize::from(marks::is_dash(symbol));
            }
            Mark::Letter => {
                word.letters += 1;
                exes += usize::from(matches!(symbol, 'x' | 'X'));
            }
            Mark::Other if forms::escape(symbol, &text[end..]).is_some() => break,
            Mark::Stroke | Mark::Other => word.others += 1,
            Mark::Sign if end == 0 => {
                (word.others, end, width) = (1, len, 1);
                break;
            }
            _ => break,
        }
        (end, width) = (end + len, width + 1);
    }
    let text = &text[..end];
    let word = match (Word { text, ..word }) {
        word if exes == word.letters => Word { cells: word.cells + exes, letters: 0, ..word },
        _ if is_null(text) => atom(text),
        _ if forms::is_hash(text) => name(text),
        word => word,
    };
    (word, width)
}

fn atom(text: &[u8]) -> Word<'_> {
    Word { text, cells: 1, is_atom: true, ..Word::default() }
}

/// A word whose digits are not cells.
fn name(text: &[u8]) -> Word<'_> {
    Word { text, others: text.len(), ..Word::default() }
}

/// `word` without Markdown's bold marks. `None` if it is a command of LaTeX.
#[inline]
fn without_markup(word: Word<'_>) -> Option<Word<'_>> {
    const BOLD: usize = "**".len();
    match word.text {
        br"\\" | br"\hline" => None,
        [b'*', b'*', text @ .., b'*', b'*']
            if matches!(text.len(), 1 | 2) && text.iter().all(u8::is_ascii_alphanumeric) =>
        {
            let (offset, column) = (word.offset + BOLD, word.column + BOLD);
            Some(Word { text, offset, column, cells: word.cells - 2 * BOLD, dashes: 0, ..word })
        }
        _ => Some(word),
    }
}

/// Whether `words` are mostly digits and blanks, or are the letters of a large board.
pub(crate) fn are_mostly_cells(words: &[Word]) -> bool {
    // The dashes around a title are not blanks.
    let has_text = words.iter().any(Word::is_text);
    let cells = |word: &Word| word.cells - if has_text { word.dashes } else { 0 };
    let (cells, rest) = (total(words, cells), total(words, |word| word.letters + word.others));
    cells > rest || are_lettered(words)
}

/// Whether `words` could be a row, or the whole, of a board whose values run into the letters.
pub(crate) fn are_lettered(words: &[Word]) -> bool {
    /// Of so many characters, one may be damage.
    const PER_SLIP: usize = 10;
    let (len, letters) = (total(words, Word::len), total(words, |word| word.letters));
    let slips = len / PER_SLIP;
    if letters == 0 || len <= CLASSIC_SIDE || total(words, |word| word.others) > slips {
        return false;
    }
    // A lost space or a stray symbol lengthens one word.
    if words.len() > CLASSIC_SIDE && len <= words.len() + 2 {
        return true;
    }
    if words.iter().any(|word| word.len() != words[0].len()) {
        return false;
    }
    let spelling = || words.iter().flat_map(|word| word.text).filter(|b| b.is_ascii_alphabetic());
    let capitals = spelling().filter(|letter| letter.is_ascii_uppercase()).count();
    if len > LETTERED_ROW {
        return len >= LETTERED_BOARD && capitals.min(letters.saturating_sub(capitals)) <= slips;
    }
    // A word in capitals has letters from all over the alphabet, or repeats some.
    let ordinals = || spelling().map(|letter| usize::from(letter.to_ascii_lowercase() - b'a'));
    let beyond = ordinals().filter(|&nth| nth > len).count();
    let different = ordinals().fold(0_u32, |seen, nth| seen | 1 << nth).count_ones() as usize;
    (capitals == 0 || capitals >= letters)
        && beyond <= 1
        && (len - letters > 1 || different + 1 >= letters || different == 1)
}

pub(crate) fn total<'t>(words: &[Word<'t>], count: impl Fn(&Word<'t>) -> usize) -> usize {
    words.iter().map(count).sum()
}
