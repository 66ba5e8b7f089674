//! Makes records of the pieces that the scanner finds, and accounts for the rest.
//!
//! What stands where its neighbours have boards is a board or a malformed record. Among words,
//! anything else counts only if it has the weight of one.

use bstr::ByteSlice;
use sudoku_check::Rules;

use crate::base::error::Fault;
use crate::base::limits::{CELLS, CLASSIC_SIDE};
use crate::base::marks::count_chars;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::value::Value;
use crate::fpuzzles::link::{self, Link, is_link};
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, count_boards, judge, likeness};
use crate::grid::one_board::one_board;
use crate::grid::scanner::{Piece, Scanner};
use crate::records::fields::{Fields, Spare, are_a_pair};
use crate::records::names::stem;
use crate::records::output::Output;
use crate::records::own_rules::{OwnRules, is_region_map};
use crate::records::raw_record::RawRecord;
use crate::records::signs::Signs;
use crate::records::walk::Walk;

/// Comments are gathered up to this length, so that a grid that is commented out counts once.
const GATHERED_COMMENTS: usize = 4 * CELLS;
/// Room for a link with a long query.
const LONGEST_LEAD: usize = 256;
/// A file with more damaged boards than this before its first whole one fails all the same.
const MOST_HELD: usize = 1024;
/// Among words, a board's title is no more lines above it than this.
const TITLE_LINES: u64 = 4;

pub(crate) struct Pieces<'a> {
    expect: Expect<'a>,
    /// Whether the text has other things to say, or nothing says that it is data.
    is_among_words: bool,
    comments: Vec<u8>,
    /// The line of the latest comment or prose.
    unused_line: u64,
    /// What stands before the board on the latest line of code or of links.
    lead: Vec<u8>,
    /// The start of the latest line of prose above the first of those.
    above: (Vec<u8>, Pos),
    /// Where the latest board starts.
    latest: Pos,
    /// The latest cells that had too little weight, until it shows whether a board is below them.
    light: Option<Fault>,
    /// In a file that nobody named, the damage so far, until a board shows that it is a file of them.
    unproven: Option<Vec<Fault>>,
    /// Whether this is a list of links, so that a short id is a record wherever it
    /// stands on its line. Elsewhere it may only say where a board is from.
    has_links: bool,
    /// Why the latest such link could not be read, while that is not known.
    unread_link: Option<Fault>,
    /// The link that stands alone as the latest record. A full board below it is its solution.
    link_above: Option<RawBoard>,
    /// Those in the titles since the latest record.
    signs: Signs,
}

impl<'a> Pieces<'a> {
    pub fn new(expect: Expect<'a>, is_among_words: bool) -> Self {
        let (
            comments,
            unused_line,
            lead,
            above,
            latest,
            light,
            has_links,
            unread_link,
            link_above,
            signs,
        ) = Default::default();
        Self {
            expect,
            is_among_words,
            comments,
            unused_line,
            lead,
            above,
            latest,
            light,
            unproven: None,
            has_links,
            unread_link,
            link_above,
            signs,
        }
    }

    /// For a text that may be about anything, unless it `is_named`.
    pub fn in_file(self, is_named: bool) -> Self {
        Self { unproven: (!is_named && !self.is_among_words).then(Vec::new), ..self }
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
            Piece::Board(board) => {
                let pos = board.as_ref().map_or_else(|fault| fault.start, |board| board.start);
                if !self.has_weight(&board) {
                    return self.weigh_by_place(board.err(), out);
                }
                if board.as_ref().is_err_and(|fault| self.holds_back(fault)) {
                    return;
                }
                let rules = Some(self.start_record(pos, out)).filter(|rules| !rules.is_empty());
                out.record(
                    board.map(|board| RawRecord { rules: rules.map(Box::new), ..board.into() }),
                );
            }
            Piece::Line { boards, size, .. }
                if self.is_among_words
                    && boards.iter().all(|it| likeness(it, expect) < Likeness::Within) =>
            {
                self.weigh_by_place(one_board(&boards[0], expect.of_size(size)).err(), out);
            }
            Piece::Line { boards: [board], size, .. }
                if self.unproven.is_some()
                    && one_board(board, expect.of_size(size))
                        .is_err_and(|it| self.holds_back(&it)) => {}
            Piece::Line { boards, size, text } => {
                if boards.first().is_some_and(is_link) {
                    self.has_links = true;
                    self.unread_link.take().into_iter().for_each(|fault| out.record(Err(fault)));
                } else {
                    self.learn_lead(boards, text, out);
                }
                line(
                    boards,
                    text,
                    self.start_record(boards[0].pos, out),
                    expect.of_size(size),
                    out,
                );
                if let [link] = boards {
                    self.link_above = is_link(link).then(|| one_board(link, expect).ok()).flatten();
                }
            }
            Piece::Literal(value) => self.literal(value, out),
            Piece::Prose(text, pos) => {
                self.note_unused(text, pos, out);
                self.prose(text, pos, out);
            }
            Piece::Comment(text, pos) => {
                if pos.line > self.unused_line + 1 || self.comments.len() > GATHERED_COMMENTS {
                    pass_over(&std::mem::take(&mut self.comments), expect, out);
                }
                // One that follows cells on their line is no title.
                self.note_unused(if pos.column > 1 { b"" } else { text }, pos, out);
                self.add_title(text, pos);
                self.comments.extend(text.iter().chain(b"\n"));
            }
        }
    }

    /// Whether `board` is one wherever it stands. In data, only words are not.
    fn has_weight(&self, board: &Result<RawBoard, Fault>) -> bool {
        match board {
            _ if self.is_among_words => {
                judge(board.clone(), self.expect, &mut |_| {}) == Likeness::Board
            }
            Err(Fault { extent: Some(extent), .. }) => {
                extent.strays * 2 <= extent.width || extent.rows > 1 || extent.width > CELLS.isqrt()
            }
            _ => true,
        }
    }

    /// Keeps a `fault` that has too little weight for later, if nothing has had enough yet.
    fn holds_back(&mut self, fault: &Fault) -> bool {
        let is_light = || {
            fault.extent.is_some()
                && judge(Err(fault.clone()), self.expect, &mut |_| {}) < Likeness::Board
        };
        let Some(held) = self.unproven.as_mut().filter(|_| is_light()) else { return false };
        held.extend((held.len() < MOST_HELD).then(|| fault.clone()));
        true
    }

    /// Reports the `damage` of some cells if they start where the board on the next line does.
    fn weigh_by_place(&mut self, damage: Option<Fault>, out: &mut dyn Output) {
        match damage {
            Some(fault) if is_below(fault.start, self.latest) => {
                self.latest = fault.start;
                out.record(Err(fault));
            }
            damage => self.light = damage,
        }
    }

    /// Notes that a record starts at `pos`, and gives the rules from the lines above it.
    fn start_record(&mut self, pos: Pos, out: &mut dyn Output) -> OwnRules {
        let damage = self.light.take().filter(|fault| is_below(pos, fault.start));
        let held = self.unproven.take().into_iter().flatten();
        held.chain(damage).for_each(|fault| out.record(Err(fault)));
        self.latest = pos;
        let mut rules = OwnRules::default();
        rules.signs = std::mem::take(&mut self.signs);
        if self.is_among_words {
            rules.signs.keep_from(pos.line.saturating_sub(TITLE_LINES));
        }
        self.link_above.take().into_iter().for_each(|link| rules.set_link_around(link));
        rules
    }

    /// Takes the signs in a title, which are the next record's, and gives any other rules in it.
    pub fn add_title(&mut self, text: &[u8], pos: Pos) -> OwnRules {
        let mut rules = OwnRules::default();
        rules.add_remark(text, pos);
        if self.is_among_words {
            self.signs.keep_from(pos.line.saturating_sub(TITLE_LINES));
        }
        self.signs.append(&rules.signs);
        rules
    }

    fn prose(&mut self, text: &[u8], pos: Pos, out: &mut dyn Output) {
        let rules = self.add_title(text, pos);
        if let Some((range, link)) = link::all(text).next()
            && let Err(fault) = link.read(pos.after(&text[..range.start]), self.expect.options)
        {
            let is_alone = !self.is_among_words && text[..range.start].trim_ascii().is_empty();
            if self.has_links || is_alone || link != Link::ShortId {
                return out.record(Err(fault));
            }
            self.unread_link = Some(fault);
        }
        if let Some(fault) =
            rules.fault_if_loose(self.expect.options).filter(|_| !self.is_among_words)
        {
            out.record(Err(fault));
        } else if let Some(fault) = self.lost_board(text, pos) {
            out.record(Err(fault));
        } else if self.lead.is_empty() {
            self.above = (text[..text.len().min(2 * LONGEST_LEAD)].into(), pos);
        }
    }

    fn literal(&mut self, value: &Value, out: &mut dyn Output) {
        let holds_records = match self.is_among_words {
            true => likeness(value, self.expect) >= Likeness::Within,
            false => Walk::new(self.expect, false, out).holds_records(value),
        };
        let mut rules =
            if holds_records { self.start_record(value.pos, out) } else { OwnRules::default() };
        if !holds_records {
            if self.is_among_words {
                return;
            }
            rules.add(b"", value);
            rules
                .fault_if_loose(self.expect.options)
                .into_iter()
                .for_each(|fault| out.record(Err(fault)));
            self.signs.append(&rules.signs);
            rules = OwnRules::default();
        }
        let mut walk = Walk::new(self.expect, false, out);
        walk.rules = rules;
        walk.search(value, Likeness::Scrap);
    }

    /// Notes the code or the link that leads to the first of `boards` on the line `text`.
    fn learn_lead(&mut self, boards: &[Value], text: &[u8], out: &mut dyn Output) {
        let start = boards[0].as_text().and_then(|board| text.find(board)).unwrap_or(0);
        let lead = text[..start].trim_ascii_start();
        if matches!(lead, [_, _, .., b'"' | b'\'' | b'=' | b'/']) && lead.len() <= LONGEST_LEAD {
            self.lead = stem(lead).collect();
            let (above, pos) = std::mem::take(&mut self.above);
            self.lost_board(&above, pos).into_iter().for_each(|fault| out.record(Err(fault)));
        }
    }

    /// Why `line` is malformed, if it starts as the lines with boards do, whatever their numbers,
    /// and goes on with no word.
    fn lost_board(&self, line: &[u8], pos: Pos) -> Option<Fault> {
        let mut rest = stem(line.trim_ascii_start());
        let is_alike = !self.lead.is_empty()
            && rest.by_ref().take(self.lead.len()).eq(self.lead.iter().copied());
        (is_alike && !rest.next().is_some_and(|next| next.is_ascii_alphabetic()))
            .then(|| Fault::new(pos, "expected a whole board here, as on the lines like this one"))
    }

    fn note_unused(&mut self, text: &[u8], pos: Pos, out: &mut dyn Output) {
        // What follows a board on its line is no title of the next.
        if pos.line > self.latest.line {
            out.line_above(text, pos);
        }
        if std::mem::replace(&mut self.unused_line, pos.line) != pos.line {
            out.reading().add_unused_line(pos.line);
        }
    }

    /// In data, a sign that no record of this text has taken is one for all the input's boards.
    pub fn finish(self, out: &mut dyn Output) {
        pass_over(&self.comments, self.expect, out);
        if self.is_among_words || self.signs.is_empty() {
            return;
        }
        let (size, options) = (self.expect.near.unwrap_or(CLASSIC_SIDE), self.expect.options);
        let rules = options.rules(size).unwrap_or_else(|_| Rules::default());
        if let Some((pos, unchecked)) = self.signs.unchecked(&rules, options) {
            out.loose_signs(pos, unchecked);
        }
    }
}

fn is_below(pos: Pos, above: Pos) -> bool {
    pos == Pos { line: above.line + 1, ..above }
}

/// Counts the boards in some `comments`.
pub(crate) fn pass_over(comments: &[u8], expect: Expect, out: &mut dyn Output) {
    if !comments.is_empty() {
        let expect = Expect { size: None, ..expect };
        out.reading().passed_over += count_boards(&Value::verbatim(comments, Pos::START), expect);
    }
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
    if let Some(start) = puzzle.as_text().and_then(|board| text.find(board)) {
        out.line_above(&text[..start], puzzle.pos);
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
    // Strings in code are a list, in which a full board solves a puzzle before it. So does one
    // that is all but full, if there are just the two.
    let is_puzzle =
        |value: &Value| one_board(value, expect).is_ok_and(|board| board.blanks() >= board.size);
    let are_quoted = text.iter().filter(|byte| b"\"'".contains(byte)).count() >= 2 * boards.len();
    let is_list = are_quoted
        && rest.clone().all(|it| !is_map(&it) && !is_link(it))
        && rest.clone().any(is_puzzle);
    rules.add_remark(text, puzzle.pos);
    if is_list {
        let records = boards.chunk_by(|first, second| are_a_pair(first, second, expect));
        return records.for_each(|pair| {
            Fields { solution: pair.get(1), rules: Some(&rules), ..Fields::of(&pair[0]) }
                .hand_on(expect, out)
        });
    }
    let is_solution = |value| solution.is_some_and(|solution| std::ptr::eq(solution, value));
    let spare: Vec<_> = rest
        .filter(|value| !is_map(value) && !is_solution(*value))
        .map(|value| Spare { name: Some(b""), value })
        .collect();
    Fields { solution, spare: &spare, rules: Some(&rules), ..Fields::of(puzzle) }
        .hand_on(expect, out);
}
