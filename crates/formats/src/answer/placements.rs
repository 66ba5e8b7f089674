//! An answer as a list of placements: `r1c3=5`.

use crate::answer::cell::ReplyCell;
use crate::answer::label::Label;
use crate::answer::run::Run;
use crate::answer::target::Target;
use crate::base::symbol::Symbol;

/// The index of the cell that `run` places a value in, where rows and columns count from `first`.
pub(super) fn index(run: &Run, first: usize, side: usize) -> Option<usize> {
    let Label::Cell { row, column } = run.label? else { return None };
    let (row, column) = (row.checked_sub(first)?, column.checked_sub(first)?);
    (row < side && column < side).then_some(row * side + column)
}

pub(super) fn counts_from_zero(run: &Run) -> bool {
    matches!(run.label, Some(Label::Cell { row: 0, .. } | Label::Cell { column: 0, .. }))
}

/// The puzzle with `runs` played onto it. `None` if they give one cell two values.
pub(super) fn play(runs: &[Run], target: &Target) -> Option<Vec<ReplyCell>> {
    let (puzzle, at) = (target.puzzle, runs.first()?.cells.first()?.at);
    let mut placed = vec![None; target.cells()];
    for run in runs {
        let cell = run.cells.first()?;
        let first: &ReplyCell = placed[index(run, 1, target.side)?].get_or_insert(cell);
        (first.symbol == cell.symbol).then_some(())?;
    }
    let clue = |value| match value {
        0 => Symbol::Empty,
        _ => Symbol::of_word(target.alphabet.symbol(value).to_string()),
    };
    let cell = |(placed, &value): (Option<&ReplyCell>, _)| {
        placed.cloned().unwrap_or_else(|| ReplyCell { symbol: clue(value), at, is_untouched: true })
    };
    Some(placed.into_iter().zip(puzzle.values()).map(cell).collect())
}

/// The board after some `turns`, which come from last to first, each with any board that it gives.
/// Placements are played in order, onto the puzzle or the latest whole board.
pub(super) fn play_turns(
    mut turns: impl Iterator<Item = Option<Vec<ReplyCell>>>,
) -> Option<Vec<ReplyCell>> {
    let is_played = |cells: &Vec<ReplyCell>| cells.iter().any(|cell| cell.is_untouched);
    // A whole board is an answer only in the last turn.
    let mut board = turns.next()?.or_else(|| turns.find_map(|turn| turn).filter(is_played))?;
    while is_played(&board)
        && let Some(earlier) = turns.find_map(|turn| turn)
    {
        let cells = board.iter_mut().zip(earlier);
        cells.filter(|(cell, _)| cell.is_untouched).for_each(|(cell, earlier)| *cell = earlier);
    }
    Some(board)
}
