//! The three jobs, from a list of inputs to a summary. A front end supplies the settings, and
//! prints or converts what it hears.

mod account;
mod apart;
mod audit;
mod check;
mod grade;
mod listener;
mod state;

pub use crate::audit::report::FindingReport;
pub use crate::audit::totals::{AuditTotals, FileCount, Sides};
pub use crate::base::labels::Column;
pub use crate::input::{Input, has_link};
pub use account::Account;
pub use listener::{Listener, Notice};
pub use state::{Run, Settings};
