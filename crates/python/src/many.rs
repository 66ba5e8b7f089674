//! The questions about each board of a batch.

use pyo3::prelude::*;
use sudoku_check::{Board, Require, Solutions};

use crate::arrays::{Array, WordArray, array, words};
use crate::batch::Batch;
use crate::errors::value_error;
use crate::settings::{Keywords, settings};
use crate::workers::{GROUP, in_parallel};

/// How many cells the kernel takes at a time. They fit in a core's second-level cache.
const KERNEL_CELLS: usize = 1 << 18;

fn with_batch<T>(
    boards: &Bound<PyAny>,
    options: Keywords,
    then: impl FnOnce(&Batch) -> PyResult<T>,
) -> PyResult<T> {
    Batch::of_boards(boards, "boards", settings(options)?, then)
}

/// What `ask` says of each board, where a malformed one is `None`.
fn each<T: Send>(
    py: Python,
    batch: &Batch,
    ask: impl Fn(Option<Board>) -> T + Sync,
) -> PyResult<Vec<T>> {
    in_parallel(py, (batch.len(), GROUP), &batch.settings, |range, _, _| {
        Ok(batch.boards(range)?.into_iter().map(&ask).collect())
    })
}

#[pyfunction]
pub fn is_valid_many<'py>(
    boards: &Bound<'py, PyAny>,
    options: Keywords,
) -> PyResult<Array<'py, bool>> {
    let py = boards.py();
    with_batch(boards, options, |batch| {
        let valid = match (batch.len(), batch.buffer()) {
            (len @ ..=GROUP, Some(buffer)) => py.detach(|| buffer.are_valid(0..len)),
            (len, Some(buffer)) => {
                let most = KERNEL_CELLS.div_ceil(buffer.size().pow(2));
                in_parallel(py, (len, most), &batch.settings, |range, _, _| {
                    Ok(buffer.are_valid(range))
                })?
            }
            (len @ ..=GROUP, None) => {
                py.detach(|| batch.boards(0..len))?.into_iter().map(is_valid).collect()
            }
            (_, None) => each(py, batch, is_valid)?,
        };
        array(py, &batch.shape, valid)
    })
}

fn is_valid(board: Option<Board>) -> bool {
    board.is_some_and(|board| board.is_valid())
}

#[pyfunction]
pub fn status_many<'py>(boards: &Bound<'py, PyAny>, options: Keywords) -> PyResult<WordArray<'py>> {
    let py = boards.py();
    let status = |board: Option<Board>| board.map_or("malformed", |board| board.status().name());
    with_batch(boards, options, |batch| words(py, &batch.shape, each(py, batch, status)?))
}

#[pyfunction]
pub fn conflicts_many<'py>(
    boards: &Bound<'py, PyAny>,
    options: Keywords,
) -> PyResult<Array<'py, bool>> {
    let py = boards.py();
    with_batch(boards, options, |batch| {
        let size =
            batch.size().ok_or_else(|| value_error("masks need boards of one size: pass size"))?;
        let masks = in_parallel(py, (batch.len(), GROUP), &batch.settings, |range, _, _| {
            let mut masks = vec![false; range.len() * size * size];
            for (board, mask) in batch.boards(range)?.iter().zip(masks.chunks_mut(size * size)) {
                match board {
                    Some(board) => board
                        .conflicts()
                        .iter()
                        .for_each(|cell| mask[cell.row * size + cell.column] = true),
                    None => mask.fill(true),
                }
            }
            Ok(masks)
        })?;
        array(py, &[&batch.shape[..], &[size, size]].concat(), masks)
    })
}

#[pyfunction]
pub fn search_many<'py>(boards: &Bound<'py, PyAny>, options: Keywords) -> PyResult<WordArray<'py>> {
    let py = boards.py();
    with_batch(boards, options, |batch| {
        let outcomes =
            in_parallel(py, (batch.len(), GROUP), &batch.settings, |range, solver, _| {
                let group = batch.boards(range.clone())?;
                let mut reports =
                    solver.check_many(group.iter().flatten(), Require::Unique).into_iter();
                let word = |board: &Option<Board>| match board.as_ref().and_then(|_| reports.next())
                {
                    Some(report) => {
                        report.search.as_ref().map_or(report.status.name(), Solutions::name)
                    }
                    None => "malformed",
                };
                let words: Vec<_> = group.iter().map(word).collect();
                // Only then can rules in prose that name none that we know change the outcome.
                let several = range.zip(&words).filter(|&(_, &word)| word == "multiple");
                several.into_iter().try_for_each(|(nth, _)| batch.refuse_weak_signs(nth))?;
                Ok(words)
            })?;
        words(py, &batch.shape, outcomes)
    })
}

/// The leading axes, and the keys in a row.
#[pyfunction]
pub fn canonical_many(
    boards: &Bound<PyAny>,
    options: Keywords,
) -> PyResult<(Vec<usize>, Vec<Option<String>>)> {
    let py = boards.py();
    let key = |board: Option<Board>| {
        board.map(|board| board.canonical().map(|key| key.to_string())).transpose()
    };
    with_batch(boards, options, |batch| {
        let keys = each(py, batch, key)?.into_iter().collect::<Result<_, _>>();
        Ok((batch.shape.clone(), keys.map_err(value_error)?))
    })
}
