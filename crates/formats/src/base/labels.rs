//! What a record carries beside its boards.

use std::fmt;

use serde::Serialize;

use crate::base::part::Part;

/// A longer line is a paragraph, and no title.
const LONGEST_TITLE: usize = 120;

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub id: Option<Id>,
    pub title: Option<Box<str>>,
    /// Whether it is the first record below a heading such as "Solutions".
    pub is_below_solutions: bool,
    /// What it has in each group column.
    pub groups: Vec<Box<str>>,
    /// `None` unless the record has several.
    pub sample: Option<Sample>,
    pub repeat: Option<Repeat>,
    /// Its fields that have no role, if those are kept.
    pub columns: Vec<Column>,
}

impl Labels {
    /// Most records have none, and take no room for them.
    pub fn boxed(self) -> Option<Box<Self>> {
        let is_empty =
            matches!(self, Self { id: None, title: None, sample: None, repeat: None, .. });
        (!is_empty || !self.groups.is_empty() || !self.columns.is_empty()).then(|| self.into())
    }

    pub fn part(&self) -> Option<Part> {
        let own = self.title.as_deref().and_then(Part::of_title);
        own.or(self.is_below_solutions.then_some(Part::BelowSolutions))
    }
}

/// `text` as a title, without the marks of a heading, a comment or a label around it.
pub(crate) fn title(text: &[u8]) -> Option<Box<str>> {
    let text = String::from_utf8_lossy(Some(text).filter(|it| it.len() <= LONGEST_TITLE)?);
    let is_mark = |symbol: char| symbol.is_whitespace() || "#*=_|,;:\"-/".contains(symbol);
    Some(text.trim_matches(is_mark))
        .filter(|title| title.contains(char::is_alphanumeric))
        .map(Box::from)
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

/// Why other records of an input may have this one's puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// They are further samples, as the epochs of Inspect are.
    Sample,
    /// They are the same replies, as lm-evaluation-harness logs them under each filter. This is the
    /// filter's name.
    Filter(Box<str>),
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
