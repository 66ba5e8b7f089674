//! Which column of a table, or key of an object, holds what.

use crate::answer::Answers;
use crate::base::error::quote;
use crate::base::options::Options;
use crate::syntax::value::Value;

/// The first two names of each role are the plain ones.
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
pub(crate) const RESPONSE: &[&str] =
    &["response", "completion", "generation", "generations", "prediction"];
/// Names that may mean a model's answer, or the stored one.
const UNSURE: &[&str] = &["answer", "output"];

/// Positions among the columns or keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
    pub answer: Option<usize>,
    pub group: Option<usize>,
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
}

fn is_same(name: &str, chosen: &str) -> bool {
    name.trim().to_lowercase() == chosen.trim().to_lowercase()
}

/// Whether a line with a field called `name` is a table's header.
pub(crate) fn is_known(name: &str, options: &Options) -> bool {
    let chosen = [
        &options.puzzle_column,
        &options.solution_column,
        &options.answer_column,
        &options.group_column,
    ];
    [PUZZLE, SOLUTION, RESPONSE].iter().any(|names| is_among(name, names))
        || chosen
            .into_iter()
            .flatten()
            .any(|chosen| is_same(name, chosen) && chosen.parse::<usize>().is_err())
}

pub(crate) fn is_puzzle(name: &str, options: &Options) -> bool {
    match &options.puzzle_column {
        Some(chosen) => is_same(name, chosen),
        None => is_among(name, PUZZLE),
    }
}

pub(crate) fn is_solution(name: &str) -> bool {
    is_among(name, SOLUTION)
}

/// Names, and a way to ask whether any value under one passes a test.
pub(crate) struct Named<'a, F> {
    pub names: &'a [&'a str],
    pub any: F,
    pub options: &'a Options,
}

impl<F: Fn(usize, &dyn Fn(&Value) -> bool) -> bool> Named<'_, F> {
    /// Gives out the roles.
    ///
    /// # Errors
    /// A message, if a column that the user named is missing, or two could have one role.
    pub fn roles(&self) -> Result<Roles, String> {
        let options = self.options;
        let mut roles = Roles {
            puzzle: self.chosen(options.puzzle_column.as_deref(), "--puzzle-column")?,
            solution: self.chosen(options.solution_column.as_deref(), "--solution-column")?,
            answer: self.chosen(options.answer_column.as_deref(), "--answer-column")?,
            group: self.chosen(options.group_column.as_deref(), "--by")?,
        };
        if roles.puzzle.is_none() {
            roles.puzzle = self.by_name(PUZZLE, &roles, "--puzzle-column")?;
        }
        if options.answers.is_some() && roles.answer.is_none() {
            roles.answer = self.answer(&roles)?;
        }
        if options.answers == Some(Answers::Alone) {
            return Ok(Roles { puzzle: roles.answer, answer: roles.answer, ..Roles::default() });
        }
        if roles.solution.is_none() {
            let solution = self.by_name(SOLUTION, &roles, "--solution-column");
            // A grade never depends on the stored solution.
            roles.solution =
                if options.answers.is_some() { solution.unwrap_or(None) } else { solution? };
        }
        Ok(roles)
    }

    fn holds_boards(&self, nth: usize) -> bool {
        (self.any)(nth, &|value| value.holds_cells(self.options))
    }

    /// The column that the user named, by name or by number.
    fn chosen(&self, name: Option<&str>, flag: &str) -> Result<Option<usize>, String> {
        let Some(name) = name else { return Ok(None) };
        let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let nth = self.names.iter().position(|other| is_same(other, name)).or(by_number);
        let nth = nth.filter(|&nth| nth < self.names.len());
        nth.map(Some).ok_or_else(|| {
            format!("{flag} names {}, but there is no such column or key", quote(name))
        })
    }

    fn free(&self, known: &[&str], roles: &Roles) -> Vec<usize> {
        (0..self.names.len())
            .filter(|&nth| !roles.is_taken(nth) && is_among(self.names[nth], known))
            .collect()
    }

    fn only(&self, rivals: &[usize], flag: &str) -> Result<Option<usize>, String> {
        match *rivals {
            [a, b, ..] => Err(format!(
                "both {} and {} could be meant: pass {flag}",
                quote(self.names[a]),
                quote(self.names[b])
            )),
            _ => Ok(rivals.first().copied()),
        }
    }

    fn by_name(&self, known: &[&str], roles: &Roles, flag: &str) -> Result<Option<usize>, String> {
        let mut named = self.free(known, roles);
        named.retain(|&nth| !is_among(self.names[nth], WEAK) || self.holds_boards(nth));
        // A plain name wins outright, so damage to it never promotes a neighbour.
        let mut rivals = self.free(&known[..2], roles);
        if rivals.is_empty() && named.len() > 1 {
            rivals.extend(named.iter().filter(|&&nth| self.holds_boards(nth)));
        }
        Ok(self.only(&rivals, flag)?.or(named.first().copied()))
    }

    /// The model's answer. A stored solution must never be taken for it.
    fn answer(&self, roles: &Roles) -> Result<Option<usize>, String> {
        let (responses, mut rivals) = (self.free(RESPONSE, roles), self.free(UNSURE, roles));
        if !responses.is_empty()
            || rivals.is_empty()
            || self.options.names_responses.get() == Some(&true)
        {
            return self.only(&responses, "--answer-column");
        }
        let has_many_digits = |value: &Value| {
            value.as_text().is_some_and(|text| {
                text.contains(' ') && text.bytes().filter(u8::is_ascii_digit).count() >= 16
            })
        };
        let could_be_answer = |&nth: &usize| {
            let name = self.names[nth].to_lowercase();
            let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
            let is_text = |value: &Value| {
                value.as_text().is_some_and(|text| text.trim().parse::<f64>().is_err())
            };
            let is_named_so =
                has(&["answer", "output", "pred", "repl", "respon", "complet", "generat"]);
            let is_other = has(&["prompt", "instruction", "system", "time", "date"])
                || crate::records::own_rules::is_rule_name(&name);
            !(roles.is_taken(nth)
                || is_other
                || is_among(&name, PUZZLE)
                || is_among(&name, SOLUTION))
                && (self.holds_boards(nth)
                    || (self.any)(nth, &has_many_digits)
                    || (is_named_so && (self.any)(nth, &is_text)))
        };
        rivals.extend((0..self.names.len()).filter(could_be_answer));
        self.only(&rivals, "--answer-column")
    }
}

impl Roles {
    pub fn is_taken(&self, nth: usize) -> bool {
        [self.puzzle, self.solution, self.answer].contains(&Some(nth))
    }
}
