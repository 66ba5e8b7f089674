//! The plain check of each form. It verifies the search, and so shares no code with it.
//!
//! With blanks, a form is broken only if no way to fill them could satisfy it.

use alloc::{format, vec, vec::Vec};
use core::ops::RangeInclusive;

use super::flaw::{Flaw, Span};
use super::form::{Form, Groups, Relation, View};
use crate::sort::sort_by_key;

impl Form {
    /// How `values`, those of a board of side `size`, break this form, if they do.
    pub fn broken(&self, values: &[u8], size: usize) -> Option<Flaw> {
        let grid = PartialFill { values, size: size as u8 };
        let flaw = match self {
            Self::Among { cell, values } => (!grid.options(*cell).any(|v| values.contains(&v)))
                .then(|| Flaw::new("does not allow", [*cell])),
            Self::Chain { cells, relation } => grid.chain(cells, *relation),
            Self::Cycle { cells, groups } => grid.cycle(cells, *groups),
            Self::Apart { cells, gap } => grid.apart(cells, *gap),
            Self::Run { cells } => grid.apart(cells, 1).or_else(|| grid.spread(cells)),
            Self::Between { ends, gap, inner, is_outside } => {
                grid.between(*ends, *gap, inner, *is_outside)
            }
            Self::Sums { parts, total: None } => grid.equal_sums(parts),
            Self::Sums { parts, total: Some(total) } => {
                parts.iter().find_map(|part| grid.sum_is(part, Span::exactly(*total), &[]))
            }
            Self::Spelt { bulb, cells } => grid.sum_is(cells, grid.spelt(bulb), bulb),
            Self::Contains { cells, values } => grid.contains(cells, values),
            Self::Index { cell, targets, value } => grid.index(*cell, targets, *value),
            Self::Outside { line, view, number } => grid.outside(line, *view, *number),
        };
        // A form that no values could satisfy has no filled cell to blame.
        flaw.map(|flaw| if flaw.cells.is_empty() { Flaw::no_room(self.cells()) } else { flaw })
    }
}

#[derive(Clone, Copy)]
struct PartialFill<'a> {
    values: &'a [u8],
    size: u8,
}

impl PartialFill<'_> {
    fn is_filled(self, cell: usize) -> bool {
        self.values[cell] != 0
    }

    fn filled(self, cells: &[usize]) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| self.is_filled(cell)).collect()
    }

    fn options(self, cell: usize) -> RangeInclusive<u8> {
        match self.values[cell] {
            0 => 1..=self.size,
            value => value..=value,
        }
    }

    fn sum(self, cells: &[usize]) -> Span {
        let span = |&cell| {
            let (least, most) = self.options(cell).into_inner();
            Span { least: least.into(), most: most.into() }
        };
        cells.iter().map(span).fold(Span::exactly(0_u8), |sum, next| sum + next)
    }

    /// Follows the values that each cell can have, given those before it.
    fn chain(self, cells: &[usize], relation: Relation) -> Option<Flaw> {
        let mut reached = self.options(cells[0]).fold(0_u128, |set, value| set | 1 << value);
        for (nth, &cell) in cells.iter().enumerate().skip(1) {
            let before =
                self.options(cells[nth - 1]).filter(move |value| reached >> value & 1 == 1);
            let follows = |&value: &u8| before.clone().any(|last| relation.holds(last, value));
            reached = self.options(cell).filter(follows).fold(0, |set, value| set | 1 << value);
            if reached == 0 {
                let last = cells[..nth].iter().rfind(|&&cell| self.is_filled(cell));
                let pair = [cells[nth - 1], cell];
                return Some(match self.filled(&pair).len() {
                    2 => Flaw::unrelated(relation, pair),
                    _ => Flaw::no_room(self.filled(&[*last.unwrap_or(&pair[0]), cell])),
                });
            }
        }
        None
    }

    /// Two cells are in one group just when they are a multiple of three steps apart.
    fn cycle(self, cells: &[usize], groups: Groups) -> Option<Flaw> {
        let group = |cell: usize| groups.of(self.values[cell], self.size.into());
        let mut latest = [None; 3];
        for (nth, &cell) in cells.iter().enumerate().filter(|(_, cell)| self.is_filled(**cell)) {
            for (phase, &earlier) in latest.iter().enumerate() {
                let is_in_step = phase == nth % 3;
                if let Some(earlier) = earlier
                    && (group(earlier) == group(cell)) != is_in_step
                {
                    let complaint = match (groups, is_in_step) {
                        (Groups::Thirds, true) => "needs the same third of the values in",
                        (Groups::Thirds, false) => "needs different thirds of the values in",
                        (Groups::Remainders, true) => "needs the same remainder modulo 3 in",
                        (Groups::Remainders, false) => "needs different remainders modulo 3 in",
                    };
                    return Some(Flaw::new(complaint, [earlier, cell]));
                }
            }
            latest[nth % 3] = Some(cell);
        }
        None
    }

    fn apart(self, cells: &[usize], gap: u8) -> Option<Flaw> {
        let mut filled = self.filled(cells);
        sort_by_key(&mut filled, |&cell| self.values[cell]);
        let step = |two: &[usize]| self.values[two[1]] - self.values[two[0]];
        if let Some(two) = filled.windows(2).find(|two| step(two) < gap) {
            let complaint = ["repeats a value in", "has consecutive values in"];
            return Some(Flaw::new(complaint[usize::from(step(two) > 0)], two));
        }
        // The most that fit are found by taking each value that is still free, from the lowest.
        let (mut room, mut next) = (0, 1);
        for value in 1..=self.size {
            let is_near = |&cell: &usize| self.values[cell].abs_diff(value) < gap;
            if room + filled.len() < cells.len() && value >= next && !filled.iter().any(is_near) {
                (room, next) = (room + 1, value + gap);
            }
        }
        (room + filled.len() < cells.len()).then(|| Flaw::no_room(filled))
    }

    fn spread(self, cells: &[usize]) -> Option<Flaw> {
        let filled = || cells.iter().copied().filter(|&cell| self.is_filled(cell));
        let low = filled().min_by_key(|&cell| self.values[cell])?;
        let high = filled().max_by_key(|&cell| self.values[cell])?;
        let complaint = || format!("cannot hold {} consecutive values with", cells.len());
        (usize::from(self.values[high] - self.values[low]) >= cells.len())
            .then(|| Flaw::new(complaint(), [low, high]))
    }

    fn between(self, ends: [usize; 2], gap: u8, inner: &[usize], outside: bool) -> Option<Flaw> {
        let fits = |[one, other]: [u8; 2], cell: usize| {
            let (low, high) = (one.min(other), one.max(other));
            let is_placed = |v| if outside { v < low || v > high } else { low < v && v < high };
            self.options(cell).any(is_placed)
        };
        let mut pairs = (self.options(ends[0]))
            .flat_map(|one| self.options(ends[1]).map(move |other| [one, other]));
        let is_wide = |[one, other]: [u8; 2]| one.abs_diff(other) >= gap;
        if pairs.any(|pair| is_wide(pair) && inner.iter().all(|&cell| fits(pair, cell))) {
            return None;
        }
        let pair = ends.map(|end| self.values[end]);
        let stray = self.filled(inner).into_iter().find(|&cell| !fits(pair, cell));
        Some(match stray {
            _ if pair.contains(&0) => Flaw::no_room(self.filled(&[&ends[..], inner].concat())),
            _ if !is_wide(pair) => Flaw::unrelated(Relation::DiffersByAtLeast(gap.into()), ends),
            Some(cell) => {
                let place = if outside { "outside" } else { "between" };
                Flaw::new(
                    format!("needs its inner values {place} its ends, with"),
                    [ends[0], cell, ends[1]],
                )
            }
            None => Flaw::no_room(ends),
        })
    }

    fn equal_sums(self, parts: &[Vec<usize>]) -> Option<Flaw> {
        let low = parts.iter().min_by_key(|part| self.sum(part).most)?;
        let high = parts.iter().max_by_key(|part| self.sum(part).least)?;
        let (less, more) = (self.sum(low), self.sum(high));
        (!less.meets(more)).then(|| {
            let (less, more) = (less.against(more), more.against(less));
            Flaw::new(format!("has unequal sums, {less} and {more}, in"), [&low[..], high].concat())
        })
    }

    /// Whether `cells` can add up to what is `wanted`, which the cells of a `bulb` may have set.
    fn sum_is(self, cells: &[usize], wanted: Span, bulb: &[usize]) -> Option<Flaw> {
        let found = self.sum(cells);
        (!found.meets(wanted)).then(|| miss("a sum of", wanted, found, [bulb, cells].concat()))
    }

    /// The number that the values of `bulb` make, when they are written one after another.
    fn spelt(self, bulb: &[usize]) -> Span {
        let append = |number: u64, value: &u8| {
            number
                .saturating_mul(if *value < 10 { 10 } else { 100 })
                .saturating_add((*value).into())
        };
        let options = || bulb.iter().map(|&cell| self.options(cell));
        Span {
            least: options().fold(0, |number, values| append(number, values.start())),
            most: options().fold(0, |number, values| append(number, values.end())),
        }
    }

    fn contains(self, cells: &[usize], wanted: &[u8]) -> Option<Flaw> {
        let (filled, mut missing) = (self.filled(cells), wanted.to_vec());
        for &cell in &filled {
            let found = missing.iter().position(|&value| value == self.values[cell]);
            found.map(|nth| missing.remove(nth));
        }
        (missing.len() > cells.len() - filled.len()).then(|| {
            let missing: Vec<_> = missing.iter().map(|value| format!("{value}")).collect();
            Flaw::new(format!("has no room for {} in", missing.join(" and ")), cells)
        })
    }

    fn index(self, cell: usize, targets: &[usize], value: u8) -> Option<Flaw> {
        let target = |pointer: u8| targets[usize::from(pointer) - 1];
        if self.options(cell).any(|pointer| self.options(target(pointer)).contains(&value)) {
            return None;
        }
        let pointed = target(self.values[cell].max(1));
        Some(Flaw::pointing(value, [cell, pointed]))
    }

    fn outside(self, line: &[usize], view: View, number: u32) -> Option<Flaw> {
        let (what, ways) = match view {
            View::Sandwich => ("a sum of", self.sandwiches(line)),
            View::XSum => ("a sum of", self.x_sums(line)),
            View::Skyscraper => ("a count of", self.skylines(line)),
        };
        let wanted = Span::exactly(number);
        match ways[..] {
            _ if ways.iter().any(|(found, _)| found.meets(wanted)) => None,
            [(found, cells)] => Some(miss(what, wanted, found, cells.into())),
            _ => Some(Flaw::no_room(self.filled(line))),
        }
    }

    /// The sum between each two places that the 1 and the highest value can have.
    fn sandwiches<'l>(self, line: &'l [usize]) -> Ways<'l> {
        let holds = |nth: usize, value: u8| match self.values[line[nth]] {
            0 => line.iter().all(|&cell| self.values[cell] != value),
            found => found == value,
        };
        let places = |value| (0..line.len()).filter(move |&nth| holds(nth, value));
        let way = |(one, other): (usize, usize)| {
            let cells = &line[one.min(other)..=one.max(other)];
            let filling = cells.get(1..cells.len() - 1)?;
            // A blank in there is neither of the two.
            let blanks = filling.iter().filter(|&&cell| !self.is_filled(cell)).count() as u64;
            let Span { least, most } = self.sum(filling);
            Some((Span { least: least + blanks, most: most - blanks }, cells))
        };
        let pairs = places(1).flat_map(|one| places(self.size).map(move |other| (one, other)));
        pairs.filter_map(way).collect()
    }

    fn x_sums<'l>(self, line: &'l [usize]) -> Ways<'l> {
        let way = |x: u8| (Span::exactly(x) + self.sum(&line[1..x.into()]), &line[..x.into()]);
        self.options(line[0]).map(way).collect()
    }

    /// How many values can be seen, for each height that the tallest so far can have.
    fn skylines<'l>(self, line: &'l [usize]) -> Ways<'l> {
        let mut counts = vec![(0, Span::exactly(0_u8))];
        for &cell in line {
            let reaching = |height: u8| {
                let count = |&(tallest, count): &(u8, Span)| match self.options(cell) {
                    values if tallest == height && *values.start() <= height => Some(count),
                    values if tallest < height && values.contains(&height) => {
                        Some(count + Span::exactly(1_u8))
                    }
                    _ => None,
                };
                Some((height, counts.iter().filter_map(count).reduce(Span::join)?))
            };
            counts = (1..=self.size).filter_map(reaching).collect();
        }
        counts.into_iter().map(|(_, count)| (count, line)).collect()
    }
}

/// The numbers that a line can show, each with the cells that make it.
type Ways<'a> = Vec<(Span, &'a [usize])>;

fn miss(what: &str, wanted: Span, found: Span, cells: Vec<usize>) -> Flaw {
    let (wanted, found) = (wanted.against(found), found.against(wanted));
    Flaw::new(format!("needs {what} {wanted}, not {found}, in"), cells)
}
