//! What counts as a leak.

use std::str::FromStr;

use sudoku_check_formats::Error;

/// What must not come again from the boards to keep out. It parses from its lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaks {
    /// The puzzles. A solution that is shared cell for cell is counted, but is no finding.
    #[default]
    Puzzles,
    /// Their solutions too, and on 9×9 those in disguise.
    Solutions,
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
