//! The fast way through a table: the kernel passes most lines, and the rest are read in full.

use sudoku_check::{Batch, Encoding};

use super::Table;
use super::fields::Delimiter;
use crate::Error;
use crate::chunks::count_line_ends;
use crate::pipeline::Out;

/// One line. Its boards are empty unless the kernel alone can pass it.
struct Line<'a> {
    whole: &'a [u8],
    puzzle: &'a [u8],
    solution: &'a [u8],
}

impl Table {
    pub(super) fn screen(&self, chunk: &[u8], out: &mut Out) -> Result<(), Error> {
        let size = self.columns.size.filter(|&size| size <= 9 && out.options.has_default_symbols());
        let rules = size.and_then(|size| out.options.rules(size).ok());
        let Some((batch, len)) = rules.as_ref().and_then(|rules| {
            Some((out.screen(rules, Encoding::text(self.blank))?, rules.size().pow(2)))
        }) else {
            return self.read_in_full(chunk, out);
        };
        let mut rest = chunk;
        while !rest.is_empty() {
            rest = self.bare_lines(rest, len, batch, out)?;
            rest = self.lines_with_fields(rest, len, batch, out)?;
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
        out: &mut Out,
    ) -> Result<&'a [u8], Error> {
        if self.columns.puzzle > 0 || self.columns.roles.solution.is_some() || self.is_paired {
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
        out.merge(count, failures, |out, nth| {
            self.read_in_full(&chunk[nth * stride..][..stride], out)
        })?;
        Ok(&chunk[count * stride..])
    }

    /// Checks some lines of any form, and returns what follows them.
    fn lines_with_fields<'a>(
        &self,
        mut chunk: &'a [u8],
        len: usize,
        batch: Batch,
        out: &mut Out,
    ) -> Result<&'a [u8], Error> {
        let mut lines = Vec::new();
        while !chunk.is_empty() && lines.len() < 256 {
            let (end, next) = self.delimiter.first_record(chunk, false).unwrap_or_default();
            let (puzzle, solution) = self.boards_of(&chunk[..end], len).unwrap_or_default();
            lines.push(Line { whole: &chunk[..next], puzzle, solution });
            chunk = &chunk[next..];
            if lines.len() == 1
                && end != len
                && self.columns.puzzle == 0
                && matches!(chunk.get(len), Some(b'\n' | b'\r'))
            {
                // One odd line among bare ones.
                break;
            }
        }
        let has_pairs = self.is_paired || self.columns.roles.solution.is_some();
        let failures: Vec<_> = match has_pairs {
            true => {
                batch.pair_failures(lines.iter().map(|line| (line.puzzle, line.solution))).collect()
            }
            false => batch.failures(lines.iter().map(|line| line.puzzle)).collect(),
        };
        out.merge(lines.len(), failures, |out, nth| self.read_in_full(lines[nth].whole, out))?;
        Ok(chunk)
    }

    /// The puzzle and solution of `line`, if nothing else on it could bear on the verdict.
    #[inline]
    fn boards_of<'a>(&self, line: &'a [u8], len: usize) -> Option<(&'a [u8], &'a [u8])> {
        let (mut puzzle, mut solution) = (&line[..0], &line[..0]);
        let last = self.columns.puzzle.max(self.columns.roles.solution.unwrap_or(0));
        for (nth, range) in self.delimiter.fields(line).enumerate() {
            let (rest, field) = (line.len() - range.end, &line[range]);
            if nth == self.columns.puzzle {
                puzzle = field;
            } else if Some(nth) == self.columns.roles.solution {
                solution = field;
            } else if nth > last && self.looks_for_solutions() && self.may_be_solution(field, len) {
                if !self.is_paired || !solution.is_empty() {
                    return None;
                }
                solution = field;
            }
            if nth >= last && (!self.looks_for_solutions() || rest < super::SHORTEST_NUMBER) {
                break;
            }
        }
        // A quoted field may hold line ends, which must be counted.
        let is_one_line =
            self.delimiter == Delimiter::Any || !line.contains(&b'"') || count_line_ends(line) == 0;
        (is_one_line && !line.trim_ascii_start().starts_with(b"#") && !line.starts_with(b"//"))
            .then_some((puzzle, solution))
    }
}
