//! What people are told about a failing record, for a front end to lay out.

use sudoku_check::{Board, Cell, DeadEnd, Solutions};

use crate::base::place::Place;
use crate::base::record::Written;
use crate::report::fields::violations;
use crate::report::located::Located;

/// More sentences than this push the drawing off a screen.
const MESSAGES_PER_BOARD: usize = 8;

/// What is wrong with one board.
#[non_exhaustive]
pub struct Diagnostic<'a> {
    pub source: &'a str,
    pub messages: Vec<Message>,
    /// How many more messages there could have been.
    pub omitted: usize,
    pub drawing: Option<Drawing<'a>>,
}

/// A sentence that is safe to print, and where it points.
#[non_exhaustive]
pub struct Message {
    pub place: Place,
    pub text: String,
}

/// Boards to show side by side.
#[non_exhaustive]
pub struct Drawing<'a> {
    pub boards: &'a [Board],
    pub marked: Vec<Cell>,
    /// The board whose symbols to use.
    pub written: &'a Written,
}

impl<'a> Diagnostic<'a> {
    pub(super) fn new(at: Located<'a>, place: Place, text: String) -> Self {
        Self {
            source: at.source,
            messages: vec![Message { place, text }],
            omitted: 0,
            drawing: None,
        }
    }

    fn with_drawing(self, written: &'a Written, boards: &'a [Board], marked: Vec<Cell>) -> Self {
        Self { drawing: Some(Drawing { boards, marked, written }), ..self }
    }

    pub(super) fn malformed(at: Located<'a>) -> Option<Self> {
        let cause = at.record.puzzle().err()?;
        Some(Self::new(at, at.record.place_of_damage()?, format!("malformed: {cause}")))
    }

    /// A sentence for each violation, pointing at the cell that completes it.
    /// `board` is `written`, perhaps under other rules.
    pub(super) fn violations(
        at: Located<'a>,
        prefix: &str,
        written: &'a Written,
        board: &'a Board,
        puzzle: Option<&Board>,
    ) -> Option<Self> {
        let mut diagnostic =
            Self { source: at.source, messages: Vec::new(), omitted: 0, drawing: None };
        let mut marked = Vec::new();
        for violation in violations(board, puzzle) {
            marked.extend(violation.cells());
            match marked.last() {
                Some(&cell) if diagnostic.messages.len() < MESSAGES_PER_BOARD => {
                    let text = format!("{prefix}{}", violation.describe(|v| written.symbol(v)));
                    let place = at.record.place_of(written, cell);
                    diagnostic.messages.push(Message { place, text });
                }
                _ => diagnostic.omitted += 1,
            }
        }
        (!marked.is_empty()).then(|| diagnostic.with_drawing(written, alone(board), marked))
    }

    /// Says that `board` is not full, pointing at its first blank.
    pub(super) fn blanks(at: Located<'a>, prefix: &str, board: &Written) -> Option<Self> {
        let mut blanks = cells(board).filter(|&cell| board.get(cell) == Some(0));
        let first = blanks.next()?;
        let text =
            format!("{prefix}not solved: {}, from {first}", count(blanks.count() + 1, "blank"));
        Some(Self::new(at, at.record.place_of(board, first), text))
    }

    /// The evidence that a valid `puzzle` has no solution, or several.
    pub(super) fn search(
        at: Located<'a>,
        puzzle: &'a Written,
        search: &'a Solutions,
    ) -> Option<Self> {
        match search {
            Solutions::None => Some(Self::dead_end(at, puzzle)),
            Solutions::Multiple(both @ [one, another]) => {
                let differing: Vec<_> =
                    cells(puzzle).filter(|&cell| one.get(cell) != another.get(cell)).collect();
                let cells = count(differing.len(), "cell");
                let text = format!("more than one solution: these two differ in {cells}");
                Some(Self::new(at, at.record.place(), text).with_drawing(puzzle, both, differing))
            }
            Solutions::Unique(_) | Solutions::Undecided(_) => None,
        }
    }

    fn dead_end(at: Located<'a>, puzzle: &'a Written) -> Self {
        let Some(dead_end) = puzzle.dead_end() else {
            return Self::new(at, at.record.place(), "no solution".into());
        };
        let marked = match dead_end {
            DeadEnd::NoCandidate { cell } => vec![cell],
            DeadEnd::NoPlace { unit, .. } => {
                unit.cells().filter(|&cell| puzzle.get(cell) == Some(0)).collect()
            }
            _ => Vec::new(),
        };
        let place =
            marked.first().map_or(at.record.place(), |&cell| at.record.place_of(puzzle, cell));
        let text = format!("no solution: {}", dead_end.describe(|value| puzzle.symbol(value)));
        Self::new(at, place, text).with_drawing(puzzle, alone(puzzle), marked)
    }

    /// Names the `clues` that `puzzle` can spare.
    pub(super) fn redundant(at: Located<'a>, puzzle: &'a Written, clues: &[Cell]) -> Option<Self> {
        let place = at.record.place_of(puzzle, *clues.first()?);
        let names: Vec<_> = clues.iter().map(Cell::to_string).collect();
        let text = format!("not minimal: any one of these clues can go: {}", names.join(", "));
        Some(Self::new(at, place, text).with_drawing(puzzle, alone(puzzle), clues.into()))
    }
}

fn alone(board: &Board) -> &[Board] {
    std::slice::from_ref(board)
}

fn cells(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let size = board.size();
    (0..size * size).map(move |index| Cell::new(index / size, index % size))
}

pub(crate) fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
