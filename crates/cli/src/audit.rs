//! `audit`: is this data set clean?

use std::collections::BTreeMap;
use std::io;

use indicatif::HumanCount;
use sudoku_check_jobs::{
    AnswerKey, AuditCounts, Audited, Event, Exit, FileCount, FindingReport, Settings, Summary,
    audit,
};

use crate::args::AuditArgs;
use crate::clean::CleanFile;
use crate::console::{Console, Mode};
use crate::diagnostic::Failure;
use crate::style::{BOLD, ERROR, WARNING, count, locate};
use crate::{input, json};

/// How many findings of each kind people see.
const EXAMPLES: u64 = 2;
/// How many files people see on each side: all the shards of most data sets.
const FILES: usize = 10;
/// The histogram of clues fits on a small terminal, below the counts.
const HISTOGRAM_ROWS: usize = 8;
const LONGEST_BAR: u64 = 40;

pub fn run(args: &AuditArgs, mut settings: Settings, console: &mut Console) -> io::Result<Exit> {
    settings.leaks = args.leaks.unwrap_or_default();
    settings.keeps_columns = args.keep_columns;
    let settings = &settings;
    let inputs = input::all(&args.inputs);
    let against: Vec<_> = args.against.iter().map(input::one).collect();
    if let Some(stray) = args.stray.as_ref().filter(|_| inputs.len() > 1) {
        return Err(io::Error::other(format!(
            "--against takes one value, so {} could be meant for either side; give --against a \
            folder, repeat it for each file, or put every input before it",
            locate(&stray.to_string_lossy(), None)
        )));
    }
    let key = if let AnswerKey::In(key) = &settings.answer_key { Some(key) } else { None };
    let create = |path| CleanFile::create(path, inputs.iter().chain(&against).chain(key), settings);
    let mut clean = args.write_clean.as_deref().map(create).transpose()?;
    let mut seen = BTreeMap::<_, u64>::new();
    let mut show = |console: &mut Console, audited: &Audited| {
        for report in audited.reports() {
            let earlier = seen.entry(report.finding.name()).or_default();
            if console.shows_all || *earlier < EXAMPLES {
                explain(&report, console);
            }
            *earlier += 1;
        }
    };
    let mut summary = audit(&inputs, &against, settings, |mut event| {
        if let Event::Results(results) = &mut event {
            if let (Some(clean), None) = (&mut clean, &console.failure) {
                let mut records = results.iter().filter(|audited| audited.findings.is_empty());
                console.failure =
                    records.try_for_each(|audited| clean.write(&audited.at.record)).err();
            }
            results.retain(|audited| !audited.findings.is_empty());
        }
        console.hear(event, lines, &mut show)
    });
    if let Some(clean) = clean.filter(|_| console.failure.is_none()) {
        if clean.lacks_columns() && summary.counts.clean > 0 {
            console.warn("--keep-columns found no other column to keep");
        }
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
            if !console.shows_all && seen.values().any(|&count| count > EXAMPLES) {
                console.line("more not shown; pass --all or --json to see them");
            }
            if !seen.is_empty() {
                console.line("");
            }
            summarise(&summary, settings, console);
        }
        _ => {}
    }
    console.finish(summary.exit)
}

fn lines(out: &mut Vec<u8>, audited: &Audited) {
    audited.reports().for_each(|report| json::line(out, "finding", report.address(), report));
}

fn explain(report: &FindingReport, console: &mut Console) {
    let (label, diagnostics) = (report.finding.name(), vec![report.diagnostic()]);
    Failure { at: report.at, label, diagnostics, hint: report.hint() }.show(console);
}

fn summarise(summary: &Summary<AuditCounts>, settings: &Settings, console: &mut Console) {
    let counts @ &AuditCounts { boards, clean, ref files, .. } = &summary.counts;
    if let Some(files) = files {
        let room = if settings.reports_all { usize::MAX } else { FILES };
        list_files("audited", &files.inputs, room, console);
        list_files("against", &files.against, room, console);
        console.line("");
    }
    tabulate(counts, files.is_some(), console);
    draw_histogram(&counts.clues, console);
    console.line("");
    warn_of_solutions(&summary.counts, console);
    console.mention(&summary.coverage);
    console.mention_pairs(counts.paired);
    let note = if summary.is_complete() { "" } else { "; no full verdict" };
    console.line(format_args!("{}: {} clean{note}", count(boards, "board"), HumanCount(clean)));
}

fn list_files(side: &str, files: &[FileCount], room: usize, console: &mut Console) {
    for FileCount { source, boards, .. } in files.iter().take(room) {
        console.line(format_args!("{side} {}: {}", locate(source, None), count(*boards, "board")));
    }
    if files.len() > room {
        let rest = count((files.len() - room) as u64, "more file");
        console.line(format_args!("{side} {rest}; pass --all or --json to see them"));
    }
}

/// Says what a verdict on the puzzles alone leaves out.
fn warn_of_solutions(totals: &AuditCounts, console: &mut Console) {
    if let shared @ 1.. = totals.excused_solutions {
        console.line(format_args!(
            "{WARNING}warning{WARNING:#}: --against has the solution of {}; pass --leaks solutions \
             to make each a finding",
            count(shared, "board")
        ));
    }
    if totals.uncompared_solutions > 0 {
        console.line(format_args!(
            "{WARNING}warning{WARNING:#}: a shared solution could be missed, since the search \
             stopped short on {}",
            count(totals.uncompared_solutions, "board")
        ));
    }
}

fn tabulate(summary: &AuditCounts, seeks_leaks: bool, console: &mut Console) {
    let findings =
        summary.findings().into_iter().filter(|&(name, _)| seeks_leaks || name != "leaked");
    let shared_style =
        if summary.shared_solutions == Some(summary.excused_solutions) { WARNING } else { ERROR };
    let shared =
        summary.shared_solutions.map(|count| (("shared_solutions", Some(count)), shared_style));
    for ((name, count), style) in findings.map(|row| (row, ERROR)).chain(shared) {
        match count.map(|count| (count, HumanCount(count).to_string())) {
            Some((0, count)) => console.line(format_args!("{name:16}{count:>10}")),
            Some((_, count)) => console.line(format_args!("{style}{name:16}{count:>10}{style:#}")),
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
