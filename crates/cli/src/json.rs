//! JSON Lines, written straight into a string: a million failures must not cost a million trees.

use std::fmt::{Display, Write};

use sudoku_check::{Violation, ViolationKind};
use sudoku_check_formats::Record;

/// The members of one object, each written with a comma before it.
#[derive(Default)]
pub struct Members(pub String);

impl Members {
    /// Adds a number, a boolean, or anything else that prints as JSON.
    pub fn raw(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.0.extend([",\"", key, "\":"]);
        write!(self.0, "{value}").expect("a string takes any text");
        self
    }

    /// Adds a word of our own, which needs no escaping.
    pub fn word(&mut self, key: &str, word: &str) -> &mut Self {
        self.0.extend([",\"", key, "\":\"", word, "\""]);
        self
    }

    /// Adds a board, whose symbols need no escaping.
    pub fn board(&mut self, key: &str, board: &sudoku_check::Board) -> &mut Self {
        self.raw(key, format_args!("\"{board}\""))
    }

    /// Adds any text.
    pub fn text(&mut self, key: &str, text: impl Into<String>) -> &mut Self {
        self.raw(key, serde_json::Value::String(text.into()))
    }

    pub fn maybe(&mut self, key: &str, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.raw(key, value),
            None => self.raw(key, "null"),
        }
    }

    /// Adds an object, whose members `fill` adds.
    pub fn object(&mut self, key: &str, fill: impl FnOnce(&mut Self)) -> &mut Self {
        self.0.extend([",\"", key, "\":"]);
        self.enclose(['{', '}'], fill)
    }

    /// Adds a list. `write` writes one item.
    pub fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) -> &mut Self {
        self.0.extend([",\"", key, "\":"]);
        self.enclose(['[', ']'], |list| {
            for item in items {
                list.0.push(',');
                write(list, item);
            }
        })
    }

    /// Puts brackets round what `fill` adds, the first in place of its leading comma.
    pub fn enclose(&mut self, [open, close]: [char; 2], fill: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.0.len();
        fill(self);
        self.0.replace_range(start..self.0.len().min(start + 1), open.encode_utf8(&mut [0; 4]));
        self.0.push(close);
        self
    }

    /// Adds a list of things that print with no need of escaping, such as cells and boards.
    pub fn words(&mut self, key: &str, words: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.list(key, words, |list, word| {
            write!(list.0, "\"{word}\"").expect("a string takes any text")
        })
    }

    pub fn violations<'v>(&mut self, violations: impl Iterator<Item = Violation<'v>>) -> &mut Self {
        self.list("violations", violations, |list, violation| {
            list.enclose(['{', '}'], |object| object.violation(&violation));
        })
    }

    fn violation(&mut self, violation: &Violation) {
        let (kind, unit) = (violation.kind(), violation.unit());
        self.word("kind", kind.name());
        if let ViolationKind::Duplicate { value } | ViolationKind::ClueChanged { clue: value, .. } =
            kind
        {
            self.raw("value", value);
        }
        if let Some(unit) = unit {
            self.word("unit", unit.kind().name());
        }
        if let Some(index) = unit.and_then(|unit| unit.index()) {
            self.raw("number", index + 1);
        }
        self.words("cells", violation.cells());
    }
}

/// Starts the lines about one input.
pub struct Lines {
    start: String,
}

impl Lines {
    pub fn new(kind: &str, source: &str) -> Self {
        Self {
            start: format!("{{\"type\":\"{kind}\",\"source\":{}", serde_json::Value::from(source)),
        }
    }

    /// Writes the line for `record`, which ends with `members`.
    pub fn write(&self, record: &Record, members: &Members, text: &mut String) {
        let mut line = Members(std::mem::take(text));
        line.0.push_str(&self.start);
        line.raw("index", record.index()).maybe("line", record.place().line());
        line.0.extend([&members.0, "}\n"]);
        *text = line.0;
    }
}

/// The last line. `fill` adds the counts.
pub fn summary(complete: bool, fill: impl FnOnce(&mut Members)) -> String {
    let mut line = Members::default();
    line.enclose(['{', '}'], |members| {
        fill(members.word("type", "summary").raw("schema", 1).raw("complete", complete))
    });
    line.0
}
