//! The values that a stored board is made of.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Cell;

/// What was read, or why it was not.
pub(super) type Read<T> = Result<T, String>;

#[derive(Clone, PartialEq)]
pub(super) enum Json {
    Null,
    Bool(bool),
    Number(u64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn text(text: impl fmt::Display) -> Self {
        Self::Text(text.to_string())
    }

    pub fn list<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> Self) -> Self {
        Self::List(items.into_iter().map(each).collect())
    }

    pub fn object(members: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        Self::Object(members.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// Whether this says that a rule is not there.
    pub fn is_off(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            other => matches!(other, Self::Null | Self::Bool(false)),
        }
    }

    pub fn as_text(&self) -> Read<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err("expected a string".into()) }
    }

    /// A number, which may be in a string.
    pub fn as_number(&self) -> Read<u32> {
        let number = match self {
            Self::Number(number) => u32::try_from(*number).ok(),
            Self::Text(text) => text.parse().ok(),
            _ => None,
        };
        number.ok_or("expected a number".into())
    }

    pub fn as_cell(&self) -> Read<Cell> {
        self.as_text()?.parse().map_err(cause)
    }

    /// What `read` makes of each item of a list.
    pub fn each<'a, T>(&'a self, read: impl FnMut(&'a Self) -> Read<T>) -> Read<Vec<T>> {
        let Self::List(items) = self else { return Err("expected a list".into()) };
        items.iter().map(read).collect()
    }

    /// The items of a list, or this alone.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { core::slice::from_ref(self) }
    }

    pub fn has_key(&self, key: &str) -> bool {
        matches!(self, Self::Object(members) if members.iter().any(|(own, _)| own == key))
    }

    /// Hands `take` each member of an object, and says under which key it failed.
    pub fn members<'a>(&'a self, mut take: impl FnMut(&'a str, &'a Self) -> Read<()>) -> Read<()> {
        let Self::Object(members) = self else { return Err("expected an object".into()) };
        members.iter().try_for_each(|(key, value)| {
            take(key, value).map_err(|cause| format!("in {key:?}: {cause}"))
        })
    }
}

pub(super) fn cause(error: crate::Error) -> String {
    error.to_string()
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(flag) => flag.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(members) => serializer.collect_map(members.iter().map(|(k, v)| (k, v))),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyJson)
    }
}

/// A derived one would hide the cause of every error, and take the last of two equal keys.
struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a board or a part of its rules")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_none<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json, E> {
        Ok(Json::Bool(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(number.try_into().map_or_else(|_| Json::text(number), Json::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let items = core::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Json, A::Error> {
        let members = core::iter::from_fn(|| members.next_entry().transpose());
        members.collect::<Result<_, _>>().map(Json::Object)
    }
}
