//! Makes a template of a record, from what the plain path finds in it.

use std::ops::Range;

use crate::answer;
use crate::base::error::Fault;
use crate::base::marks::{Mark, first_char, is_dash};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::reading::Reading;
use crate::base::record::{CellPlaces, Content, Written};
use crate::grid::expect::Expect;
use crate::records::output::Output;
use crate::records::raw_record::RawRecord;
use crate::scan::template::{Hole, Template};

/// A 25×25 puzzle and its solution as nested lists. In a longer record, the boards cost little.
pub(crate) const LONGEST_MODEL: usize = 8 << 10;

/// Keeps the records that the plain path finds.
pub(crate) struct Probe<'a> {
    options: &'a Options,
    pub records: Vec<Option<Content>>,
    reading: Reading,
}

impl<'a> Probe<'a> {
    pub fn of(options: &'a Options, read: impl FnOnce(&mut Self)) -> Self {
        let mut probe = Self { options, records: Vec::new(), reading: Reading::default() };
        read(&mut probe);
        probe
    }
}

impl Output for Probe<'_> {
    fn record(&mut self, record: Result<RawRecord, Fault>) {
        self.records.push(record.and_then(|record| answer::read_record(record, self.options)).ok());
    }

    fn reading(&mut self) -> &mut Reading {
        &mut self.reading
    }
}

/// A record that can stand for others.
pub(crate) struct Model<'a> {
    text: &'a [u8],
    options: &'a Options,
    /// The position of each byte.
    positions: Vec<Pos>,
    /// The offsets of its cells.
    pub cells: Vec<usize>,
    puzzle: Written,
}

impl<'a> Model<'a> {
    /// `None` unless the `probe` of `text`, from [`Pos::START`], found one record and nothing else,
    /// and each cell of that is one byte.
    pub fn new(text: &'a [u8], probe: Probe<'a>) -> Option<Self> {
        let Probe { options, records, reading } = probe;
        let [Some(Content { puzzle, solution, answer, others })] =
            <[_; 1]>::try_from(records).ok()?
        else {
            return None;
        };
        let second = if options.answers.is_some() { Some(answer?) } else { solution };
        // A lone return may be half of a line end in another record.
        if !others.is_empty() || reading.passed_over > 0 || text.ends_with(b"\r") {
            return None;
        }
        let mut model =
            Self { text, options, positions: positions(text), cells: Vec::new(), puzzle };
        let boards = [&model.puzzle].into_iter().chain(second.as_deref());
        model.cells =
            boards.map(|board| model.cells_of(board)).collect::<Option<Vec<_>>>()?.concat();
        model.are_cells_whole().then_some(model)
    }

    pub fn offset(&self, pos: Pos) -> Option<usize> {
        let key = |pos: &Pos| (pos.line, pos.column);
        let offset = self.positions.partition_point(|other| key(other) < key(&pos));
        (self.positions.get(offset) == Some(&pos)).then_some(offset)
    }

    fn cells_of(&self, board: &Written) -> Option<Vec<usize>> {
        let cells: Vec<_> = match board.places {
            // Its string has escapes. It is plain which are its cells only if there are no others.
            CellPlaces::At(pos) => {
                let string =
                    (self.offset(pos)?..self.text.len()).take_while(|&at| self.text[at] != b'"');
                let end = string.clone().last()?;
                (self.text[end] != b'\\').then_some(())?;
                string
                    .filter(|&at| {
                        matches!(Mark::of(self.text[at].into()), Mark::Digit | Mark::Blank)
                    })
                    .collect()
            }
            _ => (0..board.values().len())
                .map(|nth| self.offset(board.places.of(nth)))
                .collect::<Option<_>>()?,
        };
        let is_spelt = |(&at, &value): (&usize, &u8)| match char::from(self.text[at]) {
            symbol if value == 0 => {
                symbol.is_ascii()
                    && (symbol == '0' || Mark::of(symbol) == Mark::Blank)
                    && !is_dash(symbol)
            }
            symbol => symbol.to_digit(36) == Some(value.into()),
        };
        (cells.len() == board.values().len() && cells.iter().zip(board.values()).all(is_spelt))
            .then_some(cells)
    }

    /// Whether no cell is just a part of a word, as the 5 of `5.0` is.
    fn are_cells_whole(&self) -> bool {
        let mut rest = self.text.to_vec();
        self.cells.iter().for_each(|&at| rest[at] = b' ');
        let is_in_word = |byte: &u8| {
            !byte.is_ascii()
                || matches!(Mark::of(char::from(*byte)), Mark::Digit | Mark::Letter | Mark::Blank)
        };
        let is_edge = |text: &[u8], byte: Option<&u8>| {
            byte.is_none_or(|byte| !is_in_word(byte)) || text.ends_with(br"\n")
        };
        self.cells
            .iter()
            .all(|&at| is_edge(&rest[..at], rest[..at].last()) && is_edge(&[], rest.get(at + 1)))
    }

    /// The template, with a hole at each of `holes` that has one and no cell. They are in order.
    pub fn template(self, holes: impl IntoIterator<Item = (usize, Hole)>) -> Template {
        let Self { text, cells, puzzle, options, .. } = self;
        let expect = Expect::new(options).beside(puzzle.size());
        let hole = |(start, hole): (usize, Hole)| {
            let range: Range<usize> = start..start + hole.len(&text[start..], expect)?;
            let is_whole = hole != Hole::Text || text[range.end] == b'"';
            (is_whole && !cells.iter().any(|cell| range.contains(cell))).then_some((range, hole))
        };
        let holes: Vec<_> = holes.into_iter().filter_map(hole).collect();
        let blank = cells.iter().map(|&at| text[at]).find(|byte| !byte.is_ascii_alphanumeric());
        Template::new(text, &cells, &holes, puzzle.rules().clone(), blank.unwrap_or(b'.'))
    }
}

fn positions(mut text: &[u8]) -> Vec<Pos> {
    let (mut positions, mut pos) = (Vec::with_capacity(text.len()), Pos::START);
    while let Some((symbol, len)) = first_char(text) {
        let len = if text.starts_with(b"\r\n") { 2 } else { len };
        positions.extend(std::iter::repeat_n(pos, len));
        pos = if matches!(symbol, '\n' | '\r') {
            Pos { line: pos.line + 1, column: 1 }
        } else {
            pos.right(1)
        };
        text = &text[len..];
    }
    positions
}
