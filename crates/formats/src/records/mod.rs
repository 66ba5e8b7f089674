//! Fields to records: their roles, their rules, and the check of what is left over.

pub(crate) mod output;
pub(crate) mod own_rules;
pub(crate) mod raw_record;
pub(crate) mod roles;
pub(crate) mod walk;
