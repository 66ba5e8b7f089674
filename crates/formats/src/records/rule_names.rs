//! The words that are a sign of rules beyond the classic ones.
//!
//! The name of each rule and variant in the core is one. The lists here only add other names, and
//! narrow those that mean something else too.

use std::sync::LazyLock;

use sudoku_check::{Rule, Variant};

use crate::fpuzzles::keys::rule_under;
use crate::records::names::{Spelling, last_part};

/// How other names for the core's rules start.
const OTHER_NAMES: [&str; 7] = [
    "disjointgroup",
    "germanwhisper",
    "killer",
    "littlekiller",
    "lockoutline",
    "sandwich",
    "thermo",
];
/// How the names of rules start that the core does not have, or not as one rule.
const OTHER_RULES: [&str; 8] = [
    "evenodd",
    "greaterthan",
    "hypersudoku",
    "inequalit",
    "irregular",
    "jigsaw",
    "kropki",
    "oddeven",
];
/// These name a rule only as whole words, since others start like them: `row_index_error`.
const WORDS: [&str; 11] = [
    "boxindexer",
    "cage",
    "columnindexer",
    "disjoint",
    "rowindexer",
    "samurai",
    "sudokux",
    "visualelement",
    "whisper",
    "xsudoku",
    "xv",
];
/// These name a rule as a puzzle's type. In a key they mean a library, a technique or a figure.
const TYPES: [&str; 8] =
    ["arrow", "entropic", "hyper", "lockout", "regionsum", "skyscraper", "xsum", "zipper"];
/// These name a rule only if a list or a map stands under them: there is `aws_region` too.
const LISTED_STEMS: [&str; 4] = ["arrow", "constraint", "region", "skyscraper"];
/// Everyday words, which name a rule only as a whole key with a list under it.
const EVERYDAY: [&str; 9] =
    ["clone", "difference", "dots", "even", "maximum", "minimum", "negative", "odd", "ratio"];
/// Text with more spaces than this is a title or a sentence.
const MOST_SPACES: usize = 2;

/// A word that starts like one of these names a rule. They are sorted, and none starts another.
static STEMS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let keys = Rule::ALL.iter().map(|rule| rule.key());
    let variants = Variant::ALL.iter().map(|variant| variant.name());
    let names = keys.chain(variants).chain(OTHER_NAMES).chain(OTHER_RULES);
    let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '+'], "");
    let narrowed = [&WORDS[..], &TYPES, &EVERYDAY].concat();
    let mut stems: Vec<_> =
        names.map(letters).filter(|name| !narrowed.contains(&name.as_str())).collect();
    stems.sort();
    stems.dedup_by(|longer, stem| longer.starts_with(stem.as_str()));
    stems
});

/// What the name of a key or a column says about rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Plain,
    /// Its value names a variant, which must be one that we know.
    Variant,
    /// Its value may name a rule: `type`, `kind`.
    Kind,
    /// Its value may be a shape of boxes: `3x2`, `none`.
    Boxes,
    Regions,
    Cages,
    /// It has this rule's name in it.
    Rule(&'static str),
    /// As `Rule`, if its value is a list.
    Listed(&'static str),
    /// It is about the pattern of the clues, which may be diagonal.
    Symmetry,
}

impl Key {
    pub fn of(name: &[u8]) -> Self {
        let (spelling, last) = (Spelling::of(name), Spelling::of(last_part(name)).letters);
        match &last[..] {
            _ if spelling.has_stem("symmetr") => Self::Symmetry,
            _ if is_sentence(name) => Self::Plain,
            b"variant" | b"variants" => Self::Variant,
            // Data sets for training have negative examples too.
            b"negative" => Self::Kind,
            b"box" => Self::Boxes,
            b"regions" => Self::Regions,
            b"cages" => Self::Cages,
            b"arrow" | b"arrows" => Self::Rule("arrow"),
            b"constraint" | b"constraints" => Self::Rule("constraint"),
            _ => match (rule_in(&spelling), spelling.last_word()) {
                (Some(rule), _) => Self::Rule(rule),
                (_, word) if is_kind(word) => Self::Kind,
                _ => {
                    let listed = LISTED_STEMS.iter().find(|stem| spelling.has_stem(stem));
                    let everyday = || EVERYDAY.iter().find(|word| last == word.as_bytes());
                    let keyed = || rule_under(&last).map(Rule::key);
                    let listed = listed.or_else(everyday).copied().or_else(keyed);
                    listed.map_or(Self::Plain, Self::Listed)
                }
            },
        }
    }

    /// Whether what stands under it describes rules, and so is never a board.
    pub fn holds_rules(self) -> bool {
        matches!(self, Self::Variant | Self::Regions | Self::Cages)
    }
}

/// Whether `name` ends with a word under which a puzzle's kind is given.
#[inline]
pub(super) fn is_kind(name: &[u8]) -> bool {
    let ends_with = |word: &&str| {
        name.len()
            .checked_sub(word.len())
            .is_some_and(|at| name[at..].eq_ignore_ascii_case(word.as_bytes()))
    };
    ["type", "kind", "variant", "rules", "ruleset"].iter().any(ends_with)
}

/// Whether the members under `name` count as the record's own.
pub(super) fn is_holder(name: &[u8]) -> bool {
    let holders = [
        "rules",
        "metadata",
        "meta",
        "options",
        "settings",
        "info",
        "extra_info",
        "reward_model",
        "ground_truth",
    ];
    holders.iter().any(|holder| name.eq_ignore_ascii_case(holder.as_bytes()))
}

/// The rule that `text` names, unless it is a sentence.
pub(crate) fn rule_named(text: &[u8]) -> Option<&'static str> {
    let spelling = (!is_sentence(text)).then(|| Spelling::of(text))?;
    let kind = || TYPES.into_iter().find(|word| spelling.has_word(word));
    rule_in(&spelling)
        .or_else(kind)
        .or((text.trim_ascii().eq_ignore_ascii_case(b"x")).then_some("sudokux"))
}

fn rule_in(spelling: &Spelling) -> Option<&'static str> {
    let stem_of = |letters: &[u8]| {
        let not_after = STEMS.partition_point(|stem| stem.as_bytes() <= letters);
        STEMS[..not_after].last().filter(|stem| letters.starts_with(stem.as_bytes()))
    };
    let stems = spelling.starts.iter().filter_map(|&start| stem_of(&spelling.letters[start..]));
    let stem = stems.min().map(String::as_str);
    stem.or_else(|| WORDS.into_iter().find(|word| spelling.has_word(word)))
}

pub(super) fn is_sentence(text: &[u8]) -> bool {
    // A list of names is no sentence, however long.
    let mut items = text.split(|&byte| byte == b',');
    items.any(|item| memchr::memchr_iter(b' ', item.trim_ascii()).nth(MOST_SPACES).is_some())
}
