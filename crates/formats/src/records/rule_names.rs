//! The words that are a sign of rules beyond the classic ones.

use sudoku_check::Rule;

use crate::fpuzzles::keys::rule_under;
use crate::records::names::{Spelling, last_part};

/// A word that starts like one of these names a rule.
const STEMS: [&str; 24] = [
    "antiking",
    "antiknight",
    "betweenline",
    "diagonal",
    "disjointgroup",
    "evenodd",
    "extraregion",
    "germanwhisper",
    "greaterthan",
    "hypersudoku",
    "inequalit",
    "irregular",
    "jigsaw",
    "killer",
    "kropki",
    "littlekiller",
    "nonconsecutive",
    "oddeven",
    "palindrome",
    "quadruple",
    "renban",
    "sandwich",
    "thermo",
    "windoku",
];
/// These name a rule too, but other words start like them.
const WORDS: [&str; 8] =
    ["cage", "disjoint", "samurai", "sudokux", "visualelement", "whisper", "xsudoku", "xv"];
/// These name a rule as a puzzle's type. In a key they mean a library, or a way of solving.
const TYPES: [&str; 3] = ["arrow", "hyper", "skyscraper"];
/// These name a rule only if a list or a map stands under them: there is `aws_region` too.
const LISTED_STEMS: [&str; 4] = ["arrow", "constraint", "region", "skyscraper"];
/// This names a rule only as a whole key with a list under it, as the keys of f-puzzles do.
const EVERYDAY: &str = "dots";
/// Text with more spaces than this is a title or a sentence.
const MOST_SPACES: usize = 2;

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
                    let keyed = || rule_under(&last).map(Rule::key);
                    let listed = listed
                        .copied()
                        .or((last == EVERYDAY.as_bytes()).then_some(EVERYDAY))
                        .or_else(keyed);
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
    let holders = ["rules", "metadata", "meta", "options", "settings"];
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
    let stem = STEMS.into_iter().find(|stem| spelling.has_stem(stem));
    stem.or_else(|| WORDS.into_iter().find(|word| spelling.has_word(word)))
}

pub(super) fn is_sentence(text: &[u8]) -> bool {
    // A list of names is no sentence, however long.
    let mut items = text.split(|&byte| byte == b',');
    items.any(|item| memchr::memchr_iter(b' ', item.trim_ascii()).nth(MOST_SPACES).is_some())
}
