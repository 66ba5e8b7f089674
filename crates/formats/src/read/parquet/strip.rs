//! What one leaf column has in some rows: levels for each entry, and a value for each that is no null.

use std::ops::Range;

/// A value as it is stored, before its column's type gives it a meaning.
#[derive(Clone, Copy)]
pub(super) enum Datum<'b> {
    Integer(i64),
    Float(f64),
    Bytes(&'b [u8]),
}

#[derive(Default)]
pub(super) struct Strip {
    /// How deep the list is that each entry continues. 0 starts a row.
    pub repetitions: Vec<u8>,
    /// How many of the optional and repeated fields above each entry are there.
    pub definitions: Vec<u8>,
    /// A column has values of only one of these three kinds.
    pub integers: Vec<i64>,
    pub floats: Vec<f64>,
    texts: Vec<Range<u32>>,
    /// The caps on a batch and on a record keep this short.
    bytes: Vec<u8>,
    /// How many entries and values there are at the end of each row.
    row_ends: Vec<[u32; 2]>,
}

/// What is left of one row of a strip.
#[derive(Clone)]
pub(super) struct Entries<'b> {
    pub repetitions: &'b [u8],
    pub definitions: &'b [u8],
    values: Range<usize>,
    strip: &'b Strip,
}

impl Strip {
    /// An empty one with room for as much again, which saves copies as it grows.
    pub fn successor(&self) -> Self {
        fn room<T>(like: &[T]) -> Vec<T> {
            Vec::with_capacity(like.len())
        }
        Self {
            repetitions: room(&self.repetitions),
            definitions: room(&self.definitions),
            integers: room(&self.integers),
            floats: room(&self.floats),
            texts: room(&self.texts),
            bytes: room(&self.bytes),
            row_ends: room(&self.row_ends),
        }
    }

    pub fn push_text(&mut self, text: &[u8]) {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(text);
        self.texts.push(start..self.bytes.len() as u32);
    }

    /// Ends a row, and tells whether it has anything but nulls.
    pub fn end_row(&mut self) -> bool {
        let values = (self.integers.len() + self.floats.len() + self.texts.len()) as u32;
        let before = self.row_ends.last().map_or(0, |&[_, values]| values);
        self.row_ends.push([self.repetitions.len() as u32, values]);
        values > before
    }

    pub fn row(&self, nth: usize) -> Entries<'_> {
        let start = nth.checked_sub(1).map_or([0; 2], |before| self.row_ends[before]);
        let [entries, values] =
            [0, 1].map(|of| start[of] as usize..self.row_ends[nth][of] as usize);
        Entries {
            repetitions: &self.repetitions[entries.clone()],
            definitions: &self.definitions[entries],
            values,
            strip: self,
        }
    }
}

impl<'b> Entries<'b> {
    /// Takes the levels of the next entry, and returns its definition.
    pub fn take_levels(&mut self) -> Option<u8> {
        self.repetitions.split_off_first()?;
        self.definitions.split_off_first().copied()
    }

    pub fn take_value(&mut self) -> Option<Datum<'b>> {
        let (nth, Strip { integers, floats, texts, bytes, .. }) = (self.values.next()?, self.strip);
        let text = |text: &Range<u32>| Datum::Bytes(&bytes[text.start as usize..text.end as usize]);
        (texts.get(nth).map(text))
            .or_else(|| integers.get(nth).copied().map(Datum::Integer))
            .or_else(|| floats.get(nth).copied().map(Datum::Float))
    }

    /// Those of the values that are floats.
    pub fn floats(&self) -> &'b [f64] {
        self.strip.floats.get(self.values.clone()).unwrap_or_default()
    }

    /// All the values, if they are integers.
    pub fn integers(&self) -> Option<&'b [i64]> {
        self.strip.integers.get(self.values.clone())
    }
}
