//! What is known of the boards in a text before it is read.

use crate::base::limits;
use crate::base::options::Options;

#[derive(Clone, Copy)]
pub(crate) struct Expect<'a> {
    pub options: &'a Options,
    /// The side that every board must have.
    pub size: Option<usize>,
    /// The side of the boards nearby. It tells a small board from a long number.
    pub near: Option<usize>,
    /// How many texts this one is quoted in.
    pub nesting: u8,
    /// Whether this is a file that has other things to say, and that nobody named. Small boards are
    /// not sought there.
    pub is_stray: bool,
}

impl<'a> Expect<'a> {
    pub fn new(options: &'a Options) -> Self {
        let size = options.known_size();
        Self { options, size, near: size, nesting: 0, is_stray: false }
    }

    pub fn of_size(self, size: Option<usize>) -> Self {
        Self { size, near: size.or(self.near), ..self }
    }

    /// For boards of any side, beside one of `side`.
    pub fn beside(self, side: usize) -> Self {
        let side = side.max(1);
        let is_undetectable = side < limits::SMALLEST_SIDE;
        Self { size: is_undetectable.then_some(side), near: Some(side), ..self }
    }

    /// For a text within this one. `None` past the cap.
    pub fn within(self) -> Option<Self> {
        (self.nesting < limits::TEXT_NESTING).then_some(Self { nesting: self.nesting + 1, ..self })
    }
}
