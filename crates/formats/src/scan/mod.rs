//! Cuts an input into jobs, runs them, and keeps their order.

pub(crate) mod chunks;
pub(crate) mod pipeline;
pub(crate) mod source;
