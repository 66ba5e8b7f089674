//! The fields of one record, however it was written: a row, an object or a line.

use std::iter::repeat_n;

use crate::base::error::{Fault, quote};
use crate::base::hint::Hint;
use crate::base::labels::{Column, Labels, Repeat, title};
use crate::base::raw_board::RawBoard;
use crate::base::reading::Reading;
use crate::base::role::Role;
use crate::base::symbol::Alphabet;
use crate::base::value::{Kind, Member, Value};
use crate::fpuzzles::keys::rule_under;
use crate::fpuzzles::saved;
use crate::grid::expect::Expect;
use crate::grid::likeness::count_boards;
use crate::grid::one_board::{one_board, pinned};
use crate::records::labels::labels;
use crate::records::leftover::Leftover;
pub(crate) use crate::records::leftover::Spare;
use crate::records::log_names::is_suggestive;
use crate::records::output::Output;
use crate::records::own_rules::{OwnRules, SIGN, UNCHECKED, split_jigsaw};
use crate::records::prompt::{is_prompt, puzzle_in};
use crate::records::raw_record::{RawAnswer, RawRecord, stored};
use crate::records::roles;
use crate::records::rule_names::Key;
use crate::records::samples::{Samples, samples};
use crate::syntax::parser::embedded;

/// The key of a solver's values.
const ENTRIES: &[u8] = b"entries";

#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    pub puzzle: &'a Value<'a>,
    pub solution: Option<&'a Value<'a>>,
    pub answer: Option<&'a Value<'a>>,
    /// The name of the answer's field. `None` if the record lacks it, and so has no answer.
    pub answer_name: Option<&'a [u8]>,
    pub id: Option<&'a Value<'a>>,
    pub title: Option<&'a Value<'a>>,
    pub groups: &'a [&'a Value<'a>],
    pub repeat: Option<&'a Repeat>,
    /// All the others.
    pub spare: &'a [Spare<'a>],
    /// The others again, as text, if they are kept.
    pub columns: &'a [Column],
    /// The rules that come from around the record.
    pub rules: Option<&'a OwnRules>,
    pub alphabet: Option<Alphabet>,
}

impl<'a> Fields<'a> {
    pub fn of(puzzle: &'a Value<'a>) -> Self {
        Self {
            puzzle,
            solution: None,
            answer: None,
            answer_name: None,
            id: None,
            title: None,
            groups: &[],
            repeat: None,
            spare: &[],
            columns: &[],
            rules: None,
            alphabet: None,
        }
    }

    /// Hands on the record, once for each sample of its answer.
    pub fn hand_on(self, expect: Expect, out: &mut dyn Output) {
        let labels = |nth, many| Labels {
            repeat: self.repeat.cloned(),
            ..labels(self.id, self.groups, nth, many)
        };
        let Some(answer) = self.answer else {
            let record = self.read(expect, out.reading());
            let is_word = |value: &&Value| value.children().next().is_none() && !value.is_empty();
            let title = self.title.filter(is_word).and_then(|value| title(&value.label()));
            let labels = Labels { columns: self.columns.into(), title, ..labels(0, 1) };
            return out.record(labelled(record, labels));
        };
        let record = (expect.options.wants(Role::Puzzle)).then(|| self.read(expect, out.reading()));
        let size = record.iter().flatten().map(|record| record.puzzle.size).next();
        let name = self.answer_name.unwrap_or_default();
        let Samples { replies, path } =
            match samples(name, answer, expect.of_size(size.or(expect.size))) {
                Ok(samples) => samples,
                Err(fault) => return out.record(Err(fault.within(quote(name)))),
            };
        if self.answer_name.is_some() {
            out.reading().add_column(Role::Answer, path);
        }
        for (nth, (reply, record)) in
            replies.iter().zip(repeat_n(record, replies.len())).enumerate()
        {
            let (labels, answer) = (labels(nth, replies.len()), Some(RawAnswer::Unread(reply)));
            match record {
                Some(record) => out
                    .record(labelled(record.map(|record| RawRecord { answer, ..record }), labels)),
                None => out.reply(reply, labels),
            }
        }
    }

    pub fn read(self, expect: Expect, reading: &mut Reading) -> Result<RawRecord<'a>, Fault> {
        let options = expect.options;
        // A field may hold the JSON of an object, with the board under a key.
        let parsed = embedded(self.puzzle);
        let whole = parsed.as_ref().unwrap_or(self.puzzle);
        let imported = saved::is_puzzle(whole).then(|| without_own_keys(whole));
        let members = whole.as_object().unwrap_or_default();
        let whole = imported.as_ref().unwrap_or(self.puzzle);
        let key = members
            .iter()
            .position(|member| imported.is_none() && roles::is_puzzle(&member.name, options));
        let is_inner = |&(nth, member): &(usize, &Member)| match imported {
            Some(_) => is_own_key(member),
            None => key.is_some_and(|key| key != nth),
        };
        let inner = members
            .iter()
            .enumerate()
            .filter(is_inner)
            .map(|(_, member)| Spare { name: Some(&member.name), value: &member.value });
        // What a model writes beside its board changes no rule, and is not checked.
        let spare = self.spare.iter().copied().chain(inner);

        let mut rules = self.rules.cloned().unwrap_or_default();
        let is_models =
            |name| roles::is_reply(name) || (options.wants_talk() && is_suggestive(name));
        let fields = spare.clone().filter(|spare| !spare.name.is_some_and(is_models));
        rules.add_fields::<true>(
            fields.map(|Spare { name, value }| (name.unwrap_or_default(), value)),
        );
        let puzzle = puzzle(key.map_or(whole, |key| &members[key].value), &mut rules, expect);
        if is_prompt(whole) {
            rules.add(b"prompt", whole);
        }
        if let Some(fault) = rules.fault() {
            return Err(fault.in_record_at(self.puzzle.pos));
        }
        let mut record = RawRecord::from(puzzle?);
        let RawBoard { size, start, .. } = record.puzzle;
        // Beside a puzzle, a link may only say where that is from. A full board is its solution.
        if let Some(fault) = rules.unread_link.take().filter(|_| record.puzzle.blanks() == 0) {
            return Err(fault.in_record_at(start));
        }

        let holds_rules = |name| Key::of(name).holds_rules() || rule_under(name).is_some();
        let mut leftover = Leftover::new(start);
        let wants_entries = options.wants(Role::Solution) && !options.excludes_columns();
        for spare in spare.filter(|spare| rules.is_empty() || !spare.name.is_some_and(holds_rules))
        {
            if spare.name == Some(ENTRIES)
                && wants_entries
                && record.entries.is_none()
                && let Ok(entries) = one_board(spare.value, expect.of_size(Some(size)))
                && entries.as_imported().is_none()
            {
                record.entries = Some(entries.into());
            } else {
                leftover.check(spare, expect.beside(size));
            }
        }
        reading.passed_over += leftover.passed_over;
        match self.solution {
            Some(solution) if options.skips_solutions() => {
                reading.passed_over += count_boards(solution, expect.beside(size));
            }
            Some(solution) => {
                let board = one_board(solution, expect.of_size(Some(size)));
                let is_missing = || solution.is_empty() || solution.cell().symbol.is_blank();
                record.solution = stored(Some(board), start, options)
                    .map_err(|fault| fault.with_hint(is_missing().then(puzzles_alone)))?;
            }
            None => {}
        }
        leftover.fault.map_or(Ok(()), Err)?;
        Ok(RawRecord {
            answer: self.answer.map(RawAnswer::Unread),
            others: leftover.others,
            rules: (!rules.is_empty()).then(|| rules.into()),
            alphabet: self.alphabet,
            ..record
        })
    }
}

/// Whether `member` is what a saved puzzle adds to the form of f-puzzles.
fn is_own_key(member: &Member) -> bool {
    [ENTRIES, UNCHECKED, SIGN].contains(&&*member.name)
}

fn without_own_keys<'a>(object: &'a Value) -> Value<'a> {
    let members = object.as_object().into_iter().flatten().filter(|member| !is_own_key(member));
    Value { pos: object.pos, kind: Kind::Object(members.map(Member::borrowed).collect()) }
}

fn labelled(record: Result<RawRecord, Fault>, labels: Labels) -> Result<RawRecord, Fault> {
    let labels = labels.boxed();
    match record {
        Ok(record) => Ok(RawRecord { labels, ..record }),
        Err(fault) => Err(Fault { labels, ..fault }),
    }
}

pub(crate) fn puzzles_alone() -> Hint {
    Hint::setting("solution-column", "none").after("to check the puzzles alone")
}

/// Reads the board in `value`, and adds to `rules` the regions that may follow its cells.
fn puzzle(value: &Value, rules: &mut OwnRules, expect: Expect) -> Result<RawBoard, Fault> {
    // A chat is never a board itself, but a text with words may be one with a title.
    if let Some(board) = (expect.options.wants(Role::Prompt)
        || (value.as_text().is_none() && is_prompt(value)))
    .then(|| puzzle_in(value, expect))
    .flatten()
    {
        return board;
    }
    let Some((cells, map)) = value.as_text().and_then(split_jigsaw) else {
        return one_board(value, expect);
    };
    let board = RawBoard::run(cells, value.pos, expect.size, expect.options);
    if matches!(value.kind, Kind::Text { is_verbatim: false, .. }) {
        rules.set_regions(map, value.pos);
        return pinned(board, value.pos);
    }
    rules.set_regions(map, value.pos.right(cells.len()));
    board
}

/// The side of the board in `value`, and its alphabet unless two would fit.
pub(super) fn readable(value: &Value, expect: Expect) -> Option<(usize, Option<Alphabet>)> {
    let options = expect.options;
    let board = Fields::of(value).read(expect, &mut Reading::default()).ok()?.puzzle;
    let alphabet = options.alphabet(board.symbols(), board.size);
    let fits = |alphabet: Alphabet| {
        board
            .symbols()
            .all(|symbol| alphabet.value(symbol, board.size, options.blank.as_ref()).is_some())
    };
    alphabet.is_none_or(fits).then_some((board.size, alphabet))
}

/// Whether `second` is the solution of `first`, where nothing names them: only it is full.
pub(crate) fn are_a_pair(first: &Value, second: &Value, expect: Expect) -> bool {
    let (Ok(first), Ok(second)) = (one_board(first, expect), one_board(second, expect)) else {
        return false;
    };
    first.size == second.size
        && first.blanks() > 0
        && second.blanks() == 0
        && second.as_imported().is_none()
}
