//! The keyword arguments that every function shares.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_check::{Board, Cell, Rules, Solver};
use sudoku_check_formats::{Boxes, Options, Size};

use crate::value_error;

pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

#[derive(Clone)]
pub struct Settings {
    pub options: Options,
    cages: Vec<(u32, Vec<Cell>)>,
    /// The integers that stand for a blank, and for the value 1.
    pub blank: i64,
    pub first: i64,
    pub solver: Solver,
    pub threads: Option<NonZeroUsize>,
}

impl Settings {
    pub fn new(keywords: Keywords) -> PyResult<Self> {
        let mut settings = Self {
            options: Options::default(),
            cages: Vec::new(),
            blank: 0,
            first: 1,
            solver: Solver::new(),
            threads: None,
        };
        for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            let name: String = name.extract()?;
            if !settings
                .set(&name, &value)
                .map_err(|error| value_error(format!("{name}: {}", error.value(value.py()))))?
            {
                return Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}")));
            }
        }
        settings.options.validate().map_err(value_error)?;
        Ok(settings)
    }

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
            "blank" => self.blank = value.extract()?,
            "first" => self.first = value.extract()?,
            "budget" => self.solver = Solver::new().with_budget(value.extract()?),
            "threads" => self.threads = Some(value.extract()?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The side that every board must have, if one was given.
    pub fn size(&self) -> Option<usize> {
        match (self.options.size, self.options.boxes) {
            (Some(Size::Exactly(size)), _) => Some(size),
            (_, Some(Boxes::Shape { rows, columns })) => Some(rows * columns),
            _ => None,
        }
    }

    pub fn rules(&self, size: usize) -> Result<Rules, String> {
        if let Some(expected) = self.size().filter(|&expected| expected != size) {
            return Err(format!("expected a {expected}×{expected} board, found {size}×{size}"));
        }
        if self.value(self.blank.into(), size) != Some(0) {
            return Err(format!(
                "blank={} is also a value, since first={}",
                self.blank, self.first
            ));
        }
        self.with_cages(self.options.rules(size).map_err(|error| error.to_string())?)
    }

    fn with_cages(&self, rules: Rules) -> Result<Rules, String> {
        match self.cages.is_empty() {
            true => Ok(rules),
            false => rules.with_cages(self.cages.clone()).map_err(|error| error.to_string()),
        }
    }

    /// `board` with the cages added to its rules.
    pub fn caged(&self, board: &Board) -> Result<Board, String> {
        Board::new(self.with_cages(board.rules().clone())?, board.values())
            .map_err(|error| error.to_string())
    }

    /// The value that an integer stands for on a board of side `size`, 0 for a blank.
    #[inline]
    pub fn value(&self, token: i128, size: usize) -> Option<u8> {
        let value = token - i128::from(self.first) + 1;
        (1..=size as i128)
            .contains(&value)
            .then_some(value as u8)
            .or((token == i128::from(self.blank)).then_some(0))
    }
}
