//! The keyword arguments that every function shares.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_check::Cell;
use sudoku_check_jobs::Settings;

use crate::errors::{library_error, value_error};

pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

pub fn settings(keywords: Keywords) -> PyResult<Settings> {
    let mut settings = Settings::default();
    for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        let named = |error: PyErr| value_error(format!("{name}: {}", error.value(value.py())));
        if !set(&mut settings, &name, &value).map_err(named)? {
            return Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}")));
        }
    }
    settings.options.validate().map_err(library_error)?;
    Ok(settings)
}

/// Takes one keyword, and says whether it is known.
fn set(settings: &mut Settings, name: &str, value: &Bound<PyAny>) -> PyResult<bool> {
    let (options, text) = (&mut settings.options, || value.str().map(|text| text.to_string()));
    let text = match name {
        "blank" => return value.extract().map(|blank| options.blank_integer = blank).and(Ok(true)),
        "first" => return value.extract().map(|first| options.first_integer = first).and(Ok(true)),
        "cages" => return cages(value).map(|cages| options.cages = cages).and(Ok(true)),
        "box" => value
            .extract()
            .map(|[rows, columns]: [usize; 2]| format!("{rows}x{columns}"))
            .or_else(|_| text())?,
        "variant" => {
            value.extract().map(|names: Vec<String>| names.join(",")).or_else(|_| text())?
        }
        "ignore_unchecked" => value.extract::<bool>()?.to_string(),
        "regions" => value.extract()?,
        "budget" | "extract" | "puzzle_column" | "size" | "solution_column" | "symbols"
        | "threads" => text()?,
        _ => return Ok(false),
    };
    settings.set(name, &text).map_err(library_error).and(Ok(true))
}

fn cages(value: &Bound<PyAny>) -> PyResult<Vec<(u32, Vec<Cell>)>> {
    let cages: Vec<(u32, Vec<[usize; 2]>)> = value.extract()?;
    let cell = |[row, column]: [usize; 2]| Cell::new(row, column);
    Ok(cages.into_iter().map(|(sum, cells)| (sum, cells.into_iter().map(cell).collect())).collect())
}
