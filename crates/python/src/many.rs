//! The functions for batches. Words go to Python as small codes, with the list of the words.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudoku_check::{Board, Grade, Require, Solutions};

use crate::boards::Boards;
use crate::settings::{Keywords, Settings};
use crate::value_error;
use crate::workers::in_parallel;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Words<'py> = (Vec<&'static str>, Array<'py, u8>);

/// How many boards a thread takes at a time: few enough to stay in cache and to stop soon.
const GROUP: usize = 256;

fn words<'py>(py: Python<'py>, all: impl IntoIterator<Item = &'static str>) -> Words<'py> {
    let mut words = Vec::new();
    let code = |word| {
        words.iter().position(|&known| known == word).unwrap_or_else(|| {
            words.push(word);
            words.len() - 1
        }) as u8
    };
    let codes: Vec<_> = all.into_iter().map(code).collect();
    (words, codes.into_pyarray(py))
}

/// What `ask` says of each board, where a malformed one is `None`.
fn each<T: Send>(
    py: Python,
    boards: &Boards,
    ask: impl Fn(Option<Board>) -> T + Sync,
) -> PyResult<Vec<T>> {
    in_parallel(py, (boards.len, GROUP), &boards.settings, |range, _| {
        range.map(|nth| ask(boards.board(nth))).collect()
    })
}

#[pyfunction]
pub fn is_valid_many<'py>(
    boards: &Bound<'py, PyAny>,
    options: Keywords,
) -> PyResult<Array<'py, bool>> {
    let py = boards.py();
    Boards::of(boards, &Settings::new(options)?, |boards| {
        let most = ((1 << 18) / boards.size().unwrap_or(9).pow(2)).max(1);
        let valid = match boards.len <= GROUP {
            true => py.detach(|| boards.are_valid(0..boards.len)),
            false => in_parallel(py, (boards.len, most), &boards.settings, |range, _| {
                boards.are_valid(range)
            })?,
        };
        Ok(valid.into_pyarray(py))
    })
}

#[pyfunction]
pub fn status_many<'py>(boards: &Bound<'py, PyAny>, options: Keywords) -> PyResult<Words<'py>> {
    let py = boards.py();
    let status = |board: Option<Board>| board.map_or("malformed", |board| board.status().name());
    Boards::of(boards, &Settings::new(options)?, |boards| Ok(words(py, each(py, boards, status)?)))
}

/// The side, and every board's mask in a row.
#[pyfunction]
pub fn conflicts_many<'py>(
    boards: &Bound<'py, PyAny>,
    options: Keywords,
) -> PyResult<(usize, Array<'py, bool>)> {
    let py = boards.py();
    Boards::of(boards, &Settings::new(options)?, |boards| {
        let size =
            boards.size().ok_or_else(|| value_error("masks need boards of one size: pass size"))?;
        let masks = in_parallel(py, (boards.len, GROUP), &boards.settings, |range, _| {
            let mut masks = vec![false; range.len() * size * size];
            for (nth, mask) in range.zip(masks.chunks_mut(size * size)) {
                match boards.board(nth) {
                    Some(board) => board
                        .conflicts()
                        .iter()
                        .for_each(|cell| mask[cell.row * size + cell.column] = true),
                    None => mask.fill(true),
                }
            }
            masks
        })?;
        Ok((size, masks.into_pyarray(py)))
    })
}

#[pyfunction]
pub fn search_many<'py>(boards: &Bound<'py, PyAny>, options: Keywords) -> PyResult<Words<'py>> {
    let py = boards.py();
    Boards::of(boards, &Settings::new(options)?, |boards| {
        let outcomes = in_parallel(py, (boards.len, GROUP), &boards.settings, |range, solver| {
            let group: Vec<_> = range.map(|nth| boards.board(nth)).collect();
            let mut reports =
                solver.check_many(group.iter().flatten(), Require::Unique).into_iter();
            let word = |board: &Option<Board>| match board.as_ref().and_then(|_| reports.next()) {
                Some(report) => {
                    report.search.as_ref().map_or(report.status.name(), Solutions::name)
                }
                None => "malformed",
            };
            group.iter().map(word).collect()
        })?;
        Ok(words(py, outcomes))
    })
}

#[pyfunction]
pub fn canonical_many(boards: &Bound<PyAny>, options: Keywords) -> PyResult<Vec<Option<String>>> {
    let py = boards.py();
    let key = |board: Option<Board>| {
        board.map(|board| board.canonical().map(|key| key.to_string())).transpose()
    };
    Boards::of(boards, &Settings::new(options)?, |boards| {
        each(py, boards, key)?.into_iter().collect::<Result<_, _>>().map_err(value_error)
    })
}

/// The verdicts; the blanks, the filled ones and the conflicts; and the matching shares.
type Grades<'py> = (Words<'py>, [Array<'py, i64>; 3], Array<'py, f64>);

#[pyfunction]
pub fn grade_many<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: &Bound<PyAny>,
    solutions: &Bound<PyAny>,
    options: Keywords,
) -> PyResult<Grades<'py>> {
    let (py, settings) = (puzzles.py(), Settings::new(options)?);
    let grade_all = |puzzles: &Boards, answers: &Boards, solutions: Option<&Boards>| {
        if let Some(other) =
            [Some(answers), solutions].into_iter().flatten().find(|other| other.len != puzzles.len)
        {
            return Err(value_error(format!(
                "there are {} puzzles, but {} to go with them",
                puzzles.len, other.len
            )));
        }
        let grade = |nth| {
            let Some(puzzle) = puzzles.parsed(nth) else { return Grade::BAD_PUZZLE };
            let solution = solutions.and_then(|solutions| solutions.answer(nth, &puzzle));
            Grade::new(&puzzle.0, answers.answer(nth, &puzzle).as_ref(), solution.as_ref())
        };
        in_parallel(py, (puzzles.len, GROUP), &settings, |range, _| range.map(grade).collect())
    };
    let grades = Boards::of(puzzles, &settings, |puzzles| {
        Boards::of(answers, &settings, |answers| match solutions.is_none() {
            true => grade_all(puzzles, answers, None),
            false => Boards::of(solutions, &settings, |solutions| {
                grade_all(puzzles, answers, Some(solutions))
            }),
        })
    })?;
    let counts: [fn(&Grade) -> usize; 3] =
        [|grade| grade.blanks, |grade| grade.filled, |grade| grade.conflicts];
    Ok((
        words(py, grades.iter().map(|grade| grade.verdict.name())),
        counts.map(|count| PyArray1::from_iter(py, grades.iter().map(|grade| count(grade) as i64))),
        PyArray1::from_iter(py, grades.iter().map(|grade| grade.matching.unwrap_or(f64::NAN))),
    ))
}
