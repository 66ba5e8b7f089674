//! The names of rules beyond the classic ones, and what a key's name says about rules.
//!
//! Each rule and variant of the core has its name here. The list below only adds other names, and
//! says which of them mean other things too.

use std::sync::LazyLock;

use sudoku_check::{Rule, Variant};

use crate::fpuzzles::keys::rule_under;
use crate::records::names::{Spelling, is_among, last_part};

/// Where a word must stand to name a rule. Beside the word "Sudoku", any of them does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// It means nothing else: `renban`.
    Anywhere,
    /// In a key or a prompt, and wherever the next kind counts: `diagonal`.
    Key,
    /// In a label, in rules, or in a key with a list under it: `arrow`.
    Label,
    /// Only as a whole key with a list under it: `ratio`.
    List,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RuleName {
    /// In lower case, with nothing between its words.
    pub(super) letters: String,
    pub(super) scope: Scope,
    /// It is applied if one of these is part of the name of a rule that is.
    pub(super) covers: Vec<String>,
}

/// Each name, its scope, and the rules that it may speak of.
const LISTED: &[(&str, Scope, &str)] = &[
    ("antiking", Scope::Anywhere, "king"),
    ("antiknight", Scope::Anywhere, "knight"),
    ("arrow", Scope::Label, "arrow littlekiller minimum maximum"),
    ("blackdot", Scope::Label, "ratio negative"),
    ("bothdiagonal", Scope::Anywhere, "diagonal"),
    ("cage", Scope::Key, "cage littlekiller"),
    ("chaosconstruction", Scope::Anywhere, "region"),
    ("clone", Scope::List, "clone"),
    ("consecutive", Scope::Label, "consecutive difference renban nabner"),
    ("diagonal", Scope::Key, "diagonal littlekiller king"),
    ("difference", Scope::List, "difference"),
    ("disjoint", Scope::Key, "disjoint"),
    ("dots", Scope::List, "difference ratio"),
    ("entropic", Scope::Label, "entropic"),
    ("even", Scope::List, "even"),
    ("evenodd", Scope::Key, "even odd"),
    ("greaterthan", Scope::List, ""),
    ("hyper", Scope::Label, "window"),
    ("inequality", Scope::Key, ""),
    ("inequalities", Scope::Key, ""),
    ("irregular", Scope::Key, "region"),
    ("jigsaw", Scope::Key, "region"),
    ("killer", Scope::Key, "cage littlekiller"),
    ("killercage", Scope::Anywhere, "cage"),
    ("kingmove", Scope::Anywhere, "king"),
    ("kingsmove", Scope::Anywhere, "king"),
    ("knight", Scope::Label, "knight"),
    ("knightmove", Scope::Anywhere, "knight"),
    ("knightsmove", Scope::Anywhere, "knight"),
    ("kropki", Scope::Anywhere, "difference ratio"),
    ("littlekiller", Scope::Anywhere, "littlekiller"),
    ("lockout", Scope::Label, "lockout"),
    ("lockoutline", Scope::Anywhere, "lockout"),
    ("maindiagonal", Scope::Anywhere, "diagonal"),
    ("maximum", Scope::List, "maximum"),
    ("minimum", Scope::List, "minimum"),
    ("miracle", Scope::List, "knight"),
    ("negative", Scope::List, "negative"),
    ("nonconsecutive", Scope::Anywhere, "nonconsecutive nabner negative"),
    ("odd", Scope::List, "odd"),
    ("oddeven", Scope::Key, "even odd"),
    ("palindrome", Scope::Key, "palindrome"),
    ("quadruple", Scope::Key, "quadruple"),
    ("ratio", Scope::List, "ratio"),
    ("regionsum", Scope::Label, "regionsum"),
    ("samurai", Scope::Key, ""),
    ("sandwich", Scope::Key, "sandwich"),
    ("skyscraper", Scope::Label, "skyscraper"),
    ("squiggly", Scope::Label, "region"),
    ("sudokux", Scope::Anywhere, "diagonal"),
    ("thermo", Scope::Key, "thermo"),
    ("thermometer", Scope::Key, "thermo"),
    ("visualelement", Scope::Key, ""),
    ("whisper", Scope::Key, "whisper"),
    ("whitedot", Scope::Label, "difference"),
    ("windoku", Scope::Anywhere, "window"),
    ("xsudoku", Scope::Anywhere, "diagonal"),
    ("xsum", Scope::Label, "xsum xv"),
    ("xv", Scope::Key, "xv"),
    ("zipper", Scope::Label, "zipper"),
];

/// Every name under its initial, the longest first.
static NAMES: LazyLock<[Vec<RuleName>; 26]> = LazyLock::new(|| {
    let listed = LISTED.iter().map(|&(letters, scope, covers)| RuleName {
        letters: letters.into(),
        scope,
        covers: covers.split_whitespace().map(Into::into).collect(),
    });
    let keys =
        Rule::ALL.iter().map(|rule| rule.key()).chain(Variant::ALL.iter().map(|it| it.name()));
    let own = keys.map(letters).map(|letters| RuleName {
        covers: vec![letters.clone()],
        letters,
        scope: Scope::Anywhere,
    });
    let mut names = <[Vec<RuleName>; 26]>::default();
    for name in listed.chain(own) {
        let bucket = &mut names[usize::from(name.letters.as_bytes()[0] - b'a')];
        if bucket.iter().all(|known| known.letters != name.letters) {
            let longer = bucket.partition_point(|known| known.letters.len() >= name.letters.len());
            bucket.insert(longer, name);
        }
    }
    names
});

/// The letters of `name` in lower case.
pub(super) fn letters(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

/// Each name of a rule among the words of `text`, with where it starts and ends.
pub(super) fn names_in(text: &[u8]) -> impl Iterator<Item = (&'static RuleName, usize, usize)> {
    let is_edge = |at: usize| match (at.checked_sub(1).map(|before| text[before]), text.get(at)) {
        (Some(before), Some(after))
            if before.is_ascii_alphabetic() && after.is_ascii_alphabetic() =>
        {
            before.is_ascii_lowercase() && after.is_ascii_uppercase()
        }
        _ => true,
    };
    let end_of = move |name: &RuleName, mut at: usize| {
        for letter in name.letters.bytes() {
            // A space, a dash or an apostrophe may part the words of one name.
            let joint =
                ["-", " ", "_", "'", "’"].iter().find(|it| text[at..].starts_with(it.as_bytes()));
            at += joint.map_or(0, |joint| joint.len());
            at += (text.get(at)? | 0x20 == letter).then_some(1)?;
        }
        let plural = usize::from(matches!(text.get(at), Some(b's' | b'S')));
        // Addresses run words together, as in `diagonalsudoku`.
        [at + plural, at]
            .into_iter()
            .find(|&end| is_edge(end) || text[end..].starts_with(b"sudoku"))
    };
    let starts = (0..text.len()).filter(move |&at| text[at].is_ascii_alphabetic() && is_edge(at));
    starts.filter_map(move |start| {
        let (names, second) =
            (&NAMES[usize::from((text[start] | 0x20) - b'a')], *text.get(start + 1)?);
        let fits = |name: &&RuleName| {
            !second.is_ascii_alphabetic() || name.letters.as_bytes()[1] == second | 0x20
        };
        names.iter().filter(fits).find_map(|name| Some((name, start, end_of(name, start)?)))
    })
}

/// Whether `text` has the name of a rule in it, whatever that means there.
#[inline]
pub(crate) fn has_name(text: &[u8]) -> bool {
    crate::base::bytes::count(text, is_past_hex) > 0
        && (is_x(text) || names_in(text).next().is_some())
}

/// Every name has such a letter, and ids and hashes have none.
#[inline]
fn is_past_hex(byte: u8) -> bool {
    (b'g'..=b'z').contains(&(byte | 0x20))
}

/// Whether `text` is an X alone, which as a puzzle's kind means the diagonals.
pub(super) fn is_x(text: &[u8]) -> bool {
    matches!(text, b"x" | b"X")
}

/// What the name of a key or a column says about rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Plain,
    /// Its value names a variant.
    Variant,
    /// Its value may be a shape of boxes: `3x2`, `none`.
    Boxes,
    /// Its value may be the height of a box.
    BoxRows,
    /// Its value may be the width of a box.
    BoxColumns,
    Regions,
    Cages,
    /// Its value states the rules, in words or otherwise.
    Rules,
    /// It has this rule's name in it.
    Rule(&'static RuleName),
    /// It is a sign of some rule if a list or a map stands under it. There is `aws_region` too.
    Listed,
}

impl Key {
    pub fn of(name: &[u8]) -> Self {
        let last = Spelling::of(last_part(name));
        let unit = ["box", "block", "subgrid"]
            .iter()
            .find_map(|it| last.letters.strip_prefix(it.as_bytes()));
        match (&last.letters[..], unit) {
            (b"variant" | b"variants", _) => Self::Variant,
            (b"box", _) => Self::Boxes,
            (_, Some(b"height" | b"rows" | b"h")) => Self::BoxRows,
            (_, Some(b"width" | b"columns" | b"cols" | b"w")) => Self::BoxColumns,
            (b"regions", _) => Self::Regions,
            (b"cages", _) => Self::Cages,
            // Data sets for training have negative examples too.
            (b"negative", _) => Self::Plain,
            _ => {
                let is_whole = |rule: &RuleName| {
                    last.letters
                        .strip_prefix(rule.letters.as_bytes())
                        .is_some_and(|rest| rest.len() <= 1)
                };
                match names_in(name).map(|(rule, ..)| rule).min_by_key(|rule| rule.scope) {
                    Some(_) if is_exempt(name) || is_sentence(name) => Self::Plain,
                    Some(rule) if rule.scope <= Scope::Key => Self::Rule(rule),
                    Some(rule) if rule.scope == Scope::Label || is_whole(rule) => Self::Listed,
                    _ if is_among(
                        last.last_word(),
                        &["rule", "rules", "ruleset", "constraint", "constraints"],
                    ) =>
                    {
                        Self::Rules
                    }
                    _ if last.has_stem("region") || rule_under(&last.letters).is_some() => {
                        Self::Listed
                    }
                    _ => Self::Plain,
                }
            }
        }
    }

    /// Whether what stands under it describes rules, and so is never a board.
    pub fn holds_rules(self) -> bool {
        matches!(self, Self::Variant | Self::Regions | Self::Cages)
    }
}

/// Whether what stands under `name` is about something else than rules, though it may use their
/// words: the pattern of the clues, a way of solving, or a person.
pub(crate) fn is_exempt(name: &[u8]) -> bool {
    const STEMS: [&str; 15] = [
        "symmetr",
        "pattern",
        "techniq",
        "strateg",
        "method",
        "hint",
        "step",
        "reason",
        "explan",
        "difficult",
        "author",
        "setter",
        "user",
        "transform",
        "augment",
    ];
    let spelling = Spelling::of(name);
    STEMS.iter().any(|stem| spelling.has_stem(stem))
}

/// Whether the members under `name` count as the record's own.
pub(super) fn is_holder(name: &[u8]) -> bool {
    const HOLDERS: [&str; 9] = [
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
    HOLDERS.iter().any(|holder| name.eq_ignore_ascii_case(holder.as_bytes()))
}

/// Whether `text` is more than a label, which has a few words and no article.
pub(super) fn is_sentence(text: &[u8]) -> bool {
    /// As many as "Easy killer for beginners" has.
    const MOST_WORDS: usize = 4;
    // A list of names is no sentence, however long.
    text.split(|byte| b",;:|".contains(byte)).any(|item| {
        let words = item
            .split(u8::is_ascii_whitespace)
            .filter(|word| word.iter().any(u8::is_ascii_alphabetic));
        words.clone().count() > MOST_WORDS
            || words.clone().any(|word| is_among(word, &["a", "an", "the", "is", "was"]))
    })
}

#[test]
fn the_quick_test_misses_no_name() {
    for RuleName { letters, .. } in NAMES.iter().flatten() {
        assert!(
            has_name(letters.as_bytes()) && has_name(letters.to_uppercase().as_bytes()),
            "{letters}"
        );
    }
}
