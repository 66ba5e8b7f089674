//! A puzzle that brings its own rules, as one from f-puzzles does.

use std::collections::BTreeSet;

use sudoku_check::RuleKeys;

/// The key of the rules in prose.
pub(crate) const PROSE: &str = "ruleset";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Imported {
    pub givens: Vec<u8>,
    /// The givens with a solver's values, if there are any of those.
    pub entries: Option<Vec<u8>>,
    pub solution: Option<Vec<u8>>,
    /// Its constraints, and its regions unless those are the usual boxes.
    pub keys: RuleKeys,
    /// The keys that may hold rules which are not checked.
    pub unchecked: BTreeSet<String>,
    pub title: Option<Box<str>>,
    /// The rules in words.
    pub prose: Vec<u8>,
}

impl Imported {
    /// Every value that is filled in.
    pub fn filled(&self) -> &[u8] {
        self.entries.as_ref().unwrap_or(&self.givens)
    }
}
