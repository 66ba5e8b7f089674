//! From boards and values to records: which field is what, and what is left over.

pub(crate) mod answered;
pub(crate) mod cell_columns;
mod chat;
pub(crate) mod columns;
pub(crate) mod fields;
mod frames;
mod imported;
pub(crate) mod keyed_fields;
mod labels;
mod leftover;
pub(crate) mod log_names;
pub(crate) mod names;
pub(crate) mod other_columns;
pub(crate) mod output;
pub(crate) mod own_rules;
mod paths;
mod prompt;
pub(crate) mod raw_record;
pub(crate) mod reply_signs;
pub(crate) mod roles;
mod row;
pub(crate) mod rule_names;
pub(crate) mod samples;
mod signs;
pub(crate) mod text;
pub(crate) mod walk;
