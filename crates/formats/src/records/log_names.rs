//! What the names of the fields in a model's run say: which is a prompt, and which a reply.

use bstr::ByteSlice;

use crate::records::names::{Spelling, is_among, last_part};

const PLAIN: &[&str] = &["response", "completion", "generation", "generations", "prediction"];
const OTHER: &[&str] = &["responses", "completions", "predictions", "resps", "replies", "outputs"];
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
    "candidate",
    "llm",
    "gpt",
    "claude",
    "assistant",
];
/// Last words that make a name one of a fact about a reply.
const MEASURES: &[&str] = &[
    "token", "time", "date", "count", "length", "id", "score", "correct", "type", "format",
    "error", "rewrite",
];
/// `arg_0` is what lm-evaluation-harness calls a prompt.
pub(super) const PROMPT: &[&str] =
    &["prompt", "prompts", "raw_prompt", "problem", "query", "instruction", "arg_0"];
/// These may hold the prompt and the reply at once.
pub(super) const CHAT: &[&str] = &["messages", "conversation", "conversations", "contents"];
/// What tools for grading call a stored solution.
pub(super) const EXPECTED: &[&str] =
    &["expected_answer", "reference_answer", "correct_answer", "gold_answer", "gts"];
/// Names that may mean a model's answer, or the stored one.
pub(super) const UNSURE: &[&str] = &["answer", "output"];
/// Words that make a reply the one that is wanted, and not the one that was given.
const REFERENCES: &[&str] =
    &["reference", "expected", "gold", "ideal", "target", "truth", "solution", "label"];
const EXAMPLES: &[&str] = &["example", "shot", "fewshot", "demo"];
/// Words for what a model is told.
const TOLD: &[&str] = &["prompt", "instruction", "system"];

/// How plainly a name means a model's reply. The least wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Plain,
    Other,
    /// As `full_model_response` or `reply` is. No tool fixes what `answer` means beside those.
    Described,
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
        let is_described = || is_among(name, &["reply"]) || has_author();
        listed.map(|(_, rank)| rank).or_else(|| is_described().then_some(Self::Described))
    }
}

/// Whether a field called `name` could have a role, or be the rival of one that has.
pub(super) fn has_meaning(name: &[u8]) -> bool {
    is_prompt(name) || is_among(name, EXPECTED) || Rank::of(name).is_some() || is_suggestive(name)
}

pub(crate) fn is_prompt(name: &[u8]) -> bool {
    is_among(name, PROMPT) || is_among(name, CHAT)
}

pub(crate) fn is_unsure(name: &[u8]) -> bool {
    is_among(name, UNSURE)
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
    let name = last_part(name);
    (has_hint(name) || has_any(name, VAGUE)) && !ends_with(&Spelling::of(name), MEASURES)
}

pub(super) fn is_reference(path: &[u8]) -> bool {
    has_any(path, REFERENCES) || is_example(path)
}

pub(super) fn is_example(path: &[u8]) -> bool {
    has_any(path, EXAMPLES)
}

/// Whether `name` is one for what a model is told, as `system_output` is not.
pub(super) fn is_told(name: &[u8]) -> bool {
    has_any(name, TOLD) && !is_suggestive(name)
}

fn has_any(name: &[u8], words: &[&str]) -> bool {
    let spelling = Spelling::of(name);
    words.iter().any(|word| spelling.has_word(word))
}

pub(super) fn is_plural(name: &[u8]) -> bool {
    matches!(name, [.., b's' | b'S'])
}

/// Whether the last word is one of `words`, or its plural.
fn ends_with(spelling: &Spelling, words: &[&str]) -> bool {
    let last = spelling.last_word();
    is_among(last.strip_suffix(b"s").unwrap_or(last), words)
}
