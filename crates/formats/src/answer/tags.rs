//! The `<think>` and `<answer>` tags of a reply, in any letter case.

use std::ops::Range;

use memchr::{memchr_iter, memrchr_iter};

const THOUGHT_OPENS: [&str; 2] = ["<think>", "<thinking>"];
const THOUGHT_CLOSES: [&str; 2] = ["</think>", "</thinking>"];
/// What chat templates put around a tool's output, which stays in the text of a whole episode.
const TOOL_OPENS: &str = "<tool_response>";
const TOOL_CLOSES: &str = "</tool_response>";
const ANSWER_OPENS: &str = "<answer>";
const ANSWER_CLOSES: &str = "</answer>";

/// What stands between two tags of thought.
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

/// The sections of the model's last turn in `text`, from last to first.
pub(super) fn sections(text: &[u8]) -> impl Iterator<Item = Section> {
    let (mut end, mut is_closed) = (Some(text.len()), false);
    std::iter::from_fn(move || {
        let before = &text[..end?];
        let tag = memrchr_iter(b'<', before).find_map(|at| {
            let mut tags =
                THOUGHT_OPENS.iter().chain(&THOUGHT_CLOSES).chain(&[TOOL_OPENS, TOOL_CLOSES]);
            Some((at, tags.find(|tag| starts_with(&before[at..], tag))?))
        });
        let start = tag.map_or(0, |(at, tag)| at + tag.len());
        let tag = match tag {
            Some((_, &TOOL_OPENS)) => return None,
            Some((_, &TOOL_CLOSES)) => None,
            other => other,
        };
        // Some prompts end with the opening tag, so the reply has only the closing one.
        let is_thought = tag.map_or(is_closed, |(_, tag)| THOUGHT_OPENS.contains(tag));
        (end, is_closed) = (tag.map(|(at, _)| at), !is_thought);
        Some(Section { range: start..before.len(), is_thought })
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
