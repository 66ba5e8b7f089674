//! `audit`: is this data set clean?

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;

use indicatif::HumanCount;
use sudoku_check_formats::audit::{Audit, Finding, Origin, Summary};
use sudoku_check_formats::{Options, Record};

use crate::args::{AuditArgs, Common};
use crate::clean::CleanFile;
use crate::console::{Console, Mode};
use crate::diagnostic::{BOLD, ERROR, count, escape};
use crate::input::Input;
use crate::json::{self, Members};

/// How many findings of each kind people see.
const EXAMPLES: u64 = 2;
const HISTOGRAM_ROWS: usize = 8;
const LONGEST_BAR: u64 = 40;

pub fn run(
    args: &AuditArgs,
    common: &Common,
    options: &Options,
    console: &mut Console,
) -> io::Result<u8> {
    let (inputs, against): (_, Vec<_>) =
        (Input::all(&args.inputs), args.against.iter().map(Input::new).collect());
    let create =
        |path| CleanFile::create(path, inputs.iter().chain(&against), options, common.solver());
    let mut clean = args.write_clean.as_deref().map(create).transpose()?;
    let mut audit = Audit::new(common.solver(), common.threads);
    for input in &against {
        let progress = |records| {
            console.advance(records as u64);
            ControlFlow::Continue(())
        };
        let read =
            input.open(options).and_then(|reader| audit.keep_out(&input.name(), reader, progress));
        read.unwrap_or_else(|error| console.input_error(input, &error));
    }
    let mut seen = BTreeMap::<_, u64>::new();
    for input in &inputs {
        let (lines, mut written) = (json::Lines::new("finding", &input.name()), Ok(()));
        let mut visit = |record: &Record, findings: &[Finding]| {
            for finding in findings {
                let earlier = seen.entry(finding.name()).or_default();
                if let Finding::Undecided(limit) = finding {
                    console.undecided(input, record, *limit, *earlier);
                }
                match console.mode {
                    Mode::Json => lines.write(record, &to_json(record, finding), &mut console.text),
                    Mode::People if common.all || *earlier < EXAMPLES => {
                        let (place, kind) = (input.locate(Some(&record.place())), finding.name());
                        console.line(format_args!(
                            "{BOLD}{place}:{BOLD:#} {ERROR}{kind}:{ERROR:#} {}",
                            sentence(record, finding)
                        ));
                    }
                    _ => {}
                }
                *earlier += 1;
            }
            if record.index().is_multiple_of(256) {
                console.advance(256);
                console.flush()?;
            }
            clean
                .as_mut()
                .filter(|_| findings.is_empty())
                .map_or(Ok(()), |clean| clean.write(record))
        };
        let read = input.open(options).and_then(|reader| {
            audit.check(&input.name(), reader, |record, findings| {
                written = visit(record, findings);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        written.and_then(|()| console.flush())?;
        read.unwrap_or_else(|error| console.input_error(input, &error));
    }
    match clean {
        Some(clean) if console.complete => {
            clean.finish().unwrap_or_else(|error| console.error(error))
        }
        Some(_) => console.error("the clean file was not written, since the audit is not complete"),
        None => {}
    }
    let summary = audit.summary();
    match console.mode {
        Mode::Json => {
            console.line(json::summary(console.complete, |json| summary_to_json(summary, json)))
        }
        Mode::People if summary.boards > 0 => {
            let is_cut = !common.all && seen.values().any(|&count| count > EXAMPLES);
            console.text +=
                if is_cut { "more not shown; pass --all or --json to see them\n" } else { "" };
            console.text += if seen.is_empty() { "" } else { "\n" };
            summarise(summary, !against.is_empty(), console);
        }
        _ => {}
    }
    console.finish(summary.clean == summary.boards)
}

fn sentence(record: &Record, finding: &Finding) -> String {
    let name = |origin: &Origin| match origin.line {
        Some(line) => format!("{}:{line}", escape(&origin.source)),
        None => format!("record {} of {}", origin.index, escape(&origin.source)),
    };
    let puzzle = match record.puzzle() {
        Ok(puzzle) => puzzle,
        Err(cause) => return cause.to_string(),
    };
    let symbol = |value| puzzle.symbol(value);
    let detail = match finding {
        Finding::Invalid => {
            puzzle.violations().next().map(|first| first.describe(symbol).to_string())
        }
        Finding::Unsolvable => {
            Some(puzzle.dead_end().map_or("it has no solution".into(), |end| end.describe(symbol)))
        }
        Finding::Multiple => Some("it has more than one solution".into()),
        Finding::Undecided(limit) => Some(limit.to_string()),
        Finding::WrongSolution => record.solution().map(|solution| {
            let first = solution.changed_clues(puzzle).chain(solution.violations()).next();
            first.map_or("it has blanks".into(), |first| first.describe(symbol).to_string())
        }),
        Finding::Duplicate(origin) => Some(format!("the same board as {}", name(origin))),
        Finding::Equivalent(origin) => Some(format!("{} in disguise", name(origin))),
        Finding::Leaked(origin) => {
            Some(format!("also at {}, exactly or in disguise", name(origin)))
        }
        _ => None,
    };
    detail.unwrap_or_default()
}

fn to_json(record: &Record, finding: &Finding) -> Members {
    let mut json = Members::default();
    json.word("kind", finding.name());
    if let Ok(puzzle) = record.puzzle() {
        json.board("board", puzzle);
    }
    match finding.origin() {
        Some(origin) => json.object("repeats", |json| {
            json.text("source", &*origin.source)
                .number("index", origin.index)
                .maybe("line", origin.line);
        }),
        None => json.text("message", sentence(record, finding)),
    };
    json
}

fn summary_to_json(summary: &Summary, json: &mut Members) {
    json.number("boards", summary.boards);
    summary.counts().for_each(|(name, count)| _ = json.maybe(name, count));
    json.number("clean", summary.clean).object("clues", |json| {
        summary
            .clues
            .iter()
            .for_each(|(clues, &boards)| _ = json.number(&clues.to_string(), boards));
    });
    if summary.equivalents.is_none() {
        json.text("message", sudoku_check::Error::NoCanonicalForm.to_string());
    }
}

fn summarise(summary: &Summary, seeks_leaks: bool, console: &mut Console) {
    for (name, count) in summary.counts().filter(|&(name, _)| seeks_leaks || name != "leaked") {
        match count.map(|count| (count, HumanCount(count).to_string())) {
            Some((0, count)) => console.line(format_args!("{name:16}{count:>10}")),
            Some((_, count)) => console.line(format_args!("{ERROR}{name:16}{count:>10}{ERROR:#}")),
            None => console.line(format_args!(
                "{name:16}{:>10}  ({})",
                "unknown",
                sudoku_check::Error::NoCanonicalForm
            )),
        }
    }
    if let Some((&fewest, &most)) =
        summary.clues.keys().next().zip(summary.clues.keys().next_back())
    {
        let step = (most - fewest + 1).div_ceil(HISTOGRAM_ROWS);
        let bin = |from: usize| {
            (
                from,
                most.min(from + step - 1),
                summary.clues.range(from..from + step).map(|(_, n)| n).sum(),
            )
        };
        let bins: Vec<(_, _, u64)> = (fewest..=most).step_by(step).map(bin).collect();
        let tallest = bins.iter().map(|bin| bin.2).max().unwrap_or(1);
        console.line(format_args!("\n{BOLD}clues{:>21}{BOLD:#}", "boards"));
        for (from, to, boards) in bins {
            let label = if from == to { from.to_string() } else { format!("{from}-{to}") };
            let bar = "#".repeat((boards * LONGEST_BAR).div_ceil(tallest) as usize);
            console.line(
                format!("{label:16}{:>10}  {bar}", HumanCount(boards).to_string()).trim_end(),
            );
        }
    }
    let note = if console.complete { "" } else { "; no full verdict" };
    console.line(format_args!(
        "\n{}: {} clean{note}",
        count(summary.boards, "board"),
        HumanCount(summary.clean)
    ));
}
