//! Check Sudoku boards, grade answers and audit data sets, as the `sudoku-check` command does.
//!
//! | Question | Files and streams | One value |
//! | --- | --- | --- |
//! | Is this board right? | [`check`] | [`check_one`] |
//! | Is this answer right for its puzzle? | [`grade`], [`grade_separate`] | [`grade_one`] |
//! | Is this data set clean? | [`audit`] | |
//!
//! Each has an example. A job on files hands [`Event`]s to a closure as it goes, in memory that
//! does not grow with the results, and returns a [`Summary`]. Bad input is never a panic or a
//! pass: it is a result that fails, or a [`Notice`] that there is no full verdict.
//!
//! [`formats`] reads the input. This crate has its features: `full` adds every format, and folders.

mod account;
mod audit;
mod book;
mod check;
mod driver;
mod event;
mod grade;
mod read;
mod report;
mod settings;

pub use sudoku_check_formats as formats;
pub use sudoku_check_formats::{Input, Object};

pub use account::Account;
pub use audit::audit;
pub use audit::counts::{AuditCounts, FileCount, Sides};
pub use audit::finding::{Finding, Origin};
pub use audit::leaks::Leaks;
pub use audit::report::{Audited, FindingReport};
pub use book::AnswerKey;
pub use book::entry::{Pairing, Partner};
pub use check::checked::Checked;
pub use check::report::{BoardReport, FilledReport};
pub use check::{CheckCounts, check, check_one};
pub use event::{Event, Notice};
pub use grade::by::{By, Group};
pub use grade::graded::{AnswerReport, Graded};
pub use grade::separate::grade_separate;
pub use grade::tally::{GradeCounts, Score, Tally};
pub use grade::{grade, grade_one};
pub use read::{Numbered, read};
pub use report::diagnostic::{Diagnostic, Drawing, Message};
pub use report::fields::{Notation, Violations};
pub use report::located::{Address, Located};
pub use report::summary::{Coverage, Exit, Summary};
pub use settings::Settings;
