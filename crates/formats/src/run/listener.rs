//! What a front end hears during a run, beside its results.

use std::ops::ControlFlow;

use crate::base::error::Error;
use crate::run::account::Account;

pub enum Notice {
    /// So many more records were read, and their results have been handed over.
    Progress(u64),
    /// Why there can be no full verdict, and the file at fault if there is one.
    Trouble { source: Option<String>, error: Error },
    /// A search stopped short, or some rules are not checked, so there can be no full verdict. The
    /// record has a result too.
    Undecided { source: String, error: Error },
    /// How a file was read, or why it was not. Only a verbose run tells this.
    Account { source: String, account: Box<Account> },
}

pub trait Listener {
    /// Takes a notice. A break ends the run, with no verdict.
    fn notice(&mut self, notice: Notice) -> ControlFlow<()>;
}
