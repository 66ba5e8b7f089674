//! NumPy's `.npy` arrays of integers. Nothing is ever unpickled.

use std::io::Read;
use std::ops::Range;

use sudoku_check::Encoding;

use crate::base::count::side_of;
use crate::base::error::Error;
use crate::base::error::quote;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::base::raw_board::{RawBoard, RawCell};
use crate::base::symbol::Symbol;
use crate::scan::chunks::CHUNK_BYTES;
use crate::scan::jobs::Jobs;
use crate::scan::sink::Sink;
use crate::scan::source::Source;
use crate::syntax::parser::Parser;
use crate::syntax::value::{Kind, Value, two_readings};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

#[derive(Clone, Copy)]
struct Array {
    boards: u64,
    size: usize,
    /// Whether the first axis counts boards, and whether the last two are rows and columns.
    many: bool,
    square: bool,
    fortran: bool,
    /// The bytes in one integer.
    width: usize,
    signed: bool,
    big_endian: bool,
}

pub(crate) fn read(mut source: Source, jobs: &mut Jobs) -> Result<(), Error> {
    let (array, header_len) = Array::from_header(&source.sample, jobs.options)?;
    source.skip(header_len);
    let board_bytes = array.size.pow(2) * array.width;
    let per_chunk = (CHUNK_BYTES / board_bytes).max(1) as u64;
    let expected = array.boards.saturating_mul(board_bytes as u64);
    let chunks = move |boards: Range<u64>| {
        let end = boards.end;
        boards.step_by(per_chunk as usize).map(move |first| first..end.min(first + per_chunk))
    };
    let found = if let Some(region) = source.region.clone() {
        let found = region.end.saturating_sub(region.start);
        let (mut first, readable) = (0, array.readable(found));
        while first < readable {
            let (end, region) =
                (readable.min(first + per_chunk * jobs.chunks_per_job() as u64), region.clone());
            jobs.spawn(0, move |sink| {
                let mut bytes = Vec::new();
                chunks(first..end).try_for_each(|boards| {
                    array.load(boards.clone(), &mut bytes, |into, at| {
                        region.read_exact_at(into, region.start + at)
                    })?;
                    array.check(boards.start, &bytes, sink)
                })
            })?;
            first = end;
        }
        found
    } else {
        // In Fortran order every board is spread over the whole input, so a stream is held.
        let (mut stream, mut found) = (source.into_stream(), 0);
        let mut held = Vec::new();
        for boards in chunks(0..array.boards) {
            let mut bytes = Vec::new();
            if !array.fortran {
                let read = stream
                    .by_ref()
                    .take((boards.end - boards.start) * board_bytes as u64)
                    .read_to_end(&mut bytes);
                found += bytes.len() as u64;
                jobs.spawn(bytes.len(), move |sink| array.check(boards.start, &bytes, sink))?;
                read?;
            } else {
                found += stream.by_ref().take(expected - found).read_to_end(&mut held)? as u64;
                if found == expected {
                    array.load(boards.clone(), &mut bytes, |into, at| {
                        (&held[at as usize..]).read_exact(into)
                    })?;
                    jobs.spawn(bytes.len(), move |sink| array.check(boards.start, &bytes, sink))?;
                }
            }
            if array.readable(found) < boards.end {
                break;
            }
        }
        found + stream.read(&mut [0])? as u64
    };
    match found.cmp(&expected) {
        std::cmp::Ordering::Less => {
            Err(Error::new(format!("the array is truncated: {found} of {expected} bytes")))
        }
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Greater => Err(Error::new("more data follows the array")),
    }
}

impl Array {
    /// The array that `bytes` start, and the length of its header.
    fn from_header(bytes: &[u8], options: &Options) -> Result<(Self, usize), Error> {
        let corrupt = || Error::new("the .npy header is truncated or corrupt");
        let (start, len) = match *bytes.strip_prefix(MAGIC).ok_or_else(corrupt)? {
            [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, _, a, b, 0, 0, ..] => (12, usize::from(u16::from_le_bytes([a, b]))),
            _ => return Err(corrupt()),
        };
        let header =
            Parser::new(bytes.get(start..start + len).ok_or_else(corrupt)?, Pos::START, None)
                .next_value();
        let Ok(Some(Value { kind: Kind::Object(members), .. })) = header else {
            return Err(corrupt());
        };
        let field =
            |name| members.iter().find(|member| member.0 == name).map(|m| &m.1).ok_or_else(corrupt);

        let dtype = field("descr")?.as_text().unwrap_or("a structure");
        let &[order, kind @ (b'i' | b'u'), width @ (b'1' | b'2' | b'4' | b'8')] = dtype.as_bytes()
        else {
            return Err(Error::new(format!(
                "the array's type is {}, and only integers are read",
                quote(dtype)
            )));
        };
        let fortran = match field("fortran_order")?.token().symbol {
            Symbol::Junk(word) if matches!(&*word, "True" | "False") => &*word == "True",
            _ => return Err(corrupt()),
        };
        let shape = field("shape")?;
        let length = |axis: &Value| match axis.kind {
            Kind::Scalar(Symbol::Number(length)) => usize::try_from(length).ok(),
            _ => None,
        };
        let axes = shape.as_list().unwrap_or(std::slice::from_ref(shape));
        let shape: Vec<_> = axes.iter().map(length).collect::<Option<_>>().ok_or_else(corrupt)?;
        let (boards, size) = boards_in(&shape, options.known_size())?;
        let array = Self {
            boards: boards.unwrap_or(1) as u64,
            size,
            many: boards.is_some(),
            square: shape.len() == 2 + usize::from(boards.is_some()),
            fortran,
            width: usize::from(width - b'0'),
            signed: kind == b'i',
            big_endian: order == b'>',
        };
        Ok((array, start + len))
    }

    /// How many boards are whole in so many `bytes` of data.
    fn readable(&self, bytes: u64) -> u64 {
        let whole = self.boards.min(bytes / (self.size.pow(2) * self.width) as u64);
        if self.fortran && whole < self.boards { 0 } else { whole }
    }

    /// Fills `bytes` with `boards` in C order. `read_at` reads the data at an offset.
    fn load(
        &self,
        boards: Range<u64>,
        bytes: &mut Vec<u8>,
        read_at: impl Fn(&mut [u8], u64) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        let Self { size, width, .. } = *self;
        let (cells, count) = (size * size, (boards.end - boards.start) as usize);
        bytes.resize(count * cells * width, 0);
        if !self.fortran {
            return read_at(bytes, boards.start * (cells * width) as u64);
        }
        let mut strip = vec![0; count * width];
        for cell in 0..cells {
            let stored = if self.square { cell % size * size + cell / size } else { cell };
            read_at(&mut strip, (stored as u64 * self.boards + boards.start) * width as u64)?;
            for (board, integer) in bytes.chunks_mut(cells * width).zip(strip.chunks(width)) {
                board[cell * width..][..width].copy_from_slice(integer);
            }
        }
        Ok(())
    }

    fn integer(&self, bytes: &[u8]) -> i64 {
        let shift_in = |integer: u64, &byte| integer << 8 | u64::from(byte);
        let bits = if self.big_endian {
            bytes.iter().fold(0, shift_in)
        } else {
            bytes.iter().rfold(0, shift_in)
        };
        let unused = 64 - 8 * self.width;
        if self.signed {
            (bits << unused).cast_signed() >> unused
        } else {
            bits.try_into().unwrap_or(i64::MAX)
        }
    }

    /// How the kernel can read this array's integers once they are bytes, if it can.
    fn encoding(&self, options: &Options) -> Option<Encoding> {
        let first = options.symbols.map_or(1, |symbols| symbols.alphabet().first);
        let blank = match &options.blank {
            Some(crate::base::symbol::Blank(Symbol::Number(blank))) => i8::try_from(*blank).ok()?,
            Some(_) => return None,
            None => -i8::from(first == 0),
        };
        let has_letters = options.symbols.is_some_and(|symbols| symbols.alphabet().letters);
        let is_plain = options.answers.is_none()
            && self.size <= 9
            && !has_letters
            && (0..100).contains(&first)
            && blank > i8::MIN;
        // -1 in an unsigned array is not 255.
        let blank = if blank < 0 && !self.signed { first as u8 } else { blank.cast_unsigned() };
        is_plain.then_some(Encoding::tokens(first as u8, blank))
    }

    /// Checks the boards in `bytes`, which are numbered from `first`.
    fn check(&self, first: u64, bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
        let (cells, options) = (self.size.pow(2), sink.options);
        let count = bytes.len() / (cells * self.width);
        sink.medium = Medium::Array { many: self.many, side: self.square.then_some(self.size) };
        let rules = options.cached_rules(self.size).ok();
        let batch = rules
            .as_ref()
            .zip(self.encoding(options))
            .and_then(|(rules, encoding)| sink.screen(rules, encoding));
        let failures: Vec<_> = match batch {
            Some(batch) if self.width == 1 => batch.failures(bytes.chunks_exact(cells)).collect(),
            Some(batch) => {
                // What does not fit becomes a byte that no encoding accepts, so 256 is not 0.
                let narrow =
                    |bytes| i8::try_from(self.integer(bytes)).unwrap_or(i8::MIN).cast_unsigned();
                let narrowed: Vec<_> = bytes.chunks_exact(self.width).map(narrow).collect();
                batch.failures(narrowed.chunks_exact(cells)).collect()
            }
            None => (0..count).collect(),
        };
        sink.merge(count, failures, |sink, nth| {
            let pos = Pos { line: first + nth as u64, column: 0 };
            let integers = bytes[nth * cells * self.width..].chunks_exact(self.width).take(cells);
            let token = |(cell, bytes)| RawCell {
                symbol: Symbol::Number(self.integer(bytes)),
                pos: pos.right(cell),
            };
            let tokens = integers.enumerate().map(token).collect();
            sink.push(RawBoard::flat(tokens, pos, Some(self.size), options).map(Into::into))
        })
    }
}

/// How many boards an array of `shape` holds, `None` if it is one board, and their side.
fn boards_in(shape: &[usize], size: Option<usize>) -> Result<(Option<usize>, usize), Error> {
    let as_side = |side: usize| {
        Some(side).filter(|&side| size.map_or((4..=255).contains(&side), |size| size == side))
    };
    let as_cells = |cells: usize| size.or(side_of(cells)).filter(|side| side * side == cells);
    let (one, many) = match *shape {
        [cells] => (as_cells(cells), None),
        [rows, columns] => (as_side(columns).filter(|_| rows == columns), as_cells(columns)),
        [_, rows, columns] => (None, as_side(columns).filter(|_| rows == columns)),
        _ => (None, None),
    };
    match (one, many) {
        (Some(side), Some(other)) if side != other => {
            Err(Error::new(two_readings(Pos::START, side).message))
        }
        (Some(side), _) => Ok((None, side)),
        (_, Some(side)) => Ok((Some(shape[0]), side)),
        _ => {
            let n = size.map_or(String::new(), |size| format!(" with n = {size}"));
            Err(Error::new(format!(
                "expected the shape (N, n²), (N, n, n) or (n, n){n}, found {shape:?}"
            )))
        }
    }
}
