//! Chooses the reader for a text, by its content.

use crate::base::bytes;
use crate::base::error::Error;
use crate::base::format::Format;
use crate::base::hint::Hint;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::lines::{content_lines, first_line, whole_lines};
use crate::base::place::Pos;
use crate::fpuzzles::link;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::line::Line;
use crate::grid::scanner::{Piece, Scanner};
use crate::grid::words::Words;
use crate::read::json;
use crate::read::table::layout;
use crate::read::text;
use crate::scan::source::{Source, Standing};
use crate::scan::tasks::Tasks;

/// Text has fewer control characters than one in so many bytes, and at most two in any case.
const BYTES_PER_CONTROL: usize = 64;
/// More lines than the largest grid has, with its ruled lines.
const GRID_LINES: usize = 400;

pub(super) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    let (options, format, expect) =
        (tasks.options, tasks.options.format, source.expect(tasks.options));
    // The sample's last line may be cut short, unless it is the only one.
    let sample = match whole_lines(&source.sample) {
        len if len > 0 && !source.is_whole => &source.sample[..len],
        _ => &source.sample[..],
    };
    if matches!(format, None | Some(Format::Json)) {
        if json::lines::is_lines(sample) {
            return json::lines::read(source, tasks);
        }
        if format.is_some() || json::document::is_document(&source.sample) {
            return json::document::read(source, tasks);
        }
    }
    let is_incidental = source.standing == Standing::Incidental;
    let is_wordy =
        format.is_none() && ((is_incidental && is_program(sample)) || is_wordy(sample, expect));
    let table = match format {
        Some(Format::Grid) => None,
        _ => layout::detect(sample, is_wordy, options)?,
    };
    let line_size = table.as_ref().and_then(|table| table.size());
    // A short note that quotes a board is no list of them.
    let is_note = is_wordy || (is_incidental && source.is_whole);
    let expect = Expect { is_stray: source.standing != Standing::Named && is_wordy, ..expect };
    let is_list = || !is_note && !has_grid(sample, Expect { near: line_size, ..expect });
    match table {
        Some(table)
            if format.is_some()
                || table.has_header()
                || (!table.has_solutions_below && is_list()) =>
        {
            table.read_all(source, tasks)
        }
        _ if format == Some(Format::Lines) => {
            layout::of_lines(sample, options).read_all(source, tasks)
        }
        _ => {
            tasks.note_format("grid");
            let scanner = Scanner::new(Pos::START, expect).with_line_size(line_size);
            tasks.here(|sink| text::read(source, scanner, is_incidental || is_wordy, sink))
        }
    }
}

/// Whether `sample` has a statement, or opens a block, as even a program of mere tables does.
fn is_program(sample: &[u8]) -> bool {
    content_lines(sample).take(GRID_LINES).any(|line| {
        matches!(line.trim_ascii(), [first, .., b'{' | b'[' | b'(' | b';'] if first.is_ascii_alphabetic())
    })
}

/// Whether `sample` is code, markup or prose, with more lines of words than of cells.
fn is_wordy(sample: &[u8], expect: Expect) -> bool {
    /// Titles and a few remarks leave a file data.
    const FEWEST_LINES: usize = 5;
    let lines = || content_lines(sample).take(GRID_LINES);
    let has_letters = |line: &&[u8]| bytes::count(line, |byte| byte.is_ascii_alphabetic()) > 2;
    let is_prose =
        |line: &&[u8]| match Line::of(Words::of(line, Pos::START, expect.options), expect) {
            Line::Prose => !link::has_whole(line),
            Line::Row(row) => row.is_tentative,
            _ => false,
        };
    let has_cells =
        |line: &&[u8]| line.iter().any(|byte| byte.is_ascii_alphanumeric()) && !is_prose(line);
    let most = lines().filter(has_letters).count();
    most >= FEWEST_LINES && {
        let prose = lines().filter(has_letters).filter(is_prose).count();
        // A list may have a title for each board.
        prose >= FEWEST_LINES && prose > lines().filter(has_cells).count() + FEWEST_LINES / 2
    }
}

/// # Errors
/// If `source` has too many control characters to be text.
pub(super) fn refuse_binary(source: &Source) -> Result<(), Error> {
    let sample = &source.sample;
    let controls = sample.iter().filter(|&&byte| byte < b'\x08').count();
    if controls > (sample.len() / BYTES_PER_CONTROL).max(2) {
        Err(binary(sample, source.standing))
    } else {
        Ok(())
    }
}

/// Why `sample`, which has many control characters, is not read.
fn binary(sample: &[u8], standing: Standing) -> Error {
    let is_zero_at = |place: usize| sample.iter().skip(place).step_by(2).all(|&byte| byte == 0);
    match [(1, "utf-16le"), (0, "utf-16be")]
        .into_iter()
        .find(|&(place, _)| is_zero_at(place) && !is_zero_at(1 - place))
    {
        Some((_, name)) => Error::new("this is UTF-16 with no byte-order mark")
            .with_hint(Hint::setting("encoding", name)),
        // Text and something else joined end to end may hold boards.
        None if standing != Standing::Incidental
            && sample
                .split(|byte| !byte.is_ascii_digit() && !b"\0. \r\n".contains(byte))
                .any(has_many_digits) =>
        {
            Error::new("this is binary data, or text in more than one encoding")
        }
        None => Error::no_board("no board found: this is binary data"),
    }
}

fn has_many_digits(bytes: &[u8]) -> bool {
    bytes.iter().filter(|byte| byte.is_ascii_digit()).count() >= SMALLEST_SIDE * SMALLEST_SIDE
}

/// Whether `sample`, which has boards on single lines, has grids or code too.
fn has_grid(sample: &[u8], expect: Expect) -> bool {
    let len = (0..GRID_LINES).fold(0, |at, _| at + first_line(&sample[at..]).1);
    let mut has_grid = false;
    let mut take = |piece: Piece| {
        has_grid |= match piece {
            Piece::Board(Ok(board)) => board.is_grid,
            Piece::Board(Err(fault)) => {
                fault.extent.is_some_and(|extent| extent.rows >= SMALLEST_SIDE)
            }
            Piece::Literal(value) => likeness(value, expect) >= Likeness::Within,
            _ => false,
        }
    };
    let mut scanner = Scanner::new(Pos::START, expect);
    // A literal that is still open at the end goes on for many lines.
    let is_open = scanner.feed(&sample[..len], len < sample.len(), &mut take) < len;
    scanner.finish(&mut take);
    has_grid || is_open
}
