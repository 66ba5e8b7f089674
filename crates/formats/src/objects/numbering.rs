//! Which value an integer stands for.
//!
//! In a file that is detected, since nobody is there to say. A program's integers always count
//! from where it says, so that a stray 0 or -1 never changes the meaning of a whole board.

use crate::base::error::Error;
use crate::base::limits::LARGEST_SIDE;
use crate::base::options::Options;
use crate::base::symbol::{FIRST_LETTER, Symbol, Symbols};
use crate::syntax::value::{Kind, Value};

/// The integers that stand for the value 1, and for a blank.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub first: i64,
    pub blank: i64,
}

impl Numbering {
    /// By default integers count from 1 with 0 for a blank, or as symbols do that start with a
    /// number. If 0 is one of those, the blank is -1.
    pub fn new(first: Option<i64>, blank: Option<i64>, options: &Options) -> Self {
        let alphabet = options.symbols.map(Symbols::alphabet).filter(|_| first.is_none());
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

    /// Writes the integers in some lists as text with these `symbols` has them, and says whether
    /// there were any.
    pub(super) fn respell(self, value: &mut Value, symbols: Option<Symbols>) -> bool {
        let Kind::List(items) = &mut value.kind else { return false };
        let mut has_integers = false;
        for item in items {
            if let Kind::Scalar(Symbol::Number(token)) = item.kind {
                item.kind = Kind::Scalar(self.symbol(token, symbols));
                has_integers = true;
            } else {
                has_integers |= self.respell(item, symbols);
            }
        }
        has_integers
    }

    fn symbol(self, token: i64, symbols: Option<Symbols>) -> Symbol {
        /// The nearest number that is neither a value nor a blank in any alphabet.
        const STRAY: i64 = -2;
        match (self.value(token.into(), symbols.map_or(LARGEST_SIDE, Symbols::count)), symbols) {
            _ if token == self.blank => Symbol::Empty,
            (Some(value), None) => Symbol::Number(value.into()),
            (Some(value), Some(symbols)) => {
                Symbol::of_word(symbols.alphabet().symbol(value).to_string())
            }
            (None, None) if token <= STRAY || token > LARGEST_SIDE as i64 => Symbol::Number(token),
            (None, _) => Symbol::Junk(token.to_string().into()),
        }
    }
}
