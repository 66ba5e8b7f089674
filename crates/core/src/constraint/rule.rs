//! The table of rules. One that the [forms](super::form) can express is one entry here: its key
//! in files and saved boards, its name as a sign, the check, its sentences and the search follow.

use alloc::{vec, vec::Vec};

use super::form::Form::{self, *};
use super::form::{Groups, Measure::*, Relation::*, View};
use super::placed::{PlacedConstraint, chain};
use super::shape::RuleShape::{self, *};
use crate::sort::distinct;

/// What each part of a constraint demands. A part, such as a line, is broken once at most.
type Demands = Vec<Vec<Form>>;

/// A rule that can have any number of numbers.
const MANY: usize = usize::MAX;

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident($key:literal, $noun:literal, $shape:expr, $numbers:expr)
        $(=> |$placed:ident| $parts:expr)?;)*) => {
        /// A rule of variant Sudoku, as f-puzzles has it. A [`Constraint`](crate::Constraint)
        /// places it on a board.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[$doc])* $name,)*
        }

        impl Rule {
            /// Every rule. Later releases may add more.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its key in f-puzzles JSON, which names it in our JSON too.
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key,)* }
            }

            /// What a constraint of this rule is placed on.
            pub fn shape(self) -> RuleShape {
                match self { $(Self::$name => $shape,)* }
            }

            /// Its name in a sentence.
            pub(super) fn noun(self) -> &'static str {
                match self { $(Self::$name => $noun,)* }
            }

            pub(crate) fn most_numbers(self) -> usize {
                match self { $(Self::$name => $numbers,)* }
            }

            /// The rules with no entry here are units.
            ///
            /// # Errors
            /// With what the constraint needs, and lacks.
            pub(super) fn lower(
                self,
                placed: &PlacedConstraint<Self>,
            ) -> Result<Demands, &'static str> {
                $($(if self == Self::$name {
                    let $placed = placed;
                    return Ok($parts);
                })?)*
                Ok(Demands::new())
            }
        }
    };
}

rules! {
    /// No value repeats on the diagonal from the top left.
    FallingDiagonal("diagonal-", "diagonal", Board, 0);
    /// No value repeats on the diagonal from the bottom left.
    RisingDiagonal("diagonal+", "diagonal", Board, 0);
    /// Cells a knight's move apart differ.
    AntiKnight("antiknight", "the anti-knight rule", Board, 0);
    /// Cells a king's move apart differ.
    AntiKing("antiking", "the anti-king rule", Board, 0);
    /// The cells differ, and add up to the number if there is one. These cages may overlap.
    KillerCage("killercage", "cage", Cells, 1);
    /// The cells that have the same place in their boxes or regions differ.
    DisjointGroups("disjointgroups", "the rule of disjoint groups", Board, 0) => |it| {
        let group = |place| it.regions().iter().filter_map(move |region| region.get(place));
        let group = |place: usize| vec![Apart { cells: group(place).copied().collect(), gap: 1 }];
        (0..it.size).map(group).collect()
    };
    /// Side neighbours do not differ by 1, unless a dot of either kind joins them.
    Nonconsecutive("nonconsecutive", "the nonconsecutive rule", Board, 0)
        => |it| it.unmarked_pairs(&DOTS, &[Lacks(Difference, 1)]);
    /// Side neighbours with no X or V add up to neither 5 nor 10.
    NegativeXv("negative", "the negative XV rule", Board, 0)
        => |it| it.unmarked_pairs(&[Rule::Xv], &[Lacks(Sum, 5), Lacks(Sum, 10)]);
    /// Side neighbours with no dot have none of the ratios that the dots use, or 2 with no dots.
    NegativeRatio("negative", "the negative ratio rule", Board, 0) => |it| {
        let ratios = it.numbers_in_use(Rule::Ratio, 2).map(|ratio| Lacks(Ratio, ratio));
        it.unmarked_pairs(&DOTS, &Vec::from_iter(ratios))
    };
    /// The cells differ.
    ExtraRegion("extraregion", "extra region", Cells, 0)
        => |it| whole(Apart { cells: distinct(&it.cells), gap: 1 });
    /// The cell holds one of the numbers.
    GivenPencilMarks("givenPencilMarks", "pencil-marked cell", Cell, MANY)
        => |it| whole(Among { cell: it.cells[0], values: it.values()? });
    /// The cell is odd.
    Odd("odd", "odd cell", Cell, 0) => |it| whole(it.every_second_value(1));
    /// The cell is even.
    Even("even", "even cell", Cell, 0) => |it| whole(it.every_second_value(2));
    /// The cell is below each side neighbour that is not a minimum too.
    Minimum("minimum", "minimum", Cell, 0) => |it| vec![it.to_unmarked_neighbours(Rises)];
    /// The cell is above each side neighbour that is not a maximum too.
    Maximum("maximum", "maximum", Cell, 0) => |it| vec![it.to_unmarked_neighbours(Falls)];
    /// The two cells differ by the number, or by 1.
    Difference("difference", "difference dot", Pair, 1)
        => |it| whole(chain(&it.cells, Has(Difference, it.number().unwrap_or(1))));
    /// One of the two cells is the number times the other, or twice the other.
    Ratio("ratio", "ratio dot", Pair, 1)
        => |it| whole(chain(&it.cells, Has(Ratio, it.number().unwrap_or(2))));
    /// The two cells add up to the number: 10 for an X, and 5 for a V.
    Xv("xv", "XV pair", Pair, 1) => |it| match it.number() {
        Some(sum @ (5 | 10)) => whole(chain(&it.cells, Has(Sum, sum))),
        Some(_) => return Err("an X or a V"),
        None => Demands::new(),
    };
    /// Each number is among the cells, as often as it is listed.
    Quadruple("quadruple", "quadruple", Cells, MANY)
        => |it| whole(Contains { cells: distinct(&it.cells), values: it.values()? });
    /// The cells equal those of the line, one for one.
    Clone("clone", "clone", Copy, 0) => |it| {
        let pairs = it.cells.iter().zip(&it.lines[0]);
        vec![pairs.map(|(&cell, &copy)| chain(&[cell, copy], Equal)).collect()]
    };
    /// Each line, but for its first cell, adds up to the bulb. A bulb of several cells spells a
    /// number.
    Arrow("arrow", "arrow", Bulb, 0) => |it| it.each_line(|line| {
        vec![Spelt { bulb: it.cells.clone(), cells: line[1..].into() }]
    });
    /// The diagonal adds up to the number. Values may repeat.
    LittleKiller("littlekillersum", "little killer", Diagonal, 1)
        => |it| it.if_numbered(|sum| Sums { parts: it.lines.clone(), total: Some(sum) });
    /// The cells between the 1 and the highest value add up to the number.
    Sandwich("sandwichsum", "sandwich", Side, 1) => |it| it.seen(View::Sandwich);
    /// The first X cells add up to the number, X being the first value.
    XSum("xsum", "X-sum", Side, 1) => |it| it.seen(View::XSum);
    /// So many values are higher than all before them.
    Skyscraper("skyscraper", "skyscraper", Side, 1) => |it| it.seen(View::Skyscraper);
    /// Each line rises strictly from its first cell.
    Thermometer("thermometer", "thermometer", Lines, 0)
        => |it| it.each_line(|line| vec![chain(line, Rises)]);
    /// No line ever falls.
    SlowThermometer("slowthermometer", "slow thermometer", Lines, 0)
        => |it| it.each_line(|line| vec![chain(line, NeverFalls)]);
    /// Each line reads the same backwards.
    Palindrome("palindrome", "palindrome", Lines, 0)
        => |it| it.each_line(|line| mirrored(line).map(|two| chain(&two, Equal)).collect());
    /// Steps along each line differ by at least the number, or half the side, rounded up.
    Whispers("whispers", "whisper", Lines, 1) => |it| {
        let least = it.number().unwrap_or(it.size.div_ceil(2) as u32);
        it.each_line(|line| vec![chain(line, DiffersByAtLeast(least))])
    };
    /// Each line has distinct, consecutive values, in any order.
    Renban("renban", "renban", Lines, 0)
        => |it| it.each_line(|line| vec![Run { cells: distinct(line) }]);
    /// No two values on a line are equal or consecutive.
    Nabner("nabner", "nabner", Lines, 0)
        => |it| it.each_line(|line| vec![Apart { cells: distinct(line), gap: 2 }]);
    /// The inner cells of each line lie strictly between its ends.
    BetweenLine("betweenline", "between line", Lines, 0)
        => |it| it.each_line(|line| vec![between(line, 0, false)]);
    /// The ends of each line differ by at least half the side, rounded down, and the inner cells
    /// lie strictly outside them.
    Lockout("lockout", "lockout line", Lines, 0)
        => |it| it.each_line(|line| vec![between(line, it.size / 2, true)]);
    /// Any three cells in a row on a line have a low, a middle and a high value.
    EntropicLine("entropicline", "entropic line", Lines, 0)
        => |it| it.each_line(|line| vec![cycle(line, Groups::Thirds)]);
    /// Any three cells in a row on a line have different remainders modulo 3.
    ModularLine("modularline", "modular line", Lines, 0)
        => |it| it.each_line(|line| vec![cycle(line, Groups::Remainders)]);
    /// Each unbroken run of a line within one box or region has the same sum.
    RegionSumLine("regionsumline", "region sum line", Lines, 0) => |it| {
        it.needs_regions(&it.lines.concat())?;
        it.each_line(|line| vec![equal_sums(it.runs(line))])
    };
    /// The ends of each line add up to the same as its inner cells.
    DoubleArrow("doublearrow", "double arrow", Lines, 0) => |it| it.each_line(|line| {
        let (ends, inner) = ends_and_inner(line);
        vec![equal_sums([ends.into(), inner])]
    });
    /// Cells as far from the middle of a line have one sum, which a middle cell equals.
    ZipperLine("zipperline", "zipper line", Lines, 0) => |it| it.each_line(|line| {
        let middle = (line.len() % 2 == 1).then(|| vec![line[line.len() / 2]]);
        vec![equal_sums(middle.into_iter().chain(mirrored(line).map(Vec::from)))]
    });
    /// A value v in a cell of column c puts c in column v of that row.
    ColumnIndexer("columnindexer", "column indexer", Cells, 0)
        => |it| it.indexing(|cell| it.row_of(cell));
    /// A value v in a cell of row r puts r in row v of that column.
    RowIndexer("rowindexer", "row indexer", Cells, 0)
        => |it| it.indexing(|cell| it.column_of(cell));
    /// A value v at place i of a box or region puts i at its place v.
    BoxIndexer("boxindexer", "box indexer", Cells, 0) => |it| {
        it.needs_regions(&it.cells)?;
        it.indexing(|cell| it.region_of(cell).into())
    };
}

impl Rule {
    /// The rule that stands under `key` beside a puzzle, in any letter case. Several share
    /// `negative`, which gives the first. Pencil marks have none: they stand in their cells.
    pub fn from_key(key: &str) -> Option<Self> {
        let rule = Self::ALL.iter().copied().find(|rule| key.eq_ignore_ascii_case(rule.key()));
        rule.filter(|&rule| rule != Self::GivenPencilMarks)
    }

    /// The rule whose key names this one in the list under `negative`.
    pub(crate) fn negated(self) -> Option<Self> {
        NEGATIVES.iter().find(|(negative, _)| *negative == self).map(|&(_, negated)| negated)
    }
}

/// Each rule under `negative`, with the rule that it forbids where there is no mark.
pub(crate) const NEGATIVES: [(Rule, Rule); 2] =
    [(Rule::NegativeXv, Rule::Xv), (Rule::NegativeRatio, Rule::Ratio)];

/// The marks that lift the negative rules of Kropki.
const DOTS: [Rule; 2] = [Rule::Difference, Rule::Ratio];

fn whole(form: Form) -> Demands {
    vec![vec![form]]
}

fn cycle(line: &[usize], groups: Groups) -> Form {
    Cycle { cells: line.into(), groups }
}

fn between(line: &[usize], gap: usize, is_outside: bool) -> Form {
    let (ends, inner) = ends_and_inner(line);
    Between { ends, gap: gap as u8, inner, is_outside }
}

fn equal_sums(parts: impl IntoIterator<Item = Vec<usize>>) -> Form {
    Sums { parts: parts.into_iter().collect(), total: None }
}

fn ends_and_inner(line: &[usize]) -> ([usize; 2], Vec<usize>) {
    let last = line.len() - 1;
    ([line[0], line[last]], line[1..last].into())
}

fn mirrored(line: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    line.iter().zip(line.iter().rev()).take(line.len() / 2).map(|(&near, &far)| [near, far])
}
