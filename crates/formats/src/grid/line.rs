//! What one line of text is.

use bstr::ByteSlice;

use crate::base::count::side_of;
use crate::base::limits::{CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::grid::row::Row;
use crate::grid::ruled::{is_ruled_line, starts_with_edge};
use crate::grid::stretch::{self, LONGER_THAN_A_ROW};
use crate::grid::words::{FEWEST_SEPARATORS, Word, Words, are_lettered, are_mostly_cells};

pub(crate) enum Line<'t> {
    Empty,
    Ruled,
    Prose,
    Row(Row),
    /// Whole boards, and any map of regions among them.
    Boards(Vec<Value<'t>>),
}

impl<'t> Line<'t> {
    /// What `line` is, once it has lost its label and its comment.
    pub fn of(mut line: Words<'t>, expect: Expect) -> Self {
        // Nothing below could make anything else of a few single cells.
        let is_cell = |word: &Word| word.cells == 1 && word.len() == 1 && word.dashes == 0;
        if (SMALLEST_SIDE..LONGER_THAN_A_ROW).contains(&line.words.len())
            && line.words.iter().all(is_cell)
        {
            return Self::Row(Row::of_line(&line));
        }
        if is_ruled_line(line.text) {
            return Self::Ruled;
        }
        let is_parted = line.bars.len() >= FEWEST_SEPARATORS || line.delimiter().is_some();
        if line.words.is_empty() && !is_parted {
            return Self::Empty;
        }
        let boards = stretch::boards(&line, has_text(&line.words), expect);
        if !boards.is_empty() {
            return Self::Boards(boards);
        }
        if let Some(runs) = stretch::runs_of_a_board(&line) {
            return Self::Row(Row::of_words(&runs, line.pos));
        }
        drop_side_text(&mut line);
        // A letter in front may be the row's label.
        let unlabelled = match &line.words[..] {
            [Word { text: [_], letters: 1, .. }, rest @ ..] if is_parted => rest,
            words => words,
        };
        let is_sparse =
            line.bars.len() >= FEWEST_SEPARATORS || line.delimiters.len() >= CLASSIC_SIDE;
        let is_cells = unlabelled.is_empty()
            || are_mostly_cells(&line.words)
            || are_mostly_cells(unlabelled)
            || (is_sparse && line.words.iter().all(|word| word.len() == 1));
        if names_columns(&line.words) {
            Self::Prose
        } else if is_cells && !has_text(unlabelled) {
            Self::Row(Row::of_line(&line))
        } else if let Some(row) = row_among_words(&line, is_cells, expect) {
            Self::Row(row)
        } else if starts_with_edge(line.text) {
            Self::Ruled
        } else {
            Self::Prose
        }
    }
}

fn has_text(words: &[Word]) -> bool {
    // Before `=`, even one letter is a name.
    let is_assignment = |word: &Word| word.text == b"=" && words[0].letters > 0;
    words.iter().any(|word| word.is_text() || is_assignment(word)) && !are_lettered(words)
}

/// Drops the text beside a frame, such as a game's help.
fn drop_side_text(line: &mut Words) {
    let [first, _, .., last] = line.bars[..] else { return };
    let inside = line.words.partition_point(|word| word.column < last);
    let is_framed = line.words.first().is_some_and(|word| word.column > first);
    if is_framed && line.words[inside..].iter().any(Word::is_text) {
        line.text = &line.text[..line.words[inside].offset];
        line.words.truncate(inside);
    }
}

/// Whether `words` are names such as `c1,c2,c3,c4`.
fn names_columns(words: &[Word]) -> bool {
    let is_name = |word: &Word| {
        word.letters > 0 && word.text[0] == words[0].text[0] && word.text[0].is_ascii_alphabetic()
    };
    words.len() >= SMALLEST_SIDE && words.iter().all(|word| word.cells > 0 && is_name(word))
}

/// The row on a line that has words too. If the line `is_mostly_cells`, it is never dropped.
fn row_among_words(line: &Words, is_mostly_cells: bool, expect: Expect) -> Option<Row> {
    let stretch = stretch::longest(line, expect);
    let row = Row::of_words(stretch, line.pos);
    let are_figures = |words: &[Word]| {
        let cells = words.iter().filter(|word| word.cells > 0);
        cells.clone().all(Word::is_figure) && cells.count() < SMALLEST_SIDE
    };
    let is_id = || matches!(stretch, [word] if !word.text.contains_str(".."));
    if is_mostly_cells && row.cells.len() >= CLASSIC_SIDE && !are_figures(stretch) && !is_id() {
        // After a word, it may quote a row of the grid beside it.
        let is_tentative = line.words[0].is_text() && side_of(row.cells.len()).is_none();
        return Some(Row { is_tentative, is_never_prose: true, ..row });
    }
    if stretch::could_be_row(&row) {
        return Some(Row { is_tentative: true, text: line.text.into(), ..row });
    }
    // A line that starts with a word is a statistic. Otherwise the word is damage.
    let is_damaged = is_mostly_cells && !line.words[0].is_text() && !are_figures(&line.words);
    is_damaged.then(|| Row::of_line(line))
}
