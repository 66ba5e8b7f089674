//! The one way from a format's bytes to the kernel, for boards with one byte to a cell.
//!
//! A format says where its boards lie, and reads plainly the records that the kernel does not
//! pass. What becomes of those that pass is decided here, in [`Kernel::pass`].

use std::borrow::Cow;

use sudoku_check::{Batch, Board, Encoding, Rules};

use crate::base::bytes::{self, find_any};
use crate::base::error::Error;
use crate::base::fill::Fill;
use crate::base::fingerprint::Fingerprints;
use crate::base::limits::CLASSIC_SIDE;
use crate::base::role::Role;
use crate::base::symbol::{Alphabet, Symbol, Symbols};
use crate::records::output::Output;
use crate::scan::sink::Sink;
use crate::scan::step::Trial;

/// What a byte that is no cell is translated to. No side that letters can spell has this value.
const STRAY: u8 = u8::MAX;

/// So many puzzles are put to a trial at a time: enough for a search's lanes, and they stay in cache.
const TRIED: usize = 256;

/// A record's puzzle and its solution, as they are written. An empty puzzle never passes.
pub(crate) type Pair<'b> = (&'b [u8], &'b [u8]);

pub(crate) struct Kernel<'r> {
    batch: Batch<'r>,
    rules: &'r Rules,
    encoding: Encoding,
    side: usize,
    blank: u8,
    /// The value of each byte, unless the kernel can read them where they lie.
    translation: Option<[u8; 256]>,
    /// If not, the second board of each [`Pair`] is ignored.
    has_solutions: bool,
    pub answers: Option<AnswerColumn<'r>>,
}

/// Says that the solutions are answers to grade, whose puzzles are written in plain digits.
pub(crate) struct AnswerColumn<'a> {
    pub name: &'a [u8],
    pub fingerprints: Fingerprints,
    /// Whether they have stored solutions, which are then equal to them.
    pub have_solutions: bool,
}

/// The boards of some records end to end, for a format that has decoded them.
pub(crate) struct Packed<'b> {
    /// At most 9×9, since only the reader of a text can tell if a larger board counts from 0.
    pub rules: Rules,
    pub encoding: Encoding,
    pub blank: u8,
    pub puzzles: Cow<'b, [u8]>,
    pub solutions: Option<Cow<'b, [u8]>>,
}

/// [Screens](Kernel::screen) so many `records`, or has `read` take them all if none are `packed`.
pub(crate) fn screen_packed(
    records: usize,
    packed: Option<Packed>,
    sink: &mut Sink,
    mut read: impl FnMut(&mut Sink, usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let batch = packed.as_ref().and_then(|packed| sink.screen(&packed.rules, packed.encoding));
    let Some((batch, Packed { rules, encoding, blank, puzzles, solutions })) =
        batch.zip(packed.as_ref())
    else {
        return (0..records).try_for_each(|nth| read(sink, nth));
    };
    let (side, has_solutions) = (rules.size(), solutions.is_some());
    let kernel = Kernel {
        batch,
        rules,
        encoding: *encoding,
        side,
        blank: *blank,
        translation: None,
        has_solutions,
        answers: None,
    };
    let [puzzles, solutions] = [puzzles, solutions.as_ref().unwrap_or(puzzles)]
        .map(|boards| boards[..records * side * side].chunks_exact(side * side));
    kernel.screen(puzzles.zip(solutions), sink, read).map(drop)
}

impl<'r> Kernel<'r> {
    /// For boards in text with this `blank`, or 0, in the `alphabet` of their list if that is not
    /// the default. `None` if `sink` may pass no record unseen.
    pub fn new(
        sink: &Sink,
        rules: &'r Rules,
        alphabet: Option<Alphabet>,
        blank: u8,
        has_solutions: bool,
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
        let batch = sink.screen(rules, encoding)?;
        Some(Self {
            batch,
            rules,
            encoding,
            side,
            blank,
            translation,
            has_solutions,
            answers: None,
        })
    }

    /// Passes what it can of `records`, has `read` take each of the others in its turn, by its
    /// position, and returns how many there are in all.
    ///
    /// # Errors
    /// The first of `read`. No later record has then been counted.
    #[inline]
    pub fn screen<'b, E>(
        &self,
        records: impl Iterator<Item = Pair<'b>> + Clone,
        sink: &mut Sink,
        mut read: impl FnMut(&mut Sink, usize) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut count, mut next) = (0, 0);
        let mut failures = self.failures(records.clone().inspect(|_| count += 1));
        if let Some(trial) = sink.trial() {
            failures = self.tried(trial, records.clone().map(|(puzzle, _)| puzzle), &failures);
        }
        let mut numbered = records.enumerate();
        for failure in failures.into_iter().chain([count]) {
            if next < failure {
                let passed = numbered.by_ref().skip_while(|(nth, _)| *nth < next);
                self.pass(failure - next, passed.map(|(_, boards)| boards), sink);
            }
            if failure < count {
                read(sink, failure)?;
            }
            next = failure + 1;
        }
        Ok(count)
    }

    /// The positions of the `puzzles` that are among the kernel's `failures`, or fail the `trial`.
    #[inline(never)]
    fn tried<'b>(
        &self,
        trial: &dyn Trial,
        puzzles: impl Iterator<Item = &'b [u8]>,
        failures: &[usize],
    ) -> Vec<usize> {
        let decode = |byte| self.encoding.decode(byte as u8, self.side).unwrap_or(STRAY);
        let table = self.translation.unwrap_or_else(|| std::array::from_fn(decode));
        let (mut all, mut values) = (failures.to_vec(), vec![0; self.side.pow(2)]);
        let mut left = puzzles.enumerate().filter(|(nth, _)| failures.binary_search(nth).is_err());
        let (mut positions, mut boards) = (Vec::new(), Vec::with_capacity(TRIED));
        loop {
            for (nth, puzzle) in left.by_ref().take(TRIED) {
                values
                    .iter_mut()
                    .zip(puzzle)
                    .for_each(|(value, &byte)| *value = table[usize::from(byte)]);
                boards.push(Board::new(self.rules.clone(), &values).expect("the kernel passed it"));
                positions.push(nth);
            }
            let mut passes = trial.passes(&boards).into_iter();
            let is_last = passes.len() < TRIED;
            all.extend(positions.drain(..).filter(|_| passes.next() != Some(true)));
            boards.clear();
            if is_last {
                all.extend(left.map(|(nth, _)| nth));
                all.sort_unstable();
                return all;
            }
        }
    }

    /// Takes the first `count` of `records`, which have passed. They are found only if needed.
    fn pass<'b>(&self, count: usize, records: impl Iterator<Item = Pair<'b>>, sink: &mut Sink) {
        sink.count_screened(count);
        if let Some(mix) = sink.mix().filter(|_| !self.has_solutions) {
            for (puzzle, _) in records.take(count) {
                // To count the blanks takes longer than the check, and one vector nearly always has some.

                let has_blank = |start: &[u8; 16]| {
                    start.iter().fold(false, |has, &byte| has | self.is_blank(byte))
                };
                if !(mix.has(Fill::Open) && puzzle.first_chunk().is_some_and(has_blank)) {
                    mix.add(Fill::of(bytes::count(puzzle, |byte| self.is_blank(byte)), self.side));
                }
            }
            return;
        }
        let Some(AnswerColumn { name, fingerprints, have_solutions }) = &self.answers else {
            return;
        };
        let mut values = vec![0; self.side.pow(2)];
        let fingerprint = |(puzzle, _): Pair| {
            let value = |&byte: &u8| if byte.is_ascii_digit() { byte - b'0' } else { 0 };
            values.iter_mut().zip(puzzle).for_each(|(slot, byte)| *slot = value(byte));
            fingerprints.of(&values)
        };
        sink.screened_answers().puzzles.extend(records.take(count).map(fingerprint));
        sink.screened_answers().have_solutions = *have_solutions;
        sink.reading().add_column(Role::Answer, name);
    }

    #[inline]
    fn is_blank(&self, byte: u8) -> bool {
        match &self.translation {
            Some(table) => table[usize::from(byte)] == 0,
            None => (byte == self.blank) | (byte == b'0'),
        }
    }

    /// The positions of the `records` that it cannot pass.
    #[inline]
    fn failures<'b>(&self, records: impl Iterator<Item = Pair<'b>>) -> Vec<usize> {
        let (batch, cells) = (self.batch, self.side.pow(2));
        if self.has_solutions {
            let Some(table) = &self.translation else {
                let pairs = records.map(|(puzzle, solution)| (self.if_from_one(puzzle), solution));
                return batch.pair_failures(pairs).collect();
            };
            let values = self.translate(table, records.flat_map(<[_; 2]>::from));
            return batch
                .pair_failures(values.chunks(2 * cells).map(|pair| pair.split_at(cells)))
                .collect();
        }
        let boards = records.map(|(puzzle, _)| puzzle);
        match &self.translation {
            None if self.side <= CLASSIC_SIDE => batch.failures(boards).collect(),
            None => batch.failures(boards.map(|board| self.if_from_one(board))).collect(),
            Some(table) => batch.failures(self.translate(table, boards).chunks(cells)).collect(),
        }
    }

    /// `board`, or nothing if its zeros may be values, as [`Alphabet::detect`] would find.
    #[inline]
    fn if_from_one<'b>(&self, board: &'b [u8]) -> &'b [u8] {
        if self.side <= CLASSIC_SIDE || find_any(board, [b'0']).is_none() {
            return board;
        }
        let count = |wanted: u8| bytes::count(board, |byte| byte.eq_ignore_ascii_case(&wanted));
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
