//! Chooses the answer in a model's reply.

use crate::answer::leftover::{is_echo, retracts};
use crate::answer::passage::{Passage, Passages, TooLong};
use crate::answer::run::{MOST_CELLS, ReplyCell};
use crate::answer::tags::{Block, Section, blocks, sections};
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
    let is_read = |section: &Section| !section.is_thought || extract != Extract::Final;
    let last_block = sections(text).filter(is_read).find_map(|Section { range, is_thought }| {
        let block = blocks(text, range).find(|it| !block::is_mention(text, it, is_thought, target));
        Some((block?, if is_thought { Found::Reasoning } else { Found::Tag }))
    });
    match last_block {
        Some((block, found)) if block.is_closed || extract != Extract::Tagged => {
            Some((in_block(text, block, target)?, found))
        }
        None if extract != Extract::Tagged => in_text(text, sections(text).filter(is_read), target),
        _ => None,
    }
}

fn in_block(text: &[u8], Block { range, .. }: Block, target: &Target) -> Option<Vec<ReplyCell>> {
    let cells = block::cells(text, range.clone(), target)?;
    let (mut later, mut count) = (Vec::new(), 0);
    for passage in Passages::new(text, range.end..text.len(), target) {
        let passage = passage.ok()?;
        count += passage.len();
        (count <= MOST_CELLS).then_some(())?;
        later.extend(Some(passage).filter(|passage| !is_echo(passage, target)));
    }
    (!retracts(&cells, &later, target)).then_some(cells)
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
    for (passage, is_thought) in passages.map_while(Result::ok) {
        if let Some(cells) = board_of(&passage, later.is_empty(), target) {
            let value = |cell: &ReplyCell| target.value(&cell.symbol);
            let is_same = |(known, _): &(Vec<ReplyCell>, _)| {
                known.iter().map(value).eq(cells.iter().map(value))
            };
            let is_final = boards == MOST_CHECKS || !may_be_check(&passage, target);
            if !answer.as_ref().is_some_and(is_same) && !retracts(&cells, &later, target) {
                let found = match is_thought {
                    true => Found::Reasoning,
                    false if is_alone(text, &passage) => Found::Field,
                    false => Found::Text,
                };
                answer = Some((cells, found));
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
    answer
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
    passage.is_placements()
        || (passage.is_announced() && (!keeps_clues() || is_echo(passage, target)))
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
