//! Objects around the records of a model's run.

use crate::base::value::{Member, Value};
use crate::records::answered::{holds_answered, is_answered, is_named_reply, is_puzzle};
use crate::records::log_names;
use crate::records::walk::Walk;

impl Walk<'_> {
    /// Reads `members` as a wrapper of records with replies. False if they are no such thing.
    pub(super) fn logged_records(&mut self, members: &[Member]) -> bool {
        let options = self.expect.options;
        let is_own = |member: &Member| {
            ((is_puzzle(member, options) || is_named_reply(member, options))
                && !holds_answered(&member.value, options))
                || log_names::is_unsure(&member.name)
        };
        let has_answer = |item: &Value| {
            let mut members = item.as_object().into_iter().flatten();
            members.clone().any(|member| log_names::is_unsure(&member.name))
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
