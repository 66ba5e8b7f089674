//! The markers of a reply's reasoning and the tags of its answer, in any letter case.

use std::ops::Range;

use memchr::{memchr_iter, memmem, memrchr_iter, memrchr2_iter};

/// What follows a marker.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Reasoning,
    Speech,
    /// A tool's output, which chat templates leave in the text of a whole episode.
    Tool,
    NewTurn,
}

/// Every marker. Harmony's come with their tokens, and with those stripped.
const MARKERS: [(&str, Then); 18] = [
    ("<think>", Then::Reasoning),
    ("</think>", Then::Speech),
    ("<thinking>", Then::Reasoning),
    ("</thinking>", Then::Speech),
    ("[think]", Then::Reasoning),
    ("[/think]", Then::Speech),
    ("<seed:think>", Then::Reasoning),
    ("</seed:think>", Then::Speech),
    ("<|channel|>analysis", Then::Reasoning),
    ("<|channel|>commentary", Then::Reasoning),
    ("<|channel|>final", Then::Speech),
    ("<|channel>thought", Then::Reasoning),
    ("<channel|>", Then::Speech),
    ("assistantanalysis", Then::Reasoning),
    ("assistantcommentary", Then::Reasoning),
    ("assistantfinal", Then::Speech),
    ("<tool_response>", Then::Tool),
    ("</tool_response>", Then::NewTurn),
];

/// With its tokens stripped, Harmony's first channel is this word, run into the next.
const FIRST_CHANNEL: &[u8] = b"analysis";

const ANSWER_OPENS: &str = "<answer>";
const ANSWER_CLOSES: &str = "</answer>";

/// What stands between two markers.
pub(super) struct Section {
    pub range: Range<usize>,
    pub is_thought: bool,
}

/// What follows an `<answer>` tag.
pub(super) struct Block {
    pub range: Range<usize>,
    pub is_closed: bool,
}

fn starts_with(text: &[u8], tag: &str) -> bool {
    text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
}

/// The marker that starts `at` this offset of `text`.
fn marker(text: &[u8], at: usize) -> Option<(Range<usize>, Then)> {
    // Most brackets are those of a list.
    text.get(at + 1).filter(|next| !next.is_ascii_digit())?;
    let &(name, then) = MARKERS.iter().find(|(name, _)| starts_with(&text[at..], name))?;
    Some((at..at + name.len(), then))
}

/// The markers of `text`, from last to first. Those before the last few are seldom asked for.
fn markers(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Then)> {
    let tags = memrchr2_iter(b'<', b'[', text).filter_map(|at| marker(text, at));
    let mut end = text.len();
    tags.map(Some).chain([None]).flat_map(move |tag| {
        let range = tag.as_ref().map_or(0..0, |(range, _)| range.clone());
        let (offset, between) =
            (range.end, &text[range.end..std::mem::replace(&mut end, range.start).max(range.end)]);
        let words =
            memmem::find_iter(between, "assistant").filter_map(|at| marker(text, offset + at));
        Vec::from_iter(words).into_iter().rev().chain(tag)
    })
}

/// The sections of the model's last turn in `text`, from last to first.
pub(super) fn sections(text: &[u8]) -> impl Iterator<Item = Section> {
    let first = text.strip_prefix(FIRST_CHANNEL).and_then(<[u8]>::first);
    let starts_in_thought = first.is_some_and(|next| !b" :.,".contains(next));
    let (mut markers, mut end, mut next) = (markers(text), Some(text.len()), None);
    std::iter::from_fn(move || {
        let (until, marker) = (end.take()?, markers.next());
        // Some prompts end with the opening marker, so the reply has only the closing one.
        let is_closed =
            std::mem::replace(&mut next, marker.as_ref().map(|it| it.1)) == Some(Then::Speech);
        let (start, is_thought) = match marker {
            None => (0, is_closed || starts_in_thought),
            Some((_, Then::Tool)) => return None,
            Some((range, Then::NewTurn)) => (range.end, is_closed),
            Some((range, then)) => {
                end = Some(range.start);
                (range.end, then == Then::Reasoning)
            }
        };
        Some(Section { range: start.min(until)..until, is_thought })
    })
}

/// The blocks `within` a section, from last to first. One that is not closed runs up to the next.
pub(super) fn blocks(text: &[u8], mut within: Range<usize>) -> impl Iterator<Item = Block> {
    std::iter::from_fn(move || {
        let (offset, part) = (within.start, &text[within.clone()]);
        let tag = memrchr_iter(b'<', part).find(|&at| starts_with(&part[at..], ANSWER_OPENS))?;
        let rest = &part[tag + ANSWER_OPENS.len()..];
        let close = memchr_iter(b'<', rest).find(|&at| starts_with(&rest[at..], ANSWER_CLOSES));
        let start = within.end - rest.len();
        within.end = offset + tag;
        Some(Block {
            range: start..start + close.unwrap_or(rest.len()),
            is_closed: close.is_some(),
        })
    })
}
