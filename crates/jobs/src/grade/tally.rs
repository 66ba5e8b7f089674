//! The counts and the measures of many grades.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::iter::successors;

use hashbrown::{DefaultHashBuilder, HashMap};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use sudoku_check::{Grade, Verdict};
use sudoku_check_formats::{Fingerprints, Record, Repeat, Sample};

use crate::grade::by::Group;
use crate::grade::graded::Graded;
use crate::grade::interval::Puzzles;
use crate::report::located::Located;

/// Shares are summed as whole multiples of one over this, so that no order changes the sum.
const SHARE_UNIT: f64 = (1_u64 << 60) as f64;

/// The fingerprint of the puzzle of `record`, unless that is malformed.
pub(super) fn fingerprint(record: &Record) -> Option<u64> {
    let puzzle = record.puzzle().ok()?;
    Some(Fingerprints::under(puzzle.rules()).of(puzzle.values()))
}

/// What a [`Tally`] needs of one answer.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    verdict: Verdict,
    matching: Option<f64>,
    is_exact: Option<bool>,
    is_judged_by_stored: bool,
    /// The fingerprint of its puzzle.
    puzzle: u64,
    siblings: Siblings,
}

/// What an answer has in common with the other samples of its puzzle.
#[derive(Clone, Copy, Debug)]
enum Siblings {
    /// The number of their record in the whole job. They come one after another.
    Record(u64),
    /// A key. They may be anywhere.
    Key(u64),
}

impl Graded {
    /// What a [`Tally`] needs of it, in which all the answers to its puzzle are samples of that.
    pub fn score(&self) -> Score {
        let puzzle = fingerprint(&self.at.record).unwrap_or_default();
        self.score_among(puzzle, Siblings::Key(puzzle))
    }

    fn score_among(&self, puzzle: u64, siblings: Siblings) -> Score {
        let Grade { verdict, matching, .. } = self.grade;
        let (is_exact, is_judged_by_stored) = (self.is_exact(), self.is_judged_by_stored());
        Score { verdict, matching, is_exact, is_judged_by_stored, puzzle, siblings }
    }
}

impl FromIterator<Score> for Tally {
    fn from_iter<I: IntoIterator<Item = Score>>(scores: I) -> Self {
        let mut tally = Self::default();
        scores.into_iter().for_each(|score| tally.add(score));
        tally
    }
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
    /// The samples that are records of their own, by their key.
    scattered: HashMap<u64, Tries>,
    exact: Option<u64>,
    judged_by_stored: u64,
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

    /// How many equal their stored solution. `None` if none is stored.
    pub fn exact(&self) -> Option<u64> {
        self.exact
    }

    /// How many were held against their stored solution, since some of their rules are not checked.
    pub fn judged_by_stored(&self) -> u64 {
        self.judged_by_stored
    }

    /// The unbiased pass@k for each power of two, and last for the fewest samples of any record.
    pub fn pass_at(&self) -> Vec<(u64, f64)> {
        let mut records = self.records.clone();
        let others = self.latest.iter().map(|(_, samples)| samples).chain(self.scattered.values());
        others.for_each(|&samples| *records.entry(samples).or_default() += 1);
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
    fn add(
        &mut self,
        Score { verdict, matching, is_exact, is_judged_by_stored, puzzle, siblings }: Score,
    ) {
        is_exact
            .into_iter()
            .for_each(|is_exact| *self.exact.get_or_insert(0) += u64::from(is_exact));
        self.judged_by_stored += u64::from(is_judged_by_stored);
        let is_correct = verdict == Verdict::Correct;
        self.verdicts[verdict as usize] += 1;
        if let Some(share) = matching {
            self.matching =
                (self.matching.0 + u128::from((share * SHARE_UNIT) as u64), self.matching.1 + 1);
        }
        self.puzzles.add(puzzle, is_correct);
        let (all, correct) = match siblings {
            Siblings::Key(key) => self.scattered.entry(key).or_default(),
            Siblings::Record(record) => {
                if let Some((_, samples)) = self.latest.take_if(|(latest, _)| *latest != record) {
                    *self.records.entry(samples).or_default() += 1;
                }
                &mut self.latest.get_or_insert((record, (0, 0))).1
            }
        };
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
        if let Some(exact) = self.exact {
            map.serialize_entry("exact", &exact)?;
        }
        if self.judged_by_stored > 0 {
            map.serialize_entry("judged_by_stored", &self.judged_by_stored)?;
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
    /// The first filter that each record was logged under, by its file, its id and its puzzle.
    #[serde(skip)]
    filters: HashMap<u64, Box<str>>,
    #[serde(skip)]
    hasher: DefaultHashBuilder,
}

impl GradeCounts {
    pub(crate) fn new(is_grouped: bool) -> Self {
        Self { groups: is_grouped.then(BTreeMap::new), ..Self::default() }
    }

    /// Adds a correct answer with no group, which equals any solution that is stored.
    #[inline]
    pub(crate) fn add_screened(&mut self, puzzle: u64, has_solution: bool) {
        self.records += 1;
        self.total.add(Score {
            verdict: Verdict::Correct,
            matching: has_solution.then_some(1.0),
            is_exact: has_solution.then_some(true),
            is_judged_by_stored: false,
            puzzle,
            siblings: Siblings::Record(self.records),
        });
    }

    /// Whether the replies of `at` have been counted already, under another filter.
    pub(crate) fn has_seen(&mut self, at: &Located, puzzle: Option<u64>) -> bool {
        let Some(Repeat::Filter(filter)) = at.record.repeat() else { return false };
        let key =
            self.hasher.hash_one((&at.source, at.record.id().map(ToString::to_string), puzzle));
        self.filters.entry(key).or_insert_with(|| filter.clone()) != filter
    }

    pub(crate) fn add(&mut self, graded: &Graded, puzzle: Option<u64>) {
        self.records += u64::from(Sample::is_first(graded.sample));
        let Located { source, record, .. } = graded.reply();
        let siblings = match puzzle.filter(|_| record.repeat() == Some(&Repeat::Sample)) {
            Some(puzzle) => Siblings::Key(self.hasher.hash_one((source, puzzle))),
            None => Siblings::Record(self.records),
        };
        // The samples of a malformed puzzle are known to belong together only by their record.
        let mark = graded.score_among(puzzle.unwrap_or(self.records.reverse_bits()), siblings);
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
