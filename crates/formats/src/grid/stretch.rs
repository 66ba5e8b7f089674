//! Finds the cells that stand among the words of a line.

use bstr::ByteSlice;

use crate::base::count::{commonest, side_of};
use crate::base::limits::{CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::marks::{self, Mark};
use crate::base::raw_board::{extent, lost_digits, strays};
use crate::base::symbol::Symbol;
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::grid::row::Row;
use crate::grid::ruled::{is_ruled_line, only_dash};
use crate::grid::words::{Word, Words, are_mostly_cells};

/// No row that is written a character to a cell is this long.
pub(crate) const LONGER_THAN_A_ROW: usize = 36;
/// Shorter runs may be the groups of one large row, or years.
const SHORTEST_RUN: usize = 6;
/// The longest word that stands for a blank: `none`.
const LONGEST_BLANK: usize = 4;

/// Whether `word` is cells side by side, whatever their blank and however many.
pub(super) fn is_run(word: &Word) -> bool {
    (are_mostly_cells(&[*word]) || word.has_unknown_blank())
        && only_dash(word.text).is_none()
        && !is_ruled_line(word.text)
}

/// Whether `word`, among others, is meant as a whole board.
fn is_board(word: &Word, expect: Expect) -> bool {
    let side = side_of(word.len());
    if word.len() >= LONGER_THAN_A_ROW {
        // Dots may lead from a heading to its page.
        let has_value = || marks::chars(word.text).any(|symbol| Mark::of(symbol) != Mark::Blank);
        return is_run(word) && !word.is_random_number() && (side.is_some() || has_value());
    }
    let fits = |side: usize| {
        let is_long_number = word.is_figure() && expect.near.is_some_and(|near| near != side);
        let highest = marks::chars(word.text).map(|c| Symbol::of_char(c).apparent_value()).max();
        !is_long_number && highest <= Some(side as i64) && is_run(word)
    };
    side.is_some_and(fits) || lost_digits(word.text).is_some_and(|len| len >= LONGER_THAN_A_ROW)
}

/// The whole boards on `line`, and any map of regions among them.
///
/// A short run alone is left out, since it may be the row of a large board.
pub(super) fn boards<'t>(line: &Words<'t>, has_text: bool, expect: Expect) -> Vec<Value<'t>> {
    match line.words[..] {
        [word] if word.len() < LONGER_THAN_A_ROW => Vec::new(),
        _ => among_others(line, has_text, expect),
    }
}

/// As [`boards`], where the words are not all of their line, and so are no row.
pub(super) fn among_others<'t>(line: &Words<'t>, has_text: bool, expect: Expect) -> Vec<Value<'t>> {
    let value = |words: &[Word]| {
        let (first, last) = (words[0], words[words.len() - 1]);
        let text = &line.text[first.offset..last.offset + last.text.len()];
        // A field's sentence may end with its board.
        let is_full_stop = |cells| has_text && expect.nesting > 0 && side_of(cells).is_some();
        let cut = text.strip_suffix(b".").filter(|_| is_full_stop(last.len() - 1));
        Value::verbatim(cut.unwrap_or(text), line.pos.right(first.column))
    };
    let is_one = |word: &Word| word.len() > SMALLEST_SIDE && is_board(word, expect);
    let is_spread_out = |words: &[Word]| {
        let row = Row::of_words(words, line.pos);
        let len = row.cells.len();
        (len >= LONGER_THAN_A_ROW || expect.near.is_some_and(|near| len == near * near))
            && extent(1, len, row.cells.iter()).strays <= len / LONGER_THAN_A_ROW
    };
    let (mut boards, mut len) = (Vec::new(), 0);
    let is_spread = |word: &Word| has_text && word.is_all_cells() && !is_one(word);
    for words in line.words.chunk_by(|a, b| is_spread(a) && is_spread(b)) {
        let is_wanted = match words {
            [word] => is_one(word) || (word.letters == len && word.len() == len),
            _ => words.len() >= SMALLEST_SIDE && is_spread_out(words),
        };
        if is_wanted {
            len = if boards.is_empty() { words[0].len() } else { len };
            boards.push(value(words));
        }
    }
    boards
}

/// The words of `line` that are about n runs of n cells, whatever stands between them.
pub(super) fn runs_of_a_board<'t>(line: &Words<'t>) -> Option<Vec<Word<'t>>> {
    let runs =
        || line.words.iter().filter(|word| word.len() >= SHORTEST_RUN && word.is_all_cells());
    let side = commonest(runs().map(Word::len))?;
    let runs: Vec<_> = runs().filter(|word| word.len().abs_diff(side) <= 1).copied().collect();
    (runs.len().abs_diff(side) <= side / CLASSIC_SIDE).then_some(runs)
}

/// The words of `line` that are most like a row.
pub(super) fn longest<'l, 't>(line: &'l Words<'t>, expect: Expect) -> &'l [Word<'t>] {
    let is_repeated = |word: &Word| {
        let neighbours = line.words.iter().take(2 * LONGER_THAN_A_ROW);
        word.len() <= LONGEST_BLANK
            && neighbours.filter(|other| other.text == word.text).count() > 1
    };
    let is_symbol = |word: &Word| word.len() == 1 && Mark::of(word.text[0].into()) != Mark::Sign;
    let plain = longest_of(line, expect, Word::is_all_cells);
    if cell_count(plain) >= CLASSIC_SIDE {
        return plain;
    }
    // The letters of a large board, or a blank that we do not know.
    let is_blanks = |word: &Word| {
        word.len() >= SMALLEST_SIDE
            && word.text.chars().all(|symbol| word.text.chars().next() == Some(symbol))
    };
    let loose = longest_of(line, expect, |word| {
        word.is_all_cells()
            || is_symbol(word)
            || is_repeated(word)
            || is_run(word)
            || is_blanks(word)
    });
    if cell_count(loose) > cell_count(plain).max(CLASSIC_SIDE / 2) { loose } else { plain }
}

fn longest_of<'l, 't>(
    line: &'l Words<'t>,
    expect: Expect,
    is_cell: impl Fn(&Word<'t>) -> bool,
) -> &'l [Word<'t>] {
    let is_dash = |word: &Word| word.dashes == 1 && word.len() == 1;
    let has_one_too_many = |words| expect.size.map(|size| size + 1) == Some(cell_count(words));
    let stretches = line.words.split(|word| !is_cell(word)).map(|words| match words {
        // A dash may lead to a remark, or mark an item in a list.
        [rest @ .., dash] | [dash, rest @ ..] if is_dash(dash) && has_one_too_many(words) => rest,
        _ => words,
    });
    let rank = |words: &&[Word]| (Some(cell_count(words)) == expect.size, cell_count(words));
    stretches.rev().max_by_key(rank).unwrap_or_default()
}

/// About how many cells `words` make.
pub(super) fn cell_count(words: &[Word]) -> usize {
    if words.len() >= SMALLEST_SIDE { words.len() } else { words.iter().map(Word::len).sum() }
}

/// Whether `row`, which stands among words, could be one of a board.
pub(super) fn could_be_row(row: &Row) -> bool {
    let width = row.cells.len();
    width >= SMALLEST_SIDE && strays(row.symbols(), width) <= width / CLASSIC_SIDE
}
