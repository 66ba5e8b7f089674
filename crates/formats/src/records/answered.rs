//! Which objects are records with replies, and not the settings or the summaries around those.

use crate::base::options::Options;
use crate::base::role::Role;
use crate::base::value::{Kind, Member, Value};
use crate::records::log_names::{self, Rank};
use crate::records::{chat, reply_signs, roles};

/// Whether `value` is a record with a reply, or has some among its own.
pub(crate) fn has_replies(value: &Value, options: &Options) -> bool {
    let has_reply = |value: &Value| {
        value
            .as_object()
            .is_some_and(|members| members.iter().any(|member| is_reply(member, options)))
    };
    options.wants(Role::Answer)
        && (has_reply(value)
            || value.as_list().is_some_and(|items| items.iter().any(has_reply))
            || holds_answered(value, options))
}

/// Whether there is a record with a reply in `value`, or there may have been.
pub(super) fn holds_answered(value: &Value, options: &Options) -> bool {
    match &value.kind {
        Kind::Streamed => true,
        _ if chat::messages(value).is_some() => false,
        Kind::List(items) => items
            .iter()
            .any(|item| is_answered(item, true, options) || holds_answered(item, options)),
        _ => {
            is_answered(value, false, options)
                || value.children().any(|child| holds_answered(child, options))
        }
    }
}

/// Whether `value` has a reply of its own, and a puzzle. A prompt will do if it `is_listed`.
pub(super) fn is_answered(value: &Value, is_listed: bool, options: &Options) -> bool {
    let is_question = |member: &Member| {
        is_puzzle(member, options) || (is_listed && log_names::is_prompt(&member.name))
    };
    let has_question =
        |value: &Value| value.as_object().is_some_and(|members| members.iter().any(is_question));
    value.as_object().is_some_and(|members| members.iter().any(|member| is_reply(member, options)))
        && value.any(&has_question)
}

pub(super) fn is_puzzle(Member { name, .. }: &Member, options: &Options) -> bool {
    roles::is_puzzle(name, options)
        || options.puzzle_column.as_ref().is_some_and(|chosen| roles::leads_to(name, chosen))
}

pub(super) fn is_named_reply(Member { name, value }: &Member, options: &Options) -> bool {
    let is_chat = || chat::messages(value).is_some_and(|all| all.iter().any(chat::is_from_model));
    match &options.answer_column {
        Some(chosen) => roles::leads_to(name, chosen),
        None if log_names::is_reference(name) => false,
        None => (Rank::of(name).is_some() && reply_signs::may_be_reply(value)) || is_chat(),
    }
}

fn is_reply(member @ Member { name, value }: &Member, options: &Options) -> bool {
    let has_spoken = value.as_object().is_some() && value.any(&chat::is_from_model);
    is_named_reply(member, options) || (has_spoken && !log_names::is_reference(name))
}
