//! Drafts: symbols that have the shape of a board, before they are read as values.

use sudoku_check::{Board, Cell, Rules};

use crate::base::count::commonest;
use crate::base::count::side_of;
use crate::base::error::Fault;
use crate::base::limits;
use crate::base::options::Options;
use crate::base::options::Size;
use crate::base::place::Pos;
use crate::base::record::{CellPlaces, Written};
use crate::base::symbol::{Alphabet, Symbol};

const PENCIL_MARKS: &str = "these are pencil marks (the candidates of each cell), not a board";

pub(crate) const MIXED_SIZES: &str = "; if sizes are mixed on purpose, pass --size any";

#[derive(Clone, Debug)]
pub(crate) struct RawCell {
    pub symbol: Symbol,
    pub pos: Pos,
}

/// Exactly `size`² cells.
#[derive(Clone, Debug)]
pub(crate) struct RawBoard {
    pub size: usize,
    pub start: Pos,
    /// Whether every cell is reported at `start`.
    is_pinned: bool,
    cells: Cells,
}

#[derive(Clone, Debug)]
enum Cells {
    /// The commonest case, kept off the heap: digits side by side, none above the side.
    Digits([u8; 81]),
    Tokens(Vec<RawCell>),
}

impl RawBoard {
    /// A board written as one character per cell, with nothing between them.
    pub fn run(
        text: &str,
        start: Pos,
        size: Option<usize>,
        options: &Options,
    ) -> Result<Self, Fault> {
        if let Some(draft) = Self::digits(text.as_bytes(), start, size, options) {
            return Ok(draft);
        }
        if is_scientific(text) {
            let message = "a spreadsheet turned this board into a number, and its digits are lost; \
                           export it again with the column formatted as text";
            return Err(Fault::new(start, message));
        }
        if is_candidate_string(text) {
            return Err(Fault::unsettled(start, PENCIL_MARKS).of_shape(1, text.len()));
        }
        let size = flat_size(text.chars().count(), start, size, options)?;
        let token =
            |(nth, symbol)| RawCell { symbol: Symbol::of_char(symbol), pos: start.right(nth) };
        Ok(Self {
            size,
            start,
            is_pinned: false,
            cells: Cells::Tokens(text.chars().enumerate().map(token).collect()),
        })
    }

    /// The fast path of [`RawBoard::run`]. It has no branch per cell, so it vectorises.
    #[inline]
    pub fn digits(
        bytes: &[u8],
        start: Pos,
        size: Option<usize>,
        options: &Options,
    ) -> Option<Self> {
        let size = size.or_else(|| side_of(bytes.len())).filter(|&size| size <= 9)?;
        if bytes.len() != size * size || !options.has_default_symbols() {
            return None;
        }
        let (mut values, mut highest) = ([0; 81], 0);
        for (value, &byte) in values.iter_mut().zip(bytes) {
            *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            highest = highest.max(*value);
        }
        (usize::from(highest) <= size).then_some(Self {
            size,
            start,
            is_pinned: false,
            cells: Cells::Digits(values),
        })
    }

    /// A board written as all its cells in a row.
    pub fn flat(
        tokens: Vec<RawCell>,
        start: Pos,
        size: Option<usize>,
        options: &Options,
    ) -> Result<Self, Fault> {
        let start = tokens.first().map_or(start, |token| token.pos);
        let size = flat_size(tokens.len(), start, size, options)?;
        Ok(Self { size, start, is_pinned: false, cells: Cells::Tokens(tokens) })
    }

    /// A board written row by row. Each row comes with its position.
    pub fn grid(rows: &[(Pos, &[RawCell])], size: Option<usize>) -> Result<Self, Fault> {
        let tokens = || rows.iter().flat_map(|&(_, tokens)| tokens);
        let start = tokens().next().map(|token| token.pos).or(rows.first().map(|row| row.0));
        let start = start.unwrap_or_default();
        let width = commonest(rows.iter().map(|(_, tokens)| tokens.len())).unwrap_or(0);
        if width <= 9 && tokens().filter(|token| is_candidate_list(&token.symbol)).count() > 3 {
            return Err(Fault::unsettled(start, PENCIL_MARKS).of_shape(rows.len(), width));
        }
        let side = size.unwrap_or(width);
        let fault = |pos, message| {
            Err(Fault::new(pos, message).in_record_at(start).of_shape(rows.len(), width))
        };
        if size.is_none() && width < 4 {
            let (rows, hint) = (rows.len(), "a side below 4 needs --size");
            return fault(
                start,
                format!("{width} cells by {rows} is too small for a board; {hint}"),
            );
        }
        if side > 255 {
            return fault(start, format!("a board's side is at most 255, not {side}"));
        }
        if rows.len() != side {
            let found = rows.len();
            return fault(
                start,
                format!("expected {side} rows of {side} cells, found {found} of {width}"),
            );
        }
        if let Some((nth, (pos, row))) =
            rows.iter().enumerate().find(|(_, row)| row.1.len() != side)
        {
            let (number, found) = (nth + 1, row.len());
            return fault(*pos, format!("expected {side} cells in row {number}, found {found}"));
        }
        Ok(Self {
            size: side,
            start,
            is_pinned: false,
            cells: Cells::Tokens(tokens().cloned().collect()),
        })
    }

    /// Moves every cell to `pos`, for text whose characters have no position of their own.
    pub fn pinned(self, pos: Pos) -> Self {
        Self { start: pos, is_pinned: true, ..self }
    }

    /// The symbols that bear on the choice of alphabet. Plain digits have no bearing.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        let tokens = match &self.cells {
            Cells::Tokens(tokens) => &tokens[..],
            Cells::Digits(_) => &[],
        };
        tokens.iter().map(|token| &token.symbol)
    }

    /// Reads the symbols as values. `rules` must be for this draft's side.
    pub fn read(
        self,
        rules: Rules,
        alphabet: Alphabet,
        options: &Options,
    ) -> Result<Written, Fault> {
        let Self { size, start, is_pinned, cells } = self;
        let (board, alphabet, places) = match cells {
            Cells::Digits(values) => (
                Board::new(rules, &values[..size * size]),
                Alphabet::DIGITS,
                CellPlaces::Run(start),
            ),
            Cells::Tokens(tokens) => {
                let value = |(index, token): (usize, &RawCell)| {
                    let value = alphabet.value(&token.symbol, size, options.blank.as_ref());
                    let pos = if is_pinned { start } else { token.pos };
                    value.ok_or_else(|| Fault { start, pos, ..stray(token, index, size, alphabet) })
                };
                let values = tokens.iter().enumerate().map(value).collect::<Result<Vec<_>, _>>()?;
                let places = CellPlaces::Each(tokens.iter().map(|token| token.pos).collect());
                (Board::new(rules, &values), alphabet, places)
            }
        };
        let board = board.map_err(|error| Fault::new(start, error.to_string()))?;
        Ok(Written {
            board,
            alphabet,
            places: if is_pinned { CellPlaces::At(start) } else { places },
        })
    }
}

fn stray(token: &RawCell, index: usize, size: usize, alphabet: Alphabet) -> Fault {
    let (symbol, cell) = (token.symbol.quoted(), Cell::new(index / size, index % size));
    let (first, last) = (alphabet.symbol(1), alphabet.symbol(size as u8));
    let message = format!("{symbol} at {cell} is neither a value ({first} to {last}) nor a blank");
    Fault::new(token.pos, message)
}

/// The side of a board of `count` cells, which must be `size` if that is given.
pub(crate) fn flat_size(
    count: usize,
    start: Pos,
    size: Option<usize>,
    options: &Options,
) -> Result<usize, Fault> {
    let side = size.unwrap_or_else(|| (count + count.isqrt()).isqrt().clamp(4, 255));
    if count == side * side {
        return Ok(side);
    }
    let found = match count {
        ..=limits::CELLS => count.to_string(),
        _ => format!("more than {}", limits::CELLS),
    };
    let mut message = format!("expected {} cells, found {found}", side * side);
    if side_of(count).is_some() && options.known_size().is_none() && options.size != Some(Size::Any)
    {
        message += MIXED_SIZES;
    }
    Err(Fault::new(start, message).of_shape(1, count))
}

/// Whether `text` is a long number as a spreadsheet writes it: `5.3E+80`.
pub(crate) fn is_scientific(text: &str) -> bool {
    text.len() < 32
        && text.split_once(['E', 'e']).is_some_and(|(digits, power)| {
            digits.replace(',', ".").parse::<f64>().is_ok()
                && power.starts_with('+')
                && power.parse().is_ok_and(|power: u32| power >= 9)
        })
}

/// Whether `text` gives each of 81 cells nine places, one for each candidate.
fn is_candidate_string(text: &str) -> bool {
    let fits = |(nth, byte)| matches!(byte, b'.' | b'0') || usize::from(byte) == nth % 9 + 49;
    text.len() == 729 && text.bytes().enumerate().all(fits)
}

/// Whether `symbol` is several digits in rising order, as in `239`.
fn is_candidate_list(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Number(number @ 12..)
        if number.to_string().as_bytes().is_sorted_by(|a, b| a < b))
}
