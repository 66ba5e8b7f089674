//! Records: boards as they were found, with their places.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use sudoku_check::{Board, Cell, Rules, Status, Variant};

use crate::base::bytes;
use crate::base::error::{Error, Fault, quote};
use crate::base::excerpt::Excerpt;
use crate::base::extract::Found;
use crate::base::fill::Fill;
use crate::base::hint::{Hint, OptionStyle, advised};
use crate::base::labels::{Column, Id, Labels, Repeat, Sample};
use crate::base::part::Part;
use crate::base::place::{Medium, Place, Pos};
use crate::base::symbol::Alphabet;
use crate::base::value::Value;

/// One board of an input with what came beside it, or something that should have been one.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) index: u64,
    /// Chunks are read in parallel, so their lines count from the chunk's start until this is set.
    pub(crate) lines_before: u64,
    pub(crate) medium: Medium,
    pub(crate) labels: Option<Box<Labels>>,
    pub(crate) body: Body,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Boards(Content),
    /// A reply, in which no board can be found until its puzzle is known.
    Reply(Value<'static>),
    Malformed(Malformed),
}

impl From<Result<Content, Fault>> for Body {
    #[inline(always)]
    fn from(content: Result<Content, Fault>) -> Self {
        content.map_or_else(|fault| Self::Malformed(Malformed(fault, None)), Self::Boards)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Content {
    pub puzzle: Written,
    pub solution: Option<Box<Written>>,
    pub answer: Option<Box<Answer>>,
    /// Whole boards that stand beside these, and have no role.
    pub others: Box<[Other]>,
    pub supplement: Option<Box<Supplement>>,
}

/// What few records have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Supplement {
    pub entries: Option<Written>,
    pub unchecked: Unchecked,
}

impl Supplement {
    /// With `entries` for `puzzle`, whose clues fill their blanks.
    pub fn with_entries(mut entries: Written, puzzle: &Board) -> Self {
        let cells = entries.values().iter().zip(puzzle.values());
        let values =
            Vec::from_iter(cells.map(|(&entry, &clue)| if entry == 0 { clue } else { entry }));
        if let Ok(board) = Board::new(puzzle.rules().clone(), &values) {
            entries.board = board;
        }
        Self { entries: Some(entries), ..Self::default() }
    }
}

/// How surely a sign shows that a puzzle has rules which are not checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Strength {
    /// It has no bearing on the verdict: it is prose that names only checked rules, or is ignored.
    #[default]
    None,
    /// There may be such rules, which matter only if the others leave several solutions.
    Weak,
    /// There are such rules, so only a broken rule gives a verdict.
    Strong,
}

impl Strength {
    /// Its name under the key `sign` of a saved puzzle.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Weak => "weak",
            Self::Strong => "strong",
        }
    }

    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        [Self::None, Self::Weak, Self::Strong].into_iter().find(|it| it.name().as_bytes() == name)
    }
}

/// The signs of rules that are not checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unchecked {
    pub labels: Vec<String>,
    /// That of the strongest.
    pub strength: Strength,
    /// The variant that would apply the rule which it names.
    pub variant: Option<Variant>,
}

impl Unchecked {
    fn quoted(&self) -> String {
        /// A message is one line, and an object may have any number of keys.
        const LISTED: usize = 8;
        let labels: Vec<_> = self.labels.iter().take(LISTED).map(quote).collect();
        labels.join(", ") + if self.labels.len() > LISTED { ", …" } else { "" }
    }

    /// Why there is no verdict at `pos`.
    pub fn fault(&self, pos: Pos) -> Fault {
        let several =
            if self.strength == Strength::Weak { "it has several solutions, and " } else { "" };
        let message = format!(
            "no verdict: {several}there may be rules behind {}, which are not checked",
            self.quoted()
        );
        let ignore = Hint::option("ignore-unchecked");
        Fault::unsettled(pos, message).with_hint(match self.variant {
            Some(variant) => Hint::variant(variant)
                .or(ignore)
                .after("to apply that rule to every board, or for a verdict on the others"),
            None => ignore.after("for a verdict on the other rules"),
        })
    }
}

/// The board in a reply, under its puzzle's rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The board, with a blank for each symbol out of range.
    pub written: Written,
    /// Where in the reply it was.
    pub found: Found,
    /// Whether there were symbols out of range, which make it no answer.
    pub has_strays: bool,
}

impl From<Written> for Answer {
    fn from(written: Written) -> Self {
        Self { written, found: Found::Field, has_strays: false }
    }
}

/// A board under a column or a key that has no role.
#[derive(Clone, Debug)]
pub(crate) struct Other {
    /// The column or the key, as a message names it.
    pub name: Box<str>,
    pub board: Written,
}

impl From<Written> for Content {
    fn from(puzzle: Written) -> Self {
        Self { puzzle, solution: None, answer: None, others: Box::default(), supplement: None }
    }
}

impl Content {
    /// Puts every board of the puzzle's side under other `rules` for that side.
    pub fn set_rules(&mut self, rules: &Rules) {
        let entries = self.supplement.as_mut().and_then(|supplement| supplement.entries.as_mut());
        let others = self.others.iter_mut().map(|other| &mut other.board);
        let boards = [Some(&mut self.puzzle), self.solution.as_deref_mut(), entries];
        for written in boards.into_iter().flatten().chain(others) {
            if let Ok(board) = Board::new(rules.clone(), written.values()) {
                written.board = board;
            }
        }
    }

    /// Whether the puzzle, its entries, and its answer or else its solution all keep its rules and
    /// its clues.
    pub fn are_valid(&self) -> bool {
        let entries = self.supplement.as_ref().and_then(|supplement| supplement.entries.as_ref());
        let filled =
            self.answer.as_ref().map(|answer| &answer.written).or(self.solution.as_deref());
        let is_valid = |board: &Written| board.status_for(&self.puzzle) != Status::Invalid;
        self.puzzle.is_valid() && entries.into_iter().chain(filled).all(is_valid)
    }

    /// Why there is no verdict, if the puzzle has a sign of other rules that is at least `this`
    /// strong. A board that breaks a checked rule is wrong whatever those are.
    pub fn unchecked_rules(&self, this: Strength) -> Option<Fault> {
        let unchecked = &self.supplement.as_ref()?.unchecked;
        (unchecked.strength >= this && self.are_valid())
            .then(|| unchecked.fault(self.puzzle.places.of(0)))
    }

    /// Whether a right solution is stored, with which an answer can be compared whatever the rules are.
    pub fn has_right_solution(&self) -> bool {
        self.solution.as_ref().is_some_and(|it| it.status_for(&self.puzzle) == Status::Solved)
    }

    /// The puzzle, for a caller that looks at nothing else.
    ///
    /// # Errors
    /// If anything else in the record is wrong, or keeps it from a verdict.
    pub fn into_puzzle(mut self) -> Result<Written, Fault> {
        let entries = self.supplement.as_mut().and_then(|supplement| supplement.entries.take());
        let boards = [("`grid`", entries), ("`solution`", self.solution.take().map(|it| *it))];
        let boards = boards.into_iter().filter(|_| self.puzzle.is_valid());
        let others =
            boards.filter_map(|(name, board)| Some(Other { name: name.into(), board: board? }));
        let beside = Self { others: others.collect(), ..self.puzzle.clone().into() };
        let doubt = self.doubt().or_else(|| Some(beside.doubt()?.with_hint(None)));
        doubt.or_else(|| self.unchecked_rules(Strength::Strong)).map_or(Ok(self.puzzle), Err)
    }

    /// Why the record's verdict cannot stand for all its boards, if one of the others is wrong.
    pub fn doubt(&self) -> Option<Fault> {
        self.others.iter().find_map(|Other { name, board }| {
            // With no solution stored, a full board may be one under a name that is not known.
            let may_solve = self.solution.is_none()
                && board.size() == self.puzzle.size()
                && !board.values().contains(&0);
            let changed = may_solve.then(|| board.changed_clues(&self.puzzle));
            let violation = board.violations().chain(changed.into_iter().flatten()).next()?;
            let sentence = violation.describe(|value| board.symbol(value));
            let message = format!("{name} holds another board, in which {sentence}");
            let hint = Hint::option("puzzle-column").or(Hint::option("solution-column"));
            let hint = hint.after("to say which columns are meant");
            Some(Fault::unsettled(board.places.of(0), message).with_hint(hint))
        })
    }
}

impl Record {
    /// The one record of no file.
    pub(crate) fn alone(body: Body) -> Self {
        Self { index: 1, lines_before: 0, medium: Medium::Text, labels: None, body }
    }

    #[inline]
    pub(crate) fn content(&self) -> Option<&Content> {
        if let Body::Boards(content) = &self.body { Some(content) } else { None }
    }

    /// The record's number within its input, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Where the record's first cell is.
    pub fn place(&self) -> Place {
        self.locate(match &self.body {
            Body::Boards(content) => content.puzzle.places.of(0),
            Body::Reply(reply) => reply.pos,
            Body::Malformed(Malformed(fault, _)) => fault.start,
        })
    }

    /// The board, which is the puzzle if a solution comes with it.
    ///
    /// # Errors
    /// If the record is malformed, or is [a reply alone](Record::is_reply).
    #[inline]
    pub fn puzzle(&self) -> Result<&Written, &Malformed> {
        static ELSEWHERE: LazyLock<Malformed> = LazyLock::new(|| {
            Malformed(Fault::new(Pos::START, "this reply's puzzle is elsewhere"), None)
        });
        match &self.body {
            Body::Boards(content) => Ok(&content.puzzle),
            Body::Reply(_) => Err(&ELSEWHERE),
            Body::Malformed(cause) => Err(cause),
        }
    }

    /// Whether this is a reply that waits for its puzzle. See [`Record::answered_by`].
    pub fn is_reply(&self) -> bool {
        matches!(self.body, Body::Reply(_))
    }

    /// The stored solution, which has the puzzle's side and rules.
    #[inline]
    pub fn solution(&self) -> Option<&Written> {
        self.content()?.solution.as_deref()
    }

    /// Whether that keeps every clue and every rule that is checked.
    pub fn has_right_solution(&self) -> bool {
        self.content().is_some_and(Content::has_right_solution)
    }

    /// The clues together with the values that a solver has entered, if there are any of those.
    #[inline]
    pub fn entries(&self) -> Option<&Written> {
        self.supplement()?.entries.as_ref()
    }

    /// The keys and the words that are signs of rules which are not checked.
    ///
    /// One that plainly is a rule also ends the reading with an error, unless a checked rule is
    /// broken or the options [ignore them](crate::Options::ignore_unchecked).
    pub fn unchecked(&self) -> &[String] {
        self.supplement().map_or(&[], |supplement| &supplement.unchecked.labels)
    }

    /// Those signs in a few words that are safe to print, if there are any.
    pub fn unchecked_in_words(&self) -> Option<String> {
        self.supplement()
            .filter(|it| !it.unchecked.labels.is_empty())
            .map(|it| it.unchecked.quoted())
    }

    /// Whether it has such signs, or is a link, which may have had some.
    #[inline]
    pub fn lists_unchecked(&self) -> bool {
        self.supplement().is_some()
    }

    #[inline]
    fn supplement(&self) -> Option<&Supplement> {
        self.content()?.supplement.as_deref()
    }

    /// Why there is no verdict, if rules that are not checked could overturn it. They cannot if a
    /// board of the record breaks a checked one. A weak sign, such as rules in prose that name none,
    /// counts only if the puzzle `may_have_several` solutions, and that matters to the caller.
    #[inline]
    pub fn unchecked_rules(&self, may_have_several: impl FnOnce(&Board) -> bool) -> Option<Error> {
        let (strength, content) = (self.supplement()?.unchecked.strength, self.content()?);
        let fault = content.unchecked_rules(Strength::Weak)?;
        (strength == Strength::Strong || may_have_several(&content.puzzle))
            .then(|| Error::at(self.place(), fault.message).with_hint(fault.hint.map(|hint| *hint)))
    }

    /// Whether a sign plainly shows a rule that is not checked, and the options do not ignore it.
    pub fn has_unchecked_rule(&self) -> bool {
        self.supplement().is_some_and(|it| it.unchecked.strength == Strength::Strong)
    }

    /// The board in the record's answer, if [answers](crate::Options::answers) are being read
    /// and there is one. It has the puzzle's side and rules.
    pub fn answer(&self) -> Option<&Written> {
        self.found_answer().filter(|answer| !answer.has_strays).map(|answer| &answer.written)
    }

    /// As [`Record::answer`], with where it was, and even if some of its symbols are out of range.
    pub fn found_answer(&self) -> Option<&Answer> {
        self.content()?.answer.as_deref()
    }

    /// What the record has in the first of the [group columns](crate::Options::group_columns).
    pub fn group(&self) -> Option<&str> {
        self.groups().first().map(|group| &**group)
    }

    /// What it has in each of them.
    pub fn groups(&self) -> &[Box<str>] {
        self.labels.as_ref().map_or(&[], |labels| &labels.groups)
    }

    /// Its id, if it has one and that [role](crate::Role::Id) is read.
    pub fn id(&self) -> Option<&Id> {
        self.labels.as_ref()?.id.as_ref()
    }

    /// What people would call it: the line above it, its caption, its link's title, or the first of
    /// its fields `title`, `name` and `id`. It is users' text.
    pub fn title(&self) -> Option<&str> {
        self.labels.as_ref()?.title.as_deref()
    }

    /// What its title, or a heading above it, says that it is.
    pub fn part(&self) -> Option<Part> {
        self.labels.as_ref()?.part()
    }

    /// How full its board is, unless it is malformed or brings a solution of its own.
    pub fn fill(&self) -> Option<Fill> {
        let puzzle = &self.content().filter(|content| content.solution.is_none())?.puzzle;
        Some(Fill::of(bytes::count(puzzle.values(), |value| value == 0), puzzle.size()))
    }

    /// Puts its boards under other `rules`, if those are for their side.
    pub fn set_rules(&mut self, rules: &Rules) {
        if let Body::Boards(content) = &mut self.body {
            content.set_rules(rules);
        }
    }

    /// Which of several answers this is. They come one after another, with the same index.
    pub fn sample(&self) -> Option<Sample> {
        self.labels.as_ref()?.sample
    }

    /// Why other records may have its puzzle, if it says so and [ids](crate::Role::Id) are read.
    pub fn repeat(&self) -> Option<&Repeat> {
        self.labels.as_ref()?.repeat.as_ref()
    }

    /// Its fields that have no role, if [those](crate::Role::Unused) are read.
    pub fn other_columns(&self) -> &[Column] {
        self.labels.as_ref().map_or(&[], |labels| &labels.columns)
    }

    /// Where `cell` of one of this record's boards is written.
    pub fn place_of(&self, board: &Written, cell: Cell) -> Place {
        let last = board.size() - 1;
        self.locate(board.places.of(cell.row.min(last) * board.size() + cell.column.min(last)))
    }

    /// Where the damage is, if the record is malformed.
    pub fn place_of_damage(&self) -> Option<Place> {
        self.puzzle().err().map(|Malformed(fault, _)| self.locate(fault.pos))
    }

    /// The boards beside the puzzle and its solution, which are known to be valid.
    pub fn others(&self) -> impl Iterator<Item = &Written> {
        self.content().into_iter().flat_map(|content| &content.others).map(|other| &other.board)
    }

    fn locate(&self, pos: Pos) -> Place {
        Place {
            medium: self.medium.clone(),
            pos: Pos { line: pos.line + self.lines_before, ..pos },
        }
    }
}

impl From<Board> for Record {
    /// A board that was not read from anywhere, and so has no place of its own.
    fn from(board: Board) -> Self {
        Self::alone(Body::Boards(Written::unplaced(board, Pos::START).into()))
    }
}

/// A [`Board`] that remembers how it was written.
#[derive(Clone, Debug)]
pub struct Written {
    pub(crate) board: Board,
    pub(crate) alphabet: Alphabet,
    pub(crate) places: CellPlaces,
}

impl Written {
    /// A `board` in digits, with all its cells at `pos`.
    pub(crate) fn unplaced(board: Board, pos: Pos) -> Self {
        Self { board, alphabet: Alphabet::DIGITS, places: CellPlaces::At(pos) }
    }

    /// How the input writes `value`: `F` for 16, in a file that counts from 0.
    pub fn symbol(&self, value: u8) -> impl fmt::Display + use<> {
        self.alphabet.symbol(value)
    }
}

impl Deref for Written {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

/// Where each cell is.
#[derive(Clone, Debug)]
pub(crate) enum CellPlaces {
    /// Side by side from here.
    Run(Pos),
    At(Pos),
    Each(Box<[Pos]>),
}

impl CellPlaces {
    pub fn of(&self, index: usize) -> Pos {
        match self {
            Self::Run(start) => start.right(index),
            Self::At(pos) => *pos,
            Self::Each(positions) => positions[index],
        }
    }
}

/// Why a record is not a board. It prints the cause, with the input's own text escaped.
#[derive(Clone, Debug)]
pub struct Malformed(pub(crate) Fault, pub(crate) Option<Box<Excerpt>>);

impl Malformed {
    /// What is wrong, without the hint.
    pub fn cause(&self) -> &str {
        &self.0.message
    }

    /// The cause and the hint, with any options in this `style`.
    pub fn worded(&self, style: OptionStyle) -> String {
        advised(self.cause(), self.hint(), style)
    }

    /// The damaged line, if [those are kept](crate::Options::keeps_excerpts).
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.1.as_deref()
    }

    /// The options that would likely make it a board. They are printed after the cause.
    pub fn hint(&self) -> Option<&Hint> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(OptionStyle::Flag))
    }
}

impl std::error::Error for Malformed {}
