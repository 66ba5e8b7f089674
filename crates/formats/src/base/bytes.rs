//! Searches of short texts, a vector at a time.
//!
//! These need only what every processor has, so they inline. A call to `memchr` would take as long
//! to choose its instructions as to search a field.

use std::array;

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
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    let Some(last) = text.last_chunk::<BLOCK>() else {
        return rest.iter().filter(|&&byte| test(byte)).count();
    };
    // Counts that fit a byte are kept in a vector. The last block overlaps the one before.
    let from = (BLOCK - rest.len()) as u8;
    let mut counts: [u8; BLOCK] =
        array::from_fn(|nth| u8::from(test(last[nth]) & (nth as u8 >= from)));
    let mut total = 0;
    for blocks in blocks.chunks(usize::from(u8::MAX) - 1) {
        for block in blocks {
            counts = array::from_fn(|nth| counts[nth] + u8::from(test(block[nth])));
        }
        total += std::mem::take(&mut counts).iter().map(|&count| usize::from(count)).sum::<usize>();
    }
    total
}

/// How many bytes at the start of `text` pass `test`.
#[inline]
pub(crate) fn prefix_len(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| test(byte)).count()
}
