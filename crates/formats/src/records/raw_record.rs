//! What every layout yields, and the one place where it becomes boards under their rules.

use sudoku_check::Rules;

use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::labels::Labels;
use crate::base::options::{Boxes, Options};
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::record::{Content, Other, Supplement};
use crate::base::role::Role;
use crate::base::symbol::{Alphabet, Symbol};
use crate::base::value::Value;
use crate::records::imported;
use crate::records::own_rules::OwnRules;

#[derive(Clone, Debug)]
pub(crate) struct RawRecord<'a> {
    pub puzzle: RawBoard,
    pub solution: Option<RawBoard>,
    /// A solver's values, with the clues or without.
    pub entries: Option<Box<RawBoard>>,
    /// `None` unless the record has a place for an answer.
    pub answer: Option<RawAnswer<'a>>,
    pub others: Vec<RawOther>,
    pub rules: Option<Box<OwnRules>>,
    pub labels: Option<Box<Labels>>,
    /// The alphabet of the list that this is in, where that is not the default.
    pub alphabet: Option<Alphabet>,
}

#[derive(Clone, Debug)]
pub(crate) enum RawAnswer<'a> {
    /// A reply, in which the board has yet to be found.
    Unread(&'a Value<'a>),
    Board(Box<Result<RawBoard, Fault>>),
}

/// A board in a field that has no role.
#[derive(Clone, Debug)]
pub(crate) struct RawOther {
    /// The field, as a message names it.
    pub name: Box<str>,
    pub board: RawBoard,
}

impl From<RawBoard> for RawRecord<'_> {
    fn from(puzzle: RawBoard) -> Self {
        let others = Vec::new();
        Self {
            puzzle,
            solution: None,
            entries: None,
            answer: None,
            others,
            rules: None,
            labels: None,
            alphabet: None,
        }
    }
}

impl RawRecord<'_> {
    /// Reads all but the answer.
    pub fn read(self, options: &Options) -> Result<Content, Fault> {
        let links: Vec<_> = self.links().cloned().collect();
        let mut signs = self.rules.as_ref().map(|own| own.signs.clone()).unwrap_or_default();
        if links.is_empty() && signs.is_empty() {
            return self.read_boards(options);
        }
        let is_imported = self.puzzle.as_imported().is_some();
        let mut content = imported::complete(
            self.read_boards(options)?,
            &links,
            is_imported,
            &mut signs,
            options,
        )?;
        if let Some((_, unchecked)) = signs.unchecked(content.puzzle.rules(), options) {
            content.supplement.get_or_insert_default().unchecked = unchecked;
        }
        Ok(content)
    }

    /// Its boards that bring their own rules.
    fn links(&self) -> impl Iterator<Item = &RawBoard> {
        let has_full_board = || {
            let mut boards = [&self.puzzle].into_iter().chain(&self.solution);
            self.puzzle.as_imported().is_none() && boards.any(|board| board.blanks() == 0)
        };
        let beside = self.rules.iter().flat_map(move |rules| {
            rules.links().iter().chain(rules.link_around.as_ref().filter(|_| has_full_board()))
        });
        let boards = [&self.puzzle].into_iter().chain(&self.solution).chain(beside);
        boards.filter(|board| board.as_imported().is_some())
    }

    fn read_boards(self, options: &Options) -> Result<Content, Fault> {
        let (start, rules, alphabet) =
            (self.puzzle.start, self.rules(options)?, self.alphabet(options)?);
        self.puzzle.refuse_other_forms(options)?;
        let solution =
            self.solution.map(|solution| solution.read(rules.clone(), alphabet, options));
        let puzzle = self.puzzle.read(rules, alphabet, options)?;
        let other = |RawOther { name, board }| {
            let read = if board.size == puzzle.size() {
                let alphabet = options
                    .alphabet(board.symbols(), board.size)
                    .filter(|own| own.first == alphabet.first)
                    .unwrap_or(alphabet);
                board.read(puzzle.rules().clone(), alphabet, options)
            } else {
                RawRecord::from(board).read(&Options::default()).map(|content| content.puzzle)
            };
            let board = read.map_err(|fault| in_other(fault, &name, start))?;
            Ok(Other { name, board })
        };
        let others = self.others.into_iter().map(other).collect::<Result<_, _>>()?;
        let solution = stored(solution, start, options)?.map(Box::new);
        let supplement = match self.entries {
            Some(entries) => {
                let entries = entries.read(puzzle.rules().clone(), alphabet, options);
                let entries =
                    entries.map_err(|fault| fault.within("the entries").in_record_at(start))?;
                Some(Box::new(Supplement::with_entries(entries, &puzzle)))
            }
            None => None,
        };
        Ok(Content { puzzle, solution, answer: None, others, supplement })
    }

    fn rules(&self, options: &Options) -> Result<Rules, Fault> {
        let RawBoard { size, start, .. } = self.puzzle;
        // f-puzzles gives a prime side no boxes.
        let is_latin = self.links().next().is_some() && Rules::classic(size).is_err();
        let own_boxes = self.rules.as_ref().and_then(|own| own.boxes(size, options));
        let rules = match own_boxes.or(is_latin.then_some(Boxes::None)) {
            // These take their rules from their puzzles.
            _ if !options.wants(Role::Puzzle) => Rules::without_boxes(size),
            Some(Boxes::Shape { rows, columns }) if rows * columns != size => {
                let message =
                    format!("this record's {rows}×{columns} boxes do not fit a side of {size}");
                return Err(Fault::new(start, message));
            }
            None => options.cached_rules(size),
            boxes => options.rules_with(size, boxes),
        };
        let rules = rules.map_err(|error| {
            // Damage can leave any side, and no option would mend it.
            if let Some(junk) = self.puzzle.symbols().find(|symbol| symbol.is_junk()) {
                return Fault::new(
                    start,
                    format!("{} is neither a value nor a blank", junk.quoted()),
                );
            }
            let lacks_boxes = matches!(error, sudoku_check::Error::NoBoxes { .. });
            let hint = Hint::setting("box", "none").or(Hint::option("regions"));
            Fault::unsettled(start, error.to_string()).with_hint(lacks_boxes.then_some(hint))
        })?;
        let Some(own) = &self.rules else { return Ok(rules) };
        own.apply(rules).map_err(|fault| fault.in_record_at(start))
    }

    fn alphabet(&self, options: &Options) -> Result<Alphabet, Fault> {
        let RawBoard { size, start, .. } = self.puzzle;
        let filled = self.solution.iter().chain(self.entries.as_deref());
        let symbols = self.puzzle.symbols().chain(filled.flat_map(RawBoard::symbols));
        self.alphabet.or_else(|| options.alphabet(symbols, size)).ok_or_else(|| {
            let letters = self.puzzle.symbols().any(Symbol::is_letter);
            let [from_zero, from_one] = [0, 1].map(|first| {
                let last = Alphabet { first, letters }.symbol(size as u8);
                Hint::setting("symbols", format_args!("{first}-{last}"))
            });
            Fault::unsettled(start, "0 could be a value or a blank")
                .with_hint(from_zero.or(from_one))
        })
    }
}

/// A stored solution. If it is no board, that spoils the record at `start`, unless it is
/// only a reference.
pub(super) fn stored<T>(
    solution: Option<Result<T, Fault>>,
    start: Pos,
    options: &Options,
) -> Result<Option<T>, Fault> {
    match solution.transpose() {
        Err(_) if options.wants(Role::Reference) => Ok(None),
        // Mixing sizes would not help: a solution has the size of its puzzle.
        Err(fault) => Err(fault.within("the solution").in_record_at(start).with_hint(None)),
        found => found,
    }
}

/// `fault`, which is in a field that has no role, of the record at `start`.
pub(super) fn in_other(fault: Fault, name: &str, start: Pos) -> Fault {
    let hint = Hint::option("puzzle-column").after("to leave out the other columns");
    fault.within(name).in_record_at(start).with_hint(hint)
}
