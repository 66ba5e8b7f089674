//! Objects whose keys have roles: one record, or columns of them.

use crate::base::error::{Fault, quote};
use crate::base::options::Answers;
use crate::grid::likeness::{Likeness, count_boards, likeness};
use crate::grid::one_board::are_several;
use crate::records::fields::{Fields, Spare};
use crate::records::frames;
use crate::records::roles::{self, Named, Roles};
use crate::records::rule_names::Key;
use crate::records::walk::{Walk, is_streamed};
use crate::syntax::value::{Kind, Member, Value};

/// The keys of so many records are noted, which is enough to describe an input.
const DESCRIBED_RECORDS: u64 = 16;

impl Walk<'_> {
    pub(super) fn object(&mut self, members: &[Member], object: &Value) {
        if let Some(rows) = frames::split(object) {
            let is_other =
                |member: &&Member| !matches!(&*member.name, b"columns" | b"data" | b"index");
            return self.wrapper(members.iter().filter(is_other), |walk| walk.record(&rows));
        }
        self.refuse_late_rules(members);
        let names: Vec<_> = members.iter().map(|member| &*member.name).collect();
        let any = |nth: usize, test: &dyn Fn(&Value) -> bool| test(&members[nth].value);
        let named = Named {
            names: &names,
            any,
            options: self.expect.options,
            has_replies: self.has_replies,
        };
        let is_wrapper =
            |member: &Member| is_streamed(&member.value) || self.has_puzzle_key(&member.value);
        let mut roles = match named.roles() {
            Ok(roles) => roles,
            Err(_) if members.iter().any(is_wrapper) => Roles::default(),
            Err(fault) => return self.fail(fault.pinned(object.pos)),
        };
        // With no known key, one board beside a solution can only be its puzzle.
        if roles.puzzle.is_none() && roles.solution.or(roles.answer).is_some() {
            let mut boards = (0..members.len()).filter(|&nth| {
                !roles.is_taken(nth)
                    && !Key::of(names[nth]).holds_rules()
                    && self.likeness(&members[nth].value) > Likeness::Other
            });
            roles.puzzle = boards.next().filter(|_| boards.next().is_none());
        }
        let solution = roles.solution.map(|nth| &members[nth].value);
        match roles.puzzle {
            Some(puzzle) => self.with_puzzle(members, puzzle, &roles),
            None if solution.is_some_and(|value| self.likeness(value) == Likeness::Other) => {}
            None => self.collection(members),
        }
    }

    /// Rules after a long list come too late for its records, which have been handed on.
    fn refuse_late_rules(&mut self, members: &[Member]) {
        for member in members.iter().skip_while(|member| !is_streamed(&member.value)) {
            let outer = std::mem::take(&mut self.rules);
            self.enter([member]);
            if !std::mem::replace(&mut self.rules, outer).is_empty() {
                let message = format!(
                    "{} came too late for the long list before it; put it first",
                    quote(&member.name)
                );
                self.out.refuse(Fault::unsettled(member.value.pos, message));
            }
        }
    }

    /// Reads an object whose member `nth` is a puzzle, or a collection of them.
    fn with_puzzle(&mut self, members: &[Member], nth: usize, roles: &Roles) {
        let Member { name, value: puzzles } = &members[nth];
        let is_collection = match &puzzles.kind {
            _ if self.expect.options.answers == Some(Answers::Alone) => false,
            Kind::List(items) => match are_several(items, self.expect) {
                Err(fault) if name.ends_with(b"s") || name.ends_with(b"S") => {
                    return self.fail(fault);
                }
                several => several.unwrap_or(false),
            },
            kind => matches!(kind, Kind::Object(_) | Kind::Streamed),
        };
        if !is_collection {
            return self.single(members, nth, roles);
        }
        // A list of rules is one for all the puzzles, however long it is.
        let is_column = |&other: &usize| {
            let Member { name, value } = &members[other];
            frames::runs_beside(value, puzzles)
                && (value.as_object().is_some() || Key::of(name) == Key::Plain)
                && (roles.is_taken(other) || likeness(value, self.expect) != Likeness::Board)
        };
        let are_records = self.has_puzzle_key(puzzles) && roles.solution.or(roles.answer).is_none();
        let (columns, others): (Vec<_>, Vec<_>) = (0..members.len())
            .partition(|other| *other == nth || (!are_records && is_column(other)));
        let is_unpaired =
            |&other: &usize| roles.is_taken(other) && !members[other].value.is_empty();
        if others.iter().any(is_unpaired) {
            if puzzles.as_object().is_some() {
                return self.single(members, nth, roles);
            }
            let cause = "the lists differ in length or are too long; write one object per record";
            let message = format!("cannot pair {} with the solutions: {cause}", quote(name));
            return self.fail(Fault::unsettled(puzzles.pos, message));
        }
        let columns: Vec<_> = columns.into_iter().map(|column| &members[column]).collect();
        self.wrapper(others.into_iter().map(|other| &members[other]), |walk| {
            match puzzles.as_list() {
                _ if columns.len() > 1 => frames::zip(&columns).for_each(|row| walk.record(&row)),
                Some(items) => walk.items(items),
                None => walk.record(puzzles),
            }
        });
    }

    /// Has `read` find records under the rules among `others`, and then looks for more in those.
    fn wrapper<'m>(
        &mut self,
        others: impl Iterator<Item = &'m Member<'m>> + Clone,
        read: impl FnOnce(&mut Self),
    ) {
        self.enter(others.clone());
        read(self);
        let options = self.expect.options;
        for member in others.filter(|member| !Key::of(&member.name).holds_rules()) {
            if self.has_puzzle_key(&member.value)
                || !(options.excludes_columns() || options.answers.is_some())
            {
                self.member(member, |walk| walk.search(&member.value, Likeness::Within));
            } else if options.answers.is_none() && !is_streamed(&member.value) {
                self.out.reading().passed_over += count_boards(&member.value, self.expect);
            }
        }
    }

    /// Reads an object that is one record, whose puzzle is member `nth`.
    pub(super) fn single(&mut self, members: &[Member], nth: usize, roles: &Roles) {
        if self.count < DESCRIBED_RECORDS {
            let described = members.iter().enumerate();
            described.for_each(|(nth, m)| self.out.note_column(roles.of(nth, &m.name), &m.name));
        }
        let is_graded = self.expect.options.answers.is_some();
        let has_reply = |value: &Value| {
            value
                .as_object()
                .is_some_and(|members| members.iter().any(|member| roles::is_reply(&member.name)))
        };
        // Records under other keys are not this record's business.
        let is_nested = |Member { name, value }: &Member| {
            !roles::is_reply(name)
                && self.has_puzzle_key(value)
                && (!is_graded || value.any(&has_reply))
        };
        let others = members.iter().enumerate().filter(|&(other, _)| !roles.is_taken(other));
        let (nested, spare): (Vec<_>, Vec<_>) =
            others.map(|(_, member)| member).partition(|m| is_nested(m));
        let spare: Vec<_> =
            spare.iter().map(|m| Spare { name: Some(&m.name), value: &m.value }).collect();
        let outer = (!nested.is_empty()).then(|| self.rules.clone());
        nested
            .iter()
            .filter(|m| m.value.as_object().is_some())
            .for_each(|m| self.rules.add(&m.name, &m.value));

        let field = |role: Option<usize>| role.map(|nth| &members[nth].value);
        let puzzle = &members[nth].value;
        let silence = Value::pinned(&[][..], puzzle.pos);
        self.hand_on(Fields {
            solution: field(roles.solution),
            answer: field(roles.answer).or(self.has_replies.then_some(&silence)),
            group: field(roles.group),
            spare: &spare,
            ..Fields::of(puzzle)
        });
        if let Some(outer) = outer {
            self.rules = outer;
            self.enter(members);
            nested
                .into_iter()
                .for_each(|member| self.member(member, |walk| walk.record(&member.value)));
        }
    }
}
