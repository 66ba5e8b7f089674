//! JSON and JSON Lines.

pub(super) mod document;
pub(super) mod lines;
mod template;
mod window;
