//! The fields of a record that have no role, as text that a table can hold.

use crate::base::labels::Column;
use crate::base::options::Options;
use crate::base::role::Role;
use crate::base::symbol::{Symbol, number};
use crate::base::value::{Kind, Value};

/// The `fields`, each with its position and its name, if `options` ask to keep them.
pub(crate) fn other_columns<'a>(
    fields: impl Iterator<Item = (usize, &'a [u8], &'a Value<'a>)>,
    options: &Options,
) -> Vec<Column> {
    let column = |(nth, name, value): (usize, &[u8], &Value)| {
        let name = match name {
            // A delimiter at the end of a line starts no column.
            [] if value.is_empty() => return None,
            [] => format!("column_{}", nth + 1).into(),
            name => name.into(),
        };
        Some(Column { name, text: text(value) })
    };
    if options.wants(Role::Unused) { fields.filter_map(column).collect() } else { Vec::new() }
}

fn text(value: &Value) -> Vec<u8> {
    match value.kind {
        Kind::Scalar(_) | Kind::Text { .. } => value.label().into(),
        _ => json(value),
    }
}

fn json(value: &Value) -> Vec<u8> {
    let enclose = |open, parts: Vec<Vec<u8>>, close| [open, &*parts.join(&b','), close].concat();
    match &value.kind {
        Kind::List(items) => enclose(b"[", items.iter().map(json).collect(), b"]"),
        Kind::Object(members) => {
            let members = members.iter().map(|m| [string(&m.name), json(&m.value)].join(&b':'));
            enclose(b"{", members.collect(), b"}")
        }
        Kind::Scalar(Symbol::Empty) | Kind::Streamed => b"null".into(),
        Kind::Scalar(_) if is_literal(&value.label()) => value.label().into(),
        Kind::Scalar(_) | Kind::Text { .. } => string(&value.label()),
    }
}

/// Whether `word` needs no quotes in JSON.
fn is_literal(word: &[u8]) -> bool {
    matches!(word, b"true" | b"false")
        || (matches!(word, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
            && number::<f64>(word).is_some())
}

fn string(text: &[u8]) -> Vec<u8> {
    let mut quoted = vec![b'"'];
    for &byte in text {
        match byte {
            b'"' | b'\\' => quoted.extend([b'\\', byte]),
            ..b' ' => quoted.extend(format!("\\u{byte:04x}").bytes()),
            _ => quoted.push(byte),
        }
    }
    quoted.push(b'"');
    quoted
}
