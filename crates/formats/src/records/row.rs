//! The named fields of one record: a row of a table, or the members of an object.

use crate::base::error::Fault;
use crate::base::labels::Repeat;
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::records::fields::Fields;
use crate::records::output::Output;
use crate::records::reply_signs;
use crate::records::roles::{self, Roles};

pub(super) struct NamedRow<'a, F> {
    /// The name and the value of the field at a position.
    pub field: F,
    pub roles: &'a Roles,
    pub pos: Pos,
}

impl<'a, F: Fn(usize) -> (&'a [u8], &'a Value<'a>)> NamedRow<'a, F> {
    /// Hands on `fields`, with those filled in that have a role. The puzzle is there already.
    pub fn hand_on(&self, fields: Fields, expect: Expect, out: &mut dyn Output) {
        if let Some(fault) = self.rival(expect) {
            return out.record(Err(fault));
        }
        let (roles, value) = (self.roles, |nth| (self.field)(nth).1);
        let groups: Vec<_> = roles.groups.iter().copied().map(value).collect();
        let (answer_name, answer) = roles.answer.map(&self.field).unzip();
        let (id, answer) = (roles.id.map(value), answer.or(fields.answer));
        let filter = roles
            .filter
            .map(|nth| Repeat::Filter(String::from_utf8_lossy(&value(nth).label()).into()));
        let repeat = filter.or(roles.is_sample.then_some(Repeat::Sample));
        Fields {
            answer,
            answer_name,
            id,
            repeat: repeat.as_ref(),
            title: roles.title.map(value),
            groups: &groups,
            ..fields
        }
        .hand_on(expect, out);
    }

    /// Why the answer is in doubt. Every record is asked, so that their order does not matter.
    fn rival(&self, Expect { options, .. }: Expect) -> Option<Fault> {
        let mut suspects = self.roles.suspects.iter().copied().map(&self.field);
        let (rival, _) =
            suspects.find(|(name, value)| reply_signs::is_rival(name, value, options))?;
        Some(match self.roles.answer.map(&self.field) {
            Some((name, _)) => {
                roles::two_could_be_meant([name, rival], "answer-column").pinned(self.pos)
            }
            None => roles::no_answers(self.pos, options),
        })
    }
}
