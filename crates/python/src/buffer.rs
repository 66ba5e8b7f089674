//! Boards in an array of integers, read where they lie.

use std::ops::Range;

use numpy::{
    PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use sudoku_check::{Batch, Board, Encoding, Rules};
use sudoku_check_jobs::Object;
use sudoku_check_jobs::formats::{Numbering, Options};

use crate::errors::value_error;

/// Integers of any width, in C order.
trait Integers: Sync {
    /// Fills `values` from the integer at `start` on. False if one is neither a value nor a blank.
    fn narrow(&self, start: usize, values: &mut [u8], size: usize, numbering: Numbering) -> bool;

    fn object(&self, range: Range<usize>) -> Object;
}

impl<T: Copy + Into<i128> + Sync> Integers for &[T] {
    fn narrow(&self, start: usize, values: &mut [u8], size: usize, numbering: Numbering) -> bool {
        values.iter_mut().zip(&self[start..]).fold(true, |all, (value, &token)| {
            let known = numbering.value(token.into(), size);
            *value = known.unwrap_or(0);
            all & known.is_some()
        })
    }

    fn object(&self, range: Range<usize>) -> Object {
        let integer = |&token: &T| Object::integer(token.into().try_into().unwrap_or(i64::MAX));
        Object::list(self[range].iter().map(integer))
    }
}

pub struct Buffer<'a> {
    rules: Rules,
    numbering: Numbering,
    integers: &'a dyn Integers,
    /// The array's own memory, if the kernel can read it as it is.
    bytes: Option<&'a [u8]>,
}

impl Buffer<'_> {
    /// Calls `then` with the boards of a contiguous `array` of shape (N, n²).
    pub fn of<T>(
        array: &Bound<PyUntypedArray>,
        options: &Options,
        then: impl FnOnce(Buffer) -> PyResult<T>,
    ) -> PyResult<T> {
        let (size, numbering) = (array.shape()[1].isqrt(), options.numbering());
        if let Some(expected) = options.known_size().filter(|&expected| expected != size) {
            return Err(value_error(format!(
                "expected a {expected}×{expected} board, found {size}×{size}"
            )));
        }
        let rules = options.rules(size).map_err(value_error)?;
        numbering.validate(size).map_err(value_error)?;
        let view = byte_view(array, numbering, size)?;
        let bytes = view.as_ref().map(PyReadonlyArrayDyn::as_slice).transpose()?;
        macro_rules! try_each {
            ($($integer:ty)*) => {$(
                if let Ok(array) = array.cast::<PyArrayDyn<$integer>>() {
                    let array = array.try_readonly()?;
                    return then(Buffer { rules, numbering, integers: &array.as_slice()?, bytes });
                }
            )*};
        }
        try_each!(u8 i8 u16 i16 u32 i32 u64 i64);
        Err(value_error(format!("cannot read an array of {}", array.dtype())))
    }

    pub fn size(&self) -> usize {
        self.rules.size()
    }

    fn cells(&self) -> usize {
        self.size().pow(2)
    }

    /// The `nth` board, or its tokens if one is out of range.
    pub fn object(&self, nth: usize) -> Object {
        let mut values = vec![0; self.cells()];
        let is_board = self.narrow(nth, &mut values);
        match Board::new(self.rules.clone(), &values) {
            Ok(board) if is_board => board.into(),
            _ => self.integers.object(nth * self.cells()..(nth + 1) * self.cells()),
        }
    }

    fn narrow(&self, nth: usize, values: &mut [u8]) -> bool {
        self.integers.narrow(nth * values.len(), values, self.size(), self.numbering)
    }

    /// Whether each board in `range` is valid.
    pub fn are_valid(&self, range: Range<usize>) -> Vec<bool> {
        let (cells, mut valid, mut narrowed) = (self.cells(), vec![true; range.len()], Vec::new());
        let (bytes, encoding) = match self.bytes {
            Some(bytes) => {
                let Numbering { first, blank } = self.numbering;
                let encoding = Encoding::tokens(first as u8, blank as u8);
                (&bytes[range.start * cells..range.end * cells], encoding)
            }
            None => {
                narrowed.resize(range.len() * cells, 0);
                for ((nth, values), valid) in range.zip(narrowed.chunks_mut(cells)).zip(&mut valid)
                {
                    *valid = self.narrow(nth, values);
                }
                (&narrowed[..], Encoding::VALUES)
            }
        };
        Batch::new(&self.rules, encoding)
            .failures(bytes.chunks_exact(cells))
            .for_each(|nth| valid[nth] = false);
        valid
    }
}

/// The memory of a byte array, if every token is within the range of its type.
fn byte_view<'py>(
    array: &Bound<'py, PyAny>,
    Numbering { first, blank }: Numbering,
    size: usize,
) -> PyResult<Option<PyReadonlyArrayDyn<'py, u8>>> {
    let range = match () {
        () if array.cast::<PyArrayDyn<u8>>().is_ok() => 0..=255,
        () if array.cast::<PyArrayDyn<i8>>().is_ok() => -128..=127,
        () => return Ok(None),
    };
    let tokens = [blank, first, first.saturating_add(size as i64 - 1)];
    let fits = tokens.iter().all(|token| range.contains(token));
    fits.then(|| {
        Ok(array.call_method1("view", ("uint8",))?.cast::<PyArrayDyn<u8>>()?.try_readonly()?)
    })
    .transpose()
}
