//! How a form is broken, in words.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::form::{Measure, Relation};
use crate::Cell;

/// The cells that break a form, and the sentence that leads up to them.
pub(crate) struct Flaw {
    pub cells: Vec<usize>,
    complaint: String,
    /// The word before the last cell.
    joint: &'static str,
}

impl Flaw {
    pub(super) fn new(complaint: impl Into<String>, cells: impl Into<Vec<usize>>) -> Self {
        Self { cells: cells.into(), complaint: complaint.into(), joint: "and" }
    }

    /// No way to fill the blanks goes with `cells`.
    pub(super) fn no_room(cells: impl Into<Vec<usize>>) -> Self {
        Self::new("cannot be completed with", cells)
    }

    /// The first of `cells` points at the second, which does not hold `value`.
    pub(super) fn pointing(value: u8, cells: [usize; 2]) -> Self {
        Self { joint: "to", ..Self::new(format!("needs {value} where it points, from"), cells) }
    }

    /// The two `cells` do not stand in `relation`.
    pub(super) fn unrelated(relation: Relation, cells: [usize; 2]) -> Self {
        let of = |measure, number| match measure {
            Measure::Difference => format!("a difference of {number} between"),
            Measure::Ratio => format!("a ratio of {number} between"),
            Measure::Sum => format!("a sum of {number} for"),
        };
        let (complaint, joint) = match relation {
            Relation::Rises => ("does not rise from".into(), "to"),
            Relation::Falls => ("does not fall from".into(), "to"),
            Relation::NeverFalls => ("falls from".into(), "to"),
            Relation::Equal => ("needs the same value in".into(), "and"),
            Relation::Has(measure, number) => (format!("needs {}", of(measure, number)), "and"),
            Relation::Lacks(measure, number) => (format!("forbids {}", of(measure, number)), "and"),
            Relation::DiffersByAtLeast(least) => {
                (format!("needs a difference of at least {least} between"), "and")
            }
        };
        Self { cells: cells.into(), complaint, joint }
    }

    /// Writes the sentence from its verb on, with each of `values` as `symbol` writes it.
    pub(super) fn write<S: fmt::Display>(
        &self,
        f: &mut fmt::Formatter<'_>,
        values: &[u8],
        symbol: impl Fn(u8) -> S,
    ) -> fmt::Result {
        f.write_str(&self.complaint)?;
        for (nth, &index) in self.cells.iter().enumerate() {
            match nth {
                0 => {}
                _ if nth + 1 == self.cells.len() => write!(f, " {}", self.joint)?,
                _ => f.write_str(",")?,
            }
            write!(f, " {}", Cell::at(index, values.len().isqrt()))?;
            if values[index] != 0 {
                write!(f, " ({})", symbol(values[index]))?;
            }
        }
        Ok(())
    }
}

/// What a number can come to, however the blanks are filled.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub least: u64,
    pub most: u64,
}

impl Span {
    pub fn exactly(number: impl Into<u64>) -> Self {
        let number = number.into();
        Self { least: number, most: number }
    }

    pub fn meets(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }

    /// The smallest span that holds both.
    pub fn join(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// Its bound on the side of `other`, which it does not meet, in words.
    pub fn against(self, other: Self) -> String {
        match self {
            Self { least, most } if least == most => format!("{least}"),
            Self { least, .. } if least > other.most => format!("at least {least}"),
            Self { most, .. } => format!("at most {most}"),
        }
    }
}

impl core::ops::Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }
}
