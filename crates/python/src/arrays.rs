//! Results as arrays with a batch's leading axes.

use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
/// Words go to Python as small codes, with the list of the words.
pub type WordArray<'py> = (Vec<&'static str>, Array<'py, u8>);

pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    items: impl IntoIterator<Item = T>,
) -> PyResult<Array<'py, T>> {
    Vec::from_iter(items).into_pyarray(py).reshape(shape)
}

pub fn words<'py>(
    py: Python<'py>,
    shape: &[usize],
    all: impl IntoIterator<Item = &'static str>,
) -> PyResult<WordArray<'py>> {
    let mut words = Vec::new();
    let code = |word| {
        words.iter().position(|&known| known == word).unwrap_or_else(|| {
            words.push(word);
            words.len() - 1
        }) as u8
    };
    let codes = array(py, shape, all.into_iter().map(code))?;
    Ok((words, codes))
}
