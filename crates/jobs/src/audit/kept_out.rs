//! The boards that must not be in a data set, and their solutions.

use sudoku_check::Board;
use sudoku_check_formats::{Pool, Record};

use crate::audit::facts::Facts;
use crate::audit::index::{Index, Match, Signature, Whereabouts};

#[derive(Default)]
pub(super) struct KeptOut {
    boards: Index,
    solutions: Index,
}

/// What a record has in common with one that is kept out.
pub(super) enum Overlap {
    Board(Whereabouts),
    Solution(Whereabouts),
}

impl KeptOut {
    /// Has `pool` do the slow part of adding or finding `records`.
    pub fn prepare(&mut self, records: &[(Record, Facts)], pool: &Pool) {
        self.boards.prepare(records.iter().flat_map(|(record, facts)| facts.boards(record)), pool);
        self.solutions.prepare(records.iter().flat_map(|(_, facts)| facts.solved.grids()), pool);
    }

    pub fn add(&mut self, record: &Record, facts: &Facts, origin: Whereabouts) {
        for (board, signature) in facts.boards(record) {
            self.boards.add(board, signature, origin);
        }
        for (grid, signature) in facts.solved.grids() {
            self.solutions.add(grid, signature, origin);
        }
    }

    /// A board in common, or failing that, a solution.
    pub fn find(&mut self, record: &Record, facts: &Facts) -> Option<Overlap> {
        let board = first(&mut self.boards, facts.boards(record)).map(Overlap::Board);
        board.or_else(|| first(&mut self.solutions, facts.solved.grids()).map(Overlap::Solution))
    }
}

fn first<'a>(
    index: &mut Index,
    mut boards: impl Iterator<Item = (&'a Board, &'a Signature)>,
) -> Option<Whereabouts> {
    boards.find_map(|(board, signature)| index.find(board, signature)).map(Match::origin)
}
