//! A quick test for a long text that is nothing but sentences, so that no board need be sought in it.

use crate::base::lines::lines;
use crate::grid::row::FEWEST_CELLS;

/// With a space in each stretch of so many bytes, no word is long enough for a board of letters.
const STRETCH: usize = 16;
/// Too few lines for the rows of a board of letters, which has at least ten.
const MOST_PARAGRAPHS: usize = 4;
/// Words of so many lengths are no letters of a board, whether those stand singly or in groups.
const WORD_LENGTHS: u32 = 3;

/// Whether `text` is a few paragraphs of words, with too few cells among them for any board.
pub(super) fn is_prose(text: &[u8]) -> bool {
    let mut cells = 0;
    for start in (0..text.len()).step_by(STRETCH) {
        let window = start.checked_sub(1).and_then(|before| text[before..].first_chunk());
        cells += match window {
            Some(window) => possible_cells(window),
            // Spaces stand beyond the ends.
            None => possible_cells(&std::array::from_fn(|nth| {
                *(start + nth).checked_sub(1).and_then(|at| text.get(at)).unwrap_or(&b' ')
            })),
        };
        if cells >= FEWEST_CELLS {
            return false;
        }
    }
    let mut paragraphs = lines(text).filter(|line| !line.is_empty());
    paragraphs.by_ref().take(MOST_PARAGRAPHS).all(has_varied_words) && paragraphs.next().is_none()
}

/// How many bytes of a stretch could be cells or their frame. `window` has a neighbour at each end.
///
/// It has no branch per byte, so it vectorises.
#[inline(always)]
fn possible_cells(window: &[u8; STRETCH + 2]) -> usize {
    // An `x` may be a blank.
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() & (byte | 0x20 != b'x');
    let (mut cells, mut spaces) = (0, 0);
    for nth in 0..STRETCH {
        let [before, byte, after] = [window[nth], window[nth + 1], window[nth + 2]];
        // Punctuation touches a word, and few letters stand alone as `a`, `I` and `'s` do.
        let is_word = (byte | 0x20 == b'a') | (byte == b'I') | ((before == b'\'') & (byte == b's'));
        let joins = |other: u8| other.is_ascii_alphabetic() & (is_letter(other) | is_letter(byte));
        let is_lone = !(joins(before) | joins(after) | is_word | (byte == b' '));
        let spells = |[first, second, third]: [u8; 3]| {
            (before | 0x20 == first) & (byte | 0x20 == second) & (after | 0x20 == third)
        };
        let is_null = spells(*b"nul") | spells(*b"non") | spells(*b"nil") | spells(*b"nan");
        // Literals and comments are read apart from their line.
        let is_doubled = (byte == after) & ((byte == b'(') | (byte == b'/'));
        let is_code = (byte == b'[') | (byte == b'{') | (byte == b'#') | is_doubled;
        let is_cell = byte.is_ascii_digit() | is_lone | is_null;
        cells += if is_code { FEWEST_CELLS as u8 } else { is_cell.into() };
        spaces += u8::from(byte == b' ');
    }
    if spaces > 0 { cells.into() } else { FEWEST_CELLS }
}

fn has_varied_words(line: &[u8]) -> bool {
    let words = line.split(|&byte| byte == b' ');
    let mut words =
        words.filter(|word| !word.is_empty() && word.iter().all(u8::is_ascii_alphabetic));
    let mut lengths = 0_u32;
    // A frame may have sentences beside it.
    line.first().is_some_and(u8::is_ascii_alphabetic)
        && words.any(|word| {
            lengths |= 1 << word.len().min(STRETCH);
            lengths.count_ones() == WORD_LENGTHS
        })
}
