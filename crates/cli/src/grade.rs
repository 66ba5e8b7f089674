//! `grade`: is each answer right for its puzzle?

use std::io;

use sudoku_check_jobs::{Exit, Graded, Input, Notation, Settings, grade, grade_separate};

use crate::args::GradeArgs;
use crate::console::{Console, Mode};
use crate::diagnostic::Failure;
use crate::{diagnostic, input, json, scores};

pub fn run(args: &GradeArgs, mut settings: Settings, console: &mut Console) -> io::Result<Exit> {
    settings.by = args.by.iter().flat_map(|name| name.parse()).collect();
    settings.options.id_column = args.id_column.clone();
    settings.options.extract = args.extract;
    settings.options.answer_column = args.answer_column.clone();
    let (mode, inputs) = (console.mode, input::all(&args.inputs));
    let hear = |event| console.hear(event, line, show);
    let answers: Vec<_> = args.answers.iter().map(input::one).collect();
    let pipes = inputs.iter().chain(&answers).filter(|input| matches!(input, Input::Stdin));
    let summary = match &inputs[..] {
        _ if answers.is_empty() => grade(&inputs, &settings, hear),
        [puzzles] if pipes.count() < 2 => grade_separate(puzzles, &answers, &settings, hear),
        _ => {
            return Err(io::Error::other(
                "--answers needs one other input, with the puzzles; repeat it for each file of answers",
            ));
        }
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

fn line(out: &mut Vec<u8>, graded: &Graded) {
    json::line(out, "answer", graded.address(), graded.report(Notation::Names));
}

fn show(console: &mut Console, graded: &Graded) {
    if console.has_room() {
        if graded.passed() {
            return diagnostic::passed(console, graded.reply(), "correct", &[]);
        }
        let (diagnostics, hint) = (graded.diagnostics(), graded.hint());
        Failure { at: &graded.at, label: "error", diagnostics, hint }.show(console);
    }
}
