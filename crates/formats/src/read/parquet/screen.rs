//! The fast way through a batch: the kernel passes most rows, and the rest are read plainly.

use hashbrown::HashSet;
use sudoku_check::Encoding;

use crate::base::limits::{CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::grid::expect::Expect;
use crate::read::parquet::batch::RowBatch;
use crate::read::parquet::leaf::Leaf;
use crate::read::parquet::schema::{Schema, Simple};
use crate::read::parquet::strip::Datum;
use crate::records::columns::Columns;
use crate::records::rule_names::Key;
use crate::scan::kernel::Packed;

/// No cell is written so. A row that the kernel is not to pass has it in every cell.
const MISFIT: u8 = b'!';

/// The boards of `batch`, a character to a cell. `None` if its rows have more to them than the
/// kernel and the test of irrelevant texts can see.
pub(super) fn pack(
    batch: &RowBatch,
    schema: &Schema,
    columns: &Columns,
    options: &Options,
) -> Option<Packed<'static>> {
    let side = columns.size.filter(|side| (SMALLEST_SIDE..=CLASSIC_SIDE).contains(side))?;
    let (solution, expect) = (columns.roles.solution, Expect::new(options).beside(side));
    let counts_solutions = options.skips_solutions() && solution.is_some();
    let has_plain_columns =
        columns.cell_columns.is_none() && !columns.has_paths() && columns.alphabet.is_none();
    if !has_plain_columns
        || !options.has_default_symbols()
        || options.wants(Role::Answer)
        || counts_solutions
    {
        return None;
    }
    let boards = |nth| boards(batch, schema.simple(nth)?, side);
    let mut puzzles = boards(columns.puzzle)?;
    for nth in (0..schema.names.len()).filter(|&nth| nth != columns.puzzle && Some(nth) != solution)
    {
        let is_void =
            |field: &Simple| batch.strips[field.leaf].definitions.iter().all(|&level| level == 0);
        let Simple { leaf, meaning, .. } =
            schema.simple(nth).filter(|field| field.lists == 0 || is_void(field))?;
        let has_plain_name = Key::of(schema.names[nth].as_bytes()) == Key::Plain;
        // The irrelevant texts that were slow to judge.
        let mut known = HashSet::new();
        for (row, puzzle) in puzzles.chunks_exact_mut(side * side).enumerate() {
            let is_irrelevant = match (meaning, batch.strips[leaf].row(row).take_value()) {
                (Leaf::Plain, Some(Datum::Bytes(text))) => {
                    columns.is_surely_irrelevant(nth, text, expect)
                        || known.contains(text)
                        || (columns.is_irrelevant(nth, text, expect) && known.insert(text))
                }
                (_, None | Some(Datum::Integer(_))) => has_plain_name,
                // A huge float is read as a text.
                (_, Some(datum)) => match meaning.value(datum, Pos::START).as_text() {
                    Some(text) => columns.is_surely_irrelevant(nth, text, expect),
                    None => has_plain_name,
                },
            };
            if !is_irrelevant {
                puzzle.fill(MISFIT);
            }
        }
    }
    let solutions = if let Some(nth) = solution { Some(boards(nth)?.into()) } else { None };
    let rules = options.cached_rules(side).ok()?;
    Some(Packed {
        rules,
        encoding: Encoding::TEXT,
        blank: b'.',
        puzzles: puzzles.into(),
        solutions,
    })
}

/// The board in each row of a column, or misfits where there is anything else. `None` if the
/// column is neither of texts nor of lists of integers.
fn boards(
    batch: &RowBatch,
    Simple { leaf, meaning, lists }: Simple,
    side: usize,
) -> Option<Vec<u8>> {
    if !matches!(
        (meaning, lists),
        (Leaf::Plain, 0..=2) | (Leaf::Unsigned32 | Leaf::Unsigned64, 1 | 2)
    ) {
        return None;
    }
    // A cell that starts a row of the board continues only the outer list.
    let level = |nth: usize| u8::from(nth > 0) + u8::from(lists == 2 && !nth.is_multiple_of(side));
    let repetitions: Vec<_> = (0..side * side).map(level).collect();
    let mut boards = vec![MISFIT; batch.len * side * side];
    for (row, cells) in boards.chunks_exact_mut(side * side).enumerate() {
        let mut entries = batch.strips[leaf].row(row);
        if lists == 0 {
            if let Some(Datum::Bytes(text)) = entries.take_value()
                && text.len() == cells.len()
            {
                cells.copy_from_slice(text);
            }
        // With a value for each entry, nothing is null or empty. A number that fits four bits is
        // either a digit below, or a sign that is no cell.
        } else if let Some(numbers) = entries.integers()
            && numbers.len() == cells.len()
            && entries.repetitions == repetitions
            && numbers.iter().fold(0, |bits, number| bits | number) >> 4 == 0
        {
            cells.iter_mut().zip(numbers).for_each(|(cell, &number)| *cell = b'0' + number as u8);
        }
    }
    Some(boards)
}
