//! Whether a puzzle has no solution, one or several, with the evidence.
//!
//! A classic 9×9 board is searched [`alone`], and in the [`lanes`] if it is hard or one of many.
//! Other classic boards get a [`brief`] try, and all the rest start with the [`engine`]. Whatever
//! these cannot finish quickly goes to [`sat`], which learns from its dead ends, if it knows all the
//! rules.

mod alone;
mod boxes;
mod brief;
mod classic;
mod dead_end;
mod engine;
mod explain;
mod lanes;
#[cfg(test)]
mod plain;
mod report;
mod sat;
mod sweep;
#[cfg(test)]
mod tests;
mod work;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::vec::Vec;

use crate::kernel::Backend;
use crate::{Board, Cell, Rules, Status};
use classic::Outcome;
pub use dead_end::DeadEnd;
use engine::{Ending, Engine, Query};
pub use explain::Explanation;
pub use report::{Report, Require};
pub use work::Limit;
use work::Work;

/// The guesses that the lanes get before the SAT solver takes over.
const LANE_GUESSES: u64 = 20_000;
/// The budget that the engine gets on a killer before the SAT solver, which is slow at sums, takes
/// over. It leaves most of the default budget.
const KILLER_UNITS: u64 = 20_000_000;
/// Above this side, the SAT solver is the faster unless half of the cells are in sums.
const LARGEST_SPARSE_KILLER: usize = 16;

/// Puzzles go to the lanes in groups: enough to keep them full, and few enough to stay in cache.
const GROUP: usize = 256;
/// The lanes are wasted on a puzzle with several solutions. So this many of a group are searched
/// alone, and if one of them has several, the rest are too.
const SAMPLE: usize = 8;

/// How many solutions a puzzle has, counted to two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// There is none. [`Board::dead_end`] may say why.
    None,
    /// There is exactly this one.
    Unique(Board),
    /// There are at least these two, which differ.
    Multiple([Board; 2]),
    /// The search stopped short of an answer.
    Undecided(Limit),
}

impl Solutions {
    /// The word for this outcome in messages and JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Unique(_) => "unique",
            Self::Multiple(_) => "multiple",
            Self::Undecided(_) => "undecided",
        }
    }

    /// The solutions that were found: none, one or two.
    pub fn witnesses(&self) -> &[Board] {
        match self {
            Self::Unique(solution) => core::slice::from_ref(solution),
            Self::Multiple(solutions) => solutions,
            Self::None | Self::Undecided(_) => &[],
        }
    }
}

/// Counts solutions, under any rules, with a cap on the work for each board.
///
/// The cap counts work and not time, so a result is the same on every run.
///
/// ```
/// use sudoku_check::{Board, Solutions, Solver};
///
/// let puzzle: Board = "..34 3412 ..43 4321".parse()?;
/// let Solutions::Multiple([one, another]) = Solver::new().solve(&puzzle) else { panic!() };
/// assert_ne!(one, another);
/// # Ok::<(), sudoku_check::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    budget: u64,
    stop: Option<Arc<AtomicBool>>,
    backend: Option<Backend>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The largest side that can be searched.
    pub const MAX_SIZE: usize = work::MAX_SIZE;

    /// Enough for every classic 9×9 board, and at most about a minute on any other.
    pub const DEFAULT_BUDGET: u64 = 100_000_000;

    /// A solver with the default budget.
    pub fn new() -> Self {
        Self { budget: Self::DEFAULT_BUDGET, stop: None, backend: Backend::detect() }
    }

    /// Caps the work for each board. One unit is a guess on a classic 9×9 board, and 0 allows
    /// only what follows without guessing.
    #[must_use]
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Lets another thread end every search, by setting `flag`.
    #[must_use]
    pub fn stopped_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// The solutions of `puzzle`. An invalid board has none.
    pub fn solve(&self, puzzle: &Board) -> Solutions {
        self.count(puzzle, &mut self.work())
    }

    /// As [`Solver::solve`] for each of `puzzles`, but often faster on classic 9×9 boards,
    /// which are searched side by side.
    pub fn solve_many<'a>(&self, puzzles: impl IntoIterator<Item = &'a Board>) -> Vec<Solutions> {
        self.count_each(puzzles, |_, solutions, _| solutions)
    }

    fn work(&self) -> Work {
        Work::new(self.budget, self.stop.clone())
    }

    fn count(&self, puzzle: &Board, work: &mut Work) -> Solutions {
        self.count_with(&Engine::new(puzzle.rules()), puzzle, work)
    }

    fn count_with(&self, engine: &Engine, puzzle: &Board, work: &mut Work) -> Solutions {
        self.find(puzzle, engine, None, 2, work).unwrap_or_else(Solutions::Undecided)
    }

    /// What `conclude` makes of each puzzle, its solutions and the work that they took.
    fn count_each<'a, T>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Board>,
        conclude: impl Fn(&Board, Solutions, &Work) -> T,
    ) -> Vec<T> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let mut results = Vec::with_capacity(puzzles.len());
        let Some(first) = puzzles.first() else { return results };
        let mut engine = Engine::new(first.rules());
        let mut finish = |puzzle: &'a Board, outcome: Option<&Outcome>| {
            let work = &mut self.work();
            // Which two solutions the lanes meet first depends on the other puzzles, so those
            // cases are searched again alone. A finished search is the same in any company.
            let solutions = match outcome.filter(|found| found.is_complete && found.found < 2) {
                Some(outcome) => work.verify(puzzle, outcome.solutions()),
                None => {
                    engine.switch_to(puzzle.rules());
                    self.count_with(&engine, puzzle, work)
                }
            };
            let has_several = matches!(solutions, Solutions::Multiple(_));
            results.push(conclude(puzzle, solutions, work));
            has_several
        };
        let is_classic = |puzzle: &Board| puzzle.rules().is_classic_9x9();
        for group in puzzles.chunks(GROUP) {
            let (sample, rest) = group.split_at(SAMPLE.min(group.len()));
            let several = sample.iter().filter(|puzzle| finish(puzzle, None)).count();
            let starts = rest.iter().filter(|puzzle| is_classic(puzzle));
            let starts = starts.map(|puzzle| classic::candidates(puzzle.values()));
            let outcomes = match self.backend.filter(|_| several == 0) {
                Some(backend) => lanes::search(backend, starts, 2, self.budget.min(LANE_GUESSES)),
                None => Vec::new(),
            };
            let mut outcomes = outcomes.iter();
            for puzzle in rest {
                finish(puzzle, is_classic(puzzle).then(|| outcomes.next()).flatten());
            }
        }
        results
    }

    /// The clues that a puzzle with one solution can lose singly, and still have one.
    fn redundant_clues(&self, puzzle: &Board, work: &mut Work) -> Result<Vec<Cell>, Limit> {
        let (mut redundant, engine) = (Vec::new(), Engine::new(puzzle.rules()));
        for (index, &clue) in puzzle.values().iter().enumerate().filter(|(_, clue)| **clue != 0) {
            // Any second solution must have another value here.
            let mut without = puzzle.clone();
            without.cells.as_mut()[index] = 0;
            if self.find(&without, &engine, Some((index, clue)), 1, work)? == Solutions::None {
                redundant.push(Cell::at(index, puzzle.size()));
            }
        }
        Ok(redundant)
    }

    /// Up to `wanted` solutions, none of which has the `banned` value at its index.
    ///
    /// The `engine` has the rules of the board. Searches that share it compile them only once.
    fn find(
        &self,
        board: &Board,
        engine: &Engine,
        banned: Option<(usize, u8)>,
        wanted: usize,
        work: &mut Work,
    ) -> Result<Solutions, Limit> {
        if !board.is_valid() {
            return Ok(Solutions::None);
        }
        if board.size() > Self::MAX_SIZE {
            return Err(Limit::Size);
        }
        let backend = self.backend.filter(|_| board.rules().is_classic_9x9());
        if let Some(backend) = backend {
            let guesses = work.left.min(LANE_GUESSES);
            let mut outcome = alone::search(backend, board.values(), banned, wanted, guesses);
            if !outcome.is_complete {
                // This short try is not charged, so that a budget decides in the lanes just what
                // it decides there for `solve_many`.
                work.verify(board, outcome.solutions());
                let mut start = classic::candidates(board.values());
                banned.inspect(|&(index, value)| start[index] &= !(1 << (value - 1)));
                outcome = lanes::search(backend, [start], wanted, guesses).remove(0);
            }
            work.spend(outcome.guesses)?;
            let solutions = work.verify(board, outcome.solutions());
            if outcome.is_complete {
                return Ok(solutions);
            }
        }
        let (rules, mut found, mut guesses) = (board.rules(), Vec::new(), work.left);
        if backend.is_none()
            && !rules.has_extras()
            && let Some(solutions) = brief::search(board, banned, wanted, &mut guesses)
        {
            work.spend(work.left - guesses)?;
            return Ok(work.verify(board, &solutions));
        }
        let query = Query { clues: board.values(), banned, wanted };
        let ending = engine.search(query, engine_allowance(rules), work, &mut found);
        let solutions = work.verify(board, &found);
        let Ending::Stalled(start) = ending? else { return Ok(solutions) };
        found.clear();
        let ended = sat::search(rules, &start, wanted, work, &mut found);
        ended.and(Ok(work.verify(board, &found)))
    }
}

/// What the engine may spend of the budget, beyond a short try, before the SAT solver takes over.
fn engine_allowance(rules: &Rules) -> u64 {
    if !sat::knows(rules) {
        return u64::MAX;
    }
    let cages = rules.units().filter(|unit| unit.sum().is_some());
    let caged: usize = cages.map(|cage| cage.indices().len()).sum();
    let fewest = if rules.size() <= LARGEST_SPARSE_KILLER { 1 } else { rules.cell_count() / 2 };
    if caged >= fewest { KILLER_UNITS } else { 0 }
}

/// No engine is trusted: every solution goes through the rule check.
fn verified(puzzle: &Board, solutions: &[impl AsRef<[u8]>]) -> Solutions {
    let verify = |values: &[u8]| {
        let solution = Board::new(puzzle.rules().clone(), values).ok();
        let solution = solution.filter(|solution| solution.status_for(puzzle) == Status::Solved);
        solution.unwrap_or_else(|| panic!("a bug: the search gave a wrong solution for {puzzle}"))
    };
    match solutions {
        [] => Solutions::None,
        [only] => Solutions::Unique(verify(only.as_ref())),
        [first, second, ..] => {
            assert_ne!(first.as_ref(), second.as_ref(), "a bug: one solution twice for {puzzle}");
            Solutions::Multiple([verify(first.as_ref()), verify(second.as_ref())])
        }
    }
}

impl Work {
    fn verify(&mut self, puzzle: &Board, solutions: &[impl AsRef<[u8]>]) -> Solutions {
        self.has_solution |= !solutions.is_empty();
        verified(puzzle, solutions)
    }
}
