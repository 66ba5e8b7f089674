//! No input may panic a reader, and the screen must pass just what the plain path passes.

#![no_main]

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use sudoku_check::{Cell, Status};
use sudoku_check_formats::{Options, Reader, Record, Scan, Screen};

fn passes(record: &Record) -> bool {
    record.puzzle().is_ok_and(|puzzle| {
        let is_solved =
            |solution: &_| sudoku_check::Board::status_for(solution, puzzle) == Status::Solved;
        puzzle.is_valid() && record.solution().is_none_or(|solution| is_solved(solution))
    })
}

/// How many records pass, where the others are, and the error.
fn outcome(
    bytes: &[u8],
    options: &Options,
    screen: Option<Screen>,
) -> (u64, Vec<String>, Option<String>) {
    let mut scan = Scan::default();
    (scan.threads, scan.screen) = (Some(NonZeroUsize::MIN), screen);
    let (mut passed, mut failures) = (0, Vec::new());
    let judge =
        |records: &[Record]| records.iter().map(|record| (!passes(record)).then_some(())).collect();
    let read = Reader::new(bytes, options.clone()).scan(scan, judge, |step| {
        passed += step.passed;
        for (record, ()) in step.kept {
            let last =
                record.puzzle().ok().map(|puzzle| record.place_of(puzzle, Cell::new(255, 255)));
            failures.push(format!("{} {} {last:?}", record.index(), record.place()));
        }
        ControlFlow::Continue(())
    });
    (passed, failures, read.err().map(|error| error.to_string()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    match bytes.len() % 16 {
        0 => options.size = "any".parse().ok(),
        1 => options.size = "4".parse().ok(),
        2 => options.boxes = "1x1".parse().ok(),
        3 => (options.symbols, options.blank) = ("2-10".parse().ok(), "1".parse().ok()),
        4 => options.format = "json".parse().ok(),
        5 => options.format = "lines".parse().ok(),
        _ => {}
    }
    assert_eq!(outcome(bytes, &options, Some(Screen::Valid)), outcome(bytes, &options, None));
    drop(String::from_utf8_lossy(bytes).parse::<sudoku_check::Board>());
});
