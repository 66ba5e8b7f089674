//! The roles in a record with a prompt or a reply. A stored solution must never be taken for the answer.

use crate::base::error::Fault;
use crate::base::role::Role;
use crate::base::value::Value;
use crate::records::chat;
use crate::records::log_names::{
    CHAT, EXPECTED, PROMPT, Rank, UNSURE, is_example, is_reference, is_told, is_unsure,
};
use crate::records::names::is_among;
use crate::records::prompt::is_prompt;
use crate::records::reply_signs::may_be_reply;
use crate::records::roles::{Chooser, PLAIN, PUZZLE, Peers, Roles, SOLUTION};
use crate::records::rule_names::Key;
use crate::records::samples::BOARDS;

/// How surely a field is a model's reply. The least wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// By its name, at the top of the record.
    Named(Rank),
    /// By a name further down, or by who speaks in it.
    Within(Rank),
}

impl<'v, F: Fn(usize) -> I, I: Iterator<Item = &'v Value<'v>>> Chooser<'_, F> {
    /// Gives out the `roles` that the user has not.
    pub(super) fn by_names_of_talk(&self, roles: &mut Roles) -> Result<(), Fault> {
        let options = self.options;
        let seeks_answer = options.wants(Role::Answer) && options.answer_column.is_none();
        if seeks_answer {
            roles.answer = self.reply(roles)?;
        }
        let rank = roles
            .answer
            .map(|nth| Rank::of(self.names[nth]).or(self.is_envelope(nth).then_some(Rank::Other)));
        let is_in_doubt =
            seeks_answer && rank.map_or(self.peers != Peers::HaveReplies, |rank| rank.is_none());
        if roles.puzzle.is_none() {
            roles.puzzle = self.puzzle(roles)?;
        }
        if is_in_doubt && roles.answer.is_none() {
            let mut unsure = self.free(UNSURE, roles);
            unsure.retain(|&nth| !self.is_stored_solution(nth));
            roles.answer = self.only(&unsure, "answer-column")?;
        }
        if roles.solution.is_none() {
            // A grade never depends on the stored solution.
            let named = |names| self.by_name(names, roles, "solution-column").unwrap_or(None);
            roles.solution = named(SOLUTION).or_else(|| named(EXPECTED));
        }
        let is_suspect = |&nth: &usize| match rank {
            _ if is_in_doubt => self.is_suspect(nth, roles),
            // `answer` may then be the stored solution, or what was taken out of the reply.
            Some(Some(Rank::Described)) if seeks_answer => {
                let is_settled = options.solution_column.is_some() && roles.solution == Some(nth);
                self.is_top(nth) && is_unsure(self.names[nth]) && !is_settled
            }
            _ => false,
        };
        roles.suspects = (0..self.names.len()).filter(is_suspect).collect();
        if !options.wants(Role::Puzzle) {
            (roles.puzzle, roles.solution) = (roles.answer, None);
        }
        Ok(())
    }

    /// Whether the `answer` or `output` at `nth` is what a data set stores: nested, or a bare board
    /// beside a prompt. Nobody asks in words and then keeps none of the reply's.
    fn is_stored_solution(&self, nth: usize) -> bool {
        let is_asked = |other: usize| {
            let is_question = is_among(self.names[other], PROMPT)
                || is_among(self.names[other], PUZZLE)
                || is_among(self.names[other], CHAT);
            is_question && self.any(other, &is_prompt)
        };
        let has_words = |value: &Value| {
            is_prompt(value) || value.as_text().is_some_and(|it| it.contains(&b'<'))
        };
        self.options.wants(Role::Puzzle)
            && (!self.is_top(nth)
                || (is_among(self.names[nth], &["answer"])
                    && !self.any(nth, &has_words)
                    && (0..self.own).any(is_asked)))
    }

    /// The field whose name, or the speaker of a message in it, says that a model wrote it.
    fn reply(&self, roles: &Roles) -> Result<Option<usize>, Fault> {
        let free = || (0..self.names.len()).filter(|&nth| !roles.is_taken(nth));
        // This spares the usual record a look into its other fields.
        let mut rivals: Vec<_> =
            free().filter(|&nth| self.is_top(nth) && Rank::is_plain(self.names[nth])).collect();
        if rivals.is_empty() {
            let claims: Vec<_> = free().filter_map(|nth| Some((self.claim(nth)?, nth))).collect();
            let best = claims.iter().map(|claim| claim.0).min();
            rivals.extend(claims.iter().filter(|claim| Some(claim.0) == best).map(|claim| claim.1));
        }
        // A path into a field is no rival of that field.
        let outer = rivals.clone();
        rivals.retain(|&nth| !outer.iter().any(|&other| self.is_within(nth, other)));
        self.only(&rivals, "answer-column")
    }

    fn claim(&self, nth: usize) -> Option<Claim> {
        let place = if self.is_top(nth) { Claim::Named } else { Claim::Within };
        match Rank::of(self.names[nth]) {
            _ if is_reference(self.names[nth]) => None,
            Some(rank) => self.any(nth, &may_be_reply).then(|| place(rank)),
            None if self.is_envelope(nth) => Some(place(Rank::Other)),
            None => self.has_spoken(nth).then_some(Claim::Within(Rank::Plain)),
        }
    }

    /// Whether `nth` is an `output` as an API returns it.
    fn is_envelope(&self, nth: usize) -> bool {
        let is_envelope = |value: &Value| {
            chat::holds(value, |inner| inner.get("choices").is_some() || chat::is_from_model(inner))
        };
        is_among(self.names[nth], &["output"]) && self.any(nth, &is_envelope)
    }

    /// Whether `nth` has a model's message, and is no prompt with a worked example.
    fn has_spoken(&self, nth: usize) -> bool {
        !is_among(self.names[nth], PROMPT)
            && !is_among(self.names[nth], PUZZLE)
            && self.any(nth, &|value| chat::holds(value, chat::is_from_model))
    }

    /// The puzzle on its own if the record has it so, and otherwise in a prompt.
    fn puzzle(&self, roles: &Roles) -> Result<Option<usize>, Fault> {
        let named = |names, roles| self.by_name(names, roles, "puzzle-column");
        let prompt = || {
            let mut prompts =
                self.free(PROMPT, roles).into_iter().chain(self.free(CHAT, &Roles::default()));
            prompts.find(|&nth| self.holds_cells(nth))
        };
        let plain = named(&PUZZLE[..PLAIN], roles)?;
        // Tools call a record's own data its example too, so this may be all that there is.
        if plain.is_some_and(|nth| is_example(self.names[nth])) {
            let top =
                self.free(&PUZZLE[PLAIN..], roles).into_iter().find(|&nth| self.holds_cells(nth));
            return Ok(top.or_else(prompt).or(plain));
        }
        if plain.is_some_and(|nth| self.is_top(nth) || self.holds_cells(nth)) {
            return Ok(plain);
        }
        let any = named(PUZZLE, roles)?;
        if !self.options.wants(Role::Puzzle) || any.is_some_and(|nth| self.holds_puzzle(nth)) {
            return Ok(any);
        }
        let nested = (0..self.names.len()).filter(|&nth| !self.is_top(nth));
        let mut nested =
            nested.filter(|&nth| !roles.is_taken(nth) && is_among(self.names[nth], PUZZLE));
        // verl hands a reward function one such field, whatever that holds.
        let truth =
            || self.free(&["ground_truth"], roles).into_iter().find(|&nth| self.holds_puzzle(nth));
        // A full board under such a name is an answer.
        let damaged =
            any.filter(|&nth| !is_among(self.names[nth], BOARDS) || !self.holds_cells(nth));
        Ok(nested.find(|&nth| self.holds_puzzle(nth)).or_else(prompt).or_else(truth).or(damaged))
    }

    fn is_suspect(&self, nth: usize, roles: &Roles) -> bool {
        let name = self.names[nth];
        // Beside a chat, `answer` is the stored solution, but `output` may be the reply.
        let is_output = is_among(name, &["output"]) && roles.answer != Some(nth);
        let is_other = roles.is_taken(nth)
            || is_told(name)
            || [PUZZLE, SOLUTION, EXPECTED, PROMPT].iter().any(|names| is_among(name, names))
            || Key::of(name) != Key::Plain
            || self.has_role_within(nth, roles);
        is_output || !is_other
    }
}
