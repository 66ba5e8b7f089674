//! Many boards, from an array or a list.

use std::ops::Range;

use numpy::{
    PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use sudoku_check::{Batch, Board, Encoding, Rules};
use sudoku_check_formats::Size;

use crate::cells::{Given, Parsed, as_array};
use crate::settings::Settings;
use crate::value_error;

/// Integers of any width, in C order.
pub trait Integers: Sync {
    /// Fills `values` from the integer at `start` on. False if one is neither a value nor a blank.
    fn narrow(&self, start: usize, values: &mut [u8], size: usize, settings: &Settings) -> bool;
}

impl<T: Copy + Into<i128> + Sync> Integers for &[T] {
    fn narrow(&self, start: usize, values: &mut [u8], size: usize, settings: &Settings) -> bool {
        values.iter_mut().zip(&self[start..]).fold(true, |all, (value, &token)| {
            let known = settings.value(token.into(), size);
            *value = known.unwrap_or(0);
            all & known.is_some()
        })
    }
}

pub enum Source<'a> {
    Array {
        rules: Rules,
        integers: &'a dyn Integers,
        /// The array's own memory, if the kernel can read it as it is.
        bytes: Option<(&'a [u8], Encoding)>,
    },
    List(Vec<Given>),
}

pub struct Boards<'a> {
    pub len: usize,
    pub settings: Settings,
    source: Source<'a>,
}

impl Boards<'_> {
    /// Calls `then` with the boards of `object`, which are borrowed if they are an array.
    pub fn of<T>(
        object: &Bound<PyAny>,
        settings: &Settings,
        then: impl FnOnce(&Boards) -> PyResult<T>,
    ) -> PyResult<T> {
        let array = as_array(object)?;
        let dtype = array.as_ref().map(|array| array.getattr("dtype")).transpose()?;
        let kind = dtype.as_ref().map(|dtype| dtype.getattr("kind")?.extract()).transpose()?;
        let (Some(array), Some(dtype), Some('i' | 'u')) = (array, dtype, kind) else {
            return then(&Self::of_list(object, settings.clone())?);
        };
        // This copies only an array that is not already contiguous and in the machine's byte order.
        let native = dtype.call_method1("newbyteorder", ("=",))?;
        let array =
            object.py().import("numpy")?.call_method1("require", (array, native, ["C", "A"]))?;
        let (len, size) = match *array.cast::<PyUntypedArray>()?.shape() {
            [len, cells] if cells.isqrt().pow(2) == cells => (len, cells.isqrt()),
            [len, rows, columns] if rows == columns => (len, rows),
            ref shape => {
                return Err(value_error(format!(
                    "expected the shape (N, n²) or (N, n, n), found {shape:?}"
                )));
            }
        };
        let rules = settings.rules(size).map_err(value_error)?;
        let as_bytes = byte_view(&array, settings, size)?;
        let encoding = Encoding::tokens(settings.first as u8, settings.blank as u8);
        let bytes = as_bytes
            .as_ref()
            .map(PyReadonlyArrayDyn::as_slice)
            .transpose()?
            .map(|bytes| (bytes, encoding));
        macro_rules! try_each {
            ($($integer:ty)*) => {$(
                if let Ok(array) = array.cast::<PyArrayDyn<$integer>>() {
                    let array = array.try_readonly()?;
                    let source = Source::Array { rules, integers: &array.as_slice()?, bytes };
                    return then(&Boards { len, settings: settings.clone(), source });
                }
            )*};
        }
        try_each!(u8 i8 u16 i16 u32 i32 u64 i64);
        Err(value_error(format!("cannot read an array of {dtype}")))
    }

    fn of_list(object: &Bound<PyAny>, mut settings: Settings) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
            return Err(value_error("expected many boards, found one string"));
        }
        let given = |item: PyResult<Bound<PyAny>>| {
            object.py().check_signals()?;
            Given::new(&item?, &settings)
        };
        let list = object.try_iter()?.map(given).collect::<PyResult<Vec<_>>>()?;
        // A list has one size, as in a file: a 9×9 string cut short can pass for a smaller board.
        let sizes: Vec<_> = list
            .iter()
            .take(64)
            .filter_map(|given| Some(given.parse(&settings).ok()?.0.size()))
            .collect();
        let commonest = sizes
            .iter()
            .max_by_key(|&size| (sizes.iter().filter(|&other| other == size).count(), size));
        settings.options.size = settings.options.size.or(commonest.copied().map(Size::Exactly));
        Ok(Self { len: list.len(), settings, source: Source::List(list) })
    }

    /// The side of every board, unless they may be mixed.
    pub fn size(&self) -> Option<usize> {
        match &self.source {
            Source::Array { rules, .. } => Some(rules.size()),
            Source::List(_) => self.settings.size(),
        }
    }

    /// The `nth` board, unless it is malformed.
    pub fn parsed(&self, nth: usize) -> Option<Parsed> {
        match &self.source {
            Source::List(list) => list[nth]
                .parse(&self.settings)
                .ok()
                .filter(|parsed| self.size().is_none_or(|size| size == parsed.0.size())),
            Source::Array { rules, integers, .. } => {
                let mut values = vec![0; rules.size().pow(2)];
                let is_board =
                    integers.narrow(nth * values.len(), &mut values, rules.size(), &self.settings);
                Board::new(rules.clone(), &values).ok().filter(|_| is_board).map(Parsed::from)
            }
        }
    }

    pub fn board(&self, nth: usize) -> Option<Board> {
        self.parsed(nth).map(|parsed| parsed.0)
    }

    /// The `nth` as an answer to `puzzle`.
    pub fn answer(&self, nth: usize, puzzle: &Parsed) -> Option<Board> {
        match &self.source {
            Source::List(list) => list[nth].answer(puzzle),
            Source::Array { .. } => self.board(nth),
        }
    }

    /// Whether each board in `range` is valid.
    pub fn are_valid(&self, range: Range<usize>) -> Vec<bool> {
        let Source::Array { rules, integers, bytes } = &self.source else {
            return range
                .map(|nth| self.board(nth).is_some_and(|board| board.is_valid()))
                .collect();
        };
        let (cells, mut valid, mut narrowed) =
            (rules.size().pow(2), vec![true; range.len()], Vec::new());
        let (bytes, encoding) = match *bytes {
            Some((bytes, encoding)) => (&bytes[range.start * cells..range.end * cells], encoding),
            None => {
                narrowed.resize(range.len() * cells, 0);
                for ((nth, values), valid) in range.zip(narrowed.chunks_mut(cells)).zip(&mut valid)
                {
                    *valid = integers.narrow(nth * cells, values, rules.size(), &self.settings);
                }
                (&narrowed[..], Encoding::VALUES)
            }
        };
        Batch::new(rules, encoding)
            .failures(bytes.chunks_exact(cells))
            .for_each(|nth| valid[nth] = false);
        valid
    }
}

/// The memory of a byte array, if every token is within the range of its type.
fn byte_view<'py>(
    array: &Bound<'py, PyAny>,
    settings: &Settings,
    size: usize,
) -> PyResult<Option<PyReadonlyArrayDyn<'py, u8>>> {
    let range = match () {
        () if array.cast::<PyArrayDyn<u8>>().is_ok() => 0..=255,
        () if array.cast::<PyArrayDyn<i8>>().is_ok() => -128..=127,
        () => return Ok(None),
    };
    let tokens = [settings.blank, settings.first, settings.first.saturating_add(size as i64 - 1)];
    let fits = tokens.iter().all(|token| range.contains(token));
    fits.then(|| {
        Ok(array.call_method1("view", ("uint8",))?.cast::<PyArrayDyn<u8>>()?.try_readonly()?)
    })
    .transpose()
}
