//! What a search asks of deduction, which is [`dense`](super::dense) on most 9×9 boards and
//! [`trailed`](super::trailed) on all others.

use std::vec::Vec;

use super::set::Set;

/// The candidates of a board, and what follows from them.
pub trait Deduction {
    /// Those of each cell, once deduction has settled.
    fn candidates(&self) -> &[Set];

    /// Leaves `cell` only the values that are `allowed`, of which it has some.
    fn keep(&mut self, cell: usize, allowed: Set);

    /// Puts the candidates, which have settled, on a stack.
    fn save(&mut self);

    /// Goes back to those at this `depth` of the stack, and takes them and all later ones off it.
    fn restore(&mut self, depth: usize);

    /// Deduces for a spell, and says how many steps that took. A conflict puts the cells where it
    /// came to light in `culprits`.
    fn advance(&mut self, culprits: &mut Vec<usize>) -> (Progress, u64);
}

/// How a spell of deduction ended.
#[derive(PartialEq)]
pub enum Progress {
    /// Nothing more follows.
    Settled,
    Paused,
    Conflict,
}
