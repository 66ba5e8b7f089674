//! What people are told about a failing record, for a front end to lay out.

use std::borrow::Cow;

use sudoku_check::{Board, Cell, DeadEnd, Explanation, Solutions};
use sudoku_check_formats::{Excerpt, Place, Written};

use crate::book::entry::Pairing;
use crate::report::evidence::{self, names};
use crate::report::fields::violations;
use crate::report::located::Located;

/// More sentences than this push the drawing off a screen.
const MESSAGES_PER_BOARD: usize = 8;

/// What is wrong with one board.
#[non_exhaustive]
pub struct Diagnostic<'a> {
    /// The file, which is users' text.
    pub source: &'a str,
    /// The faults. There is at least one.
    pub messages: Vec<Message>,
    /// How many more messages there could have been.
    pub omitted: usize,
    /// The damaged line of a malformed record.
    pub excerpt: Option<&'a Excerpt>,
    /// The board, with the cells at fault marked.
    pub drawing: Option<Drawing<'a>>,
    /// More evidence, in sentences that are safe to print.
    pub notes: Vec<String>,
    /// What would mend the board.
    pub help: Option<String>,
}

/// A sentence that is safe to print, and where it points.
#[non_exhaustive]
pub struct Message {
    /// Where it points.
    pub place: Place,
    /// The sentence.
    pub text: String,
}

/// Boards to show side by side.
#[non_exhaustive]
pub struct Drawing<'a> {
    /// One board, or two to compare.
    pub boards: Cow<'a, [Board]>,
    /// The cells to mark on each.
    pub marked: Vec<Cell>,
    /// The board whose symbols to use.
    pub written: &'a Written,
}

impl<'a> Diagnostic<'a> {
    fn empty(at: &'a Located) -> Self {
        let (messages, omitted, excerpt, drawing, notes, help) = Default::default();
        Self { source: &at.source, messages, omitted, excerpt, drawing, notes, help }
    }

    pub(crate) fn new(at: &'a Located, place: Place, text: String) -> Self {
        Self { messages: vec![Message { place, text }], ..Self::empty(at) }
    }

    fn with_drawing(self, written: &'a Written, boards: &'a [Board], marked: Vec<Cell>) -> Self {
        Self { drawing: Some(Drawing { boards: boards.into(), marked, written }), ..self }
    }

    pub(crate) fn malformed(at: &'a Located, prefix: &str) -> Option<Self> {
        let damage = at.record.puzzle().err()?;
        let text = format!("{prefix}{}", damage.cause());
        let (excerpt, help) = (damage.excerpt(), damage.hint().map(ToString::to_string));
        Some(Self { excerpt, help, ..Self::new(at, at.record.place_of_damage()?, text) })
    }

    /// Where [`Diagnostic::violations`] points first, which is quicker to find than all of that.
    pub(crate) fn first_violation(
        at: &Located,
        board: &Written,
        puzzle: Option<&Board>,
    ) -> Option<Place> {
        Some(at.record.place_of(board, violations(board, puzzle).next()?.cells().last()?))
    }

    /// Names the entries of `board` that are `wrong`, if any are.
    pub(crate) fn mistakes(
        at: &'a Located,
        prefix: &str,
        board: &'a Written,
        wrong: Vec<Cell>,
    ) -> Option<Self> {
        let place = at.record.place_of(board, *wrong.first()?);
        let noun = if wrong.len() == 1 { "a wrong entry" } else { "wrong entries" };
        let text = format!("{prefix}{noun}: {}", names(&wrong));
        Some(Self::new(at, place, text).with_drawing(board, alone(board), wrong))
    }

    /// Adds `why` a `puzzle` has no solution: it with its suspects marked, and then its conflict.
    pub(crate) fn explained(self, puzzle: &'a Written, why: &Explanation) -> Self {
        let (notes, help) = (evidence::notes(why), evidence::suggestion(why, puzzle));
        let Some(marked) = why.suspects.clone() else { return Self { notes, ..self } };
        let mut boards = vec![Board::clone(puzzle)];
        if let Some(conflict) = why.conflict.as_ref().filter(|conflict| !conflict.is_empty()) {
            let kept = |cell| puzzle.get(cell).filter(|_| conflict.contains(&cell)).unwrap_or(0);
            boards.extend(Board::new(
                puzzle.rules().clone(),
                &Vec::from_iter(cells(puzzle).map(kept)),
            ));
        }
        let drawing = Some(Drawing { boards: boards.into(), marked, written: puzzle });
        Self { notes, help, drawing, ..self }
    }

    /// A sentence for each violation, pointing at the cell that completes it.
    /// `board` is `written`, perhaps under other rules.
    pub(crate) fn violations(
        at: &'a Located,
        prefix: &str,
        written: &'a Written,
        board: &'a Board,
        puzzle: Option<&Board>,
    ) -> Option<Self> {
        let mut diagnostic = Self::empty(at);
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

    /// Why `board` is not what its book prints it as.
    pub(crate) fn wrong_solution(
        at: &'a Located,
        board: &'a Written,
        pairing: &Pairing,
    ) -> Option<Self> {
        let (solves, size) = (&pairing.solves, pairing.puzzle.size());
        let text = match (&pairing.fits, pairing.clues_for(board)) {
            (Some(fits), _) => format!("this is the solution of {fits}, and not of {solves}"),
            (None, None) => format!("this is no solution of {solves}, which is {size}×{size}"),
            (None, puzzle) => {
                let part = if pairing.is_state { "a game" } else { "the solution" };
                let prefix = &format!("as {part} of {solves}: ");
                let violations = Self::violations(at, prefix, board, board, puzzle);
                return violations.or_else(|| Self::blanks(at, prefix, board));
            }
        };
        Some(Self::new(at, at.record.place(), text))
    }

    /// Says that `board` is not full, pointing at its first blank.
    pub(crate) fn blanks(at: &'a Located, prefix: &str, board: &Written) -> Option<Self> {
        let mut blanks = cells(board).filter(|&cell| board.get(cell) == Some(0));
        let first = blanks.next()?;
        let text =
            format!("{prefix}not solved: {}, from {first}", count(blanks.count() + 1, "blank"));
        Some(Self::new(at, at.record.place_of(board, first), text))
    }

    /// The evidence that a valid `puzzle` has no solution, or several.
    pub(crate) fn search(
        at: &'a Located,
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
                let (cell, value) = search.distinguishing_clue()?;
                let clue = puzzle.symbol(value);
                let help = Some(format!("a clue of {clue} in {cell} would rule out the second"));
                let diagnostic = Self { help, ..Self::new(at, at.record.place(), text) };
                Some(diagnostic.with_drawing(puzzle, both, differing))
            }
            Solutions::Unique(_) | Solutions::Undecided(_) => None,
        }
    }

    fn dead_end(at: &'a Located, puzzle: &'a Written) -> Self {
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
    pub(crate) fn redundant(at: &'a Located, puzzle: &'a Written, clues: &[Cell]) -> Option<Self> {
        let place = at.record.place_of(puzzle, *clues.first()?);
        let text = format!("not minimal: any one of these clues can go: {}", names(clues));
        Some(Self::new(at, place, text).with_drawing(puzzle, alone(puzzle), clues.into()))
    }
}

fn alone(board: &Board) -> &[Board] {
    std::slice::from_ref(board)
}

fn cells(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let size = board.size();
    (0..).map_while(move |index| Cell::from_index(index, size))
}

pub(crate) fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
