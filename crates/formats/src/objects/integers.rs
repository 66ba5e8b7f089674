//! Writes a program's lists of integers as a file would have them.

use crate::base::limits::LARGEST_SIDE;
use crate::base::options::Options;
use crate::base::symbol::{Symbol, Symbols};
use crate::base::value::{Kind, Value};
use crate::grid::row::as_cells;

/// Writes the integers in some lists in the symbols of `options`, and says whether there were any.
pub(super) fn respell(value: &mut Value, options: &Options) -> bool {
    let Kind::List(items) = &mut value.kind else { return false };
    let mut has_integers = false;
    for item in items {
        if let Kind::Scalar(Symbol::Number(token)) = item.kind {
            item.kind = Kind::Scalar(symbol(token, options));
            has_integers = true;
        } else {
            has_integers |= respell(item, options);
        }
    }
    has_integers
}

fn symbol(token: i64, options: &Options) -> Symbol {
    /// The nearest number that is neither a value nor a blank in any alphabet.
    const STRAY: i64 = -2;
    let (numbering, symbols) = (options.numbering(), options.symbols);
    match (numbering.value(token.into(), symbols.map_or(LARGEST_SIDE, Symbols::count)), symbols) {
        _ if token == numbering.blank => Symbol::Empty,
        (Some(value), None) => Symbol::Number(value.into()),
        (Some(value), Some(symbols)) => {
            Symbol::of_word(symbols.alphabet().symbol(value).to_string())
        }
        (None, None) if token <= STRAY || token > LARGEST_SIDE as i64 => Symbol::Number(token),
        (None, _) => Symbol::Junk(token.to_string().into()),
    }
}

/// Puts a square of cells into one list, as an array has them, and gives its side.
///
/// In a file, a small square may be any few numbers, and large numbers may be pencil marks. Here
/// the caller has said that it is a board.
pub(super) fn flatten_square(value: &mut Value) -> Option<usize> {
    let Kind::List(rows) = &mut value.kind else { return None };
    let side = rows.len();
    let is_row = |row: &Value| as_cells(row).is_some_and(|cells| cells.len() == side);
    if !(1..=LARGEST_SIDE).contains(&side) || !rows.iter().all(is_row) {
        return None;
    }
    let mut cells = Vec::with_capacity(side * side);
    for row in rows.iter_mut() {
        if let Kind::List(row) = &mut row.kind {
            cells.append(row);
        }
    }
    *rows = cells;
    Some(side)
}
