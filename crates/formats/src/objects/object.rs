//! The values that a front end hands in.

use crate::base::limits;
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::syntax::value::{Kind, Member, Value};

/// How deep lists and maps may nest. The front end checks this, since its own may hold themselves.
pub const MOST_LEVELS: usize = limits::NESTING;
/// How many values one object may hold. The front end checks this too.
pub const MOST_VALUES: usize = limits::RECORD_VALUES;

/// The keys on the way to the text of a message or of an API's response. They are what to ask of
/// an object whose attributes cannot be listed without running its code.
pub const ATTRIBUTES: &[&str] = &[
    "role",
    "type",
    "thought",
    "content",
    "parts",
    "text",
    "choices",
    "candidates",
    "message",
    "messages",
    "output",
    "outputs",
];

/// A value of the front end's language, in the terms of JSON.
#[derive(Clone, Debug)]
pub struct Object(pub(super) Value<'static>);

impl Object {
    fn of(kind: Kind<'static>) -> Self {
        Self(Value { pos: Pos::START, kind })
    }

    pub fn null() -> Self {
        Self(Value::null(Pos::START))
    }

    pub fn integer(number: i64) -> Self {
        Self::of(Kind::Scalar(Symbol::Number(number)))
    }

    /// Text in UTF-8, which may be damaged.
    pub fn text(text: impl Into<Vec<u8>>) -> Self {
        Self(Value::pinned(text.into(), Pos::START))
    }

    /// Anything else, such as `true` or a fraction, by its `name`. It is no cell and has no text.
    pub fn other(name: &str) -> Self {
        Self::of(Kind::Scalar(Symbol::Junk(name.into())))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::of(Kind::List(items.into_iter().map(|item| item.0).collect()))
    }

    pub fn map(members: impl IntoIterator<Item = (String, Self)>) -> Self {
        let member =
            |(name, Self(value)): (String, _)| Member { name: name.into_bytes().into(), value };
        Self::of(Kind::Object(members.into_iter().map(member).collect()))
    }
}
