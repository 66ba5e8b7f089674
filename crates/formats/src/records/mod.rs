//! Fields to records: their roles, their rules, and the check of what is left over.

pub(crate) mod entry;
pub(crate) mod extras;
pub(crate) mod roles;
pub(crate) mod walk;
