//! The counts and the measures of many grades.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use sudoku_check::Verdict;

use crate::base::labels::Sample;
use crate::report::grade::{Graded, Group};
use crate::report::interval::Puzzles;

/// Shares are summed as whole multiples of one over this, so that no order changes the sum.
const SHARE_UNIT: f64 = (1_u64 << 60) as f64;

/// What a tally needs of one answer.
#[derive(Clone, Copy)]
struct Mark {
    verdict: Verdict,
    matching: Option<f64>,
    /// The fingerprint of its puzzle.
    puzzle: u64,
    /// The number of its record in the whole run.
    record: u64,
}

/// How many samples a record has, and how many of them are correct.
type Samples = (u64, u64);

#[derive(Debug, Default)]
pub struct Tally {
    verdicts: [u64; Self::ORDER.len()],
    /// The sum of `matching`, and the number of its terms.
    matching: (u128, u64),
    /// How many records have such samples, the latest apart.
    records: BTreeMap<Samples, u64>,
    latest: Option<(u64, Samples)>,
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

    pub fn of(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    pub fn answers(&self) -> u64 {
        self.verdicts.iter().sum()
    }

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
    fn add(&mut self, Mark { verdict, matching, puzzle, record }: Mark) {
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
fn pass_at(k: u64, (all, correct): Samples) -> f64 {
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

#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct GradeCounts {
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
        self.total.add(Mark { verdict: Verdict::Correct, matching, puzzle, record: self.records });
    }

    pub(crate) fn add(&mut self, graded: &Graded) {
        self.records += u64::from(Sample::is_first(graded.sample));
        let (grade, record) = (graded.score.grade, self.records);
        // The samples of a malformed puzzle are known to belong together only by their record.
        let puzzle = graded.score.puzzle.unwrap_or_else(|| record.reverse_bits());
        let mark = Mark { verdict: grade.verdict, matching: grade.matching, puzzle, record };
        self.total.add(mark);
        if let Some((groups, group)) = self.groups.as_mut().zip(graded.group()) {
            groups.entry(group).or_default().add(mark);
        }
    }
}

fn as_list<S: Serializer>(
    groups: &Option<BTreeMap<Group, Tally>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Row<'a> {
        group: &'a Group,
        #[serde(flatten)]
        tally: &'a Tally,
    }
    serializer.collect_seq(groups.iter().flatten().map(|(group, tally)| Row { group, tally }))
}
