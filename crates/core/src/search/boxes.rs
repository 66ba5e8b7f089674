//! The deduction of [`sweep`](super::sweep) for one classic board, with a box in each lane.
//!
//! Each of nine vectors holds the candidates of one place in a box, for all the boxes. So a
//! triad is three vectors, and the other triads of its line are a shuffle away:
//!
//! ```text
//!   lane   0 1 2 3   4 5 6 7   8 9 10 11   12 to 15
//!   box    1 2 3 -   4 5 6 -   7 8  9  -   -
//! ```

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::sweep::{ALL, LANES};

/// The lanes that hold a box. The others stay zero.
const BOXES: [u16; LANES] = [!0, !0, !0, 0, !0, !0, !0, 0, !0, !0, !0, 0, 0, 0, 0, 0];

/// How many lanes apart the boxes of a band are, and those of a stack.
const ACROSS: usize = 1;
const DOWN: usize = 4;

/// The candidates of each place in a box, by lane.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Boxes([[u16; LANES]; 9]);

/// Where deduction ends.
pub(super) enum Settled {
    Failed,
    Solved,
    /// The cell to guess at.
    Stuck(Slot),
}

/// A cell, as its place in its box and the lane of that box.
#[derive(Clone, Copy)]
pub(super) struct Slot(u8);

/// A bit for each slot.
pub(super) type Slots = u128;

/// The lanes from this one on hold no box, and have no bit among [`Slots`].
const USED_LANES: usize = 12;

/// The bits of some `slots`, from the lowest.
#[inline(always)]
pub(super) fn bits(mut slots: Slots) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (slots != 0).then(|| slots.trailing_zeros() as usize)?;
        slots &= slots - 1;
        Some(bit)
    })
}

impl Slot {
    /// That of each cell, in reading order.
    pub const ALL: [Self; 81] = {
        let (mut slots, mut index) = ([Self(0); 81], 0);
        while index < slots.len() {
            slots[index] = Self::of(index);
            index += 1;
        }
        slots
    };

    pub const fn mask(self) -> Slots {
        1 << self.bit()
    }

    /// Its bit among [`Slots`].
    pub const fn bit(self) -> usize {
        self.0 as usize / LANES * USED_LANES + self.0 as usize % LANES
    }

    /// Its cell's place in reading order.
    pub const fn index(self) -> usize {
        let (place, lane) = (self.0 as usize / LANES, self.0 as usize % LANES);
        (lane / DOWN * 3 + place / 3) * 9 + lane % DOWN * 3 + place % 3
    }

    pub const fn of_bit(bit: usize) -> Self {
        Self((bit / USED_LANES * LANES + bit % USED_LANES) as u8)
    }

    /// The slot of the cell with this `index` in reading order.
    pub const fn of(index: usize) -> Self {
        let (row, column) = (index / 9, index % 9);
        let lane = row / 3 * DOWN + column / 3 * ACROSS;
        Self(((row % 3 * 3 + column % 3) * LANES + lane) as u8)
    }
}

/// For each column of a box, the shuffles that take it from three rows, one of each band, to the
/// low bytes of its lanes, and back. An index past the end gives zero.
const SHUFFLES: [[[u8; 32]; 2]; 3] = {
    let (mut shuffles, mut byte) = ([[[u8::MAX; 32]; 2]; 3], 0);
    while byte < 27 {
        let Slot(slot) = Slot::of(byte / 9 * 27 + byte % 9);
        let (place, lane) = (slot / LANES as u8, slot % LANES as u8);
        let [to_lanes, to_rows] = &mut shuffles[place as usize];
        (to_lanes[2 * lane as usize], to_rows[byte]) = (byte as u8, 2 * lane);
        byte += 1;
    }
    shuffles
};

impl Boxes {
    pub const EMPTY: Self = Self([[0; LANES]; 9]);

    #[inline(always)]
    pub fn new<S: Simd>(simd: S, clues: &[u8]) -> Self {
        let (mut boxes, clues) = (Self([[0; LANES]; 9]), &clues[..81]);
        let all = u16x16::load_array(simd, BOXES) & ALL;
        for row in 0..3 {
            let mut rows = [0; 32];
            for band in 0..3 {
                rows[band * 9..][..9].copy_from_slice(&clues[band * 27 + row * 9..][..9]);
            }
            for (column, [to_lanes, _]) in SHUFFLES.into_iter().enumerate() {
                let clues: u16x16<S> =
                    u8x32::load_array(simd, rows).swizzle_dyn_precise(to_lanes).bitcast();
                let given = u16x16::splat(simd, 1) << clues >> 1_u32;
                clues.simd_eq(0).select(all, given).store_array(&mut boxes.0[row * 3 + column]);
            }
        }
        boxes
    }

    pub fn cell(&mut self, slot: Slot) -> &mut u16 {
        &mut self.0.as_flattened_mut()[usize::from(slot.0)]
    }

    pub fn get(&self, slot: Slot) -> u16 {
        self.0.as_flattened()[usize::from(slot.0)]
    }

    /// The cells that are not as they were `before`.
    #[inline(always)]
    pub fn changed<S: Simd>(&self, simd: S, before: &Self) -> Slots {
        let mut changed = 0;
        for (place, (sets, old)) in self.0.iter().zip(&before.0).enumerate() {
            let is_same =
                u16x16::load_array_ref(simd, sets).simd_eq(u16x16::load_array_ref(simd, old));
            changed |= cells_among(!is_same.to_bitmask(), place);
        }
        changed
    }

    /// The cells with no choice left.
    #[inline(always)]
    pub fn fixed<S: Simd>(&self, simd: S) -> Slots {
        let mut fixed = 0;
        for (place, sets) in self.0.iter().enumerate() {
            let sets = u16x16::load_array_ref(simd, sets);
            fixed |= cells_among((sets & (sets - 1)).simd_eq(0).to_bitmask(), place);
        }
        fixed
    }

    /// The values of a solved board.
    #[inline(always)]
    pub fn write_values<S: Simd>(&self, simd: S, values: &mut [u8; 81]) {
        for row in 0..3 {
            let mut rows = u8x32::splat(simd, 0);
            for (column, [_, to_rows]) in SHUFFLES.into_iter().enumerate() {
                let sets = u16x16::load_array_ref(simd, &self.0[row * 3 + column]);
                // The value `v` becomes `v` ones.
                rows |= (sets + sets - 1).count_ones().to_bytes().swizzle_dyn_precise(to_rows);
            }
            for band in 0..3 {
                values[band * 27 + row * 9..][..9]
                    .copy_from_slice(&rows.as_slice()[band * 9..][..9]);
            }
        }
    }

    /// Deduces until nothing more follows, and chooses a guess.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S) -> Settled {
        if !self.deduce(simd) {
            return Settled::Failed;
        }
        best_cell(simd, self).map_or(Settled::Solved, Settled::Stuck)
    }

    /// Deduces until nothing more follows. False if that leaves some cell no value.
    #[inline(always)]
    pub fn deduce<S: Simd>(&mut self, simd: S) -> bool {
        let zero = u16x16::splat(simd, 0);
        let mut cells = [zero; 9];
        for (cell, sets) in cells.iter_mut().zip(&self.0) {
            *cell = u16x16::load_array_ref(simd, sets);
        }
        let mut before = !zero;
        let is_possible = loop {
            let (across, rows) = triads::<S, ACROSS>(&cells, |row, nth| row * 3 + nth);
            let (down, columns) = triads::<S, DOWN>(&cells, |column, nth| nth * 3 + column);
            // These sets only shrink, and while they stay the same, so do the cells.
            let total = across[0] + across[1] + across[2] + down[0] + down[1] + down[2];
            if total.simd_eq(before).all_true() {
                break true;
            }
            before = total;
            let mut least = !zero;
            for (place, cell) in cells.iter_mut().enumerate() {
                let hidden = !(across[place / 3] | down[place % 3]) & ALL;
                let if_none = hidden.simd_eq(0).to_vector().cast_unsigned();
                let kept = *cell & rows[place / 3] & columns[place % 3] & (hidden | if_none);
                (*cell, least) = (kept, least.min(kept));
            }
            if (least | !u16x16::load_array(simd, BOXES)).simd_eq(0).any_true() {
                break false;
            }
        };
        for (cell, sets) in cells.iter().zip(&mut self.0) {
            cell.store_array(sets);
        }
        is_possible
    }
}

/// The cells at one `place` of the boxes in some `lanes`.
#[inline(always)]
fn cells_among(lanes: u64, place: usize) -> Slots {
    Slots::from(lanes & 0b0111_0111_0111) << (place * USED_LANES)
}

/// For the three triads of a box that lie one way, the values that need not be in each, and the
/// values that no neighbour claims.
#[inline(always)]
fn triads<S: Simd, const STEP: usize>(
    cells: &[u16x16<S>; 9],
    place: impl Fn(usize, usize) -> usize,
) -> ([u16x16<S>; 3], [u16x16<S>; 3]) {
    let zero = u16x16::splat(cells[0].simd, 0);
    let (mut present, mut optional, mut allowed) = ([zero; 3], [!zero; 3], [zero; 3]);
    for line in 0..3 {
        for nth in 0..3 {
            let set = cells[place(line, nth)];
            present[line] |= set;
            optional[line] &= !(set & (set & (set - 1)).simd_eq(0).to_vector().cast_unsigned());
        }
    }
    for (line, optional) in optional.iter_mut().enumerate() {
        let [a, b, c, d] = neighbours::<S, STEP>(&present, line);
        *optional &= (a | b) & (c | d);
    }
    for (line, allowed) in allowed.iter_mut().enumerate() {
        let [a, b, c, d] = neighbours::<S, STEP>(&optional, line);
        *allowed = a & b & c & d;
    }
    (optional, allowed)
}

/// The other two triads in the same line, and the other two in the same box.
#[inline(always)]
fn neighbours<S: Simd, const STEP: usize>(triads: &[u16x16<S>; 3], line: usize) -> [u16x16<S>; 4] {
    [
        triads[line].swizzle_dyn(const { rotation(STEP, 1) }),
        triads[line].swizzle_dyn(const { rotation(STEP, 2) }),
        triads[(line + 1) % 3],
        triads[(line + 2) % 3],
    ]
}

/// The shuffle that brings each box the one that is so many `turns` along its band or stack.
const fn rotation(step: usize, turns: usize) -> [u8; 32] {
    let (mut sources, mut byte) = ([0; 32], 0);
    while byte < 32 {
        let from = byte / 2 / step % 4;
        let to = if from < 3 { (from + turns) % 3 } else { from };
        sources[byte] = (byte + 2 * step * to - 2 * step * from) as u8;
        byte += 1;
    }
    sources
}

/// The cell to guess at: of those with the fewest candidates, one in the box that has the most.
#[inline(always)]
fn best_cell<S: Simd>(simd: S, boxes: &Boxes) -> Option<Slot> {
    // The least rank wins. Its four nibbles are the cell's candidates beyond two, how far its
    // box is from crowded, the lane and the place. A decided cell wraps round to the end.
    let zero = u16x16::splat(simd, 0);
    let (mut ranks, mut in_box) = (!zero, zero);
    for (place, sets) in boxes.0.iter().enumerate() {
        let count = u16x16::load_array_ref(simd, sets).count_ones();
        in_box += count;
        ranks = ranks.min((count - 2) << 12_u32 | place as u16);
    }
    // Most boxes have 10 to 40 candidates, which this spreads over a nibble.
    let room = (zero + 20).saturating_sub(in_box >> 1_u32).min(15);
    let lanes = u16x16::from_fn(simd, |lane| lane as u16);
    let [beyond_two, slot] = (ranks | room << 8_u32 | lanes << 4_u32).reduce_min().to_be_bytes();
    (beyond_two >> 4 < 8).then_some(Slot(slot.rotate_left(4)))
}
