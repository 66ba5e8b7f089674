//! Why a puzzle has no solution, and which entries are wrong. Each takes many searches.

use std::vec::Vec;

use super::engine::Engine;
use super::work::{Limit, Work};
use super::{Solutions, Solver};
use crate::sort::sort;
use crate::{Board, Cell};

/// The evidence that a puzzle has no solution. Each list is in reading order, and is `None` if the
/// budget ran out first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Every clue whose removal alone leaves the puzzle solvable.
    pub suspects: Option<Vec<Cell>>,
    /// Some clues that have no solution, and have one if any of them goes. They include the
    /// suspects. There are none if the rules alone have no solution.
    pub conflict: Option<Vec<Cell>>,
    /// Each suspect with each other value that would make the puzzle unique.
    pub fixes: Option<Vec<(Cell, u8)>>,
}

impl Solutions {
    /// If there are several, a clue that the first witness has and the second does not.
    pub fn distinguishing_clue(&self) -> Option<(Cell, u8)> {
        let [one, another] = self.witnesses() else { return None };
        let index = one.values().iter().zip(another.values()).position(|(a, b)| a != b)?;
        Some((Cell::at(index, one.size()), one.values()[index]))
    }
}

impl Solver {
    /// Why `puzzle` has no solution, or `None` if it has one. One budget covers all the searches.
    ///
    /// ```
    /// use sudoku_check::{Cell, Solver};
    ///
    /// // The 4 was meant to be a 2.
    /// let why = Solver::new().explain(&".3.. .4.. .1.3 ..2.".parse()?).unwrap();
    /// assert!(why.suspects.unwrap().contains(&Cell::new(1, 1)));
    /// assert!(why.fixes.unwrap().contains(&(Cell::new(1, 1), 2)));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn explain(&self, puzzle: &Board) -> Option<Explanation> {
        let mut trial = Trial::new(self, puzzle);
        match trial.solution() {
            Ok(Some(_)) => return None,
            Ok(None) => {}
            Err(_) => return Some(Explanation::default()),
        }
        let clues = filled(puzzle.values()).collect::<Vec<_>>();
        let suspects = trial.culprits(&clues).ok();
        // These are quicker than the conflict, whose boards have few clues.
        let fixes = suspects.as_ref().and_then(|suspects| trial.fixes(suspects).ok());
        let conflict = suspects.as_ref().and_then(|suspects| trial.conflict(&clues, suspects).ok());
        let named = |indices: Vec<usize>| cells(indices, puzzle.size());
        Some(Explanation { suspects: suspects.map(named), conflict: conflict.map(named), fixes })
    }

    /// The cells of `board` that are wrong for `puzzle`, in reading order, by the puzzle's rules.
    ///
    /// If the puzzle has several solutions, they are some entries whose removal makes the board
    /// solvable again, with none to spare. A changed clue is always wrong, and a blank never.
    /// `None` if the puzzle has no solution, or the board has another side.
    ///
    /// ```
    /// use sudoku_check::{Cell, Solver};
    ///
    /// let (puzzle, board) = ("..34 3412 2.43 4321".parse()?, ".134 3412 2.43 4321".parse()?);
    /// assert_eq!(Solver::new().mistakes(&puzzle, &board), Ok(Some(vec![Cell::new(0, 1)])));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a search stops short. One budget covers them all.
    pub fn mistakes(&self, puzzle: &Board, board: &Board) -> Result<Option<Vec<Cell>>, Limit> {
        let (mut trial, values) = (Trial::new(self, puzzle), board.values());
        let found = trial.search(2)?;
        let Some(solution) = found.witnesses().first().filter(|it| it.size() == board.size())
        else {
            return Ok(None);
        };
        let differs = |&index: &usize| values[index] != solution.values()[index];
        let is_entry = |&index: &usize| puzzle.values()[index] == 0;
        let mut wrong: Vec<_> = filled(values).filter(differs).collect();
        if matches!(found, Solutions::Multiple(_)) {
            wrong.retain(|index| !is_entry(index));
            wrong.extend(trial.spoilers(&Vec::from_iter(filled(values).filter(is_entry)), values)?);
            sort(&mut wrong);
        }
        Ok(Some(cells(wrong, puzzle.size())))
    }
}

fn filled(values: &[u8]) -> impl Iterator<Item = usize> {
    (0..values.len()).filter(|&index| values[index] != 0)
}

fn cells(indices: Vec<usize>, size: usize) -> Vec<Cell> {
    indices.into_iter().map(|index| Cell::at(index, size)).collect()
}

/// A board that is changed and searched again and again, under one budget.
struct Trial<'a> {
    solver: &'a Solver,
    engine: Engine<'a>,
    work: Work,
    board: Board,
}

impl<'a> Trial<'a> {
    fn new(solver: &'a Solver, puzzle: &'a Board) -> Self {
        let (engine, board) = (Engine::new(puzzle.rules()), puzzle.clone());
        Self { solver, engine, work: solver.work(), board }
    }

    fn search(&mut self, wanted: usize) -> Result<Solutions, Limit> {
        // Even one that ends at once takes time, and a large board has thousands of clues.
        self.work.spend_before_guessing(self.board.values().len() as u64)?;
        self.solver.find(&self.board, &self.engine, None, wanted, &mut self.work)
    }

    fn solution(&mut self) -> Result<Option<Board>, Limit> {
        Ok(self.search(1)?.witnesses().first().cloned())
    }

    /// Puts `value` at `index`, and gives what was there.
    fn put(&mut self, index: usize, value: u8) -> u8 {
        core::mem::replace(&mut self.board.cells.as_mut()[index], value)
    }

    /// The solutions with `value` at `index`, which is then put back as it was.
    fn search_with(&mut self, index: usize, value: u8, wanted: usize) -> Result<Solutions, Limit> {
        let before = self.put(index, value);
        let found = self.search(wanted);
        self.put(index, before);
        found
    }

    /// Those of `indices` whose removal alone leaves a solution.
    fn culprits(&mut self, indices: &[usize]) -> Result<Vec<usize>, Limit> {
        let is_culprit = |&index: &usize| {
            let found = self.search_with(index, 0, 1);
            found.map(|found| (found != Solutions::None).then_some(index)).transpose()
        };
        indices.iter().filter_map(is_culprit).collect()
    }

    fn fixes(&mut self, suspects: &[usize]) -> Result<Vec<(Cell, u8)>, Limit> {
        let (size, mut fixes) = (self.board.size(), Vec::new());
        for &index in suspects {
            for value in 1..=size as u8 {
                if let Solutions::Unique(_) = self.search_with(index, value, 2)? {
                    fixes.push((Cell::at(index, size), value));
                }
            }
        }
        Ok(fixes)
    }

    /// Removes each of `clues` that the board can lose and still have no solution, and gives the
    /// rest. It can lose none of the `suspects`.
    fn conflict(&mut self, clues: &[usize], suspects: &[usize]) -> Result<Vec<usize>, Limit> {
        for &index in clues.iter().filter(|index| !suspects.contains(index)) {
            if self.search_with(index, 0, 1)? == Solutions::None {
                self.put(index, 0);
            }
        }
        Ok(filled(self.board.values()).collect())
    }

    /// Those of the `entries` among `values` that must go for the others to have a solution.
    fn spoilers(&mut self, entries: &[usize], values: &[u8]) -> Result<Vec<usize>, Limit> {
        let puzzle = self.board.clone();
        entries.iter().for_each(|&index| _ = self.put(index, values[index]));
        if self.solution()?.is_some() {
            return Ok(Vec::new());
        }
        // One slip is likelier than the several that might else be named in its place.
        if let Some(&slip) = self.culprits(entries)?.last() {
            return Ok([slip].into());
        }
        self.board = puzzle;
        let (mut wrong, mut known) = (Vec::new(), None::<Board>);
        for &index in entries {
            self.put(index, values[index]);
            if known.as_ref().is_none_or(|solution| solution.values()[index] != values[index]) {
                match self.solution()? {
                    Some(solution) => known = Some(solution),
                    None => {
                        self.put(index, 0);
                        wrong.push(index);
                    }
                }
            }
        }
        Ok(wrong)
    }
}
