//! What a record carries beside its boards.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub id: Option<Id>,
    /// What it has in each group column.
    pub groups: Vec<Box<str>>,
    /// `None` unless the record has several.
    pub sample: Option<Sample>,
    /// Its fields that have no role, if those are kept.
    pub columns: Vec<Column>,
}

impl Labels {
    /// Most records have none, and take no room for them.
    pub fn boxed(self) -> Option<Box<Self>> {
        let is_empty = matches!(self, Self { id: None, sample: None, .. });
        (!is_empty || !self.groups.is_empty() || !self.columns.is_empty()).then(|| self.into())
    }
}

/// A field that has no role. Its bytes are the input's, and need not be UTF-8.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Column {
    /// Its key or its column's name, or else one made of its position.
    pub name: Vec<u8>,
    /// Its value. A list or an object is written as JSON.
    pub text: Vec<u8>,
}

/// What names a record. Compare ids as they print, since a table has 7 as text and JSON as a number.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Id {
    /// A whole number.
    Number(i64),
    /// Anything else.
    Text(Box<str>),
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Which of its record's answers one is.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// From 1.
    pub number: usize,
}

impl Sample {
    /// The one at `nth` from 0, unless that is the only one of so `many`.
    pub fn among(nth: usize, many: usize) -> Option<Self> {
        (many > 1).then_some(Self { number: nth + 1 })
    }

    /// Whether the answer with this `sample` starts a record.
    pub fn is_first(sample: Option<Self>) -> bool {
        sample.is_none_or(|sample| sample.number == 1)
    }
}
