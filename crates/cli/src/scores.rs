//! The summary of `grade`, as tables for people.

use indicatif::HumanCount;
use sudoku_check_jobs::formats::escape;
use sudoku_check_jobs::{GradeCounts, Tally};

use crate::console::Console;
use crate::style::{BOLD, count};

/// Shows the verdicts, and then the measures, of each group and of all.
pub fn show(counts: &GradeCounts, by: &[String], console: &mut Console) {
    if !counts.answer_columns.is_empty() {
        let columns: Vec<_> =
            counts.answer_columns.iter().map(|name| format!("`{}`", escape(name))).collect();
        console.line(format_args!("graded {}", columns.join(", ")));
    }
    if let judged @ 1.. = counts.total.judged_by_stored() {
        console.line(format_args!(
            "{} judged by the stored solution, since some rules are not checked",
            count(judged, "answer")
        ));
    }
    let verdicts = |tally: &Tally| {
        let number = |number| HumanCount(number).to_string();
        let verdicts =
            Tally::ORDER.map(|verdict| (verdict.name().into(), number(tally.of(verdict))));
        let first = [
            ("answers".into(), number(tally.answers())),
            ("accuracy".into(), percent(tally.accuracy())),
        ];
        first.into_iter().chain(verdicts).collect()
    };
    table(counts, by, verdicts, console);
    console.line("");
    // Every group has at least the samples of the whole, unless they are grouped within records.
    let tries: Vec<_> = counts.total.pass_at().into_iter().map(|(k, _)| k).collect();
    let measures = |tally: &Tally| {
        let (passes, [low, high]) = (tally.pass_at(), tally.interval().map(percent));
        let mut cells = vec![("95% interval".into(), format!("{low} to {high}"))];
        if counts.total.cell_accuracy().is_some() {
            cells.push((
                "cell_accuracy".into(),
                tally.cell_accuracy().map(percent).unwrap_or_default(),
            ));
        }
        if counts.total.exact().is_some() {
            cells.push((
                "exact".into(),
                tally.exact().map(|it| HumanCount(it).to_string()).unwrap_or_default(),
            ));
        }
        for k in &tries {
            let pass = passes.iter().find(|pass| pass.0 == *k).map(|pass| percent(pass.1));
            cells.push((format!("pass@{k}"), pass.unwrap_or_default()));
        }
        cells
    };
    table(counts, by, measures, console);
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A row for each group and one for all. `cells` gives each number with its heading.
fn table(
    counts: &GradeCounts,
    by: &[String],
    cells: impl Fn(&Tally) -> Vec<(String, String)>,
    console: &mut Console,
) {
    let keys = by.len().max(1);
    let row = |names: &[String], cells: Vec<String>| -> Vec<String> {
        let name = |nth: usize| names.get(nth).map(|name| escape(name)).unwrap_or_default();
        (0..keys).map(name).chain(cells).collect()
    };
    let numbers = |tally| cells(tally).into_iter().map(|cell| cell.1).collect();
    let mut rows = vec![row(by, cells(&counts.total).into_iter().map(|cell| cell.0).collect())];
    rows.extend(counts.groups.iter().flatten().map(|(group, tally)| row(&group.0, numbers(tally))));
    rows.push(row(&["all".into()], numbers(&counts.total)));
    let width = |nth: usize| rows.iter().map(|row| row[nth].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for (nth, row) in rows.iter().enumerate() {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| match column < keys {
            true => format!("{cell:width$}"),
            false => format!("{cell:>width$}"),
        };
        let line = row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  ");
        console.line(if nth == 0 { format!("{BOLD}{line}{BOLD:#}") } else { line });
    }
}
