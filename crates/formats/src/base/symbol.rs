//! What is written in a cell, and which value it stands for.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, code_point, is_invisible, quote};
use crate::base::limits::{CELLS, CLASSIC_SIDE, LARGEST_SIDE};
use crate::base::marks::{self, Mark};

/// Digits and letters together. They make one order, from 0 to Z.
const ORDINALS: u32 = 36;
/// The [ordinal](Symbol::ordinal) of A.
pub(crate) const FIRST_LETTER: i64 = 10;
/// The ordinal of X, which is a blank on any smaller board.
const X: usize = 33;
/// How much of a word that is no cell is kept: more than a message quotes, and any name of a rule.
const JUNK_CHARS: usize = 32;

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

impl Symbol {
    #[inline]
    pub fn of_char(symbol: char) -> Self {
        symbol.to_digit(10).map_or(Self::Char(symbol), |digit| Self::Number(digit.into()))
    }

    #[inline]
    pub fn of_word(word: impl AsRef<[u8]>) -> Self {
        match word.as_ref() {
            &[byte] if byte.is_ascii_graphic() => Self::of_char(byte.into()),
            word => Self::of_any_word(marks::trim(word)),
        }
    }

    fn of_any_word(word: &[u8]) -> Self {
        let mut chars = marks::chars(word);
        match (chars.next(), chars.next(), chars.next()) {
            (Some(symbol), None, _) => Self::of_char(symbol),
            // Wide columns repeat the blank to fill them: `..`
            (Some(mark), Some(next), None) if mark == next && Mark::of(mark) == Mark::Blank => {
                Self::Char(mark)
            }
            _ if word.is_empty() || is_null(word) => Self::Empty,
            _ => match number(word).or_else(|| whole_float(word)) {
                Some(number) if word[0] != b'+' => Self::Number(number),
                _ => Self::Junk(marks::chars(word).take(JUNK_CHARS).collect()),
            },
        }
    }

    /// The place in the order 0 to 9, then A to Z.
    pub fn ordinal(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Char(letter) => letter.to_digit(ORDINALS).map(i64::from),
            _ => None,
        }
    }

    /// The value that this would be at first sight, before the alphabet is known.
    pub fn apparent_value(&self) -> i64 {
        if self.is_x() { 0 } else { self.ordinal().unwrap_or(0) }
    }

    pub fn is_blank(&self) -> bool {
        *self == Self::Empty || self.is_written_blank()
    }

    /// Whether this is a blank that was written down.
    pub fn is_written_blank(&self) -> bool {
        matches!(self, Self::Number(0 | -1)) || self.is_mark() || self.is_x()
    }

    pub fn is_letter(&self) -> bool {
        matches!(self, Self::Char(letter) if letter.is_ascii_alphabetic())
    }

    fn is_mark(&self) -> bool {
        matches!(*self, Self::Char(mark) if Mark::of(mark) == Mark::Blank)
    }

    fn is_x(&self) -> bool {
        matches!(self, Self::Char('x' | 'X'))
    }

    pub fn is_junk(&self) -> bool {
        matches!(self, Self::Junk(_))
    }

    pub fn quoted(&self) -> String {
        match self {
            Self::Empty => "an empty cell".into(),
            Self::Number(number) => number.to_string(),
            Self::Char(symbol) if is_invisible(*symbol) => code_point(*symbol),
            Self::Junk(word) if word.contains(is_invisible) => {
                let named = word.chars().find(|&symbol| is_invisible(symbol)).map(code_point);
                format!("{}, with {},", quote(&**word), named.unwrap_or_default())
            }
            Self::Char(symbol) => quote(symbol.encode_utf8(&mut [0; 4])),
            Self::Junk(word) => quote(&**word),
        }
    }
}

/// Whether `word` is what some program writes for a missing value.
pub(crate) fn is_null(word: &[u8]) -> bool {
    matches!(word, b"null" | b"NULL" | b"None" | b"nil" | b"nan" | b"NaN")
}

pub(crate) fn number<T: FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// The 5 in `5.0` or `5.000e+00`, as pandas and NumPy write whole numbers.
pub(crate) fn whole_float(word: &[u8]) -> Option<i64> {
    /// Far above any value. A larger float may be a board that has lost its digits.
    const LARGEST: f64 = 1e6;
    let ends_in_zeros =
        word.ends_with(b"0") && word.iter().rfind(|&&byte| byte != b'0') == Some(&b'.');
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let is_exact = digits.first()?.is_ascii_digit() && (ends_in_zeros || word.contains(&b'+'));
    let float: f64 = is_exact.then(|| number(word)).flatten()?;
    (float.fract() == 0.0 && float.abs() < LARGEST).then_some(float as i64)
}

/// One label for each character of a map of regions, apart from white space.
pub(crate) fn region_labels(map: impl AsRef<[u8]>) -> Vec<Symbol> {
    let labels = marks::chars(map.as_ref()).filter(|symbol| !symbol.is_whitespace());
    labels.take(CELLS + 1).map(Symbol::of_char).collect()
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
        blank: Option<&Blank>,
    ) -> Option<Self> {
        let (mut zeros, mut digits, mut numbers, mut letters) = (0, 0, 0, 0);
        let (mut has_minus_one, mut has_other_blank, mut has_top) = (false, false, false);
        let mut is_past_top = false;
        for symbol in symbols {
            has_top |= symbol.ordinal() == Some(size as i64);
            match *symbol {
                Symbol::Number(0) => zeros += 1,
                Symbol::Number(-1) => has_minus_one = true,
                Symbol::Number(1..=9) => digits += 1,
                Symbol::Number(_) => numbers += 1,
                Symbol::Char('x' | 'X') if size < X => has_other_blank = true,
                Symbol::Char('a'..='z' | 'A'..='Z') => {
                    letters += 1;
                    is_past_top |= symbol.ordinal() > Some(size as i64);
                }
                _ => has_other_blank |= *symbol == Symbol::Empty || symbol.is_mark(),
            }
        }
        let is_large = size > CLASSIC_SIDE;
        let fits_letters = size as i64 + FIRST_LETTER <= ORDINALS.into();
        // Letters alone that fit the usual symbols are those, which is how we write them.
        let first = if is_large && is_past_top && digits + numbers + zeros == 0 && fits_letters {
            FIRST_LETTER as i32
        } else if zeros == 0 || blank == Some(&Blank(Symbol::Number(0))) {
            1
        } else if has_minus_one || (is_large && (has_other_blank || blank.is_some())) {
            0
        } else if is_large && !has_top && Self::may_be_full(zeros, size) {
            return None;
        } else {
            1
        };
        Some(Self { first, letters: is_large && size <= ORDINALS as usize && letters > numbers })
    }

    /// Whether a board of `size` with so many `zeros` may be a full one that counts from 0. That
    /// has `size` of them, and a wrong one has about as many.
    pub fn may_be_full(zeros: usize, size: usize) -> bool {
        zeros <= 2 * size
    }

    /// The value of `symbol` on a board of side `size`, 0 for a blank.
    #[inline]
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
        let fits = (1..=size).contains(&value.into())
            && (ordinal < FIRST_LETTER || is_letter == self.letters);
        fits.then_some(value)
    }

    /// How `value` is written.
    pub fn symbol(self, value: u8) -> impl fmt::Display {
        Spelt(self, value)
    }
}

struct Spelt(Alphabet, u8);

impl fmt::Display for Spelt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Alphabet { first, letters }, value) = *self;
        let ordinal = i64::from(first) + i64::from(value) - 1;
        let letter =
            u32::try_from(ordinal).ok().and_then(|digit| char::from_digit(digit, ORDINALS));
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
            alphabet.position(&first, LARGEST_SIDE)?;
            Some(Self { alphabet, count: alphabet.position(&last, LARGEST_SIDE)? })
        };
        parse().ok_or_else(|| Error::expected("a range such as 1-9, 0-F, A-P or 2-10", text))
    }
}

/// The symbol of a blank. It parses from one character or a whole number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blank(pub(crate) Symbol);

impl FromStr for Blank {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Symbol::of_word(text) {
            Symbol::Junk(_) => Err(Error::expected("one character or a whole number", text)),
            symbol => Ok(Self(symbol)),
        }
    }
}
