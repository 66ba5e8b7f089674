//! The main command: is each board right?

use std::io;

use indicatif::HumanCount;
use sudoku_check::{Report, Require, Status};
use sudoku_check_formats::{Options, Record, Screen};

use crate::args::Args;
use crate::console::{Console, Mode};
use crate::diagnostic::{Diagnostic, ERROR, GOOD, count};
use crate::input::Input;
use crate::json::{self, Members};

/// How a well-formed record stands.
struct Outcome {
    report: Report,
    solution: Option<Status>,
    passed: bool,
}

#[derive(Default)]
struct Counts {
    passed: u64,
    failed: u64,
    malformed: u64,
    undecided: u64,
}

pub fn run(args: &Args, options: &Options, console: &mut Console) -> io::Result<u8> {
    let (mode, all) = (console.mode, args.common.reports_all());
    let (require, solver) = (args.require, args.common.solver());
    let screen = match require {
        Require::Valid => Some(Screen::Valid),
        Require::Solved => Some(Screen::Solved),
        _ => None,
    };
    let judge = |records: &[Record]| {
        let puzzles =
            records.iter().filter_map(|record| record.puzzle().ok()).map(|puzzle| &**puzzle);
        let mut reports = solver.check_many(puzzles, require).into_iter();
        let judge = |record: &Record| {
            let outcome = record.puzzle().ok().and_then(|puzzle| {
                let (report, solution) =
                    (reports.next()?, record.solution().map(|s| s.status_for(puzzle)));
                let passed =
                    report.passed && solution.is_none_or(|status| status == Status::Solved);
                Some(Box::new(Outcome { report, solution, passed }))
            });
            (all || !passed(outcome.as_deref())).then(|| {
                let members = (mode == Mode::Json).then(|| to_json(record, outcome.as_deref()));
                (outcome, members)
            })
        };
        records.iter().map(judge).collect()
    };
    let mut counts = Counts::default();
    for input in &Input::all(&args.inputs) {
        let lines = json::Lines::new("board", &input.name());
        console.scan(input, (options, args.common.scan(screen)), judge, |console, step| {
            counts.passed += step.passed;
            for (record, (outcome, members)) in &step.kept {
                counts.passed += u64::from(passed(outcome.as_deref()));
                counts.failed += u64::from(!passed(outcome.as_deref()));
                counts.malformed += u64::from(outcome.is_none());
                if let Some(limit) = outcome.as_ref().and_then(|outcome| outcome.report.limit()) {
                    console.undecided(input, record, limit, counts.undecided);
                    counts.undecided += 1;
                }
                if let Some(members) = members {
                    lines.write(record, members, &mut console.text);
                } else if mode == Mode::People && console.has_room() {
                    explain(
                        &mut Diagnostic { console, input, record },
                        outcome.as_deref(),
                        args.require,
                    );
                }
            }
            Ok(())
        })?;
    }
    summarise(&counts, args.require, console);
    console.finish(counts.failed == 0)
}

fn passed(outcome: Option<&Outcome>) -> bool {
    outcome.is_some_and(|outcome| outcome.passed)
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
    json.number("size", puzzle.size())
        .board("board", puzzle)
        .word("status", outcome.report.status.name());
    json.raw("passed", outcome.passed)
        .violations(puzzle.violations().take(limit(outcome.report.status)));
    if let (Some(solution), Some(status)) = (record.solution(), outcome.solution) {
        json.object("solution", |json| {
            let violations = solution.changed_clues(puzzle).chain(solution.violations());
            json.board("board", solution)
                .word("status", status.name())
                .violations(violations.take(limit(status)));
        });
    }
    if let Some(search) = &outcome.report.search {
        json.word("search", search.name());
        if let [_, _] = search.witnesses() {
            json.boards("witnesses", search.witnesses());
        }
    }
    if let Some(redundant) = &outcome.report.redundant {
        json.cells("redundant", redundant.iter().copied());
    }
    json
}

fn explain(report: &mut Diagnostic, outcome: Option<&Outcome>, require: Require) {
    let record = report.record;
    let (Ok(puzzle), Some(outcome)) = (record.puzzle(), outcome) else { return report.malformed() };
    if outcome.passed {
        return report.passed(
            outcome.report.search.as_ref().map_or(outcome.report.status.name(), |_| require.name()),
        );
    }
    report.violations("", puzzle, puzzle.violations());
    if require == Require::Solved && outcome.report.status == Status::Incomplete {
        report.blanks("", puzzle);
    }
    if let Some(search) = outcome.report.search.as_ref().filter(|_| !outcome.report.passed) {
        report.search(puzzle, search, outcome.report.redundant.as_deref());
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
    &Counts { passed, failed, malformed, undecided }: &Counts,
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
            let word = require.name();
            let mut line =
                format!("{}: {GOOD}{} {word}{GOOD:#}", count(boards, "board"), HumanCount(passed));
            if failed > 0 {
                line += &format!(", {ERROR}{} failed{ERROR:#}", HumanCount(failed));
            }
            if malformed > 0 {
                line += &format!(" ({} malformed)", HumanCount(malformed));
            }
            if undecided > 0 {
                line += &format!(" ({} undecided)", HumanCount(undecided));
            }
            if !console.complete {
                line += "; no full verdict";
            }
            console.line(line);
        }
    }
}
