//! The functions for files.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_check_formats::audit::{Audit, Finding};
use sudoku_check_formats::{Error, Options, Reader, Record, Scan};

use crate::settings::{Keywords, Settings};
use crate::value_error;
use crate::workers::interruptible;

/// `format`, `blank`, `puzzle_column` and `solution_column`, as the command takes them.
type Reading = [Option<String>; 4];

fn options_of(
    settings: &Settings,
    [format, blank, puzzle, solution]: Reading,
) -> PyResult<Options> {
    let mut options = settings.options.clone();
    options.format = format.map(|text| text.parse()).transpose().map_err(value_error)?;
    options.blank = blank.map(|text| text.parse()).transpose().map_err(value_error)?;
    (options.puzzle_column, options.solution_column) = (puzzle, solution);
    Ok(options)
}

fn file_error(path: &Path, error: &Error) -> PyErr {
    let message = format!("{}: {error}", path.display());
    match error.io_kind() {
        Some(kind) => std::io::Error::new(kind, message).into(),
        None => value_error(message),
    }
}

fn flow(stop: &AtomicBool) -> ControlFlow<()> {
    if stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

#[derive(Default)]
struct Contents {
    size: usize,
    puzzles: Vec<u8>,
    solutions: Vec<u8>,
    indices: Vec<u64>,
    malformed: Vec<String>,
}

impl Contents {
    fn add(&mut self, record: &Record, options: &Options) -> Result<(), String> {
        let puzzle = match record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(cause) => {
                self.malformed
                    .extend(record.place_of_damage().map(|place| format!("{place}: {cause}")));
                return Ok(());
            }
        };
        if !self.indices.is_empty() && self.size != puzzle.size() {
            return Err(format!("{}: one array cannot hold boards of two sizes", record.place()));
        }
        if options.rules(puzzle.size()).as_ref() != Ok(puzzle.rules()) {
            return Err(format!("{}: an array would lose this record's own rules", record.place()));
        }
        if let Some(solution) = record.solution() {
            self.solutions.resize(self.puzzles.len(), 0);
            self.solutions.extend(solution.values());
        }
        self.size = puzzle.size();
        self.puzzles.extend(puzzle.values());
        self.indices.push(record.index() - 1);
        Ok(())
    }
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The side, the puzzles, the solutions, the records' positions, and the malformed records.
type Read<'py> = (usize, Array<'py, u8>, Option<Array<'py, u8>>, Array<'py, u64>, Vec<String>);

#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    reading: Reading,
    options: Keywords,
) -> PyResult<Read<'py>> {
    let settings = Settings::new(options)?;
    let (options, mut scan) = (options_of(&settings, reading)?, Scan::default());
    scan.threads = settings.threads;
    let Contents { size, puzzles, mut solutions, indices, malformed } =
        interruptible(py, &settings.solver, |_, stop| {
            let (mut contents, mut added) = (Contents::default(), Ok(()));
            let read = Reader::open(&path, options.clone()).and_then(|reader| {
                reader.scan(
                    scan,
                    |records| vec![Some(()); records.len()],
                    |step| {
                        added = step
                            .kept
                            .iter()
                            .try_for_each(|(record, ())| contents.add(record, &options));
                        if added.is_ok() { flow(stop) } else { ControlFlow::Break(()) }
                    },
                )
            });
            read.map_err(|error| file_error(&path, &error))?;
            added
                .map(|()| contents)
                .map_err(|message| value_error(format!("{}: {message}", path.display())))
        })??;
    let solutions = (!solutions.is_empty()).then(|| {
        solutions.resize(puzzles.len(), 0);
        solutions.into_pyarray(py)
    });
    Ok((size, puzzles.into_pyarray(py), solutions, indices.into_pyarray(py), malformed))
}

/// A record's source, its position from 0, and its line.
type Origin = (String, u64, Option<u64>);
/// The counts, the histogram of clues, and each finding with its record and the one it repeats.
type Audited = (
    Vec<(&'static str, Option<u64>)>,
    BTreeMap<usize, u64>,
    Vec<(&'static str, Origin, Option<Origin>)>,
);

#[pyfunction]
pub fn audit(
    py: Python,
    paths: Vec<PathBuf>,
    against: Vec<PathBuf>,
    reading: Reading,
    options: Keywords,
) -> PyResult<Audited> {
    let settings = Settings::new(options)?;
    let options = options_of(&settings, reading)?;
    interruptible(py, &settings.solver, |solver, stop| {
        let (mut audit, mut findings) = (Audit::new(solver.clone(), settings.threads), Vec::new());
        for (nth, path) in against.iter().chain(&paths).enumerate() {
            let name = path.to_string_lossy();
            let visit = |record: &Record, found: &[Finding]| {
                findings.extend(found.iter().map(|finding| {
                    let repeats = finding
                        .origin()
                        .map(|origin| (origin.source.to_string(), origin.index - 1, origin.line));
                    (
                        finding.name(),
                        (name.to_string(), record.index() - 1, record.place().line()),
                        repeats,
                    )
                }));
                flow(stop)
            };
            let read =
                Reader::open(path, options.clone()).and_then(|reader| match nth < against.len() {
                    true => audit.keep_out(&name, reader, |_| flow(stop)),
                    false => audit.check(&name, reader, visit),
                });
            read.map_err(|error| file_error(path, &error))?;
        }
        let summary = audit.summary();
        let counts = [("boards", Some(summary.boards))]
            .into_iter()
            .chain(summary.counts())
            .chain([("clean", Some(summary.clean))]);
        Ok((counts.collect(), summary.clues.clone(), findings))
    })?
}
