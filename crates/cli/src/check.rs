//! The main command: is each board right?

use std::io;

use anstyle::Style;
use indicatif::HumanCount;
use sudoku_check::Require;
use sudoku_check_jobs::{CheckCounts, Checked, Exit, Notation, Settings, Summary, check};

use crate::args::{Args, Layout};
use crate::console::{Console, Mode};
use crate::diagnostic::Failure;
use crate::style::{ERROR, GOOD, count};
use crate::{diagnostic, input, json};

pub fn run(args: &Args, mut settings: Settings, console: &mut Console) -> io::Result<Exit> {
    settings.require = args.require;
    let summary =
        check(&input::all(&args.inputs), &settings, |event| console.hear(event, line, show));
    match console.mode {
        Mode::Json => json::summary(&mut console.pending, &summary),
        Mode::People if summary.counts.boards > 0 => summarise(&summary, args.require, console),
        _ => {}
    }
    console.finish(summary.exit)
}

fn line(out: &mut Vec<u8>, checked: &Checked) {
    json::line(out, "board", checked.address(), checked.report(Notation::Names));
}

fn show(console: &mut Console, checked: &Checked) {
    if console.has_room() {
        let (at, diagnostics) = (&checked.at, checked.diagnostics(console.layout == Layout::Full));
        if checked.passed() {
            return diagnostic::passed(console, at, checked.merit(), &diagnostics);
        }
        Failure { at, label: "error", diagnostics, hint: checked.hint() }.show(console);
    }
}

fn summarise(summary: &Summary<CheckCounts>, require: Require, console: &mut Console) {
    let CheckCounts { boards, passed, failed, malformed, undecided, paired, .. } = summary.counts;
    console.mention_the_rest();
    console.mention(&summary.coverage);
    console.mention_pairs(paired);
    let (word, good) = (require.name(), if passed > 0 { GOOD } else { Style::new() });
    let mut line =
        format!("{}: {good}{} {word}{good:#}", count(boards, "board"), HumanCount(passed));
    if failed > 0 {
        line += &format!(", {ERROR}{} failed{ERROR:#}", HumanCount(failed));
    }
    if malformed > 0 {
        line += &format!(" ({} malformed)", HumanCount(malformed));
    }
    if undecided > 0 {
        line += &format!(" ({} undecided)", HumanCount(undecided));
    }
    if !summary.is_complete() {
        line += "; no full verdict";
    }
    console.line(line);
}
