//! Finds the records in a tree of values.

use bstr::ByteSlice;

use crate::base::count::mostly;
use crate::base::error::{Fault, quote};
use crate::base::hint::Hint;
use crate::base::options::Answers;
use crate::base::place::Pos;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, count_boards, each_board, likeness, may_hold_board};
use crate::grid::one_board::are_several;
use crate::grid::row::{LIST_SAMPLE, are_cells};
use crate::records::columns::{Columns, SAMPLE_ROWS};
use crate::records::fields::{Fields, Spare, are_a_pair};
use crate::records::frames;
use crate::records::names::stem;
use crate::records::output::Output;
use crate::records::own_rules::OwnRules;
use crate::records::raw_record::RawRecord;
use crate::records::roles::{self, Named, Roles};
use crate::records::rule_names::Key;
use crate::syntax::value::{Kind, Member, Value};

/// The keys of so many records are noted, which is enough to describe an input.
const DESCRIBED_RECORDS: u64 = 16;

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
        for Member { name, value } in members.into_iter().filter(|_| !self.expect.is_reply) {
            if Key::of(name).holds_rules() || !self.holds_records(value) {
                self.rules.add(name, value);
            }
        }
    }

    /// Reads a value that must give at least one record.
    pub fn record(&mut self, value: &Value) {
        let before = self.count;
        let unfolded = frames::matrix(value);
        match &unfolded.as_ref().unwrap_or(value) {
            list @ Value { kind: Kind::List(items), .. } => self.list(items, list),
            Value { kind: Kind::Object(members), .. } => {
                let outer = self.rules.clone();
                self.object(frames::fold(members).as_deref().unwrap_or(members), value);
                self.rules = outer;
            }
            Value { kind: Kind::Streamed, .. } => {}
            _ => self.hand_on(Fields::of(value)),
        }
        if self.count == before && !is_streamed(value) {
            let hint = Hint::option("puzzle-column").after("if its key has another name");
            self.fail(Fault::new(value.pos, "no board here").with_hint(hint));
        }
    }

    /// Reads a value that may be something else, such as a title or a list of authors, unless it
    /// is less like a board than `least`.
    pub fn search(&mut self, value: &Value, least: Likeness) {
        let found = self.likeness(value);
        if found == Likeness::Within && value.as_text().is_some() {
            let (rules, options) = (self.rules.clone(), self.expect.options);
            each_board(value, self.expect, &mut |board| {
                self.count += 1;
                let rules = Some(rules.clone().into());
                let board = self.rules.fault(options).map_or(board, Err);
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

    /// Whether there are boards in `value`, or keys that should have one.
    pub fn holds_records(&self, value: &Value) -> bool {
        self.likeness(value) >= Likeness::Within
    }

    fn likeness(&self, value: &Value) -> Likeness {
        let is_frame = |value: &Value| {
            frames::matrix(value).is_some() || value.as_object().and_then(frames::fold).is_some()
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
            let is_written = matches!(value.kind, Kind::Text { .. } | Kind::List(_));
            ((is_written || is_lost) && roles::is_puzzle(name, self.expect.options))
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
            (Ok(true), _) => self.items(items),
            (Ok(false), _) => self.hand_on(Fields::of(list)),
            (Err(fault), _) => self.fail(fault),
        }
    }

    /// The columns of `items`, if they are the rows of a table with no names, and not lists of boards.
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

    fn object(&mut self, members: &[Member], object: &Value) {
        if let Some(rows) = frames::split(object) {
            let is_other =
                |member: &&Member| !matches!(&*member.name, b"columns" | b"data" | b"index");
            return self.wrapper(members.iter().filter(is_other), |walk| walk.record(&rows));
        }
        self.refuse_late_rules(members);
        let names: Vec<_> = members.iter().map(|member| &*member.name).collect();
        let any = |nth: usize, test: &dyn Fn(&Value) -> bool| test(&members[nth].value);
        let named = Named {
            names: &names,
            any,
            options: self.expect.options,
            has_replies: self.has_replies,
        };
        let is_wrapper =
            |member: &Member| is_streamed(&member.value) || self.has_puzzle_key(&member.value);
        let mut roles = match named.roles() {
            Ok(roles) => roles,
            Err(_) if members.iter().any(is_wrapper) => Roles::default(),
            Err(fault) => return self.fail(fault.pinned(object.pos)),
        };
        // With no known key, one board beside a solution can only be its puzzle.
        if roles.puzzle.is_none() && roles.solution.or(roles.answer).is_some() {
            let mut boards = (0..members.len()).filter(|&nth| {
                !roles.is_taken(nth)
                    && !Key::of(names[nth]).holds_rules()
                    && self.likeness(&members[nth].value) > Likeness::Other
            });
            roles.puzzle = boards.next().filter(|_| boards.next().is_none());
        }
        let solution = roles.solution.map(|nth| &members[nth].value);
        match roles.puzzle {
            Some(puzzle) => self.with_puzzle(members, puzzle, &roles),
            None if solution.is_some_and(|value| self.likeness(value) == Likeness::Other) => {}
            None => self.collection(members),
        }
    }

    /// Rules after a long list come too late for its records, which have been handed on.
    fn refuse_late_rules(&mut self, members: &[Member]) {
        for member in members.iter().skip_while(|member| !is_streamed(&member.value)) {
            let outer = std::mem::take(&mut self.rules);
            self.enter([member]);
            if !std::mem::replace(&mut self.rules, outer).is_empty() {
                let message = format!(
                    "{} came too late for the long list before it; put it first",
                    quote(&member.name)
                );
                self.out.refuse(Fault::unsettled(member.value.pos, message));
            }
        }
    }

    /// Reads an object whose member `nth` is a puzzle, or a collection of them.
    fn with_puzzle(&mut self, members: &[Member], nth: usize, roles: &Roles) {
        let Member { name, value: puzzles } = &members[nth];
        let is_collection = match &puzzles.kind {
            _ if self.expect.options.answers == Some(Answers::Alone) => false,
            Kind::List(items) => match are_several(items, self.expect) {
                Err(fault) if name.ends_with(b"s") || name.ends_with(b"S") => {
                    return self.fail(fault);
                }
                several => several.unwrap_or(false),
            },
            kind => matches!(kind, Kind::Object(_) | Kind::Streamed),
        };
        if !is_collection {
            return self.single(members, nth, roles);
        }
        // A list of rules is one for all the puzzles, however long it is.
        let is_column = |&other: &usize| {
            let Member { name, value } = &members[other];
            frames::runs_beside(value, puzzles)
                && (value.as_object().is_some() || Key::of(name) == Key::Plain)
                && (roles.is_taken(other) || likeness(value, self.expect) != Likeness::Board)
        };
        let are_records = self.has_puzzle_key(puzzles) && roles.solution.or(roles.answer).is_none();
        let (columns, others): (Vec<_>, Vec<_>) = (0..members.len())
            .partition(|other| *other == nth || (!are_records && is_column(other)));
        let is_unpaired =
            |&other: &usize| roles.is_taken(other) && !members[other].value.is_empty();
        if others.iter().any(is_unpaired) {
            if puzzles.as_object().is_some() {
                return self.single(members, nth, roles);
            }
            let cause = "the lists differ in length or are too long; write one object per record";
            let message = format!("cannot pair {} with the solutions: {cause}", quote(name));
            return self.fail(Fault::unsettled(puzzles.pos, message));
        }
        let columns: Vec<_> = columns.into_iter().map(|column| &members[column]).collect();
        self.wrapper(others.into_iter().map(|other| &members[other]), |walk| {
            match puzzles.as_list() {
                _ if columns.len() > 1 => frames::zip(&columns).for_each(|row| walk.record(&row)),
                Some(items) => walk.items(items),
                None => walk.record(puzzles),
            }
        });
    }

    /// Has `read` find records under the rules among `others`, and then looks for more in those.
    fn wrapper<'m>(
        &mut self,
        others: impl Iterator<Item = &'m Member<'m>> + Clone,
        read: impl FnOnce(&mut Self),
    ) {
        self.enter(others.clone());
        read(self);
        let options = self.expect.options;
        for member in others.filter(|member| !Key::of(&member.name).holds_rules()) {
            if self.has_puzzle_key(&member.value)
                || !(options.excludes_columns() || options.answers.is_some())
            {
                self.member(member, |walk| walk.search(&member.value, Likeness::Within));
            } else if options.answers.is_none() && !is_streamed(&member.value) {
                self.out.reading().passed_over += count_boards(&member.value, self.expect);
            }
        }
    }

    /// Has `read` find the records of `member`, under any rule that its name is a sign of.
    fn member(&mut self, member: &Member, read: impl FnOnce(&mut Self)) {
        let outer = self.rules.clone();
        self.rules.add_heading(&member.name, member.value.pos);
        read(self);
        self.rules = outer;
    }

    /// Reads an object that is one record, whose puzzle is member `nth`.
    fn single(&mut self, members: &[Member], nth: usize, roles: &Roles) {
        if self.count < DESCRIBED_RECORDS {
            let described = members.iter().enumerate();
            described.for_each(|(nth, m)| self.out.note_column(roles.of(nth, &m.name), &m.name));
        }
        let is_graded = self.expect.options.answers.is_some();
        let has_reply = |value: &Value| {
            value.as_object().is_some_and(|ms| ms.iter().any(|m| roles::is_reply(&m.name)))
        };
        // Records under other keys are not this record's business.
        let is_nested = |Member { name, value }: &Member| {
            !roles::is_reply(name)
                && self.has_puzzle_key(value)
                && (!is_graded || value.any(&has_reply))
        };
        let others = members.iter().enumerate().filter(|&(other, _)| !roles.is_taken(other));
        let (nested, spare): (Vec<_>, Vec<_>) =
            others.map(|(_, member)| member).partition(|m| is_nested(m));
        let spare: Vec<_> =
            spare.iter().map(|m| Spare { name: Some(&m.name), value: &m.value }).collect();
        let outer = (!nested.is_empty()).then(|| self.rules.clone());
        nested
            .iter()
            .filter(|m| m.value.as_object().is_some())
            .for_each(|m| self.rules.add(&m.name, &m.value));

        let field = |role: Option<usize>| role.map(|nth| &members[nth].value);
        let puzzle = &members[nth].value;
        let silence = Value::pinned(&[][..], puzzle.pos);
        self.hand_on(Fields {
            solution: field(roles.solution),
            answer: field(roles.answer).or(self.has_replies.then_some(&silence)),
            group: field(roles.group),
            spare: &spare,
            ..Fields::of(puzzle)
        });
        if let Some(outer) = outer {
            self.rules = outer;
            self.enter(members);
            nested
                .into_iter()
                .for_each(|member| self.member(member, |walk| walk.record(&member.value)));
        }
    }

    /// Reads an object that has no puzzle key: a wrapper, or boards under names of their own.
    fn collection(&mut self, members: &[Member]) {
        self.enter(members);
        let members: Vec<_> = members.iter().filter(|m| !Key::of(&m.name).holds_rules()).collect();
        let found: Vec<_> = members.iter().map(|member| self.likeness(&member.value)).collect();
        let is_board = |nth: &usize| found[*nth] >= Likeness::Within;
        let boards = || (0..members.len()).filter(is_board);
        let (first, last) = (boards().next(), boards().next_back());
        let is_crowd = boards().count() * 2 > members.len().max(2);
        let has_known_keys = members.iter().any(|member| self.has_puzzle_key(&member.value));
        for (nth, member @ Member { name, value }) in members.iter().copied().enumerate() {
            let is_named_alike = |other: usize| {
                let other = &members[other].name;
                stem(name).eq(stem(other)) || (name.len() == 1 && other.len() == 1)
            };
            let is_prose =
                value.as_text().is_some_and(|text| text.chars().any(char::is_alphabetic));
            let are_nulls = value
                .as_list()
                .is_some_and(|items| !items.is_empty() && items.iter().all(Value::is_empty));
            // Counts and versions stand first or last, and a null may stand anywhere.
            let is_among_boards = first.into_iter().chain(last).any(is_named_alike)
                || (is_crowd && (value.is_empty() || (first < Some(nth) && Some(nth) < last)));
            self.member(member, |walk| match found[nth] {
                _ if walk.is_board(name) => walk.keyed_by_puzzle(member),
                Likeness::Other
                    if (is_among_boards && !is_prose) || (are_nulls && !has_known_keys) =>
                {
                    walk.record(value)
                }
                Likeness::Scrap if has_known_keys && !is_among_boards => {}
                Likeness::Scrap if !is_among_boards && value.as_object().is_none() => {
                    walk.scrap(value)
                }
                _ => walk.search(value, Likeness::Scrap),
            });
        }
    }

    /// Reads a `member` whose name is a puzzle, with its solution or its notes under it.
    fn keyed_by_puzzle(&mut self, member: &Member) {
        let puzzle = Member {
            name: b"puzzle".into(),
            value: Value::pinned(&*member.name, member.value.pos),
        };
        let is_solution = likeness(&member.value, self.expect) == Likeness::Board;
        let name = if is_solution { &b"solution"[..] } else { b"value" };
        let rest = Member { name: name.into(), value: member.value.borrowed() };
        let roles =
            Roles { puzzle: Some(0), solution: is_solution.then_some(1), ..Roles::default() };
        self.single(&[puzzle, rest], 0, &roles);
    }

    /// Reads cells that may be a damaged board, or just numbers beside one whose key is not known.
    fn scrap(&mut self, value: &Value) {
        let hint = Hint::option("puzzle-column").after("if the boards are under another key");
        let read = Fields::of(value).read(self.expect, self.out.reading());
        self.count += 1;
        self.out.record(read.map_err(|fault| fault.with_hint(hint)));
    }
}

fn is_streamed(value: &Value) -> bool {
    value.any(&|value| matches!(value.kind, Kind::Streamed))
}
