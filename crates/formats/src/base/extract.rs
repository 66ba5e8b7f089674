//! Where in a reply its answer may be, and where it was.

use std::str::FromStr;

use crate::base::error::Error;

/// Where in a reply its answer may be. It parses from its lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extract {
    /// As [`Extract::Final`], and in the reasoning too.
    Last,
    /// Outside the reasoning: in the last `<answer>` block, or else in the last board.
    #[default]
    Final,
    /// Outside the reasoning, and only in a closed `<answer>` block.
    Tagged,
}

impl FromStr for Extract {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "last" => Ok(Self::Last),
            "final" => Ok(Self::Final),
            "tagged" => Ok(Self::Tagged),
            _ => Err(Error::expected("last, final or tagged", name)),
        }
    }
}

/// Where an answer was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// The value is a board and nothing else.
    Field,
    /// In an `<answer>` block.
    Tag,
    /// Among words.
    Text,
    /// In the reasoning.
    Reasoning,
}

impl Found {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Field => "field",
            Self::Tag => "tag",
            Self::Text => "text",
            Self::Reasoning => "reasoning",
        }
    }
}
