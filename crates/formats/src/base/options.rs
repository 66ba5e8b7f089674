//! The settings that override detection.

use std::str::FromStr;
use std::sync::OnceLock;

use sudoku_check::{Rules, Variant};

use crate::base::error::Error;
use crate::base::extract::Extract;
use crate::base::format::Format;
use crate::base::limits::{CLASSIC_SIDE, LARGEST_SIDE};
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
    /// Where the answers to grade are. By default there are none.
    pub answers: Option<Answers>,
    /// The column or key of the answer.
    pub answer_column: Option<String>,
    /// Where in a reply its answer may be.
    pub extract: Extract,
    /// The column or key that gives each record its [group](crate::Record::group).
    pub group_column: Option<String>,
    /// Extra rules for every board.
    pub variants: Vec<Variant>,
    /// Jigsaw regions for every board, with one symbol for each cell.
    pub regions: Option<String>,
    /// Whether to give a verdict on the rules that can be checked, though an f-puzzles puzzle has
    /// drawings, colours or unknown keys that may hold others.
    pub ignore_unchecked: bool,
    /// The group columns after the first.
    pub(crate) more_group_columns: Vec<String>,
    pub(crate) id_column: Option<String>,
    /// Whether this is one of two inputs that are graded together: the puzzles, or their answers.
    pub(crate) is_apart: bool,
    /// Whether records carry the fields that have no role.
    pub(crate) keeps_columns: bool,
    /// Whether malformed records carry the line that they are on.
    pub(crate) keeps_excerpts: bool,
    /// The rules for the first side that is met, which take long to build for some variants.
    pub(crate) first_rules: OnceLock<BuiltRules>,
}

/// Some rules, with the options that they were built from.
#[derive(Clone, Debug)]
pub(crate) struct BuiltRules {
    boxes: Option<Boxes>,
    variants: Vec<Variant>,
    regions: Option<String>,
    rules: Option<Rules>,
}

impl Options {
    /// The side that every board must have, if the options fix one.
    pub(crate) fn known_size(&self) -> Option<usize> {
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

    pub(crate) fn is_graded(&self) -> bool {
        self.answers.is_some() || self.is_apart
    }

    pub(crate) fn group_columns(&self) -> impl Iterator<Item = &str> {
        self.group_column.iter().chain(&self.more_group_columns).map(String::as_str)
    }

    /// Every column that the user has named.
    pub(crate) fn chosen_columns(&self) -> impl Iterator<Item = &str> {
        let solution = self.solution_column.as_ref().filter(|_| !self.skips_solutions());
        let columns = self.puzzle_column.iter().chain(solution).chain(&self.answer_column);
        columns.chain(&self.id_column).map(String::as_str).chain(self.group_columns())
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
            (_, Some(Boxes::None)) => Rules::without_boxes(size),
            (_, Some(Boxes::Shape { rows, columns })) => Rules::with_boxes(rows, columns),
            (_, None) => Rules::classic(size),
        };
        self.variants.iter().try_fold(rules?, |rules, &variant| rules.with_variant(variant))
    }

    /// As [`Options::rules`], but quick for the first side that is met.
    #[inline(always)]
    pub(crate) fn cached_rules(&self, size: usize) -> Result<Rules, sudoku_check::Error> {
        match (&self.variants[..], &self.regions, self.boxes) {
            ([], None, None) if size == CLASSIC_SIDE => Ok(Rules::default()),
            ([], None, _) => self.rules(size),
            _ => self.first_rules(size),
        }
    }

    fn first_rules(&self, size: usize) -> Result<Rules, sudoku_check::Error> {
        let built = self.first_rules.get_or_init(|| BuiltRules {
            boxes: self.boxes,
            variants: self.variants.clone(),
            regions: self.regions.clone(),
            rules: self.rules(size).ok(),
        });
        // The fields are public, so they may have changed since.
        let is_current = (built.boxes, &built.variants, &built.regions)
            == (self.boxes, &self.variants, &self.regions);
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
                "--regions needs one symbol for each cell, and has {len}"
            )));
        }
        self.rules_with(size, Some(Boxes::None)).map_err(|error| Error::new(error.to_string()))?;
        if let Some(Boxes::Shape { rows, columns }) = self.boxes
            && rows.saturating_mul(columns) != size
        {
            return Err(Error::new(format!("--box {rows}x{columns} does not fit --size {size}")));
        }
        match self.symbols {
            Some(symbols) if symbols.count() != size => Err(Error::new(format!(
                "--symbols names {} values, but a {size}×{size} board has {size}",
                symbols.count()
            ))),
            Some(symbols) if self.blank.as_ref().is_some_and(|blank| symbols.contains(blank)) => {
                Err(Error::new("--blank is one of the --symbols"))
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

/// The shape of the boxes. It parses from `2x3`, or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boxes {
    /// Rectangles, whose area is the side of the board.
    Shape {
        /// The height of a box.
        rows: usize,
        /// The width of a box.
        columns: usize,
    },
    /// Rows and columns alone.
    None,
}

impl FromStr for Boxes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shape = text.split_once(['x', 'X', '×']).map(|(r, c)| (r.parse(), c.parse()));
        match shape {
            Some((Ok(rows), Ok(columns))) if Rules::with_boxes(rows, columns).is_ok() => {
                Ok(Self::Shape { rows, columns })
            }
            _ if text == "none" => Ok(Self::None),
            _ => Err(Error::expected(
                "rows by columns, such as 2x3 (255 cells at most), or `none`",
                text,
            )),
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
    /// In an input of their own, where they take the place of the puzzles.
    Alone,
}
