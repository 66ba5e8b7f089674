//! What counts as a leak.

use std::str::FromStr;

use sudoku_check::Rules;
use sudoku_check_formats::Error;

/// What must not come again from the boards to keep out. It parses from its lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaks {
    /// The puzzles. A solution that is shared cell for cell is counted, but is no finding.
    Puzzles,
    /// Their solutions too, cell for cell, from 9×9 up. Smaller boards share solutions by chance.
    /// It has no name.
    #[default]
    LargeSolutions,
    /// Their solutions at every size, and on 9×9 those in disguise.
    Solutions,
}

impl Leaks {
    /// Whether a shared solution of this `side` is a finding.
    pub(super) fn has_solutions_of(self, side: usize) -> bool {
        self == Self::Solutions || (self == Self::LargeSolutions && side >= Rules::default().size())
    }
}

impl FromStr for Leaks {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "puzzles" => Ok(Self::Puzzles),
            "solutions" => Ok(Self::Solutions),
            _ => Err(Error::expected("puzzles or solutions", name)),
        }
    }
}
