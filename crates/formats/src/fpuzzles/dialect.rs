//! The shortened dialect of SudokuPad's own form, which has bare words, and holes for `{}`.

use std::borrow::Cow;

/// The short keys that matter. Those within drawings do not.
const KEYS: [(&str, &str); 12] = [
    ("ce", "cells"),
    ("re", "regions"),
    ("ca", "cages"),
    ("v", "value"),
    ("t", "title"),
    ("cs", "cellSize"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("d", "duration"),
    ("vd", "videos"),
];

/// `text` as our parser of JSON takes it, if it is in the dialect: its first key is bare.
pub(super) fn to_json(text: &str) -> Cow<'_, str> {
    if !text.strip_prefix('{').is_some_and(|rest| rest.starts_with(char::is_alphabetic)) {
        return text.into();
    }
    let (mut json, mut rest) = (String::with_capacity(2 * text.len()), text);
    while let Some(first) = rest.chars().next() {
        let len = match first {
            '\'' | '"' => string_len(rest, first),
            '[' | ']' | '{' | '}' | ',' | ':' => 1,
            _ => rest.find([',', ']', '}', ':']).unwrap_or(rest.len()),
        };
        let (token, before) = (&rest[..len], json.chars().next_back());
        rest = &rest[len..];
        // Unlike in JavaScript, a hole before `]` counts.
        if matches!(
            (before, first),
            (Some('['), ',') | (Some(','), ',' | ']') | (Some(':'), ',' | '}')
        ) {
            json += "{}";
        }
        match token {
            _ if "'\"[]{},:".contains(first)
                || token.parse::<f64>().is_ok() && !rest.starts_with(':') =>
            {
                json += token
            }
            _ if rest.starts_with(':') => {
                json += KEYS.iter().find(|key| key.0 == token).map_or(token, |key| key.1)
            }
            "t" | "true" => json += "true",
            "f" | "false" => json += "false",
            "null" => json += token,
            // Colours have no quotes.
            _ => json.extend(["'", token, "'"]),
        }
    }
    json.into()
}

/// The length of the string that starts `text` with this `quote`.
fn string_len(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let closes = |symbol| {
        let closes = symbol == quote && !is_escaped;
        is_escaped = symbol == '\\' && !is_escaped;
        closes
    };
    text.find(closes).map_or(text.len(), |end| end + 1)
}
