//! Checks one classic board, with a row in each vector.
//!
//! Distinct powers of two add up to their OR, and repeated ones to more. Nine of them would
//! overflow a byte, so each half of the vector takes some of the values:
//!
//! ```text
//! row       5  3  .  .  7  .  .  .  . | 5  3  .  .  7  .  .  .  .
//! bits     16  4  0  0  0  0  0  0  0 | 0  0  0  0  2  0  0  0  0
//!           values 1 to 5               values 6 to 9
//! ```
//!
//! That settles columns and boxes. Rows lie across the lanes, so their cells are compared.

use fearless_simd::{prelude::*, u8x32};

use super::twice;

const BITS: [u8; 32] = {
    let (mut bits, mut value) = ([0; 32], 1);
    while value <= 9 {
        match value {
            ..=5 => bits[value] = 1 << (value - 1),
            _ => bits[16 + value] = 1 << (value - 6),
        }
        value += 1;
    }
    bits
};

/// The 27 pairs of a row's cells that lie in different boxes. Spare lanes repeat the first.
const PAIRS: [[u8; 32]; 2] = {
    let (mut pairs, mut lane) = ([[0; 32]; 2], 0);
    while lane < 32 {
        let cell = lane % 9;
        pairs[0][lane] = cell as u8;
        pairs[1][lane] = ((cell / 3 + 1) % 3 * 3 + lane / 9 % 3) as u8;
        lane += 1;
    }
    pairs
};

/// Both halves of a vector go on past the row's end. These lanes hold columns and boxes.
const COLUMN_LANES: u64 = 0x01ff_01ff;
const BOX_LANES: u64 = 0x0049_0049;

#[inline(always)]
pub(super) fn is_valid<S: Simd>(simd: S, values: &[u8; 81]) -> bool {
    let zero = u8x32::splat(simd, 0);
    let (mut in_rows, mut in_boxes) = (zero, zero);
    let (mut column_sum, mut column_or) = (zero, zero);
    for band in bands(simd, values) {
        let (mut sum, mut or) = (zero, zero);
        for row in band {
            let bits = u8x32::load_array(simd, BITS).swizzle_dyn_within_blocks(row);
            (sum, or) = (sum + bits, or | bits);
            let left = row.swizzle_dyn_within_blocks(PAIRS[0]);
            let right = row.swizzle_dyn_within_blocks(PAIRS[1]);
            in_rows |= left & left.simd_eq(right).to_vector().cast_unsigned();
        }
        (column_sum, column_or) = (column_sum + sum, column_or | or);
        let box_sum = sum + sum.slide_within_blocks::<1>(zero) + sum.slide_within_blocks::<2>(zero);
        let box_or = or | or.slide_within_blocks::<1>(zero) | or.slide_within_blocks::<2>(zero);
        in_boxes |= box_sum ^ box_or;
    }
    let faults = in_rows.simd_ne(zero).to_bitmask()
        | in_boxes.simd_ne(zero).to_bitmask() & BOX_LANES
        | column_sum.simd_ne(column_or).to_bitmask() & COLUMN_LANES;
    faults == 0
}

/// Each row at the start of a vector. The loads match the stores that wrote a new board, since
/// one that spanned two of them would stall.
#[inline(always)]
fn bands<S: Simd>(simd: S, values: &[u8; 81]) -> [[u8x32<S>; 3]; 3] {
    let (a, b, c) = (twice(simd, values), twice(simd, &values[16..]), twice(simd, &values[32..]));
    let (d, e) = (twice(simd, &values[48..]), twice(simd, &values[64..]));
    [
        [a, a.slide_within_blocks::<9>(b), b.slide_within_blocks::<2>(c)],
        [
            b.slide_within_blocks::<11>(c),
            c.slide_within_blocks::<4>(d),
            c.slide_within_blocks::<13>(d),
        ],
        [
            d.slide_within_blocks::<6>(e),
            d.slide_within_blocks::<15>(e),
            e.slide_within_blocks::<8>(values[80]),
        ],
    ]
}
