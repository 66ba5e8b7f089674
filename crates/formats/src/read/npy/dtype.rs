//! The numbers in an array.

use std::borrow::Cow;

use crate::base::symbol::Symbol;
use crate::read::float;

/// A byte that no encoding of the kernel accepts, so that 256 or 0.5 is never taken for 0.
pub(super) const MISFIT: i8 = i8::MIN;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NumberKind {
    Signed,
    Unsigned,
    Float,
}

/// How a number is stored.
#[derive(Clone, Copy)]
pub(super) struct Dtype {
    pub kind: NumberKind,
    /// Its length in bytes.
    pub width: usize,
    big_endian: bool,
}

impl Dtype {
    /// The number that NumPy's `dtype` describes, as `<i8` does.
    pub fn of(dtype: &str) -> Option<Self> {
        let &[order, kind, width] = dtype.as_bytes() else { return None };
        let kind = match (kind, width) {
            (b'i', b'1' | b'2' | b'4' | b'8') => NumberKind::Signed,
            (b'u', b'1' | b'2' | b'4' | b'8') => NumberKind::Unsigned,
            (b'f', b'2' | b'4' | b'8') => NumberKind::Float,
            _ => return None,
        };
        Some(Self { kind, width: usize::from(width - b'0'), big_endian: order == b'>' })
    }

    pub fn symbol(self, bytes: &[u8]) -> Symbol {
        match self.kind {
            NumberKind::Float => float::symbol(self.float(bytes)),
            _ => Symbol::Number(self.integer(bytes)),
        }
    }

    /// Each number in `bytes` as one byte for the kernel, whose blank is `blank`.
    pub fn narrow(self, bytes: &[u8], blank: u8) -> Cow<'_, [u8]> {
        if self.width == 1 {
            return bytes.into();
        }
        let numbers = bytes.chunks_exact(self.width);
        let narrow = |number| i8::try_from(number).unwrap_or(MISFIT).cast_unsigned();
        if self.kind != NumberKind::Float {
            return numbers.map(|bytes| narrow(self.integer(bytes))).collect();
        }
        let narrow_float = |bytes| match self.symbol(bytes) {
            Symbol::Number(number) => narrow(number),
            Symbol::Empty => blank,
            _ => MISFIT.cast_unsigned(),
        };
        numbers.map(narrow_float).collect()
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte| bits << 8 | u64::from(byte);
        if self.big_endian {
            bytes.iter().fold(0, shift_in)
        } else {
            bytes.iter().rfold(0, shift_in)
        }
    }

    fn integer(self, bytes: &[u8]) -> i64 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * self.width);
        match self.kind {
            NumberKind::Signed => (bits << unused).cast_signed() >> unused,
            _ => bits.try_into().unwrap_or(i64::MAX),
        }
    }

    fn float(self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match self.width {
            2 => float::of_half(bits as u16),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}
