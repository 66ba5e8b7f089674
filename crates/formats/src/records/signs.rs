//! Signs that a puzzle has rules which are not checked.

use bstr::ByteSlice;
use sudoku_check::{Rules, Variant};

use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::record::{Strength, Unchecked};
use crate::records::names::is_among;
use crate::records::rule_names::{RuleName, Scope, is_sentence, is_x, letters, names_in};

/// A record with more signs than this has said enough.
const MOST_SIGNS: usize = 64;
/// The words with which the classic rules are stated or named.
const CLASSIC_WORDS: &str = "a all and applies apply are basic be block blocks box boxes by cell cells classic \
    col cols column columns contain contains default digit digits do each empty every exactly fill \
    from grid in may must no none normal not number numbers of once one or ordinary original place \
    plain regular repeat repeats row rows rules so square squares standard subgrid subgrids sudoku that the \
    through to traditional unique usual vanilla with x";

/// What kind of text some words stand in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// A title, a note, or the value of any key.
    Remark,
    Prompt,
    /// It is there to state the rules.
    Rules,
}

#[derive(Clone, Debug)]
pub(super) struct Sign {
    /// The words or the key that it is.
    label: String,
    pos: Pos,
    strength: Strength,
    /// The rule that it names, which may be applied after all.
    rule: Option<&'static RuleName>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Signs(Vec<Sign>);

impl Signs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(
        &mut self,
        label: &[u8],
        pos: Pos,
        strength: Strength,
        rule: Option<&'static RuleName>,
    ) {
        let label = label.to_str_lossy();
        let is_known =
            |sign: &Sign| sign.label == label && sign.strength >= strength && sign.rule == rule;
        // Signs that are applied after all must not crowd out one that is not.
        let alike = self.0.iter().filter(|sign| sign.rule == rule && sign.strength == strength);
        if alike.count() < if rule.is_some() { 1 } else { MOST_SIGNS }
            && !self.0.iter().any(is_known)
        {
            self.0.push(Sign { label: label.into(), pos, strength, rule });
        }
    }

    pub(super) fn append(&mut self, more: &Self) {
        more.0
            .iter()
            .for_each(|sign| self.add(sign.label.as_bytes(), sign.pos, sign.strength, sign.rule));
    }

    /// Forgets the signs that stand above `line`.
    pub(super) fn keep_from(&mut self, line: u64) {
        self.0.retain(|sign| sign.pos.line >= line);
    }

    /// Adds the rules that `text` names. If it stands under the `key` for rules, names none and
    /// says more than the classic ones, that is a weak sign.
    pub(super) fn add_text(&mut self, key: &[u8], text: &[u8], pos: Pos, context: Context) {
        let mut names_any = false;
        for (rule, start, end) in
            names_in(if is_x(text) && is_kind(key) { b"sudokux" } else { text })
        {
            let (before, words) =
                text.get(start..end).map_or((&[][..], text), |words| (&text[..start], words));
            if is_meant(rule, before, text.get(end..).unwrap_or_default(), text, context) {
                self.add(words, pos, Strength::Strong, Some(rule));
                names_any = true;
            }
        }
        let is_classic = |word: &[u8]| {
            CLASSIC_WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
        };
        if context == Context::Rules && !names_any && !words(text).all(is_classic) {
            self.add(key, pos, Strength::Weak, None);
        }
    }

    /// Whether one names a rule that takes the place of the boxes.
    pub(super) fn replace_boxes(&self) -> bool {
        self.0.iter().filter_map(|sign| sign.rule).any(|rule| rule.covers == ["region"])
    }

    /// Those that the `rules` do not cover, if there are any, and where the first is.
    pub(super) fn unchecked(&self, rules: &Rules, options: &Options) -> Option<(Pos, Unchecked)> {
        self.0.first()?;
        let mut applied: Vec<_> = rules.units().map(|unit| unit.kind().name()).collect();
        applied.extend(rules.constraints().iter().map(|it| it.rule().key()));
        applied.dedup();
        let applied: Vec<_> = applied.into_iter().map(letters).collect();
        // An extra region is no jigsaw's, and nor is the line that sums regions.
        let is_applied = |part: &String| {
            applied.iter().any(|name| name == part || (part != "region" && name.contains(part)))
        };
        let signs = self
            .0
            .iter()
            .filter(|sign| sign.rule.is_none_or(|rule| !rule.covers.iter().any(is_applied)));
        let first = signs.clone().min_by_key(|sign| std::cmp::Reverse(sign.strength))?;
        let variant = |rule: &RuleName| {
            let stem = rule.covers.first()?.replace("window", "windoku");
            Variant::ALL.iter().copied().find(|variant| variant.name().ends_with(&stem))
        };
        // They are few, and each sort that is linked adds kilobytes to the npm package.
        let mut labels = Vec::new();
        for Sign { label, .. } in signs {
            if let Err(at) = labels.binary_search(label) {
                labels.insert(at, label.clone());
            }
        }
        let strength = if options.ignore_unchecked { Strength::None } else { first.strength };
        Some((first.pos, Unchecked { labels, strength, variant: first.rule.and_then(variant) }))
    }
}

fn words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
        .filter(|word| !word.is_empty() && *word != "×".as_bytes())
}

/// Whether `key` is one under which a puzzle's kind is given.
fn is_kind(key: &[u8]) -> bool {
    let key = key.to_ascii_lowercase();
    ["type", "kind", "variant", "rules", "category", "mode"]
        .iter()
        .any(|word| key.ends_with_str(word))
}

/// Whether the name of `rule`, with these parts of `text` around it, speaks of that rule.
fn is_meant(rule: &RuleName, before: &[u8], after: &[u8], text: &[u8], context: Context) -> bool {
    /// How many words before a name may deny it, as in "with no extra diagonal rule".
    const DENYING_WORDS: usize = 2;
    /// Enough bytes for those words. It keeps a long text from being searched for each name.
    const NEAR: usize = 64;
    /// A name of so few letters turns up by chance among the random ones of an id.
    const SHORT_NAME: usize = 4;
    const SHORTEST_ID: usize = 8;
    let before = &before[before.len().saturating_sub(NEAR)..];
    let (before, after) = (
        before.rsplit(|byte| b".!?\n".contains(byte)).next().unwrap_or_default(),
        &after[..after.len().min(NEAR)],
    );
    let is_denied = words(before)
        .rev()
        .take(DENYING_WORDS)
        .any(|word| is_among(word, &["no", "not", "without"]))
        && !words(before).any(|word| is_among(word, &["may", "must", "can", "do", "are", "be"]));
    let is_about_clues =
        [before, after].iter().any(|part| part.to_ascii_lowercase().contains_str("symmetr"));
    let is_beside_sudoku = words(before)
        .next_back()
        .into_iter()
        .chain(words(after).next())
        .any(|word| is_among(word, &["sudoku", "sudokus"]));
    let widest = match context {
        _ if is_beside_sudoku => Scope::List,
        Context::Rules => Scope::Label,
        _ if text.len() <= 2 * NEAR && !is_sentence(text) => Scope::Label,
        Context::Prompt => Scope::Key,
        Context::Remark => Scope::Anywhere,
    };
    let in_word = |byte: &&u8| !byte.is_ascii_whitespace();
    let word =
        before.iter().rev().take_while(in_word).count() + after.iter().take_while(in_word).count();
    let is_chance = rule.letters.len() <= SHORT_NAME && word >= SHORTEST_ID && !is_beside_sudoku;
    !is_chance && rule.scope <= widest && !is_denied && !is_about_clues
}
