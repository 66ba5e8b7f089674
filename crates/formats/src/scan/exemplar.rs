//! Makes a template of a record, from what the plain path finds in it.

use std::ops::Range;

use crate::base::error::Fault;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::marks::{Mark, first_char, is_dash};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::reading::Reading;
use crate::base::record::{CellPlaces, Content, Written};
use crate::base::symbol::Alphabet;
use crate::grid::expect::Expect;
use crate::records::output::Output;
use crate::records::raw_record::RawRecord;
use crate::scan::content;
use crate::scan::template::{CellForm, Hole, Landmarks, Next, Template};

/// A 25×25 puzzle and its solution as nested lists. In a longer record, the boards cost little.
pub(crate) const LONGEST_EXEMPLAR: usize = 8 << 10;

/// Keeps the records that the plain path finds.
pub(crate) struct Probe<'a> {
    options: &'a Options,
    pub records: Vec<Option<Content>>,
    /// Whether any has a title of its own.
    has_title: bool,
    reading: Reading,
}

impl<'a> Probe<'a> {
    pub fn of(options: &'a Options, read: impl FnOnce(&mut Self)) -> Self {
        let mut probe =
            Self { options, records: Vec::new(), has_title: false, reading: Reading::default() };
        read(&mut probe);
        probe
    }
}

impl Output for Probe<'_> {
    fn record(&mut self, record: Result<RawRecord, Fault>) {
        let labels = record.as_ref().ok().and_then(|record| record.labels.as_ref());
        self.has_title |= labels.is_some_and(|labels| labels.title.is_some());
        self.records.push(record.and_then(|record| content::read(record, self.options)).ok());
    }

    fn reading(&mut self) -> &mut Reading {
        &mut self.reading
    }
}

/// A record that can stand for others.
pub(crate) struct Exemplar<'a> {
    text: &'a [u8],
    options: &'a Options,
    /// The position of each byte.
    positions: Vec<Pos>,
    /// Where each cell is written, and its value.
    pub cells: Vec<(Range<usize>, u8)>,
    puzzle: Written,
    has_title: bool,
}

impl<'a> Exemplar<'a> {
    /// `None` unless `read` finds one record in `text`, from [`Pos::START`], and nothing else.
    pub fn new(
        text: &'a [u8],
        options: &'a Options,
        read: impl FnOnce(&mut Probe),
    ) -> Option<Self> {
        // Which board a reply gives depends on the cells of the others in it. A lone return may be
        // half of a line end in another record.
        if options.wants_talk() || text.len() > LONGEST_EXEMPLAR || text.ends_with(b"\r") {
            return None;
        }
        let Probe { records, has_title, reading, .. } = Probe::of(options, read);
        let [Some(Content { puzzle, solution, others, supplement: None, .. })] =
            <[_; 1]>::try_from(records).ok()?
        else {
            return None;
        };
        if !others.is_empty() || reading.passed_over > 0 {
            return None;
        }
        let mut exemplar = Self {
            text,
            options,
            positions: positions(text),
            cells: Vec::new(),
            puzzle,
            has_title,
        };
        let boards = [&exemplar.puzzle].into_iter().chain(solution.as_deref());
        let starts = boards
            .clone()
            .map(|board| exemplar.starts(board))
            .collect::<Option<Vec<_>>>()?
            .concat();
        let mut sorted = starts.clone();
        sorted.sort_unstable();
        let word = |start: usize| {
            let goes_on = |&at: &usize| {
                is_in_word(text[at]) && (at == start || sorted.binary_search(&at).is_err())
            };
            start..start + (start..text.len()).take_while(goes_on).count()
        };
        let values = boards.flat_map(|board| board.values().iter().copied());
        let cells = starts.into_iter().map(word).zip(values).collect();
        exemplar.cells = cells;
        Some(exemplar)
    }

    pub fn offset(&self, pos: Pos) -> Option<usize> {
        let key = |pos: &Pos| (pos.line, pos.column);
        let offset = self.positions.partition_point(|other| key(other) < key(&pos));
        (self.positions.get(offset) == Some(&pos)).then_some(offset)
    }

    /// Where each cell of `board` starts.
    fn starts(&self, board: &Written) -> Option<Vec<usize>> {
        let CellPlaces::At(pos) = board.places else {
            return (0..board.values().len())
                .map(|nth| self.offset(board.places.of(nth)))
                .collect();
        };
        // Its string has escapes. It is plain which are its cells only if there are no others.
        let string = (self.offset(pos)?..self.text.len()).take_while(|&at| self.text[at] != b'"');
        let is_whole = self.text[..string.clone().next()?].ends_with(b"\"")
            && self.text[string.clone().last()?] != b'\\';
        let is_cell =
            |&at: &usize| matches!(Mark::of(self.text[at].into()), Mark::Digit | Mark::Blank);
        Some(string.filter(is_cell).collect::<Vec<_>>())
            .filter(|starts| is_whole && starts.len() == board.values().len())
    }

    /// The template, with a hole at each of `holes` that has one and no cell. `None` unless each
    /// cell is written plainly, as the 5 of `5.0` is not. A field at `title` gives the record's.
    pub fn template(
        self,
        holes: impl IntoIterator<Item = (usize, Hole)>,
        title: Option<usize>,
    ) -> Option<Template> {
        let (text, expect) = (self.text, Expect::new(self.options).beside(self.puzzle.size()));
        let hole = |(start, hole): (usize, Hole)| {
            let range = start..start + hole.len(&text[start..], expect)?;
            let is_whole = hole != Hole::Text || [text[start - 1], text[range.end]] == *b"\"\"";
            let has_cell = self.cells.iter().any(|(cell, _)| range.contains(&cell.start));
            (is_whole && !has_cell).then_some((range, Next::Hole(hole)))
        };
        let mut gaps: Vec<_> = holes.into_iter().filter_map(hole).collect();
        let cells = self.as_bytes().or_else(|| self.as_words(&mut gaps))?;
        gaps.sort_by_key(|(range, _)| range.start);
        let are_apart = gaps.windows(2).all(|two| two[0].0.end < two[1].0.start);
        let landmarks = self.landmarks(&gaps, title);
        are_apart.then(|| Template::new(text, cells, &gaps, self.puzzle.rules().clone(), landmarks))
    }

    /// What a sketch needs. `None` unless the values are digits, and any title is in a gap.
    fn landmarks(&self, gaps: &[(Range<usize>, Next)], title: Option<usize>) -> Option<Landmarks> {
        let title = match title {
            Some(start) => Some(gaps.iter().position(|(gap, _)| gap.start == start)?),
            None if self.has_title => return None,
            None => None,
        };
        let start = self.offset(self.puzzle.places.of(0))?;
        let part = gaps.partition_point(|(gap, next)| {
            gap.end <= start && !(gap.start == start && matches!(next, Next::Cell(0)))
        });
        let part_start = part.checked_sub(1).map_or(0, |before| gaps[before].0.end);
        let offset = gaps.get(part).map_or(start, |(gap, _)| gap.start.min(start)) - part_start;
        (self.puzzle.size() <= CLASSIC_SIDE && self.puzzle.alphabet == Alphabet::DIGITS)
            .then_some(Landmarks { part, offset, title })
    }

    /// Whether a word starts at `at`, or else a run of cells goes on.
    fn is_start(&self, at: usize) -> bool {
        let before = &self.text[..at];
        before.last().is_none_or(|&byte| !is_in_word(byte))
            || before.ends_with(br"\n")
            || self.cells.iter().any(|(cell, _)| cell.end == at && !cell.is_empty())
    }

    fn as_bytes(&self) -> Option<CellForm> {
        let offset = |(cell, value): &(Range<usize>, u8)| {
            let &[byte @ ..0x80] = &self.text[cell.clone()] else { return None };
            // A row of dashes may be a ruled line.
            let is_blank = |symbol| Mark::of(symbol) == Mark::Blank && !is_dash(symbol);
            let written = char::from(byte).to_digit(36).or(is_blank(byte.into()).then_some(0));
            (written == Some((*value).into()) && self.is_start(cell.start)).then_some(cell.start)
        };
        let offsets: Vec<_> = self.cells.iter().map(offset).collect::<Option<_>>()?;
        let blank =
            offsets.iter().map(|&at| self.text[at]).find(|byte| !byte.is_ascii_alphanumeric());
        let blank = blank.unwrap_or(b'.');
        Some(CellForm { count: offsets.len(), offsets, blank, blank_word: vec![blank] })
    }

    /// Also adds the place of each cell to `gaps`.
    fn as_words(&self, gaps: &mut Vec<(Range<usize>, Next)>) -> Option<CellForm> {
        let text = self.text;
        let blank = self
            .cells
            .iter()
            .find(|(_, value)| *value == 0)
            .map_or(&b"0"[..], |(cell, _)| &text[cell.clone()]);
        for (nth, (cell, value)) in self.cells.iter().enumerate() {
            let spaces = text[..cell.start].iter().rev().take_while(|&&byte| byte == b' ').count();
            let word = &text[cell.clone()];
            let is_plain =
                if *value == 0 { word == blank } else { word == value.to_string().as_bytes() };
            // Where blanks are empty, spaces may show where they are.
            let is_placed = !blank.is_empty() || (spaces == 0 && text.get(cell.end) != Some(&b' '));
            (is_plain && is_placed && self.is_start(cell.start)).then_some(())?;
            // One space stays, if it is all that parts two words.
            let padding = spaces
                - usize::from(
                    text[..cell.start - spaces].last().is_some_and(|&byte| is_in_word(byte))
                        && spaces > 0,
                );
            gaps.push((cell.start - padding..cell.end, Next::Cell(nth)));
        }
        let is_ruled = matches!(*blank, [dash, ..] if is_dash(dash.into()) && blank != b"-1");
        let (count, blank_word) = (self.cells.len(), blank.into());
        (!is_ruled && self.options.has_default_symbols()).then_some(CellForm {
            count,
            offsets: Vec::new(),
            blank: b'.',
            blank_word,
        })
    }
}

fn is_in_word(byte: u8) -> bool {
    !byte.is_ascii() || matches!(Mark::of(byte.into()), Mark::Digit | Mark::Letter | Mark::Blank)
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
