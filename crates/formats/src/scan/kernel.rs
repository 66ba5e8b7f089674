//! The kernel, for boards that are written with one byte to a cell in any alphabet.

use sudoku_check::{Batch, Encoding, Rules};

use crate::base::bytes;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::symbol::{Alphabet, Symbol, Symbols};
use crate::scan::sink::Sink;

/// What a byte that is no cell is translated to. No side that letters can spell has this value.
const STRAY: u8 = u8::MAX;

pub(crate) struct Kernel<'r> {
    batch: Batch<'r>,
    /// For all but plain digits, which the kernel reads where they lie.
    translation: Option<Translation>,
}

struct Translation {
    values: [u8; 256],
    side: usize,
    blank: u8,
    /// Whether each record's own symbols say if 0 is a value.
    is_zero_in_doubt: bool,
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
        let is_large = side > CLASSIC_SIDE;
        let alphabet = options.symbols.map(Symbols::alphabet).or(alphabet);
        if !is_large && alphabet.is_none() && options.blank.is_none() {
            return Some(Self {
                batch: sink.screen(rules, Encoding::text(blank))?,
                translation: None,
            });
        }
        let batch = sink.screen(rules, Encoding::VALUES)?;
        let is_zero_in_doubt = is_large && alphabet.is_none() && options.blank.is_none();
        let alphabet = alphabet.unwrap_or(Alphabet { first: 1, letters: is_large });
        let values = std::array::from_fn(|byte| {
            let is_cell = (byte as u8).is_ascii_alphanumeric() && !b"xX".contains(&(byte as u8));
            let symbol = Symbol::of_char((byte as u8).into());
            let value = alphabet.value(&symbol, side, options.blank.as_ref());
            value.filter(|_| is_cell || byte == blank.into()).unwrap_or(STRAY)
        });
        Some(Self {
            batch,
            translation: Some(Translation { values, side, blank, is_zero_in_doubt }),
        })
    }

    /// The positions of the `boards` that it cannot pass.
    #[inline]
    pub fn failures<'b>(&self, boards: impl Iterator<Item = &'b [u8]>) -> Vec<usize> {
        let Some(translation) = &self.translation else {
            return self.batch.failures(boards).collect();
        };
        let mut values = Vec::new();
        boards.for_each(|board| translation.append(board, &mut values));
        self.batch.failures(values.chunks(translation.side.pow(2))).collect()
    }

    /// The positions of the puzzles with solutions that it cannot pass.
    #[inline]
    pub fn pair_failures<'b>(
        &self,
        pairs: impl Iterator<Item = (&'b [u8], &'b [u8])>,
    ) -> Vec<usize> {
        let Some(translation) = &self.translation else {
            return self.batch.pair_failures(pairs).collect();
        };
        let (mut values, cells) = (Vec::new(), translation.side.pow(2));
        pairs.flat_map(<[_; 2]>::from).for_each(|board| translation.append(board, &mut values));
        self.batch
            .pair_failures(values.chunks(2 * cells).map(|pair| pair.split_at(cells)))
            .collect()
    }
}

impl Translation {
    /// Appends the values of `board`, or strays if it takes more than this to read.
    fn append(&self, board: &[u8], values: &mut Vec<u8>) {
        let (start, cells) = (values.len(), self.side.pow(2));
        if board.len() != cells {
            return values.resize(start + cells, STRAY);
        }
        values.extend(board.iter().map(|&byte| self.values[usize::from(byte)]));
        let count = |text: &[u8], wanted: u8| bytes::count(text, |byte| byte == wanted);
        let is_zero_a_value = || {
            let may_be_full = || Alphabet::may_be_full(count(board, b'0'), self.side);
            count(board, self.blank) > 0
                || (count(&values[start..], self.side as u8) == 0 && may_be_full())
        };
        if self.is_zero_in_doubt && bytes::find_any(board, [b'0']).is_some() && is_zero_a_value() {
            values[start] = STRAY;
        }
    }
}
