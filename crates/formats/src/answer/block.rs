//! What an `<answer>` block holds.

use std::ops::Range;

use crate::answer::cell::ReplyCell;
use crate::answer::label::Label;
use crate::answer::passage::Passages;
use crate::answer::placements::play;
use crate::answer::rows::{fill_a_board, sparse_grid, tidy};
use crate::answer::run::{Gap, Lead, MOST_CELLS, ReplyLine, Run};
use crate::answer::tags::Block;
use crate::answer::target::Target;
use crate::answer::token::{Token, tokens};
use crate::base::lines::{lines, lines_backwards};

/// Whether the tag of `block` is only spoken of.
pub(super) fn is_mention(text: &[u8], block: &Block, is_thought: bool, target: &Target) -> bool {
    /// Room for the tag, and for the marks of a heading before it.
    const LEAD_BYTES: usize = 40;
    let before =
        lines_backwards(&text[block.range.start.saturating_sub(LEAD_BYTES)..block.range.start])
            .next()
            .map_or(&[][..], |line| line.1);
    let starts_line =
        before.iter().filter(|byte| byte.is_ascii_alphabetic()).count() <= "answer".len();
    let text = &text[block.range.clone()];
    let has_cells = || {
        let mut lines = lines(text).map(|line| ReplyLine::of(line, 0, target));
        lines.any(|line| line.is_none_or(|line| line.runs.iter().any(Run::has_value)))
    };
    // As in "I will use <answer> tags."
    let is_in_sentence = || {
        let line = lines(text).next().unwrap_or_default();
        let first = tokens(line, target).next();
        !starts_line
            && matches!(first, Some((at @ 1.., Token::Word(_))) if line[at].is_ascii_lowercase())
    };
    if block.is_closed { is_thought && !has_cells() } else { is_in_sentence() || !has_cells() }
}

/// Whether `text` has the puzzle, and no other cells.
fn is_puzzle(text: &[u8], target: &Target) -> bool {
    Passages::new(text, 0..text.len(), target)
        .all(|it| it.is_ok_and(|it| target.is_puzzle(it.cells())))
}

/// The cells of the block at `range`: exactly a board's, however they are grouped, or placements.
///
/// Words may introduce them. Any among or after them could hedge.
pub(super) fn cells(text: &[u8], range: Range<usize>, target: &Target) -> Option<Vec<ReplyCell>> {
    let (offset, whole) = (range.start, &text[range]);
    let (mut runs, mut cells, mut has_words) = (Vec::<Run>::with_capacity(target.side), 0, false);
    for (at, text) in lines_backwards(whole) {
        let mut line = ReplyLine::of(text, offset + at, target)?;
        // Words before a colon and a row are its label, in any language.
        if let ([row], Lead::Heading) = (&mut line.runs[..], line.lead)
            && row.len() == target.side
            && !row.has_remark
        {
            row.label = row.label.or(line.lead_number.map(Label::Item));
            (line.words, line.has_numbers) = (0, false);
        }
        cells += line.runs.iter().map(|run| run.len().max(1)).sum::<usize>();
        // The puzzle may stand below the answer, or above the words that introduce that.
        if !line.runs.is_empty() && target.is_puzzle(runs.iter().rev().flat_map(|run| &run.cells)) {
            (runs, has_words) = (Vec::new(), false);
        }
        if has_words && !line.runs.is_empty() && is_puzzle(&whole[..at + text.len()], target) {
            break;
        }
        let is_comment = match line.runs.first() {
            Some(run) => has_words || run.has_remark,
            None => runs.is_empty() && line.words > 0,
        };
        if is_comment || line.has_numbers || cells > MOST_CELLS {
            return None;
        }
        if let Some(below) = runs.last_mut().filter(|_| line.runs.is_empty()) {
            below.gap = Gap::Wide;
        }
        has_words |= line.words > 0;
        runs.extend(line.runs.into_iter().rev());
    }
    runs.reverse();
    if runs.iter().any(Run::is_placement) {
        runs.retain(|run| run.len() > 0);
        return play(&runs, target);
    }
    tidy(&mut runs, target.side);
    if !fill_a_board(&runs, target.side) {
        return sparse_grid(whole, offset, target).map(|grid| grid.cells);
    }
    let mut cells = Vec::with_capacity(target.cells());
    runs.iter_mut().for_each(|run| cells.append(&mut run.cells));
    Some(cells)
}
