//! `audit`: is this data set clean?

use std::collections::BTreeMap;
use std::io;

use indicatif::HumanCount;
use sudoku_check_formats::audit::Summary as Counts;
use sudoku_check_formats::report::{Exit, Summary};
use sudoku_check_formats::run::{FindingReport, Run, Settings};

use crate::args::AuditArgs;
use crate::clean::CleanFile;
use crate::console::{Console, Mode};
use crate::style::{BOLD, ERROR, count};
use crate::{diagnostic, input, json};

/// How many findings of each kind people see.
const EXAMPLES: u64 = 2;
/// The histogram of clues fits on a small terminal, below the counts.
const HISTOGRAM_ROWS: usize = 8;
const LONGEST_BAR: u64 = 40;

pub fn run(args: &AuditArgs, settings: &Settings, console: &mut Console) -> io::Result<Exit> {
    let inputs = input::all(&args.inputs);
    let against: Vec<_> = args.against.iter().map(input::one).collect();
    let create = |path| CleanFile::create(path, inputs.iter().chain(&against), settings);
    let mut clean = args.write_clean.as_deref().map(create).transpose()?;
    let mut seen = BTreeMap::<_, u64>::new();
    let mut summary =
        Run::new(settings, console).audit(&inputs, &against, |console, at, reports| {
            for report in reports {
                let earlier = seen.entry(report.finding.name()).or_default();
                match console.mode {
                    Mode::Json => {
                        json::line(&mut console.pending, "finding", at, &json::fields(report))
                    }
                    Mode::People if settings.reports_all || *earlier < EXAMPLES => {
                        explain(report, console)
                    }
                    _ => {}
                }
                *earlier += 1;
            }
            if let (Some(clean), [], None) = (&mut clean, reports, &console.failure) {
                console.failure = clean.write(at.record).err();
            }
        });
    if let Some(clean) = clean.filter(|_| console.failure.is_none()) {
        if !summary.is_complete() {
            console.error("the clean file was not written, since the audit is not complete");
        } else if let Err(error) = clean.finish() {
            console.error(error);
            summary.exit = Exit::NoVerdict;
        }
    }
    match console.mode {
        Mode::Json => json::summary(&mut console.pending, &summary),
        Mode::People if summary.counts.boards > 0 => {
            if !settings.reports_all && seen.values().any(|&count| count > EXAMPLES) {
                console.line("more not shown; pass --all or --json to see them");
            }
            if !seen.is_empty() {
                console.line("");
            }
            summarise(&summary, !against.is_empty(), console);
        }
        _ => {}
    }
    console.finish(summary.exit)
}

fn explain(report: &FindingReport, console: &mut Console) {
    diagnostic::remark(console, report.at, ERROR, report.finding.name(), report.sentence());
    diagnostic::hint(console, report.at, report.hint());
}

fn summarise(summary: &Summary<Counts>, seeks_leaks: bool, console: &mut Console) {
    let Counts { boards, clean, ref clues, .. } = summary.counts;
    tabulate(&summary.counts, seeks_leaks, console);
    draw_histogram(clues, console);
    console.line("");
    console.mention(&summary.coverage);
    let note = if summary.is_complete() { "" } else { "; no full verdict" };
    console.line(format_args!("{}: {} clean{note}", count(boards, "board"), HumanCount(clean)));
}

fn tabulate(summary: &Counts, seeks_leaks: bool, console: &mut Console) {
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
}

fn draw_histogram(clues: &BTreeMap<usize, u64>, console: &mut Console) {
    if let Some((&fewest, &most)) = clues.keys().next().zip(clues.keys().next_back()) {
        let step = (most - fewest + 1).div_ceil(HISTOGRAM_ROWS);
        let bin = |from: usize| {
            (from, most.min(from + step - 1), clues.range(from..from + step).map(|(_, n)| n).sum())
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
}
