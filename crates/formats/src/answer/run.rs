//! Runs: the cells that follow each other on one line, with no word among them.

use std::mem::{replace, take};

use bstr::ByteSlice;

use crate::answer::cell::ReplyCell;
use crate::answer::label::{Label, MOST_DIGITS};
use crate::answer::target::Target;
use crate::answer::token::{Cue, Token, tokens};
use crate::base::count::mostly;
use crate::base::limits::{CELLS, CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::marks::first_char;
use crate::base::symbol::{Symbol, is_null, number, whole_float};
use crate::grid::ruled::{is_ruled_line, only_dash};

/// How many cells of a reply are looked at. It bounds the memory that one can take.
pub(super) const MOST_CELLS: usize = 4 * CELLS;

/// The words in front of the first run of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lead {
    #[default]
    None,
    /// They end with a colon.
    Heading,
    Prose,
}

/// What stands between a run and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    SameLine,
    NextLine,
    /// An empty line or a ruled one.
    Wide,
    /// It is the first of its paragraph.
    Prose,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub cells: Vec<ReplyCell>,
    pub label: Option<Label>,
    pub gap: Gap,
    pub lead: Lead,
    /// Whether its line has words or a stray number after the lead.
    pub has_remark: bool,
    /// Whether its line, or one above it in its paragraph, announces a self-check.
    pub is_cued: bool,
    /// Whether its own line does.
    pub is_ticked: bool,
    /// Whether it is announced in the same way as a change.
    pub is_fix: bool,
    /// Whether its line weighs several values for one cell.
    pub is_weighed: bool,
}

impl Run {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_placement(&self) -> bool {
        matches!(self.label, Some(Label::Cell { .. }))
    }

    /// Whether it stands as in a list, and not in a sentence.
    pub fn is_listed(&self) -> bool {
        self.lead != Lead::Prose && !self.has_remark
    }

    pub fn is_wordless(&self) -> bool {
        self.lead == Lead::None && !self.has_remark
    }
}

/// One line of a reply.
#[derive(Default)]
pub(super) struct ReplyLine {
    /// Those that may be part of a board.
    pub runs: Vec<Run>,
    /// How many words of prose it has.
    pub words: usize,
    pub lead: Lead,
    has_remark: bool,
    /// Whether it has numbers among words, too few for a run.
    pub has_numbers: bool,
    pub has_cue: bool,
    pub has_fix: bool,
    /// The number among the words in front of its first run, as in `Fila 4:`.
    pub lead_number: Option<usize>,
}

/// A word of cells, and its offset in the reply.
type CellWord<'t> = (usize, &'t [u8]);

impl ReplyLine {
    /// Reads the line `text`, which starts `at` this offset. `None` if it has too many cells.
    pub fn of(text: &[u8], at: usize, target: &Target) -> Option<Self> {
        if text.trim_ascii() == b"..." {
            return Some(Self::default());
        }
        let (mut line, mut words, mut label) =
            (Self::default(), Vec::with_capacity(target.side), None);
        let (mut cells, mut labels) = (0, 0);
        for (offset, token) in tokens(text, target).chain([(0, Token::Sign { is_cue: false })]) {
            let is_placed = matches!(label, Some(Label::Cell { .. }));
            if !words.is_empty() && (is_placed || !matches!(token, Token::Cells(_))) {
                let is_before_word = matches!(token, Token::Word(_));
                let is_marker = matches!(token, Token::Label(_))
                    && matches!(words[..], [word] if is_dash(&word) || item(&word).is_some());
                if !is_marker || label.is_some() || !line.runs.is_empty() {
                    line.add(Run::of(&words, label.take(), is_before_word, target), target);
                }
                words.clear();
            }
            match token {
                Token::Cells(word) => {
                    cells += word.len();
                    (cells <= MOST_CELLS).then(|| words.push((at + offset, word)))?;
                }
                Token::Label(new) => {
                    let new = match (new, line.runs.last().and_then(|run| run.label)) {
                        (Label::Column(column), Some(Label::Cell { row, .. })) => {
                            Label::Cell { row, column }
                        }
                        (Label::Column(_), _) => Label::OtherUnit,
                        _ => new,
                    };
                    (label, labels) = (Some(new), labels + 1);
                    line.has_cue |= new == Label::OtherUnit;
                }
                Token::Word(cue) => {
                    (label, line.words) = (None, line.words + 1);
                    line.has_cue |= cue == Cue::Check;
                    line.has_fix |= cue == Cue::Fix;
                    if line.runs.is_empty() {
                        line.lead = Lead::Prose;
                    } else {
                        line.has_remark = true;
                    }
                }
                Token::Colon if line.words > 0 && line.runs.is_empty() => line.lead = Lead::Heading,
                Token::Colon => {}
                Token::Sign { is_cue } => line.has_cue |= is_cue,
            }
        }
        if line.words > 0 {
            // Some may have been kept before a word showed that they stand in prose.
            take(&mut line.runs).into_iter().for_each(|run| line.add(run, target));
        }
        line.drop_clues(target);
        // A remark in brackets, or a value that is ruled out, leaves the one before it standing.
        let is_firm = || {
            text.trim_ascii_end().ends_with(b")")
                || [", not ", " instead of ", " rather than "]
                    .iter()
                    .any(|it| text.contains_str(it))
        };
        let is_weighed = line.weighs_values(target) && !is_firm();
        line.has_numbers |= is_weighed;
        let is_bare = line.runs.is_empty() && !line.has_numbers;
        // The head of a table may have a word in its corner.
        if (is_bare && labels >= target.side && line.words <= 1) || line.is_ruled(text, target) {
            return Some(Self::default());
        }
        // The cells of a label may be on the next line.
        if is_bare && line.words == 0 && label.is_some() {
            line.runs.push(Run { label, ..Run::default() });
        }
        let mut gap = Gap::NextLine;
        for run in &mut line.runs {
            (run.lead, run.has_remark, run.is_cued) = (line.lead, line.has_remark, line.has_cue);
            (run.is_ticked, run.is_fix, run.is_weighed) = (line.has_cue, line.has_fix, is_weighed);
            run.gap = replace(&mut gap, Gap::SameLine);
        }
        Some(line)
    }

    /// Leaves out the puzzle's row, where the line gives that and then the answer's.
    fn drop_clues(&mut self, target: &Target) {
        let cells = || self.runs.iter().flat_map(|run| &run.cells);
        if cells().count() == 2 * target.side && target.is_row_then_filled(&Vec::from_iter(cells()))
        {
            let cells = cells().skip(target.side).cloned().collect();
            self.runs.truncate(1);
            self.runs[0].cells = cells;
        }
    }

    /// Whether it names a cell and then more values, as in `r1c2: {1, 8}, so 8`.
    fn weighs_values(&self, target: &Target) -> bool {
        let others = self.runs.iter().filter(|run| !run.is_placement());
        let is_explained = self.has_numbers && self.lead == Lead::None && self.runs.len() == 1;
        self.runs.first().is_some_and(Run::is_placement)
            && (is_explained || (1..target.side).contains(&others.map(Run::len).sum()))
    }

    /// Keeps `run`, unless it is only the few numbers that prose has together.
    fn add(&mut self, run: Run, target: &Target) {
        // A line that starts with cells is more likely a row.
        let fewest =
            (target.side / 2 + 1).max(SMALLEST_SIDE - usize::from(self.lead == Lead::None));
        let is_long = run.len() >= target.side || (run.len() >= fewest && run.has_value());
        let is_bullet = matches!(&run.cells[..], [cell] if cell.is_dash());
        if is_long || run.is_placement() || (self.words == 0 && !run.has_remark && !is_bullet) {
            self.has_remark |= run.has_remark;
            self.runs.push(run);
        } else if run.cells.iter().any(|cell| matches!(cell.symbol, Symbol::Number(_))) {
            if let ([ReplyCell { symbol: Symbol::Number(number), .. }], []) =
                (&run.cells[..], &self.runs[..])
            {
                self.lead_number = usize::try_from(*number).ok();
            }
            self.has_numbers = true;
            self.has_remark |= !self.runs.is_empty();
        }
    }

    /// Whether its cells are the dashes of a ruled line.
    fn is_ruled(&self, text: &[u8], target: &Target) -> bool {
        let Some(run) = self.runs.first().filter(|_| !self.runs.iter().any(Run::has_value)) else {
            return false;
        };
        let has_corners = only_dash(text).is_none() && run.cells.iter().any(ReplyCell::is_dash);
        let is_row = run.len() == target.side && !has_corners && !text.contains_str("---");
        !is_row && (is_ruled_line(text) || only_dash(text).is_some())
    }
}

impl Run {
    /// The cells of `words`, without a bullet, a sum or a word of one letter that spoils the count.
    fn of(words: &[CellWord], label: Option<Label>, is_before_word: bool, target: &Target) -> Self {
        let run = |cells, label, has_remark| Self { cells, label, has_remark, ..Self::default() };
        if matches!(label, Some(Label::Cell { .. })) {
            return run(whole_words(words), label, is_before_word);
        }
        let words = match words {
            [first, rest @ .., last]
                if is_before_word
                    && label.is_some()
                    && is_dash(first)
                    && is_dash(last)
                    && rest.len() == target.side =>
            {
                rest
            }
            [rest @ .., last] if is_before_word && is_dash(last) && !rest.iter().any(is_dash) => {
                rest
            }
            _ => words,
        };
        let side = target.side;
        let is_sum = |word: &CellWord| {
            side >= SMALLEST_SIDE && number(word.1) == Some(side * (side + 1) / 2)
        };
        if words.len() > 1 && words.iter().all(is_sum) {
            return run(Vec::new(), label, true);
        }
        let all = cells(words, target);
        let (false, Some(first), Some(last)) =
            (all.len().is_multiple_of(side), words.first(), words.last())
        else {
            return run(all, label, is_before_word);
        };
        let is_prose = |word: &CellWord| matches!(word.1, b"a" | b"I");
        let (item, has_marker) = (item(first), is_dash(first) || item(first).is_some());
        // A table of sums has the number of each unit in front.
        let is_sum = is_sum(last);
        let head = usize::from(has_marker || is_prose(first) || is_sum);
        let tail = usize::from(is_sum || (is_before_word && !has_marker && is_prose(last)));
        let fitting = [(0, tail), (head, 0), (head, tail)].into_iter().find_map(|(head, tail)| {
            let cells = cells(words.get(head..words.len() - tail)?, target);
            let label = label.or(item.filter(|_| head > 0));
            cells
                .len()
                .max(1)
                .is_multiple_of(side)
                .then(|| run(cells, label, is_before_word || tail > 0))
        });
        fitting.unwrap_or_else(|| run(all, label, is_before_word || is_sum))
    }

    pub fn has_value(&self) -> bool {
        self.cells.iter().any(|cell| cell.symbol.ordinal().is_some())
    }
}

fn is_dash(word: &CellWord) -> bool {
    matches!(word.1, b"-" | b"--")
}

/// The label that `word` would be in front of an item of a list: `4.`
fn item(word: &CellWord) -> Option<Label> {
    word.1
        .strip_suffix(b".")
        .filter(|digits| digits.len() <= MOST_DIGITS)
        .and_then(number)
        .map(Label::Item)
}

/// The cells in `words`: one for each word in `5 10 .`, one for each character in `53. .7.`
fn cells(words: &[CellWord], target: &Target) -> Vec<ReplyCell> {
    let side = target.side;
    let is_single = |word: &[u8]| {
        word.len() == 1 || word == b"-1" || is_null(word) || whole_float(word).is_some()
    };
    let is_short = |word: &[u8]| without_stop(word).len() <= MOST_DIGITS || is_single(word);
    let is_a_cell_each = || {
        if side > CLASSIC_SIDE {
            mostly(words, |word| is_short(word.1))
        } else {
            mostly(words, |word| is_single(word.1))
                && (words.len().is_multiple_of(side)
                    || words.iter().all(|w| is_single(without_stop(w.1))))
        }
    };
    if words.iter().all(|word| word.1.len() == 1) || is_a_cell_each() {
        return whole_words(words);
    }
    let mut cells = Vec::new();
    for &(mut at, mut word) in words {
        while let Some((symbol, len)) = first_char(word) {
            cells.push(ReplyCell::new(Symbol::of_char(symbol), at));
            (at, word) = (at + len, &word[len..]);
        }
    }
    // As in `5-3-4`.
    if cells.len() + 1 == 2 * side && cells.iter().skip(1).step_by(2).all(ReplyCell::is_dash) {
        return cells.into_iter().step_by(2).collect();
    }
    let has_stop = words.last().is_some_and(|word| matches!(word.1, [_, .., b'.']));
    if has_stop && cells.len() % side == 1 {
        cells.pop();
    }
    cells
}

fn whole_words(words: &[CellWord]) -> Vec<ReplyCell> {
    let cell = |&(at, word): &CellWord| ReplyCell::new(Symbol::of_word(without_stop(word)), at);
    words.iter().map(cell).collect()
}

/// `word` without a full stop.
fn without_stop(word: &[u8]) -> &[u8] {
    match word {
        [.., last, b'.'] if *last != b'.' => &word[..word.len() - 1],
        _ => word,
    }
}
