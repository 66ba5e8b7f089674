//! No input may panic a reader, and the screen must pass just what the plain path passes.

#![no_main]

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use sudoku_check::{Board, Cell, Status, Variant};
use sudoku_check_formats::{Answers, Options, Reader, Record, Scan, Screen, find_answer};

/// Keys that make the readers apply rules, with the input as their value.
const RULE_KEYS: [&str; 7] =
    ["regions", "cages", "variant", "rules", "arrow", "regionsumline", "littlekillersum"];

/// What stands around the input to make it part of a puzzle of Sudoku Maker or of SudokuPad.
const APPS: [[&str; 2]; 3] = [
    [r#"{"formatVersion": "1.5.0", "puzzle": {"#, "}}"],
    [r#"{"formatVersion": "1.5.0", "puzzle": {"constraints": [{"type": "#, "}]}}"],
    [
        r#"{"cellSize": 50, "cells": [[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]], "#,
        "}",
    ],
];

fn passes(record: &Record, options: &Options) -> bool {
    record.puzzle().is_ok_and(|puzzle| {
        let solves = |board: &_| Board::status_for(board, puzzle) == Status::Solved;
        puzzle.is_valid()
            && match options.answers {
                Some(Answers::Beside) => record.answer().is_some_and(|answer| solves(answer)),
                _ => record.solution().is_none_or(|solution| solves(solution)),
            }
    })
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    passed: u64,
    /// Where each of the other records is.
    failures: Vec<String>,
    error: Option<String>,
}

fn outcome(bytes: &[u8], options: &Options, screen: Option<Screen>) -> Outcome {
    let (mut scan, mut outcome) = (Scan::default(), Outcome::default());
    (scan.threads, scan.screen) = (Some(NonZeroUsize::MIN), screen);
    let judge = |records: &[Record]| {
        records.iter().map(|record| (!passes(record, options)).then_some(())).collect()
    };
    let read = Reader::new(bytes, options.clone()).scan(scan, judge, |step| {
        outcome.passed += step.passed;
        for (record, ()) in step.kept {
            let last =
                record.puzzle().ok().map(|puzzle| record.place_of(puzzle, Cell::new(255, 255)));
            outcome.failures.push(format!("{} {} {last:?}", record.index(), record.place()));
        }
        ControlFlow::Continue(())
    });
    Outcome { error: read.err().map(|error| error.to_string()), ..outcome }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut options, mut bytes) = (Options::default(), bytes.to_vec());
    let small: Board = "1..4.4....4.4..1".parse().expect("a board");
    match bytes.len() % 20 {
        0 => options.size = "any".parse().ok(),
        1 => options.size = "4".parse().ok(),
        2 => options.boxes = "1x1".parse().ok(),
        3 => (options.symbols, options.blank) = ("2-10".parse().ok(), "1".parse().ok()),
        4 => options.format = "json".parse().ok(),
        5 => options.format = "lines".parse().ok(),
        6 | 7 => options.answers = Some(Answers::Beside),
        8 => options.variants = vec![Variant::Diagonal, Variant::AntiKnight],
        9 => options.solution_column = Some("none".into()),
        10 => options.puzzle_column = Some("2".into()),
        11 => {
            let key = RULE_KEYS[bytes.len() / 20 % RULE_KEYS.len()];
            bytes =
                [format!(r#"{{"puzzle": "{small}", "{key}": "#).as_bytes(), &bytes, b"}"].concat();
        }
        12 => drop(find_answer(&String::from_utf8_lossy(&bytes), &small)),
        // Chance would never pack a link, or find the keys by which an app's puzzle is known.
        13 => {
            let packed = lz_str::compress_to_base64(&*String::from_utf8_lossy(&bytes));
            bytes = format!("sudokupad.app/scl{packed:=<80}").into();
        }
        14 | 15 => {
            let [before, after] = APPS[bytes.len() / 20 % APPS.len()];
            bytes = [before.as_bytes(), &bytes, after.as_bytes()].concat();
        }
        _ => {}
    }
    assert_eq!(outcome(&bytes, &options, Some(Screen::Valid)), outcome(&bytes, &options, None));
    drop(String::from_utf8_lossy(&bytes).parse::<Board>());
});
