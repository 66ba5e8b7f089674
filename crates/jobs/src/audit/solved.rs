//! The solutions of a record's boards, ready to be compared with those of other records.

use sudoku_check::{Board, Limit, Rules, Solutions};

use crate::audit::index::Signature;
use crate::audit::leaks::Leaks;

#[derive(Default)]
pub(super) struct Solved {
    grids: Vec<(Board, Signature)>,
    /// What stopped a search, so that a solution may be missing.
    pub limit: Option<Limit>,
}

impl Solved {
    /// A `known` solution, and that of each of the `searches` that found just one.
    pub fn new(
        known: Option<&Board>,
        searches: impl Iterator<Item = Solutions>,
        leaks: Leaks,
    ) -> Self {
        let mut solved = Self::default();
        solved.grids.extend(known.map(|solution| grid(solution, leaks)));
        for search in searches {
            match search {
                Solutions::Unique(solution) => solved.grids.push(grid(&solution, leaks)),
                Solutions::Undecided(limit) => solved.limit = Some(limit),
                Solutions::None | Solutions::Multiple(_) => {}
            }
        }
        solved
    }

    pub fn grids(&self) -> impl Iterator<Item = (&Board, &Signature)> {
        self.grids.iter().map(|(grid, signature)| (grid, signature))
    }
}

/// `solution` without its rules, since a killer and a classic puzzle can share one.
fn grid(solution: &Board, leaks: Leaks) -> (Board, Signature) {
    let under = |rules| Board::new(rules, solution.values()).ok();
    // Smaller sizes have so few grids that any two data sets would share them in disguise.
    if leaks == Leaks::Solutions
        && let Some(classic) = under(Rules::default()).filter(Board::is_valid)
    {
        let signature = Signature::of(&classic, false);
        return (classic, signature);
    }
    let latin = Rules::without_boxes(solution.size()).ok().and_then(under);
    (latin.expect("any board fits a Latin square of its size"), Signature::default())
}
