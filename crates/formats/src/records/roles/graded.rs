//! The roles in a record that is graded. A stored solution must never be taken for the answer.

use bstr::ByteSlice;

use crate::base::error::Fault;
use crate::base::options::Answers;
use crate::records::chat;
use crate::records::names::{below, is_among};
use crate::records::rivals::may_be_reply;
use crate::records::roles::{Named, Others, PLAIN, PUZZLE, Roles, SOLUTION};
use crate::records::rule_names::{Key, is_holder};
use crate::records::run_names::{CHAT, EXPECTED, PROMPT, Rank, UNSURE, is_unsure};
use crate::syntax::value::Value;

/// Parts of names that rule out an answer.
const NO_ANSWER_PARTS: &[&str] = &["prompt", "instruction", "system", "time", "date"];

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
            && roles.answer.is_some_and(|nth| Rank::of(self.names[nth]) == Some(Rank::Described))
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
