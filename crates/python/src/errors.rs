//! The library's errors as Python's exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check_jobs::formats::{Error, OptionStyle, Refusal};

pyo3::import_exception!(sudoku_check._objects, WrongType);

pub fn value_error(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn library_error(error: Error) -> PyErr {
    value_error(error.worded(OptionStyle::Keyword))
}

pub fn refused(refusal: Refusal) -> PyErr {
    match refusal {
        Refusal::Malformed(error) | Refusal::Unsettled(error) => library_error(error),
        Refusal::Unreadable(error) => WrongType::new_err(error.worded(OptionStyle::Keyword)),
    }
}

/// What was read, or `None` if it is malformed, which has a verdict of its own.
pub fn unless_malformed<T>(read: Result<T, Refusal>) -> PyResult<Option<T>> {
    match read {
        Err(Refusal::Malformed(_)) => Ok(None),
        read => read.map(Some).map_err(refused),
    }
}

/// Says which item of a batch `error` is about, if it is one of ours.
pub fn in_item(error: PyErr, batch: &str, nth: usize) -> PyErr {
    Python::attach(|py| {
        if error.is_instance_of::<WrongType>(py) {
            WrongType::new_err(format!("item {nth} of {batch}: {}", error.value(py)))
        } else {
            error
        }
    })
}
