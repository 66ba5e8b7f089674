//! Many boards or replies, from an array or from anything that can be iterated.

use std::ops::Range;

use numpy::PyUntypedArray;
use pyo3::prelude::*;
use sudoku_check::Board;
use sudoku_check_formats::objects::{Answer, Object, Puzzle, SIZE_SAMPLE};

use crate::buffer::Buffer;
use crate::convert::convert;
use crate::errors::{in_item, refused, unless_malformed};
use crate::settings::Settings;

enum Source<'a> {
    Buffer(Buffer<'a>),
    /// Objects take far more memory than Python's, so only the `first` are converted ahead.
    Items {
        first: Vec<Object>,
        rest: Vec<Py<PyAny>>,
    },
}

/// One board or reply, in a form that needs no GIL.
pub enum Item {
    Board(Board),
    Object(Object),
}

pub struct Batch<'a> {
    /// What the items are, for messages.
    pub name: &'static str,
    /// The leading axes, which results have too.
    pub shape: Vec<usize>,
    pub settings: Settings,
    source: Source<'a>,
}

impl Batch<'_> {
    /// Calls `then` with the items of `object`, which are borrowed if they are an array.
    pub fn of<T>(
        object: &Bound<PyAny>,
        name: &'static str,
        settings: Settings,
        then: impl FnOnce(Batch) -> PyResult<T>,
    ) -> PyResult<T> {
        let (py, reader) = (object.py(), &settings.reader);
        let arguments = (object, reader.size(), reader.numbering().blank);
        let flat = py.import("sudoku_check._batches")?.call_method1("flatten", arguments)?;
        let (shape, items): (Option<Vec<usize>>, Bound<PyAny>) = flat.extract()?;
        if let (Ok(array), Some(shape)) = (items.cast::<PyUntypedArray>(), shape.clone()) {
            return Buffer::of(array, &reader.clone(), |buffer| {
                then(Batch { name, shape, settings, source: Source::Buffer(buffer) })
            });
        }
        let (mut first, mut rest) = (Vec::new(), Vec::new());
        for (nth, item) in items.try_iter()?.enumerate() {
            py.check_signals()?;
            if nth < SIZE_SAMPLE {
                first.push(convert(&item?).map_err(|error| in_item(error, name, nth))?);
            } else {
                rest.push(item?.unbind());
            }
        }
        let shape = shape.unwrap_or(vec![first.len() + rest.len()]);
        then(Batch { name, shape, settings, source: Source::Items { first, rest } })
    }

    /// As [`Batch::of`], for boards. They all have one side, unless the settings allow any.
    pub fn of_boards<T>(
        object: &Bound<PyAny>,
        name: &'static str,
        settings: Settings,
        then: impl FnOnce(&Batch) -> PyResult<T>,
    ) -> PyResult<T> {
        Self::of(object, name, settings, |mut batch| {
            if let Source::Items { first, .. } = &batch.source {
                batch.settings.reader.settle_size(first);
            }
            then(&batch)
        })
    }

    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn buffer(&self) -> Option<&Buffer<'_>> {
        match &self.source {
            Source::Buffer(buffer) => Some(buffer),
            Source::Items { .. } => None,
        }
    }

    /// The side of every board, unless they may be mixed.
    pub fn size(&self) -> Option<usize> {
        self.buffer().map(Buffer::size).or_else(|| self.settings.reader.size())
    }

    /// The items in `range`. It takes the GIL once, if at all.
    pub fn items(&self, range: Range<usize>) -> PyResult<Vec<Item>> {
        match &self.source {
            Source::Buffer(buffer) => {
                let misfit = |nth| Item::Object(buffer.object(nth));
                Ok(range
                    .map(|nth| buffer.board(nth).map_or_else(|| misfit(nth), Item::Board))
                    .collect())
            }
            Source::Items { first, rest } => Python::attach(|py| {
                let object = |nth: usize| match first.get(nth) {
                    Some(object) => Ok(object.clone()),
                    None => convert(rest[nth - first.len()].bind(py))
                        .map_err(|error| in_item(error, self.name, nth)),
                };
                range.map(|nth| object(nth).map(Item::Object)).collect()
            }),
        }
    }

    /// The `nth` item as a puzzle, unless it is malformed.
    pub fn puzzle(&self, nth: usize, item: Item) -> PyResult<Option<Puzzle>> {
        match item {
            Item::Board(board) => Ok(Some(board.into())),
            Item::Object(object) => unless_malformed(self.settings.reader.board(object))
                .map_err(|error| in_item(error, self.name, nth)),
        }
    }

    /// The `nth` item as an answer to `puzzle`.
    pub fn answer(&self, nth: usize, item: Item, puzzle: &Puzzle) -> PyResult<Option<Answer>> {
        match item {
            Item::Board(board) => Ok(Some(board.into())),
            Item::Object(object) => (self.settings.reader.answer(object, puzzle))
                .map_err(|refusal| in_item(refused(refusal), self.name, nth)),
        }
    }

    /// The boards in `range`, where a malformed one is `None`.
    pub fn boards(&self, range: Range<usize>) -> PyResult<Vec<Option<Board>>> {
        let board = |(nth, item)| Ok(self.puzzle(nth, item)?.map(|puzzle| puzzle.board));
        range.clone().zip(self.items(range)?).map(board).collect()
    }
}
