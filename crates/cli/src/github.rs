//! The workflow commands of GitHub Actions.

use sudoku_check_jobs::formats::{Place, escape};

use crate::style::locate;

/// The command that annotates a `place` in a file with `message`, which is safe to print.
pub fn error(source: Option<&str>, place: Option<&Place>, message: &str) -> String {
    let mut properties = String::from("title=sudoku-check");
    if let Some(file) = source.filter(|source| !matches!(*source, "-" | "<argument>")) {
        let file = escape(&data(file.strip_prefix("./").unwrap_or(file)));
        properties += &format!(",file={}", file.replace(':', "%3A").replace(',', "%2C"));
        if let Some((line, column)) = place.and_then(|place| place.line().zip(place.column())) {
            properties += &format!(",line={line},col={column}");
        }
    }
    // The log shows the message alone.
    let at = source.map(|source| locate(source, place) + ": ").unwrap_or_default();
    format!("::error {properties}::{}", data(&defused(&(at + message))))
}

/// A notice of how many `errors` there were in all, if GitHub leaves some out.
pub fn total(errors: u64) -> Option<String> {
    /// GitHub shows no more error annotations for one step.
    const SHOWN: u64 = 10;
    (errors > SHOWN).then(|| {
        format!("::notice title=sudoku-check::{errors} failures in all. GitHub annotates the first {SHOWN}; the rest are in the log of this step.\n")
    })
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

/// `line`, which may have users' text in it, with nothing that the runner would take for a command.
pub fn defused(line: &str) -> String {
    line.replace("::", r":\:").replace("##[", r"##\[")
}
