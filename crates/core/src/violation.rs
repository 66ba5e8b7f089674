//! Broken rules, and the one loop that finds them.

use core::fmt;

use crate::{Cell, Unit};
#[cfg(feature = "alloc")]
use crate::{Rule, constraint::check::Check, rules::CLASSIC_ONLY};

/// What is wrong, with its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViolationKind {
    /// A value appears more than once in a unit.
    Duplicate {
        /// The repeated value.
        value: u8,
    },
    /// A full cage has another sum, or a partial one already reaches its sum.
    CageSum {
        /// The cage's sum.
        sum: u32,
        /// What its values add up to.
        found: u32,
    },
    /// A solution or an answer holds another value than the puzzle's clue.
    ClueChanged {
        /// The puzzle's value.
        clue: u8,
        /// The value in its place.
        found: u8,
    },
    /// A [constraint](crate::Constraint) is broken: one of its lines, or one pair of cells.
    #[cfg(feature = "alloc")]
    #[non_exhaustive]
    Rule {
        /// The constraint's rule.
        rule: Rule,
        /// Which constraint of that rule it is, from 0, unless the rule is for the whole board.
        index: Option<usize>,
    },
}

impl ViolationKind {
    /// The word for this kind in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Duplicate { .. } => "duplicate",
            Self::CageSum { .. } => "cage_sum",
            Self::ClueChanged { .. } => "clue_changed",
            #[cfg(feature = "alloc")]
            Self::Rule { .. } => "rule",
        }
    }
}

/// One broken rule. It prints as a sentence: `8 appears twice in column 1: r1c1, r4c1`.
#[derive(Clone, Copy)]
pub struct Violation<'a> {
    kind: ViolationKind,
    scope: Scope<'a>,
}

#[derive(Clone, Copy)]
enum Scope<'a> {
    Unit(Unit<'a>, &'a [u8]),
    Cell(Cell),
    #[cfg(feature = "alloc")]
    Check(&'a Check, &'a [u8]),
}

impl<'a> Violation<'a> {
    pub(crate) fn clue_changed(cell: Cell, clue: u8, found: u8) -> Self {
        Self { kind: ViolationKind::ClueChanged { clue, found }, scope: Scope::Cell(cell) }
    }

    /// One for each of `checks` that `values` break.
    #[cfg(feature = "alloc")]
    pub(crate) fn of_checks(checks: &'a [Check], values: &'a [u8]) -> impl Iterator<Item = Self> {
        checks.iter().filter(|check| !CLASSIC_ONLY && check.broken(values).is_some()).map(|check| {
            Self {
                kind: ViolationKind::Rule { rule: check.rule, index: check.index },
                scope: Scope::Check(check, values),
            }
        })
    }

    /// What is wrong.
    pub fn kind(&self) -> ViolationKind {
        self.kind
    }

    /// The unit whose rule is broken. A changed clue has none, and nor has a constraint.
    pub fn unit(&self) -> Option<Unit<'a>> {
        if let Scope::Unit(unit, _) = self.scope { Some(unit) } else { None }
    }

    /// The cells at fault, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let kind = self.kind;
        let (lone, unit) = match self.scope {
            Scope::Cell(cell) => (Some(cell), None),
            Scope::Unit(unit, values) => (None, Some((unit, values))),
            #[cfg(feature = "alloc")]
            Scope::Check(..) => (None, None),
        };
        let in_unit = unit.into_iter().flat_map(move |(unit, values)| {
            let at_fault = move |&index: &usize| match kind {
                ViolationKind::Duplicate { value } => values[index] == value,
                _ => true,
            };
            unit.indices().filter(at_fault).map(move |index| Cell::at(index, unit.size))
        });
        let all = lone.into_iter().chain(in_unit);
        #[cfg(feature = "alloc")]
        let all = all.chain(match self.scope {
            Scope::Check(check, values) if !CLASSIC_ONLY => check.cells_at_fault(values),
            _ => alloc::vec::Vec::new(),
        });
        all
    }

    /// The sentence, with each value written as `symbol` writes it.
    pub fn describe<S: fmt::Display>(&self, symbol: impl Fn(u8) -> S) -> impl fmt::Display {
        Sentence(self, symbol)
    }
}

struct Sentence<'a, F>(&'a Violation<'a>, F);

impl<S: fmt::Display, F: Fn(u8) -> S> fmt::Display for Sentence<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(violation, symbol) = self;
        match violation.kind {
            ViolationKind::Duplicate { value } => match violation.cells().count() {
                2 => write!(f, "{} appears twice", symbol(value))?,
                times => write!(f, "{} appears {times} times", symbol(value))?,
            },
            ViolationKind::CageSum { sum, found } if found == sum => {
                write!(f, "the sum {sum} is reached with cells still blank")?
            }
            ViolationKind::CageSum { sum, found } => {
                write!(f, "the values add up to {found}, not {sum},")?
            }
            ViolationKind::ClueChanged { clue, found } => {
                write!(f, "the clue {} was changed to {}", symbol(clue), symbol(found))?;
            }
            #[cfg(feature = "alloc")]
            ViolationKind::Rule { .. } => {
                if let Scope::Check(check, values) = violation.scope
                    && !CLASSIC_ONLY
                {
                    return check.write(f, values, symbol);
                }
            }
        }
        if let Some(unit) = violation.unit() {
            write!(f, " in {unit}")?;
        }
        for (nth, cell) in violation.cells().enumerate() {
            write!(f, "{} {cell}", if nth == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

impl fmt::Display for Violation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(|value| value).fmt(f)
    }
}

impl fmt::Debug for Violation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Violation({self})")
    }
}

/// The rules that `unit` breaks when cell `i` holds `value_at(i)`, lowest value first,
/// and a wrong sum last.
#[inline]
pub(crate) fn faults<F: Fn(usize) -> u8>(
    unit: Unit<'_>,
    value_at: F,
) -> impl Iterator<Item = ViolationKind> + use<F> {
    let (mut seen, mut repeated) = (ValueSet::default(), ValueSet::default());
    for value in unit.indices().map(&value_at) {
        // `&`, so that the only branch is the rare one.
        if !seen.insert(value) & (value != 0) {
            repeated.insert(value);
        }
    }
    let wrong_sum = unit.sum.and_then(|sum| {
        let found = unit.indices().map(|index| u32::from(value_at(index))).sum();
        let has_blank = !seen.insert(0);
        (if has_blank { found >= sum } else { found != sum })
            .then_some(ViolationKind::CageSum { sum, found })
    });
    repeated.map(|value| ViolationKind::Duplicate { value }).chain(wrong_sum)
}

#[inline]
pub(crate) fn in_unit<'a>(unit: Unit<'a>, values: &'a [u8]) -> impl Iterator<Item = Violation<'a>> {
    let scope = Scope::Unit(unit, values);
    faults(unit, |index| values[index]).map(move |kind| Violation { kind, scope })
}

/// Bit `i` says whether unit `i` of a classic 9×9 board has a duplicate. Searching only those
/// units makes a report several times cheaper.
pub(crate) fn units_with_duplicates(values: &[u8; 81]) -> u32 {
    // Distinct powers of two add up to their OR, and repeated ones to more.
    let (mut sums, mut ors) = ([0_u32; 27], [0_u32; 27]);
    for row in 0..9 {
        for column in 0..9 {
            let bit = 1 << (values[row * 9 + column] % 16) >> 1;
            for unit in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
                (sums[unit], ors[unit]) = (sums[unit] + bit, ors[unit] | bit);
            }
        }
    }
    (0..27).fold(0, |units, unit| units | u32::from(sums[unit] != ors[unit]) << unit)
}

/// One bit for each possible value.
#[derive(Default)]
struct ValueSet([u64; 4]);

impl ValueSet {
    /// Adds `value`, and says whether it was new.
    #[inline]
    fn insert(&mut self, value: u8) -> bool {
        let (word, bit) = (&mut self.0[usize::from(value / 64)], 1 << (value % 64));
        let new = *word & bit == 0;
        *word |= bit;
        new
    }
}

impl Iterator for ValueSet {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let (nth, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let value = nth as u8 * 64 + word.trailing_zeros() as u8;
        *word &= *word - 1;
        Some(value)
    }
}
