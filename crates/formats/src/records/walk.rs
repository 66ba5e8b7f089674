//! Finds the records in a tree of values.

use crate::answer::Answers;
use crate::base::error::{Fault, quote};
use crate::base::options::Options;
use crate::records::own_rules::{OwnRules, is_rule_name};
use crate::records::raw_record::{Fields, Found};
use crate::records::roles::{self, Named, Roles};
use crate::syntax::value::{Kind, Value};

/// A member of an object.
pub(crate) type Member<'a> = (String, Value<'a>);

/// Collects the records under some values.
pub(crate) struct Walk<'a> {
    options: &'a Options,
    found: &'a mut Vec<Found>,
    /// The rules of the objects around the current value.
    extras: Result<Option<OwnRules>, Fault>,
}

impl<'a> Walk<'a> {
    pub fn new(options: &'a Options, found: &'a mut Vec<Found>) -> Self {
        Self { options, found, extras: Ok(None) }
    }

    /// Takes on the rules among an object's `members`, for all that is read from now on.
    pub fn enter(&mut self, members: &[Member]) {
        if let Ok(outer) = &self.extras {
            self.extras =
                OwnRules::and(outer.as_ref(), members.iter().map(|(name, value)| (&**name, value)));
        }
    }

    /// Reads a value that must give at least one record.
    pub fn record(&mut self, value: &Value) {
        let before = self.found.len();
        match &value.kind {
            Kind::Object(members) => {
                let outer = self.extras.clone();
                self.enter(members);
                self.object(members, value);
                self.extras = outer;
            }
            Kind::List(items) => self.list(items, value),
            Kind::Streamed => {}
            _ => self.board(Fields::of(value)),
        }
        if self.found.len() == before && !is_streamed(value) {
            let message = "no board here; if its key has another name, pass --puzzle-column";
            self.found.push(Err(Fault::new(value.pos, message)));
        }
    }

    /// Reads a value that may be something else, such as a title or a list of authors.
    pub fn search(&mut self, value: &Value) {
        if value.holds_cells(self.options) || self.has_puzzle_key(value) {
            self.record(value);
        }
    }

    pub fn has_puzzle_key(&self, value: &Value) -> bool {
        match &value.kind {
            Kind::Object(members) => members.iter().any(|(key, value)| {
                let is_container = matches!(value.kind, Kind::Text { .. } | Kind::List(_));
                (is_container && roles::is_puzzle(key, self.options)) || self.has_puzzle_key(value)
            }),
            Kind::List(items) => items.iter().any(|item| self.has_puzzle_key(item)),
            _ => false,
        }
    }

    fn board(&mut self, fields: Fields) {
        let fields = Fields { extras: self.extras.clone(), ..fields };
        self.found.push(fields.entry(self.options.known_size(), self.options));
    }

    fn list(&mut self, items: &[Value], list: &Value) {
        match Value::are_boards(items, self.options) {
            Ok(true) => items.iter().for_each(|item| self.record(item)),
            Ok(false) => self.board(Fields::of(list)),
            Err(fault) => self.found.push(Err(fault)),
        }
    }

    fn object(&mut self, members: &[Member], object: &Value) {
        if let Some((names, rows)) = as_table(members) {
            for row in rows {
                let members =
                    names.iter().cloned().zip(row.as_list().unwrap_or_default().iter().cloned());
                self.record(&Value { pos: row.pos, kind: Kind::Object(members.collect()) });
            }
            return;
        }
        let mut after_stream = members.iter().skip_while(|(_, value)| !is_streamed(value));
        if let Some((name, value)) = after_stream
            .find(|(name, value)| !matches!(OwnRules::and(None, [(&**name, value)]), Ok(None)))
        {
            let message =
                format!("{} came too late for the long list before it; put it first", quote(name));
            return self.found.push(Err(Fault::unsettled(value.pos, message)));
        }
        let names: Vec<_> = members.iter().map(|(name, _)| name.as_str()).collect();
        let holds_boards =
            |nth: usize| !is_rule_name(names[nth]) && members[nth].1.holds_cells(self.options);
        let is_wrapper = |value: &Value| is_streamed(value) || self.has_puzzle_key(value);
        let any = |nth: usize, test: &dyn Fn(&Value) -> bool| test(&members[nth].1);
        let roles = match (Named { names: &names, any, options: self.options }).roles() {
            Ok(roles) => roles,
            Err(_) if members.iter().any(|(_, value)| is_wrapper(value)) => Roles::default(),
            Err(message) => return self.found.push(Err(Fault::unsettled(object.pos, message))),
        };
        let solution = roles.solution.map(|nth| &members[nth].1);
        let others =
            (0..members.len()).filter(|&nth| ![roles.solution, roles.answer].contains(&Some(nth)));
        // With no known key, one board beside a solution can only be its puzzle.
        let beside_solution = || {
            let mut boards = others
                .clone()
                .filter(|&nth| roles.solution.or(roles.answer).is_some() && holds_boards(nth));
            boards.next().filter(|_| boards.next().is_none())
        };
        let Some(nth) = roles.puzzle.or_else(beside_solution) else {
            if solution.is_none_or(|solution| solution.holds_cells(self.options)) {
                members
                    .iter()
                    .filter(|(name, _)| !is_rule_name(name))
                    .for_each(|(_, value)| self.search(value));
            }
            return;
        };
        let (key, puzzle) = &members[nth];
        // Where other records have a response, one that lacks it has given no answer.
        let silence = Value::text("", object.pos, false);
        let answer = roles.answer.map(|nth| &members[nth].1).or(self
            .options
            .names_responses
            .get()
            .and_then(|&named| named.then_some(&silence)));
        let group = roles.group.map(|nth| &members[nth].1);
        match self.options.answers {
            Some(Answers::Alone) => self.board(Fields { answer, ..Fields::of(puzzle) }),
            _ => self.puzzles(key, Fields { solution, answer, group, ..Fields::of(puzzle) }),
        }
        // Lists of records under other keys are not this record's business, but are boards.
        for other in others.filter(|&other| other != nth) {
            if self.options.answers.is_none() && self.has_puzzle_key(&members[other].1) {
                self.record(&members[other].1);
            }
        }
    }

    /// Reads what stands under a puzzle's key: one board, or a list of them.
    fn puzzles(&mut self, key: &str, fields: Fields) {
        let Fields { puzzle, solution, .. } = fields;
        let several =
            match puzzle.as_list().map(|items| (items, Value::are_boards(items, self.options))) {
                Some((items, Ok(true))) => Some(items),
                Some((_, Err(fault))) if key.ends_with(['s', 'S']) => {
                    return self.found.push(Err(fault));
                }
                _ => None,
            };
        match (several, solution) {
            (Some(items), None) => items.iter().for_each(|item| self.record(item)),
            (None, None) if matches!(puzzle.kind, Kind::Object(_) | Kind::Streamed) => {
                self.record(puzzle)
            }
            (None, _) if !is_streamed(puzzle) => self.board(fields),
            (Some(puzzles), Some(Value { kind: Kind::List(solutions), .. }))
                if solutions.len() == puzzles.len() =>
            {
                puzzles.iter().zip(solutions).for_each(|(puzzle, solution)| {
                    self.board(Fields { solution: Some(solution), ..Fields::of(puzzle) })
                });
            }
            _ => {
                let message = format!(
                    "cannot pair {} with the solutions: the lists differ in length or are too long; \
                     write one object per record",
                    quote(key)
                );
                self.found.push(Err(Fault::unsettled(puzzle.pos, message)));
            }
        }
    }
}

/// The column names and the rows of a table as pandas writes it with `orient="split"`.
fn as_table<'m, 'v>(members: &'m [Member<'v>]) -> Option<(Vec<String>, &'m [Value<'v>])> {
    let list = |key| members.iter().find(|(name, _)| name == key)?.1.as_list();
    let names = list("columns")?.iter().map(|name| name.as_text().map(String::from));
    Some((names.collect::<Option<_>>()?, list("data")?))
}

fn is_streamed(value: &Value) -> bool {
    match &value.kind {
        Kind::Streamed => true,
        Kind::Object(members) => members.iter().any(|(_, value)| is_streamed(value)),
        Kind::List(items) => items.iter().any(is_streamed),
        _ => false,
    }
}
