//! Which column of a table, or key of an object, holds what.

use crate::Options;
use crate::error::quote;

const PUZZLE: &[&str] = &[
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "board",
    "grid",
    "initial_board",
    "input",
    "question",
];
const SOLUTION: &[&str] =
    &["solution", "solutions", "ground_truth", "answer", "output", "label", "target"];
/// Names that as often mean a class, such as `easy`. They count only if they hold boards.
const WEAK: &[&str] = &["label", "target"];

/// Positions among the columns or keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
}

/// Whether a line with a field called `name` is a table's header.
pub(crate) fn is_known(name: &str, options: &Options) -> bool {
    let mut chosen = [&options.puzzle_column, &options.solution_column].into_iter().flatten();
    is_among(name, PUZZLE)
        || is_among(name, SOLUTION)
        || chosen.any(|chosen| is_same(name, chosen) && chosen.parse::<usize>().is_err())
}

pub(crate) fn is_puzzle(name: &str, options: &Options) -> bool {
    match &options.puzzle_column {
        Some(chosen) => is_same(name, chosen),
        None => is_among(name, PUZZLE),
    }
}

pub(crate) fn is_solution(name: &str) -> bool {
    is_among(name, SOLUTION)
}

fn is_same(name: &str, chosen: &str) -> bool {
    name.trim().to_lowercase() == chosen.trim().to_lowercase()
}

/// The position of the column that the user named, by name or by number.
pub(crate) fn find(names: &[&str], chosen: &str) -> Option<usize> {
    let by_number =
        || chosen.parse::<usize>().ok()?.checked_sub(1).filter(|&nth| nth < names.len());
    names.iter().position(|name| is_same(name, chosen)).or_else(by_number)
}

impl Roles {
    /// Gives roles to `names`. `holds_boards` says whether a column's content looks like boards.
    ///
    /// # Errors
    /// A message, if a column that the user named is missing, or two could have one role.
    pub fn assign(
        names: &[&str],
        holds_boards: impl Fn(usize) -> bool,
        options: &Options,
    ) -> Result<Self, String> {
        let chosen = |column: &Option<String>, flag: &str| {
            let missing =
                |name| format!("{flag} names {}, but there is no such column or key", quote(name));
            column.as_deref().map(|name| find(names, name).ok_or_else(|| missing(name))).transpose()
        };
        let puzzle = chosen(&options.puzzle_column, "--puzzle-column")?;
        let solution = chosen(&options.solution_column, "--solution-column")?;
        let by_name = |known: &[&str], taken: Option<usize>, flag: &str| {
            let is_named = |&nth: &usize| Some(nth) != taken && is_among(names[nth], known);
            let named: Vec<_> = (0..names.len()).filter(is_named).collect();
            if let [only] = named[..] {
                return Ok(
                    Some(only).filter(|_| !is_among(names[only], WEAK) || holds_boards(only))
                );
            }
            // The most specific name wins outright, so damage to it never promotes a neighbour.
            let is_plain = |&&nth: &&usize| is_among(names[nth], &known[..2]);
            let mut rivals: Vec<_> = named.iter().filter(is_plain).copied().collect();
            if rivals.is_empty() {
                rivals.extend(named.iter().filter(|&&nth| holds_boards(nth)));
            }
            match rivals[..] {
                [] => Ok(named.into_iter().find(|&nth| !is_among(names[nth], WEAK))),
                [only] => Ok(Some(only)),
                [a, b, ..] => Err(format!(
                    "both {} and {} could be meant: pass {flag}",
                    quote(names[a]),
                    quote(names[b])
                )),
            }
        };
        let puzzle = match puzzle {
            None => by_name(PUZZLE, solution, "--puzzle-column")?,
            chosen => chosen,
        };
        let solution = match solution {
            None => by_name(SOLUTION, puzzle, "--solution-column")?,
            chosen => chosen,
        };
        Ok(Self { puzzle, solution })
    }
}

impl Roles {
    pub fn is_taken(&self, nth: usize) -> bool {
        [self.puzzle, self.solution].contains(&Some(nth))
    }
}
