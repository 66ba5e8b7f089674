//! Reads inputs through the public interface.

mod answers;
#[cfg(feature = "full")]
mod compressed;
mod grids;
mod json;
mod layouts;
mod leftover;
mod limits;
mod lines;
mod links;
mod maker;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod planted;
mod properties;
mod rules;
mod shortcuts;
mod symbols;
mod tables;
#[cfg(feature = "xlsx")]
mod workbook;
#[cfg(feature = "xml")]
mod xml;

use std::ops::ControlFlow;

use sudoku_check::{Board, Cell, Rules, Status};
use sudoku_check_formats::{Error, Hint, Options, Reader, Record, Scan, Screen};

const SOLUTION: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
const PUZZLE: &str =
    ".234.678.456.891.378.123.562.436.897.658.721.897.143.553.642.786.297.531.785.164.";

/// `SOLUTION` with 2 twice in its first row.
const BROKEN: &str =
    "223456789456789123789123456214365897365897214897214365531642978642978531978531642";
/// A solution, but not of `PUZZLE`.
const OTHER: &str =
    "213456789456789213789213456124365897365897124897124365532641978641978532978532641";

fn rows(board: &str, gap: &str) -> Vec<String> {
    let cells: Vec<_> = board.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(gap)).collect()
}

fn grid(board: &str, gap: &str) -> String {
    rows(board, gap).join("\n")
}

fn numbers(board: &str) -> Vec<u8> {
    values(board).collect()
}

fn nested(board: &str) -> String {
    format!("{:?}", numbers(board).chunks(9).collect::<Vec<_>>())
}

fn pair() -> String {
    format!("{PUZZLE}/{SOLUTION}")
}

/// How many records pass, and then each that fails as `place: cause`, and the error.
/// The kernel's path must give the same as the plain one.
#[track_caller]
fn judged(bytes: &[u8], options: &Options) -> (u64, Vec<String>) {
    let failure = |record: &Record| {
        let Ok(puzzle) = record.puzzle() else { return Some(describe(record)) };
        let cause = match record.solution() {
            None => puzzle.violations().next()?.to_string(),
            Some(solution) => match solution.status_for(puzzle) {
                Status::Solved => return None,
                _ if !solution.is_valid() => solution.violations().next()?.to_string(),
                status => format!("the solution is {}", status.name()),
            },
        };
        Some(format!("{}: {cause}", record.place()))
    };
    let [plain, screened] = [None, Some(Screen::Valid)].map(|screen| {
        let (mut scan, mut passed, mut failed) = (Scan::default(), 0, Vec::new());
        scan.screen = screen;
        let judge = |records: &[Record]| records.iter().map(|it| failure(it).map(drop)).collect();
        let read = Reader::new(bytes, options.clone()).scan(scan, judge, |step| {
            passed += step.passed;
            // Places are final only here.
            failed.extend(step.kept.iter().filter_map(|(record, ())| failure(record)));
            ControlFlow::Continue(())
        });
        failed.extend(read.err().map(describe_error));
        (passed, failed)
    });
    assert_eq!(plain, screened, "{}", bytes.escape_ascii());
    plain
}

/// How many records there are. Asserts that all is read and all pass.
#[track_caller]
fn passes(bytes: impl AsRef<[u8]>) -> u64 {
    let (passed, failed) = judged(bytes.as_ref(), &Options::default());
    assert!(failed.is_empty(), "{failed:#?} in {}", bytes.as_ref().escape_ascii());
    passed
}

#[track_caller]
fn failures(bytes: impl AsRef<[u8]>) -> Vec<String> {
    judged(bytes.as_ref(), &Options::default()).1
}

/// A record as its board (`puzzle/solution` for a pair), or as `place: cause`.
fn describe(record: &Record) -> String {
    match (record.puzzle(), record.solution()) {
        (Ok(puzzle), None) => puzzle.to_string(),
        (Ok(puzzle), Some(solution)) => format!("{}/{}", **puzzle, **solution),
        (Err(cause), _) => {
            format!("{}: {cause}{}", record.place_of_damage().unwrap(), choices(cause.hint()))
        }
    }
}

fn describe_error(error: Error) -> String {
    format!("error: {error}{}", choices(error.hint()))
}

/// A hint's options as ` <name> <name=value>`, so that no test depends on how it is worded.
fn choices(hint: Option<&Hint>) -> String {
    let write = |(name, value)| match value {
        Some(value) => format!(" <{name}={value}>"),
        None => format!(" <{name}>"),
    };
    hint.into_iter().flat_map(Hint::choices).map(write).collect()
}

/// Each record, and then the error.
fn outline(reader: Reader) -> Vec<String> {
    let mut lines = Vec::new();
    let read = reader.for_each(|record| {
        lines.push(describe(&record));
        ControlFlow::Continue(())
    });
    lines.extend(read.err().map(describe_error));
    lines
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(bytes, |_| {})
}

fn read_with(bytes: impl AsRef<[u8]>, set: impl FnOnce(&mut Options)) -> Vec<String> {
    let mut options = Options::default();
    set(&mut options);
    outline(Reader::new(bytes.as_ref(), options))
}

/// Reads `bytes` from a file, which threads can share.
fn read_file(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    outline(Reader::open(&file, Options::default()).unwrap())
}

/// Asserts that each of `found` holds its part of `expected`.
#[track_caller]
fn assert_like(found: Vec<String>, expected: &[&str]) {
    let matches = found.iter().zip(expected).all(|(found, part)| found.contains(part));
    assert!(matches && found.len() == expected.len(), "{found:#?} is not like {expected:#?}");
}

/// The place of the last cell of the first record.
fn last_cell(bytes: impl AsRef<[u8]>) -> String {
    let records = Reader::new(bytes.as_ref(), Options::default()).read_all().unwrap();
    let puzzle = records[0].puzzle().unwrap();
    records[0].place_of(puzzle, Cell::new(puzzle.size() - 1, puzzle.size() - 1)).to_string()
}

/// A zip archive of `(name, contents)`, deflated unless it is `stored`.
#[cfg(any(feature = "npz", feature = "xlsx"))]
fn zip_of(files: &[(&str, impl AsRef<[u8]>)], stored: bool) -> Vec<u8> {
    use zip::CompressionMethod::{Deflated, Stored};

    let method = if stored { Stored } else { Deflated };
    let options = zip::write::SimpleFileOptions::default().compression_method(method);
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(*name, options).unwrap();
        std::io::Write::write_all(&mut archive, contents.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The values of a board that is written on one line.
fn values(board: &str) -> impl Iterator<Item = u8> + Clone {
    board.bytes().map(|symbol| symbol.saturating_sub(b'0'))
}
