//! The main command: is each board right?

use std::io;

use anstyle::Style;
use indicatif::HumanCount;
use sudoku_check::Require;
use sudoku_check_formats::report::{CheckCounts, Checked, Exit, Notation, Summary};
use sudoku_check_formats::run::{Run, Settings};

use crate::args::{Args, Layout};
use crate::console::{Console, Mode};
use crate::diagnostic::Failure;
use crate::style::{ERROR, GOOD, count};
use crate::{diagnostic, input, json};

pub fn run(args: &Args, settings: &Settings, console: &mut Console) -> io::Result<Exit> {
    let (mode, inputs) = (console.mode, input::all(&args.inputs));
    let prepare = |checked: &Checked| {
        (mode == Mode::Json)
            .then(|| json::fields(&checked.report(Notation::Names), checked.pointer()))
    };
    let summary = Run::new(settings, console).check(&inputs, args.require, prepare, show);
    match mode {
        Mode::Json => json::summary(&mut console.pending, &summary),
        Mode::People if summary.counts.boards > 0 => summarise(&summary, args.require, console),
        _ => {}
    }
    console.finish(summary.exit)
}

fn show(console: &mut Console, checked: &Checked, fields: Option<json::Fields>) {
    if let Some(fields) = fields {
        json::line(&mut console.pending, "board", checked.at, &fields);
    } else if console.mode == Mode::People && console.has_room() {
        let (at, diagnostics) = (checked.at, checked.diagnostics(console.layout == Layout::Full));
        if checked.passed() {
            return diagnostic::passed(console, at, checked.merit(), &diagnostics);
        }
        Failure { at, label: "error", diagnostics, hint: checked.hint() }.show(console);
    }
}

fn summarise(summary: &Summary<CheckCounts>, require: Require, console: &mut Console) {
    let CheckCounts { boards, passed, failed, malformed, undecided, .. } = summary.counts;
    console.mention_the_rest();
    console.mention(&summary.coverage);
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
