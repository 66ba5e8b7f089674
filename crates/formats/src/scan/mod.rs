//! Cuts an input into jobs, runs them, and keeps their order.

pub(crate) mod chunks;
mod content;
pub(crate) mod jobs;
pub(crate) mod kernel;
pub(crate) mod model;
pub(crate) mod pool;
pub(crate) mod runner;
pub(crate) mod sink;
pub(crate) mod source;
pub(crate) mod step;
pub(crate) mod template;
