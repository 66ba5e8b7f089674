//! The template of a board in text, with the lines that part it from the next.

use std::ops::Range;

use crate::base::limits::CLASSIC_CELLS;
use crate::base::lines::{first_line, whole_lines};
use crate::base::place::Pos;
use crate::base::record::Content;
use crate::grid::expect::Expect;
use crate::grid::scanner::Scanner;
use crate::grid::words::{Word, Words};
use crate::records::text::Pieces;
use crate::scan::exemplar::{Exemplar, LONGEST_EXEMPLAR, Probe};
use crate::scan::template::{Hole, Template};

/// The template of the first whole record in `text`, as `scanner` would read it.
pub(super) fn learn(text: &[u8], scanner: &Scanner, expect: Expect) -> Option<Template> {
    let read = |text, probe: &mut Probe| {
        Pieces::new(expect, false).read(scanner.fork(Pos::START), text, probe)
    };
    let sample = &text[..whole_lines(&text[..text.len().min(LONGEST_EXEMPLAR)])];
    let line_of =
        |record: &Option<Content>| Some(record.as_ref()?.puzzle.places.of(0).line as usize - 1);
    let records = Probe::of(expect.options, |probe| read(sample, probe)).records;
    let (first, next) =
        records.windows(2).find_map(|two| line_of(&two[0]).zip(line_of(&two[1])))?;
    let sample_lines = lines(sample);
    let text = &sample[sample_lines.get(first)?.start..sample_lines.get(next)?.start];
    let exemplar = Exemplar::new(text, expect.options, |probe| read(text, probe))?;

    let lines = lines(text);
    let has_cells =
        |line: &Range<usize>| exemplar.cells.iter().any(|(cell, _)| line.contains(&cell.start));
    let (inside, after) = lines.split_at(lines.iter().rposition(has_cells)? + 1);
    let is_empty = |line: &Range<usize>| text[line.clone()].trim_ascii().is_empty();
    let is_title = |line: &&Range<usize>| {
        Words::of(&text[(*line).clone()], Pos::START, expect.options)
            .words
            .iter()
            .any(Word::is_text)
    };
    // Rows that follow must be no part of the board, so its end must show more than its bands do.
    let ends_clearly = (inside.len() == 1 && exemplar.cells.len() >= CLASSIC_CELLS)
        || (!after.is_empty() && inside.iter().all(has_cells))
        || (!inside.iter().any(is_empty)
            && after.iter().any(|line| is_empty(line) || is_title(&line)));
    let number = |title: &Range<usize>| {
        let is_start = |&at: &usize| text[at].is_ascii_digit() && !text[at - 1].is_ascii_digit();
        let mut starts = title.clone().filter(is_start);
        starts.next().filter(|_| starts.next().is_none()).map(|start| (start, Hole::Count))
    };
    let numbers: Vec<_> = after.iter().filter(is_title).filter_map(number).collect();
    ends_clearly.then(|| exemplar.template(numbers, None)).flatten()
}

/// Each line of `text`, with its line end.
fn lines(text: &[u8]) -> Vec<Range<usize>> {
    let line =
        |start: usize| (start < text.len()).then(|| start..start + first_line(&text[start..]).1);
    std::iter::successors(line(0), |above| line(above.end)).collect()
}
