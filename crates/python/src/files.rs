//! The functions for files.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_check::Board;
use sudoku_check_formats::objects::listing;
use sudoku_check_formats::report::{Address, escape};
use sudoku_check_formats::run::{self, Input, Listener, Notice, Run};
use sudoku_check_formats::{Error, Options, Record};

use crate::batch::Batch;
use crate::errors::value_error;
use crate::settings::{Keywords, Settings};
use crate::workers::{GROUP, in_parallel, interruptible};

/// The options that only files take, as the command takes them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    format: Option<String>,
    encoding: Option<String>,
    blank: Option<String>,
    puzzle_column: Option<String>,
    solution_column: Option<String>,
    glob: Vec<String>,
    leaks: Option<String>,
}

/// Lets `work` use a run, which ends at its first error and on Ctrl-C.
fn with_run<T: Send>(
    py: Python,
    reading: Reading,
    keywords: Keywords,
    work: impl FnOnce(Run<Watch>, &Options) -> T + Send,
) -> PyResult<T> {
    fn parse<T: std::str::FromStr<Err = Error>>(text: Option<String>) -> PyResult<Option<T>> {
        text.map(|text| text.parse()).transpose().map_err(value_error)
    }
    let Settings { reader, solver, threads } = Settings::new(keywords)?;
    let mut options = reader.options().clone();
    options.format = parse(reading.format)?;
    options.encoding = parse(reading.encoding)?;
    options.blank = parse(reading.blank)?;
    options.puzzle_column = reading.puzzle_column;
    options.solution_column = reading.solution_column;
    let mut settings = run::Settings::default();
    (settings.options, settings.threads, settings.globs) = (options, threads, reading.glob);
    settings.leaks = parse(reading.leaks)?.unwrap_or_default();
    interruptible(py, &solver, |solver, stop| {
        settings.solver = solver.clone();
        let mut watch = Watch { stop, error: None };
        let result = work(Run::new(&settings, &mut watch), &settings.options);
        watch.error.map_or(Ok(result), Err)
    })?
}

struct Watch<'a> {
    stop: &'a AtomicBool,
    error: Option<PyErr>,
}

impl Listener for Watch<'_> {
    fn notice(&mut self, notice: Notice) -> ControlFlow<()> {
        if let Notice::Trouble { source, error } = notice {
            let message = format!("{}: {error}", escape(&source.unwrap_or_default()));
            self.error.get_or_insert(match error.io_kind() {
                Some(kind) => std::io::Error::new(kind, message).into(),
                None => value_error(message),
            });
        }
        let is_over = self.error.is_some() || self.stop.load(Ordering::Relaxed);
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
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
    fn add(
        &mut self,
        source: &str,
        position: u64,
        record: &Record,
        options: &Options,
    ) -> PyResult<()> {
        let refuse =
            |cause| Err(value_error(format!("{}: {}: {cause}", escape(source), record.place())));
        let puzzle = match record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(cause) => {
                // Within a folder or an archive, a place alone would not find it.
                let file = source.strip_prefix(&self.path).unwrap_or(source);
                let file = escape(file.trim_start_matches(std::path::is_separator));
                let colon = if file.is_empty() { "" } else { ":" };
                let damage = record.place_of_damage();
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
    let input = Input::Path(path);
    let mut contents = Contents { path: input.name().into(), ..Contents::default() };
    with_run(py, reading, options, |run, options| {
        run.read(&input, |watch, source, position, record| {
            if watch.error.is_none() {
                watch.error = contents.add(source, position, &record, options).err();
            }
        })
    })?;
    let Contents { size, puzzles, mut solutions, indices, malformed, .. } = contents;
    let solutions = (!solutions.is_empty()).then(|| {
        solutions.resize(puzzles.len(), 0);
        solutions.into_pyarray(py)
    });
    Ok((size, puzzles.into_pyarray(py), solutions, indices.into_pyarray(py), malformed))
}

/// A record's source, its position from 0, and its line.
type Origin = (String, u64, Option<u64>);
/// A finding's kind, its record, and the one that it repeats.
type Finding = (&'static str, Origin, Option<Origin>);

fn origin(address: Address) -> Origin {
    (address.source.into(), address.index - 1, address.line)
}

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
                let settings = Settings::new(Some(&options))?;
                Batch::of_boards(&boards, name, settings, |batch| {
                    Ok(vec![listed(boards.py(), batch)?])
                })
            }
        }
    }
}

fn listed(py: Python, batch: &Batch) -> PyResult<Input> {
    let reader = &batch.settings.reader;
    let record = |board: &Option<Board>| match board {
        Some(board) if !reader.rules(board.size()).is_ok_and(|rules| rules == *board.rules()) => {
            Err(value_error("boards with rules of their own can only be audited in a file"))
        }
        board => Ok(listing::record(board.as_ref())),
    };
    let groups = in_parallel(py, (batch.len(), GROUP), &batch.settings, |range, _, _| {
        Ok(vec![batch.boards(range)?.iter().map(record).collect::<PyResult<String>>()?])
    })?;
    let name = format!("<{}>", batch.name);
    Ok(listing::input(&name, groups.concat(), batch.size(), reader.options()))
}

#[pyfunction]
pub fn audit<'py>(
    py: Python<'py>,
    boards: Side,
    against: Side,
    reading: Reading,
    options: Keywords,
) -> PyResult<(Bound<'py, PyAny>, Vec<Finding>)> {
    let (inputs, against) = (boards.inputs("boards")?, against.inputs("against")?);
    let mut findings = Vec::new();
    let summary = with_run(py, reading, options, |run, _| {
        run.audit(&inputs, &against, |_, at, reports| {
            findings.extend(reports.iter().map(|report| {
                let repeats = report.finding.origin().map(|earlier| origin(earlier.address()));
                (report.finding.name(), origin(at.address(None)), repeats)
            }));
        })
    })?;
    Ok((pythonize::pythonize(py, &summary)?, findings))
}
