//! Which column of a table, or key of an object, holds what.

mod content;
mod talk;

use std::collections::BTreeSet;

use crate::base::error::{Error, Fault, Severity, quote};
use crate::base::hint::Hint;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::base::value::Value;
use crate::records::log_names::{self, Rank, is_prompt};
use crate::records::names::{below, is_among, is_chosen, last_part};
use crate::records::rule_names::Key;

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
/// The first of these that a graded record has is its id.
const ID: &[&str] = &["custom_id", "id", "doc_id"];

/// Tools that write a record for each sample of a puzzle have one of these in it.
const SAMPLE: &[&str] = &["epoch", "example_id", "traces", "nodes", "rollout_id", "sample_index"];

/// The first of these that a record has is its title.
const TITLE: &[&str] = &["title", "name", "id"];

/// Positions among the columns or keys, and after those among the paths below them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub puzzle: Option<usize>,
    pub solution: Option<usize>,
    pub answer: Option<usize>,
    pub id: Option<usize>,
    /// It is read as any spare field is, too.
    pub title: Option<usize>,
    pub groups: Vec<usize>,
    /// Whether other records may be further samples of the puzzle.
    pub is_sample: bool,
    /// The name of a filter, where the same replies are logged under each.
    pub filter: Option<usize>,
    /// Where the answer's name leaves a doubt, the fields in which a reply would be its rival.
    pub suspects: Vec<usize>,
}

impl Roles {
    pub fn is_taken(&self, nth: usize) -> bool {
        [self.puzzle, self.solution, self.answer].contains(&Some(nth))
    }

    /// Every position that has a role.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        let single = [self.puzzle, self.solution, self.answer, self.id].into_iter().flatten();
        single.chain(self.groups.iter().copied())
    }

    pub fn of(&self, nth: usize, name: &[u8]) -> Role {
        match Some(nth) {
            nth if nth == self.answer => Role::Answer,
            nth if nth == self.puzzle => Role::Puzzle,
            nth if nth == self.solution => Role::Solution,
            nth if nth == self.id => Role::Id,
            _ if self.groups.contains(&nth) => Role::Group,
            _ if Key::of(name).holds_rules() => Role::Rules,
            _ => Role::Unused,
        }
    }
}

/// Whether a line with a field called `name` is a table's header.
pub(crate) fn is_known(name: &[u8], options: &Options) -> bool {
    let is_named = |chosen: &str| leads_to(name, chosen) && chosen.parse::<usize>().is_err();
    [PUZZLE, SOLUTION].iter().any(|names| is_among(name, names))
        || is_reply(name)
        || (options.wants_talk() && (is_prompt(name) || Rank::of(name).is_some()))
        || options.chosen_columns().any(is_named)
}

/// Which of a record's fields, with these `names`, has its title.
pub(crate) fn title(names: &[&[u8]], options: &Options) -> Option<usize> {
    first_of(TITLE, names).filter(|_| options.wants(Role::Title))
}

/// The position among `names` of the first of the `known` that is there.
fn first_of(known: &[&str], names: &[&[u8]]) -> Option<usize> {
    known
        .iter()
        .find_map(|it| names.iter().position(|name| name.eq_ignore_ascii_case(it.as_bytes())))
}

/// Whether a field called `name` could get a role, wherever it stands.
pub(super) fn has_meaning(name: &[u8], options: &Options) -> bool {
    [PUZZLE, SOLUTION].iter().any(|names| is_among(name, names))
        || (options.wants_talk() && (log_names::has_meaning(name) || is_puzzle(name, options)))
}

/// Whether `name` is the one that the user has `chosen`, or the start of that path.
pub(super) fn leads_to(name: &[u8], chosen: &str) -> bool {
    is_chosen(name, chosen) || below(name, chosen.as_bytes()).is_some()
}

pub(crate) fn is_puzzle(name: &[u8], options: &Options) -> bool {
    match &options.puzzle_column {
        Some(chosen) => is_chosen(name, chosen),
        None => is_among(name, PUZZLE),
    }
}

/// Whether `name` can mean nothing but a puzzle, whatever is under it.
pub(super) fn is_plainly_puzzle(name: &[u8], options: &Options) -> bool {
    options.puzzle_column.is_some() || options.wants_talk() || is_among(name, &PUZZLE[..PLAIN])
}

pub(crate) fn is_solution(name: &[u8]) -> bool {
    is_among(name, SOLUTION)
}

pub(super) fn is_id(name: &[u8]) -> bool {
    is_among(name, ID)
}

pub(crate) fn is_reply(name: &[u8]) -> bool {
    Rank::is_plain(name)
}

/// Decides which field is the puzzle, the solution and the reply, for every format and front end.
pub(crate) struct Chooser<'a, F> {
    pub names: &'a [&'a [u8]],
    /// How many of those are fields. The rest are paths below them.
    pub own: usize,
    /// Gives some of the values at a position.
    pub values: F,
    pub options: &'a Options,
    pub peers: Peers,
}

/// What is known of the other records of an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Peers {
    /// They are the rows of a table, and have these very names.
    Rows,
    /// They have these very names, which are those of arrays that need not run side by side.
    #[cfg_attr(not(feature = "npz"), expect(dead_code))]
    Arrays,
    /// They may have keys that this one lacks.
    MayDiffer,
    /// Some have a key such as `response`. Here `answer` is then a stored solution.
    HaveReplies,
}

impl<'v, F: Fn(usize) -> I, I: Iterator<Item = &'v Value<'v>>> Chooser<'_, F> {
    /// Gives out the roles.
    ///
    /// # Errors
    /// With no place, if a column that the user named is missing, or two could have one role.
    pub fn roles(&self) -> Result<Roles, Fault> {
        let options = self.options;
        let solution_column =
            options.solution_column.as_deref().filter(|_| !options.skips_solutions());
        let may_lack_answer =
            !matches!(self.peers, Peers::Rows | Peers::Arrays) && options.wants(Role::Answer);
        let groups = options.group_columns.iter().map(|name| self.find(name, "by"));
        let mut roles = Roles {
            puzzle: self.chosen(options.puzzle_column.as_deref(), "puzzle-column")?,
            solution: self.chosen(solution_column, "solution-column")?,
            answer: match self.chosen(options.answer_column.as_deref(), "answer-column") {
                Err(_) if may_lack_answer => None,
                answer => answer?,
            },
            id: self
                .chosen(options.id_column.as_deref(), "id-column")?
                .or_else(|| self.named(ID, Role::Id)),
            title: title(self.names, self.options),
            groups: groups.collect::<Result<_, _>>()?,
            is_sample: self.named(SAMPLE, Role::Id).is_some(),
            ..Roles::default()
        };
        if options.wants_talk() {
            self.by_names_of_talk(&mut roles)?;
        } else {
            self.by_names_of_boards(&mut roles)?;
        }
        if roles.puzzle.is_none() {
            self.by_content(&mut roles)?;
        }
        // Unless the user asks for them apart.
        roles.filter = self.named(&["filter"], Role::Id).filter(|nth| {
            roles.answer.is_some_and(|answer| self.names[answer] == b"resps")
                && !roles.groups.contains(nth)
        });
        Ok(roles)
    }

    fn by_names_of_boards(&self, roles: &mut Roles) -> Result<(), Fault> {
        if roles.puzzle.is_none() {
            roles.puzzle = self.by_name(PUZZLE, roles, "puzzle-column")?;
        }
        if roles.solution.is_none() {
            let solution = self.by_name(SOLUTION, roles, "solution-column");
            roles.solution =
                if self.options.skips_solutions() { solution.unwrap_or(None) } else { solution? };
        }
        Ok(())
    }

    fn any(&self, nth: usize, test: &dyn Fn(&Value) -> bool) -> bool {
        (self.values)(nth).any(test)
    }

    fn is_within(&self, inner: usize, outer: usize) -> bool {
        below(self.names[outer], self.names[inner]).is_some()
    }

    fn has_role_within(&self, nth: usize, roles: &Roles) -> bool {
        roles.all().any(|other| roles.is_taken(other) && self.is_within(other, nth))
    }

    fn is_top(&self, nth: usize) -> bool {
        !self.names[nth].contains(&b'.')
    }

    /// The field with the first of the `known` names, if that `role` is wanted.
    fn named(&self, known: &[&str], role: Role) -> Option<usize> {
        first_of(known, self.names).filter(|_| self.options.wants(role))
    }

    fn chosen(&self, name: Option<&str>, option: &'static str) -> Result<Option<usize>, Fault> {
        name.map(|name| self.find(name, option)).transpose()
    }

    /// The column that the user named, by name, by path or by number.
    fn find(&self, name: &str, option: &'static str) -> Result<usize, Fault> {
        let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let position = |part: fn(&[u8]) -> &[u8]| {
            self.names.iter().position(|other| is_chosen(part(other), name))
        };
        let nth = position(|whole| whole).or(by_number).or_else(|| position(last_part));
        nth.filter(|&nth| nth < self.names.len()).ok_or_else(|| no_such_column(option, name))
    }

    /// The columns with no role yet that have a `known` name. Those at the top hide nested ones.
    fn free(&self, known: &[&str], roles: &Roles) -> Vec<usize> {
        let is_free = |&nth: &usize| {
            !roles.is_taken(nth)
                && is_among(self.names[nth], known)
                && !self.has_role_within(nth, roles)
        };
        let mut free: Vec<_> = (0..self.names.len()).filter(is_free).collect();
        if free.iter().any(|&nth| self.is_top(nth)) {
            free.retain(|&nth| self.is_top(nth));
        }
        free
    }

    fn only(&self, rivals: &[usize], option: &'static str) -> Result<Option<usize>, Fault> {
        let [first, second, ..] = *rivals else { return Ok(rivals.first().copied()) };
        Err(two_could_be_meant([self.names[first], self.names[second]], option))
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
            // A prompt restates its puzzle, and what is full is no puzzle to answer.
            for test in [Self::holds_puzzle, Self::holds_bare_board] {
                if known == PUZZLE
                    && self.options.wants(Role::Prompt)
                    && rivals.len() > 1
                    && rivals.iter().any(|&nth| test(self, nth))
                {
                    rivals.retain(|&nth| test(self, nth));
                }
            }
            return Ok(self.only(&rivals, option)?.or(named.first().copied()));
        }
        Ok(named.pop())
    }
}

pub(crate) fn two_could_be_meant(names: [&[u8]; 2], option: &'static str) -> Fault {
    let [first, second] = names.map(quote);
    Fault::unsettled(Pos::START, format!("both {first} and {second} could be meant"))
        .with_hint(Hint::option(option))
}

fn no_such_column(option: &'static str, name: &str) -> Fault {
    Fault::unsettled(Pos::START, format!("no such column or key: {}", quote(name)))
        .with_hint(Hint::option(option).after("to name another"))
}

/// Checks that the records of one input had their answers in one place, given the `paths` that
/// [were read](crate::Reading::answer_columns) in all its files.
///
/// # Errors
/// If they differ. Some records have then lost their reply, and what stands in for it may be a
/// stored solution.
pub fn agree_on_answers<'a>(paths: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let fields: BTreeSet<_> = paths.filter_map(|path| path.split('.').next()).collect();
    match Vec::from_iter(&fields)[..] {
        [first, second, ..] if !fields.iter().all(|field| is_reply(field.as_bytes())) => {
            let (first, second) = (quote(first), quote(second));
            let message =
                format!("some records have their answer under {first}, and some under {second}");
            Err(Error::new(message).with_hint(Hint::option("answer-column")))
        }
        _ => Ok(()),
    }
}

/// Why records have no answers, though they are to be graded.
pub(crate) fn no_answers(pos: Pos, options: &Options) -> Fault {
    match &options.answer_column {
        Some(name) => {
            Fault { severity: Severity::Fatal, ..no_such_column("answer-column", name).pinned(pos) }
        }
        None => Fault::fatal(pos, "no column or key is known to hold the answers")
            .with_hint(Hint::option("answer-column").or(Hint::setting("answers", "FILE"))),
    }
}
