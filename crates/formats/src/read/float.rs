//! Floating-point numbers as cells.

#[cfg(any(feature = "parquet", feature = "xlsx"))]
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
#[cfg(any(feature = "parquet", feature = "xlsx"))]
use crate::base::value::{Kind, Value};

/// A table's number. A huge one may once have been a board, and is written as a spreadsheet would.
#[cfg(any(feature = "parquet", feature = "xlsx"))]
pub(super) fn value(number: f64, pos: Pos) -> Value<'static> {
    /// No value or count reaches this, and every board of digits does.
    const HUGE: f64 = 1e9;
    if number.abs() >= HUGE {
        return Value::pinned(format!("{number:E}").replace('E', "E+").into_bytes(), pos);
    }
    Value { pos, kind: Kind::Scalar(symbol(number)) }
}

/// A whole number is itself and NaN is a blank. Nothing is rounded.
pub(super) fn symbol(number: f64) -> Symbol {
    let whole = number as i32;
    if f64::from(whole) == number {
        Symbol::Number(whole.into())
    } else if number.is_nan() {
        Symbol::Empty
    } else {
        Symbol::Junk(format!("{number:?}").into())
    }
}

/// The number in the 16 bits of a half-precision float.
pub(super) fn of_half(bits: u16) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 0x1f, bits & 0x3ff);
    let magnitude = match (exponent, fraction) {
        (0x1f, 0) => f64::INFINITY,
        (0x1f, _) => f64::NAN,
        (0, _) => f64::from(fraction) / f64::from(1 << 24),
        _ => f64::from(0x400 | fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
