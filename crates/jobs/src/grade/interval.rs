//! A 95% interval for an accuracy, in which the answers to one puzzle are not independent.
//!
//! It is Wilson's interval for fewer answers: their number, divided by Kish's design effect.

use hashbrown::HashMap;

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;
/// With fewer puzzles, how alike their answers are cannot be estimated. They are taken to be equal.
const FEWEST_PUZZLES: usize = 30;
/// A random part of this size gives the design effect to a percent or two, in 2 MB.
const MOST_PUZZLES: usize = 1 << 15;

/// How the answers fall on the puzzles.
#[derive(Debug, Default)]
pub(super) struct Puzzles {
    /// How many answers each fingerprint has, and how many of those are correct.
    counts: HashMap<u64, (u64, u64)>,
    /// Only fingerprints with so many leading zeros are kept. No order of the records changes which.
    zeros: u32,
}

impl Puzzles {
    #[inline]
    pub fn add(&mut self, fingerprint: u64, is_correct: bool) {
        if fingerprint.leading_zeros() < self.zeros {
            return;
        }
        let (answers, correct) = self.counts.entry(fingerprint).or_default();
        (*answers, *correct) = (*answers + 1, *correct + u64::from(is_correct));
        while self.counts.len() > MOST_PUZZLES {
            self.zeros += 1;
            self.counts.retain(|fingerprint, _| fingerprint.leading_zeros() >= self.zeros);
        }
    }

    /// The interval around the `accuracy` of so many `answers`.
    pub fn interval(&self, accuracy: f64, answers: u64) -> [f64; 2] {
        if answers == 0 {
            return [0.0, 1.0];
        }
        let weight = Z * Z * self.design_effect() / answers as f64;
        let middle = accuracy + weight / 2.0;
        let reach = (weight * (accuracy * (1.0 - accuracy) + weight / 4.0)).sqrt();
        let [low, high] = [middle - reach, middle + reach].map(|end| end / (1.0 + weight));
        [low.clamp(0.0, accuracy), high.clamp(accuracy, 1.0)]
    }

    /// How many times the variance is that of independent answers.
    fn design_effect(&self) -> f64 {
        // Sums of whole numbers do not depend on the order of the map.
        let sum = |term: fn(u128, u128) -> u128| {
            let terms =
                self.counts.values().map(|&(all, correct)| term(all.into(), correct.into()));
            terms.sum::<u128>() as f64
        };
        let (answers, squares) = (sum(|all, _| all), sum(|all, _| all * all));
        let share = sum(|_, correct| correct) / answers;
        let independent = answers * share * (1.0 - share);
        let effect = if self.counts.len() < FEWEST_PUZZLES || independent == 0.0 {
            squares / answers
        } else {
            let products = sum(|all, correct| all * correct);
            (sum(|_, correct| correct * correct) - 2.0 * share * products + share * share * squares)
                / independent
        };
        effect.max(1.0)
    }
}
