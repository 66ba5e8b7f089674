//! Chats: who wrote each message, and what its text is.

use crate::base::value::{Kind, Value};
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

fn speaker<'v>(message: &'v Value) -> Option<&'v [u8]> {
    if message.get("type").and_then(Value::as_text).is_some_and(|it| is_among(it, TOOL_OUTPUTS)) {
        return Some(b"tool");
    }
    let shared_gpt = || message.get("value").and(message.get("from"));
    let is_speaker = |kind: &&[u8]| is_among(kind, MODELS) || is_among(kind, OTHERS);
    let langchain =
        || message.get("content").and(message.get("type"))?.as_text().filter(is_speaker);
    message.get("role").or_else(shared_gpt).map_or_else(langchain, Value::as_text)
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
    let mut contents = CONTENTS.iter().filter_map(|key| message.get(key));
    let content = contents.clone().find(|content| !content.is_empty()).or(contents.next())?;
    match &content.kind {
        _ if content.is_empty() => Some(Value::null(content.pos)),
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
        [] => (said.count() == 0).then(|| Value::null(parts.pos)),
        [only] => Some(only.borrowed()),
        [first, ..] => Some(Value::pinned(
            bstr::join("\n", texts.iter().filter_map(|text| text.as_text())),
            first.pos,
        )),
    }
}
