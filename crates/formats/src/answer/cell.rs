//! One cell of a reply.

use crate::base::symbol::Symbol;

#[derive(Clone, Debug)]
pub(super) struct ReplyCell {
    pub symbol: Symbol,
    /// Its offset in the reply.
    pub at: usize,
    /// Whether the reply only places other values, and leaves this one as the puzzle has it.
    pub is_untouched: bool,
}

impl ReplyCell {
    pub fn new(symbol: Symbol, at: usize) -> Self {
        Self { symbol, at, is_untouched: false }
    }

    pub fn is_dash(&self) -> bool {
        self.symbol == Symbol::Char('-')
    }
}
