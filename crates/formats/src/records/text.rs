//! Makes records of the pieces that the scanner finds, and accounts for the rest.

use bstr::ByteSlice;

use crate::base::error::Fault;
use crate::base::limits::CELLS;
use crate::base::marks::count_chars;
use crate::base::place::Pos;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, count_boards, judge, likeness};
use crate::grid::one_board::one_board;
use crate::grid::scanner::{Piece, Scanner};
use crate::records::fields::{Fields, Spare};
use crate::records::output::Output;
use crate::records::own_rules::{OwnRules, is_region_map};
use crate::records::rule_names::{Key, is_puzzle_link};
use crate::records::walk::Walk;
use crate::syntax::value::Value;

/// Comments are gathered up to this length, so that a grid that is commented out counts once.
const GATHERED_COMMENTS: usize = 4 * CELLS;

pub(crate) struct Pieces<'a> {
    expect: Expect<'a>,
    /// Whether nothing says that the text is data, so that only a board's shape makes a record.
    is_incidental: bool,
    comments: Vec<u8>,
    /// The line of the latest comment or prose.
    unused_line: u64,
}

impl<'a> Pieces<'a> {
    pub fn new(expect: Expect<'a>, is_incidental: bool) -> Self {
        Self { expect, is_incidental, comments: Vec::new(), unused_line: 0 }
    }

    /// Hands `out` the records that `scanner` finds in all of `text`.
    pub fn read(mut self, scanner: Scanner, text: &[u8], out: &mut dyn Output) {
        scanner.read(text, &mut |piece| self.take(piece, out));
        self.finish(out);
    }

    pub fn take(&mut self, piece: Piece, out: &mut dyn Output) {
        let expect = self.expect;
        match piece {
            Piece::Board(board) if self.is_incidental => {
                judge(board, expect, &mut |board| out.record(board.map(Into::into)));
            }
            Piece::Board(board) => out.record(board.map(Into::into)),
            Piece::Line { boards, .. }
                if self.is_incidental
                    && boards.iter().all(|b| likeness(b, expect) < Likeness::Within) => {}
            Piece::Line { boards, size, are_quoted } => {
                line(boards, are_quoted, expect.of_size(size), out)
            }
            Piece::Literal(value)
                if self.is_incidental && likeness(value, expect) < Likeness::Within => {}
            Piece::Literal(value) => literal(value, expect, out),
            Piece::Prose(text, pos) => {
                self.note_unused(pos, out);
                let is_data = !self.is_incidental && !expect.is_reply;
                if let Some(fault) = is_data.then(|| other_rules(text, pos, expect)).flatten() {
                    out.record(Err(fault));
                }
            }
            Piece::Comment(text, pos) => {
                if pos.line > self.unused_line + 1 || self.comments.len() > GATHERED_COMMENTS {
                    self.finish(out);
                }
                self.note_unused(pos, out);
                self.comments.extend(text.iter().chain(b"\n"));
            }
        }
    }

    fn note_unused(&mut self, pos: Pos, out: &mut dyn Output) {
        if std::mem::replace(&mut self.unused_line, pos.line) != pos.line {
            out.reading().add_unused_line(pos.line);
        }
    }

    pub fn finish(&mut self, out: &mut dyn Output) {
        pass_over(&std::mem::take(&mut self.comments), self.expect, out);
    }
}

/// Counts the boards in some `comments`.
pub(crate) fn pass_over(comments: &[u8], expect: Expect, out: &mut dyn Output) {
    if !comments.is_empty() {
        let expect = Expect { size: None, ..expect };
        out.reading().passed_over += count_boards(&Value::verbatim(comments, Pos::START), expect);
    }
}

fn literal(value: &Value, expect: Expect, out: &mut dyn Output) {
    let mut walk = Walk::new(expect, false, out);
    if !walk.holds_records(value) && !expect.is_reply {
        let mut rules = OwnRules::default();
        rules.add(b"", value);
        rules
            .fault_if_loose(expect.options)
            .into_iter()
            .for_each(|fault| walk.out.record(Err(fault)));
    }
    walk.search(value, Likeness::Scrap);
}

/// Reads the `boards` on one line: a puzzle, and perhaps its regions, its solution and others.
fn line(boards: &[Value], are_quoted: bool, expect: Expect, out: &mut dyn Output) {
    let [puzzle, rest @ ..] = boards else { return };
    let cells = puzzle.as_text().map_or(0, count_chars);
    let is_map = |value: &&Value| {
        value.as_text().is_some_and(|map| is_region_map(map, cells, expect.options))
    };
    let mut rest = rest.iter();
    let mut rules = OwnRules::default();
    if let Some(map) = rest.clone().find(is_map) {
        rules.set_regions(map.as_text().unwrap_or_default(), map.pos);
    }
    let solution = rest.find(|value| !is_map(value));
    // Strings in code are a list, unless the second is all but full.
    let is_puzzle =
        |value: &Value| one_board(value, expect).is_ok_and(|board| board.blanks() >= board.size);
    if are_quoted && rules.is_empty() && solution.is_some_and(is_puzzle) {
        return boards.iter().for_each(|board| Fields::of(board).hand_on(expect, out));
    }
    let spare: Vec<_> =
        rest.filter(|value| !is_map(value)).map(|value| Spare { name: Some(b""), value }).collect();
    Fields { solution, spare: &spare, rules: Some(&rules), ..Fields::of(puzzle) }
        .hand_on(expect, out);
}

/// Why the boards around a line of prose cannot pass, if it gives them other rules.
fn other_rules(line: &[u8], pos: Pos, expect: Expect) -> Option<Fault> {
    if is_puzzle_link(line) {
        return Some(Fault::new(pos, "this is a link to a puzzle, and such links are not read"));
    }
    let sign = line.find_byteset(":=")?;
    let (name, value) = (line[..sign].trim_ascii(), line[sign + 1..].trim_ascii());
    let mut rules = OwnRules::default();
    if matches!(Key::of(name), Key::Variant | Key::Kind) {
        rules.add(b"kind", &Value::pinned(value, pos));
    }
    rules.fault_if_loose(expect.options)
}
