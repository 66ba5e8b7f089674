//! An array as boards.

use std::io::{self, Read};
use std::ops::Range;

use sudoku_check::Encoding;

use crate::base::count::side_of;
use crate::base::error::{Error, Fault, quote};
use crate::base::hint::Hint;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::base::raw_board::{RawBoard, RawCell};
use crate::base::role::Role;
use crate::base::symbol::{Blank, Symbol};
use crate::read::npy::dtype::{Dtype, MISFIT, NumberKind};
use crate::read::npy::header::Header;
use crate::scan::kernel::Packed;
use crate::scan::source::CHUNK_BYTES;
use crate::scan::stored::Stored;

/// The symbols for a first value, which leave the last one room in a signed byte.
const KERNEL_FIRST_VALUES: Range<i32> = 0..100;

#[derive(Clone, Copy)]
pub(crate) struct BoardArray {
    pub boards: u64,
    pub size: usize,
    pub fortran: bool,
    /// Whether the first axis counts boards.
    many: bool,
    /// Whether the last two axes are rows and columns.
    square: bool,
    dtype: Dtype,
}

/// How the kernel reads an array, once each of its numbers is a byte.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tokens {
    first: u8,
    blank: u8,
}

impl BoardArray {
    /// # Errors
    /// If the type or the shape is not one of boards.
    pub fn new(header: &Header, options: &Options) -> Result<Self, Error> {
        let dtype = header.dtype.as_deref();
        let dtype = dtype.and_then(Dtype::of).ok_or_else(|| {
            let what = match dtype {
                None => "structures".into(),
                Some("|O") => "pickled objects".into(),
                Some(dtype) => format!("the type {}", quote(dtype)),
            };
            Error::new(format!("the array holds {what}, and only integers and floats are read"))
        })?;
        let shape = &header.shape[..];
        let (size, many) = side_in(shape, options.known_size())?;
        let boards = if many { shape[0] as u64 } else { 1 };
        let square = shape.len() == 2 + usize::from(many);
        Ok(Self { boards, size, fortran: header.fortran, many, square, dtype })
    }

    fn cells(&self) -> usize {
        self.size * self.size
    }

    pub fn board_bytes(&self) -> usize {
        self.cells() * self.dtype.width
    }

    pub fn boards_per_chunk(&self) -> u64 {
        (CHUNK_BYTES / self.board_bytes()).max(1) as u64
    }

    pub fn medium(&self) -> Medium {
        Medium::Array { many: self.many, side: self.square.then_some(self.size) }
    }

    /// # Errors
    /// Unless the array's data is just `found` bytes long.
    pub fn check_len(&self, found: u64) -> Result<(), Error> {
        let expected = self.boards.saturating_mul(self.board_bytes() as u64);
        if found < expected {
            Err(Error::new(format!("the array is truncated: {found} of {expected} bytes")))
        } else if found > expected {
            Err(Error::new("more data follows the array"))
        } else {
            Ok(())
        }
    }

    /// How many boards are whole in so many `bytes` of data.
    pub fn whole_boards(&self, bytes: u64) -> u64 {
        let whole = self.boards.min(bytes / self.board_bytes() as u64);
        if self.fortran && whole < self.boards { 0 } else { whole }
    }

    /// Fills `bytes` with some `boards` of the array's `data`, in C order.
    pub fn load(&self, data: &Stored, boards: Range<u64>, bytes: &mut Vec<u8>) -> io::Result<()> {
        let (size, width) = (self.size, self.dtype.width);
        let count = (boards.end - boards.start) as usize;
        bytes.resize(count * self.board_bytes(), 0);
        if !self.fortran {
            return data.at(boards.start * self.board_bytes() as u64).read_exact(bytes);
        }
        let mut strip = vec![0; count * width];
        for cell in 0..self.cells() {
            let stored = if self.square { cell % size * size + cell / size } else { cell };
            let offset = (stored as u64 * self.boards + boards.start) * width as u64;
            data.at(offset).read_exact(&mut strip)?;
            for (board, number) in bytes.chunks_mut(self.board_bytes()).zip(strip.chunks(width)) {
                board[cell * width..][..width].copy_from_slice(number);
            }
        }
        Ok(())
    }

    /// The `nth` board in `bytes`, whose first cell is at `pos`.
    pub fn board(
        &self,
        bytes: &[u8],
        nth: usize,
        pos: Pos,
        options: &Options,
    ) -> Result<RawBoard, Fault> {
        let numbers = bytes[nth * self.board_bytes()..].chunks_exact(self.dtype.width);
        let cell =
            |(cell, bytes)| RawCell { symbol: self.dtype.symbol(bytes), pos: pos.right(cell) };
        let cells = numbers.take(self.cells()).enumerate().map(cell).collect();
        RawBoard::flat(cells, pos, Some(self.size), options)
    }

    /// The boards in `bytes`, with their `solutions` if they have any, if the kernel can read them.
    pub fn pack<'b>(
        &self,
        bytes: &'b [u8],
        solutions: Option<(&Self, &'b [u8])>,
        options: &Options,
    ) -> Option<Packed<'b>> {
        let tokens = self.tokens(options)?;
        solutions.is_none_or(|(array, _)| array.tokens(options) == Some(tokens)).then_some(())?;
        Some(Packed {
            rules: options.cached_rules(self.size).ok()?,
            encoding: Encoding::tokens(tokens.first, tokens.blank),
            blank: tokens.blank,
            puzzles: self.dtype.narrow(bytes, tokens.blank),
            solutions: solutions.map(|(array, bytes)| array.dtype.narrow(bytes, tokens.blank)),
        })
    }

    /// How the kernel can read this array, if it can.
    fn tokens(&self, options: &Options) -> Option<Tokens> {
        let first = options.symbols.map_or(1, |symbols| symbols.alphabet().first);
        let blank = match &options.blank {
            Some(Blank(Symbol::Number(blank))) => i8::try_from(*blank).ok()?,
            Some(_) => return None,
            None => -i8::from(first == 0),
        };
        let is_plain = !options.wants(Role::Answer)
            && self.size <= CLASSIC_SIDE
            && !options.symbols.is_some_and(|symbols| symbols.alphabet().letters)
            && KERNEL_FIRST_VALUES.contains(&first)
            && blank != MISFIT;
        // -1 in an unsigned array is not 255, so such an array has no blank.
        let has_blank = blank >= 0 || self.dtype.kind != NumberKind::Unsigned;
        let blank = if has_blank { blank.cast_unsigned() } else { first as u8 };
        is_plain.then_some(Tokens { first: first as u8, blank })
    }
}

/// The side of the boards in an array of `shape`, and whether its first axis counts them.
fn side_in(shape: &[usize], size: Option<usize>) -> Result<(usize, bool), Error> {
    let of_cells = |cells: usize| size.or(side_of(cells)).filter(|side| side * side == cells);
    let of_square =
        |rows: usize, columns| of_cells(rows.checked_mul(rows)?).filter(|_| rows == columns);
    let (one, many) = match *shape {
        [cells] => (of_cells(cells), None),
        [rows, columns] => (of_square(rows, columns), of_cells(columns)),
        [_, rows, columns] => (None, of_square(rows, columns)),
        _ => (None, None),
    };
    match (one, many) {
        (Some(large), Some(small)) if large != small => {
            let readings =
                format!("one {large}×{large} board or {large} boards of {small}×{small}");
            let hint = Hint::setting("size", large).or(Hint::setting("size", small));
            Err(Error::new(format!("this could be {readings}")).with_hint(hint))
        }
        (Some(side), _) => Ok((side, false)),
        (_, Some(side)) => Ok((side, true)),
        _ => {
            let n = size.map_or(String::new(), |size| format!(" with n = {size}"));
            let expected = "expected the shape (N, n²), (N, n, n) or (n, n)";
            Err(Error::new(format!("{expected}{n}, found {shape:?}")))
        }
    }
}
