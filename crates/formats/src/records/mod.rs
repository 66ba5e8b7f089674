//! From boards and values to records: which field is what, and what is left over.

mod chat;
pub(crate) mod columns;
pub(crate) mod fields;
pub(crate) mod folds;
mod frames;
mod leftover;
mod names;
pub(crate) mod output;
pub(crate) mod own_rules;
pub(crate) mod raw_record;
mod reply_names;
pub(crate) mod roles;
pub(crate) mod rule_names;
pub(crate) mod samples;
pub(crate) mod text;
pub(crate) mod walk;
