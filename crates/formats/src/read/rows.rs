//! What the tables in text and those in workbooks share: their headers, footers and gaps.

use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::records::roles;

/// Whether `names` are those of columns: one is known, or they count from 0 as pandas does.
pub(super) fn is_header<'v>(
    names: impl Iterator<Item = &'v Value<'v>> + Clone,
    options: &Options,
) -> bool {
    let is_nth = |(nth, name): (usize, &Value)| *name.label() == *nth.to_string().as_bytes();
    names.clone().filter_map(Value::as_text).any(|name| roles::is_known(name, options))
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
