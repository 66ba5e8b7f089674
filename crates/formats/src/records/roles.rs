//! Which column of a table, or key of an object, holds what.

use bstr::ByteSlice;

use crate::base::error::{Fault, quote};
use crate::base::hint::Hint;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::options::{Answers, Options};
use crate::base::place::Pos;
use crate::base::reading::Role;
use crate::base::symbol::number;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::records::names::{is_among, is_chosen};
use crate::records::rule_names::{Key, is_holder};
use crate::syntax::value::Value;

/// So many names of each role, which come first, are the plain ones.
const PLAIN: usize = 2;
const PUZZLE: &[&str] = &[
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "board",
    "grid",
    "initial_board",
    "input",
    "question",
];
const SOLUTION: &[&str] =
    &["solution", "solutions", "ground_truth", "answer", "output", "label", "target"];
/// Names that as often mean a class, such as `easy`. They count only if they hold boards.
const WEAK: &[&str] = &["label", "target"];
const REPLY: &[&str] = &["response", "completion", "generation", "generations", "prediction"];
/// Names that may mean a model's answer, or the stored one.
const UNSURE: &[&str] = &["answer", "output"];
/// Parts of names that suggest an answer, and parts that rule one out.
const ANSWER_PARTS: &[&str] = &["answer", "output", "pred", "repl", "respon", "complet", "generat"];
const NO_ANSWER_PARTS: &[&str] = &["prompt", "instruction", "system", "time", "date"];

/// Positions among the columns or keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
    pub answer: Option<usize>,
    pub group: Option<usize>,
}

impl Roles {
    pub fn is_taken(&self, nth: usize) -> bool {
        [self.puzzle, self.solution, self.answer].contains(&Some(nth))
    }

    pub fn of(&self, nth: usize, name: &[u8]) -> Role {
        match Some(nth) {
            nth if nth == self.answer => Role::Answer,
            nth if nth == self.puzzle => Role::Puzzle,
            nth if nth == self.solution => Role::Solution,
            nth if nth == self.group => Role::Group,
            _ if Key::of(name).holds_rules() => Role::Rules,
            _ => Role::Unused,
        }
    }
}

/// Whether a line with a field called `name` is a table's header.
pub(crate) fn is_known(name: &[u8], options: &Options) -> bool {
    let Options { puzzle_column, solution_column, answer_column, group_column, .. } = options;
    let solution_column = solution_column.as_ref().filter(|_| !options.skips_solutions());
    let mut chosen =
        [puzzle_column.as_ref(), solution_column, answer_column.as_ref(), group_column.as_ref()]
            .into_iter()
            .flatten();
    [PUZZLE, SOLUTION, REPLY].iter().any(|names| is_among(name, names))
        || chosen.any(|chosen| is_chosen(name, chosen) && chosen.parse::<usize>().is_err())
}

pub(crate) fn is_puzzle(name: &[u8], options: &Options) -> bool {
    match &options.puzzle_column {
        Some(chosen) => is_chosen(name, chosen),
        None => is_among(name, PUZZLE),
    }
}

pub(crate) fn is_solution(name: &[u8]) -> bool {
    is_among(name, SOLUTION)
}

pub(crate) fn is_reply(name: &[u8]) -> bool {
    is_among(name, REPLY)
}

/// Whether some JSON in `text` has a key for a model's reply.
pub(crate) fn names_replies(text: &[u8]) -> bool {
    let text = text.to_ascii_lowercase();
    REPLY.iter().any(|name| text.contains_str(format!("\"{name}\":")))
}

/// Names, and a way to ask whether any value under one passes a test.
pub(crate) struct Named<'a, F> {
    pub names: &'a [&'a [u8]],
    pub any: F,
    pub options: &'a Options,
    /// Whether other records have a key such as `response`. Here `answer` is then a stored
    /// solution.
    pub has_replies: bool,
}

impl<F: Fn(usize, &dyn Fn(&Value) -> bool) -> bool> Named<'_, F> {
    /// Gives out the roles.
    ///
    /// # Errors
    /// With no place, if a column that the user named is missing, or two could have one role.
    pub fn roles(&self) -> Result<Roles, Fault> {
        let options = self.options;
        let solution_column =
            options.solution_column.as_deref().filter(|_| !options.skips_solutions());
        let mut roles = Roles {
            puzzle: self.chosen(options.puzzle_column.as_deref(), "puzzle-column")?,
            solution: self.chosen(solution_column, "solution-column")?,
            answer: self.chosen(options.answer_column.as_deref(), "answer-column")?,
            group: self.chosen(options.group_column.as_deref(), "by")?,
        };
        if roles.puzzle.is_none() {
            roles.puzzle = self.by_name(PUZZLE, &roles, "puzzle-column")?;
        }
        if options.answers.is_some() && roles.answer.is_none() {
            roles.answer = self.answer(&roles)?;
        }
        if options.answers == Some(Answers::Alone) {
            return Ok(Roles { puzzle: roles.answer, answer: roles.answer, ..Roles::default() });
        }
        if roles.solution.is_none() {
            let solution = self.by_name(SOLUTION, &roles, "solution-column");
            // A grade never depends on the stored solution.
            let is_optional = options.answers.is_some() || options.skips_solutions();
            roles.solution = if is_optional { solution.unwrap_or(None) } else { solution? };
        }
        Ok(roles)
    }

    fn holds_cells(&self, nth: usize) -> bool {
        (self.any)(nth, &|value| likeness(value, Expect::new(self.options)) > Likeness::Other)
    }

    /// The column that the user named, by name or by number.
    fn chosen(&self, name: Option<&str>, option: &str) -> Result<Option<usize>, Fault> {
        let Some(name) = name else { return Ok(None) };
        let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let nth = self.names.iter().position(|other| is_chosen(other, name)).or(by_number);
        nth.filter(|&nth| nth < self.names.len()).map(Some).ok_or_else(|| {
            let message =
                format!("--{option} names {}, but there is no such column or key", quote(name));
            Fault::unsettled(Pos::START, message)
        })
    }

    /// The columns with no role yet that have a `known` name. Those at the top hide nested ones.
    fn free(&self, known: &[&str], roles: &Roles) -> Vec<usize> {
        let is_free = |&nth: &usize| !roles.is_taken(nth) && is_among(self.names[nth], known);
        let mut free: Vec<_> = (0..self.names.len()).filter(is_free).collect();
        let is_top = |&nth: &usize| !self.names[nth].contains(&b'.');
        if free.iter().any(is_top) {
            free.retain(is_top);
        }
        free
    }

    fn only(&self, rivals: &[usize], option: &'static str) -> Result<Option<usize>, Fault> {
        let [first, second, ..] = *rivals else { return Ok(rivals.first().copied()) };
        let [first, second] = [first, second].map(|nth| quote(self.names[nth]));
        let message = format!("both {first} and {second} could be meant");
        Err(Fault::unsettled(Pos::START, message).with_hint(Hint::option(option)))
    }

    fn by_name(
        &self,
        known: &[&str],
        roles: &Roles,
        option: &'static str,
    ) -> Result<Option<usize>, Fault> {
        let mut named = self.free(known, roles);
        named.retain(|&nth| !is_among(self.names[nth], WEAK) || self.holds_cells(nth));
        if named.len() > 1 {
            // A plain name wins outright, so damage to it never promotes a neighbour.
            let mut rivals = named.clone();
            rivals.retain(|&nth| is_among(self.names[nth], &known[..PLAIN]));
            if rivals.is_empty() {
                rivals.extend(named.iter().filter(|&&nth| self.holds_cells(nth)));
            }
            return Ok(self.only(&rivals, option)?.or(named.first().copied()));
        }
        Ok(named.pop())
    }

    /// The model's answer. A stored solution must never be taken for it.
    fn answer(&self, roles: &Roles) -> Result<Option<usize>, Fault> {
        let (replies, mut rivals) = (self.free(REPLY, roles), self.free(UNSURE, roles));
        if !replies.is_empty() || rivals.is_empty() || self.has_replies {
            return self.only(&replies, "answer-column");
        }
        let has_many_digits = |value: &Value| {
            let digits = |text: &[u8]| text.iter().filter(|byte| byte.is_ascii_digit()).count();
            let fewest = SMALLEST_SIDE * SMALLEST_SIDE;
            value.as_text().is_some_and(|text| text.contains(&b' ') && digits(text) >= fewest)
        };
        let is_text = |value: &Value| {
            value.as_text().is_some_and(|text| number::<f64>(text.trim_ascii()).is_none())
        };
        let could_be_answer = |&nth: &usize| {
            let name = self.names[nth].to_ascii_lowercase();
            let has = |parts: &[&str]| parts.iter().any(|part| name.contains_str(part));
            let is_other = roles.is_taken(nth)
                || has(NO_ANSWER_PARTS)
                || is_among(&name, PUZZLE)
                || is_among(&name, SOLUTION)
                || Key::of(&name) != Key::Plain
                || is_holder(&name);
            !is_other
                && (self.holds_cells(nth)
                    || (self.any)(nth, &has_many_digits)
                    || (has(ANSWER_PARTS) && (self.any)(nth, &is_text)))
        };
        rivals.extend((0..self.names.len()).filter(could_be_answer));
        self.only(&rivals, "answer-column")
    }
}
