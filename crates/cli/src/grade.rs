//! `grade`: is each answer right for its puzzle?

use std::io;

use sudoku_check_formats::report::{Exit, Graded, Notation};
use sudoku_check_formats::run::{Input, Run, Settings};

use crate::args::GradeArgs;
use crate::console::{Console, Mode};
use crate::diagnostic::Failure;
use crate::{diagnostic, input, json, scores};

pub fn run(args: &GradeArgs, mut settings: Settings, console: &mut Console) -> io::Result<Exit> {
    settings.by = args.by.iter().flat_map(|name| name.parse()).collect();
    settings.id_column = args.id_column.clone();
    settings.options.extract = args.extract;
    settings.options.answer_column = args.answer_column.clone();
    let (mode, inputs) = (console.mode, input::all(&args.inputs));
    let prepare = |graded: &Graded| {
        (mode == Mode::Json)
            .then(|| json::fields(&graded.report(Notation::Names), graded.pointer()))
    };
    let run = Run::new(&settings, console);
    let summary = match (&inputs[..], args.answers.as_ref().map(input::one)) {
        ([Input::Stdin], Some(Input::Stdin)) | ([_, _, ..], Some(_)) => {
            return Err(io::Error::other("--answers needs one other input, with the puzzles"));
        }
        ([puzzles], Some(answers)) => run.grade_apart(puzzles, &answers, |console, graded| {
            show(console, graded, prepare(graded))
        }),
        _ => run.grade(&inputs, prepare, show),
    };
    match mode {
        Mode::Json => json::summary(&mut console.pending, &summary),
        // A table of some of the answers would pass for one of all.
        Mode::People if !summary.is_complete() => console.mention_the_rest(),
        Mode::People => {
            console.mention_the_rest();
            console.mention(&summary.coverage);
            scores::show(&summary.counts, &args.by, console);
        }
        Mode::Quiet => {}
    }
    console.finish(summary.exit)
}

fn show(console: &mut Console, graded: &Graded, fields: Option<json::Fields>) {
    if let Some(fields) = fields {
        json::line(&mut console.pending, "answer", graded.at, &fields);
    } else if console.mode == Mode::People && console.has_room() {
        if graded.passed() {
            return diagnostic::passed(console, graded.reply, "correct", &[]);
        }
        let (diagnostics, hint) = (graded.diagnostics(), graded.hint());
        Failure { at: graded.at, label: "error", diagnostics, hint }.show(console);
    }
}
