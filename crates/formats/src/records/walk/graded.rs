//! Tells the records of a model's run from the settings and the summaries around them.

use crate::base::options::Options;
use crate::records::chat;
use crate::records::reply_names::Rank;
use crate::records::roles;
use crate::records::walk::Walk;
use crate::syntax::value::{Kind, Member, Value};

impl Walk<'_> {
    /// Reads `members` as a wrapper of records with replies. False if they are no such thing.
    pub(super) fn run_of_records(&mut self, members: &[Member]) -> bool {
        let options = self.expect.options;
        let is_own = |member: &Member| {
            (is_puzzle(member, options) && !holds_answered(&member.value, options))
                || is_named_reply(member, options)
                || roles::is_unsure(&member.name)
        };
        let has_answer = |item: &Value| {
            let mut members = item.as_object().into_iter().flatten();
            members.clone().any(|member| roles::is_unsure(&member.name))
                && members.any(|member| is_puzzle(member, options))
        };
        let is_run = |Member { value, .. }: &Member| {
            holds_answered(value, options)
                || value.as_list().is_some_and(|items| items.iter().any(has_answer))
        };
        if members.iter().any(is_own) || !members.iter().any(is_run) {
            return false;
        }
        // A record with no reply counts too, but settings may hold an example of a puzzle.
        let are_keyed = members.iter().any(|member| is_answered(&member.value, false, options));
        let (records, others): (Vec<_>, Vec<_>) = members.iter().partition(|member| {
            let may_be_record = are_keyed || member.value.as_list().is_some();
            is_run(member) || (may_be_record && self.has_puzzle_key(&member.value))
        });
        self.enter(others);
        for member in records {
            self.member(member, |walk| walk.record(&member.value));
        }
        true
    }
}

/// Whether `value` is a record with a reply, or has some among its own.
pub(crate) fn has_replies(value: &Value, options: &Options) -> bool {
    let has_reply = |value: &Value| {
        value
            .as_object()
            .is_some_and(|members| members.iter().any(|member| is_reply(member, options)))
    };
    options.answers.is_some() && (has_reply(value) || holds_answered(value, options))
}

/// Whether there is a record with a reply in `value`, or there may have been.
fn holds_answered(value: &Value, options: &Options) -> bool {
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
        is_puzzle(member, options) || (is_listed && roles::is_prompt(&member.name))
    };
    let has_question =
        |value: &Value| value.as_object().is_some_and(|members| members.iter().any(is_question));
    value.as_object().is_some_and(|members| members.iter().any(|member| is_reply(member, options)))
        && value.any(&has_question)
}

fn is_puzzle(Member { name, .. }: &Member, options: &Options) -> bool {
    roles::is_puzzle(name, options)
        || options.puzzle_column.as_ref().is_some_and(|chosen| roles::leads_to(name, chosen))
}

fn is_named_reply(Member { name, value }: &Member, options: &Options) -> bool {
    let is_chat = || chat::messages(value).is_some_and(|all| all.iter().any(chat::is_from_model));
    match &options.answer_column {
        Some(chosen) => roles::leads_to(name, chosen),
        None => (Rank::of(name).is_some() && roles::may_be_reply(value)) || is_chat(),
    }
}

fn is_reply(member: &Member, options: &Options) -> bool {
    is_named_reply(member, options)
        || member.value.as_object().is_some_and(|_| member.value.any(&chat::is_from_model))
}
