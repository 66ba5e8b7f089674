//! An answer as a list of placements: `r1c3=5`.

use crate::answer::label::Label;
use crate::answer::run::{ReplyCell, Run};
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
        placed.cloned().unwrap_or_else(|| ReplyCell { symbol: clue(value), at })
    };
    Some(placed.into_iter().zip(puzzle.values()).map(cell).collect())
}
