//! The main command: is each board right?

use std::io;

use indicatif::HumanCount;
use sudoku_check::Status;
use sudoku_check_formats::{Options, Record, Screen};

use crate::args::{Args, Require};
use crate::console::{Console, Mode};
use crate::diagnostic::{Diagnostic, ERROR, GOOD, count};
use crate::input::Input;
use crate::json::{self, Members};

/// How a well-formed record stands.
struct Outcome {
    status: Status,
    solution: Option<Status>,
    passed: bool,
}

#[derive(Default)]
struct Counts {
    passed: u64,
    failed: u64,
    malformed: u64,
}

pub fn run(args: &Args, options: &Options, console: &mut Console) -> io::Result<u8> {
    let (mode, all) = (console.mode, args.common.reports_all());
    let screen = if args.require == Require::Solved { Screen::Solved } else { Screen::Valid };
    let judge = |records: &[Record]| {
        let report = |record| {
            let outcome = judge(record, args.require);
            (all || !passed(outcome.as_ref())).then(|| {
                let members = (mode == Mode::Json).then(|| to_json(record, outcome.as_ref()));
                (outcome, members)
            })
        };
        records.iter().map(report).collect()
    };
    let mut counts = Counts::default();
    for input in &Input::all(&args.inputs) {
        let lines = json::Lines::new("board", &input.name());
        console.scan(
            input,
            (options, args.common.scan(Some(screen))),
            judge,
            |console, step| {
                counts.passed += step.passed;
                for (record, (outcome, members)) in &step.kept {
                    counts.passed += u64::from(passed(outcome.as_ref()));
                    counts.failed += u64::from(!passed(outcome.as_ref()));
                    counts.malformed += u64::from(outcome.is_none());
                    if let Some(members) = members {
                        lines.write(record, members, &mut console.text);
                    } else if mode == Mode::People && console.has_room() {
                        explain(
                            &mut Diagnostic { console, input, record },
                            outcome.as_ref(),
                            args.require,
                        );
                    }
                }
                Ok(())
            },
        )?;
    }
    summarise(&counts, args.require, console);
    console.finish(counts.failed == 0)
}

fn passed(outcome: Option<&Outcome>) -> bool {
    outcome.is_some_and(|outcome| outcome.passed)
}

fn judge(record: &Record, require: Require) -> Option<Outcome> {
    let puzzle = record.puzzle().ok()?;
    let status = puzzle.status();
    let solution = record.solution().map(|solution| solution.status_for(puzzle));
    let is_enough = match require {
        Require::Valid => status != Status::Invalid,
        Require::Solved => status == Status::Solved,
    };
    Some(Outcome {
        status,
        solution,
        passed: is_enough && solution.is_none_or(|status| status == Status::Solved),
    })
}

fn to_json(record: &Record, outcome: Option<&Outcome>) -> Members {
    let mut json = Members(String::with_capacity(512));
    let (Ok(puzzle), Some(outcome)) = (record.puzzle(), outcome) else {
        let cause = record.puzzle().err().map(ToString::to_string).unwrap_or_default();
        json.word("status", "malformed").raw("passed", false).text("message", cause);
        return json;
    };
    // A board that is known to be valid is not searched again.
    let limit = |status| if status == Status::Invalid { usize::MAX } else { 0 };
    json.number("size", puzzle.size()).board("board", puzzle).word("status", outcome.status.name());
    json.raw("passed", outcome.passed).violations(puzzle.violations().take(limit(outcome.status)));
    if let (Some(solution), Some(status)) = (record.solution(), outcome.solution) {
        json.object("solution", |json| {
            let violations = solution.changed_clues(puzzle).chain(solution.violations());
            json.board("board", solution)
                .word("status", status.name())
                .violations(violations.take(limit(status)));
        });
    }
    json
}

fn explain(report: &mut Diagnostic, outcome: Option<&Outcome>, require: Require) {
    let record = report.record;
    let (Ok(puzzle), Some(outcome)) = (record.puzzle(), outcome) else { return report.malformed() };
    if outcome.passed {
        return report.passed(outcome.status.name());
    }
    report.violations("", puzzle, puzzle.violations());
    if require == Require::Solved && outcome.status == Status::Incomplete {
        report.blanks("", puzzle);
    }
    if let Some(solution) = record.solution() {
        let prefix = "in the solution: ";
        report.violations(
            prefix,
            solution,
            solution.changed_clues(puzzle).chain(solution.violations()),
        );
        report.blanks(prefix, solution);
    }
}

fn summarise(
    &Counts { passed, failed, malformed }: &Counts,
    require: Require,
    console: &mut Console,
) {
    let boards = passed + failed;
    match console.mode {
        Mode::Quiet => {}
        Mode::Json => console.line(json::summary(console.complete, |json| {
            json.raw("boards", boards)
                .raw("passed", passed)
                .raw("failed", failed)
                .raw("malformed", malformed);
        })),
        Mode::People if boards == 0 => {}
        Mode::People => {
            console.mention_the_rest();
            let word = if require == Require::Solved { "solved" } else { "valid" };
            let mut line =
                format!("{}: {GOOD}{} {word}{GOOD:#}", count(boards, "board"), HumanCount(passed));
            if failed > 0 {
                line += &format!(", {ERROR}{} failed{ERROR:#}", HumanCount(failed));
            }
            if malformed > 0 {
                line += &format!(" ({} malformed)", HumanCount(malformed));
            }
            if !console.complete {
                line += "; no full verdict";
            }
            console.line(line);
        }
    }
}
