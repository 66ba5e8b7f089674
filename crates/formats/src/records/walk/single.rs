//! Objects that are one record, whose fields may be nested.

use std::iter::once;

use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::options::Answers;
use crate::base::place::Pos;
use crate::fpuzzles;
use crate::grid::likeness::Likeness;
use crate::records::fields::{Fields, Spare};
use crate::records::names::below;
use crate::records::other_columns::other_columns;
use crate::records::paths::Path;
use crate::records::rivals;
use crate::records::roles::{self, Named, Others, Roles};
use crate::records::row::Row;
use crate::records::rule_names::Key;
use crate::records::walk::{Walk, is_streamed};
use crate::syntax::value::{Kind, Member, Value};

use crate::records::answered::has_replies;
use crate::records::run_names;

/// The keys of so many records are noted, which is enough to describe an input.
const DESCRIBED_RECORDS: u64 = 16;

type Field<'a> = (&'a [u8], &'a Value<'a>);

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
            value.is_empty() && rivals::is_rival(name, value, options)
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

    /// The roles of some `fields`, of which so many are `members` and the rest paths below those.
    pub(super) fn roles(&self, fields: &[Field], members: usize) -> Result<Roles, Fault> {
        let names: Vec<_> = fields.iter().map(|field| field.0).collect();
        let any = |nth: usize, test: &dyn Fn(&Value) -> bool| test(fields[nth].1);
        let others = if self.has_replies { Others::HaveReplies } else { Others::MayDiffer };
        let mut roles =
            Named { names: &names, any, options: self.expect.options, others }.roles()?;
        // With no known key, one board beside a solution can only be its puzzle.
        if roles.puzzle.is_none() && roles.solution.or(roles.answer).is_some() {
            let leads_to_role = |name| roles.all().any(|nth| below(name, names[nth]).is_some());
            let mut boards = (0..members).filter(|&nth| {
                !roles.is_taken(nth)
                    && !leads_to_role(names[nth])
                    && !Key::of(names[nth]).holds_rules()
                    && self.likeness(fields[nth].1) > Likeness::Other
            });
            roles.puzzle = boards.next().filter(|_| boards.next().is_none());
            roles.suspects.retain(|&nth| Some(nth) != roles.puzzle);
        }
        Ok(roles)
    }

    /// Reads `members` as one record with nested fields. False if they are no such thing.
    pub(super) fn with_paths(&mut self, members: &[Member], object: &Value) -> bool {
        let options = self.expect.options;
        let names = || members.iter().map(|member| &*member.name);
        let paths = match options.is_graded() || options.chosen_columns().next().is_some() {
            true => {
                Path::all(&names().collect::<Vec<_>>(), |nth| once(&members[nth].value), options)
            }
            false => return false,
        };
        let below: Vec<_> = paths
            .iter()
            .filter_map(|path| Some((path, path.follow(&members[path.top].value)?)))
            .collect();
        if below.is_empty() {
            return false;
        }
        let fields = names().zip(members.iter().map(|member| &member.value));
        let fields: Vec<_> =
            fields.chain(below.iter().map(|(path, value)| (&*path.name, value))).collect();
        let top = |nth: usize| nth.checked_sub(members.len()).map_or(nth, |nth| below[nth].0.top);
        let is_beside = options.answers == Some(Answers::Beside);
        let roles = match self.roles(&fields, members.len()) {
            Ok(roles) => roles,
            // Its parts, each on its own, would have their stored solutions graded.
            Err(fault) if is_beside && has_replies(object, options) => {
                self.fail(fault.pinned(object.pos));
                return true;
            }
            Err(_) => return false,
        };
        let Some(puzzle) = roles.puzzle else {
            let has_reply = roles.answer.is_some_and(|nth| !run_names::is_unsure(fields[nth].0));
            has_reply.then(|| self.fail(no_puzzle(object.pos)));
            return has_reply;
        };
        // A member that has all of a record is one, and may have others beside it.
        let outside = if is_beside { roles.answer } else { roles.id };
        let is_one = (puzzle < members.len()
            || options.puzzle_column.is_some()
            || options.answers == Some(Answers::Alone)
            || outside.is_some_and(|nth| top(nth) != top(puzzle)))
            && !self.is_collection(fields[puzzle].1).unwrap_or(true);
        if is_one {
            let parents: Vec<_> = roles.all().map(top).collect();
            self.single(members, &fields, &parents, &roles);
        }
        is_one
    }

    /// Reads an f-puzzles `object`. Only a reply and the columns that label it are not its own keys.
    pub(super) fn imported(&mut self, object: &Value) {
        let (options, members) = (self.expect.options, object.as_object().unwrap_or_default());
        let is_label = |member: &&Member| {
            let is_chosen = |chosen| roles::leads_to(&member.name, chosen);
            options.is_graded()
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

    /// Reads an object that is one record, whose `roles` are all those of its `members`.
    pub(super) fn flat(&mut self, members: &[Member], roles: &Roles) {
        let fields: Vec<_> = members.iter().map(|member| (&*member.name, &member.value)).collect();
        self.single(members, &fields, &[], roles);
    }

    /// Reads an object that is one record. Its `fields` are its `members`, and then some paths that
    /// start at the `parents`.
    fn single(&mut self, members: &[Member], fields: &[Field], parents: &[usize], roles: &Roles) {
        let Some(puzzle) = roles.puzzle.map(|nth| fields[nth].1) else { return };
        if self.count < DESCRIBED_RECORDS {
            let used = roles.all().filter(|&nth| nth >= members.len());
            for nth in (0..members.len()).chain(used) {
                self.out.note_column(roles.of(nth, fields[nth].0), fields[nth].0);
            }
        }
        let is_graded = self.expect.options.answers.is_some();
        let is_answered = |value: &Value| {
            let mut names = value.as_object().into_iter().flatten().map(|member| &*member.name);
            names.clone().any(roles::is_reply)
                && names.any(|name| roles::is_puzzle(name, self.expect.options))
        };
        // Records under other keys are not this record's business.
        let is_nested = |&(nth, Member { name, value }): &(usize, &Member)| {
            !roles::is_reply(name)
                && !parents.contains(&nth)
                && self.has_puzzle_key(value)
                && !fpuzzles::object::is_puzzle(value)
                && (!is_graded || value.any(&is_answered))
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
            solution: roles.solution.map(|nth| fields[nth].1),
            answer: is_graded.then_some(&silence),
            spare: &spare,
            columns: &columns,
            rules: Some(&self.rules),
            ..Fields::of(puzzle)
        };
        self.count += 1;
        Row { field: |nth| fields[nth], roles, pos: puzzle.pos }.hand_on(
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
    let hint = Hint::option("puzzle-column")
        .after("if the puzzles are in another file, give this one as --answers; if not");
    Fault::unsettled(pos, "this record has a reply, but no key is known to hold its puzzle")
        .with_hint(hint)
}
