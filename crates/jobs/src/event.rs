//! What a caller hears during a job.

use sudoku_check_formats::Error;

use crate::account::Account;

/// One step of a job whose results are `R`s. A closure that breaks on it ends the job, with no verdict.
#[derive(Debug)]
pub enum Event<R> {
    /// The next results, in input order.
    Results(Vec<R>),
    /// Anything else.
    Notice(Notice),
}

/// What a job tells beside its results.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// So many more records were read, and their results have been handed over.
    Progress(u64),
    /// Some input is unreadable or ambiguous, so there can be no full verdict.
    Trouble {
        /// The file at fault, if there is one.
        source: Option<String>,
        /// The cause.
        error: Error,
    },
    /// A search stopped short, or some rules are not checked, so there can be no full verdict. The
    /// record has a result too.
    Undecided {
        /// The record's file.
        source: String,
        /// The cause, at the record's place.
        error: Error,
    },
    /// How a file was read, or why it was not. Only a [verbose](crate::Settings::is_verbose) job tells this.
    Account {
        /// The file.
        source: String,
        /// What is known of it.
        account: Box<Account>,
    },
}
