//! The evidence that takes more searching, as fields and in words.

use serde::Serialize;
use sudoku_check::{Board, Cell, Explanation, Solver};
use sudoku_check_formats::Written;

use crate::report::fields::{Notation, NotedCell};

/// More suggestions than this are no help.
const FIXES_SHOWN: usize = 3;

/// A value in a cell.
#[derive(Serialize)]
pub(crate) struct Clue {
    cell: NotedCell,
    value: u8,
}

impl Clue {
    pub fn new((cell, value): (Cell, u8), notation: Notation) -> Self {
        Self { cell: NotedCell(cell, notation), value }
    }
}

/// The fields of an [`Explanation`]. Each is null if the budget ran out first.
#[derive(Serialize)]
pub(crate) struct Why {
    conflict: Option<Vec<NotedCell>>,
    pub suspects: Option<Vec<NotedCell>>,
    fixes: Option<Vec<Clue>>,
}

impl Why {
    pub fn new(why: &Explanation, notation: Notation) -> Self {
        let clues = |fixes: &Vec<_>| fixes.iter().map(|&fix| Clue::new(fix, notation)).collect();
        Self {
            conflict: why.conflict.as_deref().map(|cells| noted(cells, notation)),
            suspects: why.suspects.as_deref().map(|cells| noted(cells, notation)),
            fixes: why.fixes.as_ref().map(clues),
        }
    }
}

pub(crate) fn noted(cells: &[Cell], notation: Notation) -> Vec<NotedCell> {
    cells.iter().map(|&cell| NotedCell(cell, notation)).collect()
}

/// The wrong entries of `board`. `None` if the puzzle has no solution, or the budget runs out.
pub(crate) fn mistakes(solver: &Solver, puzzle: &Board, board: &Board) -> Option<Vec<Cell>> {
    solver.mistakes(puzzle, board).ok().flatten()
}

pub(crate) fn names(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ")
}

/// What is known of the suspects and of the conflict, in a sentence each.
pub(crate) fn notes(why: &Explanation) -> Vec<String> {
    let suspects = match why.suspects.as_deref() {
        _ if why.conflict.as_ref().is_some_and(Vec::is_empty) => {
            return vec!["the rules have no solution, whatever the clues".into()];
        }
        None => return vec!["the search for suspects ran out of budget".into()],
        Some([]) => "no suspects: more than one clue must go for there to be a solution".into(),
        Some([cell]) => format!("the suspect is {cell}: without that clue there is a solution"),
        Some(cells) => {
            format!("without any one of these suspects there is a solution: {}", names(cells))
        }
    };
    let conflict = match &why.conflict {
        Some(cells) => format!("these clues conflict, and none is to spare: {}", names(cells)),
        None => "the search for a minimal conflict ran out of budget".into(),
    };
    vec![suspects, conflict]
}

/// The changes that would make `puzzle` unique, if any would.
pub(crate) fn suggestion(why: &Explanation, puzzle: &Written) -> Option<String> {
    let fixes = why.fixes.as_ref().filter(|fixes| !fixes.is_empty())?;
    let change = |&(cell, value): &(Cell, u8)| {
        let clue = puzzle.symbol(puzzle.get(cell).unwrap_or_default());
        format!("{cell} from {clue} to {}", puzzle.symbol(value))
    };
    let changes: Vec<_> = fixes.iter().take(FIXES_SHOWN).map(change).collect();
    let more = match fixes.len().saturating_sub(FIXES_SHOWN) {
        0 => String::new(),
        more => format!(", or make one of {more} more changes"),
    };
    Some(format!("for one solution, change {}{more}", changes.join(", or ")))
}
