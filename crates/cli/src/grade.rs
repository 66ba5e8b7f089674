//! `grade`: is each answer right for its puzzle?

use std::io;

use indicatif::HumanCount;
use sudoku_check::Verdict;
use sudoku_check_formats::report::{Exit, GradeCounts, Graded, Notation, VerdictCounts, escape};
use sudoku_check_formats::run::{Input, Run, Settings};

use crate::args::GradeArgs;
use crate::console::{Console, Mode};
use crate::style::BOLD;
use crate::{diagnostic, input, json};

pub fn run(args: &GradeArgs, mut settings: Settings, console: &mut Console) -> io::Result<Exit> {
    settings.options.group_column = args.by.first().cloned();
    settings.options.extract = args.extract;
    settings.options.answer_column = args.answer_column.clone();
    let (mode, inputs) = (console.mode, input::all(&args.inputs));
    let prepare = |graded: &Graded| {
        (mode == Mode::Json).then(|| json::fields(&graded.report(Notation::Names)))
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
        Mode::People if summary.counts.total.answers() > 0 => {
            console.mention_the_rest();
            console.mention(&summary.coverage);
            tabulate(&summary.counts, &args.by.join(" "), console);
        }
        _ => {}
    }
    console.finish(summary.exit)
}

fn show(console: &mut Console, graded: &Graded, fields: Option<json::Fields>) {
    if let Some(fields) = fields {
        json::line(&mut console.pending, "answer", graded.at, &fields);
    } else if console.mode == Mode::People && console.has_room() {
        if graded.passed() {
            return diagnostic::passed(console, graded.place_of_answer(), "correct");
        }
        diagnostic::failed(console, graded.diagnostic());
        diagnostic::hint(console, graded.at, graded.hint());
    }
}

fn tabulate(counts: &GradeCounts, by: &str, console: &mut Console) {
    let groups = counts.groups.iter().flatten().map(|(name, counts)| (escape(name), counts));
    let rows: Vec<_> = groups.chain([("all".into(), &counts.total)]).collect();
    let by = escape(by);
    let names = rows.iter().map(|(name, _)| name).chain([&by]);
    let width = names.map(|name| name.chars().count()).max().unwrap_or(0);
    let verdicts = VerdictCounts::ORDER.map(Verdict::name).join("  ");
    console.line(format_args!("{BOLD}{by:width$}  answers  accuracy  {verdicts}{BOLD:#}"));
    for (name, counts) in &rows {
        let answers = HumanCount(counts.answers()).to_string();
        let percent = 100.0 * counts.accuracy();
        let cells = VerdictCounts::ORDER.map(|verdict| {
            format!("  {:>1$}", HumanCount(counts.of(verdict)).to_string(), verdict.name().len())
        });
        console.line(format_args!("{name:width$}{answers:>9}{percent:>9.1}%{}", cells.concat()));
    }
}
