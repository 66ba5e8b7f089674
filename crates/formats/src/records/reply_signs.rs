//! Whether a value could be a model's reply, where its name leaves a doubt.

use bstr::ByteSlice;

use crate::base::limits::SMALLEST_SIDE;
use crate::base::options::Options;
use crate::base::symbol::number;
use crate::base::value::{Kind, Value};
use crate::fpuzzles::link::is_link;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::row::FEWEST_CELLS;
use crate::records::chat;
use crate::records::log_names::{Rank, has_hint, is_suggestive, may_lack_reply};
use crate::records::names::is_among;
use crate::records::rule_names::is_holder;

/// Whether `value` is more than a count, a score or a flag, or a few of those.
pub(crate) fn may_be_reply(value: &Value) -> bool {
    match &value.kind {
        _ if value.is_empty() => true,
        Kind::Scalar(_) => false,
        Kind::Text { text, .. } => {
            let is_figure = text.len() < SMALLEST_SIDE.pow(2) && number::<f64>(text).is_some();
            !is_figure && !is_among(text, &["true", "false"])
        }
        _ => value.children().nth(FEWEST_CELLS).is_some() || value.children().any(may_be_reply),
    }
}

/// Whether `value`, in a suspect field called `name`, could be the answer.
pub(crate) fn is_rival(name: &[u8], value: &Value, options: &Options) -> bool {
    let has_reply = |inner: &Value| {
        let mut members = inner.as_object().into_iter().flatten();
        chat::is_message(inner)
            || members.any(|m| Rank::of(&m.name).is_some() && may_be_reply(&m.value))
    };
    // A holder may well have a copy of the puzzle.
    chat::holds(value, has_reply) || (!is_holder(name) && is_like_reply(name, value, options))
}

fn is_like_reply(name: &[u8], value: &Value, options: &Options) -> bool {
    let text = value.as_text().unwrap_or_default();
    let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
    let has_many_digits = text.contains(&b' ') && digits >= SMALLEST_SIDE.pow(2);
    let is_telling = has_many_digits || (has_hint(name) && !text.is_empty() && may_be_reply(value));
    let may_be_time =
        || ["time", "date"].iter().any(|part| name.to_ascii_lowercase().contains_str(part));
    (is_suggestive(name) && may_be_reply(value))
        || (value.is_empty() && may_lack_reply(name))
        || (is_telling && !may_be_time())
        || (likeness(value, Expect::new(options)) > Likeness::Other && !is_link(value))
}
