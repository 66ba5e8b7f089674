//! The functions for one board.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use sudoku_check::{Board, Cell, Grade, Require, Rules, Solver};
use sudoku_check_formats::objects::{Answer, Object};
use sudoku_check_formats::report::{AnswerReport, Lone, Notation, Violations};

use crate::convert::convert;
use crate::errors::{WrongType, refused, unless_malformed, value_error};
use crate::plain::plain_9x9;
use crate::settings::{Keywords, Settings};
use crate::workers::interruptible;

fn object_of(board: &Bound<PyAny>) -> PyResult<Object> {
    if board.is_none() {
        return Err(WrongType::new_err("expected a board, found NoneType"));
    }
    convert(board)
}

fn board_of(object: &Bound<PyAny>, settings: &Settings) -> PyResult<Board> {
    Ok(settings.reader.board(object_of(object)?).map_err(refused)?.board)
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
        None => Settings::new(options)?.reader.is_valid(object_of(board)?).map_err(refused),
    }
}

#[pyfunction]
pub fn canonical(board: &Bound<PyAny>, options: Keywords) -> PyResult<String> {
    Ok(board_of(board, &Settings::new(options)?)?.canonical().map_err(value_error)?.to_string())
}

/// The fields of a `Report`.
#[pyfunction]
pub fn check<'py>(
    board: &Bound<'py, PyAny>,
    require: &str,
    explain: bool,
    options: Keywords,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, settings, require) =
        (board.py(), Settings::new(options)?, require.parse::<Require>().map_err(value_error)?);
    let record = settings.reader.record(object_of(board)?).map_err(refused)?;
    // A classic 9×9 search is over sooner than a thread can start.
    let is_classic = record.puzzle().is_ok_and(|puzzle| *puzzle.rules() == Rules::default());
    let is_long = explain || (require.needs_search() && !is_classic);
    let lone = OnceLock::new();
    let work = |solver: &Solver| {
        let lone = lone.get_or_init(|| Lone::check(record, require, solver));
        (lone, lone.checked(solver, explain).report(Notation::Indices))
    };
    let (lone, shown) = match is_long {
        true => interruptible(py, &settings.solver, |solver, _| work(solver))?,
        false => py.detach(|| work(&settings.solver)),
    };
    let checked = lone.checked(&settings.solver, false);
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
    let board = board_of(board, &Settings::new(options)?)?;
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
    let (py, settings) = (puzzle.py(), Settings::new(options)?);
    let (puzzle, board) =
        settings.reader.played(object_of(puzzle)?, object_of(board)?).map_err(refused)?;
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
    let (py, settings) = (puzzle.py(), Settings::new(options)?);
    let solution = (!solution.is_none()).then(|| board_of(solution, &settings)).transpose()?;
    let (puzzle, reply, mut reader) = (convert(puzzle)?, convert(answer)?, settings.reader);
    reader.expect_prompts();
    let puzzle = unless_malformed(reader.board(puzzle))?;
    let answer = py.detach(|| {
        let puzzle = puzzle.as_ref().filter(|puzzle| puzzle.board.is_valid());
        puzzle.map_or(Ok(None), |puzzle| reader.answer(reply, puzzle))
    });
    let answer = answer.map_err(refused)?;
    let grade = (puzzle.as_ref())
        .map_or(Grade::BAD_PUZZLE, |puzzle| puzzle.grade(answer.as_ref(), solution.as_ref()));
    let found = answer.as_ref().and_then(Answer::found);
    let answer = answer.as_ref().and_then(Answer::board);
    let unchecked = puzzle.as_ref().map(|puzzle| &puzzle.unchecked);
    let puzzle = puzzle.as_ref().map(|puzzle| &puzzle.board);
    let shown = answer.or(puzzle);
    let report = AnswerReport::new(puzzle, answer, &grade, Notation::Indices);
    let marked: Vec<_> = report.violations.iter().flat_map(|violation| violation.cells()).collect();
    let fields = to_fields(py, &report, Some(report.violations))?;
    fields.set_item("found", found)?;
    fields.set_item("unchecked", unchecked)?;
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
