//! Unwraps the replies in a field: from lists of samples, chats, and the envelopes of APIs.

use crate::base::count::mostly;
use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::limits::LARGEST_SIDE;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Member, Value};
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::one_board::{are_several, one_board};
use crate::grid::row::are_cells;
use crate::records::chat;
use crate::records::log_names::{self, Rank};
use crate::records::names::is_among;
use crate::syntax::parser::embedded;

/// The keys under which an API wraps a reply. The first that an object has is followed.
const ENVELOPES: &[&str] = &[
    "choices",
    "candidates",
    "message",
    "messages",
    "nodes",
    "content",
    "output",
    "text",
    "body",
    "result",
];
/// The keys under which an API says how a request went. With one of these, there may be no reply.
const STATUSES: &[&str] = &[
    "status",
    "status_code",
    "error",
    "type",
    "finish_reason",
    "finishReason",
    "stop_reason",
    "promptFeedback",
];

/// The keys under which a model gives its board, when it must answer with an object.
pub(crate) const BOARDS: &[&str] = &["solution", "answer", "board", "grid"];

/// The replies in one field.
pub(crate) struct Samples<'a> {
    /// At least one. Each is a null, a text, a board as a list, or a chat's [turns](chat::reply).
    pub replies: Vec<Value<'a>>,
    /// The field's name, and then the keys that tell the first reply from its neighbours.
    pub path: Vec<u8>,
}

/// The replies in the field `name`, to a puzzle whose side may be expected.
///
/// # Errors
/// If a value holds no text that can be found. It is never taken for a lack of an answer.
pub(crate) fn samples<'a>(
    name: &[u8],
    value: &'a Value,
    expect: Expect,
) -> Result<Samples<'a>, Fault> {
    let mut samples = Samples { replies: Vec::with_capacity(1), path: name.into() };
    match stored_as_text(name, value, expect) {
        Some(stored) => return Ok(stored),
        None => samples.add_field(name, value, expect)?,
    }
    Ok(samples)
}

/// The replies in a text that is their JSON, as a table holds a list or a chat.
///
/// A model may write JSON too, and must gain no further tries by that: only a plural `name` holds
/// several.
fn stored_as_text(name: &[u8], text: &Value, expect: Expect) -> Option<Samples<'static>> {
    let (inner, is_plural) = (embedded(text)?, log_names::is_plural(name));
    let mut samples = Samples { replies: Vec::new(), path: name.into() };
    let is_list = is_plural && inner.as_list().is_some();
    (is_list || inner.any(&chat::is_message))
        .then(|| samples.add_field(name, &inner, expect).ok())??;
    let Samples { replies, path } = samples;
    (is_plural || replies.len() == 1)
        .then(|| Samples { replies: replies.into_iter().map(Value::into_owned).collect(), path })
}

impl<'a> Samples<'a> {
    fn add_field(&mut self, name: &[u8], value: &'a Value, expect: Expect) -> Result<(), Fault> {
        // Under a name such as `responses`, these are no turns or parts of one reply.
        let is_whole = |item: &Value| {
            chat::is_from_model(item) || item.get("text").is_some() && !chat::is_message(item)
        };
        match value.as_list() {
            Some(items @ [_, _, ..])
                if log_names::is_plural(name)
                    && Rank::of(name).is_some()
                    && items.iter().all(is_whole) =>
            {
                items.iter().try_for_each(|item| self.add(item, expect))
            }
            _ => self.add(value, expect),
        }
    }

    fn add(&mut self, value: &'a Value, expect: Expect) -> Result<(), Fault> {
        let reply = match (&value.kind, chat::messages(value)) {
            (Kind::Text { .. }, _) => Some(value.borrowed()),
            _ if value.is_empty() => Some(Value::null(value.pos)),
            (_, Some(messages)) => chat::reply(messages),
            _ if chat::are_parts(value) => chat::joined(value),
            (Kind::List(items), _) if are_samples(items, value, expect) => {
                return items.iter().try_for_each(|item| self.add(item, expect));
            }
            (Kind::List(items), _) => (!mostly(items.iter(), is_token)).then(|| value.borrowed()),
            (Kind::Object(members), _) => {
                let added = self.carrier(members).map(|inner| self.add(inner, expect));
                let has_status = members.iter().any(|member| is_among(&member.name, STATUSES));
                match added {
                    Some(added) if added.is_ok() || !has_status => return added,
                    _ => has_status.then(|| chat::silence(value)).flatten(),
                }
            }
            (Kind::Scalar(_) | Kind::Streamed, _) => None,
        };
        let unreadable = || {
            Fault::unsettled(value.pos, "expected a reply or a board, and found no text here")
                .with_hint(Hint::option("answer-column").after("with the dotted path to the text"))
        };
        self.replies.push(reply.ok_or_else(unreadable)?);
        Ok(())
    }

    /// The one of `members` that holds the reply.
    fn carrier(&mut self, members: &'a [Member]) -> Option<&'a Value<'a>> {
        let named = |key: &&str| members.iter().find(|member| is_among(&member.name, &[key]));
        // A struct in a table has every key of every row, and most of them null.
        let mut envelopes = ENVELOPES.iter().filter_map(named);
        let spoken = envelopes.clone().find(|member| member.value.any(&chat::is_from_model));
        if let Some(envelope) = spoken.or(envelopes.clone().find(|member| !member.value.is_empty()))
        {
            // The text beside a board may be no more than a remark on it.
            return (spoken.is_some() || BOARDS.iter().find_map(named).is_none())
                .then_some(&envelope.value);
        }
        let rank = |member: &&Member| Rank::of(&member.name);
        let best = members.iter().filter_map(|member| rank(&member)).min();
        let replies = members.iter().filter(|member| best.is_some() && rank(member) == best);
        let mut rivals: Vec<_> = replies.collect();
        if rivals.is_empty() {
            if let Some(empty) = envelopes.next() {
                return Some(&empty.value);
            }
            rivals.extend(BOARDS.iter().find_map(named));
        }
        let [Member { name, value }] = rivals[..] else { return None };
        if self.replies.is_empty() {
            self.path.extend(b".".iter().chain(name.iter()));
        }
        Some(value)
    }
}

/// Whether the `items` of a `list` are replies, and not the rows or the cells of one.
fn are_samples(items: &[Value], list: &Value, expect: Expect) -> bool {
    let is_object = |value: &Value| value.as_object().is_some();
    let is_whole = |item: &Value| likeness(item, expect) >= Likeness::Within;
    match items {
        [only] => !matches!(only.kind, Kind::Scalar(_)) || only.is_empty(),
        _ if list.any(&is_object) => true,
        _ if one_board(list, expect).is_ok() => false,
        // A damaged board is still one answer.
        _ if are_cells(items) => items.iter().all(Value::is_empty) || items.iter().any(is_whole),
        _ => items.iter().any(is_whole) || are_several(items, expect).unwrap_or(false),
    }
}

/// Whether `item` is a number that no board has, or a list of such, as the ids of tokens are.
fn is_token(item: &Value) -> bool {
    match item.as_list() {
        Some(items) => mostly(items.iter(), is_token),
        None => matches!(item.kind, Kind::Scalar(Symbol::Number(id)) if id > LARGEST_SIDE as i64),
    }
}
