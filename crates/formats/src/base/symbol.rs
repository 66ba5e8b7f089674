//! What is written in a cell, and which value it stands for.

use std::fmt;
use std::str::FromStr;

use crate::base::error::Error;
use crate::base::error::quote;
use crate::base::options::Options;
use crate::base::options::expected;

/// What is written in one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// An empty field, a null, or a space between bars.
    Empty,
    Number(i64),
    /// One character that is not a digit.
    Char(char),
    Junk(Box<str>),
}

/// Whether `symbol` commonly marks a blank. `0` and `x` do too, where they are not values.
pub(crate) fn is_blank_mark(symbol: char) -> bool {
    matches!(symbol, '.' | '-' | '_' | '*' | '?' | '·')
}

impl Symbol {
    pub fn of_char(symbol: char) -> Self {
        symbol.to_digit(10).map_or(Self::Char(symbol), |digit| Self::Number(digit.into()))
    }

    pub fn of_word(word: &str) -> Self {
        let word = word.trim();
        let mut chars = word.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Self::Empty,
            (Some(symbol), None) => Self::of_char(symbol),
            // Wide columns repeat the blank to fill them: `..`
            (Some(mark), _) if is_blank_mark(mark) && word.chars().eq([mark; 2]) => {
                Self::Char(mark)
            }
            _ => match word.parse().ok().or_else(|| whole_float(word)) {
                Some(number) if !word.starts_with('+') => Self::Number(number),
                _ => Self::Junk(word.chars().take(32).collect::<String>().into()),
            },
        }
    }

    /// The place in the order 0 to 9, then A to Z.
    pub fn ordinal(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Char(letter) => letter.to_digit(36).map(i64::from),
            _ => None,
        }
    }

    /// The value that this would be at first sight, before the alphabet is known.
    pub fn apparent_value(&self) -> i64 {
        if self.is_x() { 0 } else { self.ordinal().unwrap_or(0) }
    }

    /// Whether this is a blank that was written down.
    pub fn is_written_blank(&self) -> bool {
        matches!(self, Self::Number(0 | -1)) || self.is_mark() || self.is_x()
    }

    pub fn is_letter(&self) -> bool {
        matches!(self, Self::Char(letter) if letter.is_ascii_alphabetic())
    }

    fn is_mark(&self) -> bool {
        matches!(*self, Self::Char(mark) if is_blank_mark(mark))
    }

    fn is_x(&self) -> bool {
        matches!(self, Self::Char('x' | 'X'))
    }

    pub fn quoted(&self) -> String {
        match self {
            Self::Empty => "an empty cell".into(),
            Self::Number(number) => number.to_string(),
            Self::Char(symbol) => quote(symbol.encode_utf8(&mut [0; 4])),
            Self::Junk(word) => quote(&**word),
        }
    }
}

/// The 5 in `5.0` or `5.000e+00`, as pandas and NumPy write whole numbers.
pub(crate) fn whole_float(word: &str) -> Option<i64> {
    let number: f64 =
        word.parse().ok().filter(|_| word.starts_with(|c: char| c.is_ascii_digit()))?;
    let exact =
        word.contains('+') || (word.ends_with('0') && word.trim_end_matches('0').ends_with('.'));
    (exact && number.fract() == 0.0 && number.abs() < 1e6).then_some(number as i64)
}

/// A run of symbols that stand for the values from 1 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Alphabet {
    /// The [ordinal](Symbol::ordinal) of the value 1.
    pub first: i32,
    /// Whether ordinals from 10 are written as letters.
    pub letters: bool,
}

impl Alphabet {
    pub const DIGITS: Self = Self { first: 1, letters: false };

    /// Reads the alphabet off the symbols of one record. `None` if two would fit.
    pub fn detect<'a>(
        symbols: impl Iterator<Item = &'a Symbol>,
        size: usize,
        options: &Options,
    ) -> Option<Self> {
        if let Some(symbols) = options.symbols {
            return Some(symbols.alphabet);
        }
        let (mut zeros, mut digits, mut numbers, mut letters) = (0, 0, 0, 0);
        let (mut minus_one, mut other_blank, mut top) = (false, false, false);
        for symbol in symbols {
            top |= symbol.ordinal() == Some(size as i64);
            match *symbol {
                Symbol::Number(0) => zeros += 1,
                Symbol::Number(-1) => minus_one = true,
                Symbol::Number(1..=9) => digits += 1,
                Symbol::Number(_) => numbers += 1,
                Symbol::Char('x' | 'X') if size < 33 => other_blank = true,
                Symbol::Char('a'..='z' | 'A'..='Z') => letters += 1,
                _ => other_blank |= *symbol == Symbol::Empty || symbol.is_mark(),
            }
        }
        let large = size > 9;
        let first = if large && letters > 0 && digits + numbers + zeros == 0 && size <= 26 {
            10
        } else if zeros == 0 || options.blank == Some(Blank(Symbol::Number(0))) {
            1
        } else if minus_one || (large && (other_blank || options.blank.is_some())) {
            0
        } else if large && !top && zeros <= 2 * size {
            return None;
        } else {
            1
        };
        Some(Self { first, letters: large && size <= 36 && letters > numbers })
    }

    /// The value of `symbol` on a board of side `size`, 0 for a blank.
    pub fn value(self, symbol: &Symbol, size: usize, blank: Option<&Blank>) -> Option<u8> {
        let is_blank = match blank {
            Some(Blank(blank)) if symbol.ordinal().is_some() => {
                let is_number = |symbol| matches!(symbol, &Symbol::Number(_));
                if symbol.ordinal() == blank.ordinal() && is_number(symbol) == is_number(blank) {
                    return Some(0);
                }
                false
            }
            Some(Blank(blank)) => symbol == blank,
            None => symbol.is_written_blank(),
        };
        self.position(symbol, size).or((is_blank || *symbol == Symbol::Empty).then_some(0))
    }

    fn position(self, symbol: &Symbol, size: usize) -> Option<u8> {
        let ordinal = symbol.ordinal()?;
        let is_letter = matches!(symbol, Symbol::Char(_));
        let value = u8::try_from(ordinal.checked_sub(i64::from(self.first) - 1)?).ok()?;
        let fits =
            (1..=size).contains(&value.into()) && (ordinal < 10 || is_letter == self.letters);
        fits.then_some(value)
    }

    /// How `value` is written.
    pub fn symbol(self, value: u8) -> impl fmt::Display {
        Spelling(self, value)
    }
}

struct Spelling(Alphabet, u8);

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Alphabet { first, letters }, value) = *self;
        let ordinal = i64::from(first) + i64::from(value) - 1;
        let letter = u32::try_from(ordinal).ok().and_then(|digit| char::from_digit(digit, 36));
        match letter.filter(|_| letters) {
            Some(letter) => letter.to_ascii_uppercase().fmt(f),
            None => ordinal.fmt(f),
        }
    }
}

/// The symbols of the values, first to last. It parses from `0-F`, `A-P` or `2-10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    alphabet: Alphabet,
    count: u8,
}

impl Symbols {
    pub(crate) fn count(self) -> usize {
        self.count.into()
    }

    pub(crate) fn alphabet(self) -> Alphabet {
        self.alphabet
    }

    pub(crate) fn contains(self, Blank(blank): &Blank) -> bool {
        self.alphabet.position(blank, self.count()).is_some()
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            // Past the first character, which may be a minus sign.
            let (dash, _) = text.char_indices().skip(1).find(|&(_, symbol)| symbol == '-')?;
            let (first, last) =
                (Symbol::of_word(&text[..dash]), Symbol::of_word(&text[dash + 1..]));
            let letters = matches!(last, Symbol::Char(_));
            let alphabet = Alphabet { first: first.ordinal()?.try_into().ok()?, letters };
            alphabet.position(&first, 255)?;
            Some(Self { alphabet, count: alphabet.position(&last, 255)? })
        };
        parse().ok_or_else(|| expected("a range such as 1-9, 0-F, A-P or 2-10", text))
    }
}

/// The symbol of a blank. It parses from one character or a whole number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blank(pub(crate) Symbol);

impl FromStr for Blank {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Symbol::of_word(text) {
            Symbol::Junk(_) => Err(expected("one character or a whole number", text)),
            symbol => Ok(Self(symbol)),
        }
    }
}
