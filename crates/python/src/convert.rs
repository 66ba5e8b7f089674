//! Python's objects as the library's. `_objects.py` first turns all other types into built-in ones.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use sudoku_check_jobs::Object;

use crate::errors::{WrongType, value_error};

/// # Errors
/// If `object`, or an item of its lists, has a type that cannot be in a board or a reply.
pub fn convert(object: &Bound<PyAny>) -> PyResult<Object> {
    Converter::default().convert(object)
}

/// Text, unless it is a row of values, which are all control characters.
fn of_bytes(bytes: &[u8], level: usize) -> Object {
    if level > 0 && !bytes.trim_ascii().is_empty() && bytes.iter().all(u8::is_ascii_control) {
        return Object::list(bytes.iter().map(|&byte| Object::integer(byte.into())));
    }
    Object::text(bytes)
}

#[derive(Default)]
pub struct Converter {
    /// How many the current object has, since lists that share items can stand for very many.
    values: usize,
    bytes: usize,
}

impl Converter {
    /// As [`convert`].
    pub fn convert(&mut self, object: &Bound<PyAny>) -> PyResult<Object> {
        self.values = 0;
        self.value(object, 0)
    }

    /// About how much memory all its objects have taken.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn value(&mut self, object: &Bound<PyAny>, level: usize) -> PyResult<Object> {
        self.values += 1;
        self.bytes += size_of::<Object>();
        let (most_levels, most_values) = (Object::MOST_LEVELS, Object::MOST_VALUES);
        if level > most_levels || self.values > most_values {
            return Err(value_error(format!(
                "a board or a reply may have {most_values} values in {most_levels} levels at most"
            )));
        }
        if let Ok(integer) = object.cast_exact::<PyInt>() {
            // One that is too large is out of range either way.
            Ok(Object::integer(integer.extract().unwrap_or(i64::MAX)))
        } else if let Ok(text) = object.cast::<PyString>() {
            // A reply may have half a surrogate pair in it.
            let text = text.to_string_lossy();
            self.bytes += text.len();
            Ok(Object::text(text.into_owned()))
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            self.bytes += bytes.as_bytes().len();
            Ok(of_bytes(bytes.as_bytes(), level))
        } else if object.is_none() || object.cast::<PyFloat>().is_ok_and(|x| x.value().is_nan()) {
            Ok(Object::null())
        } else if let Ok(items) = object.cast_exact::<PyList>() {
            self.list(items.iter(), level)
        } else if let Ok(items) = object.cast_exact::<PyTuple>() {
            self.list(items.iter(), level)
        } else if let Ok(members) = object.cast::<PyDict>() {
            // Converting may run Python code, so this walks a copy.
            let members = members.items().into_iter().map(|pair| self.member(&pair, level));
            Ok(Object::map(members.collect::<PyResult<Vec<_>>>()?))
        } else {
            static PLAIN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
            let plain = PLAIN.import(object.py(), "sudoku_check._objects", "plain")?;
            self.value(&plain.call1((object, level > 0))?, level + 1)
        }
    }

    fn list<'py>(
        &mut self,
        items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>,
        level: usize,
    ) -> PyResult<Object> {
        let mut list = Vec::with_capacity(items.len());
        for item in items {
            list.push(self.value(&item, level + 1)?);
        }
        Ok(Object::list(list))
    }

    /// Anything may stand beside a message's text. The reader refuses it in the text's place.
    fn member(&mut self, pair: &Bound<PyAny>, level: usize) -> PyResult<(String, Object)> {
        let (py, (key, value)) = (pair.py(), pair.extract::<(Bound<PyAny>, Bound<PyAny>)>()?);
        let object = match value.cast::<PyBool>() {
            Ok(flag) => Object::other(if flag.is_true() { "true" } else { "false" }),
            Err(_) => match self.value(&value, level + 1) {
                Err(error) if error.is_instance_of::<WrongType>(py) => {
                    Object::other(&value.get_type().name()?.to_string_lossy())
                }
                object => object?,
            },
        };
        Ok((key.str()?.to_string_lossy().into(), object))
    }
}
