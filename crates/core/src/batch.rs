//! Many boards at once, straight from borrowed bytes.

use core::{array, iter};

use crate::kernel::{Backend, LANES, Scratch, Symbols, large};
use crate::violation::faults;
use crate::{Encoding, Rules};

/// Checks many boards that share one set of rules, without copying them.
///
/// Each board is a slice of one byte per cell. A slice of the wrong length fails, and so
/// does one with a byte that is neither a value nor a blank. Sides from 4 to 9 run on the
/// best vector instructions that the processor has, 32 boards at a time. Sides up to 50 take
/// one pass with a bit for each value.
///
/// ```
/// use sudoku_check::{Batch, Encoding, Rules};
///
/// let rules = Rules::classic(4)?;
/// let text = "12..34..........\n11..............\n12..34.\n";
/// let batch = Batch::new(&rules, Encoding::TEXT);
/// assert!(batch.failures(text.lines().map(str::as_bytes)).eq([1, 2]));
///
/// let array = [0; 3 * 16];
/// assert_eq!(Batch::new(&rules, Encoding::VALUES).failures(array.chunks(16)).count(), 0);
/// # Ok::<(), sudoku_check::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Batch<'r> {
    rules: &'r Rules,
    encoding: Encoding,
    allow_blanks: bool,
    pub(crate) backend: Option<Backend>,
}

impl<'r> Batch<'r> {
    /// A check that passes valid boards.
    pub fn new(rules: &'r Rules, encoding: Encoding) -> Self {
        let backend = Backend::detect().filter(|_| Backend::handles(rules));
        Self { rules, encoding, allow_blanks: true, backend }
    }

    /// The same check, passing only solved boards.
    #[must_use]
    pub fn solved(self) -> Self {
        Self { allow_blanks: false, ..self }
    }

    /// The positions of the boards that fail, in rising order, found lazily.
    pub fn failures<'b>(
        self,
        boards: impl IntoIterator<Item = &'b [u8]>,
    ) -> impl Iterator<Item = usize> {
        let (symbols, mut scratch) = (self.symbols(self.allow_blanks), Scratch::new());
        let decoded = self.decoded(self.allow_blanks);
        in_groups(boards, move |group| match self.backend {
            Some(backend) => backend.failures(self.rules, symbols, group, &mut scratch),
            None => mask(group, |board| {
                !decoded.as_ref().is_some_and(|decoded| self.passes(board, decoded))
            }),
        })
    }

    /// The positions of the `(puzzle, solution)` pairs that fail, in rising order.
    ///
    /// A pair passes if the solution is solved and keeps every clue, which makes the
    /// puzzle valid too.
    pub fn pair_failures<'b>(
        self,
        pairs: impl IntoIterator<Item = (&'b [u8], &'b [u8])>,
    ) -> impl Iterator<Item = usize> {
        let (clues, values) = (self.symbols(self.allow_blanks), self.symbols(false));
        let (mut scratch, decoded) = (Scratch::new(), self.decoded(false));
        in_groups(pairs, move |group| match self.backend {
            Some(backend) => {
                let solutions = group.map(|(_, solution)| solution);
                backend.failures(self.rules, values, &solutions, &mut scratch)
                    | backend.changed_clues(clues, group)
            }
            None => mask(group, |&(puzzle, solution)| {
                !decoded.as_ref().is_some_and(|decoded| {
                    self.solved().passes(solution, decoded)
                        && self.keeps_clues(puzzle, solution, decoded)
                })
            }),
        })
    }

    fn keeps_clues(&self, puzzle: &[u8], solution: &[u8], decoded: &Decoded) -> bool {
        let is_kept = |(&clue, &value): (&u8, &u8)| {
            let clue = decoded.values[usize::from(clue)];
            (clue == decoded.values[usize::from(value)]) | (self.allow_blanks & (clue == Some(0)))
        };
        puzzle.len() == solution.len()
            && puzzle.iter().zip(solution).fold(true, |all, cell| all & is_kept(cell))
    }

    /// What each byte stands for, unless the vector kernel reads them.
    fn decoded(&self, allow_blanks: bool) -> Option<Decoded> {
        self.backend.is_none().then(|| {
            let decode = |byte| self.encoding.decode(byte as u8, self.rules.size());
            let values = array::from_fn(decode);
            let bits = values.map(|value| {
                value.filter(|&value| allow_blanks || value != 0).map_or(large::STRAY, large::bit)
            });
            Decoded { values, bits }
        })
    }

    fn symbols(&self, allow_blanks: bool) -> Symbols {
        Symbols::new(self.encoding, self.rules.size(), allow_blanks)
    }

    /// The scalar path.
    fn passes(&self, board: &[u8], Decoded { values, bits }: &Decoded) -> bool {
        if board.len() != self.rules.cell_count() {
            return false;
        }
        if self.rules.size() <= large::LARGEST_SIDE {
            return large::is_valid(self.rules, board, |byte| bits[usize::from(byte)]);
        }
        let is_allowed = |value| self.allow_blanks || value != 0;
        let value_at = |index: usize| values[usize::from(board[index])].unwrap_or(0);
        board.iter().all(|&byte| values[usize::from(byte)].is_some_and(is_allowed))
            && self.rules.units().all(|unit| faults(unit, value_at).next().is_none())
            && self.rules.keeps_constraints(value_at)
    }
}

/// The value of each byte, and its [bit](large::bit).
struct Decoded {
    values: [Option<u8>; 256],
    bits: [u64; 256],
}

fn mask<T>(group: &[T], fails: impl Fn(&T) -> bool) -> u32 {
    group.iter().rev().fold(0, |mask, item| mask << 1 | u32::from(fails(item)))
}

/// Hands `items` to `failures` a group at a time, and turns its masks into positions.
fn in_groups<T: Copy + Default>(
    items: impl IntoIterator<Item = T>,
    mut failures: impl FnMut(&[T; LANES]) -> u32,
) -> impl Iterator<Item = usize> {
    let mut items = items.into_iter().fuse();
    let (mut start, mut len, mut failed) = (0, 0, 0_u32);
    // A short last group leaves old items in its spare lanes, which are masked off.
    let mut group = [T::default(); LANES];
    iter::from_fn(move || {
        while failed == 0 {
            start += len;
            len = group.iter_mut().map_while(|slot| items.next().map(|item| *slot = item)).count();
            if len == 0 {
                return None;
            }
            failed = failures(&group) & (u32::MAX >> (LANES - len));
        }
        let lane = failed.trailing_zeros() as usize;
        failed &= failed - 1;
        Some(start + lane)
    })
}
