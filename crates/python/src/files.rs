//! The functions for files.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_check_jobs::formats::{OptionStyle, Options, escape};
use sudoku_check_jobs::{Audited, Event, Input, Located, Notice, Numbered, Settings};

use crate::batch::Batch;
use crate::errors::{library_error, value_error};
use crate::settings::{Keywords, settings};
use crate::workers::{GROUP, in_parallel, interruptible};

/// The options that only files take, by name and as text.
type FileOptions = Vec<(String, String)>;

/// What a job tells, and what ends it.
type Hear<'a, R> = &'a mut dyn FnMut(Event<R>) -> ControlFlow<()>;

/// Runs `job`, and has `take` look at each result. It ends at its first error, and on Ctrl-C.
fn run<R, T: Send>(
    py: Python,
    (of_files, keywords): (FileOptions, Keywords),
    job: impl FnOnce(&Settings, Hear<R>) -> T + Send,
    mut take: impl FnMut(R, &Options) -> PyResult<()> + Send,
) -> PyResult<T> {
    let mut settings = settings(keywords)?;
    of_files.iter().try_for_each(|(name, text)| settings.set(name, text)).map_err(library_error)?;
    interruptible(py, &settings.solver.clone(), |solver, stop| {
        settings.solver = solver.clone();
        let mut status = Ok(());
        let result = job(&settings, &mut |event| {
            status = match event {
                Event::Results(results) => {
                    results.into_iter().try_for_each(|it| take(it, &settings.options))
                }
                Event::Notice(Notice::Trouble { source, error }) => {
                    let (source, cause) =
                        (escape(&source.unwrap_or_default()), error.worded(OptionStyle::Keyword));
                    let message = format!("{source}: {cause}");
                    Err(match error.io_kind() {
                        Some(kind) => std::io::Error::new(kind, message).into(),
                        None => value_error(message),
                    })
                }
                Event::Notice(_) => Ok(()),
            };
            let is_over = status.is_err() || stop.load(Ordering::Relaxed);
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        status.and(Ok(result))
    })?
}

#[derive(Default)]
struct Contents {
    path: String,
    size: usize,
    puzzles: Vec<u8>,
    solutions: Vec<u8>,
    indices: Vec<u64>,
    malformed: Vec<String>,
}

impl Contents {
    fn add(&mut self, Numbered { position, at, .. }: Numbered, options: &Options) -> PyResult<()> {
        let Located { source, record, .. } = &at;
        let refuse =
            |cause| Err(value_error(format!("{}: {}: {cause}", escape(source), record.place())));
        let puzzle = match record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(cause) => {
                // Within a folder or an archive, a place alone would not find it.
                let file = source.strip_prefix(&self.path).unwrap_or(source);
                let file = escape(file.trim_start_matches(std::path::is_separator));
                let colon = if file.is_empty() { "" } else { ":" };
                let (damage, cause) =
                    (record.place_of_damage(), cause.worded(OptionStyle::Keyword));
                self.malformed.extend(damage.map(|place| format!("{file}{colon}{place}: {cause}")));
                return Ok(());
            }
        };
        if !self.indices.is_empty() && self.size != puzzle.size() {
            return refuse("one array cannot hold boards of two sizes");
        }
        if options.rules(puzzle.size()).as_ref() != Ok(puzzle.rules())
            || !record.unchecked().is_empty()
        {
            return refuse("an array would lose this record's own rules");
        }
        if let Some(solution) = record.solution() {
            self.solutions.resize(self.puzzles.len(), 0);
            self.solutions.extend(solution.values());
        }
        self.size = puzzle.size();
        self.puzzles.extend(puzzle.values());
        self.indices.push(position);
        Ok(())
    }
}

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
/// The side, the puzzles, the solutions, the records' positions, and the malformed records.
type Read<'py> = (usize, Flat<'py, u8>, Option<Flat<'py, u8>>, Flat<'py, u64>, Vec<String>);

#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    reading: FileOptions,
    options: Keywords,
) -> PyResult<Read<'py>> {
    let input = Input::Path(path);
    let mut contents = Contents { path: input.name().into(), ..Contents::default() };
    let job = |settings: &Settings, hear: Hear<_>| sudoku_check_jobs::read(&input, settings, hear);
    run(py, (reading, options), job, |record, options| contents.add(record, options))?;
    let Contents { size, puzzles, mut solutions, indices, malformed, .. } = contents;
    let solutions = (!solutions.is_empty()).then(|| {
        solutions.resize(puzzles.len(), 0);
        solutions.into_pyarray(py)
    });
    Ok((size, puzzles.into_pyarray(py), solutions, indices.into_pyarray(py), malformed))
}

/// A record's source, its position from 0, and its line.
type OriginFields = (String, u64, Option<u64>);
/// A finding's kind, its record, and the one that it repeats.
type FindingTuple = (&'static str, OriginFields, Option<OriginFields>);

/// One side of an audit.
#[derive(FromPyObject)]
pub enum Side<'py> {
    /// A batch, and the keywords to read it with.
    Boards(Bound<'py, PyAny>, Bound<'py, PyDict>),
    Paths(Vec<PathBuf>),
}

impl Side<'_> {
    fn inputs(self, name: &'static str) -> PyResult<Vec<Input>> {
        match self {
            Self::Paths(paths) => Ok(paths.into_iter().map(Input::Path).collect()),
            Self::Boards(boards, options) => {
                Batch::of_boards(&boards, name, settings(Some(&options))?, |batch| {
                    let read = |range, _: &_, _: &_| batch.boards(range);
                    let boards =
                        in_parallel(boards.py(), (batch.len(), GROUP), &batch.settings, read)?;
                    Ok(vec![Input::Boards { name: format!("<{name}>"), boards }])
                })
            }
        }
    }
}

#[pyfunction]
pub fn audit<'py>(
    py: Python<'py>,
    boards: Side,
    against: Side,
    reading: FileOptions,
    options: Keywords,
) -> PyResult<(Bound<'py, PyAny>, Vec<FindingTuple>)> {
    let (inputs, against) = (boards.inputs("boards")?, against.inputs("against")?);
    let mut findings = Vec::new();
    let job = |settings: &Settings, hear: Hear<_>| {
        sudoku_check_jobs::audit(&inputs, &against, settings, hear)
    };
    let origin = |source: &str, index: u64, line| (source.into(), index - 1, line);
    let summary = run(py, (reading, options), job, |audited: Audited, _| {
        findings.extend(audited.reports().map(|report| {
            let (own, repeated) = (report.address(), report.finding.origin());
            let repeated =
                repeated.map(|earlier| origin(&earlier.source, earlier.index, earlier.line));
            (report.finding.name(), origin(own.source, own.index, own.line), repeated)
        }));
        Ok(())
    })?;
    Ok((pythonize::pythonize(py, &summary)?, findings))
}
