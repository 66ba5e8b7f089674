//! Checks 32 boards at once, one in each byte lane.
//!
//! ```text
//! board 0   a0 a1 a2 …                  cell 0   a0 b0 c0 …
//! board 1   b0 b1 b2 …   transpose ->   cell 1   a1 b1 c1 …
//! board 2   c0 c1 c2 …                  cell 2   a2 b2 c2 …
//! ```
//!
//! After the transpose, a unit is a handful of vectors, and no lane looks at another.

use core::ops::Add;

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::{Symbols, twice};
use crate::Rules;

pub(crate) const LANES: usize = 32;

/// A byte has only eight bits for nine values, so 9s are counted apart.
const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const COUNTS: [u8; 16] = [0, 1, 1, 1, 1, 1, 1, 1, 1, NINE, 0, 0, 0, 0, 0, 0];
const NINE: u8 = 0x10;

/// The transposed boards. It outlives one group, because clearing it would cost a tenth of
/// the time.
#[repr(align(32))]
pub(crate) struct Scratch {
    /// The transpose in progress, and then each cell's [`Tally::bits`].
    cells: [[u8; LANES]; 81],
    counts: [[u8; LANES]; 81],
}

/// What some cells of 32 boards hold.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    /// A bit for each of the values 1 to 8 that is present.
    bits: u8x32<S>,
    /// In the low half, how many cells hold 1 to 8. In the high half, how many hold 9.
    counts: u8x32<S>,
}

impl<S: Simd> Add for Tally<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits, counts: self.counts + other.counts }
    }
}

impl<S: Simd> Tally<S> {
    /// Not zero where there are more cells than different values, or a second 9.
    #[inline(always)]
    fn duplicates(self) -> u8x32<S> {
        (self.counts - self.bits.count_ones()) & !NINE
    }
}

impl Scratch {
    pub(crate) fn new() -> Self {
        Self { cells: [[0; LANES]; 81], counts: [[0; LANES]; 81] }
    }

    #[inline(always)]
    pub(super) fn failures<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        symbols: Symbols,
        boards: &[&[u8]; LANES],
    ) -> u32 {
        if rules.is_classic_9x9() && !symbols.allow_blanks {
            return self.read::<S, false>(simd, symbols, boards, 81) | nonzero(self.unsolved(simd));
        }
        // A constant length lets the compiler unroll the loops and drop their bounds checks.
        let unreadable = match rules.cell_count() {
            81 => self.read::<S, true>(simd, symbols, boards, 81),
            len => self.read::<S, true>(simd, symbols, boards, len),
        };
        unreadable | nonzero(self.duplicates(simd, rules))
    }

    /// Tallies every cell, and marks the boards with a stray byte or a length other than `len`.
    ///
    /// Four perfect shuffles of 16 vectors make a transpose. The first is done while loading,
    /// and leaves two independent halves, each small enough to finish in registers.
    #[inline(always)]
    fn read<S: Simd, const COUNT: bool>(
        &mut self,
        simd: S,
        symbols: Symbols,
        boards: &[&[u8]; LANES],
        len: usize,
    ) -> u32 {
        let (base, legal) = (u8x32::splat(simd, symbols.base), twice(simd, &symbols.legal));
        let (blocks, mut unreadable) = (len / 16, 0);
        for first in 0..8 {
            let lanes = [first, first + 16, first + 8, first + 24];
            let mut four = [&[0; 81][..len]; 4];
            for (board, lane) in four.iter_mut().zip(lanes) {
                match boards[lane].len() == len {
                    true => *board = boards[lane],
                    false => unreadable |= 1 << lane,
                }
            }
            let mut strays = [u8x32::splat(simd, 0); 2];
            for start in (0..blocks).map(|block| block * 16) {
                let mut slots = strays;
                for pair in 0..2 {
                    let low = u8x16::from_slice(simd, &four[2 * pair][..len][start..][..16]);
                    let high = u8x16::from_slice(simd, &four[2 * pair + 1][..len][start..][..16]);
                    let bytes = low.combine(high);
                    slots[pair] = (bytes - base).min(15);
                    strays[pair] |= legal.swizzle_dyn_within_blocks(slots[pair]) ^ bytes;
                }
                let (low, high) = zip_halves(simd, slots[0], slots[1]);
                low.store_array(&mut self.cells[start + first]);
                high.store_array(&mut self.cells[start + first + 8]);
            }
            if nonzero(strays[0] | strays[1]) != 0 {
                for (nth, lane) in lanes.into_iter().enumerate() {
                    let half = (nonzero(strays[nth / 2]) >> (nth % 2 * 16)) as u16;
                    unreadable |= u32::from(half != 0) << lane;
                }
            }
            for cell in blocks * 16..len {
                for (board, lane) in four.into_iter().zip(lanes) {
                    self.cells[cell][lane] = board[..len][cell];
                }
            }
        }
        for start in (0..blocks * 2).map(|half| half * 8) {
            let mut rows = [base; 8];
            for (row, cell) in rows.iter_mut().zip(&self.cells[start..start + 8]) {
                *row = u8x32::load_array_ref(simd, cell);
            }
            let columns = shuffle(simd, shuffle(simd, shuffle(simd, rows)));
            for (cell, slots) in (start..start + 8).zip(columns) {
                self.store_tally::<S, COUNT>(simd, cell, slots);
            }
        }
        for cell in blocks * 16..len {
            let bytes = u8x32::load_array_ref(simd, &self.cells[cell]);
            let slots = (bytes - base).min(15);
            unreadable |= nonzero(legal.swizzle_dyn_within_blocks(slots) ^ bytes);
            self.store_tally::<S, COUNT>(simd, cell, slots);
        }
        unreadable
    }

    #[inline(always)]
    fn store_tally<S: Simd, const COUNT: bool>(&mut self, simd: S, cell: usize, slots: u8x32<S>) {
        twice(simd, &BITS).swizzle_dyn_within_blocks(slots).store_array(&mut self.cells[cell]);
        if COUNT {
            twice(simd, &COUNTS)
                .swizzle_dyn_within_blocks(slots)
                .store_array(&mut self.counts[cell]);
        }
    }

    /// Not zero where a full classic board is not solved. It needs no counts.
    ///
    /// A unit with all of 1 to 8 has room for one 9 at most. A row whose bits also add up to
    /// 255 has exactly one. That makes nine in all, so every column and box has its 9 too.
    #[inline(always)]
    fn unsolved<S: Simd>(&self, simd: S) -> u8x32<S> {
        let zero = u8x32::splat(simd, 0);
        let (mut in_all, mut columns) = (!zero, [zero; 9]);
        for band in 0..3 {
            let mut boxes = [zero; 3];
            for row in band * 3..band * 3 + 3 {
                let (mut in_row, mut sum) = (zero, zero);
                for (column, in_column) in columns.iter_mut().enumerate() {
                    let bits = self.tally(simd, row * 9 + column).bits;
                    (in_row, sum) = (in_row | bits, sum + bits);
                    *in_column |= bits;
                    boxes[column / 3] |= bits;
                }
                in_all &= in_row & sum;
            }
            in_all &= boxes[0] & boxes[1] & boxes[2];
        }
        for in_column in columns {
            in_all &= in_column;
        }
        !in_all
    }

    /// Not zero where a board has a duplicate in some unit.
    #[inline(always)]
    fn duplicates<S: Simd>(&self, simd: S, rules: &Rules) -> u8x32<S> {
        let zero = u8x32::splat(simd, 0);
        let mut faults = zero;
        let mut checked = 0;
        if rules.size() == 9 {
            let has_boxes = rules.box_shape() == Some((3, 3));
            checked = if has_boxes { 27 } else { 18 };
            // Rows and boxes are made of the same triples.
            for band in (0..3).map(|band| band * 27) {
                let mut boxes = [Tally { bits: zero, counts: zero }; 3];
                for row in (0..3).map(|row| band + row * 9) {
                    let left = self.triple(simd, row, 1);
                    let (middle, right) =
                        (self.triple(simd, row + 3, 1), self.triple(simd, row + 6, 1));
                    faults |= (left + middle + right).duplicates();
                    boxes = [boxes[0] + left, boxes[1] + middle, boxes[2] + right];
                }
                if has_boxes {
                    faults |= boxes[0].duplicates() | boxes[1].duplicates() | boxes[2].duplicates();
                }
            }
            for top in 0..9 {
                let (middle, bottom) =
                    (self.triple(simd, top + 27, 9), self.triple(simd, top + 54, 9));
                faults |= (self.triple(simd, top, 9) + middle + bottom).duplicates();
            }
        }
        for unit in (checked..rules.unit_count()).map(|nth| rules.unit(nth)) {
            let mut tally = Tally { bits: zero, counts: zero };
            for index in unit.indices() {
                tally = tally + self.tally(simd, index);
            }
            faults |= tally.duplicates();
        }
        faults
    }

    #[inline(always)]
    fn triple<S: Simd>(&self, simd: S, first: usize, step: usize) -> Tally<S> {
        self.tally(simd, first)
            + self.tally(simd, first + step)
            + self.tally(simd, first + 2 * step)
    }

    #[inline(always)]
    fn tally<S: Simd>(&self, simd: S, index: usize) -> Tally<S> {
        Tally {
            bits: u8x32::load_array_ref(simd, &self.cells[index]),
            counts: u8x32::load_array_ref(simd, &self.counts[index]),
        }
    }
}

/// Bit `i` says whether lane `i` is not zero.
#[inline(always)]
fn nonzero<S: Simd>(lanes: u8x32<S>) -> u32 {
    !(lanes.simd_eq(0).to_bitmask() as u32)
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, rows: [u8x32<S>; 8]) -> [u8x32<S>; 8] {
    let mut shuffled = rows;
    for row in 0..4 {
        (shuffled[2 * row], shuffled[2 * row + 1]) = zip_halves(simd, rows[row], rows[row + 4]);
    }
    shuffled
}

/// Interleaves `a` and `b` within each 16-byte half.
#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    // AVX2 has this very operation, which the portable interface does not offer.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        let (low, high) = unpack(avx2, *a, *b);
        return (low.simd_into(simd), high.simd_into(simd));
    }
    let ((a_low, a_high), (b_low, b_high)) = (simd.split_u8x32(a), simd.split_u8x32(b));
    let (low, high) = (a_low.interleave(b_low), a_high.interleave(b_high));
    (low.0.combine(high.0), low.1.combine(high.1))
}

fearless_simd::kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, a: [u8; 32], b: [u8; 32]) -> ([u8; 32], [u8; 32]) {
        #[cfg(target_arch = "x86")]
        use core::arch::x86::{_mm256_unpackhi_epi8, _mm256_unpacklo_epi8};
        #[cfg(target_arch = "x86_64")]
        use core::arch::x86_64::{_mm256_unpackhi_epi8, _mm256_unpacklo_epi8};

        let (a, b) = (u8x32::load_array(avx2, a).into(), u8x32::load_array(avx2, b).into());
        let low: u8x32<_> = _mm256_unpacklo_epi8(a, b).simd_into(avx2);
        let high: u8x32<_> = _mm256_unpackhi_epi8(a, b).simd_into(avx2);
        (*low, *high)
    }
);
