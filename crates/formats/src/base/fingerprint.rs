//! Tells puzzles apart by one number, which is the same in every run.

use std::hash::{DefaultHasher, Hash, Hasher};

use sudoku_check::Rules;

/// The fingerprints of the puzzles under some rules.
pub struct Fingerprints(DefaultHasher);

impl Fingerprints {
    /// For puzzles under these `rules`.
    pub fn under(rules: &Rules) -> Self {
        let mut hasher = DefaultHasher::new();
        rules.hash(&mut hasher);
        Self(hasher)
    }

    /// The fingerprint of the puzzle with these `values`. It is the same in every run.
    pub fn of(&self, values: &[u8]) -> u64 {
        let mut hasher = self.0.clone();
        hasher.write(values);
        hasher.finish()
    }
}
