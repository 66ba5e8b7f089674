//! Searches of short texts, a vector at a time.
//!
//! These need only what every processor has, so they inline. A call to `memchr` would take as long
//! to choose its instructions as to search a field.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// The bytes in a vector.
pub(crate) const BLOCK: usize = 16;

/// Where the first of the bytes `wanted` is in `text`.
#[inline(always)]
pub(crate) fn find_any<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    let (blocks, rest) = text.as_chunks();
    dispatch!(Level::baseline(), simd => {
        for (nth, block) in blocks.iter().enumerate() {
            let block = u8x16::load_array_ref(simd, block);
            let found = wanted.iter().fold(block.simd_eq(wanted[0]), |found, &byte| found | block.simd_eq(byte));
            if let found @ 1.. = found.to_bitmask() {
                return Some(nth * BLOCK + found.trailing_zeros() as usize);
            }
        }
        rest.iter().position(|byte| wanted.contains(byte)).map(|offset| blocks.len() * BLOCK + offset)
    })
}

/// Whether `text` starts as `model` does, wherever `mask` is not 0. Those are whole blocks long.
#[inline(always)]
pub(crate) fn is_same_under(text: &[u8], model: &[u8], mask: &[u8]) -> bool {
    let Some(text) = text.get(..model.len()) else {
        return text
            .iter()
            .zip(model)
            .zip(mask)
            .all(|((byte, model), mask)| (byte ^ model) & mask == 0);
    };
    let [text, model, mask] = [text, model, mask].map(|bytes| bytes.as_chunks().0);
    dispatch!(Level::baseline(), simd => {
        let load = |block| u8x16::load_array_ref(simd, block);
        let mut differences = u8x16::splat(simd, 0);
        for ((text, model), mask) in text.iter().zip(model).zip(mask) {
            differences |= (load(text) ^ load(model)) & load(mask);
        }
        differences.simd_eq(0).all_true()
    })
}

/// How many bytes of `text` pass `test`.
#[inline(always)]
pub(crate) fn count(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    // Sums that fit a byte vectorise well. The last block overlaps the one before.
    let sum = |block: &[u8; BLOCK], from: u8| {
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
                + sum(last, (BLOCK - rest.len()) as u8)
        }
        None => rest.iter().filter(|&&byte| test(byte)).count(),
    }
}
