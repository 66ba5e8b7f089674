//! Finds the records in a tree of values.

mod keyed;
mod log;
mod object;
mod single;

use crate::base::count::mostly;
use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::base::value::{Kind, Member, Value};
use crate::fpuzzles;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, each_board, likeness, may_hold_board};
use crate::grid::one_board::{are_several, one_board};
use crate::grid::row::{LIST_SAMPLE, are_cells};
use crate::records::answered::is_answered;
use crate::records::columns::{Columns, SAMPLE_ROWS};
use crate::records::fields::{Fields, are_a_pair};
use crate::records::frames;
use crate::records::names::below;
use crate::records::output::Output;
use crate::records::own_rules::OwnRules;
use crate::records::paths;
use crate::records::raw_record::RawRecord;
use crate::records::roles;
use crate::records::rule_names::Key;

/// Hands on the records under some values.
pub(crate) struct Walk<'a> {
    expect: Expect<'a>,
    pub out: &'a mut dyn Output,
    /// The rules of the objects around the current value.
    pub rules: OwnRules,
    /// Whether some records have a key such as `response`, so that one without it has no answer.
    has_replies: bool,
    /// How many records have been handed on.
    count: u64,
}

impl<'a> Walk<'a> {
    pub fn new(expect: Expect<'a>, has_replies: bool, out: &'a mut dyn Output) -> Self {
        Self { expect, out, rules: OwnRules::default(), has_replies, count: 0 }
    }

    /// Takes on the rules among a wrapper's `members`, for all that is read from now on.
    pub fn enter<'m>(&mut self, members: impl IntoIterator<Item = &'m Member<'m>>) {
        for Member { name, value } in members.into_iter() {
            for path in &self.expect.options.group_columns {
                let group =
                    paths::at(name, value, path).filter(|it| it.children().next().is_none());
                let member = |value: Value| Member {
                    name: path.as_bytes().to_vec().into(),
                    value: value.into_owned(),
                };
                self.rules.groups.extend(group.map(member));
            }
            if Key::of(name).holds_rules() || !self.holds_records(value) {
                self.rules.add(name, value);
            } else if fpuzzles::link::is_puzzle(value) {
                one_board(value, self.expect)
                    .into_iter()
                    .for_each(|it| self.rules.set_link_around(it));
            }
        }
    }

    /// Reads a value that must give at least one record.
    pub fn record(&mut self, value: &Value) {
        let before = self.count;
        if fpuzzles::saved::is_puzzle(value) {
            return self.imported(value);
        }
        if let Some(form) = frames::unread_form(value) {
            self.count += 1;
            return self.out.refuse(Fault::unread(value.pos, form));
        }
        let unfolded = frames::matrix(value);
        match &unfolded.as_ref().unwrap_or(value) {
            list @ Value { kind: Kind::List(items), .. } => self.list(items, list),
            Value { kind: Kind::Object(members), .. } => {
                let outer = self.rules.clone();
                let whole = frames::fold(members).or_else(|| self.with_groups(members));
                self.object(whole.as_deref().unwrap_or(members), value);
                self.rules = outer;
            }
            Value { kind: Kind::Streamed, .. } => {}
            _ if !self.expect.options.wants(Role::Puzzle) => {
                self.hand_on(Fields { answer: Some(value), ..Fields::of(value) });
            }
            _ => self.hand_on(Fields::of(value)),
        }
        if self.count == before && !is_streamed(value) {
            let hint = Hint::option("puzzle-column").after("if its key has another name");
            self.fail(Fault::new(value.pos, "no board here").with_hint(hint));
        }
    }

    /// `members` with the group columns that they lack and a wrapper has, if there are any.
    fn with_groups<'m>(&self, members: &'m [Member]) -> Option<Vec<Member<'m>>> {
        let mut whole = Vec::new();
        for group in self.rules.groups.iter().rev() {
            let path = String::from_utf8_lossy(&group.name);
            if !members
                .iter()
                .chain(&whole)
                .any(|it| paths::at(&it.name, &it.value, &path).is_some())
            {
                whole.push(group.clone());
            }
        }
        (!whole.is_empty()).then(|| members.iter().map(Member::borrowed).chain(whole).collect())
    }

    /// Reads a value that may be something else, such as a title or a list of authors, unless it
    /// is less like a board than `least`.
    pub fn search(&mut self, value: &Value, least: Likeness) {
        let found = self.likeness(value);
        if found == Likeness::Within && value.as_text().is_some() {
            let rules = self.rules.clone();
            each_board(value, self.expect, &mut |board| {
                self.count += 1;
                let rules = Some(rules.clone().into());
                let board = self.rules.fault().map_or(board, Err);
                self.out.record(board.map(|board| RawRecord { rules, ..board.into() }));
            });
        } else if found >= least {
            self.record(value);
        }
    }

    /// Reads `items`, which are some of a list of records.
    pub fn items(&mut self, items: &[Value]) {
        let Some(columns) = self.columns(items) else {
            return items.iter().for_each(|item| self.record(item));
        };
        for item in items {
            let row = item.as_list().unwrap_or(std::slice::from_ref(item));
            self.count += 1;
            columns.read(row, item.pos, Some(&self.rules), self.expect.options, self.out);
        }
    }

    /// Whether `item` shows that its list is one of records. A run has other long lists too.
    pub fn is_record(&self, item: &Value) -> bool {
        let options = self.expect.options;
        let needs_reply =
            options.wants_all(&[Role::Puzzle, Role::Answer]) && item.as_object().is_some();
        self.holds_records(item)
            && (!needs_reply || self.has_puzzle_key(item) || is_answered(item, true, options))
    }

    /// Whether there are boards in `value`, or keys that should have one.
    pub fn holds_records(&self, value: &Value) -> bool {
        self.likeness(value) >= Likeness::Within
    }

    fn likeness(&self, value: &Value) -> Likeness {
        let is_frame = |value: &Value| {
            frames::matrix(value).is_some()
                || frames::unread_form(value).is_some()
                || value.as_object().and_then(frames::fold).is_some()
        };
        if self.has_puzzle_key(value) || value.any(&is_frame) {
            return Likeness::Within;
        }
        likeness(value, self.expect)
    }

    fn has_puzzle_key(&self, value: &Value) -> bool {
        let is_puzzle = |Member { name, value }: &Member| {
            // Settings have keys such as `grid` and `input` too, with other things under them.
            let is_lost = value.is_empty() && name.eq_ignore_ascii_case(b"puzzle");
            let has_cells = || {
                roles::is_plainly_puzzle(name, self.expect.options)
                    || likeness(value, self.expect) > Likeness::Figures
            };
            let is_written = matches!(value.kind, Kind::Text { .. } | Kind::List(_));
            let is_on_path = self
                .expect
                .options
                .puzzle_column
                .as_ref()
                .is_some_and(|path| below(name, path.as_bytes()).is_some());
            ((is_written || is_lost) && roles::is_puzzle(name, self.expect.options) && has_cells())
                || is_on_path
                || self.is_board(name)
        };
        value.any(&|value| value.as_object().is_some_and(|members| members.iter().any(is_puzzle)))
    }

    /// Whether the `name` of a key is itself a board.
    fn is_board(&self, name: &[u8]) -> bool {
        may_hold_board(name, self.expect)
            && likeness(&Value::pinned(name, Pos::START), self.expect) == Likeness::Board
    }

    fn hand_on(&mut self, fields: Fields) {
        self.count += 1;
        Fields { rules: Some(&self.rules), ..fields }.hand_on(self.expect, self.out);
    }

    fn fail(&mut self, fault: Fault) {
        self.count += 1;
        self.out.record(Err(fault));
    }

    fn list(&mut self, items: &[Value], list: &Value) {
        match (are_several(items, self.expect), items) {
            (Ok(true), [puzzle, solution]) if are_a_pair(puzzle, solution, self.expect) => {
                self.hand_on(Fields { solution: Some(solution), ..Fields::of(puzzle) });
            }
            // In a program, a list may have a board among other things.
            (Ok(true), _)
                if self.expect.is_stray && !mostly(items, |it| self.holds_records(it)) =>
            {
                items.iter().for_each(|item| self.search(item, Likeness::Within));
            }
            (Ok(true), _) => self.items(items),
            (Ok(false), _) => self.hand_on(Fields::of(list)),
            (Err(fault), _) => self.fail(fault),
        }
    }

    /// The columns of `items`, if they are the rows of a table with no names, and not lists of
    /// boards.
    fn columns(&self, items: &[Value]) -> Option<Columns> {
        let first = items.first()?.as_list().filter(|row| row.len() <= LIST_SAMPLE)?;
        let is_board = |field: &Value| likeness(field, self.expect) == Likeness::Board;
        if are_cells(first) && !first.iter().any(is_board) {
            return None;
        }
        let rows = || items.iter().take(SAMPLE_ROWS).filter_map(Value::as_list);
        let is_note = |nth: usize| {
            let mut fields =
                rows().filter_map(|row| row.get(nth)).filter(|field| !field.is_empty()).peekable();
            fields.peek().is_some() && fields.all(|field| self.likeness(field) == Likeness::Other)
        };
        let is_pair = |row: &[Value]| matches!(row, [a, b] if are_a_pair(a, b, self.expect));
        let is_table = first.iter().any(is_board)
            && mostly(rows(), |row| row.len() == first.len())
            && (is_pair(first) || mostly(rows(), is_pair) || (0..first.len()).any(is_note));
        let sample =
            || rows().map(|row| row.iter().map(Value::borrowed).collect()).collect::<Vec<_>>();
        let names = vec![&b""[..]; first.len()];
        is_table.then(|| Columns::choose(&names, &sample(), self.expect.options).ok()?).flatten()
    }

    /// Has `read` find the records of `member`, under any rule that its name is a sign of.
    fn member(&mut self, member: &Member, read: impl FnOnce(&mut Self)) {
        let outer = self.rules.clone();
        self.rules.add_heading(&member.name, member.value.pos);
        read(self);
        self.rules = outer;
    }
}

fn is_streamed(value: &Value) -> bool {
    value.any(&|value| matches!(value.kind, Kind::Streamed))
}
