//! The values that a program hands in.

use sudoku_check::Board;

use crate::base::limits;
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Member, Value};

/// One board, record or reply: a [`Board`], a text, or any value in the terms of JSON.
#[derive(Clone, Debug)]
pub struct Object(pub(super) Given);

#[derive(Clone, Debug)]
pub(super) enum Given {
    Board(Board),
    Value(Value<'static>),
}

impl Object {
    /// How deep lists and maps may nest. The caller checks this, since its own may hold themselves.
    pub const MOST_LEVELS: usize = limits::NESTING;
    /// How many values one object may hold. The caller checks this too.
    pub const MOST_VALUES: usize = limits::RECORD_VALUES;
    /// The keys on the way to the text of a message or of an API's response. They are what to ask
    /// of an object whose attributes cannot be listed without running its code.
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

    fn of(kind: Kind<'static>) -> Self {
        Self(Given::Value(Value { pos: Pos::START, kind }))
    }

    /// A missing value.
    pub fn null() -> Self {
        Self::of(Kind::Scalar(Symbol::Empty))
    }

    /// A whole number. As a cell, it counts by [`Options::numbering`](crate::Options::numbering).
    pub fn integer(number: i64) -> Self {
        Self::of(Kind::Scalar(Symbol::Number(number)))
    }

    /// Text in UTF-8, which may be damaged.
    pub fn text(text: impl Into<Vec<u8>>) -> Self {
        Self(Given::Value(Value::pinned(text.into(), Pos::START)))
    }

    /// Anything else, such as `true` or a fraction, by its `name`. It is no cell and has no text.
    pub fn other(name: &str) -> Self {
        Self::of(Kind::Scalar(Symbol::Junk(name.into())))
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::of(Kind::List(items.into_iter().map(Self::into_value).collect()))
    }

    /// Values under their keys.
    pub fn map(members: impl IntoIterator<Item = (String, Self)>) -> Self {
        let member = |(name, value): (String, Self)| Member {
            name: name.into_bytes().into(),
            value: value.into_value(),
        };
        Self::of(Kind::Object(members.into_iter().map(member).collect()))
    }

    pub(super) fn into_value(self) -> Value<'static> {
        match self.0 {
            Given::Board(board) => Value::pinned(board.to_string().into_bytes(), Pos::START),
            Given::Value(value) => value,
        }
    }
}

impl From<Board> for Object {
    fn from(board: Board) -> Self {
        Self(Given::Board(board))
    }
}

impl From<&str> for Object {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}
