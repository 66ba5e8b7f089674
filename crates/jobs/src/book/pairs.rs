//! Which solution a book prints for which puzzle. Their contents have no say in that.

use hashbrown::HashMap;
use sudoku_check_formats::Fill;

use crate::book::entry::{Entry, Side};
use crate::book::number::number;

/// The positions of a puzzle and of its solution among the entries. Either may be missing.
pub(super) type Pair = [Option<usize>; 2];

pub(super) struct Pairs<'a> {
    entries: &'a [Entry],
    pub puzzles: Vec<usize>,
    pub solutions: Vec<usize>,
    pub pairs: Vec<Pair>,
    /// Whether any puzzle comes after a solution.
    is_interleaved: bool,
    is_by_number: bool,
}

impl<'a> Pairs<'a> {
    pub fn of(entries: &'a [Entry]) -> Self {
        let sides = sides(entries);
        let (puzzles, solutions) = split(&sides);
        let by_number = by_number(entries, &puzzles, &solutions);
        let is_by_number = by_number.is_some();
        let is_interleaved = puzzles.last() > solutions.first();
        let pairs = by_number.unwrap_or_else(|| {
            // Where some are missing, each section starts afresh.
            let is_one = puzzles.len() == solutions.len() || solutions.first() < puzzles.first();
            let sections =
                sides.chunk_by(|a, b| is_one || (a.1, b.1) != (Side::Solution, Side::Puzzle));
            let by_order = |(puzzles, solutions): (Vec<_>, Vec<_>)| {
                let count = puzzles.len().max(solutions.len());
                (0..count).map(move |nth| [puzzles.get(nth).copied(), solutions.get(nth).copied()])
            };
            sections.map(split).flat_map(by_order).collect()
        });
        Self { entries, puzzles, solutions, pairs, is_interleaved, is_by_number }
    }

    fn fits(&self, pair: Pair) -> bool {
        matches!(pair, [Some(puzzle), Some(solution)] if self.entries[solution].fits(&self.entries[puzzle]))
    }

    /// Whether so many solutions keep their partner's clues that this is a book, though no label
    /// says so.
    pub fn speak_for_themselves(&self) -> bool {
        let fitting = self.pairs.iter().filter(|&&pair| self.fits(pair)).count();
        let (puzzles, solutions) = (self.puzzles.len(), self.solutions.len());
        if puzzles == solutions {
            return fitting * 2 >= solutions;
        }
        // After one that is missing, the partners are those from the end.
        let from_end = self.puzzles.iter().rev().zip(self.solutions.iter().rev());
        let fitting =
            fitting.max(from_end.filter(|&(&p, &s)| self.fits([Some(p), Some(s)])).count());
        // One worked example among other boards makes no book.
        fitting > 1
            && fitting * 2 >= if self.is_interleaved { puzzles.max(solutions) } else { solutions }
    }

    /// The first pair at which the two sides have parted, if some board has no partner.
    pub fn parting(&self) -> Option<Pair> {
        let lone = self.pairs.iter().position(|pair| pair.contains(&None))?;
        let shifted = self.pairs[..lone]
            .iter()
            .rev()
            .take_while(|&&pair| !self.is_by_number && !self.fits(pair));
        Some(self.pairs[lone - shifted.count()])
    }
}

/// The position and the side of each entry that is a puzzle or a solution.
fn sides(entries: &[Entry]) -> Vec<(usize, Side)> {
    let count = |fill| entries.iter().filter(|entry| entry.fill() == Some(fill)).count();
    let are_puzzles_open = count(Fill::Open) >= count(Fill::NearlyFull);
    let side = |entry: &Entry| match &entry.board {
        _ if entry.is_state => None,
        None => entry.label.filter(|_| entry.is_malformed),
        // Books have empty grids to work in.
        Some((board, _))
            if entry.label != Some(Side::Solution)
                && board.values().iter().all(|&value| value == 0) =>
        {
            None
        }
        _ if entry.label.is_some() => entry.label,
        Some((_, Fill::Full)) => Some(Side::Solution),
        Some((_, Fill::NearlyFull)) if are_puzzles_open => Some(Side::Solution),
        Some(_) => Some(Side::Puzzle),
    };
    let mut sides: Vec<(usize, Side)> = Vec::with_capacity(entries.len());
    for (nth, entry) in entries.iter().enumerate() {
        // A malformed board keeps its place, so that those after it keep their partners.
        let guess = || match (&sides[..], entries.get(nth + 1).and_then(side)) {
            ([.., (_, first), (_, second)], next) if next.is_none_or(|next| next == *second) => {
                *first
            }
            ([.., (_, previous)], _) => *previous,
            ([], _) => Side::Puzzle,
        };
        sides
            .extend(side(entry).or_else(|| entry.is_malformed.then(guess)).map(|side| (nth, side)));
    }
    // Full boards before any puzzle, such as one on the cover, are only boards unless labelled.
    let is_lead =
        |&&(nth, side): &&(usize, Side)| side == Side::Solution && entries[nth].label.is_none();
    sides.drain(..sides.iter().take_while(is_lead).count());
    sides
}

fn split(sides: &[(usize, Side)]) -> (Vec<usize>, Vec<usize>) {
    let on = |side| sides.iter().filter(|it| it.1 == side).map(|it| it.0).collect();
    (on(Side::Puzzle), on(Side::Solution))
}

/// The pairs by their captions' numbers, if most boards have one that the other side has too. Where
/// numbers start again, the second puzzle 1 has the second solution 1.
fn by_number(entries: &[Entry], puzzles: &[usize], solutions: &[usize]) -> Option<Vec<Pair>> {
    let number = |nth: usize| entries[nth].at.title.as_deref().and_then(number);
    let mut waiting = HashMap::<_, Vec<usize>>::new();
    solutions.iter().rev().for_each(|&nth| waiting.entry(number(nth)).or_default().push(nth));
    let mut pairs: Vec<Pair> = puzzles
        .iter()
        .map(|&nth| [Some(nth), waiting.get_mut(&number(nth)).and_then(Vec::pop)])
        .collect();
    let numbered = pairs.iter().filter_map(|pair| number(pair[1]?)).count();
    let mut left: Vec<_> = waiting.into_values().flatten().collect();
    left.sort_unstable();
    pairs.extend(left.into_iter().map(|nth| [None, Some(nth)]));
    (numbered * 2 > puzzles.len().min(solutions.len())).then_some(pairs)
}
