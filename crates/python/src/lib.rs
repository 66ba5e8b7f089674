//! The native half of `sudoku_check`. It turns Python's objects into boards and back, and leaves
//! every decision to the libraries. `python/sudoku_check` wraps its results in documented types.

mod boards;
mod cells;
mod files;
mod many;
mod one;
mod settings;
mod workers;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::files::{audit, read};
    #[pymodule_export]
    use crate::many::{
        canonical_many, conflicts_many, grade_many, is_valid_many, search_many, status_many,
    };
    #[pymodule_export]
    use crate::one::{canonical, check, grade, is_valid};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| sudoku_check_cli::run(arguments))
    }
}
