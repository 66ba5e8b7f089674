//! The fast way through a batch: the kernel passes most rows, and the rest are read plainly.

use hashbrown::HashSet;
use sudoku_check::Encoding;

use crate::base::limits::{CLASSIC_CELLS, CLASSIC_SIDE, SMALLEST_SIDE};
use crate::base::place::Pos;
use crate::grid::expect::Expect;
use crate::read::parquet::batch::{BatchRow, RowBatch};
use crate::read::parquet::leaf::Leaf;
use crate::read::parquet::schema::{Schema, Simple};
use crate::read::parquet::strip::{Datum, Entries};
use crate::records::columns::Columns;
use crate::records::rule_names::Key;
use crate::scan::sink::Sink;

/// A board as the kernel reads it, a character to a cell.
type Cells = [u8; CLASSIC_CELLS];
/// No cell is written so. A row that the kernel is not to pass has it in every cell.
const MISFIT: u8 = b'!';

/// How to screen the rows of one file.
pub(super) struct RowScreen {
    side: usize,
    puzzle: BoardColumn,
    solution: Option<BoardColumn>,
    spare: Vec<SpareColumn>,
}

struct BoardColumn {
    leaf: usize,
    /// The repetition levels of one whole board as a list, or as lists. `None` if it is a text.
    repetitions: Option<Vec<u8>>,
}

struct SpareColumn {
    nth: usize,
    field: Simple,
    has_plain_name: bool,
}

impl RowScreen {
    /// `None` if the rows have more to them than the kernel and the test of irrelevant texts can see.
    pub fn new(schema: &Schema, columns: &Columns) -> Option<Self> {
        let side = columns.size.filter(|side| (SMALLEST_SIDE..=CLASSIC_SIDE).contains(side))?;
        if columns.folds.is_some() || columns.has_paths() || columns.alphabet.is_some() {
            return None;
        }
        let board = |nth| BoardColumn::new(schema.simple(nth)?, side);
        let spare = |nth: usize| {
            let field = schema.simple(nth).filter(|field| field.lists == 0)?;
            let has_plain_name = Key::of(schema.names[nth].as_bytes()) == Key::Plain;
            Some(SpareColumn { nth, field, has_plain_name })
        };
        let is_spare = |&nth: &usize| nth != columns.puzzle && Some(nth) != columns.roles.solution;
        Some(Self {
            side,
            puzzle: board(columns.puzzle)?,
            solution: columns.roles.solution.map_or(Some(None), |nth| board(nth).map(Some))?,
            spare: (0..schema.names.len()).filter(is_spare).map(spare).collect::<Option<_>>()?,
        })
    }

    /// The rows of `batch` that must be read plainly. `None` if the kernel cannot be used.
    pub fn failures(&self, batch: &RowBatch, columns: &Columns, sink: &Sink) -> Option<Vec<usize>> {
        let options = sink.options;
        let counts_solutions = options.skips_solutions() && self.solution.is_some();
        if !options.has_default_symbols() || options.answers.is_some() || counts_solutions {
            return None;
        }
        let rules = options.cached_rules(self.side).ok()?;
        let kernel = sink.screen(&rules, Encoding::TEXT)?;
        let (len, expect) = (self.side.pow(2), Expect::new(options).beside(self.side));
        let mut puzzles = self.puzzle.boards(batch, len);
        for spare in &self.spare {
            let mut known = HashSet::new();
            for (row, puzzle) in batch.rows().zip(&mut puzzles) {
                if !spare.is_irrelevant(row, columns, expect, &mut known) {
                    puzzle.fill(MISFIT);
                }
            }
        }
        let puzzles = puzzles.iter().map(|cells| &cells[..len]);
        let Some(solution) = &self.solution else {
            return Some(kernel.failures(puzzles).collect());
        };
        let solutions = solution.boards(batch, len);
        let pairs = puzzles.zip(solutions.iter().map(|cells| &cells[..len]));
        Some(kernel.pair_failures(pairs).collect())
    }
}

impl BoardColumn {
    fn new(Simple { leaf, meaning, lists }: Simple, side: usize) -> Option<Self> {
        // A cell that starts a row of the board continues only the outer list.
        let level =
            |nth: usize| u8::from(nth > 0) + u8::from(lists == 2 && !nth.is_multiple_of(side));
        let repetitions = match (meaning, lists) {
            (Leaf::Plain, 0) => None,
            (Leaf::Plain | Leaf::Unsigned32 | Leaf::Unsigned64, 1 | 2) => {
                Some((0..side * side).map(level).collect())
            }
            _ => return None,
        };
        Some(Self { leaf, repetitions })
    }

    /// The board of `len` cells in each row, or misfits where there is anything else.
    fn boards(&self, batch: &RowBatch, len: usize) -> Vec<Cells> {
        let mut boards = vec![[MISFIT; CLASSIC_CELLS]; batch.len()];
        for (row, cells) in batch.rows().zip(&mut boards) {
            self.copy(row.leaf(self.leaf), &mut cells[..len]);
        }
        boards
    }

    fn copy(&self, mut entries: Entries, cells: &mut [u8]) {
        let Some(repetitions) = &self.repetitions else {
            if let Some(Datum::Bytes(text)) = entries.take_value()
                && text.len() == cells.len()
            {
                cells.copy_from_slice(text);
            }
            return;
        };
        // With a value for each entry, nothing is null or empty. A number that fits four bits is
        // either a digit below, or a sign that is no cell.
        if let Some(numbers) = entries.integers()
            && numbers.len() == cells.len()
            && entries.repetitions == repetitions
            && numbers.iter().fold(0, |bits, number| bits | number) >> 4 == 0
        {
            cells.iter_mut().zip(numbers).for_each(|(cell, &number)| *cell = b'0' + number as u8);
        }
    }
}

impl SpareColumn {
    /// Whether this column of `row` bears on nothing. A text that is slow to judge becomes `known`.
    fn is_irrelevant<'b>(
        &self,
        row: BatchRow<'b>,
        columns: &Columns,
        expect: Expect,
        known: &mut HashSet<&'b [u8]>,
    ) -> bool {
        match (self.field.meaning, row.leaf(self.field.leaf).take_value()) {
            (Leaf::Plain, Some(Datum::Bytes(text))) => {
                columns.is_surely_irrelevant(self.nth, text, expect)
                    || known.contains(text)
                    || (columns.is_irrelevant(self.nth, text, expect) && known.insert(text))
            }
            (_, None | Some(Datum::Integer(_))) => self.has_plain_name,
            // A huge float is read as a text.
            (meaning, Some(datum)) => match meaning.value(datum, Pos::START).as_text() {
                Some(text) => columns.is_surely_irrelevant(self.nth, text, expect),
                None => self.has_plain_name,
            },
        }
    }
}
