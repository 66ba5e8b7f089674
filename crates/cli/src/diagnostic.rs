//! Reports for people: in a compiler's style, on one line each, or as annotations.

use std::fmt::Display;

use anstyle::Style;
use sudoku_check::Board;
use sudoku_check_jobs::formats::{Excerpt, Hint, Place};
use sudoku_check_jobs::{Diagnostic, Drawing, Located};
use unicode_width::UnicodeWidthStr;

use crate::args::Layout;
use crate::console::Console;
use crate::style::{BOLD, ERROR, GOOD, HINT, WARNING, locate};

/// A wider board would wrap on a terminal.
const LARGEST_DRAWN: usize = 25;

/// All that people are told of one record that did not pass.
pub struct Failure<'a> {
    pub at: &'a Located,
    pub label: &'static str,
    /// There is none if it has no verdict.
    pub diagnostics: Vec<Diagnostic<'a>>,
    pub hint: Option<Hint>,
}

impl Failure<'_> {
    pub fn show(&self, console: &mut Console) {
        let Self { at, label, diagnostics, hint } = self;
        if console.layout != Layout::Full {
            return self.show_on_one_line(console);
        }
        diagnostics.iter().for_each(|diagnostic| in_full(console, at, diagnostic, ERROR, label));
        if diagnostics.is_empty() {
            labelled(
                console,
                &at.source,
                &at.record.place(),
                ERROR,
                label,
                titled(at, "no verdict"),
            );
        }
        at.unchecked().into_iter().for_each(|note| aside(console, WARNING, "note", note));
        hint.iter().for_each(|hint| aside(console, HINT, "help", hint));
    }

    fn show_on_one_line(&self, console: &mut Console) {
        let Self { at, label, diagnostics, hint } = self;
        let mut parts: Vec<_> = diagnostics.iter().flat_map(sentences).collect();
        parts.extend(parts.is_empty().then(|| "no verdict".into()));
        parts.extend(at.unchecked());
        parts.extend(hint.iter().map(|hint| format!("help: {hint}")));
        let start = |it: &Diagnostic<'_>| Some(it.messages.first()?.place.clone());
        let source = diagnostics.first().map_or(&*at.source, |first| first.source);
        let place = diagnostics.first().and_then(start).unwrap_or_else(|| at.record.place());
        let text = titled(at, &parts.join("; "));
        match (console.layout, *label) {
            (Layout::Github, "error") => console.annotate(Some(source), Some(&place), &text),
            (Layout::Github, _) => {
                console.annotate(Some(source), Some(&place), &format!("{label}: {text}"));
            }
            _ => labelled(console, source, &place, ERROR, label, text),
        }
    }
}

/// Tells of a record that passed, with any `evidence` about it all the same.
pub fn passed(console: &mut Console, at: &Located, word: &str, evidence: &[Diagnostic]) {
    let place = at.record.place();
    if console.layout != Layout::Full {
        let parts = [word.into()].into_iter().chain(evidence.iter().flat_map(sentences));
        let parts: Vec<_> = parts.chain(at.unchecked()).collect();
        return labelled(console, &at.source, &place, GOOD, "ok", titled(at, &parts.join("; ")));
    }
    labelled(console, &at.source, &place, GOOD, "ok", titled(at, word));
    evidence.iter().for_each(|diagnostic| in_full(console, at, diagnostic, WARNING, "note"));
    at.unchecked().into_iter().for_each(|note| aside(console, WARNING, "note", note));
}

fn sentences(diagnostic: &Diagnostic) -> Vec<String> {
    let Diagnostic { messages, omitted, notes, help, .. } = diagnostic;
    let more = (*omitted > 0).then(|| format!("and {omitted} more"));
    let messages = messages.iter().map(|message| message.text.clone()).chain(more);
    messages
        .chain(notes.iter().cloned())
        .chain(help.iter().map(|help| format!("help: {help}")))
        .collect()
}

/// `text`, after the name that the record has in its book.
fn titled(at: &Located, text: &str) -> String {
    at.title().map_or_else(|| text.into(), |title| format!("{title}: {text}"))
}

fn in_full(
    console: &mut Console,
    at: &Located,
    diagnostic: &Diagnostic,
    style: Style,
    label: &str,
) {
    let Diagnostic { source, messages, omitted, excerpt, drawing, notes, help, .. } = diagnostic;
    for message in messages {
        labelled(console, source, &message.place, style, label, titled(at, &message.text));
    }
    if *omitted > 0 {
        console.line(format_args!("and {omitted} more on this board"));
    }
    if let Some(Excerpt { before, after, .. }) = excerpt {
        console.line(format_args!("  | {before}{after}"));
        console.line(format_args!("  | {}{ERROR}^{ERROR:#}", " ".repeat(before.width())));
    }
    let drawing = drawing.as_ref().filter(|drawing| drawing.written.size() <= LARGEST_DRAWN);
    drawing.into_iter().for_each(|drawing| draw(console, drawing));
    notes.iter().for_each(|note| aside(console, WARNING, "note", note));
    help.iter().for_each(|help| aside(console, HINT, "help", help));
    if drawing.is_some() {
        console.line("");
    }
}

fn labelled(
    console: &mut Console,
    source: &str,
    place: &Place,
    style: Style,
    label: &str,
    text: impl Display,
) {
    let place = locate(source, Some(place));
    console.line(format_args!("{BOLD}{place}:{BOLD:#} {style}{label}:{style:#} {text}"));
}

/// A line about what stands above it.
fn aside(console: &mut Console, style: Style, label: &str, text: impl Display) {
    console.line(format_args!("{style}{label}:{style:#} {text}"));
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
}
