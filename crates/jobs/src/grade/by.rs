//! The groups of a summary.

use std::convert::Infallible;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// What grades are grouped by. It parses from `@clues`, `@source`, or the name of a column.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum By {
    /// How many clues the puzzle has.
    Clues,
    /// The file that has the answer.
    Source,
    /// A column, a key or a dotted path.
    Column(String),
}

impl By {
    pub(super) fn column(&self) -> Option<String> {
        if let Self::Column(name) = self { Some(name.clone()) } else { None }
    }
}

impl FromStr for By {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(match name {
            "@clues" => Self::Clues,
            "@source" => Self::Source,
            _ => Self::Column(name.into()),
        })
    }
}

/// What an answer has for each thing that grades are grouped by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(pub Vec<String>);

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}
