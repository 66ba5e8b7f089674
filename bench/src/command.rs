//! The command on cached files, by wall time and by peak memory. It needs GNU `time`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fastrand::Rng;

use crate::boards::{self, varied};
use crate::timing::race;

/// Files repeat this many different boards.
pub const DIFFERENT: usize = 100_000;

/// A file that is removed when it is dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    /// `head`, and then `body` so many `times`.
    pub fn new(name: &str, head: &[u8], body: &[u8], times: usize) -> Self {
        let path = std::env::temp_dir().join(format!("sudoku-check-bench-{name}"));
        let mut file = File::create(&path).unwrap();
        file.write_all(head).unwrap();
        (0..times).for_each(|_| file.write_all(body).unwrap());
        // Writing back must not compete with the runs.
        file.sync_all().unwrap();
        Self(path)
    }

    pub fn append(&self, text: &str) {
        File::options().append(true).open(&self.0).unwrap().write_all(text.as_bytes()).unwrap();
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_file(&self.0).unwrap();
    }
}

/// Runs `command` on `file` with its output discarded. 0 if it exits with `status`.
pub fn run(command: &[&str], file: &Scratch, status: i32) -> usize {
    let mut process = Command::new(command[0]);
    process.args(&command[1..]).arg(&file.0).stdout(Stdio::null());
    usize::from(process.status().unwrap().code() != Some(status))
}

/// Checks that the summary of `command` on `file` has the text `expected`.
pub fn verify(command: &[&str], file: &Scratch, expected: &str) {
    let output = Command::new(command[0]).args(&command[1..]).arg("--json").arg(&file.0).output();
    let output = String::from_utf8(output.unwrap().stdout).unwrap();
    let summary = output.lines().last().unwrap_or_default();
    assert!(summary.contains(r#""complete":true"#) && summary.contains(expected), "{summary}");
}

/// The peak megabytes of `command`, which reads `file` itself or from a pipe.
pub fn memory(command: &[&str], file: &Path, piped: bool) -> f64 {
    let script = if piped { r#"cat "$0" | time -f %M "$@""# } else { r#"time -f %M "$@" "$0""# };
    let output =
        Command::new("sh").args(["-c", script]).arg(file).args(command).arg("--quiet").output();
    let errors = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(!errors.contains("error"), "{errors}");
    errors.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

pub fn report(measure: &str, baseline: &str, [ours, theirs]: [f64; 2]) {
    let ratio = ours / theirs;
    println!(
        "{measure}: {:.0} ms; {baseline}: {:.0} ms; {ratio:.2}× the time",
        ours * 1e3,
        theirs * 1e3
    );
}

pub fn lines(binary: &str) {
    let rng = &mut Rng::with_seed(2);
    let text = boards::lines(&varied(DIFFERENT, 37, 0, rng));
    let spoilt = varied(DIFFERENT, 37, 1, rng);
    let failures =
        spoilt.iter().filter(|board| !sudoku_check::reference::every_pair(board)).count();
    let clean = Scratch::new("clean", b"", text.as_bytes(), 40);
    let crlf = Scratch::new("crlf", b"", text.replace('\n', "\r\n").as_bytes(), 40);
    let bad = Scratch::new("bad", b"", boards::lines(&spoilt).as_bytes(), 40);
    verify(&[binary], &clean, r#""passed":4000000,"#);
    verify(&[binary], &crlf, r#""passed":4000000,"#);
    verify(&[binary], &bad, &format!(r#""failed":{},"#, failures * 40));
    let [wc, ours, with_crlf, with_bad] = race(
        0,
        [
            &|| run(&["wc", "-l"], &clean, 0),
            &|| run(&[binary], &clean, 0),
            &|| run(&[binary], &crlf, 0),
            &|| run(&[binary, "--json"], &bad, 1),
        ],
    );
    report("4 million lines", "wc -l", [ours, wc]);
    report("with CRLF", "clean", [with_crlf, ours]);
    report("with 1% bad", "clean", [with_bad, ours]);
    let large = Scratch::new("large", b"", text.as_bytes(), 400);
    for (lines, file) in [("4", &clean), ("40", &large)] {
        let [direct, piped] = [false, true].map(|piped| memory(&[binary], &file.0, piped));
        println!("memory at {lines} million lines: {direct:.0} MB; from a pipe: {piped:.0} MB");
    }
}
