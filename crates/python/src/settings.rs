//! The keyword arguments that every function shares.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_check::{Cell, Solver};
use sudoku_check_formats::objects::{Numbering, ObjectReader};
use sudoku_check_formats::{Boxes, Options};

use crate::errors::value_error;

pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

#[derive(Clone)]
pub struct Settings {
    pub reader: ObjectReader,
    pub solver: Solver,
    pub threads: Option<NonZeroUsize>,
}

impl Settings {
    pub fn new(keywords: Keywords) -> PyResult<Self> {
        let mut given = Given::default();
        for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            let name: String = name.extract()?;
            if !given
                .set(&name, &value)
                .map_err(|error| value_error(format!("{name}: {}", error.value(value.py()))))?
            {
                return Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}")));
            }
        }
        let Given { options, cages, first, blank, solver, threads } = given;
        let numbering = Numbering::new(first, blank, &options);
        let reader = ObjectReader::new(options, numbering, cages).map_err(value_error)?;
        Ok(Self { reader, solver, threads })
    }
}

/// The keywords so far.
#[derive(Default)]
struct Given {
    options: Options,
    cages: Vec<(u32, Vec<Cell>)>,
    first: Option<i64>,
    blank: Option<i64>,
    solver: Solver,
    threads: Option<NonZeroUsize>,
}

impl Given {
    /// Takes one keyword, and says whether it is known.
    fn set(&mut self, name: &str, value: &Bound<PyAny>) -> PyResult<bool> {
        let (options, text) = (&mut self.options, || value.str().map(|text| text.to_string()));
        match name {
            "size" => options.size = Some(text()?.parse().map_err(value_error)?),
            "box" => {
                let shape =
                    value.extract().map(|[rows, columns]: [usize; 2]| format!("{rows}x{columns}"));
                options.boxes =
                    Some(shape.or_else(|_| text())?.parse::<Boxes>().map_err(value_error)?);
            }
            "variant" => {
                let names =
                    value.extract::<Vec<String>>().or_else(|_| text().map(|name| vec![name]))?;
                options.variants = names
                    .join(",")
                    .split_terminator(',')
                    .map(str::parse)
                    .collect::<Result<_, _>>()
                    .map_err(value_error)?;
            }
            "regions" => options.regions = Some(value.extract()?),
            "cages" => {
                let cages: Vec<(u32, Vec<[usize; 2]>)> = value.extract()?;
                let cells = |cells: Vec<_>| {
                    cells
                        .into_iter()
                        .map(|[row, column]: [usize; 2]| Cell::new(row, column))
                        .collect()
                };
                self.cages = cages.into_iter().map(|(sum, cage)| (sum, cells(cage))).collect();
            }
            "symbols" => options.symbols = Some(text()?.parse().map_err(value_error)?),
            "extract" => options.extract = text()?.parse().map_err(value_error)?,
            "ignore_unchecked" => options.ignore_unchecked = value.extract()?,
            "blank" => self.blank = Some(value.extract()?),
            "first" => self.first = Some(value.extract()?),
            "budget" => self.solver = Solver::new().with_budget(value.extract()?),
            "threads" => self.threads = Some(value.extract()?),
            _ => return Ok(false),
        }
        Ok(true)
    }
}
