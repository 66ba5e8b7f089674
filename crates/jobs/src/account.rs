//! How one file was read.

use std::collections::BTreeSet;

use sudoku_check::{Rules, UnitKind};
use sudoku_check_formats::{Reading, Record, Role, escape};

const ROLES: [(Role, &str); 7] = [
    (Role::Puzzle, "puzzle column"),
    (Role::Solution, "solution column"),
    (Role::Answer, "answer column"),
    (Role::Id, "id column"),
    (Role::Group, "group column"),
    (Role::Rules, "rule columns"),
    (Role::Unused, "columns not used"),
];

/// How one file was read: its format, its boards' sizes and rules, and its columns.
#[derive(Debug, Default)]
pub struct Account {
    // Sets do not depend on which thread sees a record first.
    sizes: BTreeSet<usize>,
    symbols: BTreeSet<String>,
    rules: BTreeSet<String>,
    pub(crate) reading: Reading,
    /// Why the file has no part in the verdict.
    pub(crate) left_out: Option<&'static str>,
}

impl Account {
    pub(crate) fn add(&mut self, records: &[Record]) {
        let mut latest = None;
        for puzzle in records.iter().filter_map(|record| record.puzzle().ok()) {
            let top = puzzle.size() as u8;
            self.symbols.insert(format!("{}-{}", puzzle.symbol(1), puzzle.symbol(top)));
            if latest.replace(puzzle.rules()) != Some(puzzle.rules()) {
                self.sizes.insert(puzzle.size());
                self.rules.insert(describe(puzzle.rules()));
            }
        }
    }

    /// Each thing that is known, after its label. All of it is safe to print.
    pub fn facts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let Reading { format, passed_over, columns, .. } = &self.reading;
        let boards = [
            ("left out", self.left_out.unwrap_or_default().into()),
            ("format", format.join(", ")),
            ("size", join(self.sizes.iter().map(|size| format!("{size}×{size}")), ", ")),
            ("symbols", join(&self.symbols, ", ")),
            ("rules", join(&self.rules, "; ")),
        ];
        let columns = ROLES.map(|(role, label)| {
            let names = columns.iter().filter(|column| column.0 == role);
            (label, join(names.map(|column| escape(&column.1)), ", "))
        });
        let unused = [
            ("lines passed over", self.unused_lines()),
            ("boards passed over", join(Some(passed_over).filter(|&&count| count > 0), "")),
        ];
        boards.into_iter().chain(columns).chain(unused).filter(|(_, fact)| !fact.is_empty())
    }

    fn unused_lines(&self) -> String {
        let Reading { unused_lines, first_unused_lines, .. } = &self.reading;
        let listed = join(first_unused_lines, ", ");
        match unused_lines - first_unused_lines.len() as u64 {
            0 => listed,
            more => format!("{listed} and {more} more"),
        }
    }
}

fn describe(rules: &Rules) -> String {
    let mut kinds: Vec<_> = rules.units().map(|unit| unit.kind()).collect();
    kinds.dedup();
    let name = |kind| match (kind, rules.box_shape()) {
        (UnitKind::Box, Some((rows, columns))) => format!("{rows}x{columns} boxes"),
        (UnitKind::Knight | UnitKind::King, _) => format!("anti-{}", kind.name()),
        _ => format!("{}s", kind.name()),
    };
    let mut keys: Vec<_> = rules.constraints().iter().map(|it| it.rule().key().into()).collect();
    keys.dedup();
    join(kinds.into_iter().map(name).chain(keys), ", ")
}

fn join(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
