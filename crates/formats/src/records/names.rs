//! Compares the names of columns and keys.

use crate::base::marks;

/// The `puzzle` of `doc.puzzle`, as nested tables name their columns.
pub(super) fn last_part(name: &[u8]) -> &[u8] {
    name.rsplit(|&byte| byte == b'.').next().unwrap_or(name).trim_ascii()
}

pub(crate) fn is_among(name: &[u8], known: &[&str]) -> bool {
    let name = last_part(name);
    known.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// Whether `name` is the one that the user has `chosen`. A byte that is not UTF-8 matches anything.
pub(super) fn is_chosen(name: &[u8], chosen: &str) -> bool {
    let (name, chosen) = (marks::chars(marks::trim(name)), chosen.trim().chars());
    let matches = |(found, wanted): (char, char)| {
        found == char::REPLACEMENT_CHARACTER || found.to_lowercase().eq(wanted.to_lowercase())
    };
    name.clone().count() == chosen.clone().count() && name.zip(chosen).all(matches)
}

/// The rest of a dotted `path` that starts at the field `name`.
pub(super) fn below<'p>(name: &[u8], path: &'p [u8]) -> Option<&'p [u8]> {
    let (start, rest) = path.split_at_checked(name.len())?;
    rest.strip_prefix(b".").filter(|_| !name.is_empty() && start.eq_ignore_ascii_case(name))
}

/// `name` without its digits. Keys that are numbered alike have the same stem.
pub(super) fn stem(name: &[u8]) -> impl Iterator<Item = u8> + Clone {
    name.iter().copied().filter(|byte| !byte.is_ascii_digit())
}

/// A name in lower case, with nothing between its words: `antiKnight` and `anti-knight` are equal.
pub(super) struct Spelling {
    pub letters: Vec<u8>,
    /// Where each word starts.
    pub starts: Vec<usize>,
}

impl Spelling {
    pub fn of(name: &[u8]) -> Self {
        let (mut letters, mut starts, mut before) =
            (Vec::with_capacity(name.len()), Vec::new(), b' ');
        for &byte in name {
            if byte.is_ascii_alphabetic() {
                if !before.is_ascii_alphabetic()
                    || (before.is_ascii_lowercase() && byte.is_ascii_uppercase())
                {
                    starts.push(letters.len());
                }
                letters.push(byte.to_ascii_lowercase());
            }
            before = byte;
        }
        Self { letters, starts }
    }

    pub fn last_word(&self) -> &[u8] {
        &self.letters[self.starts.last().copied().unwrap_or(0)..]
    }

    /// Where each stretch of words that starts with `stem` goes on.
    pub fn ends_of(&self, stem: &str) -> impl Iterator<Item = usize> {
        let starts =
            self.starts.iter().filter(|&&start| self.letters[start..].starts_with(stem.as_bytes()));
        starts.map(|start| start + stem.len())
    }

    pub fn has_stem(&self, stem: &str) -> bool {
        self.ends_of(stem).next().is_some()
    }

    /// Whether it has `word`, or its plural, with no other letter after it.
    pub fn has_word(&self, word: &str) -> bool {
        let is_end = |at: usize| at == self.letters.len() || self.starts.contains(&at);
        self.ends_of(word).any(|end| is_end(end) || (self.letters[end] == b's' && is_end(end + 1)))
    }
}
