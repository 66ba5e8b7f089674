//! From the keys that hold rules to the rules. Saved boards and the file readers both come here.

mod constraint;
pub(crate) mod grid;
pub(crate) mod value;

use alloc::{format, string::String, vec::Vec};
use core::ptr;

use crate::constraint::rule::NEGATIVES;
use crate::{Cell, Constraint, Error, Rule, RuleShape, Rules, UnitKind, Variant};
use constraint::{cells, constraint};
use value::{KeyError, RuleValue, member, one_or_many, whole_number};

/// One more than the cells of the largest board, which shows that a map is too long.
const MOST_LABELS: usize = 255 * 255 + 1;

/// The rules under the keys of a record, gathered before the side of its board is known.
///
/// It reads `variant`, `regions`, `cages` and the keys of f-puzzles from any [`RuleValue`]. The
/// caller finds the keys, and decides what to do about the parts that are reported as `unknown`:
/// each may hold a rule. To load JSON, the feature `serde` does all of that.
///
/// ```
/// use sudoku_check::{Board, RuleKeys, Rules};
///
/// let mut keys = RuleKeys::default();
/// keys.add_variant("Diagonal Sudoku")?;
/// keys.check_complete(false)?;
/// let board = Board::parse_with(keys.apply(Rules::classic(4)?)?, "1... .... .... ...1")?;
/// assert!(!board.is_valid());
/// # Ok::<(), sudoku_check::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleKeys {
    variants: Vec<Variant>,
    is_jigsaw: bool,
    is_killer: bool,
    /// A label for each cell, or texts whose characters are those. `None` is in no region.
    regions: Option<Vec<Option<String>>>,
    cages: Vec<(u32, Vec<Cell>)>,
    pub(crate) constraints: Vec<Constraint>,
}

impl RuleKeys {
    /// Adds what `value` holds under the [key](Rule::from_key) of `rule`. The dotted path of any
    /// part that is not understood is added to `unknown`.
    ///
    /// # Errors
    /// If it does not have the form that f-puzzles gives it.
    pub fn add_rule<'v, V: RuleValue>(
        &mut self,
        rule: Rule,
        value: &'v V,
        unknown: &mut Vec<String>,
    ) -> Result<(), KeyError<'v, V>> {
        let must_be = |what| KeyError::new(value, format!("`{}` must be {what}", rule.key()));
        match rule.shape() {
            _ if value.is_off() => {}
            _ if rule.negated().is_some() => {
                for name in one_or_many(value) {
                    let name = name.to_text().to_ascii_lowercase();
                    match NEGATIVES.iter().find(|(_, negated)| negated.key() == name) {
                        Some(&(negative, _)) => self.constraints.push(Constraint::new(negative)),
                        // Fog hides cells, and changes no solution.
                        None if name == "foglight" => {}
                        None => unknown.push(rule.key().into()),
                    }
                }
            }
            RuleShape::Board if value.is_true() => self.constraints.push(Constraint::new(rule)),
            RuleShape::Board => return Err(must_be("true or false")),
            _ => {
                let objects = value.as_list().ok_or_else(|| must_be("a list"))?;
                for (object, nth) in objects.iter().zip(1_usize..) {
                    let within = |it: KeyError<'v, V>| it.within(format!("`{}` {nth}", rule.key()));
                    self.constraints.extend(constraint(rule, object, unknown).map_err(within)?);
                }
            }
        }
        Ok(())
    }

    /// Adds what stands under `variant`: [names](RuleKeys::add_variant) in a list, or with commas
    /// between them.
    ///
    /// # Errors
    /// If a name is not known.
    pub fn add_variants<'v, V: RuleValue>(&mut self, value: &'v V) -> Result<(), KeyError<'v, V>> {
        for names in one_or_many(value) {
            for name in names.to_text().split(',') {
                self.add_variant(name).map_err(|error| {
                    KeyError::new(names, format!("unknown variant {}: {error}", V::quote(name)))
                })?;
            }
        }
        Ok(())
    }

    /// Adds a [`Variant`] by its name, in which the word "Sudoku" is passed over. `classic` and
    /// `standard` add nothing, and `jigsaw` and `killer` only [insist](RuleKeys::check_complete)
    /// on regions and cages.
    ///
    /// # Errors
    /// If the name is none of those.
    pub fn add_variant(&mut self, name: &str) -> Result<(), Error> {
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
        match &*letters.to_ascii_lowercase().replace("sudoku", "") {
            "classic" | "standard" => {}
            "jigsaw" => self.is_jigsaw = true,
            "killer" => self.is_killer = true,
            name => self.variants.push(name.parse()?),
        }
        Ok(())
    }

    /// Takes what stands under `regions`: a label for each cell in lists of any depth, or strings
    /// with a character for each cell.
    pub fn set_regions<V: RuleValue>(&mut self, map: &V) {
        fn labels<V: RuleValue>(map: &V, found: &mut Vec<Option<String>>) {
            match map.as_list() {
                Some(items) => items.iter().for_each(|item| labels(item, found)),
                None => found.push(Some(map.to_text().trim().into())),
            }
        }
        labels(map, self.regions.insert(Vec::new()));
    }

    /// Adds what stands under `cages`. Any other field of a cage than its `sum` and its `cells` is
    /// added to `unknown`.
    ///
    /// # Errors
    /// If a cage lacks one of those.
    pub fn add_cages<'v, V: RuleValue>(
        &mut self,
        value: &'v V,
        unknown: &mut Vec<String>,
    ) -> Result<(), KeyError<'v, V>> {
        for (cage, nth) in one_or_many(value).iter().zip(1_usize..) {
            let form = r#"{"sum": 15, "cells": ["r1c1", "r1c2"]}"#;
            let misfit = || KeyError::new(cage, format!("cage {nth} is not of the form {form}"));
            let (sum, names) = member(cage, "sum").zip(member(cage, "cells")).ok_or_else(misfit)?;
            self.cages.push(whole_number(sum).ok().zip(cells(names).ok()).ok_or_else(misfit)?);
            for (key, field) in cage.members().into_iter().flatten() {
                if !ptr::eq(field, sum) && !ptr::eq(field, names) {
                    unknown.push(format!("cages.{key}"));
                }
            }
        }
        Ok(())
    }

    /// The variants that were named.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// What stood under the keys of f-puzzles.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Whether there are regions to take the place of the boxes.
    pub fn has_regions(&self) -> bool {
        self.regions.is_some()
    }

    /// Whether there are cages, under `cages` or under `killercage`.
    pub fn has_cages(&self) -> bool {
        !self.cages.is_empty() || self.constraints.iter().any(|it| it.rule() == Rule::KillerCage)
    }

    /// Checks, once all keys are added, that a puzzle has what its name promises. It may
    /// `have_regions_elsewhere`.
    ///
    /// # Errors
    /// For a jigsaw with no regions, or a killer with no cages.
    pub fn check_complete(&self, have_regions_elsewhere: bool) -> Result<(), Error> {
        if self.is_jigsaw && !self.has_regions() && !have_regions_elsewhere {
            return Err(Error::NoRegions);
        }
        if self.is_killer && !self.has_cages() {
            return Err(Error::NoCages);
        }
        Ok(())
    }

    /// `rules` with these added.
    ///
    /// # Errors
    /// If these do not fit the board, or `rules` have other regions.
    pub fn apply(&self, rules: Rules) -> Result<Rules, Error> {
        let rules = self.apply_regions(rules)?;
        let rules = self.variants.iter().copied().try_fold(rules, Rules::with_variant)?;
        rules.with_cages(self.cages.clone())?.with_constraints(self.constraints.clone())
    }

    fn apply_regions(&self, rules: Rules) -> Result<Rules, Error> {
        let Some(labels) = &self.regions else { return Ok(rules) };
        let map: Vec<_> = if labels.len() == rules.cell_count() {
            labels.iter().map(Option::as_deref).collect()
        } else {
            let is_label = |symbol: char| !symbol.is_whitespace();
            let symbols = labels.iter().flatten().flat_map(|text| text.matches(is_label));
            symbols.take(MOST_LABELS).map(Some).collect()
        };
        let jigsaw = rules.clone().with_partial_regions(map)?;
        if jigsaw != rules && rules.units().any(|unit| unit.kind() == UnitKind::Region) {
            return Err(Error::OtherRegions);
        }
        Ok(jigsaw)
    }
}
