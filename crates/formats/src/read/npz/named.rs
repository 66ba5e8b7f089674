//! One array of an `.npz`: boards, or a note about them such as their ratings.

use std::io::Read;

use crate::base::error::{Error, quote};
use crate::base::limits;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Value};
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::row::FEWEST_CELLS;
use crate::read::archive::Zipped;
use crate::read::npy::array::BoardArray;
use crate::read::npy::header::Header;
use crate::read::npy::stream::ArrayStream;
use crate::records::own_rules::OwnRules;
use crate::records::rule_names::Key;
use crate::scan::cap::Cap;

pub(super) struct NamedArray<'a> {
    pub file: &'a Zipped,
    pub nth: usize,
    pub name: &'a str,
    /// Its boards, or why it cannot be read as boards.
    pub array: Result<BoardArray, Error>,
    header: Header,
}

impl<'a> NamedArray<'a> {
    /// The `nth` file of an archive, whose name ends in `.npy`.
    pub fn open(file: &'a Zipped, nth: usize, options: &Options) -> Result<Self, Error> {
        let name = file.name.rsplit_once('.').unwrap_or_default().0;
        let header = Header::read(file.clone().open()?).map_err(|error| within(name, error))?;
        let array = BoardArray::new(&header, options).map_err(|error| within(name, error));
        Ok(Self { file, nth, name, array, header })
    }

    /// Its first board as a list of cells, which shows what kind of boards it has.
    pub fn first_board(&self, held: Cap, options: &Options) -> Option<Value<'static>> {
        let (array, mut file, mut bytes) =
            (*self.array.as_ref().ok()?, self.file.clone(), Vec::new());
        let mut data = file.open().ok()?;
        Header::read(&mut data).ok()?;
        ArrayStream::new(array, data, held).ok()?.take(1, &mut bytes);
        let board = (bytes.len() == array.board_bytes())
            .then(|| array.board(&bytes, 0, Pos::START, options))?
            .ok()?;
        let cell = |symbol: &Symbol| Value { pos: Pos::START, kind: Kind::Scalar(symbol.clone()) };
        Some(Value { pos: Pos::START, kind: Kind::List(board.symbols().map(cell).collect()) })
    }

    /// # Errors
    /// If its name is a sign of other rules.
    pub fn refuse_rules(&self) -> Result<(), Error> {
        match Key::of(self.name.as_bytes()) {
            Key::Plain | Key::Boxes => Ok(()),
            _ => Err(self.other_rules()),
        }
    }

    /// Whether it cannot be mistaken for boards, among the `members` of its archive.
    ///
    /// # Errors
    /// If it is text that names other rules.
    pub fn is_note(&self, members: &[Self], options: &Options) -> Result<bool, Error> {
        let Some(dtype) = &self.header.dtype else { return Ok(false) };
        let text_len = || dtype.get(2..)?.parse::<usize>().ok();
        match (dtype.as_bytes().get(1), text_len()) {
            // Truth values, dates and durations.
            (Some(b'b' | b'M' | b'm'), _) => Ok(true),
            (Some(b'S'), Some(len)) => self.is_prose(len, options),
            (Some(b'U'), Some(len)) => {
                self.is_prose(len.saturating_mul(size_of::<char>()), options)
            }
            (Some(b'i' | b'u' | b'f' | b'c'), _) => Ok(self.has_note_shape(members)),
            _ => Ok(false),
        }
    }

    /// Whether it has a few elements, a few for each board, or a list unlike the cells of boards.
    pub fn has_note_shape(&self, members: &[Self]) -> bool {
        let others = members.iter().filter(|other| other.header.shape.len() > 1);
        let mut arrays = others.filter_map(|other| other.array.as_ref().ok()).peekable();
        match self.header.shape[..] {
            _ if elements(&self.header.shape) < FEWEST_CELLS => true,
            [len] if arrays.peek().is_some() => arrays.all(|array| {
                let cells = array.size * array.size;
                let is_like_cells = len % cells == 0 || len.abs_diff(cells) <= array.size;
                let is_for_each = len as u64 == array.boards && len != cells;
                is_for_each || !(is_like_cells || self.array.is_ok())
            }),
            [len, ref each @ ..] => {
                elements(each) < limits::SMALLEST_SIDE
                    && arrays.any(|array| array.boards == len as u64)
            }
            [] => true,
        }
    }

    /// Whether none of its texts, which take `width` bytes each, is or is part of a board.
    fn is_prose(&self, width: usize, options: &Options) -> Result<bool, Error> {
        if width > limits::RECORD_BYTES {
            return Err(within(self.name, Error::new(limits::too_long())));
        }
        let mut file = self.file.clone();
        let mut data = file.open()?;
        Header::read(&mut data)?;
        let (mut bytes, mut has_digits) = (Vec::new(), false);
        while data.by_ref().take(width as u64).read_to_end(&mut bytes)? > 0 {
            // Boards and the names of rules are ASCII, which is padded with zeros.
            let text: Vec<_> = bytes.drain(..).filter(|&byte| byte != 0).collect();
            has_digits |= text.iter().any(u8::is_ascii_digit);
            let (value, mut rules) = (Value::pinned(text, Pos::START), OwnRules::default());
            rules.add(self.name.as_bytes(), &value);
            if !rules.is_empty() {
                return Err(self.other_rules());
            }
            if likeness(&value, Expect::new(options)) > Likeness::Other {
                return Ok(false);
            }
        }
        // Rows of texts with digits may be boards with a text for each cell.
        let has_rows =
            matches!(self.header.shape[..], [_, .., last] if last >= limits::SMALLEST_SIDE);
        Ok(!(has_rows && has_digits))
    }

    fn other_rules(&self) -> Error {
        let name = quote(self.name);
        Error::new(format!(
            "the array {name} is a sign of other rules, which are not read from an .npz"
        ))
    }
}

fn elements(shape: &[usize]) -> usize {
    shape.iter().fold(1, |product, &axis| product.saturating_mul(axis))
}

/// Says which array an `error` is about.
pub(super) fn within(name: &str, error: Error) -> Error {
    error.within(quote(name))
}
