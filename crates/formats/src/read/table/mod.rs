//! One board per line: bare lists, lists with other fields, and CSV or TSV tables.

mod fields;
pub(super) mod layout;
mod plain;
mod screen;
mod shape;
