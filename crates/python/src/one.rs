//! The functions for one board.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use sudoku_check::{Board, Cell, Rules, Solver};
use sudoku_check_jobs::{Checked, Notation, Object, Violations, grade_one};

use crate::convert::convert;
use crate::errors::{WrongType, refused, value_error};
use crate::plain::plain_9x9;
use crate::settings::{Keywords, settings};
use crate::workers::interruptible;

fn object_of(board: &Bound<PyAny>) -> PyResult<Object> {
    if board.is_none() {
        return Err(WrongType::new_err("expected a board, found NoneType"));
    }
    convert(board)
}

fn board_of(object: &Bound<PyAny>, options: Keywords) -> PyResult<Board> {
    let settings = settings(options)?;
    object_of(object)?.into_board(&settings.options).map_err(refused)
}

/// Whether no value appears twice in a row, a column or a box. Valid does not mean solvable.
///
/// Raises ValueError if `board` is malformed, and TypeError if its type cannot be a board's. See
/// `Options` for the keyword arguments.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub fn is_valid(board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<bool> {
    let plain = options.is_none().then(|| plain_9x9(board)).flatten();
    match plain.as_ref().and_then(|values| Board::borrowed(Rules::default(), values).ok()) {
        Some(board) => Ok(board.is_valid()),
        None => object_of(board)?.is_valid(&settings(options)?.options).map_err(refused),
    }
}

#[pyfunction]
pub fn canonical(board: &Bound<PyAny>, options: Keywords) -> PyResult<String> {
    Ok(board_of(board, options)?.canonical().map_err(value_error)?.to_string())
}

/// The fields of a `Report`.
#[pyfunction]
pub fn check<'py>(
    board: &Bound<'py, PyAny>,
    require: &str,
    explain: bool,
    options: Keywords,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, mut settings) = (board.py(), settings(options)?);
    (settings.require, settings.explains) = (require.parse().map_err(value_error)?, explain);
    let record = object_of(board)?.into_record(&settings.options).map_err(refused)?;
    // A classic 9×9 search is over sooner than a thread can start.
    let is_classic = record.puzzle().is_ok_and(|puzzle| *puzzle.rules() == Rules::default());
    let is_long = explain || (settings.require.needs_search() && !is_classic);
    let (solver, checked) = (settings.solver.clone(), OnceLock::new());
    let work = |solver: &Solver| {
        settings.solver = solver.clone();
        let checked = checked.get_or_init(|| Checked::of(record, &settings));
        (checked, checked.report(Notation::Indices))
    };
    let (checked, shown) = match is_long {
        true => interruptible(py, &solver, |solver, _| work(solver))?,
        false => py.detach(|| work(&solver)),
    };
    let fields = to_fields(py, &shown, shown.violations)?;
    for (name, filled) in [("solution", &shown.solution), ("entries", &shown.entries)] {
        if let Some(filled) = filled {
            fields.set_item(name, to_fields(py, filled, Some(filled.violations))?)?;
        }
    }
    fields
        .set_item("witnesses", Vec::from_iter(checked.witnesses().iter().map(Board::to_string)))?;
    fields.set_item("drawing", checked.drawing(shown.suspects()))?;
    Ok(fields)
}

/// The candidates of each cell, row by row.
#[pyfunction]
pub fn candidates(board: &Bound<PyAny>, options: Keywords) -> PyResult<Vec<Vec<Vec<u32>>>> {
    let board = board_of(board, options)?;
    let (candidates, size) = (board.candidates(), board.size());
    // A list of bytes would become `bytes`.
    let cell = |row, column| candidates.of(Cell::new(row, column)).map(u32::from).collect();
    Ok((0..size).map(|row| (0..size).map(|column| cell(row, column)).collect()).collect())
}

#[pyfunction]
pub fn mistakes(
    puzzle: &Bound<PyAny>,
    board: &Bound<PyAny>,
    options: Keywords,
) -> PyResult<Vec<(usize, usize)>> {
    let (py, settings) = (puzzle.py(), settings(options)?);
    let (puzzle, board) =
        object_of(puzzle)?.played(object_of(board)?, &settings.options).map_err(refused)?;
    let wrong = interruptible(py, &settings.solver, |solver, _| solver.mistakes(&puzzle, &board))?;
    let wrong =
        wrong.map_err(value_error)?.ok_or_else(|| value_error("the puzzle has no solution"))?;
    Ok(wrong.iter().map(|cell| (cell.row, cell.column)).collect())
}

/// The fields of a `Grade`.
#[pyfunction]
pub fn grade<'py>(
    puzzle: &Bound<'py, PyAny>,
    answer: &Bound<PyAny>,
    solution: &Bound<PyAny>,
    options: Keywords,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, settings) = (puzzle.py(), settings(options)?);
    let solution = (!solution.is_none()).then(|| convert(solution)).transpose()?;
    let (puzzle, reply) = (convert(puzzle)?, convert(answer)?);
    let graded = py.detach(|| grade_one(puzzle, reply, solution, &settings)).map_err(refused)?;
    let (report, puzzle) = (graded.report(Notation::Indices), graded.at.record.puzzle().ok());
    let shown = graded.answer().or(puzzle.map(|puzzle| &**puzzle));
    let marked: Vec<_> = report.violations.iter().flat_map(|violation| violation.cells()).collect();
    let fields = to_fields(py, &report, Some(report.violations))?;
    fields.set_item("unchecked", puzzle.map(|_| graded.at.record.unchecked()))?;
    fields.set_item(
        "drawing",
        shown.map(|board| board.draw(&marked, |value| value)).unwrap_or_default(),
    )?;
    Ok(fields)
}

/// The fields of `report`, and the `sentences` of its violations.
fn to_fields<'py>(
    py: Python<'py>,
    report: &impl Serialize,
    violations: Option<Violations>,
) -> PyResult<Bound<'py, PyDict>> {
    let fields = pythonize::pythonize(py, report)?.cast_into::<PyDict>()?;
    let sentences = violations.iter().flat_map(Violations::iter).map(|each| each.to_string());
    fields.set_item("sentences", sentences.collect::<Vec<_>>())?;
    Ok(fields)
}
