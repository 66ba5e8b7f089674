//! The command on Parquet files, beside pyarrow loading their boards. It needs a Python with pyarrow.

use std::cell::RefCell;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use sudoku_check::Rules;

use crate::boards::{solved, thinned};
use crate::command::{DIFFERENT, Scratch, memory, report, run, verify};
use crate::timing::race;

/// Runs the script beside this file, and returns what it prints.
fn script(python: &str, arguments: &[&str], files: &[&Path]) -> String {
    let mut command = Command::new(python);
    command.args(["-c", include_str!("parquet.py")]).args(arguments).args(files);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn run_all(binary: &str, python: &str) {
    let rng = &mut Rng::with_seed(8);
    let pair = |_| {
        let solution = solved(&Rules::default(), rng);
        format!("{},{solution}\n", thinned(&solution, 37, rng))
    };
    let pairs: String = (0..DIFFERENT).map(pair).collect();
    let pairs = Scratch::new("pairs", b"", pairs.as_bytes(), 1);
    for layout in ["strings", "lists", "nested", "wide", "floats"] {
        let file = Scratch::new("table.parquet", b"", b"", 0);
        script(python, &["write", layout, "10"], &[&pairs.0, &file.0]);
        verify(&[binary], &file, r#""passed":1000000,"#);
        // Python times itself, which leaves out its start and its imports.
        let loads = RefCell::new(Vec::<f64>::new());
        let load = || {
            let seconds = script(python, &["load"], &[&file.0]);
            loads.borrow_mut().push(seconds.trim().parse().unwrap());
            0
        };
        let named = [binary, "--puzzle-column", "puzzle"];
        let [ours, named, _] =
            race(0, [&|| run(&[binary], &file, 0), &|| run(&named, &file, 0), &load]);
        let mut loads = loads.into_inner();
        loads.sort_by(f64::total_cmp);
        let theirs = loads[loads.len() / 2];
        report(&format!("a million rows, {layout}"), "pyarrow", [ours, theirs]);
        report("  with --puzzle-column", "pyarrow", [named, theirs]);
        script(python, &["write", layout, "30"], &[&pairs.0, &file.0]);
        println!("  memory at 3 million rows: {:.0} MB", memory(&[binary], &file.0, false));
    }
}
