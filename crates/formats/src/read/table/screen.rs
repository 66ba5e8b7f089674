//! The fast way through a table: the kernel passes most lines, and the rest are read plainly.

use std::ops::Range;

use sudoku_check::Rules;

use crate::base::bytes::find_any;
use crate::base::error::Error;
use crate::base::extract::Extract;
use crate::base::fingerprint::Fingerprints;
use crate::base::limits::{self, CLASSIC_SIDE};
use crate::base::lines::{count_line_ends, whole_lines};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::grid::scanner::Scanner;
use crate::read::table::fields::{Delimiter, trimmed};
use crate::read::table::plain::{Chunk, may_be_solution};
use crate::read::table::shape::{LineKind, TextTable};
use crate::records::reply_signs;
use crate::records::text::Pieces;
use crate::scan::chunks::{ChunkReader, read_in_parallel};
use crate::scan::kernel::{AnswerColumn, Kernel, Pair};
use crate::scan::sink::Sink;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;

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
    /// The column of the solutions that are stored beside answers.
    stored_solution: Option<usize>,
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
            && !columns.roles.is_sample
            && options.extract != Extract::Tagged
            && options.has_default_symbols()
            && columns.alphabet.is_none()
            && columns.size <= Some(CLASSIC_SIDE);
        columns.cell_columns.is_none()
            && !columns.has_paths()
            && (!options.wants(Role::Answer) || has_plain_answers)
    }
}

impl ChunkReader for TextTable {
    fn read(&self, bytes: &[u8], is_last: bool, sink: &mut Sink) -> Result<(), Error> {
        let (options, chunk) = (sink.options, Chunk { bytes, is_last });
        let size = self.columns.size.filter(|_| self.may_be_screened(options));
        let rules = size.and_then(|size| options.cached_rules(size).ok());
        let Some(screen) =
            rules.as_ref().and_then(|rules| LineScreen::new(self, chunk, rules, sink))
        else {
            self.read_plainly(chunk, 0..bytes.len(), sink);
            return sink.status();
        };
        let mut at = 0;
        while at < bytes.len() {
            at = screen.lines_with_fields(screen.bare_lines(at, sink), sink);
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
    fn new<'s: 'a>(
        table: &'a TextTable,
        chunk: Chunk<'a>,
        rules: &'a Rules,
        sink: &Sink<'s>,
    ) -> Option<Self> {
        let (options, TextTable { columns, solution_field, blank, .. }) = (sink.options, table);
        let mut kernel =
            Kernel::new(sink, rules, columns.alphabet, *blank, solution_field.is_some())?;
        let wants_answer = options.wants(Role::Answer);
        let stored_solution =
            columns.roles.solution.filter(|_| wants_answer && !options.skips_solutions());
        kernel.answers = solution_field.filter(|_| wants_answer).map(|nth| AnswerColumn {
            name: columns.name(nth),
            fingerprints: Fingerprints::under(rules),
            have_solutions: stored_solution.is_some(),
        });
        let expect = Expect::new(options).beside(rules.size());
        Some(Self { table, chunk, cells: rules.size().pow(2), kernel, expect, stored_solution })
    }

    /// Checks the lines from `start` that are a board and nothing else, and returns where they end.
    ///
    /// Only their last bytes are looked at here. A line end anywhere else fails in the kernel.
    fn bare_lines(&self, start: usize, sink: &mut Sink) -> usize {
        let (rest, len) = (&self.chunk.bytes[start..], self.cells);
        if !self.table.may_be_bare() {
            return start;
        }
        let stride = len + 1 + usize::from(rest.get(len) == Some(&b'\r'));
        let ends_here =
            |line: &&[u8]| line[stride - 1] == b'\n' && (stride == len + 1 || line[len] == b'\r');
        let lines =
            rest.chunks_exact(stride).take_while(ends_here).map(|line| (&line[..len], &[][..]));
        self.screen(lines, |nth| start + nth * stride, |_| None, sink)
    }

    /// Checks some lines of any form from `start`, and returns where they end.
    fn lines_with_fields(&self, start: usize, sink: &mut Sink) -> usize {
        let Self { table, chunk: Chunk { bytes, .. }, .. } = *self;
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
        // Only the kernel's pass proves a guess. After a wrong one, the rest are tried again.
        let true_end = |nth: usize| {
            let GuessedLine { ref whole, puzzle, .. } = lines[nth];
            (!puzzle.is_empty()).then(|| record_end(whole.start)).filter(|&end| end != whole.end)
        };
        let start = |nth: usize| lines.get(nth).map_or(at, |line| line.whole.start);
        self.screen(lines.iter().map(|line| (line.puzzle, line.solution)), start, true_end, sink)
    }

    /// Screens the `lines` at each `start`, and returns where it got to. It stops after one that
    /// fails and has a `true_end` where the next does not start.
    #[inline]
    fn screen(
        &self,
        lines: impl Iterator<Item = Pair<'a>> + Clone,
        start: impl Fn(usize) -> usize,
        true_end: impl Fn(usize) -> Option<usize>,
        sink: &mut Sink,
    ) -> usize {
        let (mut read, mut counted) = (0, 0);
        let screened = self.kernel.screen(lines, sink, |sink, nth| {
            (sink.lines, counted) = (sink.lines + (nth - counted) as u64, nth + 1);
            let end = true_end(nth);
            // Text is read to its end, which may take in the next failures.
            read = self.table.read_plainly(
                self.chunk,
                start(nth).max(read)..end.unwrap_or(start(nth + 1)),
                sink,
            );
            end.map_or(Ok(()), Err)
        });
        let end = screened.map(|count| {
            sink.lines += (count - counted) as u64;
            start(count)
        });
        read.max(end.unwrap_or_else(|end| end))
    }

    /// Whether the text at `range`, in column `nth` or past the last, bears on nothing.
    #[inline(always)]
    fn is_irrelevant(&self, nth: usize, range: Range<usize>) -> bool {
        let (columns, bytes) = (&self.table.columns, self.chunk.bytes);
        let whole =
            || if nth < columns.width() { range.clone() } else { trimmed(bytes, range.clone()) };
        let text = &bytes[range.clone()];
        let is_rival = || {
            reply_signs::is_rival(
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
            } else if Some(nth) == self.stored_solution {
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
        (self.stored_solution.is_none() || stored == Some(line.solution)).then_some(())?;
        let line_end = if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(GuessedLine { whole: start..at + line_end, ..line })
    }
}
