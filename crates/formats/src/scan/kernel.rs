//! The kernel, for boards that are written with one byte to a cell in any alphabet.

use sudoku_check::{Batch, Encoding, Rules};

use crate::base::bytes::{count, find_any};
use crate::base::limits::CLASSIC_SIDE;
use crate::base::symbol::{Alphabet, Symbol, Symbols};
use crate::scan::sink::Sink;

/// What a byte that is no cell is translated to. No side that letters can spell has this value.
const STRAY: u8 = u8::MAX;

pub(crate) struct Kernel<'r> {
    batch: Batch<'r>,
    side: usize,
    blank: u8,
    /// The value of each byte, unless the kernel can read them where they lie.
    translation: Option<[u8; 256]>,
}

impl<'r> Kernel<'r> {
    /// For boards with this `blank`, or 0, in the `alphabet` of their list if that is not the
    /// default. `None` if `sink` may pass no record unseen.
    pub fn new(
        sink: &Sink,
        rules: &'r Rules,
        alphabet: Option<Alphabet>,
        blank: u8,
    ) -> Option<Self> {
        let (options, side) = (sink.options, rules.size());
        let alphabet = options.symbols.map(Symbols::alphabet).or(alphabet);
        let translation = (alphabet.is_some() || options.blank.is_some()).then(|| {
            let alphabet = alphabet.unwrap_or(Alphabet { first: 1, letters: side > CLASSIC_SIDE });
            std::array::from_fn(|byte| {
                let byte = byte as u8;
                let value =
                    alphabet.value(&Symbol::of_char(byte.into()), side, options.blank.as_ref());
                value.filter(|_| byte.is_ascii_alphanumeric() || byte == blank).unwrap_or(STRAY)
            })
        });
        let encoding = if translation.is_some() { Encoding::VALUES } else { Encoding::text(blank) };
        Some(Self { batch: sink.screen(rules, encoding)?, side, blank, translation })
    }

    /// The positions of the `boards` that it cannot pass.
    #[inline]
    pub fn failures<'b>(&self, boards: impl Iterator<Item = &'b [u8]>) -> Vec<usize> {
        match &self.translation {
            None if self.side <= CLASSIC_SIDE => self.batch.failures(boards).collect(),
            None => self.batch.failures(boards.map(|board| self.if_from_one(board))).collect(),
            Some(table) => self
                .batch
                .failures(self.translate(table, boards).chunks(self.side.pow(2)))
                .collect(),
        }
    }

    /// The positions of the puzzles with solutions that it cannot pass.
    #[inline]
    pub fn pair_failures<'b>(
        &self,
        pairs: impl Iterator<Item = (&'b [u8], &'b [u8])>,
    ) -> Vec<usize> {
        let Some(table) = &self.translation else {
            return self
                .batch
                .pair_failures(pairs.map(|(puzzle, solution)| (self.if_from_one(puzzle), solution)))
                .collect();
        };
        let (values, cells) =
            (self.translate(table, pairs.flat_map(<[_; 2]>::from)), self.side.pow(2));
        self.batch
            .pair_failures(values.chunks(2 * cells).map(|pair| pair.split_at(cells)))
            .collect()
    }

    /// `board`, or nothing if its zeros may be values, as [`Alphabet::detect`] would find.
    #[inline]
    fn if_from_one<'b>(&self, board: &'b [u8]) -> &'b [u8] {
        if self.side <= CLASSIC_SIDE || find_any(board, [b'0']).is_none() {
            return board;
        }
        let count = |wanted: u8| count(board, |byte| byte.eq_ignore_ascii_case(&wanted));
        let top = char::from_digit(self.side as u32, 36).map_or(0, |top| count(top as u8));
        let is_in_doubt =
            count(self.blank) > 0 || (top == 0 && Alphabet::may_be_full(count(b'0'), self.side));
        if is_in_doubt { &[] } else { board }
    }

    fn translate<'b>(&self, table: &[u8; 256], boards: impl Iterator<Item = &'b [u8]>) -> Vec<u8> {
        let (mut values, cells) = (Vec::new(), self.side.pow(2));
        for board in boards {
            let end = values.len() + cells;
            if board.len() == cells {
                values.extend(board.iter().map(|&byte| table[usize::from(byte)]));
            }
            values.resize(end, STRAY);
        }
        values
    }
}
