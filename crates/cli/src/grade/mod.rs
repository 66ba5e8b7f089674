//! `grade`: is each answer right for its puzzle?

mod tally;
mod two_files;

use std::io;

use sudoku_check::{Board, Grade, Verdict};
use sudoku_check_formats::{Answers, Options, Record, Screen, Written};

use crate::args::{Common, GradeArgs};
use crate::console::{Console, Mode};
use crate::diagnostic::Diagnostic;
use crate::input::Input;
use crate::json::{self, Members};
use tally::Tally;

pub fn run(
    args: &GradeArgs,
    common: &Common,
    mut options: Options,
    console: &mut Console,
) -> io::Result<u8> {
    options.group_column = args.by.clone();
    let (inputs, mut tally) = (Input::all(&args.inputs), Tally::default());
    let mut with_answers = options.clone();
    with_answers.answer_column = args.answer_column.clone();
    match (&inputs[..], args.answers.as_ref().map(Input::new)) {
        ([Input::Stdin], Some(Input::Stdin)) | ([_, _, ..], Some(_)) => {
            return Err(io::Error::other("--answers needs one other input, with the puzzles"));
        }
        ([puzzles], Some(answers)) => two_files::run(
            [(puzzles, options), (&answers, with_answers)],
            common,
            &mut tally,
            console,
        )?,
        _ => {
            with_answers.answers = Some(Answers::Beside);
            inputs.iter().try_for_each(|input| {
                in_one_file(input, &with_answers, common, &mut tally, console)
            })?;
        }
    }
    tally.summarise(args.by.as_deref(), console);
    console.finish(tally.is_all_correct())
}

fn in_one_file(
    input: &Input,
    options: &Options,
    common: &Common,
    tally: &mut Tally,
    console: &mut Console,
) -> io::Result<()> {
    let (mode, all, lines) =
        (console.mode, common.reports_all(), json::Lines::new("answer", &input.name()));
    let judge = |record: &Record| {
        let answer = record.answer().map(|answer| &**answer);
        let grade = grade(record, answer);
        let is_reported = all || grade.verdict != Verdict::Correct;
        let members = (is_reported && mode == Mode::Json).then(|| to_json(record, answer, &grade));
        (is_reported || record.group().is_some()).then_some((grade.verdict, members))
    };
    let scan = (options, common.scan(Some(Screen::Valid)));
    console.scan(
        input,
        scan,
        |records| records.iter().map(judge).collect(),
        |console, step| {
            tally.add_correct(step.passed);
            for (record, (verdict, members)) in &step.kept {
                tally.add(record, *verdict);
                if let Some(members) = members {
                    lines.write(record, members, &mut console.text);
                } else if mode == Mode::People
                    && (all || *verdict != Verdict::Correct)
                    && console.has_room()
                {
                    let report = &mut Diagnostic { console, input, record };
                    explain(report, *verdict, record.puzzle().ok(), record.answer());
                }
            }
            Ok(())
        },
    )
}

fn grade(record: &Record, answer: Option<&Board>) -> Grade {
    let solution = record.solution().map(|solution| &**solution);
    record.puzzle().map_or(Grade::BAD_PUZZLE, |puzzle| Grade::new(puzzle, answer, solution))
}

fn to_json(record: &Record, answer: Option<&Board>, grade: &Grade) -> Members {
    let mut json = Members(String::with_capacity(512));
    json.word("verdict", grade.verdict.name()).raw("passed", grade.verdict == Verdict::Correct);
    match (record.puzzle(), answer) {
        (Err(cause), _) => json.violations([].into_iter()).text("message", cause.to_string()),
        (Ok(puzzle), Some(answer)) if grade.verdict != Verdict::BadPuzzle => json
            .violations(answer.changed_clues(puzzle).chain(answer.violations()))
            .board("answer", answer),
        (Ok(puzzle), _) => json.violations(puzzle.violations()),
    };
    json.number("blanks", grade.blanks)
        .number("filled", grade.filled)
        .number("conflicts", grade.conflicts);
    if let Some(matching) = grade.matching {
        json.raw("matching", format_args!("{matching:?}"));
    }
    if let Some(group) = record.group() {
        json.text("group", group);
    }
    json
}

fn explain(
    report: &mut Diagnostic,
    verdict: Verdict,
    puzzle: Option<&Written>,
    answer: Option<&Written>,
) {
    match (puzzle, answer) {
        (None, _) => report.malformed(),
        (Some(puzzle), _) if verdict == Verdict::BadPuzzle => {
            report.violations("in the puzzle: ", puzzle, puzzle.violations())
        }
        (Some(puzzle), Some(answer)) => explain_answer(report, verdict, puzzle, answer, answer),
        (Some(puzzle), None) => {
            report.error(
                &report.record.place(),
                format_args!("no answer: found no whole {0}×{0} board", puzzle.size()),
            );
        }
    }
}

/// `answer` is `written` under the puzzle's rules.
fn explain_answer(
    report: &mut Diagnostic,
    verdict: Verdict,
    puzzle: &Board,
    written: &Written,
    answer: &Board,
) {
    let prefix = "in the answer: ";
    match verdict {
        Verdict::Correct => report.passed("correct"),
        Verdict::Incomplete => report.blanks(prefix, written),
        _ => report.violations_under(
            prefix,
            written,
            answer,
            answer.changed_clues(puzzle).chain(answer.violations()),
        ),
    }
}
