//! Cuts an input into tasks, hands them to threads, and keeps their order.

mod above;
pub(crate) mod cap;
pub(crate) mod chunks;
mod content;
pub(crate) mod exemplar;
pub(crate) mod kernel;
pub(crate) mod plan;
pub(crate) mod pool;
pub(crate) mod sink;
pub(crate) mod source;
pub(crate) mod step;
pub(crate) mod stored;
pub(crate) mod tape;
pub(crate) mod tasks;
pub(crate) mod template;
