//! Searches of short texts, a vector at a time.
//!
//! These need only what every processor has, so they inline. A call to `memchr` would take as long
//! to choose its instructions as to search a field.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// Where the first of the bytes `wanted` is in `text`.
#[inline(always)]
pub(crate) fn find_any<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    let (blocks, rest) = text.as_chunks();
    dispatch!(Level::baseline(), simd => {
        for (nth, block) in blocks.iter().enumerate() {
            let block = u8x16::load_array_ref(simd, block);
            let found = wanted.iter().fold(block.simd_eq(wanted[0]), |found, &byte| found | block.simd_eq(byte));
            if let found @ 1.. = found.to_bitmask() {
                return Some(nth * 16 + found.trailing_zeros() as usize);
            }
        }
        rest.iter().position(|byte| wanted.contains(byte)).map(|offset| blocks.len() * 16 + offset)
    })
}

/// How many bytes of `text` pass `test`.
#[inline(always)]
pub(crate) fn count(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    // Sums that fit a byte vectorise well. The last block overlaps the one before.
    let sum = |block: &[u8; 16], from: u8| {
        usize::from(
            block
                .iter()
                .zip(0..)
                .map(|(&byte, nth)| u8::from(test(byte) & (nth >= from)))
                .sum::<u8>(),
        )
    };
    let (blocks, rest) = text.as_chunks();
    match text.last_chunk() {
        Some(last) => {
            blocks.iter().map(|block| sum(block, 0)).sum::<usize>()
                + sum(last, 16 - rest.len() as u8)
        }
        None => rest.iter().filter(|&&byte| test(byte)).count(),
    }
}
