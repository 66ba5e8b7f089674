//! Passages: the runs that belong together, as a board, a part of one or a list of placements.

use std::mem::{discriminant, take};
use std::ops::Range;

use bstr::ByteSlice;

use crate::answer::cell::ReplyCell;
use crate::answer::rows::{fill_a_board, sparse_grid, tidy};
use crate::answer::run::{Gap, MOST_CELLS, ReplyLine, Run};
use crate::answer::target::Target;
use crate::base::bytes::count;
use crate::base::lines::lines_backwards;

pub(super) struct Passage {
    pub runs: Vec<Run>,
    /// Whether it is a board, row by row.
    pub is_whole: bool,
    /// Whether no word and no cell follows its last line in its section.
    pub is_last: bool,
}

impl Passage {
    pub fn cells(&self) -> impl Iterator<Item = &ReplyCell> + Clone {
        self.runs.iter().flat_map(|run| &run.cells)
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(Run::len).sum()
    }

    pub fn is_placements(&self) -> bool {
        self.runs[0].is_placement()
    }

    pub fn is_cued(&self) -> bool {
        self.runs.iter().any(|run| run.is_cued)
    }

    pub fn is_fix(&self) -> bool {
        self.runs.iter().any(|run| run.is_fix)
    }

    /// Whether anything says that it may be a self-check: a cue, or words beside each of its rows.
    pub fn is_announced(&self) -> bool {
        self.is_cued() || (self.runs.len() > 1 && !self.runs.iter().any(Run::is_wordless))
    }
}

/// The text has more cells than are looked at.
pub(super) struct TooLong;

/// The passages of a part of a reply, from last to first. It reads a paragraph at a time.
pub(super) struct Passages<'a> {
    text: &'a [u8],
    unread: Range<usize>,
    target: &'a Target<'a>,
    /// The rest of the latest paragraph.
    ready: Vec<Passage>,
    is_at_end: bool,
}

impl<'a> Passages<'a> {
    pub fn new(text: &'a [u8], unread: Range<usize>, target: &'a Target) -> Self {
        Self { text, unread, target, ready: Vec::new(), is_at_end: true }
    }

    /// Reads back as far as the next line of prose.
    fn read_paragraph(&mut self) -> Result<(), TooLong> {
        let Range { start: offset, end } = self.unread;
        let (mut runs, mut cells, mut start) = (Vec::<Run>::new(), 0, end);
        let (mut is_cued, mut is_fix) = (false, false);
        for (at, text) in lines_backwards(&self.text[offset..end]) {
            self.unread.end = offset + at;
            let line = ReplyLine::of(text, offset + at, self.target).ok_or(TooLong)?;
            if let Some(below) = runs.last_mut().filter(|_| line.runs.is_empty()) {
                below.gap = Gap::Wide;
            }
            if line.runs.is_empty() && line.words > 0 {
                // "After a check, the valid grid is:" gives an answer.
                let gives_answer =
                    text.trim_end_with(|end| !end.is_alphanumeric()).ends_with(b" is");
                (is_cued, is_fix) = (line.has_cue && !line.has_fix && !gives_answer, line.has_fix);
                break;
            }
            cells += line.runs.iter().map(|run| run.len().max(1)).sum::<usize>();
            (cells <= MOST_CELLS).then_some(()).ok_or(TooLong)?;
            runs.extend(line.runs.into_iter().rev());
            start = offset + at;
        }
        runs.reverse();
        for run in &mut runs {
            (is_cued, is_fix) = (is_cued || run.is_cued, is_fix || run.is_fix);
            (run.is_cued, run.is_fix) = (is_cued, is_fix);
        }
        runs.retain(|run| run.is_fix || !run.is_weighed);
        if let Some(first) = runs.first_mut() {
            first.gap = Gap::Prose;
        }
        tidy(&mut runs, self.target.side);
        self.ready = passages(runs, self.target);
        if !self.ready.is_empty()
            && !self.ready.iter().any(|passage| passage.is_whole || passage.is_placements())
            && let Some(grid) = sparse_grid(&self.text[start..end], start, self.target)
        {
            self.ready = vec![Passage { runs: vec![grid], is_whole: true, is_last: false }];
        }
        if take(&mut self.is_at_end)
            && let Some(last) = self.ready.last_mut()
        {
            last.is_last = true;
            last.is_whole &= !is_open_list(&self.text[start..end]);
        }
        Ok(())
    }
}

impl Iterator for Passages<'_> {
    type Item = Result<Passage, TooLong>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.unread.is_empty() {
            if let Err(too_long) = self.read_paragraph() {
                return Some(Err(too_long));
            }
        }
        self.ready.pop().map(Ok)
    }
}

/// Whether `text` is cut off in a list of lists, which may have had more to come.
fn is_open_list(text: &[u8]) -> bool {
    text.contains_str("[[") && count(text, |byte| byte == b'[') > count(text, |byte| byte == b']')
}

/// The passages of one paragraph.
fn passages(runs: Vec<Run>, target: &Target) -> Vec<Passage> {
    let ends = part_ends(&runs, target);
    let (mut lengths, mut start, mut nth) = (Vec::new(), 0, 0);
    while nth < ends.len() {
        // The bands of a board may be set apart, and its first row may follow a heading.
        let mut ahead = ends[nth..].iter().take(target.side);
        let whole = ahead.position(|&end| is_whole(&runs[start..end], target.side));
        nth += whole.unwrap_or(0);
        lengths.push((ends[nth] - start, whole.is_some()));
        (start, nth) = (ends[nth], nth + 1);
    }
    let mut runs = runs.into_iter();
    let passage = |(len, is_whole)| Passage {
        runs: runs.by_ref().take(len).collect(),
        is_whole,
        is_last: false,
    };
    lengths.into_iter().map(passage).collect()
}

fn is_whole(runs: &[Run], side: usize) -> bool {
    runs.len() <= side
        && runs.iter().all(|run| run.len().is_multiple_of(side))
        && fill_a_board(runs, side)
}

/// Where `runs` change in how they are written, are set apart, or have filled a board.
fn part_ends(runs: &[Run], target: &Target) -> Vec<usize> {
    let style = |run: &Run| (run.label.as_ref().map(discriminant), run.lead);
    let (mut ends, mut cells) = (Vec::new(), 0);
    for (end, run) in (1..).zip(runs) {
        cells += run.len();
        let goes_on = runs.get(end).is_some_and(|next| {
            if run.is_placement() || next.is_placement() {
                return run.is_placement() == next.is_placement()
                    && run.is_listed() == next.is_listed();
            }
            let is_alike = next.gap == Gap::NextLine && style(run) == style(next);
            (is_alike || next.gap == Gap::SameLine)
                && cells != target.cells()
                && run.len().max(next.len()) + target.side <= target.cells()
        });
        if !goes_on {
            ends.push(end);
            cells = 0;
        }
    }
    ends
}
