//! Which value a program's integer stands for.
//!
//! In a file that is detected, since nobody is there to say. A program's integers always count
//! from where it says, so that a stray 0 or -1 never changes the meaning of a whole board.

use crate::base::error::Error;
use crate::base::symbol::{FIRST_LETTER, Symbols};

/// The integers that stand for the value 1, and for a blank.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    /// The integer for the value 1.
    pub first: i64,
    /// The integer for a blank.
    pub blank: i64,
}

impl Numbering {
    /// By default integers count from 1 with 0 for a blank, or as `symbols` do that start with a
    /// number. If 0 is one of those, the blank is -1.
    pub(crate) fn new(first: Option<i64>, blank: Option<i64>, symbols: Option<Symbols>) -> Self {
        let alphabet = symbols.map(Symbols::alphabet).filter(|_| first.is_none());
        let of_symbols = alphabet
            .filter(|alphabet| !alphabet.letters || i64::from(alphabet.first) < FIRST_LETTER)
            .map(|alphabet| i64::from(alphabet.first));
        Self {
            first: first.or(of_symbols).unwrap_or(1),
            blank: blank.unwrap_or(if of_symbols == Some(0) { -1 } else { 0 }),
        }
    }

    /// The value that `token` stands for on a board of side `size`, 0 for a blank.
    #[inline]
    pub fn value(self, token: i128, size: usize) -> Option<u8> {
        let value = token - i128::from(self.first) + 1;
        (1..=size as i128)
            .contains(&value)
            .then_some(value as u8)
            .or((token == i128::from(self.blank)).then_some(0))
    }

    /// # Errors
    /// If the blank is also a value on a board of side `size`.
    pub fn validate(self, size: usize) -> Result<(), Error> {
        let Self { first, blank } = self;
        if self.value(blank.into(), size) != Some(0) {
            return Err(Error::new(format!("blank={blank} is also a value, since first={first}")));
        }
        Ok(())
    }
}
