//! Objects that are one record, whose fields may be nested.

use std::iter::once;

use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::base::value::{Kind, Member, Value};
use crate::fpuzzles;
use crate::grid::likeness::Likeness;
use crate::records::fields::{Fields, Spare};
use crate::records::keyed_fields::KeyedFields;
use crate::records::other_columns::other_columns;
use crate::records::reply_signs;
use crate::records::roles::{self, Peers, Roles};
use crate::records::row::NamedRow;
use crate::records::walk::{Walk, is_streamed};

use crate::records::answered::has_replies;
use crate::records::log_names;

/// The keys of so many records are noted, which is enough to describe an input.
const DESCRIBED_RECORDS: u64 = 16;

impl Walk<'_> {
    /// Reads an answer that stands alone, and lacks the key for one. Either the request failed, or
    /// beside an id it is the one member with boards. False if `members` may be more than that.
    pub(super) fn unnamed_answer(
        &mut self,
        members: &[Member],
        object: &Value,
        roles: &Roles,
    ) -> bool {
        let options = self.expect.options;
        let is_lost = |&nth: &usize| {
            let Member { name, value } = &members[nth];
            value.is_empty() && reply_signs::is_rival(name, value, options)
        };
        let has_failed = self.has_replies
            || options.answer_column.is_some()
            || roles.suspects.iter().any(is_lost);
        let is_wrapper = is_streamed(object)
            || object.children().any(|child| child.any(&|inner| has_replies(inner, options)));
        if is_wrapper || !(has_failed || roles.id.is_some()) {
            return false;
        }
        let has_cells = |&nth: &usize| {
            !has_failed
                && Some(nth) != roles.id
                && self.likeness(&members[nth].value) > Likeness::Other
        };
        let is_one =
            |value: &Value| value.as_text().is_some() || self.likeness(value) == Likeness::Board;
        let silence = Value::null(object.pos);
        let (answer_name, answer) = match (0..members.len()).filter(has_cells).collect::<Vec<_>>()[..]
        {
            [] => (None, &silence),
            [nth] if is_one(&members[nth].value) => {
                (Some(&*members[nth].name), &members[nth].value)
            }
            _ => return false,
        };
        let id = roles.id.map(|nth| &members[nth].value);
        self.hand_on(Fields { answer: Some(answer), answer_name, id, ..Fields::of(answer) });
        true
    }

    pub(super) fn roles(&self, fields: &KeyedFields) -> Result<Roles, Fault> {
        let peers = if self.has_replies { Peers::HaveReplies } else { Peers::MayDiffer };
        fields.roles(peers, self.expect.options)
    }

    /// Reads `members` as one record with nested fields. False if they are no such thing.
    pub(super) fn with_paths(&mut self, members: &[Member], object: &Value) -> bool {
        let options = self.expect.options;
        let fields = KeyedFields::with_paths(members, options);
        if !fields.has_paths() {
            return false;
        }
        let is_beside = options.wants_all(&[Role::Puzzle, Role::Answer]);
        let roles = match self.roles(&fields) {
            Ok(roles) => roles,
            // Its parts, each on its own, would have their stored solutions graded.
            Err(fault) if is_beside && has_replies(object, options) => {
                self.fail(fault.pinned(object.pos));
                return true;
            }
            Err(_) => return false,
        };
        let Some(puzzle) = roles.puzzle else {
            let has_reply =
                roles.answer.is_some_and(|nth| !log_names::is_unsure(fields.field(nth).0));
            has_reply.then(|| self.fail(no_puzzle(object.pos)));
            return has_reply;
        };
        // A member that has all of a record is one, and may have others beside it.
        let outside = if is_beside { roles.answer } else { roles.id };
        let is_one = (puzzle < members.len()
            || options.puzzle_column.is_some()
            || !options.wants(Role::Puzzle)
            || outside.is_some_and(|nth| fields.top(nth) != fields.top(puzzle)))
            && !self.is_collection(fields.field(puzzle).1).unwrap_or(true);
        if is_one {
            self.single(&fields, &roles);
        }
        is_one
    }

    /// Reads an f-puzzles `object`. Only a reply and the columns that label it are not its own keys.
    pub(super) fn imported(&mut self, object: &Value) {
        let (options, members) = (self.expect.options, object.as_object().unwrap_or_default());
        let is_label = |member: &&Member| {
            let is_chosen = |chosen| roles::leads_to(&member.name, chosen);
            options.wants_talk()
                && (roles::is_reply(&member.name)
                    || roles::is_id(&member.name)
                    || options.chosen_columns().any(is_chosen))
        };
        let (labels, own): (Vec<_>, Vec<_>) = members.iter().partition(is_label);
        let own = Kind::Object(own.into_iter().map(Member::borrowed).collect());
        let value = Value { pos: object.pos, kind: own };
        if labels.is_empty() {
            return self.hand_on(Fields::of(&value));
        }
        let puzzle = Member { name: b"puzzle".into(), value };
        let members = once(puzzle).chain(labels.into_iter().map(Member::borrowed)).collect();
        self.record(&Value { pos: object.pos, kind: Kind::Object(members) });
    }

    /// Reads an object that is one record.
    pub(super) fn single(&mut self, fields: &KeyedFields, roles: &Roles) {
        let members = fields.members;
        let Some(puzzle) = roles.puzzle.map(|nth| fields.field(nth).1) else { return };
        if self.count < DESCRIBED_RECORDS {
            let used = roles.all().filter(|&nth| nth >= members.len());
            for nth in (0..members.len()).chain(used) {
                self.out.note_column(roles.of(nth, fields.field(nth).0), fields.field(nth).0);
            }
        }
        let wants_answer = self.expect.options.wants(Role::Answer);
        let is_answered = |value: &Value| {
            let mut names = value.as_object().into_iter().flatten().map(|member| &*member.name);
            names.clone().any(roles::is_reply)
                && names.any(|name| roles::is_puzzle(name, self.expect.options))
        };
        // Records under other keys are not this record's business.
        let is_nested = |&(nth, Member { name, value }): &(usize, &Member)| {
            let leads_to_role =
                fields.has_paths() && roles.all().any(|other| fields.top(other) == nth);
            !roles::is_reply(name)
                && !leads_to_role
                && self.has_puzzle_key(value)
                && !fpuzzles::saved::is_puzzle(value)
                && (!wants_answer || value.any(&is_answered))
        };
        let others = members.iter().enumerate().filter(|&(other, _)| !roles.is_taken(other));
        let (nested, spare): (Vec<_>, Vec<_>) = others.partition(is_nested);
        let nested: Vec<_> = nested.into_iter().map(|(_, member)| member).collect();
        let columns = spare.iter().map(|&(nth, m)| (nth, &*m.name, &m.value));
        let columns = other_columns(columns, self.expect.options);
        let spare: Vec<_> =
            spare.iter().map(|(_, m)| Spare { name: Some(&m.name), value: &m.value }).collect();
        let outer = (!nested.is_empty()).then(|| self.rules.clone());
        nested
            .iter()
            .filter(|m| m.value.as_object().is_some())
            .for_each(|m| self.rules.add(&m.name, &m.value));

        let silence = Value::null(puzzle.pos);
        let own = Fields {
            solution: roles.solution.map(|nth| fields.field(nth).1),
            answer: wants_answer.then_some(&silence),
            spare: &spare,
            columns: &columns,
            rules: Some(&self.rules),
            ..Fields::of(puzzle)
        };
        self.count += 1;
        NamedRow { field: |nth| fields.field(nth), roles, pos: puzzle.pos }.hand_on(
            own,
            self.expect,
            self.out,
        );
        if let Some(outer) = outer {
            self.rules = outer;
            self.enter(members);
            nested
                .into_iter()
                .for_each(|member| self.member(member, |walk| walk.record(&member.value)));
        }
    }
}

pub(super) fn no_puzzle(pos: Pos) -> Fault {
    let hint = Hint::option("puzzle-column").or(Hint::option("answers"));
    let hint = hint.after("to name the key, or to give this file as the answers to another");
    Fault::unsettled(pos, "this record has a reply, but no key is known to hold its puzzle")
        .with_hint(hint)
}
