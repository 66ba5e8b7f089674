//! The plain way through a table, a line at a time.

use std::ops::Range;

use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::lines::{count_line_ends, lines};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::value::Value;
use crate::fpuzzles::link::{Link, is_link};
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::ruled::split_hash_comment;
use crate::grid::scanner::Scanner;
use crate::read::rows::empty_row;
use crate::read::table::fields::{trimmed, values};
use crate::read::table::shape::{LineKind, TextTable};
use crate::records::fields::{Fields, Spare, puzzles_alone};
use crate::records::other_columns::other_columns;
use crate::records::output::Output;
use crate::records::own_rules::{OwnRules, is_region_map};
use crate::records::text::{Pieces, pass_over};
use crate::scan::sink::Sink;

/// So many empty rows at the end of a chunk are a spreadsheet's padding, which goes on in the next.
const PADDING_ROWS: u64 = 64;

/// Whole records of a table.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'c> {
    pub bytes: &'c [u8],
    pub is_last: bool,
}

impl TextTable {
    /// Reads the lines that start within `range`, and returns where it got to. Text is read to its
    /// end.
    pub(super) fn read_plainly(&self, chunk: Chunk, range: Range<usize>, sink: &mut Sink) -> usize {
        let (options, mut at) = (sink.options, range.start);
        while at < range.end {
            let (rest, pos) = (&chunk.bytes[at..], Pos { line: sink.lines + 1, column: 1 });
            let (len, mut next) = self.delimiter.first_record(rest, false).unwrap_or_default();
            let line = &rest[..len];
            // A board alone on its line needs none of the care below.
            if let Some(board) = self
                .may_be_bare()
                .then(|| RawBoard::digits(line, pos, self.columns.size, options))
                .flatten()
            {
                sink.digits(board);
                (sink.lines, at) = (pos.line, at + next);
                continue;
            }
            let row = self.row(line, pos);
            sink.turn_to(line, pos);
            match self.kind(line, &row, options) {
                LineKind::Record => self.record(line, row, pos, sink),
                LineKind::Void => next = self.void(Chunk { bytes: rest, ..chunk }, pos, sink),
                LineKind::OtherHeader => {
                    let hint = Hint::action("check the two tables as two files");
                    sink.refuse(
                        Fault::unsettled(pos, "a table with other columns starts here")
                            .with_hint(hint),
                    );
                }
                LineKind::Text => {
                    next += self.leading(&rest[next..], LineKind::Text, options);
                    sink.turn_to(&rest[..next], pos);
                    let expect = self.columns.expect(options);
                    let any_size = Expect { size: options.known_size(), ..expect };
                    let scanner =
                        Scanner::new(pos, any_size).with_line_size(self.columns.size).within_list();
                    Pieces::new(any_size, false).among_links(self.has_links).read(
                        scanner,
                        &rest[..next],
                        sink,
                    );
                }
            }
            sink.lines += count_line_ends(&rest[..next]);
            at += next;
        }
        at
    }

    /// The length of the lines of one `kind` that start `text`.
    pub(super) fn leading(&self, text: &[u8], kind: LineKind, options: &Options) -> usize {
        let mut at = 0;
        while let Some((len, next @ 1..)) = self.delimiter.first_record(&text[at..], false)
            && let line = &text[at..at + len]
            && self.kind(line, &self.row(line, Pos::START), options) == kind
        {
            at += next;
        }
        at
    }

    /// Reads the empty rows that start `chunk`, and returns their length. At the end they are
    /// padding.
    fn void(&self, chunk: Chunk, pos: Pos, sink: &mut Sink) -> usize {
        let (voids, rest) =
            chunk.bytes.split_at(self.leading(chunk.bytes, LineKind::Void, sink.options));
        let is_at_end = self.leading(rest, LineKind::Text, sink.options) == rest.len();
        if !(is_at_end && (chunk.is_last || count_line_ends(voids) >= PADDING_ROWS)) {
            for line in (pos.line..).take(lines(voids).count()) {
                sink.record(Err(empty_row(Pos { line, ..pos })));
            }
        }
        voids.len()
    }

    fn record<'l>(&self, line: &'l [u8], mut row: Vec<Value<'l>>, pos: Pos, sink: &mut Sink) {
        if self.looks_for_solutions() && self.columns.puzzle < row.len() {
            return self.record_with_no_names(line, &row, pos, sink);
        }
        // Past the last column, delimiters may be those of a board.
        let width = self.columns.width();
        if self.columns.cell_columns.is_none()
            && let Some(past) = self.delimiter.fields(line).nth(width).filter(|_| row.len() > width)
        {
            row.truncate(width);
            row.extend(values(line, [trimmed(line, past.start..line.len())], pos));
        }
        self.columns.read(&row, pos, None, sink.options, sink);
    }

    fn record_with_no_names(&self, line: &[u8], row: &[Value], pos: Pos, sink: &mut Sink) {
        let (options, puzzle) = (sink.options, &row[self.columns.puzzle]);
        let (expect, text) = (self.columns.expect(options), puzzle.as_text().unwrap_or_default());
        let linked =
            Link::of(text).map(|link| link.read(puzzle.pos, options).map(|board| board.size));
        let linked = match linked.transpose() {
            Ok(size) => size,
            Err(fault) => return sink.record(Err(fault)),
        };
        let cells = linked.or(self.columns.size).map_or(text.len(), |size| size * size);
        let mut fields = self.delimiter.fields(line).zip(row).skip(self.columns.puzzle);
        let mut taken: Vec<_> = fields.next().map(|(range, _)| range).into_iter().collect();
        let (after, comment) = split_hash_comment(&line[taken[0].end..]);
        let end = taken[0].end + after.len();
        pass_over(comment.unwrap_or_default(), expect, sink);
        let (mut solution, mut rules) = (None, OwnRules::default());
        comment.into_iter().for_each(|comment| rules.add_remark(comment, pos));
        for (range, field) in fields.take_while(|(range, _)| range.end <= end) {
            let text = &line[range.clone()];
            if is_region_map(text, cells, options) && !rules.has_regions() {
                rules.set_regions(text, field.pos);
            } else if solution.is_none()
                && may_be_solution(text, cells)
                && !is_link(field)
                && likeness(field, expect.beside(cells.isqrt())) > Likeness::Other
            {
                solution = Some(field);
            } else {
                continue;
            }
            taken.push(range);
        }
        // Where other lines have a solution, this one may end early, but may not have lost it.
        let is_full =
            linked.is_none() && !text.iter().any(|&byte| byte == b'0' || byte == self.blank);
        if solution.is_none() && self.solution_field.is_some_and(|nth| is_full || nth < row.len()) {
            let fault =
                Fault::new(puzzle.pos, "expected a puzzle and its solution, found one board");
            return sink.record(Err(fault.with_hint((!is_full).then(puzzles_alone))));
        }
        let label = Some(&line[..taken[0].start]).filter(|label| !label.is_empty()).or(comment);
        label.into_iter().for_each(|label| sink.line_above(label, pos));
        let starts = [0].into_iter().chain(taken.iter().map(|range| range.end));
        let gaps = starts.zip(taken.iter().map(|range| range.start).chain([end]));
        let gaps = gaps.map(|(start, end)| trimmed(line, start..end)).filter(|gap| !gap.is_empty());
        let gaps: Vec<_> = values(line, gaps, pos).collect();
        let spare: Vec<_> = gaps.iter().map(|value| Spare { name: Some(b""), value }).collect();
        let others = self.delimiter.fields(line).zip(row).enumerate();
        let others = others.filter(|(_, (range, _))| range.end <= end && !taken.contains(range));
        let columns =
            &other_columns(others.map(|(nth, (_, value))| (nth, &b""[..], value)), options);
        let alphabet = self.columns.alphabet;
        Fields {
            solution,
            spare: &spare,
            columns,
            rules: Some(&rules),
            alphabet,
            ..Fields::of(puzzle)
        }
        .hand_on(expect, sink);
    }
}

/// A quick test that every solution passes, whole or damaged, where boards have so many `cells`.
#[inline]
pub(super) fn may_be_solution(field: &[u8], cells: usize) -> bool {
    field.len() * 2 > cells
        || matches!(field, [.., b'E' | b'e', b'+', _, _] | [.., b'E' | b'e', b'+', _, _, _])
}
