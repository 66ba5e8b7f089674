//! The counts and the measures of many grades.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use sudoku_check::Verdict;
use sudoku_check_formats::{Fingerprints, Record, Sample};

use crate::grade::by::Group;
use crate::grade::graded::Graded;
use crate::grade::interval::Puzzles;

/// Shares are summed as whole multiples of one over this, so that no order changes the sum.
const SHARE_UNIT: f64 = (1_u64 << 60) as f64;

/// The fingerprint of the puzzle of `record`, unless that is malformed.
pub(super) fn fingerprint(record: &Record) -> Option<u64> {
    let puzzle = record.puzzle().ok()?;
    Some(Fingerprints::under(puzzle.rules()).of(puzzle.values()))
}

/// What a tally needs of one answer.
#[derive(Clone, Copy)]
struct Scored {
    verdict: Verdict,
    matching: Option<f64>,
    /// The fingerprint of its puzzle.
    puzzle: u64,
    /// The number of its record in the whole job.
    record: u64,
}

/// How many samples a record has, and how many of them are correct.
type Tries = (u64, u64);

/// The counts and the measures of some answers.
#[derive(Debug, Default)]
pub struct Tally {
    verdicts: [u64; Self::ORDER.len()],
    /// The sum of `matching`, and the number of its terms.
    matching: (u128, u64),
    /// How many records have such samples, the latest apart.
    records: BTreeMap<Tries, u64>,
    latest: Option<(u64, Tries)>,
    puzzles: Puzzles,
}

impl Tally {
    /// The order of the summary.
    pub const ORDER: [Verdict; 6] = [
        Verdict::Correct,
        Verdict::NoAnswer,
        Verdict::ClueChanged,
        Verdict::Invalid,
        Verdict::Incomplete,
        Verdict::BadPuzzle,
    ];

    /// How many have this `verdict`.
    pub fn of(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    /// How many there are.
    pub fn answers(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    /// The share that is correct.
    pub fn accuracy(&self) -> f64 {
        self.of(Verdict::Correct) as f64 / self.answers().max(1) as f64
    }

    /// A 95% interval for the accuracy.
    pub fn interval(&self) -> [f64; 2] {
        self.puzzles.interval(self.accuracy(), self.answers())
    }

    /// The mean of `matching`. `None` if no solution is stored.
    pub fn cell_accuracy(&self) -> Option<f64> {
        let (sum, terms) = self.matching;
        (terms > 0).then(|| sum as f64 / SHARE_UNIT / terms as f64)
    }

    /// The unbiased pass@k for each power of two, and last for the fewest samples of any record.
    pub fn pass_at(&self) -> Vec<(u64, f64)> {
        let mut records = self.records.clone();
        self.latest.iter().for_each(|&(_, samples)| *records.entry(samples).or_default() += 1);
        let Some(&(fewest, _)) = records.keys().next() else { return Vec::new() };
        let mean = |k| {
            let passes =
                records.iter().map(|(&samples, &count)| pass_at(k, samples) * count as f64);
            passes.sum::<f64>() / records.values().sum::<u64>() as f64
        };
        let tries = successors(Some(1), |&k| (k < fewest).then(|| fewest.min(2 * k)));
        tries.map(|k| (k, mean(k))).collect()
    }

    #[inline]
    fn add(&mut self, Scored { verdict, matching, puzzle, record }: Scored) {
        let is_correct = verdict == Verdict::Correct;
        self.verdicts[verdict as usize] += 1;
        if let Some(share) = matching {
            self.matching =
                (self.matching.0 + u128::from((share * SHARE_UNIT) as u64), self.matching.1 + 1);
        }
        self.puzzles.add(puzzle, is_correct);
        if let Some((_, samples)) = self.latest.take_if(|(latest, _)| *latest != record) {
            *self.records.entry(samples).or_default() += 1;
        }
        let (_, (all, correct)) = self.latest.get_or_insert((record, (0, 0)));
        (*all, *correct) = (*all + 1, *correct + u64::from(is_correct));
    }
}

/// The chance that `k` of the samples, drawn without replacement, have a correct one among them.
fn pass_at(k: u64, (all, correct): Tries) -> f64 {
    let miss = |drawn| (all - correct).saturating_sub(drawn) as f64 / (all - drawn) as f64;
    1.0 - (0..k).map(miss).product::<f64>()
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("answers", &self.answers())?;
        for verdict in Self::ORDER {
            map.serialize_entry(verdict.name(), &self.of(verdict))?;
        }
        map.serialize_entry("accuracy", &self.accuracy())?;
        map.serialize_entry("interval", &self.interval())?;
        map.serialize_entry("pass_at", &BTreeMap::from_iter(self.pass_at()))?;
        if let Some(share) = self.cell_accuracy() {
            map.serialize_entry("cell_accuracy", &share)?;
        }
        map.end()
    }
}

/// How the answers of a grading stand.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct GradeCounts {
    /// All of them.
    #[serde(flatten)]
    pub total: Tally,
    /// The columns or keys that were graded.
    pub answer_columns: BTreeSet<String>,
    /// `None` unless the records are grouped.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_list")]
    pub groups: Option<BTreeMap<Group, Tally>>,
    #[serde(skip)]
    records: u64,
}

impl GradeCounts {
    pub(crate) fn new(is_grouped: bool) -> Self {
        Self { groups: is_grouped.then(BTreeMap::new), ..Self::default() }
    }

    /// Adds a correct answer with no group, which equals any solution that is stored.
    #[inline]
    pub(crate) fn add_screened(&mut self, puzzle: u64, has_solution: bool) {
        self.records += 1;
        let matching = has_solution.then_some(1.0);
        self.total.add(Scored {
            verdict: Verdict::Correct,
            matching,
            puzzle,
            record: self.records,
        });
    }

    pub(crate) fn add(&mut self, graded: &Graded, puzzle: Option<u64>) {
        self.records += u64::from(Sample::is_first(graded.sample));
        let (grade, record) = (graded.grade, self.records);
        // The samples of a malformed puzzle are known to belong together only by their record.
        let puzzle = puzzle.unwrap_or_else(|| record.reverse_bits());
        let mark = Scored { verdict: grade.verdict, matching: grade.matching, puzzle, record };
        self.total.add(mark);
        if let Some((groups, group)) = self.groups.as_mut().zip(graded.group.clone()) {
            groups.entry(group).or_default().add(mark);
        }
    }
}

fn as_list<S: Serializer>(
    groups: &Option<BTreeMap<Group, Tally>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct GroupRow<'a> {
        group: &'a Group,
        #[serde(flatten)]
        tally: &'a Tally,
    }
    serializer.collect_seq(groups.iter().flatten().map(|(group, tally)| GroupRow { group, tally }))
}
