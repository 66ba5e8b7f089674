//! How words and numbers look to people.

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use sudoku_check_jobs::formats::{Place, escape};

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const HINT: Style = AnsiColor::Cyan.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// `1 board`, `1,200 boards`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// The name of a source, with a place if there is one: `a.txt:3:7`.
pub fn locate(source: &str, place: Option<&Place>) -> String {
    let name = if source == "-" { "<stdin>".into() } else { escape(source) };
    match place {
        Some(place) if place.line().is_some() => format!("{name}:{place}"),
        Some(place) => format!("{name}: {place}"),
        None => name,
    }
}
