//! The fast way through a table: the kernel passes most lines, and the rest are read plainly.

use std::ops::Range;

use crate::base::bytes::find_any;
use crate::base::error::Error;
use crate::base::extract::Extract;
use crate::base::fingerprint::Fingerprints;
use crate::base::limits::{self, CLASSIC_SIDE};
use crate::base::lines::{count_line_ends, whole_lines};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::reading::Role;
use crate::grid::expect::Expect;
use crate::grid::scanner::Scanner;
use crate::read::table::fields::{Delimiter, trimmed};
use crate::read::table::plain::{Chunk, may_be_solution};
use crate::read::table::shape::{LineKind, TextTable};
use crate::records::output::Output;
use crate::records::rivals;
use crate::records::text::Pieces;
use crate::scan::chunks::{ChunkReader, read_in_parallel};
use crate::scan::kernel::Kernel;
use crate::scan::sink::Sink;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;
use crate::syntax::value::Value;

/// Enough lines to fill the kernel's lanes several times.
const LINES: usize = 256;

/// One line. Its boards are empty unless the kernel alone can pass it.
#[derive(Default)]
struct GuessedLine<'a> {
    whole: Range<usize>,
    puzzle: &'a [u8],
    solution: &'a [u8],
}

/// What it takes to screen one chunk.
struct LineScreen<'a> {
    table: &'a TextTable,
    chunk: Chunk<'a>,
    /// The cells of a board.
    cells: usize,
    kernel: Kernel<'a>,
    expect: Expect<'a>,
    /// `None` unless answers are being graded.
    fingerprints: Option<Fingerprints>,
}

impl TextTable {
    pub fn read_all(self, mut source: Source, tasks: &mut Tasks) -> Result<(), Error> {
        tasks.note_format(if self.delimiter == Delimiter::Any { "lines" } else { "csv" });
        let (above, lines) = (
            source.sample[..self.top.start].to_vec(),
            count_line_ends(&source.sample[..self.top.end]),
        );
        let (columns, has_links) = (self.columns.clone(), self.has_links);
        source.skip(self.top.end);
        tasks.spawn(above.len(), move |sink| {
            columns.describe(sink);
            sink.turn_to(&above, Pos::START);
            let expect = Expect { near: columns.size, ..Expect::new(sink.options) };
            let scanner =
                Scanner::new(Pos::START, expect).with_line_size(columns.size).above_list();
            Pieces::new(expect, false).among_links(has_links).read(scanner, &above, sink);
            sink.lines = lines;
            Ok(())
        })?;
        read_in_parallel(source, self, tasks)
    }

    fn may_be_screened(&self, options: &Options) -> bool {
        let columns = &self.columns;
        // The fingerprints of the puzzles are taken of plain digits.
        let has_plain_answers = columns.roles.answer.is_some()
            && options.extract != Extract::Tagged
            && options.has_default_symbols()
            && columns.alphabet.is_none()
            && columns.size <= Some(CLASSIC_SIDE);
        columns.folds.is_none()
            && !columns.has_paths()
            && (options.answers.is_none() || has_plain_answers)
    }
}

impl ChunkReader for TextTable {
    fn read(&self, bytes: &[u8], is_last: bool, sink: &mut Sink) -> Result<(), Error> {
        let (options, chunk) = (sink.options, Chunk { bytes, is_last });
        let size = self.columns.size.filter(|_| self.may_be_screened(options));
        let rules = size.and_then(|size| options.cached_rules(size).ok());
        let screening = rules.as_ref().and_then(|rules| {
            let kernel = Kernel::new(sink, rules, self.columns.alphabet, self.blank)?;
            let expect = Expect::new(options).beside(rules.size());
            let fingerprints = options.answers.map(|_| Fingerprints::under(rules));
            Some(LineScreen {
                table: self,
                chunk,
                cells: rules.size().pow(2),
                kernel,
                expect,
                fingerprints,
            })
        });
        let mut at = 0;
        while at < bytes.len() {
            at = match &screening {
                Some(screening) => {
                    screening.lines_with_fields(screening.bare_lines(at, sink), sink)
                }
                None => self.read_plainly(chunk, at..bytes.len(), sink),
            };
        }
        sink.status()
    }

    fn may_start_chunk(&self, line: &[u8], options: &Options) -> bool {
        self.kind(line, &self.row(line, Pos::START), options) == LineKind::Record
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

impl<'a> LineScreen<'a> {
    /// Checks the lines from `start` that are a board and nothing else, and returns where they end.
    ///
    /// Only their last bytes are looked at here. A line end anywhere else fails in the kernel.
    fn bare_lines(&self, start: usize, sink: &mut Sink) -> usize {
        let (rest, len) = (&self.chunk.bytes[start..], self.cells);
        if !self.table.may_be_bare() {
            return start;
        }
        let stride = len + 1 + usize::from(rest.get(len) == Some(&b'\r'));
        let mut count = 0;
        let lines = rest.chunks_exact(stride).map_while(|line| {
            let ends_here = line[stride - 1] == b'\n' && (stride == len + 1 || line[len] == b'\r');
            count += usize::from(ends_here);
            ends_here.then(|| &line[..len])
        });
        let failures = self.kernel.failures(lines);
        self.merge(count, failures, |nth| start + nth * stride, sink)
    }

    /// Checks some lines of any form from `start`, and returns where they end.
    fn lines_with_fields(&self, start: usize, sink: &mut Sink) -> usize {
        let Self { table, chunk: Chunk { bytes, .. }, ref kernel, .. } = *self;
        let record_end = |start: usize| {
            start + table.delimiter.first_record(&bytes[start..], false).unwrap_or_default().1
        };
        let (mut lines, mut at) = (Vec::with_capacity(LINES), start);
        while at < bytes.len() && lines.len() < LINES {
            let line = self.guess(at).unwrap_or_else(|| GuessedLine {
                whole: at..record_end(at),
                ..GuessedLine::default()
            });
            at = line.whole.end;
            lines.push(line);
            let is_bare_next = || matches!(bytes.get(at + self.cells), Some(b'\n' | b'\r'));
            if lines.len() == 1 && table.may_be_bare() && is_bare_next() {
                break;
            }
        }
        let mut failures = match table.solution_field {
            Some(_) => kernel.pair_failures(lines.iter().map(|line| (line.puzzle, line.solution))),
            None => kernel.failures(lines.iter().map(|line| line.puzzle)),
        };
        // Only the kernel's pass proves a guess. After a wrong one, the rest are tried again.
        let is_wrong = |&nth: &usize| {
            !lines[nth].puzzle.is_empty()
                && record_end(lines[nth].whole.start) != lines[nth].whole.end
        };
        if let Some(wrong) = failures.iter().position(is_wrong) {
            at = record_end(lines[failures[wrong]].whole.start);
            lines.truncate(failures[wrong] + 1);
            failures.truncate(wrong + 1);
        }
        if let Some(fingerprints) =
            self.fingerprints.as_ref().filter(|_| failures.len() < lines.len())
        {
            let passed = (0..lines.len()).filter(|nth| failures.binary_search(nth).is_err());
            self.note_answers(passed.map(|nth| lines[nth].puzzle), fingerprints, sink);
        }
        self.merge(
            lines.len(),
            failures,
            |nth| lines.get(nth).map_or(at, |line| line.whole.start),
            sink,
        )
    }

    /// Tells `sink` of the `puzzles` whose answers have passed.
    fn note_answers<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p [u8]>,
        fingerprints: &Fingerprints,
        sink: &mut Sink,
    ) {
        let (columns, mut values) = (&self.table.columns, vec![0; self.cells]);
        let fingerprint = |puzzle: &[u8]| {
            let value = |&byte: &u8| if byte.is_ascii_digit() { byte - b'0' } else { 0 };
            values.iter_mut().zip(puzzle).for_each(|(slot, byte)| *slot = value(byte));
            fingerprints.of(&values)
        };
        sink.screened_answers().puzzles.extend(puzzles.map(fingerprint));
        sink.screened_answers().have_solutions = self.stored_solution().is_some();
        sink.reading()
            .add_column(Role::Answer, columns.name(self.table.solution_field.unwrap_or(0)));
    }

    /// The column of the solutions that are stored beside answers.
    fn stored_solution(&self) -> Option<usize> {
        let is_read = self.fingerprints.is_some() && !self.expect.options.skips_solutions();
        self.table.columns.roles.solution.filter(|_| is_read)
    }

    /// Counts those of `count` lines that passed, reads the `failures`, and returns where they end.
    fn merge(
        &self,
        count: usize,
        failures: Vec<usize>,
        start: impl Fn(usize) -> usize,
        sink: &mut Sink,
    ) -> usize {
        // Text is read to its end, which may take in the next failures.
        let mut read = 0;
        sink.merge(count, failures, |sink, nth| {
            read = self.table.read_plainly(self.chunk, start(nth).max(read)..start(nth + 1), sink);
        });
        read.max(start(count))
    }

    /// Whether the text at `range`, in column `nth` or past the last, bears on nothing.
    #[inline(always)]
    fn is_irrelevant(&self, nth: usize, range: Range<usize>) -> bool {
        let (columns, bytes) = (&self.table.columns, self.chunk.bytes);
        let whole =
            || if nth < columns.width() { range.clone() } else { trimmed(bytes, range.clone()) };
        let text = &bytes[range.clone()];
        let is_rival = || {
            rivals::is_rival(
                columns.name(nth),
                &Value::verbatim(text, Pos::START),
                self.expect.options,
            )
        };
        (columns.is_surely_irrelevant(nth, text, self.expect)
            || columns.is_irrelevant(nth, &bytes[whole()], self.expect))
            && !(columns.roles.suspects.contains(&nth) && is_rival())
    }

    /// What is in the quotes that open at `open`, and where they end.
    #[inline(never)]
    fn quoted(&self, open: usize, is_board: bool) -> Option<(Range<usize>, usize)> {
        let inside = &self.chunk.bytes[open + 1..];
        let len = if is_board { self.cells } else { find_any(inside, *b"\"\n\r")? };
        (*inside.get(len)? == b'"').then_some((open + 1..open + 1 + len, open + len + 2))
    }

    /// The line at `start`, supposing that its boards are whole, which are not looked at.
    /// `None` if anything else on it could bear on a verdict or a count.
    #[inline]
    fn guess(&self, start: usize) -> Option<GuessedLine<'a>> {
        let Self { table, chunk: Chunk { bytes, .. }, cells, .. } = *self;
        let (columns, has_no_names) = (&table.columns, table.looks_for_solutions());
        let skip_spaces = |mut at: usize| {
            while bytes.get(at) == Some(&b' ') {
                at += 1;
            }
            at
        };
        let (mut line, mut at) = (GuessedLine::default(), skip_spaces(start));
        if matches!(bytes.get(at)?, b'#' | b'/' | b'\t' | 0x0c) {
            return None;
        }
        // With no names, and past the last one, what stands between boards is one text.
        let (mut gap, mut stored) = (None, None);
        for nth in 0.. {
            let is_board = nth == columns.puzzle || Some(nth) == table.solution_field;
            // As branches, these let the processor go on before the bytes have come from memory.
            let (field, end) = match *bytes.get(at)? {
                b'"' => self.quoted(at, is_board)?,
                _ if is_board => (at..at + cells, at + cells),
                _ => table.delimiter.field_end(&bytes[at..]).map(|len| (at..at + len, at + len))?,
            };
            if is_board {
                if let Some(gap) = gap.take() {
                    self.is_irrelevant(usize::MAX, gap..at).then_some(())?;
                }
                *if nth == columns.puzzle { &mut line.puzzle } else { &mut line.solution } =
                    bytes.get(field)?;
            } else if has_no_names || nth >= columns.width() {
                gap = gap.or(Some(field.start));
                let is_late = has_no_names && nth > columns.puzzle;
                (!is_late || !may_be_solution(&bytes[field], cells)).then_some(())?;
            } else if Some(nth) == self.stored_solution() {
                stored = bytes.get(field);
            } else {
                self.is_irrelevant(nth, field).then_some(())?;
            }
            at = skip_spaces(end);
            match *bytes.get(at)? {
                b'\n' | b'\r' => break,
                byte if table.delimiter.is(byte) => at = skip_spaces(at + 1),
                _ if at > end && table.delimiter == Delimiter::Any => {}
                _ => return None,
            }
        }
        if let Some(gap) = gap {
            self.is_irrelevant(usize::MAX, gap..at).then_some(())?;
        }
        // The share of cells that match any other solution is worked out plainly.
        (self.stored_solution().is_none() || stored == Some(line.solution)).then_some(())?;
        let line_end = if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(GuessedLine { whole: start..at + line_end, ..line })
    }
}
