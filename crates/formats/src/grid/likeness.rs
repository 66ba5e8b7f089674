//! The one answer to "does this look like a board?". It knows no layout but the scanner's.

use bstr::ByteSlice;

use crate::base::bytes;
use crate::base::count::{nearest_side, side_of};
use crate::base::error::{Extent, Fault};
use crate::base::limits::{CLASSIC_CELLS, CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::place::Pos;
use crate::base::raw_board::{RawBoard, lost_digits};
use crate::base::value::{Kind, Value};
use crate::fpuzzles::link::{self, Link};
use crate::fpuzzles::saved;
use crate::grid::expect::Expect;
use crate::grid::forms::is_date_or_hash;
use crate::grid::one_board::{are_several, one_board, pinned, too_deep};
use crate::grid::prose::is_prose;
use crate::grid::row::{FEWEST_CELLS, characters};
use crate::grid::scanner::{Piece, Scanner};
use crate::grid::stretch::is_run;
use crate::grid::words::{FEWEST_SEPARATORS, LETTERED_BOARD, Word, Words, total};

/// A count is about another if it is off by at most one in so many: one row of a 9×9 board.
const ABOUT: usize = 8;
/// Fewer than one cell in so many is a stray, even on a damaged board.
const CELLS_PER_STRAY: usize = 16;
/// Above 9×9, every count is about some square, so only this many lost or added cells are allowed.
const MOST_SLIPS: usize = 2;
/// A board that an editor has wrapped is on no more lines than this.
const MOST_WRAPPED_LINES: usize = 4;
/// No id, time or measurement is written longer.
const LONGEST_FIGURE: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// Words, dates, ids, hashes, a few numbers.
    Other,
    /// Many numbers that no board has, as a mask or a list of indices does. In a board's place
    /// they are a damaged one, and elsewhere nothing.
    Figures,
    /// Many cells, in no board's shape. Beside boards it is a damaged one, and elsewhere nothing.
    Scrap,
    /// Boards among other things.
    Within,
    /// One board, whole or damaged.
    Board,
}

pub(crate) type Visit<'a> = dyn FnMut(Result<RawBoard, Fault>) + 'a;

pub(crate) fn likeness(value: &Value, expect: Expect) -> Likeness {
    // These need not be read to know.
    if link::is_puzzle(value) {
        return Likeness::Board;
    }
    // One is enough, however many more a long list has.
    if value.as_object().is_some() || value.as_list().is_some_and(|items| is_list(items, expect)) {
        let mut best = Likeness::Other;
        let holds_board = value.children().any(|child| {
            best = best.max(likeness(child, expect));
            best >= Likeness::Within
        });
        return if holds_board { Likeness::Within } else { best };
    }
    each_board(value, expect, &mut |_| {})
}

fn is_list(items: &[Value], expect: Expect) -> bool {
    matches!(are_several(items, expect), Ok(true))
}

pub(crate) fn count_boards(value: &Value, expect: Expect) -> u64 {
    let mut count = 0;
    each_board(value, expect, &mut |_| count += 1);
    count
}

/// Hands `visit` everything in `value` that has the shape of a board, at any depth.
pub(crate) fn each_board(value: &Value, expect: Expect, visit: &mut Visit) -> Likeness {
    let own = match &value.kind {
        Kind::Scalar(_) => return Likeness::Other,
        Kind::Streamed => return Likeness::Within,
        Kind::Text { text, is_verbatim: true } => return in_text(text, value.pos, expect, visit),
        Kind::Text { text, is_verbatim: false } => {
            return in_text(text, value.pos, expect, &mut |board| visit(pinned(board, value.pos)));
        }
        Kind::List(items) if !is_list(items, expect) => {
            judge(one_board(value, expect), expect, visit)
        }
        Kind::Object(_) if saved::is_puzzle(value) => {
            visit(saved::read(value, expect.options));
            Likeness::Board
        }
        Kind::List(_) | Kind::Object(_) => Likeness::Other,
    };
    if own == Likeness::Board {
        return own;
    }
    let inner = value.children().map(|child| each_board(child, expect, visit));
    inner.fold(own, Likeness::max).min(Likeness::Within)
}

/// Whether `text`, which stands beside a board, is worth a search for others. It is quick.
#[inline(always)]
pub(crate) fn may_hold_board(text: &[u8], expect: Expect) -> bool {
    let side = expect.near.unwrap_or(SMALLEST_SIDE);
    let fewest = side.min(SMALLEST_SIDE).pow(2) - 1;
    if text.len() < fewest {
        return false;
    }
    // Beside a large board, a short text is a small one only if it has blanks or rows.
    let is_mark = |byte: u8| !byte.is_ascii_alphanumeric() | (byte | 0x20 == b'x');
    let is_short = side >= CLASSIC_SIDE && text.len() < CLASSIC_CELLS / 2;
    let is_one_word = is_short && bytes::count(text, is_mark) < FEWEST_SEPARATORS;
    if is_one_word || !may_hold_cells(text, fewest, expect) {
        return false;
    }
    let is_long = side >= CLASSIC_SIDE && text.len() >= LETTERED_BOARD;
    !(is_long && expect.options.has_default_symbols() && is_prose(text) || is_date_or_hash(text))
}

#[inline]
fn may_hold_cells(text: &[u8], fewest: usize, expect: Expect) -> bool {
    let is_prose = |byte: u8| (byte == b' ') | (byte.is_ascii_alphabetic() & (byte | 0x20 != b'x'));
    text.len() >= fewest
        && (text.len() >= LETTERED_BOARD
            || text.len() - bytes::count(text, is_prose) >= fewest
            || !expect.options.has_default_symbols())
}

fn in_text(text: &[u8], pos: Pos, expect: Expect, visit: &mut Visit) -> Likeness {
    let Expect { size, options, .. } = expect;
    match Link::of(text) {
        Some(link) if link.is_whole() => {
            visit(link.read(pos, options));
            return Likeness::Board;
        }
        // Beside a board, it may only say where that is from.
        Some(_) => return Likeness::Scrap,
        None => {}
    }
    if lost_digits(text).is_some() {
        return judge(RawBoard::run(text, pos, size, options), expect, visit).max(Likeness::Scrap);
    }
    let fewest = expect.near.map_or(CLASSIC_SIDE, |side| side.pow(2).min(CLASSIC_SIDE));
    if !may_hold_cells(text, fewest, expect) {
        return Likeness::Other;
    }
    if text.len() > LONGEST_FIGURE
        && let Some(board) = RawBoard::digits(text, pos, size, options)
    {
        return judge(Ok(board), expect, visit);
    }
    if text.fields_with(char::is_whitespace).nth(MOST_WRAPPED_LINES).is_none() {
        let words = Words::of(text, pos, options).words;
        let is_part = |word: &Word| word.is_all_cells() && word.len() > LONGEST_FIGURE / 2;
        let is_whole = || expect.near.is_some_and(|side| total(&words, Word::len) == side * side);
        match words[..] {
            [word] => return of_word(&word, pos.right(word.column), expect, visit),
            [_, ..] if words.iter().all(is_part) && is_whole() => {
                let board = RawBoard::flat(characters(&words, pos).collect(), pos, None, options);
                return judge(pinned(board, pos), expect, visit);
            }
            _ => {}
        }
    }
    let Some(inner) = expect.within() else {
        visit(Err(too_deep(pos)));
        return Likeness::Within;
    };
    let (mut best, mut pieces) = (Likeness::Other, 0);
    Scanner::new(pos, inner).read(text, &mut |piece| {
        pieces += 1;
        best = best.max(match piece {
            Piece::Board(board) => judge(board, inner, visit),
            Piece::Line { boards, .. } => {
                let each = boards.iter().map(|board| each_board(board, inner, visit));
                each.fold(Likeness::Other, Likeness::max)
            }
            Piece::Literal(value) => each_board(value, inner, visit),
            // In a field, `#` starts no comment.
            Piece::Comment(text, pos) => {
                let parts = text.split_str("//").flat_map(|part| part.split_str("#"));
                let each = parts.map(|part| each_board(&Value::pinned(part, pos), inner, visit));
                each.fold(Likeness::Other, Likeness::max)
            }
            Piece::Prose(..) => Likeness::Other,
        });
    });
    match best {
        Likeness::Board if pieces > 1 => Likeness::Within,
        _ if best <= Likeness::Scrap && has_spaces_for_blanks(text, expect) => {
            let board = RawBoard::run(&text.replace(" ", "."), pos, size, options);
            judge(board, expect, visit).max(best)
        }
        best => best,
    }
}

/// Whether `text` is one run whose blanks are spaces, which the scanner takes for gaps. A list of
/// numbers has zeros, or single spaces.
fn has_spaces_for_blanks(text: &[u8], expect: Expect) -> bool {
    expect.near.is_some_and(|side| is_about(text.len(), side * side))
        && text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        && text.contains_str("  ")
}

fn is_about(count: usize, wanted: usize) -> bool {
    count.abs_diff(wanted) * ABOUT <= wanted
}

fn of_word(word: &Word, pos: Pos, expect: Expect, visit: &mut Visit) -> Likeness {
    let len = word.len();
    let could_be_small_board = match expect.near {
        Some(side) if !word.text.contains(&b'.') => len >= side * (side - 1),
        Some(side) => len == side * side,
        None => side_of(len).is_some(),
    };
    if !is_run(word) || (word.is_figure() && len <= LONGEST_FIGURE && !could_be_small_board) {
        return Likeness::Other;
    }
    // A file's name, say, has letters around its board.
    let start =
        word.text.iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'_').count();
    let inner = word.text[start..].trim_end_with(|symbol| symbol.is_ascii_alphabetic());
    let has_extension = start + inner.len() < word.text.len();
    let inner = inner.strip_suffix(b".").filter(|_| has_extension).unwrap_or(inner);
    if inner.len() == CLASSIC_CELLS && len > CLASSIC_CELLS && side_of(len).is_none() {
        let found =
            judge(RawBoard::run(inner, pos.right(start), None, expect.options), expect, visit);
        return found.min(Likeness::Within);
    }
    let board = RawBoard::run(word.text, pos, expect.size, expect.options);
    let is_varied =
        || (b'0'..=b'9').filter(|digit| word.text.contains(digit)).count() > SMALLEST_SIDE;
    match &board {
        _ if len > LONGEST_FIGURE && word.is_random_number() => Likeness::Scrap,
        // Most of a board, or one that has run into its neighbour where a line end was lost.
        Err(Fault { extent: Some(extent), .. })
            if has_few_strays(extent, None)
                && !extent.is_mask
                && (extent.is_orderly || !expect.is_stray)
                && (len > CLASSIC_CELLS || (len >= CLASSIC_CELLS / 2 && is_varied())) =>
        {
            visit(board);
            Likeness::Board
        }
        // No number has two dots in a row.
        _ if len >= CLASSIC_SIDE && word.text.contains_str("..") => {
            judge(board, expect, visit).max(Likeness::Scrap)
        }
        _ => judge(board, expect, visit),
    }
}

/// Hands on `board` if it has a board's shape, and says what it is like.
pub(crate) fn judge(board: Result<RawBoard, Fault>, expect: Expect, visit: &mut Visit) -> Likeness {
    let extent = match &board {
        Ok(board) => board.extent(),
        Err(Fault { extent: Some(extent), .. }) => **extent,
        Err(_) => return Likeness::Other,
    };
    let has_cells = has_few_strays(&extent, expect.near) && !extent.is_mask;
    let is_sought = !expect.is_stray || expect.size.is_some() || stands_out(&extent, board.is_ok());
    if has_cells && is_sought && has_shape(&extent, expect.near) {
        visit(board);
        return Likeness::Board;
    }
    // A value that is cells and nothing else needs less weight than half a board.
    let side = expect.near.unwrap_or(CLASSIC_SIDE);
    let fewest = match expect.nesting {
        0 => side.pow(2).min(FEWEST_CELLS),
        _ => side.pow(2).div_ceil(2),
    };
    let is_many = extent.width.min(extent.rows.max(1)) * extent.width >= fewest;
    match is_many && is_sought {
        true if has_cells => Likeness::Scrap,
        true => Likeness::Figures,
        false => Likeness::Other,
    }
}

/// Whether cells are a board even among the numbers of a program: 9×9, or larger and whole.
fn stands_out(&Extent { rows, width, strays, is_orderly, .. }: &Extent, is_whole: bool) -> bool {
    let is_classic = if rows > 1 { width == CLASSIC_SIDE } else { is_about(width, CLASSIC_CELLS) };
    is_orderly && (is_classic || (is_whole && strays == 0 && rows * width > CLASSIC_CELLS))
}

fn has_few_strays(&Extent { rows, width, strays, .. }: &Extent, near: Option<usize>) -> bool {
    // In just the shape of the boards nearby, a whole row may be astray.
    let is_twin = rows == width && near == Some(width) && width >= CLASSIC_SIDE;
    strays * CELLS_PER_STRAY < rows * width || (is_twin && strays <= width)
}

/// Whether `extent` is n rows of n, or one run of about n², beside boards of side `near`.
fn has_shape(&Extent { rows, width, has_marks, .. }: &Extent, near: Option<usize>) -> bool {
    if rows > 1 {
        // As wide as the boards nearby, most of a board is one, and so are boards that run
        // together.
        let is_most =
            width >= CLASSIC_SIDE && near.unwrap_or(CLASSIC_SIDE) == width && rows * 2 > width;
        return (width >= SMALLEST_SIDE || near == Some(width))
            && (is_about(rows, width) || is_most);
    }
    let side = nearest_side(width);
    let is_near = near.is_some_and(|near| is_about(width, near * near));
    let is_whole = side * side == width || near.is_some_and(|near| near * near == width);
    match side {
        _ if is_about(width, CLASSIC_CELLS) => true,
        // Digits alone are a small board only where boards are small.
        ..CLASSIC_SIDE => {
            (is_near || near.is_none() || has_marks) && is_whole || is_near && has_marks
        }
        _ => is_near || width.abs_diff(side * side) <= MOST_SLIPS,
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::base::options::Options;

    const SENTENCE: &str =
        "It is the next puzzle (an easy one) here, and nobody's solved it so far. ";

    /// A board of any side and density, in any symbols, with anything between its cells and rows.
    fn board(rng: &mut Rng) -> String {
        let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
        let blank = pick(&[".", "0", "x", "o", "_", "", " ", "None", "nan", "·"]);
        let values = pick(&["1234", "123456789", "ABCDEFGHIJ", "abcdefghijklmnop"]).as_bytes();
        let (gap, box_gap) = (pick(&["", " ", ",", ", ", "|"]), pick(&["", "", " ", " | "]));
        let row_gap = pick(&["", " ", "\n", "/", "; ", " and then ", "\nThen comes the row "]);
        let (side, keep) = (values.len(), rng.u8(20..130));
        let mut text = String::new();
        for nth in 0..side * side {
            let value = char::from(values[(nth + nth / side * 3) % side]).to_string();
            text += if rng.u8(..100) < keep { &value } else { blank };
            text += if (nth + 1) % side == 0 { row_gap } else { gap };
            text += if (nth + 1) % side.isqrt() == 0 { box_gap } else { "" };
        }
        text
    }

    #[test]
    fn a_text_that_is_taken_for_prose_holds_no_board() {
        let (options, rng) = (Options::default(), &mut Rng::with_seed(1));
        let expect = Expect::new(&options).beside(CLASSIC_SIDE);
        assert!(!may_hold_board(SENTENCE.repeat(15).as_bytes(), expect));
        for _ in 0..50_000 {
            let [before, after] = [(); 2].map(|()| SENTENCE.repeat(rng.usize(..3)));
            let frames = [["", " "], ["\n", "\n"], ["[", "] "], ["# ", ""], ["\"", "\" "]];
            let [open, close] = frames[rng.usize(..frames.len())];
            let text = format!("{before}{open}{}{close}{after}", board(rng));
            if is_prose(text.as_bytes()) && text.len() >= LETTERED_BOARD {
                let found = likeness(&Value::pinned(text.as_bytes(), Pos::START), expect);
                assert!(found < Likeness::Within, "{text}");
            }
        }
    }
}
