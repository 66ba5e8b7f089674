//! The roles in a record that is graded. A stored solution must never be taken for the answer.

use bstr::ByteSlice;

use crate::base::error::Fault;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::options::{Answers, Options};
use crate::base::symbol::number;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::row::FEWEST_CELLS;
use crate::records::chat;
use crate::records::names::{below, is_among};
use crate::records::reply_names::{Rank, has_hint, is_suggestive, may_lack_reply};
use crate::records::roles::{Named, Others, PLAIN, PUZZLE, Roles, SOLUTION};
use crate::records::rule_names::{Key, is_holder};
use crate::syntax::value::{Kind, Value};

/// `arg_0` is what lm-evaluation-harness calls a prompt.
const PROMPT: &[&str] = &["prompt", "prompts", "problem", "query", "instruction", "arg_0"];
/// These may hold the prompt and the reply at once.
const CHAT: &[&str] = &["messages", "conversation", "conversations", "contents"];
/// What tools for grading call a stored solution.
const EXPECTED: &[&str] =
    &["expected_answer", "reference_answer", "correct_answer", "gold_answer", "gts"];
/// Names that may mean a model's answer, or the stored one.
const UNSURE: &[&str] = &["answer", "output"];
/// Parts of names that rule out an answer.
const NO_ANSWER_PARTS: &[&str] = &["prompt", "instruction", "system", "time", "date"];

pub(super) fn has_meaning(name: &[u8]) -> bool {
    is_prompt(name) || is_among(name, EXPECTED) || Rank::of(name).is_some() || is_suggestive(name)
}

pub(crate) fn is_prompt(name: &[u8]) -> bool {
    is_among(name, PROMPT) || is_among(name, CHAT)
}

pub(crate) fn is_unsure(name: &[u8]) -> bool {
    is_among(name, UNSURE)
}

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

/// Whether `value`, in a [suspect](Roles::suspects) field called `name`, could be the answer.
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

impl<F: Fn(usize, &dyn Fn(&Value) -> bool) -> bool> Named<'_, F> {
    /// Gives out the `roles` that the user has not.
    pub(super) fn graded(&self, mut roles: Roles) -> Result<Roles, Fault> {
        let options = self.options;
        let seeks_answer = options.answers.is_some() && options.answer_column.is_none();
        let mut is_in_doubt = false;
        if seeks_answer {
            roles.answer = self.reply(&roles)?;
            is_in_doubt = roles.answer.map_or(self.others != Others::HaveReplies, |nth| {
                Rank::of(self.names[nth]).is_none() && !self.is_envelope(nth)
            });
        }
        if roles.puzzle.is_none() {
            roles.puzzle = self.puzzle(&roles)?;
        }
        if is_in_doubt && roles.answer.is_none() {
            roles.answer = self.only(&self.free(UNSURE, &roles), "answer-column")?;
        }
        if roles.solution.is_none() {
            // A grade never depends on the stored solution.
            let named = |names| self.by_name(names, &roles, "solution-column").unwrap_or(None);
            roles.solution = named(SOLUTION).or_else(|| named(EXPECTED));
        }
        if is_in_doubt {
            roles.suspects =
                (0..self.names.len()).filter(|&nth| self.is_suspect(nth, &roles)).collect();
        }
        // Beside `model_output`, `answer` may be the stored solution, or what was taken out of it.
        if seeks_answer
            && roles.answer.is_some_and(|nth| Rank::of(self.names[nth]) == Some(Rank::Compound))
        {
            roles.suspects = (0..self.names.len())
                .filter(|&nth| self.is_top(nth) && is_unsure(self.names[nth]))
                .collect();
            roles
                .suspects
                .retain(|&nth| options.solution_column.is_none() || roles.solution != Some(nth));
        }
        if options.answers == Some(Answers::Alone) {
            (roles.puzzle, roles.solution) = (roles.answer, None);
        }
        Ok(roles)
    }

    /// The field whose name, or the speaker of a message in it, says that a model wrote it.
    fn reply(&self, roles: &Roles) -> Result<Option<usize>, Fault> {
        // The least wins: names at the top, before what has to be looked for.
        let claim = |nth: usize| match (Rank::of(self.names[nth]), !self.is_top(nth)) {
            _ if roles.is_taken(nth) => None,
            (Some(Rank::Plain), false) => Some((false, Rank::Plain)),
            (Some(rank), is_nested) => (self.any)(nth, &may_be_reply).then_some((is_nested, rank)),
            (None, false) if self.is_envelope(nth) => Some((false, Rank::Other)),
            (None, _) => self.has_spoken(nth).then_some((true, Rank::Plain)),
        };
        let plain = (0..self.names.len()).filter(|&nth| Rank::is_plain(self.names[nth]));
        let mut rivals: Vec<_> =
            plain.filter(|&nth| self.is_top(nth) && !roles.is_taken(nth)).collect();
        if rivals.is_empty() {
            let claims: Vec<_> = (0..self.names.len()).map(claim).collect();
            let best = claims.iter().flatten().min();
            rivals.extend(
                (0..claims.len()).filter(|&nth| best.is_some() && claims[nth].as_ref() == best),
            );
        }
        // A path into a field is no rival of that field.
        let outer = rivals.clone();
        rivals.retain(|&nth| !outer.iter().any(|&other| self.is_within(nth, other)));
        self.only(&rivals, "answer-column")
    }

    /// Whether `nth` is an `output` as an API returns it.
    fn is_envelope(&self, nth: usize) -> bool {
        let is_envelope = |value: &Value| {
            chat::holds(value, |inner| inner.get("choices").is_some() || chat::is_from_model(inner))
        };
        is_among(self.names[nth], &["output"]) && (self.any)(nth, &is_envelope)
    }

    /// Whether `nth` has a model's message, and is no prompt with a worked example.
    fn has_spoken(&self, nth: usize) -> bool {
        !is_among(self.names[nth], PROMPT)
            && !is_among(self.names[nth], PUZZLE)
            && (self.any)(nth, &|value| chat::holds(value, chat::is_from_model))
    }

    fn is_within(&self, inner: usize, outer: usize) -> bool {
        below(self.names[outer], self.names[inner]).is_some()
    }

    /// The puzzle on its own if the record has it so, and otherwise in a prompt.
    fn puzzle(&self, roles: &Roles) -> Result<Option<usize>, Fault> {
        let named = |names, roles| self.by_name(names, roles, "puzzle-column");
        let plain = named(&PUZZLE[..PLAIN], roles)?;
        if plain.is_some_and(|nth| self.is_top(nth) || self.holds_cells(nth)) {
            return Ok(plain);
        }
        let (any, unanswered) = (named(PUZZLE, roles)?, Roles::default());
        if self.options.answers == Some(Answers::Alone)
            || any.is_some_and(|nth| self.holds_cells(nth))
        {
            return Ok(any);
        }
        let nested = (0..self.names.len()).filter(|&nth| !self.is_top(nth));
        let nested =
            nested.filter(|&nth| !roles.is_taken(nth) && is_among(self.names[nth], PUZZLE));
        let prompts = nested.chain(self.free(PROMPT, roles)).chain(self.free(CHAT, &unanswered));
        Ok(prompts.into_iter().find(|&nth| self.holds_cells(nth)).or(any))
    }

    fn is_suspect(&self, nth: usize, roles: &Roles) -> bool {
        let name = self.names[nth].to_ascii_lowercase();
        let has_role_within =
            || roles.all().any(|other| roles.is_taken(other) && self.is_within(other, nth));
        // Beside a chat, `answer` is the stored solution, but `output` may be the reply.
        let is_output = is_among(&name, &["output"]) && roles.answer != Some(nth);
        let is_other = roles.is_taken(nth)
            || NO_ANSWER_PARTS.iter().any(|part| name.contains_str(part))
            || [PUZZLE, SOLUTION, EXPECTED, PROMPT].iter().any(|names| is_among(&name, names))
            || Key::of(&name) != Key::Plain
            || is_holder(&name)
            || has_role_within();
        is_output || !is_other
    }
}
