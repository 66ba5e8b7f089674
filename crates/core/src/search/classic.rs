//! What the two searches for classic 9×9 boards take and give.

use super::sweep::ALL;

/// Each cell's candidates, padded to whole vectors.
pub(super) type Candidates = [u16; 96];

pub(super) struct Outcome {
    pub solutions: [[u8; 81]; 2],
    pub found: usize,
    pub guesses: u64,
    /// False if the search gave up.
    pub is_complete: bool,
}

impl Outcome {
    pub fn new() -> Self {
        Self { solutions: [[0; 81]; 2], found: 0, guesses: 0, is_complete: true }
    }

    /// Whether the remaining branches can be dropped.
    pub fn is_over(&self, wanted: usize) -> bool {
        self.found == wanted || !self.is_complete
    }

    pub fn solutions(&self) -> &[[u8; 81]] {
        &self.solutions[..self.found]
    }
}

pub(super) fn candidates(clues: &[u8]) -> Candidates {
    const OF_CLUE: [u16; 16] = [ALL, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let mut candidates = [0; 96];
    for (set, &clue) in candidates.iter_mut().zip(&clues[..81]) {
        *set = OF_CLUE[usize::from(clue % 16)];
    }
    candidates
}
