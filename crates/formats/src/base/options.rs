//! The settings that override detection.

use std::str::FromStr;
use std::sync::OnceLock;

pub use sudoku_check::Boxes;
use sudoku_check::{Cell, Rules, Variant};

use crate::base::error::Error;
use crate::base::extract::Extract;
use crate::base::format::Format;
use crate::base::limits::{CLASSIC_SIDE, LARGEST_SIDE};
use crate::base::numbering::Numbering;
use crate::base::role::Role;
use crate::base::symbol::{Alphabet, Blank, Symbol, Symbols, region_labels};

/// How to read an input. The default detects everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The format.
    pub format: Option<Format>,
    /// The encoding of text with no byte-order mark. By default, UTF-8.
    pub encoding: Option<TextEncoding>,
    /// The side of the boards.
    pub size: Option<Size>,
    /// The shape of the boxes.
    pub boxes: Option<Boxes>,
    /// The symbols that stand for values.
    pub symbols: Option<Symbols>,
    /// The one symbol that stands for a blank.
    pub blank: Option<Blank>,
    /// The column or key of the puzzle: a name, a dotted path, or a number from 1.
    pub puzzle_column: Option<String>,
    /// The column or key of the stored solution, or `none`.
    pub solution_column: Option<String>,
    /// The parts of each record to read. By default, [`Role::BOARDS`].
    pub roles: Option<&'static [Role]>,
    /// Where the answers are. With this, the roles are [`Role::ANSWERED`] by default.
    pub answers: Option<Answers>,
    /// The column or key of the answer.
    pub answer_column: Option<String>,
    /// Where in a reply its answer may be.
    pub extract: Extract,
    /// The column or key of each record's [id](crate::Record::id).
    pub id_column: Option<String>,
    /// The columns or keys that give each record its [groups](crate::Record::groups).
    pub group_columns: Vec<String>,
    /// Extra rules for every board.
    pub variants: Vec<Variant>,
    /// Jigsaw regions for every board, with one symbol for each cell.
    pub regions: Option<String>,
    /// Killer cages for every board: each a sum and its cells.
    pub cages: Vec<(u32, Vec<Cell>)>,
    /// Whether to give a verdict on the rules that can be checked, though a record has
    /// [signs of others](crate::Record::unchecked).
    pub ignore_unchecked: bool,
    /// The integer that stands for the value 1 in an [`Object`](crate::Object).
    pub first_integer: Option<i64>,
    /// The integer that stands for a blank there.
    pub blank_integer: Option<i64>,
    /// Whether malformed records carry [the line](crate::Malformed::excerpt) that they are on.
    pub keeps_excerpts: bool,
    /// The rules for the first side that is met, which take long to build for some variants.
    pub(crate) first_rules: OnceLock<BuiltRules>,
}

/// Some rules, with the options that they were built from.
#[derive(Clone, Debug)]
pub(crate) struct BuiltRules {
    boxes: Option<Boxes>,
    variants: Vec<Variant>,
    regions: Option<String>,
    cages: Vec<(u32, Vec<Cell>)>,
    rules: Option<Rules>,
}

impl Options {
    /// The side that every board must have, if the options fix one.
    pub fn known_size(&self) -> Option<usize> {
        match (self.size, self.boxes) {
            (Some(Size::Exactly(size)), _) => Some(size),
            (_, Some(Boxes::Shape { rows, columns })) => Some(rows.saturating_mul(columns)),
            _ => self
                .symbols
                .map(Symbols::count)
                .or_else(|| Some(region_labels(self.regions.as_ref()?).len().isqrt())),
        }
    }

    pub(crate) fn has_default_symbols(&self) -> bool {
        self.symbols.is_none() && self.blank.is_none()
    }

    /// Whether this is among the [roles](Options::roles) to read.
    #[inline]
    pub fn wants(&self, role: Role) -> bool {
        let usual = if self.answers.is_some() { Role::ANSWERED } else { Role::BOARDS };
        self.roles.unwrap_or(usual).contains(&role)
    }

    pub(crate) fn wants_all(&self, roles: &[Role]) -> bool {
        roles.iter().all(|&role| self.wants(role))
    }

    /// Whether prompts or replies are wanted, which tools name and nest in their own ways.
    pub(crate) fn wants_talk(&self) -> bool {
        self.wants(Role::Prompt) || self.wants(Role::Answer)
    }

    /// What the integers of an [`Object`](crate::Object) stand for. By default they count from 1
    /// with 0 for a blank, or as the symbols do if those start with a number.
    pub fn numbering(&self) -> Numbering {
        Numbering::new(self.first_integer, self.blank_integer, self.symbols)
    }

    /// Every column that the user has named.
    pub(crate) fn chosen_columns(&self) -> impl Iterator<Item = &str> {
        let solution = self.solution_column.as_ref().filter(|_| !self.skips_solutions());
        let columns = self.puzzle_column.iter().chain(solution).chain(&self.answer_column);
        columns.chain(&self.id_column).chain(&self.group_columns).map(String::as_str)
    }

    /// Whether the user has asked for the puzzles alone.
    pub(crate) fn skips_solutions(&self) -> bool {
        self.solution_column.as_deref() == Some("none")
    }

    /// Whether the user has said which columns are meant, so that the others may hold anything.
    pub(crate) fn excludes_columns(&self) -> bool {
        self.puzzle_column.is_some() || self.answer_column.is_some() || self.skips_solutions()
    }

    /// The alphabet of a record with these `symbols`. `None` if two would fit.
    pub(crate) fn alphabet<'a>(
        &self,
        symbols: impl Iterator<Item = &'a Symbol>,
        size: usize,
    ) -> Option<Alphabet> {
        let given = self.symbols.map(Symbols::alphabet);
        given.or_else(|| Alphabet::detect(symbols, size, self.blank.as_ref()))
    }

    /// The rules that the options give a board of side `size`.
    ///
    /// # Errors
    /// If the boxes, the regions or a variant do not fit that side.
    pub fn rules(&self, size: usize) -> Result<Rules, sudoku_check::Error> {
        self.rules_with(size, self.boxes)
    }

    /// As [`Options::rules`], with these `boxes`.
    pub(crate) fn rules_with(
        &self,
        size: usize,
        boxes: Option<Boxes>,
    ) -> Result<Rules, sudoku_check::Error> {
        let rules = match (&self.regions, boxes) {
            (Some(map), _) => Rules::without_boxes(size)?.with_regions(region_labels(map)),
            (_, Some(boxes)) => boxes.rules(size),
            (_, None) => Rules::classic(size),
        };
        let rules =
            self.variants.iter().try_fold(rules?, |rules, &variant| rules.with_variant(variant));
        if self.cages.is_empty() { rules } else { rules?.with_cages(self.cages.clone()) }
    }

    /// As [`Options::rules`], but quick for the first side that is met.
    #[inline(always)]
    pub(crate) fn cached_rules(&self, size: usize) -> Result<Rules, sudoku_check::Error> {
        match (&self.variants[..], &self.cages[..], &self.regions, self.boxes) {
            ([], [], None, None) if size == CLASSIC_SIDE => Ok(Rules::default()),
            ([], [], None, _) => self.rules(size),
            _ => self.first_rules(size),
        }
    }

    fn first_rules(&self, size: usize) -> Result<Rules, sudoku_check::Error> {
        let built = self.first_rules.get_or_init(|| BuiltRules {
            boxes: self.boxes,
            variants: self.variants.clone(),
            regions: self.regions.clone(),
            cages: self.cages.clone(),
            rules: self.rules(size).ok(),
        });
        // The fields are public, so they may have changed since.
        let is_current = (built.boxes, &built.variants, &built.regions, &built.cages)
            == (self.boxes, &self.variants, &self.regions, &self.cages);
        let rules = built.rules.as_ref().filter(|rules| is_current && rules.size() == size);
        rules.cloned().map_or_else(|| self.rules(size), Ok)
    }

    /// Checks that the options agree with each other. Reading does this too.
    ///
    /// # Errors
    /// If they ask for different sides, or make one symbol both a value and a blank.
    pub fn validate(&self) -> Result<(), Error> {
        let Some(size) = self.known_size() else { return Ok(()) };
        let len = self.regions.as_ref().map(|map| region_labels(map).len());
        if let Some(len) = len.filter(|len| len.isqrt().pow(2) != *len) {
            return Err(Error::new(format!(
                "the regions need one symbol for each cell, and have {len}"
            )));
        }
        self.rules_with(size, Some(Boxes::None)).map_err(|error| Error::new(error.to_string()))?;
        if let Some(Boxes::Shape { rows, columns }) = self.boxes
            && rows.saturating_mul(columns) != size
        {
            return Err(Error::new(format!("{rows}x{columns} boxes do not fit a size of {size}")));
        }
        match self.symbols {
            Some(symbols) if symbols.count() != size => Err(Error::new(format!(
                "the symbols name {} values, but a {size}×{size} board has {size}",
                symbols.count()
            ))),
            Some(symbols) if self.blank.as_ref().is_some_and(|blank| symbols.contains(blank)) => {
                Err(Error::new("the blank is one of the symbols"))
            }
            _ => Ok(()),
        }
    }
}

/// How bytes stand for characters. It parses from a name such as `utf-16le` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextEncoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for TextEncoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).ok_or_else(|| Error::expected("a name such as utf-16le or latin1", name))
    }
}

/// The side of the boards. It parses from a number, or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// Any other side is malformed.
    Exactly(usize),
    /// A list or a column may mix sides.
    Any,
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse() {
            Ok(size @ 1..=LARGEST_SIDE) => Ok(Self::Exactly(size)),
            _ if text == "any" => Ok(Self::Any),
            _ => Err(Error::expected("a side from 1 to 255, or `any`", text)),
        }
    }
}

/// Where the answers to grade are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answers {
    /// In a column or key beside each puzzle. [`Record::answer`](crate::Record::answer) gives them.
    /// A record with several samples comes once for each, with the same index.
    Beside,
}
