//! One board per line: bare lists, lists with other fields, and CSV or TSV tables.

mod columns;
mod fields;
mod layout;
mod rows;
mod screen;

use crate::base::error::Error;
use crate::base::error::Fault;
use crate::base::limits;
use crate::base::lines::count_line_ends;
use crate::base::lines::whole_lines;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::grid;
use crate::records::own_rules::{OwnRules, is_region_map};
use crate::records::raw_record::{Fields, Found};
use crate::scan::chunks::ChunkReader;
use crate::scan::chunks::read_in_parallel;
use crate::scan::jobs::Jobs;
use crate::scan::sink::Sink;
use crate::scan::source::{Source, decode};
use crate::syntax::value::Value;
pub(crate) use columns::Columns;

use fields::{Delimiter, value};
pub(crate) use rows::read_rows;

pub(crate) struct Table {
    delimiter: Delimiter,
    columns: Columns,
    header: Option<Header>,
    /// The bytes down to the header or the count.
    preamble: usize,
    /// The usual blank, besides 0.
    blank: u8,
    /// The field where most lines have a solution, or that of the answers.
    solution_field: Option<usize>,
    /// Which bytes end a field that has no quotes.
    ends_field: [bool; 256],
}

struct Header {
    line: Vec<u8>,
    width: usize,
    /// How many of its names have a role.
    known: usize,
}

impl Table {
    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub fn size(&self) -> Option<usize> {
        self.columns.size
    }

    pub fn read_all(self, mut source: Source, jobs: &mut Jobs) -> Result<(), Error> {
        let lines = count_line_ends(&source.sample[..self.preamble]);
        source.skip(self.preamble);
        jobs.spawn(0, move |sink| {
            sink.lines = lines;
            Ok(())
        })?;
        read_in_parallel(source, self, jobs)
    }

    /// With no header, a second board anywhere on a line is the solution.
    fn looks_for_solutions(&self) -> bool {
        self.header.is_none() && self.columns.roles.solution.or(self.columns.roles.answer).is_none()
    }

    /// A quick test that every solution passes, whole or damaged, where boards have `len` cells.
    #[inline]
    fn may_be_solution(&self, field: &[u8], len: usize) -> bool {
        field.len() * 2 > len || (field.len() >= "1E+15".len() && field.contains(&b'+'))
    }

    fn read_in_full(&self, mut chunk: &[u8], sink: &mut Sink) -> Result<(), Error> {
        while !chunk.is_empty() {
            let (len, next) = self.delimiter.first_record(chunk, false).unwrap_or_default();
            let (record, pos) = (&chunk[..len], Pos { line: sink.lines + 1, column: 1 });
            sink.lines += 1 + if record.contains(&b'"') { count_line_ends(record) } else { 0 };
            if let Some(found) = self.record(record, pos, sink.options) {
                sink.push(found)?;
            }
            chunk = &chunk[next..];
        }
        Ok(())
    }

    /// Reads one line. `None` if it is a comment, a title or a footer.
    fn record(&self, line: &[u8], pos: Pos, options: &Options) -> Option<Found> {
        // A board alone on its line needs none of the care below.
        if self.may_be_bare()
            && self.columns.rules.is_empty()
            && let Some(draft) = RawBoard::digits(line, pos, self.columns.size, options)
        {
            return Some(Ok(draft.into()));
        }
        let field = |nth| self.delimiter.fields(line).nth(nth).map(|range| value(line, range, pos));
        let found = match field(self.columns.puzzle).filter(|_| self.looks_for_solutions()) {
            Some(puzzle) => self.with_any_solution(line, &puzzle, pos, options),
            None => self.columns.entry(field, pos, options),
        };
        // An id may start with `#`, so only a comment in a board's place or with no board is one.
        if grid::is_comment(line) && (found.is_err() || self.columns.puzzle == 0) {
            return None;
        }
        let is_dashes = line.starts_with(b"--") && grid::ruling(&decode(line)).is_some();
        if is_dashes && self.blank != b'-' && options.blank.is_none() {
            return None;
        }
        // A line of prose may have as many characters as a board has cells.
        let is_sure = found.as_ref().is_ok_and(|entry| entry.puzzle.symbols().next().is_none());
        (is_sure
            || self.is_meant_as_record(line, options)
            || (found.is_ok() && grid::ruling(&decode(line)).is_some()))
        .then_some(found)
    }

    fn with_any_solution(&self, line: &[u8], puzzle: &Value, pos: Pos, options: &Options) -> Found {
        let len =
            self.columns.size.map_or(puzzle.as_text().map_or(0, str::len), |size| size * size);
        let later = self.delimiter.fields(line).skip(self.columns.puzzle + 1).take(256);
        let later = later.filter(|range| self.may_be_solution(&line[range.clone()], len));
        let (mut solution, mut extras) = (None, None);
        for value in later.map(|range| value(line, range, pos)) {
            match value.as_text() {
                Some(map) if is_region_map(map, len) && options.symbols.is_none() => {
                    extras = Some(OwnRules::jigsaw(map, value.pos))
                }
                _ if solution.is_none() && value.holds_cells(options) => solution = Some(value),
                _ => {}
            }
        }
        let entry = self.columns.read(
            Fields { solution: solution.as_ref(), extras: Ok(extras), ..Fields::of(puzzle) },
            options,
        )?;
        // Where other lines have a solution, this one may end early, but may not have lost it.
        if let Some(nth) = self.solution_field.filter(|_| solution.is_none()) {
            let is_full =
                !puzzle.as_text().is_some_and(|text| text.contains(['0', char::from(self.blank)]));
            if is_full || self.delimiter.fields(line).nth(nth).is_some() {
                let message = "expected a puzzle and its solution, found one board";
                return Err(Fault::new(entry.puzzle.start, message));
            }
        }
        Ok(entry)
    }

    fn is_meant_as_record(&self, line: &[u8], options: &Options) -> bool {
        let text = decode(line);
        let ranges = || self.delimiter.fields(line).take(limits::CELLS);
        let filled: Vec<_> =
            ranges().filter(|range| !range.is_empty()).map(|range| decode(&line[range])).collect();
        if filled.is_empty() || grid::is_ruler(&text) || grid::ruling(&text).is_some() {
            return false;
        }
        let is_row = self.header.as_ref().is_some_and(|header| {
            let is_footer = matches!(&filled[..], [only] if only.contains(' '));
            let is_repeat = line.ends_with(&header.line);
            header.width > 1 && ranges().count() == header.width && !is_footer && !is_repeat
        });
        let is_large = self.columns.size.is_some_and(|size| size > 9);
        let is_cut_board = |field: &str| is_large && field.len() >= 36 && !field.contains(' ');
        is_row
            || grid::is_spreadsheet_error(line)
            || grid::is_mostly_cells(&text, options)
            || filled
                .iter()
                .any(|field| grid::holds_cells(field, 12, options) || is_cut_board(field))
    }
}

impl ChunkReader for Table {
    fn may_start_chunk(&self, _: &[u8]) -> bool {
        true
    }

    fn read(&self, chunk: &[u8], _: bool, sink: &mut Sink) -> Result<(), Error> {
        self.screen(chunk, sink)
    }

    fn spans_lines(&self) -> bool {
        self.delimiter != Delimiter::Any
    }

    fn whole_records(&self, buffer: &[u8]) -> Option<usize> {
        let lines = &buffer[..whole_lines(buffer)];
        if !self.spans_lines() || memchr::memchr(b'"', lines).is_none() {
            return None;
        }
        // A quote that is still open near the cap is a stray, and not a reason to give up.
        let mut at = 0;
        while at < lines.len() {
            let more = buffer.len() - at < limits::RECORD_BYTES / 2;
            let Some((_, next)) = self.delimiter.first_record(&lines[at..], more) else { break };
            at += next;
        }
        Some(at)
    }
}
