//! The rules that a record carries: under keys, in columns, and as the map of a one-line jigsaw.

use bstr::ByteSlice;
use sudoku_check::{KeyError, RuleKeys, Rules, Variant};

use crate::base::count::side_of;
use crate::base::error::{Fault, quote};
use crate::base::hint::Hint;
use crate::base::limits::{CLASSIC_CELLS, CLASSIC_SIDE, SMALLEST_SIDE, TEXT_NESTING};
use crate::base::options::{Boxes, Options};
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::symbol::region_labels;
use crate::base::value::{Kind, Value};
use crate::fpuzzles::keys::{is_meant, located, rule_under};
use crate::fpuzzles::{link, object};
use crate::records::chat;
use crate::records::log_names::Rank;
use crate::records::rule_names::{Key, is_holder, is_kind, is_sentence, rule_named};
use crate::syntax::parser::{embedded, may_be_embedded};

/// A record has a link or two to its puzzle, and each may unpack to megabytes.
const MOST_LINKS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnRules {
    /// Where the first of them is. `None` if there are none.
    pos: Option<Pos>,
    /// Where a variant was last named.
    variant_pos: Pos,
    boxes: Option<Boxes>,
    keys: RuleKeys,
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
struct Nesting {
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
        if self.keys.has_regions() { Some(Boxes::None) } else { shape }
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
        self.keys.set_regions(&Value::pinned(map, pos));
    }

    /// Adds the rules that `value`, under `name`, holds or is a sign of, at any depth.
    pub fn add(&mut self, name: &[u8], value: &Value) {
        // What has no name of its own may have names in it.
        if let Some(text) = value.as_text().filter(|text| name.is_empty() && !may_be_embedded(text))
        {
            self.add_links(value);
            return self.add_settings(text, value.pos);
        }
        self.add_at(name, value, Nesting { is_own: true, texts: 0 });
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

    fn add_at(&mut self, name: &[u8], value: &Value, depth: Nesting) {
        if depth.texts < TEXT_NESTING
            && let Some(inner) = embedded(value)
        {
            // What a model writes changes no rule.
            if Rank::of(name).is_some() {
                return;
            }
            return self.add_at(name, &inner, Nesting { texts: depth.texts + 1, ..depth });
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
            Key::Variant if depth.is_own => {
                let added = self.keys.add_variants(value);
                self.variant_pos = pos;
                self.note(added, pos);
            }
            Key::Regions => {
                self.pos.get_or_insert(pos);
                self.keys.set_regions(value);
            }
            Key::Cages => {
                // Data sets give their cages ids and colours, so other fields are passed over.
                let added = self.keys.add_cages(value, &mut Vec::new());
                self.note(added, items.first().map_or(pos, |cage| cage.pos));
            }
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
                self.add_within(
                    value,
                    Nesting { is_own: depth.is_own && is_holder(name), ..depth },
                );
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
        let mut unknown = Vec::new();
        let added = self.keys.add_rule(rule, value, &mut unknown);
        self.note(added, value.pos);
        if let Some(path) = unknown.first() {
            self.refuse(unchecked(path.as_bytes(), value.pos));
        }
        true
    }

    fn add_within(&mut self, value: &Value, depth: Nesting) {
        match &value.kind {
            _ if self.add_links(value) => {}
            Kind::Object(members) if !chat::is_from_model(value) => {
                members.iter().for_each(|m| self.add_at(&m.name, &m.value, depth))
            }
            Kind::List(items) => {
                items
                    .iter()
                    .for_each(|item| self.add_within(item, Nesting { is_own: false, ..depth }));
            }
            _ => {}
        }
    }

    /// Takes note of how a key at `pos` was `added`. One that says nothing, such as the variant
    /// `classic`, leaves these rules empty.
    fn note(&mut self, added: Result<(), KeyError<Value>>, pos: Pos) {
        if self.keys != RuleKeys::default() {
            self.pos.get_or_insert(pos);
        }
        if let Err(error) = added {
            self.refuse(located(error));
        }
    }

    /// Adds the rules that `value` names, if it names any.
    fn add_kinds(&mut self, value: &Value) {
        let value = value.get("name").unwrap_or(value);
        let names = value.as_text().filter(|text| !is_sentence(text)).unwrap_or_default();
        for name in names.split(|&byte| byte == b',') {
            let Some(rule) = rule_named(name) else { continue };
            if self.keys.add_variant(&name.to_str_lossy()).is_ok() {
                self.pos.get_or_insert(value.pos);
                self.variant_pos = value.pos;
            } else {
                let message =
                    format!("this record has the rules {}, which are not checked", quote(name));
                self.mention(rule, true, Fault::new(value.pos, message));
            }
        }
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
            |rule: &str| self.keys.constraints().iter().any(|it| it.rule().key().starts_with(rule));
        let unmet =
            |Mention { rule, is_kind, fault }: &Mention| match (*rule, rule.parse::<Variant>()) {
                _ if *is_kind && is_keyed(rule) => None,
                ("jigsaw" | "irregular", _)
                    if self.keys.has_regions() || options.regions.is_some() =>
                {
                    None
                }
                ("killer" | "cage", _) if self.keys.has_cages() => None,
                (_, Ok(variant))
                    if self.keys.variants().contains(&variant)
                        || options.variants.contains(&variant) =>
                {
                    None
                }
                (_, variant) => Some(fault.clone().with_hint(variant.ok().map(variant_hint))),
            };
        let incomplete = || {
            let error = self.keys.check_complete(options.regions.is_some()).err()?;
            Some(Fault::new(self.variant_pos, error.to_string()))
        };
        self.fault.clone().or_else(incomplete).or_else(|| self.mentions.iter().find_map(unmet))
    }

    /// As [`OwnRules::fault`], where these rules belong to no record and so cannot be applied.
    pub fn fault_if_loose(&self, options: &Options) -> Option<Fault> {
        let lost = self.keys.variants().iter().find(|variant| !options.variants.contains(variant));
        let message = "this names a variant, which is not applied to the boards around it";
        let fault =
            |&variant| Some(Fault::new(self.pos?, message).with_hint(variant_hint(variant)));
        let keyed = self.keys.constraints().first().map(|first| {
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
    pub fn apply(&self, rules: Rules) -> Result<Rules, Fault> {
        let pos = self.pos.unwrap_or_default();
        self.keys.apply(rules).map_err(|error| Fault::new(pos, error.to_string()))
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
