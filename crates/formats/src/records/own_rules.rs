//! The rules that a record carries: under keys, in columns, and as the map of a one-line jigsaw.

use bstr::ByteSlice;
use sudoku_check::{Cell, Rules, Variant};

use crate::base::count::side_of;
use crate::base::error::{Fault, quote};
use crate::base::hint::Hint;
use crate::base::limits::{CELLS, CLASSIC_CELLS, CLASSIC_SIDE, SMALLEST_SIDE, TEXT_NESTING};
use crate::base::options::{Boxes, Options};
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::symbol::{Symbol, number, region_labels};
use crate::base::value::{Kind, Value};
use crate::fpuzzles::keys::{Keys, is_meant, rule_under};
use crate::fpuzzles::{link, object};
use crate::records::chat;
use crate::records::log_names::Rank;
use crate::records::names::Spelling;
use crate::records::rule_names::{Key, is_holder, is_kind, is_sentence, rule_named};
use crate::syntax::parser::{embedded, may_be_embedded};

/// A record has a link or two to its puzzle, and each may unpack to megabytes.
const MOST_LINKS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnRules {
    /// Where the first of them is. `None` if there are none.
    pos: Option<Pos>,
    variants: Vec<Variant>,
    boxes: Option<Boxes>,
    regions: Option<Vec<Symbol>>,
    cages: Vec<(u32, Vec<Cell>)>,
    keys: Keys,
    /// The f-puzzles puzzles that stand beside the board, or are linked to there.
    links: Vec<RawBoard>,
    /// One that stands around the record or above it, and may be the puzzle of which it is a solution.
    pub link_around: Option<RawBoard>,
    /// Why a link on the board's line cannot be read.
    pub unread_link: Option<Fault>,
    /// The rules that are named, and not given. Each must be there some other way.
    mentions: Vec<Mention>,
    /// The first reason why the rules cannot be applied.
    fault: Option<Fault>,
}

#[derive(Clone, Debug)]
struct Mention {
    rule: &'static str,
    /// Whether it is the puzzle's kind, and no key with something of its own under it.
    is_kind: bool,
    fault: Fault,
}

/// How far from a record a key is.
#[derive(Clone, Copy)]
struct Depth {
    /// Whether it is the record's own, or in an object such as `metadata`.
    is_own: bool,
    /// How many texts of JSON it is in.
    texts: u8,
}

impl OwnRules {
    pub fn is_empty(&self) -> bool {
        self.pos.is_none()
    }

    /// The boxes, if these rules have a say in them. Regions leave none, and an option overrides a shape.
    pub fn boxes(&self, options: &Options) -> Option<Boxes> {
        let shape = self.boxes.filter(|_| options.boxes.is_none());
        if self.regions.is_some() { Some(Boxes::None) } else { shape }
    }

    pub fn links(&self) -> &[RawBoard] {
        &self.links
    }

    pub fn set_link_around(&mut self, link: RawBoard) {
        self.pos.get_or_insert(link.start);
        self.link_around = Some(link);
    }

    pub fn set_regions(&mut self, map: &[u8], pos: Pos) {
        self.pos.get_or_insert(pos);
        self.regions = Some(region_labels(map));
    }

    /// Adds the rules that `value`, under `name`, holds or is a sign of, at any depth.
    pub fn add(&mut self, name: &[u8], value: &Value) {
        // What has no name of its own may have names in it.
        if let Some(text) = value.as_text().filter(|text| name.is_empty() && !may_be_embedded(text))
        {
            self.add_links(value);
            return self.add_settings(text, value.pos);
        }
        self.add_at(name, value, Depth { is_own: true, texts: 0 });
    }

    /// Adds the rules that a line of text or a link sets, as in `variant=diagonal`.
    pub fn add_settings(&mut self, text: &[u8], pos: Pos) {
        if let Some((_, link)) = link::all(text).find(|(_, link)| !link.is_whole()) {
            self.pos.get_or_insert(pos);
            self.unread_link = link.read(pos, &Options::default()).err();
        }
        for (name, value) in settings(text) {
            match Key::of(name) {
                Key::Symmetry => {}
                Key::Boxes => self.add_boxes(value, pos, false),
                _ if is_kind(name) => self.add_kinds(&Value::pinned(value, pos)),
                _ => {}
            }
        }
    }

    /// Adds the rule that `name` is a sign of, where records stand under it.
    pub fn add_heading(&mut self, name: &[u8], pos: Pos) {
        if let Key::Rule(rule) = Key::of(name) {
            self.mention(rule, true, unchecked(name, pos));
        }
    }

    fn add_at(&mut self, name: &[u8], value: &Value, depth: Depth) {
        if depth.texts < TEXT_NESTING
            && let Some(inner) = embedded(value)
        {
            // What a model writes changes no rule.
            if Rank::of(name).is_some() {
                return;
            }
            return self.add_at(name, &inner, Depth { texts: depth.texts + 1, ..depth });
        }
        if self.add_links(value) || (depth.is_own && self.add_key(name, value)) {
            return;
        }
        let is_listed = |rule| match value.as_text() {
            Some(map) => rule == "region" && side_of(region_labels(map).len()).is_some(),
            None => value.children().next().is_some(),
        };
        let (pos, items) = (value.pos, value.as_list().unwrap_or(std::slice::from_ref(value)));
        match Key::of(name) {
            Key::Symmetry => {}
            _ if value.is_off() => {}
            Key::Variant if depth.is_own => items.iter().for_each(|item| self.add_variants(item)),
            Key::Regions => {
                (self.pos, self.regions) = (self.pos.or(Some(pos)), Some(labels(value)))
            }
            Key::Cages => items.iter().zip(1..).for_each(|(item, nth)| self.add_cage(item, nth)),
            Key::Rule(rule) if value.children().next().is_none() => {
                self.mention(rule, false, unchecked(name, pos))
            }
            Key::Rule(_) => self.refuse(unchecked(name, pos)),
            Key::Listed(rule) if is_listed(rule) => self.refuse(unchecked(name, pos)),
            key => {
                if key == Key::Boxes {
                    let is_own = depth.is_own && name.eq_ignore_ascii_case(b"box");
                    let shapes = items.iter().filter_map(Value::as_text);
                    shapes.for_each(|shape| self.add_boxes(shape, pos, is_own));
                }
                if matches!(key, Key::Variant | Key::Kind) {
                    items.iter().for_each(|item| self.add_kinds(item));
                }
                self.add_within(value, Depth { is_own: depth.is_own && is_holder(name), ..depth });
            }
        }
    }

    /// Adds the f-puzzles puzzles that `value` is or links to, and says if there were any.
    fn add_links(&mut self, value: &Value) -> bool {
        let (pos, options) = (value.pos, &Options::default());
        let boards: Vec<_> = match value.as_text() {
            Some(text) => link::all(text)
                .filter(|(_, link)| link.is_whole())
                .map(|(_, link)| link.read(pos, options))
                .take(MOST_LINKS + 1)
                .collect(),
            None => {
                object::is_puzzle(value).then(|| object::read(value, options)).into_iter().collect()
            }
        };
        let has_links = !boards.is_empty();
        for board in boards {
            self.pos.get_or_insert(pos);
            match board {
                Ok(_) if self.links.len() == MOST_LINKS => {
                    let message = format!("a record has more links than the cap of {MOST_LINKS}");
                    self.refuse(Fault::fatal(pos, message));
                }
                Ok(board) => self.links.push(board),
                Err(fault) => self.refuse(fault),
            }
        }
        has_links
    }

    /// Adds the rules under a key of f-puzzles, and says whether `name` is one.
    fn add_key(&mut self, name: &[u8], value: &Value) -> bool {
        let Some(rule) = rule_under(name).filter(|&rule| !value.is_off() && is_meant(rule, value))
        else {
            return false;
        };
        self.pos.get_or_insert(value.pos);
        let unknown = |keys: &Keys| Some(unchecked(keys.unknown.first()?.as_bytes(), value.pos));
        let fault = self.keys.add(rule, value).err().or_else(|| unknown(&self.keys));
        self.fault = self.fault.take().or(fault);
        true
    }

    fn add_within(&mut self, value: &Value, depth: Depth) {
        match &value.kind {
            _ if self.add_links(value) => {}
            Kind::Object(members) if !chat::is_from_model(value) => {
                members.iter().for_each(|m| self.add_at(&m.name, &m.value, depth))
            }
            Kind::List(items) => {
                items
                    .iter()
                    .for_each(|item| self.add_within(item, Depth { is_own: false, ..depth }));
            }
            _ => {}
        }
    }

    /// Adds the variants that `value` lists. All must be known.
    fn add_variants(&mut self, value: &Value) {
        let Some(names) = value.as_text() else {
            return self.refuse(Fault::new(value.pos, "a variant must be given by name"));
        };
        for name in names.split(|&byte| byte == b',') {
            if let Err(error) = self.add_variant(name, value.pos) {
                self.refuse(Fault::new(
                    value.pos,
                    format!("unknown variant {}: {error}", quote(name)),
                ));
            }
        }
    }

    /// Adds the rules that `value` names, if it names any.
    fn add_kinds(&mut self, value: &Value) {
        let value = value.get("name").unwrap_or(value);
        let names = value.as_text().filter(|text| !is_sentence(text)).unwrap_or_default();
        for name in names.split(|&byte| byte == b',') {
            if let Some(rule) = rule_named(name)
                && self.add_variant(name, value.pos).is_err()
            {
                let message =
                    format!("this record has the rules {}, which are not checked", quote(name));
                self.mention(rule, true, Fault::new(value.pos, message));
            }
        }
    }

    fn add_variant(&mut self, name: &[u8], pos: Pos) -> Result<(), sudoku_check::Error> {
        match &Spelling::of(name).letters.replace("sudoku", "")[..] {
            b"classic" | b"standard" => {}
            b"jigsaw" => self.mention("jigsaw", true, Fault::new(pos, "a jigsaw needs `regions`")),
            b"killer" => self.mention("killer", true, Fault::new(pos, "a killer needs `cages`")),
            letters => {
                self.variants.push(String::from_utf8_lossy(letters).parse()?);
                self.pos.get_or_insert(pos);
            }
        }
        Ok(())
    }

    /// Adds the boxes that `shape` names, if it names any. Only the record's own key can take the
    /// boxes away, which lets more boards pass: another may be about a frame.
    fn add_boxes(&mut self, shape: &[u8], pos: Pos, is_own: bool) {
        let boxes = shape.trim_ascii().to_str().ok().and_then(|shape| shape.parse().ok());
        let counts =
            |boxes: &Boxes| is_own || matches!(boxes, Boxes::Shape { rows: 2.., columns: 2.. });
        let Some(boxes) = boxes.filter(counts) else { return };
        self.pos.get_or_insert(pos);
        if *self.boxes.get_or_insert(boxes) != boxes {
            self.refuse(Fault::new(pos, "this record has two shapes of boxes"));
        }
    }

    fn add_cage(&mut self, value: &Value, nth: usize) {
        let cage = || {
            let Symbol::Number(sum) = value.get("sum")?.cell().symbol else { return None };
            let cells = value.get("cells")?.as_list()?.iter().map(|cell| number(cell.as_text()?));
            Some((sum.try_into().ok()?, cells.collect::<Option<_>>()?))
        };
        self.pos.get_or_insert(value.pos);
        let form = r#"{"sum": 15, "cells": ["r1c1", "r1c2"]}"#;
        match cage() {
            Some(cage) => self.cages.push(cage),
            None => {
                self.refuse(Fault::new(value.pos, format!("cage {nth} is not of the form {form}")))
            }
        }
    }

    fn mention(&mut self, rule: &'static str, is_kind: bool, fault: Fault) {
        self.pos.get_or_insert(fault.pos);
        if self.mentions.iter().all(|mention| (mention.rule, mention.is_kind) != (rule, is_kind)) {
            self.mentions.push(Mention { rule, is_kind, fault });
        }
    }

    fn refuse(&mut self, fault: Fault) {
        self.pos.get_or_insert(fault.pos);
        self.fault.get_or_insert(fault);
    }

    /// Why no board can pass under these rules, if they are damaged or some are not checked.
    pub fn fault(&self, options: &Options) -> Option<Fault> {
        let is_keyed =
            |rule: &str| self.keys.constraints.iter().any(|it| it.rule().key().starts_with(rule));
        let unmet =
            |Mention { rule, is_kind, fault }: &Mention| match (*rule, rule.parse::<Variant>()) {
                _ if *is_kind && is_keyed(rule) => None,
                ("jigsaw" | "irregular", _)
                    if self.regions.is_some() || options.regions.is_some() =>
                {
                    None
                }
                ("killer" | "cage", _) if !self.cages.is_empty() => None,
                (_, Ok(variant))
                    if self.variants.iter().chain(&options.variants).any(|&v| v == variant) =>
                {
                    None
                }
                (_, variant) => Some(fault.clone().with_hint(variant.ok().map(variant_hint))),
            };
        self.fault.clone().or_else(|| self.mentions.iter().find_map(unmet))
    }

    /// As [`OwnRules::fault`], where these rules belong to no record and so cannot be applied.
    pub fn fault_if_loose(&self, options: &Options) -> Option<Fault> {
        let lost = self.variants.iter().find(|variant| !options.variants.contains(variant));
        let message = "this names a variant, which is not applied to the boards around it";
        let fault =
            |&variant| Some(Fault::new(self.pos?, message).with_hint(variant_hint(variant)));
        let keyed = self.keys.constraints.first().map(|first| {
            let key = first.rule().key();
            Fault::new(self.pos.unwrap_or_default(), format!("`{key}` stands beside no board"))
        });
        let boxed = || {
            let Boxes::Shape { rows, columns } = self.boxes(options)? else { return None };
            let hint = Hint::setting("box", format_args!("{rows}x{columns}"));
            let message = "this names boxes, which are not applied to the boards around it";
            let is_usual = Rules::classic(rows * columns) == Rules::with_boxes(rows, columns);
            (!is_usual).then_some(Fault::new(self.pos?, message).with_hint(hint))
        };
        self.fault(options).or_else(|| fault(lost?)).or(keyed).or_else(boxed)
    }

    /// `rules` with these added.
    pub fn apply(&self, rules: Rules, options: &Options) -> Result<Rules, Fault> {
        let fault = |message: String| Fault::new(self.pos.unwrap_or_default(), message);
        let senseless = |error: sudoku_check::Error| fault(error.to_string());
        let jigsaw = match &self.regions {
            Some(map) => rules.clone().with_regions(map).map_err(senseless)?,
            None => rules.clone(),
        };
        if options.regions.is_some() && jigsaw != rules {
            return Err(fault("this record's regions differ from --regions".into()));
        }
        let rules =
            self.variants.iter().try_fold(jigsaw, |rules, &variant| rules.with_variant(variant));
        rules
            .and_then(|rules| rules.with_cages(self.cages.clone()))
            .and_then(|rules| rules.with_constraints(self.keys.constraints.iter().cloned()))
            .map_err(senseless)
    }
}

/// The parts of `text` that give a kind or boxes: each name, and its value.
#[inline]
fn settings(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let ends = |byte: &u8| b"&?,;\t|{(".contains(byte);
    memchr::memchr2_iter(b':', b'=', text)
        .filter_map(move |sign| {
            let before =
                text[..sign].trim_end_with(|symbol| matches!(symbol, ' ' | '"' | '\'' | '*'));
            (is_kind(before) || matches!(before, [.., b'b' | b'B', b'o', b'x']))
                .then(|| (before.rsplit(ends).next(), text[sign + 1..].split(ends).next()))
        })
        .filter_map(|(name, value)| name.zip(value))
}

fn variant_hint(variant: Variant) -> Hint {
    Hint::setting("variant", variant.name()).after("if they apply to every board")
}

fn unchecked(name: &[u8], pos: Pos) -> Fault {
    Fault::new(pos, format!("this record has rules under {}, which are not checked", quote(name)))
}

fn labels(value: &Value) -> Vec<Symbol> {
    match &value.kind {
        Kind::Text { text, .. } => region_labels(text),
        Kind::List(items) => items.iter().flat_map(labels).take(CELLS + 1).collect(),
        _ => vec![value.cell().symbol],
    }
}

/// Whether `text` is a map of regions for a board of `cells` cells, rather than a solution.
pub(crate) fn is_region_map(text: &[u8], cells: usize, options: &Options) -> bool {
    text.len() == cells
        && (SMALLEST_SIDE * SMALLEST_SIDE..=CLASSIC_CELLS).contains(&cells)
        && options.symbols.is_none()
        && text.iter().all(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte))
}

/// The cells and the regions of a 9×9 jigsaw that has nothing between them.
pub(crate) fn split_jigsaw(text: &[u8]) -> Option<(&[u8], &[u8])> {
    /// Nine regions in one piece each have at least 72 such pairs. A solution has none.
    const FEWEST_JOINS: usize = 54;
    let (cells, map) =
        text.split_at_checked(CLASSIC_CELLS).filter(|(_, map)| map.len() == CLASSIC_CELLS)?;
    let joins = |step: usize| map.iter().zip(&map[step..]).filter(|(a, b)| a == b).count();
    // A second puzzle, whose line end was lost, has many equal neighbours too: its blanks.
    let is_even =
        |label: &u8| map.iter().filter(|&other| other == label).count() < 2 * CLASSIC_SIDE;
    let is_map = map.iter().all(|label| label.is_ascii_alphanumeric() && is_even(label));
    (is_map && joins(1) + joins(CLASSIC_SIDE) >= FEWEST_JOINS).then_some((cells, map))
}
