//! Many boards or replies, from an array or from anything that can be iterated.

use std::ops::Range;

use numpy::PyUntypedArray;
use pyo3::prelude::*;
use sudoku_check::Board;
use sudoku_check_jobs::formats::Options;
use sudoku_check_jobs::{Object, Settings};

use crate::buffer::Buffer;
use crate::convert::{Converter, convert};
use crate::errors::{in_item, library_error, unless_malformed};

/// How much a thread converts before it reads that. Waiting for the GIL costs little beside so
/// much work, and long replies are never all copied at once.
const TAKEN_BYTES: usize = 1 << 20;

/// Other threads get a turn after so many items. Arrow gives them in some tens of milliseconds.
const ITEMS_PER_TURN: usize = 1 << 15;

enum Items<'a> {
    Buffer(Buffer<'a>),
    Objects {
        items: Vec<Py<PyAny>>,
        /// The first ones, if they have been converted. That uses up a row that is an iterator.
        sample: Vec<Object>,
    },
}

pub struct Batch<'a> {
    /// What the items are, for messages.
    pub name: &'static str,
    /// The leading axes, which results have too.
    pub shape: Vec<usize>,
    pub settings: Settings,
    source: Items<'a>,
}

impl Batch<'_> {
    /// Calls `then` with the items of `object`, which are borrowed if they are an array.
    pub fn of<T>(
        object: &Bound<PyAny>,
        name: &'static str,
        settings: Settings,
        then: impl FnOnce(Batch) -> PyResult<T>,
    ) -> PyResult<T> {
        let (py, options) = (object.py(), &settings.options);
        let arguments = (object, options.known_size(), options.numbering().blank);
        let flat = py.import("sudoku_check._batches")?.call_method1("flatten", arguments)?;
        let (shape, items): (Option<Vec<usize>>, Bound<PyAny>) = flat.extract()?;
        if let (Ok(array), Some(shape)) = (items.cast::<PyUntypedArray>(), shape.clone()) {
            return Buffer::of(array, &options.clone(), |buffer| {
                then(Batch { name, shape, settings, source: Items::Buffer(buffer) })
            });
        }
        let items = collect(&items)?;
        let shape = shape.unwrap_or(vec![items.len()]);
        then(Batch { name, shape, settings, source: Items::Objects { items, sample: Vec::new() } })
    }

    /// As [`Batch::of`], for boards. They all have one side, unless the settings allow any.
    pub fn of_boards<T>(
        object: &Bound<PyAny>,
        name: &'static str,
        settings: Settings,
        then: impl FnOnce(&Batch) -> PyResult<T>,
    ) -> PyResult<T> {
        Self::of(object, name, settings, |mut batch| {
            if let Items::Objects { items, sample } = &mut batch.source {
                for (nth, item) in items.iter().take(Options::SIZE_SAMPLE).enumerate() {
                    let converted = convert(item.bind(object.py()));
                    sample.push(
                        converted.map_err(|error| in_item(error, &format!("`{name}`"), nth))?,
                    );
                }
                batch.settings.options.settle_size(sample);
            }
            then(&batch)
        })
    }

    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn buffer(&self) -> Option<&Buffer<'_>> {
        match &self.source {
            Items::Buffer(buffer) => Some(buffer),
            Items::Objects { .. } => None,
        }
    }

    /// The side of every board, unless they may be mixed.
    pub fn size(&self) -> Option<usize> {
        self.buffer().map(Buffer::size).or_else(|| self.settings.options.known_size())
    }

    /// The items in `range`. Objects are converted a few at a time, as they are needed.
    pub fn items(&self, mut range: Range<usize>) -> impl Iterator<Item = PyResult<Object>> {
        std::iter::from_fn(move || (!range.is_empty()).then(|| self.take(&mut range))).flatten()
    }

    /// Takes some items from the start of `range`, with one hold of the GIL at most.
    fn take(&self, range: &mut Range<usize>) -> Vec<PyResult<Object>> {
        match &self.source {
            Items::Buffer(buffer) => range.map(|nth| Ok(buffer.object(nth))).collect(),
            Items::Objects { items, sample } => Python::attach(|py| {
                let (mut converter, mut taken) = (Converter::default(), Vec::new());
                while converter.bytes() < TAKEN_BYTES
                    && let Some(nth) = range.next()
                {
                    let known = sample.get(nth).cloned();
                    let object = known.map_or_else(|| converter.convert(items[nth].bind(py)), Ok);
                    taken.push(
                        object.map_err(|error| in_item(error, &format!("`{}`", self.name), nth)),
                    );
                }
                taken
            }),
        }
    }

    /// Fails if the item at `nth`, which has several solutions, may have rules that are not checked.
    pub fn refuse_weak_signs(&self, nth: usize) -> PyResult<()> {
        let mut items = self.items(nth..nth + usize::from(self.buffer().is_none()));
        let record = items
            .next()
            .transpose()?
            .and_then(|item| item.into_record(&self.settings.options).ok());
        record
            .and_then(|record| record.unchecked_rules(|_| true))
            .map_or(Ok(()), |error| Err(library_error(error)))
    }

    /// The boards in `range`, where a malformed one is `None`.
    pub fn boards(&self, range: Range<usize>) -> PyResult<Vec<Option<Board>>> {
        let board = |(nth, item): (_, PyResult<_>)| {
            let board = unless_malformed(Object::into_board(item?, &self.settings.options));
            board.map_err(|error| in_item(error, &format!("`{}`", self.name), nth))
        };
        range.clone().zip(self.items(range)).map(board).collect()
    }
}

/// The items of `iterable`, which may be slow to give them and run no Python code meanwhile.
fn collect(iterable: &Bound<PyAny>) -> PyResult<Vec<Py<PyAny>>> {
    let mut items = Vec::new();
    for item in iterable.try_iter()? {
        items.push(item?.unbind());
        iterable.py().check_signals()?;
        if items.len().is_multiple_of(ITEMS_PER_TURN) {
            iterable.py().detach(|| ());
        }
    }
    Ok(items)
}
