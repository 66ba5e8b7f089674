//! What the name of a column or a key says about a model's reply.

use bstr::ByteSlice;

use crate::records::names::{Spelling, is_among, last_part};

const PLAIN: &[&str] = &["response", "completion", "generation", "generations", "prediction"];
const OTHER: &[&str] =
    &["responses", "completions", "predictions", "resps", "reply", "replies", "outputs"];
/// With one of these before it, a last word for a text says that a model wrote it.
const AUTHORS: &[&str] = &["model", "llm", "assistant", "generated"];
const TEXTS: &[&str] =
    &["response", "completion", "generation", "prediction", "output", "reply", "resp", "text"];
/// Parts of names that suggest an answer.
const HINTS: &[&str] = &["answer", "output", "pred", "repl", "respon", "complet", "generat"];
/// Words under which a null may be a reply that failed, though a text there is mostly a remark.
const VAGUE: &[&str] = &[
    "result",
    "content",
    "message",
    "attempt",
    "guess",
    "sample",
    "rollout",
    "llm",
    "gpt",
    "claude",
    "assistant",
];
/// Last words that make a name one of a fact about a reply.
const MEASURES: &[&str] =
    &["token", "count", "length", "id", "score", "correct", "type", "format", "error"];

/// How plainly a name means a model's reply. The least wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Plain,
    Other,
    /// As `full_model_response` is.
    Compound,
}

impl Rank {
    pub fn is_plain(name: &[u8]) -> bool {
        is_among(name, PLAIN)
    }

    pub fn of(name: &[u8]) -> Option<Self> {
        let has_author = || {
            let spelling = Spelling::of(last_part(name));
            AUTHORS.iter().any(|author| spelling.has_word(author)) && ends_with(&spelling, TEXTS)
        };
        let listed = [(PLAIN, Self::Plain), (OTHER, Self::Other)];
        let listed = listed.into_iter().find(|(names, _)| is_among(name, names));
        listed.map(|(_, rank)| rank).or_else(|| has_author().then_some(Self::Compound))
    }
}

/// Whether `name` ends with a word for a reply or an answer, whoever wrote that.
pub(super) fn is_suggestive(name: &[u8]) -> bool {
    let spelling = Spelling::of(last_part(name));
    // There is `difficulty_text` too.
    match spelling.last_word() {
        b"text" => spelling.starts.len() == 1,
        _ => ends_with(&spelling, TEXTS) || ends_with(&spelling, &["answer", "replie", "pred"]),
    }
}

/// Whether any part of `name` hints at an answer.
pub(super) fn has_hint(name: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    HINTS.iter().any(|part| name.contains_str(part))
}

/// Whether a null under `name` may stand for a reply.
pub(super) fn may_lack_reply(name: &[u8]) -> bool {
    let spelling = Spelling::of(last_part(name));
    (has_hint(name) || VAGUE.iter().any(|word| spelling.has_word(word)))
        && !ends_with(&spelling, MEASURES)
}

pub(super) fn is_plural(name: &[u8]) -> bool {
    matches!(name, [.., b's' | b'S'])
}

/// Whether the last word is one of `words`, or its plural.
fn ends_with(spelling: &Spelling, words: &[&str]) -> bool {
    let last = spelling.last_word();
    is_among(last.strip_suffix(b"s").unwrap_or(last), words)
}
