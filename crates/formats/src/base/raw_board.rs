//! Symbols that have the shape of a board, before they are read as values.

use bstr::ByteSlice;
use sudoku_check::{Board, Cell, Rules};

use crate::base::count::{commonest, nearest_side, side_of};
use crate::base::error::{Extent, Fault, code_point, is_invisible};
use crate::base::hint::Hint;
use crate::base::imported::Imported;
use crate::base::limits::{
    CELLS, CLASSIC_CELLS, CLASSIC_SIDE, FEWEST_CLUES, LARGEST_SIDE, SMALLEST_SIDE,
};
use crate::base::marks;
use crate::base::options::{Options, Size};
use crate::base::place::Pos;
use crate::base::record::{CellPlaces, Written};
use crate::base::symbol::{Alphabet, FIRST_LETTER, Symbol, number};

/// A grid with more cells like `239` than this has pencil marks, and not a few slips.
const MOST_SLIPS: usize = 3;
/// The rows of five grids that share their corner boxes.
const SAMURAI_SIDE: usize = 21;

#[derive(Clone, Debug)]
pub(crate) struct RawCell {
    pub symbol: Symbol,
    pub pos: Pos,
}

/// One cell for each character of `text`. Editors make one `…` of three dots, and some solvers put
/// `+` before a value that was placed.
pub(crate) fn cell_per_char(text: &[u8], pos: Pos) -> impl Iterator<Item = RawCell> {
    let mut chars = marks::chars(text).enumerate().peekable();
    let cells = std::iter::from_fn(move || {
        let (nth, symbol) = chars.next()?;
        let placed = chars.next_if(|(_, next)| symbol == '+' && matches!(next, '1'..='9'));
        let (nth, symbol) = placed.unwrap_or((nth, symbol));
        let (symbol, count) = if symbol == '…' { ('.', 3) } else { (symbol, 1) };
        Some(std::iter::repeat_n(
            RawCell { symbol: Symbol::of_char(symbol), pos: pos.right(nth) },
            count,
        ))
    });
    cells.flatten()
}

/// Exactly `size`² cells.
#[derive(Clone, Debug)]
pub(crate) struct RawBoard {
    pub size: usize,
    pub start: Pos,
    /// Whether it was written row by row.
    pub is_grid: bool,
    /// Whether every cell is reported at `start`.
    is_pinned: bool,
    cells: Cells,
}

#[derive(Clone, Debug)]
enum Cells {
    /// The commonest case, kept off the heap: digits side by side, none above the side.
    Digits {
        values: [u8; CLASSIC_CELLS],
        has_dots: bool,
    },
    Any(Vec<RawCell>),
    Imported(Box<Imported>),
}

impl RawBoard {
    fn new(size: usize, start: Pos, cells: Cells) -> Self {
        Self { size, start, is_grid: false, is_pinned: false, cells }
    }

    /// A puzzle with its own rules. As a plain board, it has every value that is filled in.
    pub fn imported(size: usize, start: Pos, puzzle: Imported) -> Self {
        Self::new(size, start, Cells::Imported(puzzle.into()))
    }

    pub fn as_imported(&self) -> Option<&Imported> {
        if let Cells::Imported(puzzle) = &self.cells { Some(puzzle) } else { None }
    }

    /// A board written as one character per cell, with nothing between them.
    pub fn run(
        text: &[u8],
        start: Pos,
        size: Option<usize>,
        options: &Options,
    ) -> Result<Self, Fault> {
        if let Some(board) = Self::digits(text, start, size, options) {
            return Ok(board);
        }
        if let Some(width) = lost_digits(text) {
            let message = "a spreadsheet turned this board into a number, and its digits are lost; \
                           export it again with the column formatted as text";
            let extent = Extent { rows: 1, width, ..Extent::default() };
            return Err(Fault::new(start, message).with_extent(extent));
        }
        if is_candidate_string(text) {
            return Err(pencil_marks(start, 1, text.len()));
        }
        Self::flat(cell_per_char(text, start).take(CELLS + 1).collect(), start, size, options)
    }

    /// The fast path of [`RawBoard::run`]. It has no branch per cell, so it vectorises.
    #[inline(always)]
    pub fn digits(text: &[u8], start: Pos, size: Option<usize>, options: &Options) -> Option<Self> {
        let size = size.or_else(|| side_of(text.len())).filter(|&size| size <= CLASSIC_SIDE)?;
        if text.len() != size * size || !options.has_default_symbols() {
            return None;
        }
        let (values, highest, has_dots) = match <&[u8; CLASSIC_CELLS]>::try_from(text) {
            // A constant length lets the compiler unroll the loop.
            Ok(text) => decode_digits(text),
            Err(_) => decode_digits(text),
        };
        (usize::from(highest) <= size)
            .then(|| Self::new(size, start, Cells::Digits { values, has_dots }))
    }

    /// A board written as all its cells in a row.
    pub fn flat(
        cells: Vec<RawCell>,
        start: Pos,
        size: Option<usize>,
        options: &Options,
    ) -> Result<Self, Fault> {
        let start = cells.first().map_or(start, |cell| cell.pos);
        let side = size.unwrap_or_else(|| nearest_side(cells.len()));
        if cells.len() == side * side {
            return Ok(Self::new(side, start, Cells::Any(cells)));
        }
        let found = match cells.len() {
            count @ ..=CELLS => count.to_string(),
            _ => format!("more than {CELLS}"),
        };
        let extent = extent(1, cells.len(), cells.iter());
        let could_be_mixed = side_of(cells.len()).is_some()
            && options.known_size().is_none()
            && options.size != Some(Size::Any);
        let hint = Hint::setting("size", "any").after("if sizes are mixed on purpose");
        let message = format!("expected {} cells, found {found}", side * side);
        Err(miscount(start, message, &cells)
            .in_record_at(start)
            .with_extent(extent)
            .with_hint(could_be_mixed.then_some(hint)))
    }

    /// A board written row by row. Each row comes with its position.
    pub fn grid(rows: &[(Pos, &[RawCell])], size: Option<usize>) -> Result<Self, Fault> {
        let cells = || rows.iter().flat_map(|&(_, cells)| cells);
        let start = cells().next().map(|cell| cell.pos).or(rows.first().map(|row| row.0));
        let (start, height) = (start.unwrap_or_default(), rows.len());
        // However many cells have lost their row, they do not outvote the rows.
        let widths = rows.iter().map(|(_, cells)| cells.len());
        let width = commonest(widths.clone().filter(|&len| len > 1)).or(widths.max()).unwrap_or(0);
        let mut candidate_lists = cells().filter(|cell| is_candidate_list(&cell.symbol));
        if width <= CLASSIC_SIDE && candidate_lists.nth(MOST_SLIPS).is_some() {
            return Err(pencil_marks(start, height, width));
        }
        let side = size.unwrap_or(width);
        let misfit = rows.iter().zip(1..).find(|(row, _)| row.1.len() != side);
        let is_misshapen = size.is_none() && (height != side || misfit.is_some());
        let fault = if let Some(form) =
            several_grids(cells(), height).filter(|_| is_misshapen && height == SAMURAI_SIDE)
        {
            Fault::unread(start, form)
        } else if size.is_none() && width < SMALLEST_SIDE {
            let hint = Hint::setting("size", width).after("if it is one");
            Fault::new(start, format!("{width} cells by {height} is too small for a board"))
                .with_hint((width == height && width > 0).then_some(hint))
        } else if side > LARGEST_SIDE {
            Fault::new(start, format!("a board's side is at most {LARGEST_SIDE}, not {side}"))
        } else if height != side {
            let found = format!("found {height} of {width}");
            Fault::new(start, format!("expected {side} rows of {side} cells, {found}"))
        } else if let Some(((pos, row), number)) = misfit {
            miscount(
                *pos,
                format!("expected {side} cells in row {number}, found {}", row.len()),
                row,
            )
        } else {
            let mut all = Vec::with_capacity(side * side);
            rows.iter().for_each(|(_, cells)| all.extend_from_slice(cells));
            return Ok(Self { is_grid: true, ..Self::new(side, start, Cells::Any(all)) });
        };
        Err(fault.in_record_at(start).with_extent(extent(height, width, cells())))
    }

    /// Moves every cell to `pos`, for text whose characters have no position of their own.
    pub fn pinned(self, pos: Pos) -> Self {
        Self { start: pos, is_pinned: true, ..self }
    }

    pub fn extent(&self) -> Extent {
        let rows = if self.is_grid { self.size } else { 1 };
        let width = self.size * self.size / rows;
        match &self.cells {
            Cells::Digits { values, has_dots } => {
                let is_mask = is_mask(values.iter().filter(|&&value| value != 0), self.size);
                let values = values[..rows * width].iter().map(|&value| value.into());
                let is_orderly = is_orderly(values, self.size);
                Extent { rows, width, strays: 0, has_marks: *has_dots, is_mask, is_orderly }
            }
            Cells::Any(cells) => extent(rows, width, cells.iter()),
            Cells::Imported(_) => {
                Extent { rows, width, has_marks: true, is_orderly: true, ..Extent::default() }
            }
        }
    }

    /// How many cells are blank at first sight, before the alphabet is known.
    pub fn blanks(&self) -> usize {
        match &self.cells {
            Cells::Digits { values, .. } => {
                values[..self.size * self.size].iter().filter(|&&value| value == 0).count()
            }
            Cells::Any(cells) => cells.iter().filter(|cell| cell.symbol.is_blank()).count(),
            Cells::Imported(puzzle) => puzzle.givens.iter().filter(|&&value| value == 0).count(),
        }
    }

    /// The symbols that bear on the choice of alphabet. Plain digits have no bearing.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        let cells = match &self.cells {
            Cells::Any(cells) => &cells[..],
            Cells::Digits { .. } | Cells::Imported(_) => &[],
        };
        cells.iter().map(|cell| &cell.symbol)
    }

    /// # Errors
    /// If these cells have a board's shape, and are something else that has a name.
    #[inline]
    pub fn refuse_other_forms(&self, options: &Options) -> Result<(), Fault> {
        let Cells::Any(cells) = &self.cells else { return Ok(()) };
        let is_map = self.size <= CLASSIC_SIDE
            && options.symbols.is_none()
            && self.symbols().all(|it| it.is_letter() && !it.is_blank());
        match several_grids(cells.iter(), self.size).filter(|_| options.known_size().is_none()) {
            _ if is_map && self.is_grid => {
                Err(Fault::unread(self.start, "a map of a killer's cages or of regions in text"))
            }
            Some(form) => Err(Fault::unread(self.start, form)
                .with_hint(Hint::setting("size", self.size).after("if it is one large board"))),
            None => Ok(()),
        }
    }

    /// Makes a blank of each symbol that is neither a value nor one, and says if there was any.
    pub fn blank_strays(&mut self, alphabet: Alphabet, options: &Options) -> bool {
        let (Cells::Any(cells), size) = (&mut self.cells, self.size) else { return false };
        let is_stray = |cell: &&mut RawCell| {
            alphabet.value(&cell.symbol, size, options.blank.as_ref()).is_none()
        };
        cells.iter_mut().filter(is_stray).map(|cell| cell.symbol = Symbol::Empty).count() > 0
    }

    /// Reads the symbols as values. `rules` must be for this board's side.
    #[inline(always)]
    pub fn read(
        self,
        rules: Rules,
        alphabet: Alphabet,
        options: &Options,
    ) -> Result<Written, Fault> {
        let Self { size, start, is_pinned, cells, .. } = self;
        let (board, alphabet, places) = match cells {
            Cells::Digits { values, .. } => {
                let board = Board::new(rules, &values[..size * size]);
                (board, Alphabet::DIGITS, CellPlaces::Run(start))
            }
            Cells::Any(cells) => {
                let values = values(&cells, size, alphabet, options);
                let values = values.map_err(|fault| {
                    if is_pinned { fault.pinned(start) } else { fault.in_record_at(start) }
                })?;
                let places = CellPlaces::Each(cells.iter().map(|cell| cell.pos).collect());
                (Board::new(rules, &values), alphabet, places)
            }
            Cells::Imported(puzzle) => {
                (Board::new(rules, puzzle.filled()), Alphabet::DIGITS, CellPlaces::At(start))
            }
        };
        let board = board.map_err(|error| Fault::new(start, error.to_string()))?;
        let places = if is_pinned { CellPlaces::At(start) } else { places };
        Ok(Written { board, alphabet, places })
    }
}

/// What `cells` in so many `rows` are, if those are too many for a board whose values end at 9.
fn several_grids<'c>(
    cells: impl Iterator<Item = &'c RawCell> + Clone,
    rows: usize,
) -> Option<&'static str> {
    let values = cells.map(|cell| cell.symbol.apparent_value()).filter(|&value| value > 0);
    let is_small = rows >= 2 * CLASSIC_SIDE
        && values.clone().all(|value| value <= CLASSIC_SIDE as i64)
        && values.count() >= FEWEST_CLUES;
    is_small.then_some(match rows {
        SAMURAI_SIDE => "a samurai of five grids that overlap",
        _ => "a drawing of 9×9 boards, side by side or with several cells for each value",
    })
}

/// The fault of `cells` at `pos`, which are too many or too few. People cannot count one that they
/// cannot see, so it points at that.
fn miscount(pos: Pos, message: String, cells: &[RawCell]) -> Fault {
    let unseen = |cell: &RawCell| match cell.symbol {
        Symbol::Char(symbol) if is_invisible(symbol) => Some((cell.pos, code_point(symbol))),
        _ => None,
    };
    match cells.iter().find_map(unseen) {
        Some((pos, name)) => Fault::new(pos, format!("{message}, with {name}")),
        None => Fault::new(pos, message),
    }
}

/// The extent of `cells`, which make `rows` of about `width`.
pub(crate) fn extent<'c>(
    rows: usize,
    width: usize,
    cells: impl Iterator<Item = &'c RawCell> + Clone,
) -> Extent {
    let side = match rows {
        1 => side_of(width).unwrap_or(nearest_side(width).max(CLASSIC_SIDE)),
        _ => width,
    };
    let symbols = cells.map(|cell| &cell.symbol);
    let has_marks =
        symbols.clone().any(|symbol| symbol.is_blank() && !matches!(symbol, Symbol::Number(_)));
    let is_mask = is_mask(symbols.clone().filter(|symbol| !symbol.is_blank()), side);
    let value = |symbol: &Symbol| if symbol.is_blank() { 0 } else { symbol.apparent_value() };
    let is_orderly = is_orderly(symbols.clone().map(value), side);
    Extent { rows, width, strays: strays(symbols, side), has_marks, is_mask, is_orderly }
}

/// Whether `values`, with 0 for a blank, are [orderly](Extent::is_orderly) in rows of this `side`.
fn is_orderly(values: impl Iterator<Item = i64>, side: usize) -> bool {
    /// A third of random digits repeat one in their row.
    const VALUES_PER_REPEAT: usize = 6;
    /// The sparsest puzzles have a clue in one cell of five.
    const CELLS_PER_VALUE: usize = 6;
    let (mut seen, mut filled, mut repeats) = (0_u64, 0, 0);
    for (value, column) in values.zip((0..side).cycle()) {
        let bit = u64::from(value != 0) << value.rem_euclid(u64::BITS.into());
        seen = if column == 0 { 0 } else { seen };
        (filled, repeats) =
            (filled + usize::from(bit != 0), repeats + usize::from(seen & bit != 0));
        seen |= bit;
    }
    filled * CELLS_PER_VALUE >= side * side && repeats * VALUES_PER_REPEAT < filled
}

/// Whether the `filled` cells are all alike, and too many for a board of this `side`.
fn is_mask<T: PartialEq>(mut filled: impl Iterator<Item = T> + Clone, side: usize) -> bool {
    let first = filled.next();
    filled.clone().all(|cell| Some(cell) == first) && filled.count() >= side
}

/// How many of `symbols` could be in no board of this `side`, whatever its blank may be.
pub(crate) fn strays<'s>(symbols: impl Iterator<Item = &'s Symbol> + Clone, side: usize) -> usize {
    let is_number = |symbol: &Symbol| matches!(symbol, Symbol::Number(_));
    let counts_from_a = side > CLASSIC_SIDE && !symbols.clone().any(is_number);
    let top = side as i64 + if counts_from_a { FIRST_LETTER - 1 } else { 0 };
    let fits = move |symbol: &Symbol| {
        symbol.is_blank() || symbol.ordinal().is_some_and(|ordinal| (0..=top).contains(&ordinal))
    };
    let strays = symbols.filter(move |symbol| !fits(symbol));
    let unknown_blank = strays.clone().find(|symbol| match symbol {
        Symbol::Junk(word) => !word.contains(|symbol: char| symbol.is_ascii_digit()),
        symbol => !is_number(symbol),
    });
    strays.filter(|&symbol| Some(symbol) != unknown_blank).count()
}

/// The values of `text`, the highest of them, and whether it has dots.
#[inline(always)]
fn decode_digits(text: &[u8]) -> ([u8; CLASSIC_CELLS], u8, bool) {
    let (mut values, mut highest, mut has_dots) = ([0; CLASSIC_CELLS], 0, false);
    for (value, &byte) in values.iter_mut().zip(text) {
        *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        highest = highest.max(*value);
        has_dots |= byte == b'.';
    }
    (values, highest, has_dots)
}

fn values(
    cells: &[RawCell],
    size: usize,
    alphabet: Alphabet,
    options: &Options,
) -> Result<Vec<u8>, Fault> {
    let mut values = Vec::with_capacity(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        let value = alphabet.value(&cell.symbol, size, options.blank.as_ref());
        values.push(value.ok_or_else(|| stray(cell, index, size, alphabet))?);
    }
    Ok(values)
}

fn stray(cell: &RawCell, index: usize, size: usize, alphabet: Alphabet) -> Fault {
    let (symbol, name) = (cell.symbol.quoted(), Cell::new(index / size, index % size));
    let (first, last) = (alphabet.symbol(1), alphabet.symbol(size as u8));
    let message = format!("{symbol} at {name} is neither a value ({first} to {last}) nor a blank");
    Fault::new(cell.pos, message)
}

/// A square of side `width` whose rows could each be a board.
pub(crate) fn two_readings(pos: Pos, width: usize) -> Fault {
    let side = width.isqrt();
    let readings = format!("one {width}×{width} board or {width} boards of {side}×{side}");
    Fault::unsettled(pos, format!("this could be {readings}"))
        .with_hint(Hint::setting("size", width).or(Hint::setting("size", side)))
}

/// How many digits `text` had, if it is a long number as a spreadsheet writes it: `5.3E+80`.
pub(crate) fn lost_digits(text: &[u8]) -> Option<usize> {
    /// Spreadsheets keep 15 digits, so they write nothing longer than this.
    const LONGEST: usize = 24;
    /// A number with fewer digits was never a board.
    const LOWEST_POWER: u16 = 9;
    let plus = (text.len() <= LONGEST).then(|| text.find_byte(b'+')).flatten()?;
    let [digits @ .., b'E' | b'e'] = &text[..plus] else { return None };
    number::<f64>(&digits.replace(",", "."))?;
    number::<u16>(&text[plus..]).filter(|&power| power >= LOWEST_POWER).map(|p| usize::from(p) + 1)
}

fn pencil_marks(pos: Pos, rows: usize, width: usize) -> Fault {
    let extent = Extent { rows, width, strays: rows * width, ..Extent::default() };
    Fault::unsettled(pos, "these are pencil marks (the candidates of each cell), not a board")
        .with_extent(extent)
}

/// Whether `text` gives each of 81 cells nine places, one for each candidate.
fn is_candidate_string(text: &[u8]) -> bool {
    let fits = |(&byte, digit)| matches!(byte, b'.' | b'0') || byte == digit;
    text.len() == CLASSIC_CELLS * CLASSIC_SIDE && text.iter().zip((b'1'..=b'9').cycle()).all(fits)
}

/// Whether `symbol` is several digits in rising order, as in `239`.
fn is_candidate_list(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Number(number @ 12..)
        if number.to_string().as_bytes().is_sorted_by(|a, b| a < b))
}
