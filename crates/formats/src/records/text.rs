//! Makes records of the pieces that the scanner finds, and accounts for the rest.

use bstr::ByteSlice;

use crate::base::error::Fault;
use crate::base::limits::CELLS;
use crate::base::marks::count_chars;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::value::Value;
use crate::fpuzzles::link::{self, Link, is_link};
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, count_boards, judge, likeness};
use crate::grid::one_board::one_board;
use crate::grid::scanner::{Piece, Scanner};
use crate::records::fields::{Fields, Spare};
use crate::records::output::Output;
use crate::records::own_rules::{OwnRules, is_region_map};
use crate::records::raw_record::RawRecord;
use crate::records::walk::Walk;

/// Comments are gathered up to this length, so that a grid that is commented out counts once.
const GATHERED_COMMENTS: usize = 4 * CELLS;
/// Room for a link with a long query.
const LONGEST_LEAD: usize = 256;

pub(crate) struct Pieces<'a> {
    expect: Expect<'a>,
    /// Whether nothing says that the text is data, so that only a board's shape makes a record.
    is_incidental: bool,
    comments: Vec<u8>,
    /// The line of the latest comment or prose.
    unused_line: u64,
    /// What stands before the board on the latest line of code or of links.
    lead: Vec<u8>,
    /// The start of the latest line of prose above the first of those.
    above: (Vec<u8>, Pos),
    /// Whether this is a list of links, so that a short id is a record wherever it
    /// stands on its line. Elsewhere it may only say where a board is from.
    has_links: bool,
    /// Why the latest such link could not be read, while that is not known.
    unread_link: Option<Fault>,
    /// The link that stands alone as the latest record. A full board below it is its solution.
    link_above: Option<RawBoard>,
}

impl<'a> Pieces<'a> {
    pub fn new(expect: Expect<'a>, is_incidental: bool) -> Self {
        let (comments, lead, above, has_links, unread_link, link_above) = Default::default();
        Self {
            expect,
            is_incidental,
            comments,
            unused_line: 0,
            lead,
            above,
            has_links,
            unread_link,
            link_above,
        }
    }

    /// For lines of a text that is known to be a list of links, if it `has_links`.
    pub fn among_links(self, has_links: bool) -> Self {
        Self { has_links, ..self }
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
            Piece::Board(board) => {
                let rules = Some(self.rules_from_above()).filter(|rules| !rules.is_empty());
                out.record(
                    board.map(|board| RawRecord { rules: rules.map(Box::new), ..board.into() }),
                );
            }
            Piece::Line { boards, .. }
                if self.is_incidental
                    && boards.iter().all(|b| likeness(b, expect) < Likeness::Within) => {}
            Piece::Line { boards, size, text } => {
                if boards.first().is_some_and(is_link) {
                    self.has_links = true;
                    self.unread_link.take().into_iter().for_each(|fault| out.record(Err(fault)));
                } else {
                    self.learn_lead(boards, text, out);
                }
                line(boards, text, self.rules_from_above(), expect.of_size(size), out);
                if let [link] = boards {
                    self.link_above = is_link(link).then(|| one_board(link, expect).ok()).flatten();
                }
            }
            Piece::Literal(value)
                if self.is_incidental && likeness(value, expect) < Likeness::Within => {}
            Piece::Literal(value) => literal(value, expect, out),
            Piece::Prose(text, pos) => {
                self.note_unused(pos, out);
                if !self.is_incidental {
                    self.prose(text, pos, out);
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

    fn rules_from_above(&mut self) -> OwnRules {
        let mut rules = OwnRules::default();
        self.link_above.take().into_iter().for_each(|link| rules.set_link_around(link));
        rules
    }

    fn prose(&mut self, text: &[u8], pos: Pos, out: &mut dyn Output) {
        let mut rules = OwnRules::default();
        rules.add_settings(text, pos);
        if let Some((range, link)) = link::all(text).next()
            && let Err(fault) = link.read(pos.after(&text[..range.start]), self.expect.options)
        {
            let is_alone = text[..range.start].trim_ascii().is_empty();
            if self.has_links || is_alone || link != Link::ShortId {
                return out.record(Err(fault));
            }
            self.unread_link = Some(fault);
        }
        if text.contains(&b'<')
            && text.find_iter("</td>").any(|end| matches!(text[..end], [.., b'>', b'0'..=b'9']))
        {
            out.refuse(Fault::unsettled(pos, "this is an HTML table, and those are not read"));
        } else if let Some(fault) = rules.fault_if_loose(self.expect.options) {
            out.record(Err(fault));
        } else if let Some(fault) = self.lost_board(text, pos) {
            out.record(Err(fault));
        } else if self.lead.is_empty() {
            self.above = (text[..text.len().min(LONGEST_LEAD + 1)].into(), pos);
        }
    }

    /// Notes the code or the link that leads to the first of `boards` on the line `text`.
    fn learn_lead(&mut self, boards: &[Value], text: &[u8], out: &mut dyn Output) {
        let start = boards[0].as_text().and_then(|board| text.find(board)).unwrap_or(0);
        let lead = text[..start].trim_ascii_start();
        if matches!(lead, [_, _, .., b'"' | b'\'' | b'=' | b'/']) && lead.len() <= LONGEST_LEAD {
            self.lead = lead.into();
            let (above, pos) = std::mem::take(&mut self.above);
            self.lost_board(&above, pos).into_iter().for_each(|fault| out.record(Err(fault)));
        }
    }

    /// Why `line` is malformed, if it starts as the lines with boards do and goes on with no word.
    fn lost_board(&self, line: &[u8], pos: Pos) -> Option<Fault> {
        let rest = line.trim_ascii_start().strip_prefix(&self.lead[..])?;
        (!self.lead.is_empty() && !rest.first().is_some_and(u8::is_ascii_alphabetic))
            .then(|| Fault::new(pos, "expected a whole board here, as on the lines like this one"))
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
    if !walk.holds_records(value) {
        let mut rules = OwnRules::default();
        rules.add(b"", value);
        rules
            .fault_if_loose(expect.options)
            .into_iter()
            .for_each(|fault| walk.out.record(Err(fault)));
    }
    walk.search(value, Likeness::Scrap);
}

/// Reads the `boards` in the `text` of one line: a puzzle, and perhaps its regions, its solution
/// and others.
fn line(boards: &[Value], text: &[u8], mut rules: OwnRules, expect: Expect, out: &mut dyn Output) {
    let [puzzle, rest @ ..] = boards else { return };
    if boards.iter().all(is_link) {
        // Markdown writes a link twice.
        let different = boards.chunk_by(|a, b| a.as_text() == b.as_text());
        return different.for_each(|same| Fields::of(&same[0]).hand_on(expect, out));
    }
    let cells = puzzle.as_text().map_or(0, count_chars);
    let is_map = |value: &&Value| {
        value.as_text().is_some_and(|map| is_region_map(map, cells, expect.options))
    };
    let rest = rest.iter();
    if let Some(map) = rest.clone().find(is_map) {
        rules.set_regions(map.as_text().unwrap_or_default(), map.pos);
    }
    let solution = rest.clone().find(|value| !is_map(value) && !is_link(value));
    // Strings in code are a list, unless the second is all but full.
    let is_puzzle =
        |value: &Value| one_board(value, expect).is_ok_and(|board| board.blanks() >= board.size);
    let are_quoted = text.iter().filter(|byte| b"\"'".contains(byte)).count() >= 2 * boards.len();
    rules.add_settings(text, puzzle.pos);
    if are_quoted && rules.is_empty() && solution.is_some_and(is_puzzle) {
        return boards.iter().for_each(|board| Fields::of(board).hand_on(expect, out));
    }
    let is_solution = |value| solution.is_some_and(|solution| std::ptr::eq(solution, value));
    let spare: Vec<_> = rest
        .filter(|value| !is_map(value) && !is_solution(*value))
        .map(|value| Spare { name: Some(b""), value })
        .collect();
    Fields { solution, spare: &spare, rules: Some(&rules), ..Fields::of(puzzle) }
        .hand_on(expect, out);
}
