//! Whether a value could be a model's reply, where its name leaves a doubt.

use crate::base::limits::SMALLEST_SIDE;
use crate::base::options::Options;
use crate::base::symbol::number;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::row::FEWEST_CELLS;
use crate::records::chat;
use crate::records::names::is_among;
use crate::records::run_names::{has_hint, is_suggestive, may_lack_reply};
use crate::syntax::value::{Kind, Value};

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
    let text = value.as_text().unwrap_or_default();
    let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
    let has_many_digits = text.contains(&b' ') && digits >= SMALLEST_SIDE.pow(2);
    (may_be_reply(value) && (is_suggestive(name) || (has_hint(name) && !text.is_empty())))
        || (value.is_empty() && may_lack_reply(name))
        || has_many_digits
        || chat::holds(value, chat::is_message)
        || likeness(value, Expect::new(options)) > Likeness::Other
}
