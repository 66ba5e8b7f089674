//! How an input was read, and what in it was not used.

use std::collections::BTreeSet;

use crate::base::role::Role;

/// Enough names or line numbers to recognise a file by, and few enough to print.
const LISTED: usize = 20;

/// How an input was read, and what in it was not used.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The format, after any compression around it.
    pub format: Vec<&'static str>,
    /// Boards that were left out on purpose: in a comment, or in a column that is excluded.
    pub passed_over: u64,
    /// Records that may have rules which are not checked.
    pub unchecked: u64,
    /// How many lines were titles, comments or prose.
    pub unused_lines: u64,
    /// The numbers of the first of those.
    pub first_unused_lines: Vec<u64>,
    /// The first columns or keys with each role. With a screen, only the answers' are noted.
    pub columns: BTreeSet<(Role, String)>,
}

impl Reading {
    pub(crate) fn add_unused_line(&mut self, line: u64) {
        self.unused_lines += 1;
        if self.first_unused_lines.len() < LISTED {
            self.first_unused_lines.push(line);
        }
    }

    pub(crate) fn add_column(&mut self, role: Role, name: impl AsRef<[u8]>) {
        let name = String::from_utf8_lossy(name.as_ref());
        let mut listed = self.columns.iter().filter(|column| column.0 == role);
        if listed.clone().count() < LISTED && !listed.any(|column| column.1 == name) {
            self.columns.insert((role, name.into()));
        }
    }

    /// The columns or keys that were graded.
    pub fn answer_columns(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(|column| column.0 == Role::Answer).map(|column| &*column.1)
    }

    /// Adds what was learnt from a `later` part, whose lines count from `lines_before`.
    pub(crate) fn append(&mut self, later: Self, lines_before: u64) {
        self.format.extend(later.format);
        self.passed_over += later.passed_over;
        self.unchecked += later.unchecked;
        self.unused_lines += later.unused_lines;
        let lines = later.first_unused_lines.iter().map(|line| line + lines_before);
        self.first_unused_lines.extend(lines.take(LISTED - self.first_unused_lines.len()));
        later.columns.iter().for_each(|(role, name)| self.add_column(*role, name));
    }
}
