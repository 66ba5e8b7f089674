//! What the stored values of a leaf column mean.

use parquet::basic::{ConvertedType, LogicalType, Type};
use parquet::record::Field;
use parquet::schema::types::ColumnDescriptor;

use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Value};
use crate::read::float;
use crate::read::guard::guarded;
use crate::read::parquet::strip::Datum;

#[derive(Clone, Copy)]
pub(super) enum Leaf {
    /// A number or a text, just as it is stored.
    Plain,
    Unsigned32,
    Unsigned64,
    Half,
    /// An integer that is to be divided by ten `scale` times.
    Decimal {
        scale: u32,
    },
    Truth,
    /// A date or a moment, which the library can spell.
    Moment(fn(i64) -> Field),
    /// Neither a cell nor a text: a time, an interval or a UUID.
    Opaque,
}

impl Leaf {
    pub fn of(column: &ColumnDescriptor) -> Self {
        use {ConvertedType as Old, LogicalType as New};
        match (column.physical_type(), column.converted_type(), column.logical_type_ref()) {
            (Type::BOOLEAN, ..) => Self::Truth,
            (_, Old::UINT_8 | Old::UINT_16 | Old::UINT_32, _) => Self::Unsigned32,
            (_, Old::UINT_64, _) => Self::Unsigned64,
            (_, Old::DECIMAL, _) => Self::Decimal { scale: column.type_scale().unsigned_abs() },
            (.., Some(New::Float16)) => Self::Half,
            (_, Old::DATE, _) => Self::Moment(|days| Field::Date(days as i32)),
            (Type::INT96, ..) | (_, Old::TIMESTAMP_MILLIS, _) => {
                Self::Moment(Field::TimestampMillis)
            }
            (_, Old::TIMESTAMP_MICROS, _) => Self::Moment(Field::TimestampMicros),
            (_, Old::TIME_MILLIS | Old::TIME_MICROS | Old::INTERVAL, _)
            | (.., Some(New::Time(_) | New::Timestamp(_) | New::Uuid)) => Self::Opaque,
            _ => Self::Plain,
        }
    }

    pub fn value(self, datum: Datum<'_>, pos: Pos) -> Value<'_> {
        let symbol = match datum {
            Datum::Float(number) => return float::value(number, pos),
            Datum::Integer(number) => self.of_integer(number),
            Datum::Bytes(bytes) => match (self, bytes) {
                (Self::Half, &[low, high]) => {
                    float::symbol(float::of_half(u16::from_le_bytes([low, high])))
                }
                (Self::Decimal { scale }, bytes) => big_endian(bytes)
                    .map_or_else(|| word("a long decimal"), |units| decimal(units, scale)),
                (Self::Opaque, bytes) => word(bytes.escape_ascii()),
                (_, bytes) => return Value::pinned(bytes, pos),
            },
        };
        Value { pos, kind: Kind::Scalar(symbol) }
    }

    fn of_integer(self, number: i64) -> Symbol {
        match self {
            Self::Plain | Self::Half => Symbol::Number(number),
            Self::Unsigned32 => Symbol::Number((number as u32).into()),
            Self::Unsigned64 => decimal(number.cast_unsigned().into(), 0),
            Self::Decimal { scale } => decimal(number.into(), scale),
            Self::Truth => word(number != 0),
            // The library panics on a year that is out of range.
            Self::Moment(field) => guarded(|| word(field(number))).unwrap_or_else(|| word(number)),
            Self::Opaque => word(number),
        }
    }
}

/// What can name a group, and is never a cell.
fn word(text: impl ToString) -> Symbol {
    Symbol::Junk(text.to_string().into())
}

fn decimal(units: i128, scale: u32) -> Symbol {
    let one = 10i128.checked_pow(scale).unwrap_or(i128::MAX);
    match i64::try_from(units / one) {
        Ok(whole) if units % one == 0 => Symbol::Number(whole),
        _ => {
            let (sign, digits) = (if units < 0 { "-" } else { "" }, one.ilog10() as usize);
            let (whole, fraction) = ((units / one).unsigned_abs(), (units % one).unsigned_abs());
            word(format_args!("{sign}{whole}.{fraction:0digits$}"))
        }
    }
}

/// The signed integer in `bytes`, if it fits.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (first, rest) = bytes.split_first()?;
    let shift_in = |number: i128, &byte| Some(number.checked_mul(256)? + i128::from(byte));
    rest.iter().try_fold(first.cast_signed().into(), shift_in)
}
