//! How one byte stands for one cell.

/// How the bytes of a [`Batch`](crate::Batch) stand for cells, one byte each.
///
/// A byte that could be a value or a blank is a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding {
    first: u8,
    blank: u8,
    text: bool,
}

impl Encoding {
    /// `1`–`9` then `A`–`Z` in either case, with `.` or `0` for a blank.
    pub const TEXT: Self = Self::text(b'.');

    /// The values themselves, with 0 for a blank.
    pub const VALUES: Self = Self::tokens(1, 0);

    /// As [`Encoding::TEXT`], with `blank` in place of `.`.
    pub const fn text(blank: u8) -> Self {
        Self { first: b'1', blank, text: true }
    }

    /// Consecutive bytes, where `first` stands for the value 1. After 255 they go on from 0,
    /// as the bytes of signed integers do.
    pub const fn tokens(first: u8, blank: u8) -> Self {
        Self { first, blank, text: false }
    }

    /// The byte for the value 1.
    pub(crate) fn first(self) -> u8 {
        self.first
    }

    /// The bytes that stand for a blank.
    pub(crate) fn blanks(self) -> [u8; 2] {
        [self.blank, if self.text { b'0' } else { self.blank }]
    }

    /// The value that `byte` stands for on a board of side `size`, 0 for a blank.
    #[inline]
    pub fn decode(self, byte: u8, size: usize) -> Option<u8> {
        let value = match self.text {
            true => char::from(byte).to_digit(36).map(|value| value as u8),
            false => byte.wrapping_sub(self.first).checked_add(1),
        };
        value
            .filter(|&value| usize::from(value) <= size)
            .or_else(|| (byte == self.blank).then_some(0))
    }
}
