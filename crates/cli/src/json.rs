//! JSON Lines, written straight into a string: a million failures must not cost a million trees.

use std::fmt::{Display, Write};

use sudoku_check::{Board, Cell, Violation, ViolationKind};
use sudoku_check_formats::Record;

/// The members of one object, each followed by a comma until it is closed.
#[derive(Default)]
pub struct Members(pub String);

impl Members {
    /// Inlined, so that each fixed piece is one store.
    #[inline(always)]
    fn push<const N: usize>(&mut self, pieces: [&str; N]) {
        for piece in pieces {
            self.0.push_str(piece);
        }
    }

    #[inline]
    pub fn number(&mut self, key: &str, number: impl itoa::Integer) -> &mut Self {
        self.push(["\"", key, "\":", itoa::Buffer::new().format(number), ","]);
        self
    }

    /// Adds a boolean, or anything else that prints as JSON.
    pub fn raw(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.push(["\"", key, "\":"]);
        write!(self.0, "{value},").expect("a string takes any text");
        self
    }

    /// Adds a word of our own, which needs no escaping.
    #[inline]
    pub fn word(&mut self, key: &str, word: &str) -> &mut Self {
        self.push(["\"", key, "\":\"", word, "\","]);
        self
    }

    /// Adds a board, whose symbols need no escaping.
    pub fn board(&mut self, key: &str, board: &Board) -> &mut Self {
        self.raw(key, format_args!("\"{board}\""))
    }

    /// Adds any text.
    pub fn text(&mut self, key: &str, text: impl Into<String>) -> &mut Self {
        self.raw(key, serde_json::Value::String(text.into()))
    }

    pub fn maybe(&mut self, key: &str, value: Option<u64>) -> &mut Self {
        match value {
            Some(value) => self.number(key, value),
            None => self.raw(key, "null"),
        }
    }

    /// Adds an object, whose members `fill` adds.
    pub fn object(&mut self, key: &str, fill: impl FnOnce(&mut Self)) -> &mut Self {
        self.push(["\"", key, "\":"]);
        self.enclose(fill).0.push(',');
        self
    }

    /// Adds a list. `write` writes one item.
    pub fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) -> &mut Self {
        self.push(["\"", key, "\":"]);
        self.0.push('[');
        // Nested iterators are far quicker driven from within.
        items.into_iter().for_each(|item| {
            write(self, item);
            self.0.push(',');
        });
        self.close(']').0.push(',');
        self
    }

    /// Puts braces round the members that `fill` adds.
    pub fn enclose(&mut self, fill: impl FnOnce(&mut Self)) -> &mut Self {
        self.0.push('{');
        fill(self);
        self.close('}')
    }

    fn close(&mut self, bracket: char) -> &mut Self {
        self.0.truncate(self.0.len() - usize::from(self.0.ends_with(',')));
        self.0.push(bracket);
        self
    }

    pub fn boards(&mut self, key: &str, boards: &[Board]) -> &mut Self {
        self.list(key, boards, |list, board| list.push(["\"", &board.to_string(), "\""]))
    }

    pub fn cells(&mut self, key: &str, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        self.list(key, cells, |list, cell| {
            let [mut row, mut column] = [itoa::Buffer::new(); 2];
            list.push(["\"r", row.format(cell.row + 1), "c", column.format(cell.column + 1), "\""]);
        })
    }

    pub fn violations<'v>(&mut self, violations: impl Iterator<Item = Violation<'v>>) -> &mut Self {
        self.list("violations", violations, |list, violation| {
            list.enclose(|object| object.violation(&violation));
        })
    }

    fn violation(&mut self, violation: &Violation) {
        let (kind, unit) = (violation.kind(), violation.unit());
        self.word("kind", kind.name());
        if let ViolationKind::Duplicate { value } | ViolationKind::ClueChanged { clue: value, .. } =
            kind
        {
            self.number("value", value);
        }
        if let (Some(unit), ViolationKind::Duplicate { .. }) = (unit, kind) {
            self.word("unit", unit.kind().name());
        }
        if let Some(index) = unit.and_then(|unit| unit.index()) {
            self.number("number", index + 1);
        }
        if let ViolationKind::CageSum { sum, .. } = kind {
            self.number("sum", sum);
        }
        self.cells("cells", violation.cells());
    }
}

/// Starts the lines about one input.
pub struct Lines {
    start: String,
}

impl Lines {
    pub fn new(kind: &str, source: &str) -> Self {
        Self {
            start: format!("{{\"type\":\"{kind}\",\"source\":{},", serde_json::Value::from(source)),
        }
    }

    /// Writes the line for `record`, which ends with `members`.
    pub fn write(&self, record: &Record, members: &Members, text: &mut String) {
        let mut line = Members(std::mem::take(text));
        line.0.push_str(&self.start);
        line.number("index", record.index()).maybe("line", record.place().line());
        line.0.push_str(&members.0);
        line.close('}').0.push('\n');
        *text = line.0;
    }
}

/// The last line. `fill` adds the counts.
pub fn summary(complete: bool, fill: impl FnOnce(&mut Members)) -> String {
    let mut line = Members::default();
    line.enclose(|members| {
        fill(members.word("type", "summary").raw("schema", 1).raw("complete", complete))
    });
    line.0
}
