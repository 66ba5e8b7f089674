//! The fast way through a table: the kernel passes most lines, and the rest are read in full.

use std::ops::Range;

use sudoku_check::{Batch, Encoding};

use super::Table;
use super::fields::Delimiter;
use crate::base::error::Error;

use crate::scan::sink::Sink;

/// Enough lines to fill the kernel's lanes several times.
const LINES: usize = 256;

/// One line. Its boards are empty unless the kernel alone can pass it.
#[derive(Default)]
struct Line<'a> {
    whole: Range<usize>,
    puzzle: &'a [u8],
    solution: &'a [u8],
}

impl Table {
    pub(super) fn screen(&self, chunk: &[u8], sink: &mut Sink) -> Result<(), Error> {
        let lacks_answers = sink.options.answers.is_some() && self.columns.roles.answer.is_none();
        let size = self.columns.size.filter(|_| !lacks_answers).filter(|&size| {
            size <= 9 && self.columns.rules.is_empty() && sink.options.has_default_symbols()
        });
        let rules = size.and_then(|size| sink.options.cached_rules(size).ok());
        let Some((batch, len)) = rules.as_ref().and_then(|rules| {
            Some((sink.screen(rules, Encoding::text(self.blank))?, rules.size().pow(2)))
        }) else {
            return self.read_in_full(chunk, sink);
        };
        let mut rest = chunk;
        while !rest.is_empty() {
            rest = self.bare_lines(rest, len, batch, sink)?;
            rest = self.lines_with_fields(rest, len, batch, sink)?;
        }
        Ok(())
    }

    /// Checks lines that are a board and nothing else, and returns what follows them.
    ///
    /// Only their last bytes are looked at here. A line end anywhere else fails in the kernel.
    fn bare_lines<'a>(
        &self,
        chunk: &'a [u8],
        len: usize,
        batch: Batch,
        sink: &mut Sink,
    ) -> Result<&'a [u8], Error> {
        if !self.may_be_bare() {
            return Ok(chunk);
        }
        let stride = len + 1 + usize::from(chunk.get(len) == Some(&b'\r'));
        let mut count = 0;
        let lines = chunk.chunks_exact(stride).map_while(|line| {
            let ends_here = line[stride - 1] == b'\n' && (stride == len + 1 || line[len] == b'\r');
            count += usize::from(ends_here);
            ends_here.then(|| &line[..len])
        });
        let failures: Vec<_> = batch.failures(lines).collect();
        sink.merge(count, failures, |sink, nth| {
            self.read_in_full(&chunk[nth * stride..][..stride], sink)
        })?;
        Ok(&chunk[count * stride..])
    }

    /// Checks some lines of any form, and returns what follows them.
    fn lines_with_fields<'a>(
        &self,
        chunk: &'a [u8],
        len: usize,
        batch: Batch,
        sink: &mut Sink,
    ) -> Result<&'a [u8], Error> {
        let record_end = |start: usize| {
            start + self.delimiter.first_record(&chunk[start..], false).unwrap_or_default().1
        };
        let (mut lines, mut at) = (Vec::with_capacity(LINES), 0);
        while at < chunk.len() && lines.len() < LINES {
            let line = self
                .guess(chunk, at, len)
                .unwrap_or_else(|| Line { whole: at..record_end(at), ..Line::default() });
            at = line.whole.end;
            lines.push(line);
            if lines.len() == 1
                && self.may_be_bare()
                && matches!(chunk.get(at + len), Some(b'\n' | b'\r'))
            {
                break;
            }
        }
        let mut failures: Vec<_> = match self.solution_field {
            Some(_) => {
                batch.pair_failures(lines.iter().map(|line| (line.puzzle, line.solution))).collect()
            }
            None => batch.failures(lines.iter().map(|line| line.puzzle)).collect(),
        };
        // Only the kernel's pass proves a guess. After a wrong one, the rest are tried again.
        let is_wrong = |&nth: &usize| {
            !lines[nth].puzzle.is_empty()
                && record_end(lines[nth].whole.start) != lines[nth].whole.end
        };
        if let Some(wrong) = failures.iter().position(is_wrong) {
            let nth = failures[wrong];
            at = record_end(lines[nth].whole.start);
            lines[nth].whole.end = at;
            lines.truncate(nth + 1);
            failures.truncate(wrong + 1);
        }
        sink.merge(lines.len(), failures, |sink, nth| {
            self.read_in_full(&chunk[lines[nth].whole.clone()], sink)
        })?;
        Ok(&chunk[at..])
    }

    pub(super) fn may_be_bare(&self) -> bool {
        self.delimiter == Delimiter::Any
            && self.columns.puzzle == 0
            && self.solution_field.is_none()
    }

    /// The line at `start`, supposing that its boards have `len` cells, which are not looked at.
    /// `None` if anything else on it could bear on the verdict.
    #[inline]
    fn guess<'a>(&self, chunk: &'a [u8], start: usize, len: usize) -> Option<Line<'a>> {
        let skip_spaces =
            |at: usize| at + chunk[at..].iter().take_while(|&&byte| byte == b' ').count();
        let (mut line, mut at) = (Line::default(), skip_spaces(start));
        if matches!(chunk.get(at)?, b'#' | b'/' | b'\t' | 0x0c) {
            return None;
        }
        for nth in 0.. {
            let quotes = usize::from(*chunk.get(at)? == b'"');
            let from = at + quotes;
            if nth == self.columns.puzzle || Some(nth) == self.solution_field {
                let board =
                    if nth == self.columns.puzzle { &mut line.puzzle } else { &mut line.solution };
                (*board, at) = (chunk.get(from..from + len)?, from + len);
            } else {
                at = from
                    + match quotes {
                        0 => chunk[from..]
                            .iter()
                            .position(|&byte| self.ends_field[usize::from(byte)])?,
                        _ => memchr::memchr3(b'"', b'\n', b'\r', &chunk[from..])?,
                    };
                if nth > self.columns.puzzle
                    && self.looks_for_solutions()
                    && self.may_be_solution(&chunk[from..at], len)
                {
                    return None;
                }
            }
            if quotes == 1 && *chunk.get(at)? != b'"' {
                return None;
            }
            let end = at + quotes;
            at = skip_spaces(end);
            match *chunk.get(at)? {
                b'\n' => break,
                b'\r' if chunk.get(at + 1) == Some(&b'\n') => {
                    at += 1;
                    break;
                }
                b'\r' => break,
                byte if self.ends_field[usize::from(byte)] => at = skip_spaces(at + 1),
                _ if at > end && self.delimiter == Delimiter::Any => {}
                _ => return None,
            }
        }
        Some(Line { whole: start..at + 1, ..line })
    }
}
