//! One board, from a string, nested lists or an array.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyList, PyString};
use sudoku_check::{Board, Cell};
use sudoku_check_formats::{Written, find_answer};

use crate::settings::Settings;
use crate::value_error;

/// A board as it was given, in a form that needs no GIL.
pub enum Given {
    Text(PyBackedStr),
    /// A board, or why it is malformed.
    Cells(Result<Board, String>),
}

/// A board, and how its text was written if it came as text.
pub struct Parsed(pub Board, Option<Written>);

impl Given {
    /// Fails only for a type that could never be a board. A chat message stands for its content.
    pub fn new(object: &Bound<PyAny>, settings: &Settings) -> PyResult<Self> {
        let py = object.py();
        if let Ok(text) = object.cast::<PyString>() {
            // A reply may have half a surrogate pair in it.
            return text
                .extract()
                .or_else(|_| PyString::new(py, &text.to_string_lossy()).extract())
                .map(Self::Text);
        }
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Self::new(
                &PyString::new(py, &String::from_utf8_lossy(bytes.as_bytes())),
                settings,
            );
        }
        if let Some(content) = object
            .cast::<PyDict>()
            .ok()
            .map(|message| message.get_item("content"))
            .transpose()?
            .flatten()
        {
            return content
                .extract()
                .map(Self::Text)
                .or(Ok(Self::Cells(Err("a message is not a board".into()))));
        }
        let object = match as_array(object)? {
            Some(array) => array.call_method0(intern!(py, "tolist"))?,
            None => object.clone(),
        };
        let Ok(items) = object.extract::<Vec<Bound<PyAny>>>() else {
            return Ok(Self::Cells(Err(format!(
                "expected a board, found {}",
                object.get_type().name()?
            ))));
        };
        match items.last() {
            Some(message) if message.is_instance_of::<PyDict>() => Self::new(message, settings),
            _ => Ok(Self::Cells(from_items(&items, settings))),
        }
    }

    pub fn parse(&self, settings: &Settings) -> Result<Parsed, String> {
        match self {
            Self::Cells(board) => Ok(Parsed(board.clone()?, None)),
            Self::Text(text) => {
                let written = sudoku_check_formats::parse(text, &settings.options)
                    .map_err(|error| error.to_string())?;
                Ok(Parsed(settings.caged(&written)?, Some(written)))
            }
        }
    }

    /// This as an answer to `puzzle`, which may be in free text.
    pub fn answer(&self, Parsed(puzzle, written): &Parsed) -> Option<Board> {
        let answer = match (self, written) {
            (Self::Cells(board), _) => board.clone().ok(),
            (Self::Text(reply), Some(written)) => written.find_answer(reply),
            (Self::Text(reply), None) => find_answer(reply, puzzle),
        };
        Board::new(puzzle.rules().clone(), answer?.values()).ok()
    }
}

impl From<Board> for Parsed {
    fn from(board: Board) -> Self {
        Self(board, None)
    }
}

/// `object` as a NumPy array, if it is one or offers one, as tensors and columns do.
///
/// # Errors
/// If its type is neither integer nor text.
pub fn as_array<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = object.py();
    if object.is_instance_of::<PyList>() || !object.hasattr(intern!(py, "__array__"))? {
        return Ok(None);
    }
    let array = py.import("numpy")?.call_method1("asarray", (object,))?;
    let dtype = array.getattr("dtype")?;
    match dtype.getattr("kind")?.extract()? {
        'i' | 'u' | 'U' | 'S' | 'T' | 'O' => Ok(Some(array)),
        _ => Err(value_error(format!("expected integers, found an array of {dtype}"))),
    }
}

/// The commonest case: nine lists of nine digits, dots or small integers.
pub fn plain_9x9(object: &Bound<PyAny>) -> Option<[u8; 81]> {
    let rows = object.cast_exact::<PyList>().ok().filter(|rows| rows.len() == 9)?;
    // CPython keeps one object for each one-character string, so most cells are known by address.
    static SYMBOLS: PyOnceLock<[Py<PyString>; 10]> = PyOnceLock::new();
    let py = object.py();
    let symbols = SYMBOLS.get_or_init(py, || {
        std::array::from_fn(|value| PyString::new(py, &".123456789"[value..=value]).unbind())
    });
    let mut values = [0; 81];
    for (values, row) in values.chunks_mut(9).zip(rows) {
        let row = row.cast_exact::<PyList>().ok().filter(|row| row.len() == 9)?;
        for (column, value) in (0..).zip(values) {
            // Counting a reference to each cell measured a quarter slower.
            #[expect(unsafe_code)]
            // SAFETY: `row` is a list of nine, and keeps the cell alive: the GIL is held, and
            // nothing below runs Python code while the cell is in use.
            let cell = unsafe {
                Borrowed::from_ptr(row.py(), pyo3::ffi::PyList_GetItem(row.as_ptr(), column))
            };
            let known = symbols
                .iter()
                .zip(1..)
                .fold(0, |known, (symbol, nth)| known | (nth * u8::from(symbol.is(cell))));
            *value = match cell.cast_exact::<PyString>() {
                _ if known > 0 => known - 1,
                Ok(text) => match *text.to_str().ok()?.as_bytes() {
                    [byte] => byte.wrapping_sub(b'0') * u8::from(byte != b'.'),
                    _ => return None,
                },
                Err(_) => cell.cast_exact::<PyInt>().ok()?.extract().ok()?,
            };
        }
    }
    Some(values)
}

/// A board from its rows, or from all its cells in a row.
fn from_items(items: &[Bound<PyAny>], settings: &Settings) -> Result<Board, String> {
    let as_row = |item: &Bound<'_, PyAny>| match item.extract::<String>() {
        Ok(text) if text.chars().count() < 4 => None,
        Ok(text) => Some(
            text.chars()
                .filter(|symbol| !symbol.is_whitespace())
                .map(|symbol| Ok(Token::Text(symbol.into())))
                .collect(),
        ),
        Err(_) => item.try_iter().ok().map(|cells| {
            cells.take(256).map(|cell| Token::new(&cell.map_err(|e| e.to_string())?)).collect()
        }),
    };
    let rows: Vec<Vec<Token>> =
        match items.iter().map(as_row).collect::<Option<Result<_, String>>>() {
            Some(rows) => rows?,
            None => {
                let size =
                    settings.size().unwrap_or((items.len() + items.len().isqrt()).isqrt().max(4));
                if items.len() != size * size {
                    return Err(format!("expected {} cells, found {}", size * size, items.len()));
                }
                items
                    .chunks(size)
                    .map(|row| row.iter().map(Token::new).collect())
                    .collect::<Result<_, _>>()?
            }
        };
    let size = settings.size().or(rows.iter().map(Vec::len).chain([rows.len()]).max()).unwrap_or(0);
    let rules = settings.rules(
        if settings.size().is_none() && rows.iter().any(|row| row.len() == rows.len()) {
            rows.len()
        } else {
            size
        },
    )?;
    let text = |cell: Cell, token: &Token| match token {
        Token::Text(text) => Ok(text.clone()),
        Token::Integer(token) => {
            settings.value(*token, rules.size()).map(|value| value.to_string()).ok_or_else(|| {
                let (first, last) =
                    (settings.first, i128::from(settings.first) + rules.size() as i128 - 1);
                format!("{token} at {cell} is neither a value ({first} to {last}) nor a blank")
            })
        }
    };
    let row = |(row, tokens): (usize, &Vec<Token>)| {
        tokens
            .iter()
            .enumerate()
            .map(|(column, token)| text(Cell::new(row, column), token))
            .collect()
    };
    let rows: Vec<Vec<String>> = rows.iter().enumerate().map(row).collect::<Result<_, _>>()?;
    Board::from_rows_with(rules, rows).map_err(|error| error.to_string())
}

enum Token {
    Integer(i128),
    Text(String),
}

impl Token {
    fn new(cell: &Bound<PyAny>) -> Result<Self, String> {
        if cell.is_none() {
            return Ok(Self::Text(String::new()));
        }
        let integer = cell.extract::<i64>().ok().filter(|_| !cell.is_instance_of::<PyBool>());
        let text = || cell.extract::<String>().ok().map(|text| Self::Text(text.trim().into()));
        integer.map(|integer| Self::Integer(integer.into())).or_else(text).ok_or_else(|| {
            let name = cell.get_type().name().map(|name| name.to_string()).unwrap_or_default();
            format!("expected a small integer, a string or None in each cell, found {name}")
        })
    }
}
