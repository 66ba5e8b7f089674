//! An answer as a list of placements: `r1c3=5`.

use crate::answer::run::{Cell, Run};
use crate::answer::sought::Sought;
use crate::answer::token::Label;
use crate::base::symbol::Symbol;

/// The index of the cell that `run` places a value in, if that is on the board.
pub(super) fn index(run: &Run, side: usize) -> Option<usize> {
    let Label::Cell { row, column } = run.label? else { return None };
    [row, column].iter().all(|nth| (1..=side).contains(nth)).then(|| (row - 1) * side + column - 1)
}

/// The puzzle with `runs` played onto it. `None` if they give one cell two values.
pub(super) fn play(runs: &[Run], sought: &Sought) -> Option<Vec<Cell>> {
    let (puzzle, at) = (sought.puzzle?, runs.first()?.cells.first()?.at);
    let mut placed = vec![None; sought.cells()];
    for run in runs {
        let cell = run.cells.first()?;
        let first: &Cell = placed[index(run, sought.side)?].get_or_insert(cell);
        (first.symbol == cell.symbol).then_some(())?;
    }
    let clue = |value| match value {
        0 => Symbol::Empty,
        _ => Symbol::of_word(sought.alphabet.symbol(value).to_string()),
    };
    let cell = |(placed, &value): (Option<&Cell>, _)| {
        placed.cloned().unwrap_or_else(|| Cell { symbol: clue(value), at })
    };
    Some(placed.into_iter().zip(puzzle.values()).map(cell).collect())
}
