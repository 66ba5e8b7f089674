//! Compares puzzles with their solutions, 16 cells at a time.

use fearless_simd::{prelude::*, u8x16};

use super::{LANES, Symbols};

#[inline(always)]
pub(super) fn changed_clues<S: Simd>(
    simd: S,
    symbols: Symbols,
    pairs: &[(&[u8], &[u8]); LANES],
) -> u32 {
    // The slots of values get `base`, which can only ever arrive at slot 0.
    let mut blanks = symbols.legal;
    blanks[1..=symbols.size].fill(symbols.base);
    let blanks = u8x16::load_array(simd, blanks);
    let mut changed = 0;
    for (lane, &(puzzle, solution)) in pairs.iter().enumerate() {
        let kept = match (puzzle.len(), solution.len()) {
            (81, 81) => keeps_clues(symbols.base, blanks, &puzzle[..81], &solution[..81]),
            (len @ 16.., other) => {
                len == other && keeps_clues(symbols.base, blanks, puzzle, solution)
            }
            _ => false,
        };
        changed |= u32::from(!kept) << lane;
    }
    changed
}

#[inline(always)]
fn keeps_clues<S: Simd>(base: u8, blanks: u8x16<S>, puzzle: &[u8], solution: &[u8]) -> bool {
    let mut kept = blanks.simd_eq(blanks);
    for block in 0..puzzle.len().div_ceil(16) {
        let start = (block * 16).min(puzzle.len() - 16);
        let clues = u8x16::from_slice(blanks.simd, &puzzle[start..start + 16]);
        let values = u8x16::from_slice(blanks.simd, &solution[start..start + 16]);
        let is_blank = blanks.swizzle_dyn_within_blocks((clues - base).min(15)).simd_eq(clues);
        kept &= is_blank | clues.simd_eq(values);
    }
    kept.all_true()
}
