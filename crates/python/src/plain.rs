//! The commonest board, read where it lies: nine lists of nine digits, dots or small integers.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString};

/// The values of `object`, which may be out of range. `None` leaves it to the reader.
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
            // SAFETY: `row` is a list of nine, and keeps the cell alive: the GIL is held, as the
            // module demands, and nothing below runs Python code while the cell is in use.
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
