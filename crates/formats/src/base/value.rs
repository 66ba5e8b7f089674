//! Values: the contents of a JSON document, a literal in pasted code, or a table's field.

use std::borrow::Cow;

use crate::base::marks;
use crate::base::place::Pos;
use crate::base::raw_board::RawCell;
use crate::base::symbol::Symbol;

#[derive(Clone, Debug)]
pub(crate) struct Value<'a> {
    pub pos: Pos,
    pub kind: Kind<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind<'a> {
    /// A number, a null, or a word without quotes.
    Scalar(Symbol),
    /// Text that `is_verbatim` stands in the input as it is, so its characters can be located.
    Text {
        text: Cow<'a, [u8]>,
        is_verbatim: bool,
    },
    List(Vec<Value<'a>>),
    Object(Vec<Member<'a>>),
    /// A long list of records, which were handed on while it was read.
    Streamed,
}

#[derive(Clone, Debug)]
pub(crate) struct Member<'a> {
    pub name: Cow<'a, [u8]>,
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    /// Text that stands in the input as it is, from `pos` on.
    pub fn verbatim(text: impl Into<Cow<'a, [u8]>>, pos: Pos) -> Self {
        Self { pos, kind: Kind::Text { text: text.into(), is_verbatim: true } }
    }

    /// Text whose characters are all reported at `pos`.
    pub fn pinned(text: impl Into<Cow<'a, [u8]>>, pos: Pos) -> Self {
        Self { pos, kind: Kind::Text { text: text.into(), is_verbatim: false } }
    }

    pub fn null(pos: Pos) -> Self {
        Self { pos, kind: Kind::Scalar(Symbol::Empty) }
    }

    /// A copy that shares this one's text.
    pub fn borrowed(&self) -> Value<'_> {
        let kind = match &self.kind {
            Kind::Text { text, is_verbatim } => {
                Kind::Text { text: Cow::Borrowed(text), is_verbatim: *is_verbatim }
            }
            Kind::List(items) => Kind::List(items.iter().map(Value::borrowed).collect()),
            Kind::Object(members) => Kind::Object(members.iter().map(Member::borrowed).collect()),
            Kind::Scalar(_) | Kind::Streamed => self.kind.clone(),
        };
        Value { pos: self.pos, kind }
    }

    pub fn into_owned(self) -> Value<'static> {
        let kind = match self.kind {
            Kind::Scalar(symbol) => Kind::Scalar(symbol),
            Kind::Text { text, is_verbatim } => {
                Kind::Text { text: text.into_owned().into(), is_verbatim }
            }
            Kind::List(items) => Kind::List(items.into_iter().map(Value::into_owned).collect()),
            Kind::Object(members) => {
                let owned = |Member { name, value }| Member {
                    name: name.into_owned().into(),
                    value: value.into_owned(),
                };
                Kind::Object(members.into_iter().map(owned).collect())
            }
            Kind::Streamed => Kind::Streamed,
        };
        Value { pos: self.pos, kind }
    }

    /// Whether this is null, or has nothing in it.
    pub fn is_empty(&self) -> bool {
        match &self.kind {
            Kind::Scalar(symbol) => *symbol == Symbol::Empty,
            Kind::Text { text, .. } => marks::trim_start(text).is_empty(),
            Kind::List(items) => items.is_empty(),
            Kind::Object(members) => members.is_empty(),
            Kind::Streamed => false,
        }
    }

    /// Whether this says that a rule or a setting is not there.
    pub fn is_off(&self) -> bool {
        match self.cell().symbol {
            _ if self.as_object().is_some() => self.children().all(Self::is_off),
            Symbol::Junk(word) => self.is_empty() || word.eq_ignore_ascii_case("false"),
            symbol => matches!(symbol, Symbol::Empty | Symbol::Number(0)),
        }
    }

    /// Whether this is `true`, as any program or spreadsheet writes it.
    pub fn is_true(&self) -> bool {
        match self.cell().symbol {
            Symbol::Junk(word) => word.eq_ignore_ascii_case("true"),
            symbol => symbol == Symbol::Number(1),
        }
    }

    pub fn as_text(&self) -> Option<&[u8]> {
        match &self.kind {
            Kind::Text { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Value<'a>]> {
        match &self.kind {
            Kind::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_object(&self) -> Option<&[Member<'a>]> {
        match &self.kind {
            Kind::Object(members) => Some(members),
            _ => None,
        }
    }

    /// The first member called `name`, in any letter case.
    pub fn get(&self, name: &str) -> Option<&Value<'a>> {
        let is_named = |member: &&Member| member.name.eq_ignore_ascii_case(name.as_bytes());
        self.as_object()?.iter().find(is_named).map(|member| &member.value)
    }

    /// The items of a list, or the values of an object.
    pub fn children(&self) -> impl Iterator<Item = &Value<'a>> + Clone {
        let members = self.as_object().unwrap_or_default().iter().map(|member| &member.value);
        self.as_list().unwrap_or_default().iter().chain(members)
    }

    /// Whether this or anything in it passes `test`.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().any(|child| child.any(test))
    }

    /// What this is as one cell.
    #[inline]
    pub fn cell(&self) -> RawCell {
        let symbol = match &self.kind {
            Kind::Scalar(symbol) => symbol.clone(),
            Kind::Text { text, .. } => Symbol::of_word(text),
            Kind::List(_) | Kind::Streamed => Symbol::Junk("[…]".into()),
            Kind::Object(_) => Symbol::Junk("{…}".into()),
        };
        RawCell { symbol, pos: self.pos }
    }

    /// This as a short name, such as a key's, a model's or a level's.
    pub fn label(&self) -> Cow<'_, [u8]> {
        let label = match (self.as_text(), self.cell().symbol) {
            (Some(text), _) => return text.into(),
            (_, Symbol::Empty) => String::new(),
            (_, Symbol::Number(number)) => number.to_string(),
            (_, Symbol::Char(symbol)) => symbol.to_string(),
            (_, Symbol::Junk(word)) => word.into(),
        };
        label.into_bytes().into()
    }
}

impl Member<'_> {
    /// A copy that shares this one's text.
    pub fn borrowed(&self) -> Member<'_> {
        Member { name: Cow::Borrowed(&self.name), value: self.value.borrowed() }
    }
}
