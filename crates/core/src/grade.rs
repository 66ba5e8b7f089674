//! Answers, judged by the rules.

use alloc::vec::Vec;

use crate::{Board, Status};

/// What an answer comes to. It is the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The puzzle is malformed or invalid.
    BadPuzzle,
    /// There is no board of the puzzle's size.
    NoAnswer,
    /// Some clue has another value in its place.
    ClueChanged,
    /// A rule is broken.
    Invalid,
    /// Some cells are blank.
    Incomplete,
    /// It is a solution, whether or not it is the stored one.
    Correct,
}

impl Verdict {
    /// The word for this verdict in messages and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::BadPuzzle => "bad_puzzle",
            Self::NoAnswer => "no_answer",
            Self::ClueChanged => "clue_changed",
            Self::Invalid => "invalid",
            Self::Incomplete => "incomplete",
            Self::Correct => "correct",
        }
    }
}

/// A verdict, with measures for partial rewards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// How many blanks the puzzle has.
    pub blanks: usize,
    /// How many of those the answer fills, rightly or wrongly.
    pub filled: usize,
    /// How many of the answer's cells break a rule or change a clue.
    pub conflicts: usize,
    /// The share of the puzzle's blanks where the answer equals the stored solution, if any.
    pub matching: Option<f64>,
}

impl Grade {
    /// The grade of any answer to a puzzle that is malformed or invalid.
    pub const BAD_PUZZLE: Self =
        Self { verdict: Verdict::BadPuzzle, blanks: 0, filled: 0, conflicts: 0, matching: None };

    /// Grades `answer` under the rules of `puzzle`. A stored `solution` only gives
    /// [`Grade::matching`], and never bears on the verdict.
    ///
    /// ```
    /// use sudoku_check::{Grade, Verdict};
    ///
    /// let puzzle = "..34 3412 ..43 4321".parse()?;
    /// let answer = "2134 3412 1243 4321".parse()?;
    /// assert_eq!(Grade::new(&puzzle, Some(&answer), None).verdict, Verdict::Correct);
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn new(puzzle: &Board, answer: Option<&Board>, solution: Option<&Board>) -> Self {
        if !puzzle.is_valid() {
            return Self::BAD_PUZZLE;
        }
        let fits = |board: &&Board| board.size() == puzzle.size();
        let (answer, solution) = (answer.filter(fits), solution.filter(fits));
        let blanks = count_cells(puzzle.values().iter().map(|&clue| clue == 0));
        let Some(answer) = answer else {
            return Self {
                verdict: Verdict::NoAnswer,
                blanks,
                matching: solution.map(|_| 0.0),
                ..Self::BAD_PUZZLE
            };
        };
        let answer = Board { rules: puzzle.rules.clone(), cells: answer.values() };
        let count = |expected: &[u8]| {
            let cells = puzzle.values().iter().zip(answer.values()).zip(expected);
            count_cells(cells.map(|((&clue, &value), &expected)| {
                (clue == 0) & (value != 0) & (value == expected)
            }))
        };
        let share = |matches: usize| if blanks == 0 { 1.0 } else { matches as f64 / blanks as f64 };
        let (verdict, conflicts) = match answer.status_for(puzzle) {
            Status::Solved => (Verdict::Correct, 0),
            Status::Incomplete => (Verdict::Incomplete, 0),
            Status::Invalid => {
                let mut cells = Vec::new();
                answer.changed_clues(puzzle).for_each(|violation| cells.extend(violation.cells()));
                let verdict =
                    if cells.is_empty() { Verdict::Invalid } else { Verdict::ClueChanged };
                answer
                    .violations()
                    .flat_map(|violation| violation.cells())
                    .for_each(|cell| cells.push(cell));
                cells.sort_unstable();
                cells.dedup();
                (verdict, cells.len())
            }
        };
        let matching = solution.map(|solution| share(count(solution.values())));
        Self { verdict, blanks, filled: count(answer.values()), conflicts, matching }
    }

    /// Grades a board in which some symbols were out of range, and are blanks in `readable`.
    ///
    /// It is no answer, but its other cells count in [`Grade::matching`].
    pub fn with_strays(puzzle: &Board, readable: &Board, solution: Option<&Board>) -> Self {
        let matching = Self::new(puzzle, Some(readable), solution).matching;
        Self { matching, ..Self::new(puzzle, None, solution) }
    }
}

/// The cells of the largest board fit in 16 bits, and a vector adds more of those at once.
fn count_cells(counts: impl Iterator<Item = bool>) -> usize {
    counts.map(u16::from).sum::<u16>().into()
}
