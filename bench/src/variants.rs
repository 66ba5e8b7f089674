//! The search under variant rules, through the command on one core.

use std::time::Instant;

use crate::command::{self, Scratch};
use crate::timing::{race, report};

const UNIQUE: [&str; 5] = ["--require", "unique", "--threads", "1", "--quiet"];
/// Each puzzle is timed so often, and its median counts.
const RUNS: usize = 5;

/// `binary` against another build of it, on a `file` whose puzzles are all unique.
pub fn against(binary: &str, other: &str, file: &str) {
    let text = std::fs::read_to_string(file).unwrap();
    let puzzles = Scratch::new("variants", b"", text.as_bytes(), 1);
    let run = |binary| command::run(&[&[binary], &UNIQUE[..]].concat(), &puzzles, 0);
    report(file, other, text.lines().count(), race(0, [&|| run(binary), &|| run(other)]));
}

/// A whole process for each line of `file`, which must be a puzzle that is unique.
pub fn each(binary: &str, file: &str) {
    let words = [&[binary, "--ignore-unchecked"], &UNIQUE[..]].concat();
    let time = |line: &str| {
        let puzzle = Scratch::new("variant", b"", line.as_bytes(), 1);
        let mut times = [(); RUNS].map(|()| {
            let start = Instant::now();
            assert_eq!(command::run(&words, &puzzle, 0), 0, "not proved unique: {line}");
            start.elapsed()
        });
        times.sort();
        times[RUNS / 2]
    };
    let mut times: Vec<_> =
        std::fs::read_to_string(file).unwrap().lines().map(time).zip(1..).collect();
    times.sort();
    let ((median, _), (worst, line)) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{} puzzles: median {median:.1?}, worst {worst:.1?} on line {line}", times.len());
}
