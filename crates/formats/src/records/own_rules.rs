//! The rules that a record carries: under keys, in columns, and as the map of a one-line jigsaw.

use bstr::ByteSlice;
use sudoku_check::{KeyError, RuleKeys, Rules};

use crate::base::count::side_of;
use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::limits::{CLASSIC_CELLS, CLASSIC_SIDE, SMALLEST_SIDE, TEXT_NESTING};
use crate::base::options::{Boxes, Options};
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::record::{Strength, Unchecked};
use crate::base::symbol::Symbol;
use crate::base::symbol::region_labels;
use crate::base::value::{Kind, Member, Value};
use crate::fpuzzles::keys::{is_meant, located, rule_under};
use crate::fpuzzles::{link, saved};
use crate::records::chat;
use crate::records::log_names::{Rank, is_prompt};
use crate::records::rule_names::{Key, has_name, is_exempt, is_holder};
use crate::records::signs::{Context, Signs};
use crate::syntax::parser::{embedded, may_be_embedded};

/// A record has a link or two to its puzzle, and each may unpack to megabytes.
const MOST_LINKS: usize = 16;

/// The keys under which a saved puzzle lists its unchecked rules, and says how strong that sign is.
pub(super) const UNCHECKED: &[u8] = b"unchecked";
pub(super) const SIGN: &[u8] = b"sign";

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnRules {
    /// Where the first of them is. `None` if there are none.
    pos: Option<Pos>,
    boxes: Option<Boxes>,
    /// A box's rows and columns, each under a key of its own. They count if they fit the board.
    box_sides: [Option<usize>; 2],
    keys: RuleKeys,
    /// The f-puzzles puzzles that stand beside the board, or are linked to there.
    links: Vec<RawBoard>,
    /// One that stands around the record or above it, and may be the puzzle of which it is a solution.
    pub link_around: Option<RawBoard>,
    /// Why a link on the board's line cannot be read.
    pub unread_link: Option<Fault>,
    pub(super) signs: Signs,
    /// The group columns that stand around the record, each under its whole path.
    pub(super) groups: Vec<Member<'static>>,
    /// The first reason why the rules cannot be applied.
    fault: Option<Fault>,
}

/// How far from a record a key is.
#[derive(Clone, Copy)]
struct Nesting {
    /// Whether it is the record's own, or in an object such as `metadata`.
    is_own: bool,
    /// How many texts of JSON it is in.
    texts: u8,
    context: Context,
}

impl OwnRules {
    pub fn is_empty(&self) -> bool {
        self.pos.is_none() && self.signs.is_empty()
    }

    /// The boxes, if these rules have a say in them. Regions leave none, and an option overrides a shape.
    pub fn boxes(&self, size: usize, options: &Options) -> Option<Boxes> {
        let [rows, columns] = self.box_sides;
        let sides = rows.zip(columns).filter(|&(rows, columns)| {
            rows.min(columns) > 1 && rows.checked_mul(columns) == Some(size)
        });
        let shape = self.boxes.or(sides.map(|(rows, columns)| Boxes::Shape { rows, columns }));
        // A jigsaw whose regions are not given breaks no rule by what is in its boxes.
        let has_regions =
            self.keys.has_regions() || (self.signs.replace_boxes() && !options.ignore_unchecked);
        if has_regions { Some(Boxes::None) } else { shape.filter(|_| options.boxes.is_none()) }
    }

    pub fn has_regions(&self) -> bool {
        self.keys.has_regions()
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

    /// Adds the rules and the signs among a record's own `fields`, each with its name. Unless it
    /// `UNPACKS` links and texts of JSON, they are only signs, and no parser is linked into a program.
    pub fn add_fields<'a, const UNPACKS: bool>(
        &mut self,
        fields: impl Iterator<Item = (&'a [u8], &'a Value<'a>)> + Clone,
    ) {
        let sign = fields.clone().find(|(name, _)| *name == SIGN);
        let sign = sign.and_then(|(_, value)| Strength::named(value.as_text()?));
        for (name, value) in fields {
            let labels = value.as_list().filter(|_| name == UNCHECKED).unwrap_or_default();
            for label in labels.iter().filter_map(Value::as_text) {
                self.signs.add(label, value.pos, sign.unwrap_or(Strength::Strong), None);
            }
            // A saved puzzle has any sign in its title among those.
            if labels.iter().any(|label| label.as_text().is_none())
                || (labels.is_empty() && !(sign.is_some() && name == b"title"))
            {
                self.add_field::<UNPACKS>(name, value);
            }
        }
    }

    /// Adds the rules that `value`, under `name`, holds or is a sign of, at any depth.
    pub fn add(&mut self, name: &[u8], value: &Value) {
        self.add_field::<true>(name, value);
    }

    fn add_field<const UNPACKS: bool>(&mut self, name: &[u8], value: &Value) {
        // What has no name of its own may have names in it.
        if let Some(text) =
            value.as_text().filter(|text| UNPACKS && name.is_empty() && !may_be_embedded(text))
        {
            self.add_links::<UNPACKS>(value);
            return self.add_remark(text, value.pos);
        }
        self.add_at::<UNPACKS>(
            name,
            value,
            Nesting { is_own: true, texts: 0, context: Context::Remark },
        );
    }

    /// The signs among these that `rules` do not cover.
    pub fn unchecked(&self, rules: &Rules, options: &Options) -> Option<Unchecked> {
        Some(self.signs.unchecked(rules, options)?.1)
    }

    /// Adds the signs in a line of text, and any boxes that it sets, as in `box=2x3`.
    pub fn add_remark(&mut self, text: &[u8], pos: Pos) {
        if let Some((_, link)) = link::all(text).find(|(_, link)| !link.is_whole()) {
            self.unread_link = link.read(pos, &Options::default()).err();
        }
        let mut is_about_rules = true;
        for (name, value) in settings(text) {
            match Key::of(name) {
                Key::Boxes => {
                    self.add_boxes(value.split_str(",").next().unwrap_or_default(), pos, false)
                }
                Key::Rules | Key::Variant => {
                    self.signs.add_text(name.trim_ascii(), value.trim_ascii(), pos, Context::Rules)
                }
                _ => is_about_rules &= !is_exempt(name),
            }
        }
        if is_about_rules {
            self.add_words(b"", text, pos, Context::Remark);
        }
    }

    /// Adds the signs in `text`, which stands under `name`. The letters of a link are no words.
    fn add_words(&mut self, name: &[u8], text: &[u8], pos: Pos, context: Context) {
        let mut from = 0;
        for (range, link) in link::all(text) {
            if !link.is_whole() {
                self.signs.add(
                    if name.is_empty() { b"link" } else { name },
                    pos,
                    Strength::Weak,
                    None,
                );
            }
            self.signs.add_text(name, &text[from..range.start], pos, context);
            from = range.end;
        }
        self.signs.add_text(name, &text[from..], pos, context);
    }

    /// Adds a sign that is drawn, and has this `label`. That may name the rule.
    #[cfg(any(feature = "pdf", feature = "pdf-exported"))]
    pub fn add_drawing(&mut self, label: &str, pos: Pos) {
        let rule = if let Key::Rule(rule) = Key::of(label.as_bytes()) { Some(rule) } else { None };
        self.signs.add(label.as_bytes(), pos, Strength::Strong, rule);
    }

    /// Adds the rule that `name` is a sign of, where records stand under it.
    pub fn add_heading(&mut self, name: &[u8], pos: Pos) {
        if let Key::Rule(rule) = Key::of(name) {
            self.signs.add(name, pos, Strength::Strong, Some(rule));
        }
    }

    fn add_at<const UNPACKS: bool>(&mut self, name: &[u8], value: &Value, depth: Nesting) {
        if UNPACKS
            && depth.texts < TEXT_NESTING
            && let Some(inner) = embedded(value)
        {
            // What a model writes changes no rule.
            if Rank::of(name).is_some() {
                return;
            }
            return self.add_at::<UNPACKS>(
                name,
                &inner,
                Nesting { texts: depth.texts + 1, ..depth },
            );
        }
        if self.add_links::<UNPACKS>(value) || (depth.is_own && self.add_key(name, value)) {
            return;
        }
        let (pos, items) = (value.pos, value.as_list().unwrap_or(std::slice::from_ref(value)));
        let has_children = value.children().next().is_some();
        let is_map = || {
            value.as_text().is_some_and(|map| {
                side_of(region_labels(map).len()).is_some() && !map.contains(&b' ')
            })
        };
        let mut strong = |rule| self.signs.add(name, pos, Strength::Strong, rule);
        match Key::of(name) {
            _ if value.is_off() => {}
            Key::Variant if value.as_object().is_none() => {
                items.iter().for_each(|item| self.add_variants(name, item))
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
            // What is spelt out under such a key may be more than any other key applies.
            Key::Rule(rule) => strong(Some(rule).filter(|_| !has_children)),
            Key::Listed if has_children || is_map() => strong(None),
            Key::Rules
                if items.iter().any(|item| item.as_text().is_none())
                    && value.as_list().is_some() =>
            {
                strong(None)
            }
            _ if items.iter().any(is_cage) => strong(None),
            Key::Boxes if items.iter().all(|item| item.as_text().is_some()) => {
                let is_own = depth.is_own && name.eq_ignore_ascii_case(b"box");
                items
                    .iter()
                    .filter_map(Value::as_text)
                    .for_each(|shape| self.add_boxes(shape, pos, is_own));
            }
            key @ (Key::BoxRows | Key::BoxColumns) => {
                let Symbol::Number(side) = value.cell().symbol else { return };
                self.box_sides[usize::from(key == Key::BoxColumns)] = side.try_into().ok();
                self.pos.get_or_insert(pos);
            }
            key => {
                let context = match key {
                    Key::Rules | Key::Variant => Context::Rules,
                    _ if is_prompt(name) => Context::Prompt,
                    _ => depth.context,
                };
                let is_silent = || {
                    context != Context::Rules
                        && value.as_text().is_some_and(|text| !may_be_sign(text))
                };
                if !matches!(value.kind, Kind::Scalar(_)) && !is_silent() {
                    let signs = is_exempt(name).then(|| self.signs.clone());
                    self.add_within::<UNPACKS>(
                        name,
                        value,
                        Nesting { is_own: depth.is_own && is_holder(name), context, ..depth },
                    );
                    signs.into_iter().for_each(|signs| self.signs = signs);
                }
            }
        }
    }

    /// Applies the variants that `value` names. A name that is none of ours is a sign.
    fn add_variants(&mut self, key: &[u8], value: &Value) {
        for name in value.label().split_str(",") {
            let known = self.keys.variants().len();
            if self.keys.add_variant(&name.to_str_lossy()).is_ok()
                && self.keys.variants().len() > known
            {
                self.pos.get_or_insert(value.pos);
            } else {
                self.signs.add_text(key, name.trim_ascii(), value.pos, Context::Rules);
            }
        }
    }

    /// Adds the f-puzzles puzzles that `value` is or links to, and says if there were any.
    fn add_links<const UNPACKS: bool>(&mut self, value: &Value) -> bool {
        let (pos, options) = (value.pos, &Options::default());
        if !UNPACKS {
            let has_link = value.as_text().is_some_and(link::has_whole);
            has_link.then(|| self.signs.add(b"link", pos, Strength::Strong, None));
            return has_link;
        }
        let boards: Vec<_> = match value.as_text() {
            Some(text) => link::all(text)
                .filter(|(_, link)| link.is_whole())
                .map(|(_, link)| link.read(pos, options))
                .take(MOST_LINKS + 1)
                .collect(),
            None => {
                saved::is_puzzle(value).then(|| saved::read(value, options)).into_iter().collect()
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
            self.signs.add(path.as_bytes(), value.pos, Strength::Strong, None);
        }
        true
    }

    fn add_within<const UNPACKS: bool>(&mut self, name: &[u8], value: &Value, depth: Nesting) {
        match &value.kind {
            _ if self.add_links::<UNPACKS>(value) => {}
            Kind::Text { text, .. } => self.add_words(name, text, value.pos, depth.context),
            Kind::Object(members) if !chat::is_from_model(value) => {
                members.iter().for_each(|m| self.add_at::<UNPACKS>(&m.name, &m.value, depth))
            }
            Kind::List(items) => {
                items.iter().for_each(|item| {
                    self.add_within::<UNPACKS>(name, item, Nesting { is_own: false, ..depth })
                });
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

    fn refuse(&mut self, fault: Fault) {
        self.pos.get_or_insert(fault.pos);
        self.fault.get_or_insert(fault);
    }

    /// Why no board can pass under these rules, if they are damaged.
    pub fn fault(&self) -> Option<Fault> {
        self.fault.clone()
    }

    /// Why the boards around these rules can have no verdict, if they belong to no record.
    pub fn fault_if_loose(&self, options: &Options) -> Option<Fault> {
        let lost = self.keys.variants().iter().find(|variant| !options.variants.contains(variant));
        let message = "this names a variant, which is not applied to the boards around it";
        let fault =
            |&variant| Some(Fault::new(self.pos?, message).with_hint(Hint::variant(variant)));
        let keyed = self.keys.constraints().first().map(|first| {
            let key = first.rule().key();
            Fault::new(self.pos.unwrap_or_default(), format!("`{key}` stands beside no board"))
        });
        let boxed = || {
            let Boxes::Shape { rows, columns } = self.boxes.filter(|_| options.boxes.is_none())?
            else {
                return None;
            };
            let hint = Hint::setting("box", format_args!("{rows}x{columns}"));
            let message = "this names boxes, which are not applied to the boards around it";
            let is_usual = Rules::classic(rows * columns) == Rules::with_boxes(rows, columns);
            (!is_usual).then_some(Fault::new(self.pos?, message).with_hint(hint))
        };
        self.fault().or_else(|| fault(lost?)).or(keyed).or_else(boxed)
    }

    /// `rules` with these added.
    pub fn apply(&self, rules: Rules) -> Result<Rules, Fault> {
        let pos = self.pos.unwrap_or_default();
        self.keys.apply(rules).map_err(|error| Fault::new(pos, error.to_string()))
    }
}

/// The parts of `text` that are a name, a sign and a value, as in `box=2x3` or `Rules: …`.
fn settings(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    /// No name is longer, and a long line must not be searched again for each sign.
    const LONGEST_NAME: usize = 32;
    let ends = |byte: &u8| b"&?,;\t|{(:=".contains(byte);
    memchr::memchr2_iter(b':', b'=', text).filter_map(move |sign| {
        let before = text[sign.saturating_sub(LONGEST_NAME)..sign]
            .trim_end_with(|symbol| matches!(symbol, ' ' | '"' | '\'' | '*'));
        let name = before
            .rsplit(ends)
            .next()
            .filter(|name| name.last().is_some_and(u8::is_ascii_alphabetic))?;
        Some((name, text[sign + 1..].split(|byte| ends(byte) && *byte != b',').next()?))
    })
}

/// A quick test that `text` passes if it names a rule, or links to a puzzle at some host.
#[inline]
pub(crate) fn may_be_sign(text: &[u8]) -> bool {
    has_name(text) || (text.contains(&b'/') && link::all(text).next().is_some())
}

/// Whether `value` is some cells with a sum, under whatever key.
fn is_cage(value: &Value) -> bool {
    value.get("cells").is_some_and(|cells| cells.as_list().is_some())
        && ["sum", "total", "target"].iter().any(|key| value.get(key).is_some())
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
