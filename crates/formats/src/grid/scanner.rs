//! Goes through text line by line, and gathers the boards in it.

use super::group::Grids;
use super::line::{self, Line, Row};
use super::literal::{self, Literal};
use super::{BLANK_LINE, one_line_boards};
use crate::base::lines::first_line;
use crate::base::options::Options;

use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::records::own_rules::{OwnRules, is_region_map};
use crate::records::raw_record::{Fields, Found};
use crate::records::walk::Walk;
use crate::syntax::value::{Kind, Value};

/// Rows are read once this many wait, which is enough for several of the largest boards.
const WAITING_ROWS: usize = 1024;

pub(crate) struct Scanner<'a> {
    pub found: Vec<Found>,
    /// Whether this is a model's reply, where a line with a word in it is a remark and not a row.
    pub is_reply: bool,
    grids: Grids<'a>,
    /// Where the next text starts.
    pos: Pos,
    rows: Vec<Row>,
    /// The gap since the last row.
    gap: u8,
    /// Whether this is a section of a `.sdk` file that only looks like a board.
    in_other_section: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(
        pos: Pos,
        size: Option<usize>,
        line_size: Option<usize>,
        options: &'a Options,
    ) -> Self {
        let blanks = match options.blank {
            Some(crate::base::symbol::Blank(Symbol::Char(mark))) => vec![mark],
            _ => Vec::new(),
        };
        let grids = Grids { options, size, line_size, blanks, seen_any: false };
        Self {
            found: Vec::new(),
            is_reply: false,
            grids,
            pos,
            rows: Vec::new(),
            gap: 0,
            in_other_section: false,
        }
    }

    /// Reads whole lines, and returns how many bytes it took. The rest starts a literal that
    /// needs `more` text, and must be given again.
    pub fn feed(&mut self, text: &str, more: bool) -> usize {
        let mut at = 0;
        while at < text.len() {
            let Some(len) = self.line(&text[at..], more) else { return at };
            self.pos = self.pos.after(&text[at..at + len]);
            at += len;
        }
        if !more {
            self.flush();
        }
        at
    }

    /// Reads a line, and any lines that a literal on it goes on to. Returns their bytes.
    fn line(&mut self, text: &str, more: bool) -> Option<usize> {
        let (mut end, mut next) = first_line(text.as_bytes());
        if super::is_comment(&text.as_bytes()[..end]) || self.is_section(&text[..end]) {
            self.flush();
            return Some(next);
        }
        // Nothing is kept until the whole line is known, since it may be given again.
        let mut parts = Vec::new();
        let (mut plain, mut at, mut pos) = ((0, self.pos), 0, (0, self.pos));
        while let Some(offset) = text[at..end].find(['[', '{', '(']) {
            let start = at + offset;
            at = start + 1;
            if !literal::may_start(&text[start..]) {
                continue;
            }
            pos = (start, pos.1.after(&text[pos.0..start]));
            let (part, len) = match literal::read(&text[start..], pos.1, more) {
                Literal::Whole(value, len) if self.is_wanted(&value) => (Ok(value), len),
                Literal::Damaged(fault, len) => (Err(fault), len),
                Literal::Unfinished => return None,
                Literal::Whole(_, len) if start + len <= end => {
                    at = start + len;
                    continue;
                }
                _ => continue,
            };
            parts.push((&text[plain.0..start], plain.1, part));
            at = start + len;
            plain = (at, pos.1.after(&text[start..at]));
            if at > end {
                let (rest, after) = first_line(&text.as_bytes()[at..]);
                (end, next) = (at + rest, at + after);
            }
        }
        let last = (&text[plain.0..end], plain.1);
        if parts.is_empty() {
            self.plain(last.0, last.1);
            return Some(next);
        }
        let has_words = |text: &str| {
            line::words(line::strip_label(text, Pos::START).0, Pos::START).next().is_some()
        };
        let in_prose = parts
            .iter()
            .map(|part| part.0)
            .chain([last.0])
            .any(|text| text.len() > 24 && has_words(text));
        for (before, pos, part) in parts {
            if has_words(before) {
                self.plain(before, pos);
            }
            match part {
                Ok(value) => self.literal(&value, in_prose),
                Err(fault) => self.emit(Err(fault)),
            }
        }
        if has_words(last.0) {
            self.plain(last.0, last.1);
        }
        Some(next)
    }

    fn is_section(&mut self, text: &str) -> bool {
        let name = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let Some(name) =
            name.filter(|name| name.len() > 3 && name.chars().all(char::is_alphabetic))
        else {
            return false;
        };
        self.in_other_section =
            ["colours", "colors", "pencilmarks"].contains(&&*name.to_lowercase());
        true
    }

    fn is_wanted(&self, value: &Value) -> bool {
        !quotes_a_literal(value)
            && (value.as_cells().is_some_and(|cells| cells.len() >= 4)
                || value.holds_cells(self.grids.options))
    }

    fn literal(&mut self, value: &Value, in_prose: bool) {
        match value.as_cells() {
            Some(cells)
                if in_prose
                    && crate::base::count::side_of(cells.len()).is_none()
                    && cells.len() < 36 =>
            {
                self.flush()
            }
            Some(cells) => self.push(Row::of(value.pos, cells.iter().map(Value::token).collect())),
            None => {
                self.flush();
                self.grids.seen_any = true;
                Walk::new(self.grids.options, &mut self.found).record(value);
            }
        }
    }

    /// Reads a line, or a part of one, that has no literal.
    fn plain(&mut self, text: &str, pos: Pos) {
        let options = self.grids.options;
        let (text, pos) = line::strip_label(text, pos);
        let size = self.grids.one_line_size();
        if let [puzzle, others @ ..] = &one_line_boards(text, pos, size, options)[..] {
            let cells = puzzle.as_text().map_or(0, str::len);
            let map = line::words(text, pos)
                .find(|(_, word)| is_region_map(word, cells) && options.symbols.is_none());
            let extras = Ok(map.map(|(pos, map)| OwnRules::jigsaw(map, pos)));
            self.emit(
                Fields { solution: others.first(), extras, ..Fields::of(puzzle) }
                    .entry(size, options),
            );
            for other in others.iter().skip(1) {
                self.emit(other.draft(size, options).map(Into::into));
            }
            return;
        }
        // A name may stand before a whole board: `Puzzle: 5 3 0 …`
        let named =
            text.split_once([':', '=']).filter(|(name, _)| name.contains(char::is_alphabetic));
        let board =
            named.map(|(name, rest)| line::classify(rest, pos.after(name).right(1), options));
        match board {
            Some(Line::Row(row)) if row.tokens.len() >= 16 && row.ruling.is_none() => {
                self.flush();
                self.push(row);
            }
            _ => match line::classify(text, pos, options) {
                Line::Blank => self.gap = self.gap.saturating_add(BLANK_LINE).min(100),
                Line::Ruler => self.gap = self.gap.saturating_add(1).min(100),
                Line::Prose => self.title(),
                Line::Row(_) if self.is_reply && is_remark(text, self.grids.size) => self.title(),
                Line::Row(row) => self.push(row),
            },
        }
    }

    /// Reads one row of a worksheet.
    pub fn cells(&mut self, row: &[Value]) {
        let options = self.grids.options;
        if row.iter().any(|value| value.holds_cells(options)) {
            let boards = row.iter().filter(|value| value.holds_cells(options));
            return boards.for_each(|board| {
                self.emit(board.draft(self.grids.size, options).map(Into::into))
            });
        }
        let (pos, tokens) = (row[0].pos, row.iter().map(Value::token).collect::<Vec<_>>());
        let count =
            |test: fn(&Symbol) -> bool| tokens.iter().filter(|token| test(&token.symbol)).count();
        let words = count(
            |symbol| matches!(symbol, Symbol::Junk(word) if word.contains(char::is_alphabetic)),
        );
        match words > 0 && words * 2 >= count(|symbol| *symbol != Symbol::Empty) {
            true => self.title(),
            false => self.push(Row::of(pos, tokens)),
        }
    }

    fn title(&mut self) {
        self.in_other_section = false;
        self.flush();
    }

    fn push(&mut self, mut row: Row) {
        if self.in_other_section {
            return;
        }
        if row.tokens.len() > 257 && row.ruling.is_none() && !row.is_empty() {
            self.grids.line_size =
                self.grids.line_size.or(crate::base::count::side_of(row.tokens.len()));
            return self.emit(self.grids.one_line(row));
        }
        row.tokens.truncate(257);
        row.gap = std::mem::take(&mut self.gap);
        self.rows.push(row);
        if self.rows.len() >= WAITING_ROWS {
            let left = self.grids.read(self.rows.clone(), true, &mut self.found);
            self.rows.retain(|row| left.is_some_and(|line| row.pos.line >= line));
            // Rows that share a line, or are mostly ruled lines, cannot be left for later.
            if self.rows.len() >= WAITING_ROWS {
                self.flush();
            }
        }
    }

    fn emit(&mut self, found: Found) {
        self.flush();
        self.grids.seen_any = true;
        self.found.push(found);
    }

    pub fn flush(&mut self) {
        if !self.rows.is_empty() {
            self.grids.read(std::mem::take(&mut self.rows), false, &mut self.found);
        }
    }
}

/// Whether a string in `value` has brackets. Strings are scanned in turn, so those could nest
/// without end.
fn quotes_a_literal(value: &Value) -> bool {
    match &value.kind {
        Kind::Text { text, .. } => text.contains(['[', '{']) || text.contains("(("),
        Kind::List(items) => items.iter().any(quotes_a_literal),
        Kind::Object(members) => members.iter().any(|(_, value)| quotes_a_literal(value)),
        _ => false,
    }
}

/// Whether a line of digits also has a word, a tick or a sum on it.
fn is_remark(text: &str, size: Option<usize>) -> bool {
    let is_word = |letters: &[u8]| {
        letters.iter().all(|&byte| byte.is_ascii_alphabetic() && byte | 32 != b'x')
    };
    let has_word = text.replace(r"\hline", "").as_bytes().windows(3).any(is_word);
    (has_word && size.is_none_or(|size| size <= 9))
        || text.contains(['✓', '✔', '✅', '✗', '❌', '=', '→'])
}
