//! Boards from strings and from nested rows.

use core::str::FromStr;

use crate::{Board, Cell, Error, Owned, Rules, kernel};

/// What a cell of [`Board::from_rows`] may be: an integer, a `char`, a string, or an
/// `Option` of one. `0`, `.`, the empty string and `None` are blanks.
pub trait Token: sealed::Token {}

impl<T: sealed::Token> Token for T {}

mod sealed {
    pub trait Token {
        /// The number that this stands for, or the symbol that makes it none.
        fn number(&self, size: usize) -> Result<i128, char>;
    }
}

macro_rules! integer_tokens {
    ($($integer:ty)*) => {$(
        impl sealed::Token for $integer {
            fn number(&self, _: usize) -> Result<i128, char> {
                Ok(*self as i128)
            }
        }
    )*};
}
integer_tokens!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl sealed::Token for char {
    fn number(&self, size: usize) -> Result<i128, char> {
        match self.to_digit(36) {
            Some(value) if value < 10 || value as usize <= size => Ok(value.into()),
            _ if matches!(self, '.' | '-' | '_' | '*' | '?' | 'x' | 'X') => Ok(0),
            _ => Err(*self),
        }
    }
}

impl sealed::Token for &str {
    fn number(&self, size: usize) -> Result<i128, char> {
        let mut symbols = self.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Ok(0),
            (Some(symbol), None) => symbol.number(size),
            (Some(first), _) => self
                .parse()
                .map_err(|_| self.chars().find(|symbol| !symbol.is_ascii_digit()).unwrap_or(first)),
        }
    }
}

#[cfg(feature = "alloc")]
impl sealed::Token for alloc::string::String {
    fn number(&self, size: usize) -> Result<i128, char> {
        self.as_str().number(size)
    }
}

impl<T: sealed::Token> sealed::Token for Option<T> {
    fn number(&self, size: usize) -> Result<i128, char> {
        self.as_ref().map_or(Ok(0), |token| token.number(size))
    }
}

impl Board {
    /// A classic board from nested rows of [`Token`]s.
    ///
    /// ```
    /// let rows = vec![vec!["1", "2", ".", "."]; 4];
    /// assert!(!sudoku_check::Board::from_rows(&rows)?.is_valid());
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows are not a square that boxes fit, or a cell is neither a value nor a blank.
    pub fn from_rows<R: AsRef<[T]>, T: Token>(rows: impl AsRef<[R]>) -> Result<Self, Error> {
        Self::from_rows_with(Rules::classic(rows.as_ref().len())?, rows)
    }

    /// As [`Board::from_rows`], under other rules.
    ///
    /// # Errors
    /// If the rows do not fit the rules' side, or a cell is neither a value nor a blank.
    pub fn from_rows_with<R: AsRef<[T]>, T: Token>(
        rules: Rules,
        rows: impl AsRef<[R]>,
    ) -> Result<Self, Error> {
        let (size, rows) = (rules.size(), rows.as_ref());
        check_square(size, rows.iter().map(|row| row.as_ref().len()))?;
        Self::fill(rules, rows.iter().flat_map(AsRef::as_ref).map(|token| token.number(size)))
    }

    /// As [`str::parse`], under other rules.
    ///
    /// # Errors
    /// If the text does not fit the rules' side, or a cell is neither a value nor a blank.
    pub fn parse_with(rules: Rules, text: &str) -> Result<Self, Error> {
        match decode_9x9(text) {
            Some(cells) if rules.size() == 9 => Ok(Self { rules, cells }),
            _ => Self::parse_any(rules, text),
        }
    }

    fn parse_any(rules: Rules, text: &str) -> Result<Self, Error> {
        use sealed::Token;

        let (size, expected) = (rules.size(), rules.cell_count());
        let by_word = is_a_cell_per_word(text);
        if rows(text).count() > 1 {
            check_square(size, rows(text).map(|row| cells(row, by_word).count()))?;
        }
        match cells(text, by_word).count() {
            found if found != expected => Err(Error::CellCount { expected, found }),
            _ => Self::fill(rules, cells(text, by_word).map(|cell| cell.number(size))),
        }
    }

    fn fill(
        rules: Rules,
        numbers: impl Iterator<Item = Result<i128, char>>,
    ) -> Result<Self, Error> {
        let size = rules.size();
        let mut cells = Owned::blank(size)?;
        for (index, (slot, number)) in cells.as_mut().iter_mut().zip(numbers).enumerate() {
            let cell = || Cell::at(index, size);
            *slot = match number {
                Ok(value) if (0..=size as i128).contains(&value) => value as u8,
                Ok(value) => return Err(Error::Value { cell: cell(), value, size }),
                Err(symbol) => return Err(Error::Symbol { cell: cell(), symbol }),
            };
        }
        Ok(Self { rules, cells })
    }
}

/// Reads a classic board from one line, or from a line per row.
///
/// Values are `1`–`9` then `A`–`Z`, or numbers set apart by spaces. Blanks are
/// `.` `0` `-` `_` `*` `?`, and `x` where it is not a value. The side is at least 4.
/// The crate `sudoku-check-formats` reads every other layout.
impl FromStr for Board {
    type Err = Error;

    #[inline(always)]
    fn from_str(text: &str) -> Result<Self, Error> {
        match decode_9x9(text) {
            Some(cells) => Ok(Self { rules: Rules::default(), cells }),
            None => parse_classic(text),
        }
    }
}

#[inline(never)]
fn parse_classic(text: &str) -> Result<Board, Error> {
    Board::parse_any(Rules::classic(nearest_side(text))?, text)
}

/// The commonest case: 81 digits and dots.
#[inline(always)]
fn decode_9x9(text: &str) -> Option<Owned> {
    let (most, last) = kernel::digits(text.as_bytes().try_into().ok()?)?;
    Some(Owned::inline(&most, last, 81))
}

/// The side that `text` comes closest to, so that 80 cells are a damaged 9×9 board.
fn nearest_side(text: &str) -> usize {
    let count = cells(text, is_a_cell_per_word(text)).count();
    (count + count.isqrt()).isqrt().max(4)
}

/// Tells `10 11 12`, three cells, from `53. .7.`, six.
fn is_a_cell_per_word(text: &str) -> bool {
    let (words, symbols) = (cells(text, true).count(), cells(text, false).count());
    let digits = if words >= 100 * 100 { 3 } else { 2 };
    words >= 16 && symbols <= words * digits
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r']).filter(|row| !row.trim().is_empty())
}

fn cells(text: &str, by_word: bool) -> impl Iterator<Item = &str> {
    text.split_whitespace().flat_map(move |word| word.split_inclusive(move |_| !by_word))
}

fn check_square(expected: usize, rows: impl Iterator<Item = usize> + Clone) -> Result<(), Error> {
    let found = rows.clone().count();
    if found != expected {
        return Err(Error::RowCount { expected, found });
    }
    match rows.enumerate().find(|&(_, found)| found != expected) {
        Some((row, found)) => Err(Error::RowLength { row, expected, found }),
        None => Ok(()),
    }
}
