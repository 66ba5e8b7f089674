//! Results as values, which borrow their boards and serialise to the documented JSON.

pub(crate) mod advice;
pub(crate) mod check;
pub(crate) mod diagnostic;
pub(crate) mod evidence;
pub(crate) mod fields;
pub(crate) mod grade;
mod interval;
pub(crate) mod located;
pub(crate) mod summary;
pub(crate) mod tally;

pub use crate::base::error::is_invisible;
pub use crate::base::excerpt::Excerpt;
pub use check::{BoardReport, CheckCounts, Checked, Lone};
pub use diagnostic::{Diagnostic, Drawing, Message};
pub use fields::{Notation, Violations};
pub use grade::{AnswerReport, By, Graded, Group};
pub use located::{Address, Located, Pointer};
pub use summary::{Coverage, Exit, Summary};
pub use tally::{GradeCounts, Tally};

/// Users' text, with nothing left in it that could steer a terminal.
pub fn escape(text: &str) -> String {
    crate::base::error::escape(text)
}
