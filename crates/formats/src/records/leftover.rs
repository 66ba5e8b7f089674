//! The one check of what a record has beside its puzzle, its solution and its answer.

use crate::base::error::{Fault, quote};
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::base::value::Value;
use crate::fpuzzles::saved;
use crate::grid::expect::Expect;
use crate::grid::likeness::{count_boards, each_board, may_hold_board};
use crate::records::raw_record::{RawOther, in_other};
use crate::records::roles;
use crate::records::rule_names::Key;
use crate::syntax::parser::embedded;

/// A record with more boards than this in fields that have no role is a list, and holds too much.
const MOST_OTHERS: usize = 1024;

/// A field that has no role.
#[derive(Clone, Copy)]
pub(crate) struct Spare<'a> {
    /// Its key or its column's name. `None` if it stands past the last column.
    pub name: Option<&'a [u8]>,
    pub value: &'a Value<'a>,
}

/// The boards in the spare fields of the record at `start`.
pub(super) struct Leftover {
    pub start: Pos,
    pub others: Vec<RawOther>,
    pub passed_over: u64,
    /// The first thing that has a board's shape and cannot be read as one.
    pub fault: Option<Fault>,
}

impl Leftover {
    pub fn new(start: Pos) -> Self {
        Self { start, others: Vec::new(), passed_over: 0, fault: None }
    }

    pub fn check(&mut self, Spare { name, value }: Spare, expect: Expect) {
        let options = expect.options;
        match name {
            _ if value.as_text().is_some_and(|text| !may_hold_board(text, expect)) => {}
            // Prompts and notes are full of boards, and none of them is graded.
            Some(_) if !options.wants(Role::Spare) => {}
            None if options.wants(Role::Answer) && count_boards(value, expect) > 0 => {
                let message =
                    "another board stands past the last column, as if a line end were lost";
                self.fault.get_or_insert(Fault::new(value.pos, message).in_record_at(self.start));
            }
            Some(name) => self.search(name, value, options.excludes_columns(), expect),
            None => self.search(b"", value, false, expect),
        }
    }

    fn search(&mut self, name: &[u8], value: &Value, is_excluded: bool, expect: Expect) {
        let has_keys = |value: &Value| value.any(&|inner| inner.as_object().is_some());
        if let Some((inner, expect)) = embedded(value).filter(has_keys).zip(expect.within()) {
            return self.search(name, &inner, is_excluded, expect);
        }
        let is_excluded = is_excluded || roles::is_reply(name);
        // It is among the record's rules, as a link to one is.
        if saved::is_puzzle(value) {
            return;
        }
        if let Some(members) = value.as_object() {
            let members = members.iter().filter(|member| !Key::of(&member.name).holds_rules());
            return members.for_each(|m| self.search(&m.name, &m.value, is_excluded, expect));
        }
        if has_keys(value) {
            return value.children().for_each(|item| self.search(name, item, is_excluded, expect));
        }
        each_board(value, expect, &mut |board| {
            let name = || if name.is_empty() { "another field".into() } else { quote(name) };
            let fault = match board {
                _ if is_excluded => return self.passed_over += 1,
                Ok(board) if board.as_imported().is_some() => return,
                Ok(board) if self.others.len() < MOST_OTHERS => {
                    return self.others.push(RawOther { name: name().into(), board });
                }
                Ok(board) => Fault::unsettled(
                    board.start,
                    format!("more boards than the cap of {MOST_OTHERS}"),
                ),
                Err(fault) => Fault::new(fault.pos, fault.message),
            };
            self.fault.get_or_insert_with(|| in_other(fault, &name(), self.start));
        });
    }
}
