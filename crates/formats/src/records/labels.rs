//! Makes a record's labels of its fields.

use crate::base::labels::{Id, Labels, Sample};
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Value};

/// The labels of the sample at `nth`, in a record with so `many`.
pub(super) fn labels(id: Option<&Value>, groups: &[&Value], nth: usize, many: usize) -> Labels {
    // A path through the samples gives each a group of its own.
    let group = |&group: &&Value| match group.as_list() {
        Some(each) if each.len() == many => text(&each[nth]),
        _ => text(group),
    };
    let id = id.filter(|id| !id.is_empty()).and_then(|id| match id.kind {
        Kind::Scalar(Symbol::Number(number)) => Some(Id::Number(number)),
        Kind::Scalar(_) | Kind::Text { .. } => Some(Id::Text(text(id))),
        _ => None,
    });
    let groups = groups.iter().map(group).collect();
    Labels { id, groups, sample: Sample::among(nth, many), ..Labels::default() }
}

fn text(value: &Value) -> Box<str> {
    String::from_utf8_lossy(&value.label()).into()
}
