//! Chooses the answer in a model's reply: the reasoning is taken away, then the restated puzzle, and
//! what is left must commit to one board.

use std::ops::Range;

use crate::answer::cell::ReplyCell;
use crate::answer::leftover::retracts;
use crate::answer::passage::{Passage, Passages, TooLong};
use crate::answer::run::MOST_CELLS;
use crate::answer::tags::{Section, blocks, sections};
use crate::answer::target::Target;
use crate::answer::{block, placements};
use crate::base::extract::{Extract, Found};
use crate::base::marks::{self, Mark};

/// Rows, columns, boxes and sorted values: the self-checks that can each pass for a board.
const MOST_CHECKS: usize = 4;
/// Columns or boxes that are read as rows keep so many clues only by a freak.
const TELLING_CLUES: usize = 12;

/// The cells of the answer in `text`, and where they are.
pub(super) fn answer(text: &[u8], target: &Target) -> Option<(Vec<ReplyCell>, Found)> {
    let extract = target.options.extract;
    let read = || sections(text).filter(|section| !section.is_thought || extract == Extract::Last);
    let mut puzzle = None;
    for Section { range, is_thought } in read() {
        for block in
            blocks(text, range).filter(|it| !block::is_mention(text, it, is_thought, target))
        {
            (block.is_closed || extract != Extract::Tagged).then_some(())?;
            let cells = block::cells(text, block.range.clone(), target)?;
            let found = if is_thought { Found::Reasoning } else { Found::Tag };
            if !target.is_puzzle(&cells) {
                let after = read().take_while(|it| it.range.end >= block.range.end);
                let after = after.map(|it| it.range.start.max(block.range.end)..it.range.end);
                return stands(&cells, text, after, target).then_some((cells, found));
            }
            puzzle.get_or_insert((cells, found));
        }
    }
    (extract != Extract::Tagged).then(|| in_text(text, read(), target)).flatten().or(puzzle)
}

/// Whether nothing in the parts of `text` that come `after` a block takes its `cells` back.
fn stands(
    cells: &[ReplyCell],
    text: &[u8],
    after: impl Iterator<Item = Range<usize>>,
    target: &Target,
) -> bool {
    let (mut later, mut count) = (Vec::new(), 0);
    for passage in after.flat_map(|range| Passages::new(text, range, target)) {
        count += passage.as_ref().map_or(usize::MAX - count, Passage::len);
        if count > MOST_CELLS {
            return false;
        }
        later.extend(passage.ok().filter(|passage| !target.is_puzzle(passage.cells())));
    }
    !retracts(cells, &later, target)
}

/// The last board in `sections`, or the one before it that it only checks.
fn in_text(
    text: &[u8],
    sections: impl Iterator<Item = Section>,
    target: &Target,
) -> Option<(Vec<ReplyCell>, Found)> {
    let passages = sections.flat_map(|Section { range, is_thought }| {
        Passages::new(text, range, target)
            .map(move |passage| Ok::<_, TooLong>((passage?, is_thought)))
    });
    let (mut later, mut count, mut boards) = (Vec::new(), 0, 0);
    let mut answer: Option<(Vec<ReplyCell>, Found)> = None;
    let mut puzzle = None;
    for (passage, is_thought) in passages.map_while(Result::ok) {
        let found = || match is_thought {
            true => Found::Reasoning,
            false if is_alone(text, &passage) => Found::Field,
            false => Found::Text,
        };
        // It is the answer only if the reply has nothing else to give.
        if target.is_puzzle(passage.cells()) {
            let is_last = puzzle.is_none() && later.is_empty();
            puzzle = puzzle.or(is_last.then(|| (passage.cells().cloned().collect(), found())));
            continue;
        }
        if let Some(cells) = board_of(&passage, later.is_empty(), target) {
            let value = |cell: &ReplyCell| target.value(&cell.symbol);
            let is_same = |(known, _): &(Vec<ReplyCell>, _)| {
                known.iter().map(value).eq(cells.iter().map(value))
            };
            let is_final = boards == MOST_CHECKS || !may_be_check(&passage, target);
            if !answer.as_ref().is_some_and(is_same) && !retracts(&cells, &later, target) {
                answer = Some((cells, found()));
            }
            if is_final {
                break;
            }
            boards += 1;
        }
        count += passage.len();
        if count > MOST_CELLS {
            break;
        }
        later.push(passage);
    }
    answer.or(puzzle)
}

/// The board that `passage` gives. Placements give one only where the reply ends with them.
fn board_of(passage: &Passage, is_last: bool, target: &Target) -> Option<Vec<ReplyCell>> {
    if passage.is_whole {
        return Some(passage.cells().cloned().collect());
    }
    let ends_reply =
        is_last && passage.is_last && passage.is_placements() && passage.runs[0].is_listed();
    ends_reply.then(|| placements::play(&passage.runs, target)).flatten()
}

/// Whether `passage` could restate an earlier board, so that the search has to go on.
fn may_be_check(passage: &Passage, target: &Target) -> bool {
    let clues = || target.clues().zip(passage.cells()).filter(|&(clue, _)| clue != 0);
    let keeps_clues = || {
        clues().count() >= TELLING_CLUES
            && clues().all(|(clue, cell)| clue == target.value(&cell.symbol))
    };
    passage.is_placements() || (passage.is_announced() && !keeps_clues())
}

/// Whether `text` is the board `passage` and nothing else.
fn is_alone(text: &[u8], passage: &Passage) -> bool {
    let is_frame = |symbol| {
        let mark = Mark::of(symbol);
        symbol != '`' && (mark.is_gap() || matches!(mark, Mark::Stroke | Mark::Blank))
    };
    let (first, last) =
        (passage.runs[0].cells[0].at, passage.cells().last().map_or(0, |cell| cell.at));
    passage.is_last
        && passage.runs.iter().all(|run| run.is_wordless() && run.label.is_none())
        && marks::chars(&text[..first]).all(is_frame)
        && !text[last..].contains(&b'<')
}
