//! One round of deduction on 16 classic boards at once.
//!
//! Each of 81 vectors holds one cell's candidates, as nine bits, for every board. A *triad* is
//! the three cells that a box shares with a row or a column. Within a band:
//!
//! ```text
//!   a a a | b b b | c c c      A value must be in triad a if one of its cells has no other,
//!   d d d |       |            if b and c lack it, or if d and e lack it. It then leaves
//!   e e e |       |            b, c, d and e.
//! ```
//!
//! That one rule, across and then down, gives naked singles and locked candidates. A value that
//! must be in both of a cell's triads is a hidden single.

use fearless_simd::{prelude::*, u16x16};

pub(super) const LANES: usize = 16;
pub(super) const ALL: u16 = 0x1ff;

#[repr(align(32))]
pub(super) struct Grid {
    pub cells: [[u16; LANES]; 81],
    /// For each triad of a row, the values that need not be in it.
    optional: [[u16; LANES]; 27],
    /// The sum of each lane's cells, which falls whenever a candidate goes.
    pub totals: [u16; LANES],
}

/// What a sweep showed, with a bit for each lane.
pub(super) struct Progress {
    /// Some cell has no candidate left.
    pub failed: u16,
    /// Every cell has one.
    pub filled: u16,
    /// Nothing changed.
    pub stuck: u16,
}

impl Grid {
    pub fn new() -> Self {
        Self { cells: [[0; LANES]; 81], optional: [[0; LANES]; 27], totals: [0; LANES] }
    }

    #[inline(always)]
    pub fn sweep<S: Simd>(&mut self, simd: S) -> Progress {
        for band in 0..3 {
            let cell = |line, along| band * 27 + line * 9 + along;
            let optional = self.optional_values(simd, cell);
            each_triad(
                #[inline(always)]
                |triad| {
                    let allowed = allowed(&optional, triad);
                    optional[triad].store_array(&mut self.optional[band * 9 + triad]);
                    for nth in 0..3 {
                        let cell = &mut self.cells[band * 27 + triad * 3 + nth];
                        (u16x16::load_array_ref(simd, cell) & allowed).store_array(cell);
                    }
                },
            );
        }
        let zero = u16x16::splat(simd, 0);
        let (mut total, mut least, mut spare) = (zero, !zero, zero);
        for stack in 0..3 {
            let cell = |line, along| along * 9 + stack * 3 + line;
            let optional = self.optional_values(simd, cell);
            each_triad(
                #[inline(always)]
                |triad| {
                    let allowed = allowed(&optional, triad);
                    for nth in 0..3 {
                        let row = triad % 3 * 3 + nth;
                        let across = u16x16::load_array_ref(simd, &self.optional[row * 3 + stack]);
                        let hidden = !(across | optional[triad]) & ALL;
                        let if_none = hidden.simd_eq(0).to_vector().cast_unsigned();
                        let cell = &mut self.cells[cell(triad / 3, row)];
                        let kept =
                            u16x16::load_array_ref(simd, cell) & allowed & (hidden | if_none);
                        kept.store_array(cell);
                        (total, least, spare) =
                            (total + kept, least.min(kept), spare | kept & (kept - 1));
                    }
                },
            );
        }
        let stuck = total.simd_eq(self.totals).to_bitmask() as u16;
        total.store_array(&mut self.totals);
        Progress {
            failed: least.simd_eq(0).to_bitmask() as u16,
            filled: spare.simd_eq(0).to_bitmask() as u16,
            stuck,
        }
    }

    /// For each triad of three lines, the values that need not be in it.
    #[inline(always)]
    fn optional_values<S: Simd>(
        &self,
        simd: S,
        cell: impl Fn(usize, usize) -> usize,
    ) -> [u16x16<S>; 9] {
        let zero = u16x16::splat(simd, 0);
        let (mut present, mut optional) = ([zero; 9], [zero; 9]);
        each_triad(
            #[inline(always)]
            |triad| {
                let mut singles = zero;
                for nth in 0..3 {
                    let set = u16x16::load_array_ref(
                        simd,
                        &self.cells[cell(triad / 3, triad % 3 * 3 + nth)],
                    );
                    present[triad] |= set;
                    singles |= set & (set & (set - 1)).simd_eq(0).to_vector().cast_unsigned();
                }
                optional[triad] = !singles;
            },
        );
        each_triad(
            #[inline(always)]
            |triad| {
                let [a, b, c, d] = neighbours(triad);
                optional[triad] &= (present[a] | present[b]) & (present[c] | present[d]);
            },
        );
        optional
    }
}

/// The values that no neighbour of `triad` claims.
#[inline(always)]
fn allowed<S: Simd>(optional: &[u16x16<S>; 9], triad: usize) -> u16x16<S> {
    let [a, b, c, d] = neighbours(triad);
    optional[a] & optional[b] & optional[c] & optional[d]
}

/// The other two triads in the same line, and the other two in the same box.
#[inline(always)]
const fn neighbours(triad: usize) -> [usize; 4] {
    let line = triad / 3 * 3;
    [line + (triad + 1) % 3, line + (triad + 2) % 3, (triad + 3) % 9, (triad + 6) % 9]
}

/// A loop that is always unrolled, so that every index in it is a constant.
#[inline(always)]
fn each_triad(mut step: impl FnMut(usize)) {
    step(0);
    step(1);
    step(2);
    step(3);
    step(4);
    step(5);
    step(6);
    step(7);
    step(8);
}
