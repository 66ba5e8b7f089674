//! What the decoder asks of a value, and how it complains of one.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::fmt;

/// A value of JSON, or of any format like it, from which [`RuleKeys`](crate::RuleKeys) reads rules.
///
/// The format says how a null, a flag and a number are spelt: a spreadsheet has `TRUE` and `5.0`.
pub trait RuleValue: Sized {
    /// Its items, if it is a list.
    fn as_list(&self) -> Option<&[Self]>;

    /// Its keys with their values, if it is an object.
    fn members(&self) -> Option<impl Iterator<Item = (Cow<'_, str>, &Self)>>;

    /// The whole number that it is, or that it spells.
    fn as_number(&self) -> Option<i64>;

    /// Its text if it is a string, and otherwise a short way to write it.
    fn to_text(&self) -> Cow<'_, str>;

    /// Whether it is null, or a string with nothing in it.
    fn is_null(&self) -> bool;

    /// Whether it says that a rule is there.
    fn is_true(&self) -> bool;

    /// Whether it says that a rule is not there, as `false` and `[]` do.
    fn is_off(&self) -> bool;

    /// Some `text` of the input, made safe for a message.
    fn quote(text: &str) -> String;

    /// The error that this is not what was `expected`.
    fn unexpected(&self, expected: &str) -> KeyError<'_, Self> {
        KeyError::new(self, format!("expected {expected}, found {}", Self::quote(&self.to_text())))
    }

    /// What `read` makes of each of its items. A null has none.
    ///
    /// # Errors
    /// If it is no list, or `read` fails.
    fn each<'v, T>(
        &'v self,
        read: impl FnMut(&'v Self) -> Result<T, KeyError<'v, Self>>,
    ) -> Result<Vec<T>, KeyError<'v, Self>> {
        let items = self.as_list().or(self.is_null().then_some(&[]));
        items.ok_or_else(|| self.unexpected("a list"))?.iter().map(read).collect()
    }

    /// What it stands for in a cell of a board of side `size`, with 0 for a blank.
    ///
    /// # Errors
    /// If it is neither a value nor a blank.
    fn to_cell_value(&self, size: usize) -> Result<u8, KeyError<'_, Self>> {
        match self.as_number().map(u8::try_from) {
            Some(Ok(value)) if usize::from(value) <= size => Ok(value),
            _ if self.is_null() || self.to_text().trim() == "." => Ok(0),
            _ => Err(not_a_value(self, size)),
        }
    }
}

/// Why what stands under a rule's key makes no sense.
#[derive(Debug)]
#[non_exhaustive]
pub struct KeyError<'v, V> {
    /// The part that is at fault.
    pub value: &'v V,
    /// The cause, for people.
    pub message: String,
}

impl<'v, V> KeyError<'v, V> {
    pub(super) fn new(value: &'v V, message: String) -> Self {
        Self { value, message }
    }

    pub(super) fn within(self, part: impl fmt::Display) -> Self {
        Self { message: format!("in {part}: {}", self.message), ..self }
    }
}

impl<V> fmt::Display for KeyError<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl<V: fmt::Debug> core::error::Error for KeyError<'_, V> {}

/// The first member of `object` that is called `key`, in any letter case.
pub(super) fn member<'v, V: RuleValue>(object: &'v V, key: &str) -> Option<&'v V> {
    object.members()?.find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

/// The items of a list, or else `value` alone.
pub(super) fn one_or_many<V: RuleValue>(value: &V) -> &[V] {
    value.as_list().unwrap_or(core::slice::from_ref(value))
}

pub(super) fn whole_number<V: RuleValue>(value: &V) -> Result<u32, KeyError<'_, V>> {
    let Some(number @ 0..) = value.as_number() else { return Err(value.unexpected("a number")) };
    number.try_into().map_err(|_| value.unexpected("a smaller number"))
}

pub(super) fn not_a_value<V: RuleValue>(value: &V, size: usize) -> KeyError<'_, V> {
    value.unexpected(&format!("a value from 1 to {size}"))
}
