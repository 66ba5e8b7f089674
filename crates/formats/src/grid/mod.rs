//! Text whose boards span lines: grids, Markdown, sheets, `.sdk` files and pasted code.

mod bars;
mod group;
mod labels;
pub(crate) mod line;
mod literal;
pub(crate) mod looks;
mod scanner;
mod sheet;

use std::io::Read;

use crate::base::error::{Fault, quote};
use crate::base::lines::lines;
use crate::base::lines::whole_lines;
use crate::base::place::{Medium, Pos};
use crate::base::raw_board::{RawBoard, is_scientific};
use crate::scan::chunks::each_chunk;
use crate::scan::jobs::Jobs;
use crate::scan::source::decode;

use crate::base::count::side_of;
use crate::base::error::Error;
use crate::base::limits;
use crate::base::options::Options;
use crate::syntax::value::Value;
pub(crate) use group::are_boards;
use line::Line;
pub(crate) use line::tokens;
pub(crate) use looks::{is_comment, is_mostly_cells, is_ruler, is_spreadsheet_error, ruling};
pub(crate) use scanner::Scanner;

/// How strongly an empty line sets rows apart. A ruled line counts 1, and gaps add up.
const BLANK_LINE: u8 = 3;

/// Reads a whole input. `line_size` is the side of any boards that take one line.
pub(crate) fn read(
    stream: impl Read,
    line_size: Option<usize>,
    jobs: &mut Jobs,
) -> Result<(), Error> {
    let mut scanner = Scanner::new(Pos::START, jobs.options.known_size(), line_size, jobs.options);
    let (mut text, mut next_try) = (String::new(), 0);
    let read = each_chunk(stream, whole_lines, |chunk, is_last| {
        text += &decode(&chunk);
        // An unfinished literal is tried again when there is twice as much of it.
        if is_last || text.len() >= next_try {
            text.drain(..scanner.feed(&text, !is_last));
            next_try = text.len() * 2;
        }
        jobs.push_found(&Medium::Text, std::mem::take(&mut scanner.found))?;
        if text.len() > limits::RECORD_BYTES { Err(Error::new(limits::too_long())) } else { Ok(()) }
    });
    scanner.flush();
    read.and(jobs.push_found(&Medium::Text, scanner.found))
}

/// Whether `sample`, which has boards of side `size` on single lines, has grids or code too.
pub(crate) fn has_grid(sample: &[u8], size: Option<usize>, options: &Options) -> bool {
    let (mut rows, mut run, mut longest) = (Vec::new(), 0, 0);
    for line in lines(sample).filter(|line| !is_comment(line)).take(400).map(decode) {
        if ["[[", "{{", "[\"", "['"].iter().any(|opening| line.contains(opening)) {
            return true;
        }
        let (line, pos) = line::strip_label(&line, Pos::START);
        if !one_line_boards(line, pos, size, options).is_empty() {
            run = 0;
        } else if let Line::Row(row) = line::classify(line, pos, options) {
            let is_board = side_of(row.tokens.len()).is_some() && !line.trim().contains(' ');
            run = if is_board { 0 } else { run + usize::from(row.ruling.is_none()) };
            longest = longest.max(run);
            rows.extend(is_board.then_some(row.tokens));
        }
    }
    // Lines of 16 characters may be 4×4 boards, or the rows of a 16×16.
    let rows: Vec<_> = rows.iter().map(Vec::as_slice).collect();
    let width =
        crate::base::count::commonest(rows.iter().map(|row| row.len())).filter(|_| rows.len() >= 4);
    longest >= 4 || width.is_some_and(|width| !are_boards(&rows, width, options.known_size()))
}

/// Whether `field` is meant to be a board on one line, however damaged.
pub(crate) fn is_run_of_cells(field: &str, fewest: usize, options: &Options) -> bool {
    is_scientific(field)
        || (field.len() >= fewest
            && !is_ruler(field)
            && ruling(field).is_none()
            && is_mostly_cells(field, options))
}

/// The words of `text` that are too long to be a grid's row, or are small boards among other words.
fn one_line_boards<'t>(
    text: &'t str,
    pos: Pos,
    size: Option<usize>,
    options: &Options,
) -> Vec<Value<'t>> {
    let splits = |symbol: char| symbol.is_whitespace() || ",;:|\"'`()[]{}<>=".contains(symbol);
    let has_others = text.split(splits).filter(|word| !word.is_empty()).nth(1).is_some();
    let is_small_board = |word: &str| {
        side_of(word.len()).is_some_and(|side| {
            word.chars().all(|symbol| {
                crate::base::symbol::Symbol::of_char(symbol).apparent_value() <= side as i64
            })
        })
    };
    let (mut boards, mut column) = (Vec::new(), 0);
    for word in text.split(splits) {
        let start = pos.right(column);
        column += word.chars().count() + 1;
        // Slashes part the rows of a board, which are read like a grid's.
        let is_long = word.chars().nth(35).is_some() && !word.contains('/');
        if (is_long || (has_others && is_small_board(word)))
            && is_run_of_cells(word, 16, options)
            && boards.len() < 1000
        {
            boards.push(Value::text(word, start, true));
        }
    }
    // A hash or an id beside a board is no board.
    let fits = |board: &Value| board.draft(size, options).is_ok();
    let first = boards.iter().position(fits).unwrap_or(0);
    let is_id = |board: &Value| {
        board.as_text().is_some_and(|text| text.bytes().filter(u8::is_ascii_alphabetic).count() > 4)
    };
    let ids = boards[..first].iter().take_while(|board| is_id(board)).count();
    boards.split_off(ids)
}

/// Whether `text` has at least `fewest` cells that are meant to be a board.
pub(crate) fn holds_cells(text: &str, fewest: usize, options: &Options) -> bool {
    let is_other = |text: &str| {
        // Dates, times, decimals, hashes and UUIDs are mostly digits too.
        let hex = text.bytes().filter(|byte| matches!(byte, b'a'..=b'f')).count();
        let is_decimal =
            text.matches('.').count() == 1 && text.len() < 30 && side_of(text.len()).is_none();
        let is_date =
            text.get(4..5) == Some("-") && text.get(7..8) == Some("-") && text.contains(':');
        is_decimal
            || is_date
            || (text.len() <= 64
                && hex > 2
                && text.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-'))
    };
    if !text.contains(char::is_whitespace) {
        return is_scientific(text) || (is_run_of_cells(text, fewest, options) && !is_other(text));
    }
    (!is_other(text)
        && is_mostly_cells(text, options)
        && line::tokens(text, Pos::START).len() >= fewest)
        || only_board(text, Pos::START, options.known_size(), options).is_ok()
}

/// Reads the one board that a field holds, in any text layout.
pub(crate) fn only_board(
    text: &str,
    pos: Pos,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    if let Some(draft) = RawBoard::digits(text.as_bytes(), pos, size, options) {
        return Ok(draft);
    }
    let trimmed = text.trim();
    let is_layout = |symbol: char| symbol.is_whitespace() || ",;|/[{".contains(symbol);
    if trimmed.is_empty() {
        return Err(Fault::new(pos, "expected a board, found nothing"));
    }
    if !trimmed.contains(is_layout) || is_scientific(trimmed) {
        let start = pos.after(&text[..text.len() - text.trim_start().len()]);
        // Spreadsheets keep digits as text behind an apostrophe.
        let (run, start) =
            trimmed.strip_prefix('\'').map_or((trimmed, start), |run| (run, start.right(1)));
        return RawBoard::run(run, start, size, options);
    }
    let mut scanner = Scanner::new(pos, size, None, options);
    scanner.feed(text, false);
    let mut found = scanner.found.into_iter();
    match (found.next(), found.next()) {
        (Some(Err(fault)), _) | (_, Some(Err(fault))) => Err(fault),
        (Some(Ok(entry)), None) if entry.extras.is_some() => {
            Err(Fault::new(pos, "expected a board alone, found one with rules of its own"))
        }
        (Some(Ok(entry)), None) if entry.solution.is_none() => match size {
            Some(size) if size != entry.puzzle.size => crate::base::raw_board::flat_size(
                entry.puzzle.size.pow(2),
                pos,
                Some(size),
                options,
            )
            .map(|_| entry.puzzle),
            _ => Ok(entry.puzzle),
        },
        (None, _) => Err(Fault::new(pos, format!("expected a board, found {}", quote(trimmed)))),
        _ => Err(Fault::new(pos, "expected one board, found several")),
    }
}
