//! The counts of verdicts, and their summary.

use std::collections::BTreeMap;

use indicatif::HumanCount;
use sudoku_check::Verdict;
use sudoku_check_formats::Record;

use crate::console::{Console, Mode};
use crate::diagnostic::{BOLD, escape};
use crate::json::{self, Members};

/// In the order of the summary.
const VERDICTS: [Verdict; 6] = [
    Verdict::Correct,
    Verdict::NoAnswer,
    Verdict::ClueChanged,
    Verdict::Invalid,
    Verdict::Incomplete,
    Verdict::BadPuzzle,
];

/// How many answers got each verdict.
#[derive(Default)]
struct Counts([u64; VERDICTS.len()]);

#[derive(Default)]
pub struct Tally {
    total: Counts,
    groups: BTreeMap<String, Counts>,
}

impl Counts {
    fn of(&self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    fn answers(&self) -> u64 {
        self.0.iter().sum()
    }

    fn accuracy(&self) -> f64 {
        self.of(Verdict::Correct) as f64 / self.answers().max(1) as f64
    }

    fn to_json(&self, json: &mut Members) {
        json.number("answers", self.answers());
        for verdict in VERDICTS {
            json.number(verdict.name(), self.of(verdict));
        }
        json.raw("accuracy", format_args!("{:?}", self.accuracy()));
    }

    fn to_row(&self) -> String {
        let counts = VERDICTS.map(|verdict| {
            format!("{:>1$}", HumanCount(self.of(verdict)).to_string(), verdict.name().len() + 2)
        });
        format!(
            "{:>9}{:>9.1}%{}",
            HumanCount(self.answers()).to_string(),
            100.0 * self.accuracy(),
            counts.concat()
        )
    }
}

impl Tally {
    pub fn add_correct(&mut self, answers: u64) {
        self.total.0[Verdict::Correct as usize] += answers;
    }

    pub fn is_all_correct(&self) -> bool {
        self.total.of(Verdict::Correct) == self.total.answers()
    }

    pub fn add(&mut self, record: &Record, verdict: Verdict) {
        self.total.0[verdict as usize] += 1;
        if let Some(group) = record.group() {
            self.groups.entry(group.into()).or_default().0[verdict as usize] += 1;
        }
    }

    pub fn summarise(&self, by: Option<&str>, console: &mut Console) {
        if by.is_some() && self.groups.is_empty() && self.total.answers() > 0 {
            console.error("--by names a column or key, and this input has none");
        }
        match console.mode {
            Mode::Json => console.line(json::summary(console.complete, |json| {
                self.total.to_json(json);
                if by.is_some() {
                    json.list("groups", &self.groups, |list, (name, counts)| {
                        list.enclose(|json| counts.to_json(json.text("group", name)));
                    });
                }
            })),
            Mode::People if self.total.answers() > 0 => {
                console.mention_the_rest();
                let groups = self.groups.iter().map(|(name, counts)| (escape(name), counts));
                let rows: Vec<_> = groups.chain([("all".into(), &self.total)]).collect();
                let by = escape(by.unwrap_or_default());
                let width = rows
                    .iter()
                    .map(|row| &row.0)
                    .chain([&by])
                    .map(|name| name.chars().count())
                    .max()
                    .unwrap_or(0);
                let names = VERDICTS.map(Verdict::name).join("  ");
                console.line(format_args!("{BOLD}{by:width$}  answers  accuracy  {names}{BOLD:#}"));
                rows.iter().for_each(|(name, counts)| {
                    console.line(format_args!("{name:width$}{}", counts.to_row()))
                });
            }
            _ => {}
        }
    }
}
