//! Objects with no key for a puzzle: wrappers, and boards under names of their own.

use bstr::ByteSlice;

use crate::base::hint::Hint;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Member, Value};
use crate::fpuzzles::link::{self, is_link};
use crate::grid::likeness::{Likeness, likeness};
use crate::records::fields::Fields;
use crate::records::keyed_fields::KeyedFields;
use crate::records::names::stem;
use crate::records::roles::Roles;
use crate::records::rule_names::Key;
use crate::records::walk::Walk;

impl Walk<'_> {
    /// Reads the `members` that have boards, and those that stand where boards should be.
    pub(super) fn collection(&mut self, members: &[Member]) {
        self.enter(members);
        let members: Vec<_> = members.iter().filter(|m| !Key::of(&m.name).holds_rules()).collect();
        let found: Vec<_> = members.iter().map(|member| self.likeness(&member.value)).collect();
        let is_board = |nth: &usize| found[*nth] >= Likeness::Within;
        let boards = || (0..members.len()).filter(is_board);
        let (first, last) = (boards().next(), boards().next_back());
        let is_crowd = boards().count() * 2 > members.len().max(2);
        let has_known_keys = members.iter().any(|member| self.has_puzzle_key(&member.value));
        let has_links = members.iter().any(|member| link::is_puzzle(&member.value));
        for (nth, member @ Member { name, value }) in members.iter().copied().enumerate() {
            let is_named_alike = |other: usize| {
                let other = &members[other].name;
                stem(name).eq(stem(other))
                    || (name.len() == 1
                        && other.len() == 1
                        && !matches!(value.kind, Kind::Scalar(Symbol::Number(_))))
            };
            let is_prose =
                value.as_text().is_some_and(|text| text.chars().any(char::is_alphabetic));
            let are_nulls = value
                .as_list()
                .is_some_and(|items| !items.is_empty() && items.iter().all(Value::is_empty));
            // Counts and versions stand first or last, and a null may stand anywhere.
            let is_among_boards = first.into_iter().chain(last).any(is_named_alike)
                || (is_crowd && (value.is_empty() || (first < Some(nth) && Some(nth) < last)));
            self.member(member, |walk| match found[nth] {
                _ if walk.is_board(name) => walk.keyed_by_puzzle(member),
                Likeness::Figures if is_among_boards && value.as_object().is_none() => {
                    walk.record(value)
                }
                Likeness::Other
                    if (is_among_boards && !is_prose) || (are_nulls && !has_known_keys) =>
                {
                    walk.record(value)
                }
                // It may only say where the boards are from.
                Likeness::Scrap if is_link(value) && first.is_some() && !has_links => {}
                Likeness::Scrap
                    if (has_known_keys || (first.is_none() && walk.expect.is_stray))
                        && !is_among_boards => {}
                Likeness::Scrap if !is_among_boards && value.as_object().is_none() => {
                    walk.scrap(value)
                }
                _ => walk.search(value, Likeness::Scrap),
            });
        }
    }

    /// Reads a `member` whose name is a puzzle, with its solution or its notes under it.
    fn keyed_by_puzzle(&mut self, member: &Member) {
        let puzzle = Member {
            name: b"puzzle".into(),
            value: Value::pinned(&*member.name, member.value.pos),
        };
        let is_solution = likeness(&member.value, self.expect) == Likeness::Board;
        let name = if is_solution { &b"solution"[..] } else { b"value" };
        let rest = Member { name: name.into(), value: member.value.borrowed() };
        let roles =
            Roles { puzzle: Some(0), solution: is_solution.then_some(1), ..Roles::default() };
        self.single(&KeyedFields::flat(&[puzzle, rest]), &roles);
    }

    /// Reads cells that may be a damaged board, or just numbers beside one whose key is not known.
    fn scrap(&mut self, value: &Value) {
        let hint = Hint::option("puzzle-column").after("if the boards are under another key");
        let read = Fields::of(value).read(self.expect, self.out.reading());
        self.count += 1;
        self.out.record(read.map_err(|fault| fault.with_hint(hint)));
    }
}
