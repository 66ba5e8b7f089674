//! The shortcut for records that are laid out alike.
//!
//! A template is the text of a record that the plain path has read, with holes for its cells and
//! for what has no bearing on it. Another text that is the same outside the holes would be read the
//! same way, so its cells go straight to the kernel.

mod sketch;

use std::ops::Range;

use sudoku_check::Rules;

use crate::base::bytes::{self, find_any};
use crate::base::limits::CLASSIC_SIDE;
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness, may_hold_board};
use crate::records::own_rules::may_be_sign;
use crate::scan::kernel::Kernel;
use crate::scan::sink::Sink;
use crate::syntax::parser::{LONGEST_NUMBER, may_be_embedded};
pub(super) use sketch::Landmarks;

/// Enough records to fill the kernel's lanes several times, and few enough to stay in cache.
const RECORDS: usize = 128;
/// The most digits in a title's number. More could be a row.
const TITLE_DIGITS: usize = 6;
/// Cells that stand in shorter runs than this are copied faster one by one.
const SHORTEST_RUN: usize = 4;

/// A part of a record that may differ from one to the next, and is no cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hole {
    /// The number in a title.
    Count,
    /// A number or a word of JSON.
    Word,
    /// What is in a string of JSON.
    Text,
}

impl Hole {
    /// The length of what fills it at the start of `text`.
    #[inline(always)]
    pub fn len(self, text: &[u8], expect: Expect) -> Option<usize> {
        let span = |most, test: fn(&u8) -> bool| {
            text.iter().take(most + 1).position(|byte| !test(byte)).filter(|&len| len > 0)
        };
        match self {
            Self::Count => span(TITLE_DIGITS, u8::is_ascii_digit),
            Self::Word => {
                span(LONGEST_NUMBER, |byte| byte.is_ascii_alphanumeric() || b".-+".contains(byte))
            }
            Self::Text => {
                let len = find_any(text, *b"\"\\\n\r")?;
                is_irrelevant(&text[..len], expect).then_some(len)
            }
        }
    }
}

#[inline(always)]
fn is_irrelevant(text: &[u8], expect: Expect) -> bool {
    let has_board = || likeness(&Value::verbatim(text, Pos::START), expect) >= Likeness::Within;
    !may_be_embedded(text) && !may_be_sign(text) && (!may_hold_board(text, expect) || !has_board())
}

/// Bytes at fixed offsets, and what follows them.
struct Part {
    bytes: Vec<u8>,
    /// All ones where a byte must be the same.
    mask: Vec<u8>,
    len: usize,
    /// Where cells are in it, each with the place of its first among the record's cells.
    runs: Vec<(Range<usize>, usize)>,
    /// The same for cells that stand apart.
    spread: Vec<(Vec<u32>, usize)>,
    next: Next,
}

/// What follows some bytes at fixed offsets.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Hole(Hole),
    /// The cell with this place among the record's, as a number or a blank of any length.
    Cell(usize),
    End,
}

/// How a record's cells are written.
pub(super) struct CellForm {
    /// Those of the puzzle, and of any solution.
    pub count: usize,
    /// Where each is, if they are a byte each. If not, they are numbers in gaps of their own.
    pub offsets: Vec<usize>,
    /// The blank, as the kernel gets it and as it is written. Unless that is empty, numbers may be
    /// padded with spaces.
    pub blank: u8,
    pub blank_word: Vec<u8>,
}

impl Part {
    fn new(text: &[u8], start: usize, cells: &[usize], next: Next) -> Self {
        let inside = cells.iter().enumerate().filter_map(|(nth, at)| {
            Some((at.checked_sub(start).filter(|&at| at < text.len())?, nth))
        });
        let inside: Vec<_> = inside.collect();
        let (mut bytes, mut mask) = (text.to_vec(), vec![u8::MAX; text.len()]);
        inside.iter().for_each(|&(at, _)| mask[at] = 0);
        let (mut runs, mut spread) = (Vec::new(), Vec::new());
        for cells in inside.chunk_by(|a, b| a.1 + 1 == b.1) {
            let side_by_side = || cells.chunk_by(|a, b| a.0 + 1 == b.0);
            if side_by_side().all(|run| run.len() >= SHORTEST_RUN) {
                runs.extend(side_by_side().map(|run| (run[0].0..run[0].0 + run.len(), run[0].1)));
            } else {
                spread.push((cells.iter().map(|&(at, _)| at as u32).collect(), cells[0].1));
            }
        }
        for padded in [&mut bytes, &mut mask] {
            padded.resize(text.len().next_multiple_of(bytes::BLOCK), 0);
        }
        Self { bytes, mask, len: text.len(), runs, spread, next }
    }
}

pub(crate) struct Template {
    parts: Vec<Part>,
    rules: Rules,
    cells: CellForm,
    /// Without them, records cannot be sketched.
    landmarks: Option<Landmarks>,
}

impl Template {
    /// `gaps` are in order.
    pub(super) fn new(
        text: &[u8],
        cells: CellForm,
        gaps: &[(Range<usize>, Next)],
        rules: Rules,
        landmarks: Option<Landmarks>,
    ) -> Self {
        let starts = [0].into_iter().chain(gaps.iter().map(|(range, _)| range.end));
        let ends =
            gaps.iter().map(|(range, next)| (range.start, *next)).chain([(text.len(), Next::End)]);
        let part = |(start, (end, next))| Part::new(&text[start..end], start, &cells.offsets, next);
        Self { parts: starts.zip(ends).map(part).collect(), rules, cells, landmarks }
    }

    /// The length of the record that starts `text`, if it fits.
    pub fn fit(&self, text: &[u8], expect: Expect) -> Option<usize> {
        self.copy_cells::<false>(text, expect.beside(self.rules.size()), &mut [], |_| {})
    }

    /// As [`Template::fit`]. If `COPY`, it also fills in the `cells`. `mark` hears where each part starts.
    #[inline(always)]
    fn copy_cells<const COPY: bool>(
        &self,
        text: &[u8],
        expect: Expect,
        cells: &mut [u8],
        mut mark: impl FnMut(usize),
    ) -> Option<usize> {
        let mut rest = text;
        for part in &self.parts {
            mark(text.len() - rest.len());
            bytes::is_same_under(rest, &part.bytes, &part.mask).then_some(())?;
            let own = rest.split_off(..part.len)?;
            for (run, first) in part.runs.iter().filter(|_| COPY) {
                cells[*first..][..run.len()].copy_from_slice(&own[run.clone()]);
            }
            for (offsets, first) in part.spread.iter().filter(|_| COPY) {
                cells[*first..]
                    .iter_mut()
                    .zip(offsets)
                    .for_each(|(cell, &at)| *cell = own[at as usize]);
            }
            match part.next {
                Next::Hole(hole) => rest = &rest[hole.len(rest, expect)?..],
                Next::Cell(nth) => {
                    let symbol;
                    (symbol, rest) = self.cell(rest)?;
                    cells.get_mut(nth).into_iter().for_each(|cell| *cell = symbol);
                }
                Next::End => {}
            }
        }
        Some(text.len() - rest.len())
    }

    /// The cell that starts `text`, as the symbol that the kernel takes, and what follows it.
    #[inline(always)]
    fn cell<'t>(&self, mut text: &'t [u8]) -> Option<(u8, &'t [u8])> {
        while let [b' ', rest @ ..] = text
            && !self.cells.blank_word.is_empty()
        {
            text = rest;
        }
        match *text {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', ref rest @ ..] => {
                Some((char::from_digit(((tens - b'0') * 10 + ones - b'0').into(), 36)? as u8, rest))
            }
            [digit @ b'1'..=b'9', ref rest @ ..] => Some((digit, rest)),
            _ => {
                let (word, rest) = text.split_at_checked(self.cells.blank_word.len())?;
                let is_blank = word.iter().zip(&self.cells.blank_word).all(|(a, b)| a == b);
                is_blank.then_some((if word == b"0" { b'0' } else { self.cells.blank }, rest))
            }
        }
    }

    /// Passes or sketches the records that fit, from the start of `text`, and has `read` take each
    /// that fails. Returns their length, and moves `pos` past them. `announce` hears where a record
    /// starts before that is built.
    pub fn read(
        &self,
        text: &[u8],
        pos: &mut Pos,
        sink: &mut Sink,
        announce: impl Fn(usize, Pos, &mut Sink),
        mut read: impl FnMut(Range<usize>, Pos, &mut Sink),
    ) -> usize {
        if !sink.screens() {
            return self.sketch_each(text, pos, sink, announce, read);
        }
        self.screen(text, pos, sink, |record, pos, sink| {
            announce(record.start, pos, sink);
            read(record, pos, sink);
        })
    }

    fn screen(
        &self,
        text: &[u8],
        pos: &mut Pos,
        sink: &mut Sink,
        mut read: impl FnMut(Range<usize>, Pos, &mut Sink),
    ) -> usize {
        let (expect, board) =
            (Expect::new(sink.options).beside(self.rules.size()), self.rules.size().pow(2));
        let CellForm { count: len, blank, .. } = self.cells;
        let kernel = self
            .fit(text, expect)
            .and_then(|_| Kernel::new(sink, &self.rules, None, blank, len > board));
        let Some(kernel) = kernel else { return 0 };
        let (mut cells, mut starts, mut counted) = (Vec::new(), vec![0], 0);
        loop {
            starts.drain(..starts.len() - 1);
            self.gather(text, expect, &mut starts, &mut cells);
            let records = cells.chunks_exact(len).map(|record| record.split_at(board));
            let (Ok(count) | Err(count)) = kernel.screen(records, sink, |sink, nth| {
                // With anything but a symbol in a cell's place, the text may be another record
                // altogether.
                if !cells[nth * len..][..len].iter().all(|&cell| self.is_symbol(cell)) {
                    return Err(nth);
                }
                (*pos, counted) = (pos.after(&text[counted..starts[nth]]), starts[nth]);
                read(starts[nth]..starts[nth + 1], *pos, sink);
                Ok(())
            });
            if count < RECORDS {
                *pos = pos.after(&text[counted..starts[count]]);
                return starts[count];
            }
        }
    }

    /// Copies the `cells` of the records from the last of `starts` on, and adds where each ends.
    fn gather(&self, text: &[u8], expect: Expect, starts: &mut Vec<usize>, cells: &mut Vec<u8>) {
        let (mut at, count) = (starts[0], self.cells.count);
        for nth in 0..RECORDS {
            cells.resize(cells.len().max((nth + 1) * count), 0);
            let record = &mut cells[nth * count..][..count];
            let Some(len) = self.copy_cells::<true>(&text[at..], expect, record, |_| {}) else {
                break;
            };
            at += len;
            starts.push(at);
        }
        cells.truncate((starts.len() - 1) * count);
    }

    fn is_symbol(&self, cell: u8) -> bool {
        cell.is_ascii_digit()
            || cell == self.cells.blank
            || (self.rules.size() > CLASSIC_SIDE && cell.is_ascii_alphabetic())
    }
}
