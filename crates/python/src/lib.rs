//! The native half of `sudoku_check`. It turns Python's objects into boards and back, and leaves
//! every decision to the libraries. `python/sudoku_check` wraps its results in documented types.

mod arrays;
mod batch;
mod buffer;
mod convert;
mod errors;
mod files;
mod grades;
mod many;
mod one;
mod plain;
mod settings;
mod workers;

use pyo3::prelude::*;

// `plain_9x9` borrows the cells of a list, which only the GIL keeps other threads from freeing.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::files::{audit, read};
    #[pymodule_export]
    use crate::grades::grade_many;
    #[pymodule_export]
    use crate::many::{canonical_many, conflicts_many, is_valid_many, search_many, status_many};
    #[pymodule_export]
    use crate::one::{candidates, canonical, check, grade, is_valid, mistakes};

    /// Has a panic print nothing. The readers catch those of the libraries that they use on
    /// damaged files, and any other becomes an exception with its text.
    #[pymodule_init]
    fn init(_module: &Bound<PyModule>) -> PyResult<()> {
        std::panic::set_hook(Box::new(|_| {}));
        Ok(())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The attributes that make an object a message, a part of one or a response.
    #[pyfunction]
    fn attributes() -> &'static [&'static str] {
        sudoku_check_jobs::Object::ATTRIBUTES
    }

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| sudoku_check_cli::run(arguments))
    }
}
