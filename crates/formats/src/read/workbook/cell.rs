//! What the formats of workbooks share: cells, caps and errors.

use std::collections::HashSet;
use std::fmt::Display;

use calamine::Data;

use crate::base::error::{Error, quote};
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::read::float;
use crate::read::guard::guarded;
use crate::read::refusal;
use crate::scan::cap::Cap;
use crate::scan::stored::Stored;

/// What a small workbook may unpack to. Its texts are held, and copied as they are read.
const UNPACKED_BYTES: u64 = 32 << 20;

/// What stands for a formula whose result is not known. It is neither a value nor a blank.
const UNCALCULATED: &str = "=formula";

pub(super) fn cap(input: &Stored) -> Cap {
    Cap::new(UNPACKED_BYTES, input.len())
}

pub(super) fn corrupt(cause: impl Display) -> Error {
    Error::corrupt("workbook", cause)
}

pub(super) fn encrypted() -> Error {
    refusal::data("a file with a password", "save it without one")
}

/// Calls the library, which panics on some damaged files.
pub(super) fn decode<T>(call: impl FnOnce() -> T) -> Result<T, Error> {
    guarded(call).ok_or_else(|| corrupt("it does not decode"))
}

/// # Errors
/// If two sheets have one name, since the library would find only one of them.
pub(super) fn check_names(sheets: &[String]) -> Result<(), Error> {
    let mut seen = HashSet::new();
    let twice = sheets.iter().find(|name| !seen.insert(*name));
    twice.map_or(Ok(()), |name| Err(corrupt(format_args!("two sheets are called {}", quote(name)))))
}

/// The place of the cell whose row and column are counted from 0.
pub(super) fn place((row, column): (u32, u32)) -> Pos {
    Pos { line: u64::from(row) + 1, column: (column as usize).saturating_add(1) }
}

/// Which stored results of formulas are real. Writers that cannot calculate store 0 or an empty
/// text in their place, and either would pass for a blank.
#[derive(Clone, Copy)]
pub(super) struct Trust {
    pub zero: bool,
    pub empty_text: bool,
}

impl Trust {
    /// What a formula stands for, whose stored result is `data`.
    pub fn result(self, data: Data) -> Data {
        let is_real = match &data {
            Data::Empty => false,
            Data::Int(0) | Data::Float(0.0) => self.zero,
            Data::String(text) if text == "0" => self.zero,
            Data::String(text) if text.is_empty() => self.empty_text,
            _ => true,
        };
        if is_real { data } else { Data::String(UNCALCULATED.into()) }
    }
}

/// Whether `text` is that of an error, or of a formula whose result is not known.
pub(super) fn is_unknown(text: &[u8]) -> bool {
    let is_error =
        |name: &[u8]| matches!(name, [.., b'!' | b'?'] | b"N/A") || name.starts_with(b"Err:");
    text == UNCALCULATED.as_bytes() || text.strip_prefix(b"#").is_some_and(is_error)
}

pub(super) fn value(data: Data, pos: Pos) -> Value<'static> {
    let text = match data {
        Data::Empty => return Value::null(pos),
        Data::Int(number) => return float::value(number as f64, pos),
        Data::Float(number) => return float::value(number, pos),
        Data::String(text) => text,
        // An error cell need not name its error.
        Data::Error(error) => format!("#{}", error.to_string().trim_start_matches('#')),
        other => other.to_string(),
    };
    Value::pinned(text.into_bytes(), pos)
}
