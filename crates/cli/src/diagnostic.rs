//! Reports for people, in a compiler's style.

use std::fmt::Display;

use anstyle::Style;
use sudoku_check::Board;
use sudoku_check_formats::Hint;
use sudoku_check_formats::report::{Diagnostic, Drawing, Located};

use crate::console::Console;
use crate::style::{BOLD, ERROR, GOOD, HINT, WARNING, locate};

/// A wider board would wrap on a terminal.
const LARGEST_DRAWN: usize = 25;

pub fn failed<'a>(console: &mut Console, diagnostics: impl IntoIterator<Item = Diagnostic<'a>>) {
    for Diagnostic { source, messages, omitted, drawing, .. } in diagnostics {
        for message in messages {
            labelled(console, &locate(source, Some(&message.place)), ERROR, "error", message.text);
        }
        if omitted > 0 {
            console.line(format_args!("and {omitted} more on this board"));
        }
        if let Some(drawing) = drawing.filter(|drawing| drawing.written.size() <= LARGEST_DRAWN) {
            draw(console, &drawing);
        }
    }
}

pub fn passed(console: &mut Console, at: Located, word: &str) {
    remark(console, at, GOOD, "ok", word);
    hint(console, at, None);
}

/// Ends the report on a record, with what was not checked and with any `hint`.
pub fn hint(console: &mut Console, at: Located, hint: Option<Hint>) {
    if let Some(unchecked) = at.unchecked() {
        remark(console, at, WARNING, "note", unchecked);
    }
    if let Some(hint) = hint {
        remark(console, at, HINT, "hint", hint);
    }
}

/// One line about a whole record.
pub fn remark(console: &mut Console, at: Located, style: Style, label: &str, text: impl Display) {
    labelled(console, &locate(at.source, Some(&at.record.place())), style, label, text);
}

fn labelled(console: &mut Console, place: &str, style: Style, label: &str, text: impl Display) {
    console.line(format_args!("{BOLD}{place}:{BOLD:#} {style}{label}:{style:#} {text}"));
}

fn draw(console: &mut Console, Drawing { boards, marked, written, .. }: &Drawing) {
    let draw = |board: &Board| board.draw(marked, |value| written.symbol(value));
    let drawings: Vec<_> = boards.iter().map(draw).collect();
    let width = drawings[0].lines().map(str::len).max().unwrap_or(0);
    for nth in 0..drawings[0].lines().count() {
        let lines = drawings.iter().filter_map(|drawing| drawing.lines().nth(nth));
        let line: String = lines.map(|line| format!("  {line:width$}  ")).collect();
        let line = line.trim_end().replace('[', &format!("{ERROR}["));
        console.line(line.replace(']', &format!("]{ERROR:#}")));
    }
    console.line("");
}
