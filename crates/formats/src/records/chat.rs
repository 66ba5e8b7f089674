//! Chats: who wrote each message, and what its text is.

use bstr::ByteSlice;

use crate::base::value::{Kind, Member, Value};
use crate::records::names::is_among;
use crate::syntax::parser::embedded;

/// What the tools call a model.
const MODELS: &[&str] = &["assistant", "model", "gpt", "ai"];
const OTHERS: &[&str] =
    &["user", "human", "system", "developer", "tool", "function", "ipython", "environment"];
/// The types of the items that are a tool's output, which have no role.
const TOOL_OUTPUTS: &[&str] = &["function_call_output", "custom_tool_call_output", "tool_result"];
/// The keys of what a message says.
pub(super) const CONTENTS: &[&str] = &["content", "parts", "text", "value"];
/// The types of the parts that are a model's reasoning, which it does not give as its reply.
const THOUGHTS: &[&str] = &["thinking", "redacted_thinking", "reasoning"];

/// Parts of the keys and the types of what a response has beside its reply.
const ASIDES: [&str; 10] = [
    "reasoning",
    "thought",
    "tool",
    "function",
    "refusal",
    "error",
    "instruction",
    "version",
    "time",
    "signature",
];

/// The message in a node of a trace, or else `value` itself.
fn unwrapped<'v, 'a>(value: &'v Value<'a>) -> &'v Value<'a> {
    value.get("sampled").and(value.get("message")).unwrap_or(value)
}

/// Who wrote `message`. The name is empty if it has parts and does not say, as Gemini allows.
fn speaker<'v>(message: &'v Value) -> Option<&'v [u8]> {
    let message = unwrapped(message);
    if message.get("type").and_then(Value::as_text).is_some_and(|it| is_among(it, TOOL_OUTPUTS)) {
        return Some(b"tool");
    }
    let shared_gpt = || message.get("value").and(message.get("from"));
    let is_speaker = |kind: &&[u8]| is_among(kind, MODELS) || is_among(kind, OTHERS);
    let langchain =
        || message.get("content").and(message.get("type"))?.as_text().filter(is_speaker);
    let nameless = || message.get("parts")?.as_list()?.first()?.get("text").map(|_| &b""[..]);
    message
        .get("role")
        .or_else(shared_gpt)
        .map_or_else(|| langchain().or_else(nameless), Value::as_text)
}

pub(super) fn is_message(value: &Value) -> bool {
    speaker(value).is_some()
}

pub(super) fn is_from_model(value: &Value) -> bool {
    speaker(value).is_some_and(|name| is_among(name, MODELS))
}

/// Whether `value` is a message that is known not to be a model's.
pub(super) fn is_from_other(value: &Value) -> bool {
    speaker(value).is_some_and(|name| is_among(name, OTHERS))
}

/// The items of `value`, if it is a list of messages or one alone.
pub(super) fn messages<'v, 'a>(value: &'v Value<'a>) -> Option<&'v [Value<'a>]> {
    let items = value.as_list().unwrap_or(std::slice::from_ref(value));
    items.iter().any(is_message).then_some(items)
}

/// Whether anything in `value`, or in the JSON that it spells, passes `test`.
pub(super) fn holds(value: &Value, test: impl Fn(&Value) -> bool) -> bool {
    embedded(value).as_ref().unwrap_or(value).any(&test)
}

/// Whether `value` is a list of the parts of one message.
pub(super) fn are_parts(value: &Value) -> bool {
    let is_part = |item: &Value| item.get("type").is_some_and(|kind| kind.as_text().is_some());
    let has_text = |item: &Value| item.get("text").is_some() || is_thought(item);
    value.as_list().is_some_and(|items| items.iter().any(|item| is_part(item) && has_text(item)))
}

fn is_thought(part: &Value) -> bool {
    part.get("type").and_then(Value::as_text).is_some_and(|kind| is_among(kind, THOUGHTS))
        || part.get("thought").is_some_and(|flag| flag.label().eq_ignore_ascii_case(b"true"))
}

/// What `message` says: a null, a text, or a board as a list. `None` if that cannot be found.
pub(super) fn content<'v>(message: &'v Value) -> Option<Value<'v>> {
    let mut contents = CONTENTS.iter().filter_map(|key| unwrapped(message).get(key));
    let Some(content) = contents.find(|content| !content.is_empty()) else {
        return silence(message);
    };
    match &content.kind {
        Kind::Text { .. } => Some(content.borrowed()),
        Kind::List(items)
            if items.iter().all(|item| item.as_object().is_none() && item.as_text().is_none()) =>
        {
            Some(content.borrowed())
        }
        Kind::List(_) | Kind::Object(_) => joined(content),
        Kind::Scalar(_) | Kind::Streamed => None,
    }
}

/// The text of some `parts`, each on a line of its own. `None` if only other things are there.
pub(super) fn joined<'v>(parts: &'v Value) -> Option<Value<'v>> {
    let items = parts.as_list().unwrap_or(std::slice::from_ref(parts));
    let said = items.iter().filter(|part| !is_thought(part));
    let texts = said.clone().map(|part| part.get("text").unwrap_or(part));
    let texts: Vec<_> = texts.filter(|text| text.as_text().is_some()).collect();
    match texts[..] {
        [] => silence(parts),
        [only] => Some(only.borrowed()),
        [first, ..] => Some(Value::pinned(
            bstr::join("\n", texts.iter().filter_map(|text| text.as_text())),
            first.pos,
        )),
    }
}

/// The null that `value` says, unless it may have a reply under a key that is not known. Reasoning
/// and the calls of tools are none.
pub(super) fn silence(value: &Value) -> Option<Value<'static>> {
    fn may_speak(value: &Value) -> bool {
        /// The smallest board has so many digits, and no id or message of an error has as many apart.
        const FEWEST_DIGITS: usize = 16;
        let is_aside = |name: &[u8]| {
            let lower = name.to_ascii_lowercase();
            let is_id = lower == b"id" || lower.ends_with(b"_id") || name.ends_with(b"Id");
            is_id || ASIDES.iter().any(|aside| lower.contains_str(aside))
        };
        match &value.kind {
            _ if is_thought(value)
                || value.get("type").and_then(Value::as_text).is_some_and(is_aside) =>
            {
                false
            }
            Kind::Text { text, .. } => {
                text.iter().filter(|byte| byte.is_ascii_digit()).count() >= FEWEST_DIGITS
            }
            Kind::Object(members) => {
                members.iter().any(|it| !is_aside(&it.name) && may_speak(&it.value))
            }
            Kind::List(items) => items.len() >= FEWEST_DIGITS || items.iter().any(may_speak),
            Kind::Scalar(_) | Kind::Streamed => false,
        }
    }
    (!may_speak(value)).then(|| Value::null(value.pos))
}

/// What the model says in `messages`: its one message, or an object of the texts of all its turns.
pub(super) fn reply<'v>(messages: &'v [Value]) -> Option<Value<'v>> {
    let mut turns = messages.iter().filter(|message| is_from_model(message));
    let last = match (turns.next_back(), messages) {
        (Some(last), _) => content(last)?,
        (None, [only]) if speaker(only) == Some(b"") => content(only)?,
        (None, _) => messages.iter().all(is_from_other).then(|| Value::null(messages[0].pos))?,
    };
    let mut texts: Vec<_> =
        turns.filter_map(content).filter(|text| text.as_text().is_some()).collect();
    if texts.is_empty() || last.as_list().is_some() {
        return Some(last);
    }
    let pos = last.pos;
    texts.push(last);
    Some(Value {
        pos,
        kind: Kind::Object(
            texts.into_iter().map(|value| Member { name: b"".into(), value }).collect(),
        ),
    })
}
