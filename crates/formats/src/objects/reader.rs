//! Reads objects as boards, puzzles and replies.

use std::fmt;

use sudoku_check::{Board, Cell, Rules};

use crate::answer;
use crate::base::count::commonest;
use crate::base::error::{Error, Fault};
use crate::base::extract::Extract;
use crate::base::limits::{self, LARGEST_SIDE};
use crate::base::options::{Answers, Boxes, Options, Size};
use crate::base::place::Medium;
use crate::base::reading::Reading;
use crate::base::record::{Content, Record, Written};
use crate::base::symbol::Symbol;
use crate::fpuzzles::object;
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;
use crate::grid::row::as_cells;
use crate::objects::boards::{Answer, Puzzle};
use crate::objects::numbering::Numbering;
use crate::objects::object::Object;
use crate::reader::refuse_several;
use crate::records::fields::{Fields, Spare};
use crate::records::names::is_among;
use crate::records::roles;
use crate::records::samples::{BOARDS, samples};
use crate::syntax::value::{Kind, Value};

/// So many boards tell the side of a list, even if a few of them are damaged.
pub const SIZE_SAMPLE: usize = 64;

/// Why an object gave no board.
#[derive(Debug)]
pub enum Refusal {
    /// It is meant as a board, and is damaged or missing.
    Malformed(Error),
    /// It is not the kind of thing that was asked for. No verdict may be given on it.
    Unreadable(Error),
    /// It may have rules that are not checked. No verdict may be given on it either.
    Unchecked(Error),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Malformed(error) | Self::Unreadable(error) | Self::Unchecked(error)) = self;
        error.fmt(f)
    }
}

/// Reads objects under one set of options.
#[derive(Clone)]
pub struct ObjectReader {
    options: Options,
    numbering: Numbering,
    /// Killer cages for every board: each a sum and its cells.
    cages: Vec<(u32, Vec<Cell>)>,
}

impl ObjectReader {
    /// # Errors
    /// If the options disagree.
    pub fn new(
        options: Options,
        numbering: Numbering,
        cages: Vec<(u32, Vec<Cell>)>,
    ) -> Result<Self, Error> {
        options.validate()?;
        Ok(Self { options, numbering, cages })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The side that every board must have, if that is fixed.
    pub fn size(&self) -> Option<usize> {
        self.options.known_size()
    }

    /// The rules of a board of side `size` that has none of its own.
    ///
    /// # Errors
    /// If they do not fit that side.
    pub fn rules(&self, size: usize) -> Result<Rules, Error> {
        if let Some(expected) = self.size().filter(|&expected| expected != size) {
            let message = format!("expected a {expected}×{expected} board, found {size}×{size}");
            return Err(Error::new(message));
        }
        self.options.rules(size).and_then(|rules| self.caged(rules)).map_err(misfit)
    }

    fn caged(&self, rules: Rules) -> Result<Rules, sudoku_check::Error> {
        if self.cages.is_empty() { Ok(rules) } else { rules.with_cages(self.cages.clone()) }
    }

    /// From now on boards are puzzles to grade, which may stand in a prompt or a chat.
    pub fn expect_prompts(&mut self) {
        self.options.answers = Some(Answers::Beside);
    }

    /// From now on an answer may be anywhere, as a stored solution may.
    pub fn ignore_policy(&mut self) {
        self.options.extract = Extract::Last;
    }

    /// Fixes the side by the `first` objects of a list, unless the options allow any. A list has
    /// one side, as in a file, since a board that is cut short can pass for a smaller one.
    pub fn settle_size(&mut self, first: &[Object]) {
        if self.options.size.is_none() {
            let boards = first.iter().filter_map(|object| self.board(object.clone()).ok());
            self.options.size =
                commonest(boards.map(|puzzle| puzzle.board.size())).map(Size::Exactly);
        }
    }

    /// Reads a board in any layout, a message that is one, or a record with its own rules.
    ///
    /// # Errors
    /// If there is not exactly one whole board.
    pub fn board(&self, object: Object) -> Result<Puzzle, Refusal> {
        let (mut content, has_integers) = self.content(object)?;
        content.solution.take_if(|_| self.options.is_graded());
        refuse_unchecked(&content)?;
        let unchecked =
            content.supplement.as_ref().map(|it| it.unchecked.clone()).unwrap_or_default();
        let written = content.into_puzzle();
        let Written { board, alphabet, .. } =
            written.map_err(|fault| Refusal::Malformed(fault.into_error(None)))?;
        Ok(Puzzle { board, unchecked, alphabet: (!has_integers).then_some(alphabet) })
    }

    /// As [`ObjectReader::board`], with the entries and the solution that a link may have too.
    ///
    /// # Errors
    /// If there is not exactly one whole board.
    pub fn record(&self, object: Object) -> Result<Record, Refusal> {
        Ok(self.content(object)?.0.into_record())
    }

    /// Reads a `puzzle`, and a `board` that a player has made of it. Of a link, that has the entries.
    ///
    /// # Errors
    /// As [`ObjectReader::board`], and if their sides differ, or the board has other rules.
    pub fn played(&self, puzzle: Object, board: Object) -> Result<(Board, Board), Refusal> {
        let (mut content, _) = self.content(puzzle)?;
        content.solution = None;
        content.supplement.iter_mut().for_each(|supplement| supplement.entries = None);
        refuse_unchecked(&content)?;
        let puzzle = content.puzzle.board;
        // It takes its rules from the puzzle, so no boxes need fit.
        let boxes =
            self.options.boxes.or(puzzle.rules().box_shape().is_none().then_some(Boxes::None));
        let options =
            Options { size: Some(Size::Exactly(puzzle.size())), boxes, ..self.options.clone() };
        let reader = Self { options, cages: Vec::new(), ..*self };
        let (board, _) = reader.content(board)?;
        let own = board.puzzle.rules().clone().sorted();
        if own != puzzle.rules().clone().sorted()
            && reader.rules(puzzle.size()).is_ok_and(|plain| own != plain.sorted())
        {
            return Err(Refusal::Malformed(Error::new(
                "the board has other rules than the puzzle",
            )));
        }
        Ok((puzzle, board.supplement.and_then(|it| it.entries).unwrap_or(board.puzzle).board))
    }

    /// Whether no board of the [record](ObjectReader::record) breaks a rule.
    ///
    /// # Errors
    /// As [`ObjectReader::board`].
    pub fn is_valid(&self, object: Object) -> Result<bool, Refusal> {
        let (content, _) = self.content(object)?;
        refuse_unchecked(&content).map(|()| content.are_valid(None))
    }

    /// Also says whether the cells were integers.
    fn content(&self, Object(value): Object) -> Result<(Content, bool), Refusal> {
        if object::is_puzzle(&value) {
            return self.read(value, &[]);
        }
        let (options, expect) = (&self.options, Expect::new(&self.options));
        let members = value.as_object().unwrap_or_default();
        let keys = (0..members.len()).filter(|&nth| roles::is_puzzle(&members[nth].name, options));
        if let Some(nth) = keys.min_by_key(|&nth| *members[nth].name != *b"puzzle") {
            let others = members.iter().enumerate().filter(|&(other, _)| other != nth);
            let spare = others.map(|(_, key)| Spare { name: Some(&key.name), value: &key.value });
            return self.read(members[nth].value.borrowed(), &spare.collect::<Vec<_>>());
        }
        if !value.any(&|inner| inner.as_object().is_some()) {
            return self.read(value, &[]);
        }
        if let Some(text) = lone_text(&value) {
            return self.read(text.borrowed(), &[]);
        }
        let reply = || only_reply(&value, expect, "a board");
        match options.answers {
            None => self.read(reply()?, &[]),
            // What has no text even as a reply is no prompt, and so no bad puzzle either.
            Some(_) => {
                self.read(value.borrowed(), &[]).or_else(|refusal| reply().and(Err(refusal)))
            }
        }
    }

    fn read(&self, mut value: Value, spare: &[Spare]) -> Result<(Content, bool), Refusal> {
        let options = &self.options;
        match &mut value.kind {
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
        let side = flatten_square(&mut value);
        let has_integers = self.numbering.respell(&mut value, options.symbols);
        let expect = Expect::new(options).of_size(self.size().or(side));
        let record = Fields { spare, ..Fields::of(&value) }.read(expect, &mut Reading::default());
        let content = record.and_then(|record| record.read(options));
        let content = content.and_then(|content| content.doubt().map_or(Ok(content), Err));
        let mut content = content.map_err(|fault| {
            Refusal::Malformed(match self.numbering.first {
                first if has_integers && first != 1 => {
                    fault.within(format_args!("the values counted from {first}")).into_error(None)
                }
                _ => fault.into_error(value.as_text().and(Some(&Medium::Text))),
            })
        })?;
        if has_integers {
            self.numbering.validate(content.puzzle.size()).map_err(Refusal::Unreadable)?;
        }
        if !self.cages.is_empty() {
            let rules = self.caged(content.puzzle.rules().clone());
            content.set_rules(&rules.map_err(|error| Refusal::Malformed(misfit(error)))?);
        }
        Ok((content, has_integers))
    }

    /// The answer to `puzzle` in one reply: a board, free text, a chat or an API's response.
    ///
    /// # Errors
    /// If it holds no text that can be found, or several replies. Neither is a lack of an answer.
    pub fn answer(
        &self,
        Object(mut value): Object,
        puzzle: &Puzzle,
    ) -> Result<Option<Answer>, Refusal> {
        let (options, size) = (&self.options, puzzle.board.size());
        let expect = Expect::new(options).of_size(Some(size));
        let is_puzzle = |name| roles::is_puzzle(name, options) && !is_among(name, BOARDS);
        if value.as_object().unwrap_or_default().iter().any(|member| is_puzzle(&member.name)) {
            // Its stored solution would be graded.
            let message = "expected a reply, found a record with a puzzle";
            return Err(Refusal::Unreadable(Error::new(message)));
        }
        flatten_square(&mut value);
        // A whole board is an answer whatever its numbers are, since a policy may emit any token.
        let is_board = are_scalars(&value) && one_board(&value, expect).is_ok();
        let mut reply =
            if is_board { value.borrowed() } else { only_reply(&value, expect, "a reply")? };
        let has_integers = self.numbering.respell(&mut reply, options.symbols);
        if has_integers {
            self.numbering.validate(size).map_err(Refusal::Unreadable)?;
        }
        let alphabet = puzzle.alphabet.filter(|_| !has_integers);
        let answer = answer::find(&reply, &puzzle.board, alphabet, options);
        Ok(answer.map(|answer| Answer {
            readable: answer.written.board,
            has_strays: answer.has_strays,
            found: answer.found,
        }))
    }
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

fn refuse_unchecked(content: &Content) -> Result<(), Refusal> {
    content
        .unchecked_rules(None)
        .map_or(Ok(()), |fault| Err(Refusal::Unchecked(fault.into_error(None))))
}

fn misfit(error: sudoku_check::Error) -> Error {
    Error::new(error.to_string())
}

/// Whether `value` is lists of numbers and nulls.
fn are_scalars(value: &Value) -> bool {
    !value.any(&|inner| !matches!(inner.kind, Kind::List(_) | Kind::Scalar(_)))
}

/// Puts a square of cells into one list, as an array has them, and gives its side.
///
/// In a file, a small square may be any few numbers, and large numbers may be pencil marks. Here
/// the caller has said that it is a board.
fn flatten_square(value: &mut Value) -> Option<usize> {
    let Kind::List(rows) = &mut value.kind else { return None };
    let side = rows.len();
    let is_row = |row: &Value| as_cells(row).is_some_and(|cells| cells.len() == side);
    if !(1..=LARGEST_SIDE).contains(&side) || !rows.iter().all(is_row) {
        return None;
    }
    let mut cells = Vec::with_capacity(side * side);
    for row in rows.iter_mut() {
        if let Kind::List(row) = &mut row.kind {
            cells.append(row);
        }
    }
    *rows = cells;
    Some(side)
}
