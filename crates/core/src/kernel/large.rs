//! Checks one board of any side up to 50, with a bit for each value.
//!
//! The bits of a unit add up to their OR if its values differ, and to more if not. So the rows,
//! the columns and the boxes are all free of duplicates just when the ORs of each add up to the
//! sum of the whole board.

use crate::Rules;
use crate::violation::faults;

/// The sum of a board of this side still fits 63 bits.
pub(crate) const LARGEST_SIDE: usize = 50;
/// The bit of a byte that is neither a value nor a blank.
pub(crate) const STRAY: u64 = 1 << 63;

/// The bit of `value`. A blank has none.
#[inline]
pub(crate) fn bit(value: u8) -> u64 {
    1_u64.wrapping_shl(value.into()) & !1
}

/// Whether `cells`, which are as many as `rules` need and whose bits are given by `bit`, break no
/// rule.
#[inline]
pub(crate) fn is_valid(rules: &Rules, cells: &[u8], bit: impl Fn(u8) -> u64 + Copy) -> bool {
    let value_at = |index: usize| bit(cells[index]).checked_ilog2().unwrap_or(0) as u8;
    let mut extras = (rules.first_extra()..rules.unit_count()).map(|nth| rules.unit(nth));
    // Constant shapes let the compiler unroll the loops.
    let is_plainly_valid = match rules.box_shape() {
        Some((3, 4)) => lines_and_boxes_differ(cells, 3, 4, bit),
        Some((4, 4)) => lines_and_boxes_differ(cells, 4, 4, bit),
        Some((5, 5)) => lines_and_boxes_differ(cells, 5, 5, bit),
        Some((height, width)) => lines_and_boxes_differ(cells, height, width, bit),
        // Boxes that are rows add no rule.
        None => lines_and_boxes_differ(cells, 1, rules.size(), bit),
    };
    is_plainly_valid
        && extras.all(|unit| faults(unit, value_at).next().is_none())
        && rules.keeps_constraints(value_at)
}

#[inline(always)]
fn lines_and_boxes_differ(
    cells: &[u8],
    height: usize,
    width: usize,
    bit: impl Fn(u8) -> u64,
) -> bool {
    let side = height * width;
    let (mut columns, mut sum, mut in_rows, mut in_boxes) =
        ([0; LARGEST_SIDE], 0_u64, 0_u64, 0_u64);
    let columns = &mut columns[..side];
    for band in cells[..side * side].chunks_exact(side * height) {
        let mut boxes = [0; LARGEST_SIDE];
        for row in band.chunks_exact(side) {
            let mut in_row = 0;
            let stacks = row.chunks_exact(width).zip(columns.chunks_exact_mut(width));
            for ((cells, columns), in_box) in stacks.zip(&mut boxes) {
                let mut in_both = 0;
                for (&cell, in_column) in cells.iter().zip(columns) {
                    let bit = bit(cell);
                    (sum, in_both, *in_column) =
                        (sum.wrapping_add(bit), in_both | bit, *in_column | bit);
                }
                (in_row, *in_box) = (in_row | in_both, *in_box | in_both);
            }
            in_rows = in_rows.wrapping_add(in_row);
        }
        in_boxes = boxes[..height].iter().fold(in_boxes, |sum, &bits| sum.wrapping_add(bits));
    }
    let in_columns = columns.iter().fold(0_u64, |sum, &bits| sum.wrapping_add(bits));
    columns.iter().all(|bits| bits & STRAY == 0) && [in_rows, in_columns, in_boxes] == [sum; 3]
}
