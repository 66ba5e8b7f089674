//! Reads objects as boards, records and replies.

use std::fmt;

use sudoku_check::Board;

use crate::answer;
use crate::base::count::commonest;
use crate::base::error::{Error, Fault, quote};
use crate::base::extract::Extract;
use crate::base::hint::Hint;
use crate::base::limits;
use crate::base::options::{Boxes, Options, Size};
use crate::base::place::{Medium, Pos};
use crate::base::reading::Reading;
use crate::base::record::{Answer, Body, Content, Record, Strength, Written};
use crate::base::role::Role;
use crate::base::symbol::{Alphabet, Symbol};
use crate::base::value::{Kind, Value};
use crate::fpuzzles::saved;
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;
use crate::objects::integers::{flatten_square, respell};
use crate::objects::object::{Given, Object};
use crate::reader::refuse_several;
use crate::records::fields::{Fields, Spare};
use crate::records::keyed_fields::KeyedFields;
use crate::records::names::is_among;
use crate::records::roles::{self, Peers};
use crate::records::samples::{BOARDS, samples};

/// Why an [`Object`] gave no board.
#[derive(Debug)]
pub enum Refusal {
    /// It is meant as a board, and is damaged or missing.
    Malformed(Error),
    /// It is not the kind of thing that was asked for. No verdict may be given on it.
    Unreadable(Error),
    /// It is ambiguous, or may have rules that are not checked. No verdict may be given either.
    Unsettled(Error),
}

impl Refusal {
    /// The cause, and any hint.
    pub fn error(&self) -> &Error {
        let (Self::Malformed(error) | Self::Unreadable(error) | Self::Unsettled(error)) = self;
        error
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error().fmt(f)
    }
}

impl std::error::Error for Refusal {}

/// The boards of an object, and the symbols that a reply to it is written in. Integers say nothing
/// of those.
type Boards = (Content, Option<Alphabet>);

impl Options {
    /// So many boards tell the side of a list, even if a few of them are damaged.
    pub const SIZE_SAMPLE: usize = 64;

    /// Fixes the side by the `first` objects of a list, unless the options allow any. A list has
    /// one side, as in a file, since a board that is cut short can pass for a smaller one.
    pub fn settle_size(&mut self, first: &[Object]) {
        if self.size.is_none() {
            let boards = first.iter().filter_map(|object| object.clone().boards(self).ok());
            self.size =
                commonest(boards.map(|(content, _)| content.puzzle.size())).map(Size::Exactly);
        }
    }
}

impl Object {
    /// Reads a board in any layout, a message that is one, or a record with its own rules.
    ///
    /// # Errors
    /// If there is not exactly one whole puzzle.
    pub fn into_record(self, options: &Options) -> Result<Record, Refusal> {
        Ok(Record::alone(Body::Boards(self.boards(options)?.0)))
    }

    /// The puzzle of that record, for a caller that looks at nothing else.
    ///
    /// # Errors
    /// Also if anything else in the record is wrong, or keeps it from a verdict.
    pub fn into_board(self, options: &Options) -> Result<Board, Refusal> {
        if let Given::Board(board) = self.0 {
            return Ok(board);
        }
        let puzzle = settled(self.boards(options)?.0)?.into_puzzle();
        Ok(puzzle.map_err(|fault| Refusal::Malformed(fault.into_error(None)))?.board)
    }

    /// Whether no board of that record breaks a rule.
    ///
    /// # Errors
    /// Also if none does, and there may be rules that are not checked.
    pub fn is_valid(self, options: &Options) -> Result<bool, Refusal> {
        Ok(settled(self.boards(options)?.0)?.are_valid())
    }

    /// Reads this puzzle, and a `board` that a player has made of it. Of a link, that has the entries.
    ///
    /// # Errors
    /// As [`Object::into_board`], and if their sides differ, or the board has other rules.
    pub fn played(self, board: Self, options: &Options) -> Result<(Board, Board), Refusal> {
        let (mut content, _) = self.boards(options)?;
        content.solution = None;
        content.supplement.iter_mut().for_each(|supplement| supplement.entries = None);
        let puzzle = settled(content)?.puzzle.board;
        // It takes its rules from the puzzle, so no boxes need fit.
        let boxes = options.boxes.or(puzzle.rules().box_shape().is_none().then_some(Boxes::None));
        let size = Some(Size::Exactly(puzzle.size()));
        let options = Options { size, boxes, cages: Vec::new(), ..options.clone() };
        let (board, _) = board.boards(&options)?;
        let own = board.puzzle.rules().clone().sorted();
        if own != puzzle.rules().clone().sorted()
            && options.rules(puzzle.size()).is_ok_and(|plain| own != plain.sorted())
        {
            return Err(Refusal::Malformed(Error::new(
                "the board has other rules than the puzzle",
            )));
        }
        Ok((puzzle, board.supplement.and_then(|it| it.entries).unwrap_or(board.puzzle).board))
    }

    /// The record of this puzzle with the answer in one `reply`: a board, free text, a chat or an
    /// API's response. A `solution` takes the place of any that is stored with the puzzle.
    ///
    /// # Errors
    /// If the reply holds no text that can be found, or several replies. A damaged puzzle is no
    /// error, and gives a malformed record.
    pub fn answered(
        self,
        reply: Self,
        solution: Option<Self>,
        options: &Options,
    ) -> Result<Record, Refusal> {
        let (mut content, alphabet) = match self.boards(options) {
            Err(Refusal::Malformed(error)) => {
                let fault = Fault::new(Pos::START, error.cause()).with_hint(error.hint().cloned());
                return Ok(Record::alone(Err(fault).into()));
            }
            boards => boards?,
        };
        content.solution = match solution {
            Some(solution) => {
                let anywhere = Options { extract: Extract::Last, ..options.clone() };
                let solution = solution.answer(&content.puzzle, alphabet, &anywhere)?;
                solution.filter(|it| !it.has_strays).map(|it| it.written.into())
            }
            None => content.solution,
        };
        // A trainer must hear of unchecked rules at once, and not at the first right answer.
        if content.supplement.is_some() && !content.has_right_solution() {
            settled(Content { solution: None, ..content.clone() })?;
        }
        content.answer = reply.answer(&content.puzzle, alphabet, options)?.map(Box::new);
        Ok(Record::alone(Body::Boards(content)))
    }

    fn boards(self, options: &Options) -> Result<Boards, Refusal> {
        let value = match self.0 {
            Given::Board(board) => return Ok((Written::unplaced(board, Pos::START).into(), None)),
            Given::Value(value) => value,
        };
        if saved::is_puzzle(&value) || !value.any(&|inner| inner.as_object().is_some()) {
            return read(value, None, &[], options);
        }
        let keyed = KeyedFields::with_paths(value.as_object().unwrap_or_default(), options);
        let roles = keyed.roles(Peers::MayDiffer, options);
        let roles = roles.map_err(|fault| Refusal::Unsettled(fault.into_error(None)))?;
        if let Some(puzzle) = roles.puzzle {
            let others = keyed.members.iter().enumerate().filter(|&(nth, _)| !roles.is_taken(nth));
            let spare = others.map(|(_, key)| Spare { name: Some(&key.name), value: &key.value });
            let value = |nth| keyed.field(nth).1.borrowed();
            return read(value(puzzle), roles.solution.map(value), &Vec::from_iter(spare), options);
        }
        if let Some(text) = lone_text(&value) {
            return read(text.borrowed(), None, &[], options);
        }
        // What has no text even as a reply is no prompt, and so no bad puzzle either.
        let reply = || {
            only_reply(&value, Expect::new(options), "a board")
                .map_err(|refusal| no_puzzle(&value).unwrap_or(refusal))
        };
        if options.wants(Role::Prompt) {
            read(value.borrowed(), None, &[], options).or_else(|refusal| reply().and(Err(refusal)))
        } else {
            read(reply()?, None, &[], options)
        }
    }

    fn answer(
        self,
        puzzle: &Board,
        alphabet: Option<Alphabet>,
        options: &Options,
    ) -> Result<Option<Answer>, Refusal> {
        let mut value = match self.0 {
            Given::Board(board) => {
                let board = Board::new(puzzle.rules().clone(), board.values()).ok();
                return Ok(board.map(|board| Written::unplaced(board, Pos::START).into()));
            }
            Given::Value(value) => value,
        };
        let expect = Expect::new(options).of_size(Some(puzzle.size()));
        let is_puzzle = |name| roles::is_puzzle(name, options) && !is_among(name, BOARDS);
        if value.as_object().unwrap_or_default().iter().any(|member| is_puzzle(&member.name)) {
            // Its stored solution would be graded.
            return Err(Refusal::Unreadable(Error::new(
                "expected a reply, found a record with a puzzle",
            )));
        }
        flatten_square(&mut value);
        // A whole board is an answer whatever its numbers are, since a policy may emit any token.
        let are_scalars =
            !value.any(&|inner| !matches!(inner.kind, Kind::List(_) | Kind::Scalar(_)));
        let is_board = are_scalars && one_board(&value, expect).is_ok();
        let mut reply =
            if is_board { value.borrowed() } else { only_reply(&value, expect, "a reply")? };
        let has_integers = respell(&mut reply, options);
        if has_integers {
            options.numbering().validate(puzzle.size()).map_err(Refusal::Unreadable)?;
        }
        Ok(answer::find(&reply, puzzle, alphabet.filter(|_| !has_integers), options))
    }
}

fn read(
    mut puzzle: Value,
    mut solution: Option<Value>,
    spare: &[Spare],
    options: &Options,
) -> Result<Boards, Refusal> {
    match &mut puzzle.kind {
        Kind::Text { text, .. } if text.len() > limits::RECORD_BYTES => {
            return Err(Refusal::Malformed(Error::new(limits::too_long())));
        }
        // Only here are lines worth counting: they help to find damage.
        Kind::Text { text, is_verbatim } => {
            refuse_several(text, options).map_err(Refusal::Malformed)?;
            *is_verbatim = true;
        }
        Kind::Scalar(symbol) if *symbol != Symbol::Empty => {
            let message = format!("expected a board, found {}", symbol.quoted());
            return Err(Refusal::Unreadable(Error::new(message)));
        }
        _ => {}
    }
    let side = flatten_square(&mut puzzle);
    let (has_integers, numbering) = (respell(&mut puzzle, options), options.numbering());
    if let Some(solution) = &mut solution {
        flatten_square(solution);
        respell(solution, options);
    }
    let expect = Expect::new(options).of_size(options.known_size().or(side));
    let fields = Fields {
        solution: solution.as_ref().filter(|it| !it.is_empty()),
        spare,
        ..Fields::of(&puzzle)
    };
    let content =
        fields.read(expect, &mut Reading::default()).and_then(|record| record.read(options));
    let content = content.and_then(|content| content.doubt().map_or(Ok(content), Err));
    let content = content.map_err(|fault| {
        Refusal::Malformed(match numbering.first {
            first if has_integers && first != 1 => {
                fault.within(format_args!("the values counted from {first}")).into_error(None)
            }
            _ => fault.into_error(puzzle.as_text().and(Some(&Medium::Text))),
        })
    })?;
    if has_integers {
        numbering.validate(content.puzzle.size()).map_err(Refusal::Unreadable)?;
    }
    let alphabet = (!has_integers).then_some(content.puzzle.alphabet);
    Ok((content, alphabet))
}

/// `content`, unless it may have rules that are not checked, and breaks none of the others.
fn settled(content: Content) -> Result<Content, Refusal> {
    content
        .unchecked_rules(Strength::Strong)
        .map_or(Ok(content), |fault| Err(Refusal::Unsettled(fault.into_error(None))))
}

/// The text of a message that stands alone, whoever wrote it.
fn lone_text<'v, 'a>(value: &'v Value<'a>) -> Option<&'v Value<'a>> {
    let [message] = value.as_list().unwrap_or(std::slice::from_ref(value)) else { return None };
    message.get("content").filter(|content| content.as_text().is_some())
}

/// What the one message or sample in `value` says.
fn only_reply<'a>(value: &'a Value, expect: Expect, wanted: &str) -> Result<Value<'a>, Refusal> {
    let refuse =
        |found: &str| Refusal::Unreadable(Error::new(format!("expected {wanted}, found {found}")));
    let unwrapped =
        samples(b"", value, expect).map_err(|_: Fault| refuse("a value with no text"))?;
    match <[Value; 1]>::try_from(unwrapped.replies) {
        Ok([reply]) => Ok(reply),
        Err(replies) => Err(refuse(&format!("a list of {}", replies.len()))),
    }
}

/// Why `record` is refused, if it has keys and none of them holds a puzzle.
fn no_puzzle(record: &Value) -> Option<Refusal> {
    let keys: Vec<_> = record.as_object()?.iter().map(|member| quote(&member.name)).collect();
    let error = Error::new(format!("found no puzzle among the keys [{}]", keys.join(", ")));
    let hint = Hint::option("puzzle-column").after("to name its key");
    Some(Refusal::Unreadable(error.with_hint(hint)))
}
