//! Objects whose keys have roles: a record, columns of them, or a wrapper.

use crate::base::error::{Fault, quote};
use crate::base::role::Role;
use crate::base::value::{Kind, Member, Value};
use crate::fpuzzles;
use crate::grid::likeness::{Likeness, count_boards, likeness};
use crate::grid::one_board::are_several;
use crate::records::frames;
use crate::records::keyed_fields::KeyedFields;
use crate::records::log_names::is_plural;
use crate::records::prompt::is_prompt;
use crate::records::roles::Roles;
use crate::records::rule_names::Key;
use crate::records::walk::{Walk, is_streamed};

use crate::records::log_names;
use crate::records::walk::single::no_puzzle;

impl Walk<'_> {
    pub(super) fn object(&mut self, members: &[Member], object: &Value) {
        if let Some(rows) = frames::split(object) {
            let is_other =
                |member: &&Member| !matches!(&*member.name, b"columns" | b"data" | b"index");
            return self.wrapper(members.iter().filter(is_other), |walk| walk.record(&rows));
        }
        self.refuse_late_rules(members);
        let options = self.expect.options;
        if (options.wants_all(&[Role::Puzzle, Role::Answer]) && self.logged_records(members))
            || self.with_paths(members, object)
        {
            return;
        }
        let is_wrapper =
            |member: &Member| is_streamed(&member.value) || self.has_puzzle_key(&member.value);
        let roles = match self.roles(&KeyedFields::flat(members)) {
            Ok(roles) => roles,
            Err(_) if members.iter().any(is_wrapper) => Roles::default(),
            Err(fault) => return self.fail(fault.pinned(object.pos)),
        };
        let solution = roles.solution.map(|nth| &members[nth].value);
        let is_reply = |nth: usize| !log_names::is_unsure(&members[nth].name);
        match roles.puzzle {
            Some(puzzle) => self.with_puzzle(members, puzzle, &roles),
            None if !options.wants(Role::Puzzle)
                && self.unnamed_answer(members, object, &roles) => {}
            None if roles.answer.is_some_and(is_reply) => self.fail(no_puzzle(object.pos)),
            None if solution.is_some_and(|value| self.likeness(value) == Likeness::Other) => {}
            None => self.collection(members),
        }
    }

    /// Whether `puzzles` stands for several.
    ///
    /// # Errors
    /// As [`are_several`].
    pub(super) fn is_collection(&self, puzzles: &Value) -> Result<bool, Fault> {
        let options = self.expect.options;
        match &puzzles.kind {
            _ if !options.wants(Role::Puzzle) => Ok(false),
            _ if is_prompt(puzzles) => Ok(false),
            _ if fpuzzles::saved::is_puzzle(puzzles) => Ok(false),
            Kind::List(items) => are_several(items, self.expect),
            kind => Ok(matches!(kind, Kind::Object(_) | Kind::Streamed)),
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
        match self.is_collection(puzzles) {
            Err(fault) if is_plural(name) => return self.fail(fault),
            Ok(true) => {}
            _ => return self.single(&KeyedFields::flat(members), roles),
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
                return self.single(&KeyedFields::flat(members), roles);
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
                || !(options.excludes_columns() || options.wants(Role::Answer))
            {
                self.member(member, |walk| walk.search(&member.value, Likeness::Within));
            } else if !options.wants(Role::Answer) && !is_streamed(&member.value) {
                self.out.reading().passed_over += count_boards(&member.value, self.expect);
            }
        }
    }
}
