//! A search by propagation, for any rules.
//!
//! Rules are [compiled](compile) once to a [`Network`] of [handlers](handler) and [links], which
//! serves any number of [`Search`]es. A search [deduces](deduce) what it can on its [grid], and
//! guesses where its [focus] is.

mod agenda;
mod compile;
mod deduce;
mod derive;
mod equation;
mod focus;
mod grid;
mod handler;
mod links;
mod network;
mod search;
mod set;
mod sight;
#[cfg(test)]
mod tests;

pub use compile::compile;
pub use network::Network;
pub use search::Search;
