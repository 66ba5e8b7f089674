//! Grades a batch of answers.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use sudoku_check::Grade;
use sudoku_check_jobs::{Score, Tally, grade_one};

use crate::arrays::{Array, WordArray, array, words};
use crate::batch::Batch;
use crate::errors::{in_item, refused, value_error};
use crate::settings::{Keywords, settings};
use crate::workers::{GROUP, in_parallel};

/// The columns of a `Grades`, and what `reward` needs beside them.
#[derive(IntoPyObject)]
pub struct GradeColumns<'py> {
    verdict: WordArray<'py>,
    blanks: Array<'py, i64>,
    filled: Array<'py, i64>,
    conflicts: Array<'py, i64>,
    matching: Array<'py, f64>,
    keeps_clues: Array<'py, bool>,
    judged_by_stored: Array<'py, bool>,
    interval: (f64, f64),
    pass_at: BTreeMap<u64, f64>,
    exact: Option<u64>,
}

struct GradeRow {
    grade: Grade,
    keeps_clues: bool,
    is_judged_by_stored: bool,
    score: Score,
}

struct Batches<'a> {
    puzzles: &'a Batch<'a>,
    answers: &'a Batch<'a>,
    solutions: Option<&'a Batch<'a>>,
}

impl Batches<'_> {
    /// The leading axes that they share. A flat batch goes with any axes that hold as many.
    fn shape(&self) -> PyResult<&[usize]> {
        let mut shape = &self.puzzles.shape[..];
        for other in [self.answers].into_iter().chain(self.solutions) {
            let is_flat = shape.len() == 1 || other.shape.len() == 1;
            if shape != other.shape && !(is_flat && other.len() == self.puzzles.len()) {
                let [puzzles, others] = [shape, &other.shape]
                    .map(|shape| shape.iter().map(usize::to_string).collect::<Vec<_>>().join("×"));
                return Err(value_error(format!(
                    "there are {puzzles} puzzles, but {others} {} to go with them",
                    other.name
                )));
            }
            if shape.len() == 1 {
                shape = &other.shape;
            }
        }
        Ok(shape)
    }

    fn rows(&self, range: Range<usize>, stop: &AtomicBool) -> PyResult<Vec<GradeRow>> {
        let Self { puzzles, answers, solutions } = *self;
        let mut stored = solutions.into_iter().flat_map(|solutions| solutions.items(range.clone()));
        let pairs = puzzles.items(range.clone()).zip(answers.items(range.clone()));
        let row = |(nth, (puzzle, answer)): (_, (PyResult<_>, PyResult<_>))| {
            let graded = grade_one(puzzle?, answer?, stored.next().transpose()?, &puzzles.settings);
            let graded = graded.map_err(|refusal| in_item(refused(refusal), "the batch", nth))?;
            Ok(GradeRow {
                grade: graded.grade,
                keeps_clues: graded.keeps_clues(),
                is_judged_by_stored: graded.is_judged_by_stored(),
                score: graded.score(),
            })
        };
        // A few long replies can take longer than Ctrl-C should wait.
        range.clone().zip(pairs).take_while(|_| !stop.load(Relaxed)).map(row).collect()
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<GradeColumns<'py>> {
        let (shape, Batch { settings, .. }) = (self.shape()?, self.puzzles);
        let rows = in_parallel(py, (self.puzzles.len(), GROUP), settings, |range, _, stop| {
            self.rows(range, stop)
        })?;
        let grades = || rows.iter().map(|row| &row.grade);
        let counts = |count: fn(&Grade) -> usize| {
            array(py, shape, grades().map(|grade| count(grade) as i64))
        };
        let tally = Tally::from_iter(rows.iter().map(|row| row.score));
        Ok(GradeColumns {
            judged_by_stored: array(py, shape, rows.iter().map(|row| row.is_judged_by_stored))?,
            interval: tally.interval().into(),
            pass_at: tally.pass_at().into_iter().collect(),
            exact: tally.exact(),
            verdict: words(py, shape, grades().map(|grade| grade.verdict.name()))?,
            blanks: counts(|grade| grade.blanks)?,
            filled: counts(|grade| grade.filled)?,
            conflicts: counts(|grade| grade.conflicts)?,
            matching: array(py, shape, grades().map(|grade| grade.matching.unwrap_or(f64::NAN)))?,
            keeps_clues: array(py, shape, rows.iter().map(|row| row.keeps_clues))?,
        })
    }
}

#[pyfunction]
pub fn grade_many<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: &Bound<PyAny>,
    solutions: Option<&Bound<PyAny>>,
    options: Keywords,
) -> PyResult<GradeColumns<'py>> {
    let (py, mut settings) = (puzzles.py(), settings(options)?);
    settings.expect_prompts();
    Batch::of_boards(puzzles, "puzzles", settings.clone(), |puzzles| {
        Batch::of(answers, "answers", settings.clone(), |ref answers| {
            let Some(solutions) = solutions else {
                return Batches { puzzles, answers, solutions: None }.columns(py);
            };
            Batch::of(solutions, "solutions", settings, |ref solutions| {
                Batches { puzzles, answers, solutions: Some(solutions) }.columns(py)
            })
        })
    })
}
