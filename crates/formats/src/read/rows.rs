//! What the tables in text and those in workbooks share: their headers, footers and gaps.

use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::records::roles;
use crate::records::rule_names::is_exempt;

/// Whether `names` are those of columns: one is known, or they count from 0 as pandas does.
pub(super) fn is_header<'v>(
    names: impl Iterator<Item = &'v Value<'v>> + Clone,
    options: &Options,
) -> bool {
    let is_nth = |(nth, name): (usize, &Value)| *name.label() == *nth.to_string().as_bytes();
    // A column such as `symmetry` must be known by name, since its words are no signs of rules.
    let is_known = |name: &[u8]| {
        roles::is_known(name, options)
            || (names.clone().nth(1).is_some()
                && name.iter().all(u8::is_ascii_alphabetic)
                && is_exempt(name))
    };
    names.clone().filter_map(Value::as_text).any(is_known)
        || (names.clone().next().is_some() && names.enumerate().all(is_nth))
}

/// The words of a footer, if `row` has nothing but those, in one field.
pub(super) fn footer<'r, 'v>(row: &'r [Value<'v>]) -> Option<&'r Value<'v>> {
    let mut filled = row.iter().filter(|field| !field.is_empty());
    let has_words = |only: &&Value| only.as_text().is_some_and(|text| text.contains(&b' '));
    filled.next().filter(|only| has_words(only) && filled.next().is_none())
}

pub(super) fn empty_row(pos: Pos) -> Fault {
    Fault::new(pos, "expected a board, found an empty row")
}
