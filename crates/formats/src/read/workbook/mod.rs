//! Workbooks. Each worksheet, hidden or not, is a table of boards or has boards drawn in its cells.

mod cell;
pub(super) mod ods;
mod rows;
mod sheet;
mod unknown;
pub(super) mod xls;
mod xls_strings;
pub(super) mod xlsx;
