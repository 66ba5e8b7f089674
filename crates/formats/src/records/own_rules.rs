//! The variant rules that a record carries: JSON keys, table columns, and one-line jigsaws.

use sudoku_check::{Cell, Rules, Variant};

use crate::base::error::{Fault, quote};
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::syntax::parser::Parser;
use crate::syntax::value::{Kind, Value};

/// Rules that are not checked, under the keys that other tools use, less any final `s`.
/// A record with one of them must not pass as classic.
const UNCHECKED: &[&str] = &[
    "antiking",
    "antiknight",
    "arrow",
    "betweenline",
    "cage",
    "constraint",
    "diagonal",
    "diagonal+",
    "disjointgroup",
    "extraregion",
    "inequalitie",
    "jigsaw",
    "killer",
    "killercage",
    "kropki",
    "kropkidot",
    "littlekiller",
    "littlekillersum",
    "nonconsecutive",
    "palindrome",
    "quadruple",
    "renban",
    "sandwich",
    "sandwiche",
    "sandwichsum",
    "thermo",
    "thermometer",
    "visualelement",
    "whisper",
    "windoku",
    "xv",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnRules {
    pub pos: Pos,
    variants: Vec<Variant>,
    pub regions: Option<Vec<Symbol>>,
    cages: Vec<(u32, Vec<Cell>)>,
    /// Whether `variant` names a jigsaw or a killer, whose data must then be there.
    needs_regions: bool,
    needs_cages: bool,
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}

fn is_unchecked(name: &str) -> bool {
    UNCHECKED.contains(&name.strip_suffix('s').unwrap_or(name))
}

/// Whether an object under `name` may have rules among its members.
fn is_holder(name: &str) -> bool {
    matches!(name, "rules" | "metadata" | "meta" | "options" | "settings")
}

/// Whether a key or a column called `name` may hold rules.
pub(crate) fn is_rule_name(name: &str) -> bool {
    let name = plain(name);
    matches!(&*name, "variant" | "variants" | "regions") || is_holder(&name) || is_unchecked(&name)
}

/// Whether `text` is a map of regions for a board of `cells` cells, rather than a solution.
pub(crate) fn is_region_map(text: &str, cells: usize) -> bool {
    text.len() == cells
        && (16..=81).contains(&cells)
        && text.bytes().all(|byte| byte.is_ascii_alphabetic() && byte | 32 != b'x')
}

/// The cells and the regions of a 9×9 jigsaw that has nothing between them.
pub(crate) fn split_jigsaw(text: &str) -> Option<(&str, &str)> {
    let (cells, map) = text.split_at_checked(81).filter(|(_, map)| map.len() == 81)?;
    // Regions are in one piece, so neighbours share symbols. In a solution they never do.
    let bytes = map.as_bytes();
    let joins = |step: usize| bytes.iter().zip(&bytes[step..]).filter(|(a, b)| a == b).count();
    (!map.contains('.') && joins(1) + joins(9) >= 54).then_some((cells, map))
}

impl OwnRules {
    pub fn jigsaw(map: &str, pos: Pos) -> Self {
        Self { pos, regions: Some(symbols(map)), ..Self::default() }
    }

    /// These rules, and those among the `fields` of a record or of a wrapper around records.
    pub fn and<'a>(
        outer: Option<&Self>,
        fields: impl IntoIterator<Item = (&'a str, &'a Value<'a>)>,
    ) -> Result<Option<Self>, Fault> {
        let mut extras = outer.cloned();
        for (name, value) in fields.into_iter().filter(|(name, _)| is_rule_name(name)) {
            // In a table, lists come as the text of their JSON.
            let text = value.as_text().filter(|text| text.starts_with(['[', '{']));
            let parsed = text.and_then(|text| {
                Parser::new(text.as_bytes(), value.pos, None).next_value().ok()?
            });
            let value = parsed.as_ref().unwrap_or(value);
            if is_holder(&plain(name)) {
                if let Kind::Object(members) = &value.kind {
                    let inner: Vec<_> = members
                        .iter()
                        .filter(|(name, _)| !is_holder(&plain(name)))
                        .map(|(name, value)| (&**name, value))
                        .collect();
                    extras = Self::and(extras.as_ref(), inner)?;
                }
            } else if !is_off(value) {
                let extras =
                    extras.get_or_insert_with(|| Self { pos: value.pos, ..Self::default() });
                extras.add(name, value).map_err(|message| Fault::new(value.pos, message))?;
            }
        }
        Ok(extras)
    }

    fn add(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let items = value.as_list().unwrap_or(std::slice::from_ref(value));
        match &*plain(name) {
            "variant" | "variants" => {
                let names = items
                    .iter()
                    .map(|item| item.as_text().ok_or("a variant must be given by name"));
                let names = names.collect::<Result<Vec<_>, _>>()?;
                names
                    .iter()
                    .flat_map(|names| names.split(','))
                    .try_for_each(|name| self.add_variant(name))
            }
            "regions" => {
                self.regions = Some(labels(value));
                Ok(())
            }
            "cages" => {
                let cage = |(nth, item)| {
                    cage(item).ok_or_else(|| {
                    format!(r#"cage {} is not of the form {{"sum": 15, "cells": ["r1c1", "r1c2"]}}"#, nth + 1)
                })
                };
                self.cages
                    .extend(items.iter().enumerate().map(cage).collect::<Result<Vec<_>, _>>()?);
                Ok(())
            }
            _ => Err(format!("this record has rules under {}, which are not checked", quote(name))),
        }
    }

    fn add_variant(&mut self, name: &str) -> Result<(), String> {
        match &*plain(name) {
            "classic" | "standard" => {}
            "jigsaw" => self.needs_regions = true,
            "killer" => self.needs_cages = true,
            _ => self.variants.push(
                name.parse()
                    .map_err(|error| format!("unknown variant {}: {error}", quote(name)))?,
            ),
        }
        Ok(())
    }

    /// `rules` with these added.
    pub fn apply(&self, rules: Rules, has_regions: bool) -> Result<Rules, String> {
        if self.needs_regions && self.regions.is_none() && !has_regions {
            return Err("a jigsaw needs `regions`".into());
        }
        if self.needs_cages && self.cages.is_empty() {
            return Err("a killer needs `cages`".into());
        }
        let jigsaw = match &self.regions {
            Some(map) => rules.clone().with_regions(map).map_err(|error| error.to_string())?,
            None => rules.clone(),
        };
        if has_regions && jigsaw != rules {
            return Err("this record's regions differ from --regions".into());
        }
        let rules =
            self.variants.iter().try_fold(jigsaw, |rules, &variant| rules.with_variant(variant));
        rules
            .and_then(|rules| rules.with_cages(self.cages.clone()))
            .map_err(|error| error.to_string())
    }
}

/// Whether `value` says that a rule is not there.
fn is_off(value: &Value) -> bool {
    let is_false = |symbol| match symbol {
        Symbol::Junk(word) => word.eq_ignore_ascii_case("false"),
        symbol => symbol == Symbol::Number(0),
    };
    value.is_empty() || is_false(value.token().symbol)
}

/// One label for each character of `map`, apart from white space.
pub(crate) fn symbols(map: &str) -> Vec<Symbol> {
    map.chars()
        .filter(|symbol| !symbol.is_whitespace())
        .take(crate::base::limits::CELLS + 1)
        .map(Symbol::of_char)
        .collect()
}

fn labels(value: &Value) -> Vec<Symbol> {
    match &value.kind {
        Kind::Text { text, .. } => symbols(text),
        Kind::List(items) => {
            items.iter().flat_map(labels).take(crate::base::limits::CELLS + 1).collect()
        }
        _ => vec![value.token().symbol],
    }
}

fn cage(value: &Value) -> Option<(u32, Vec<Cell>)> {
    let Kind::Object(members) = &value.kind else { return None };
    let member = |name| {
        members.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let Symbol::Number(sum) = member("sum")?.token().symbol else { return None };
    let cells = member("cells")?.as_list()?.iter().map(|cell| cell.as_text()?.parse().ok());
    Some((sum.try_into().ok()?, cells.collect::<Option<_>>()?))
}
