//! The kernels. Each vector one is written once, and compiled for every instruction set.
//!
//! They only decide. Finding the cells at fault is left to the scalar code.

pub(crate) mod large;
mod many;
mod one;
mod pairs;
mod symbols;
#[cfg(all(test, feature = "std"))]
mod tests;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};

use crate::Rules;
pub(crate) use many::{LANES, Scratch};
pub(crate) use symbols::Symbols;

/// An instruction set with a byte shuffle, which this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backend(pub(crate) Level);

impl Backend {
    /// The best back end, or `None` where scalar code is faster.
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        let level = Level::try_detect().unwrap_or(Level::baseline());
        // AVX-512 processors run the AVX2 code, which is the code that is tested.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let level = level.as_avx2().map(Level::Avx2).or(level.as_sse4_2().map(Level::Sse4_2))?;
        (!level.is_fallback()).then_some(Self(level))
    }

    /// Whether [`Backend::failures`] can decide boards under `rules`.
    pub(crate) fn handles(rules: &Rules) -> bool {
        (4..=9).contains(&rules.size())
            && !rules.has_constraints()
            && rules.units().all(|unit| unit.sum.is_none())
    }

    /// Bit `i` says whether `boards[i]` has the wrong length, a stray byte or a duplicate.
    pub(crate) fn failures(
        self,
        rules: &Rules,
        symbols: Symbols,
        boards: &[&[u8]; LANES],
        scratch: &mut Scratch,
    ) -> u32 {
        dispatch!(self.0, simd => scratch.failures(simd, rules, symbols, boards))
    }

    /// Bit `i` says whether the puzzle of `pairs[i]` has a cell that is neither a blank nor
    /// its solution's byte.
    pub(crate) fn changed_clues(self, symbols: Symbols, pairs: &[(&[u8], &[u8]); LANES]) -> u32 {
        dispatch!(self.0, simd => pairs::changed_clues(simd, symbols, pairs))
    }

    /// Whether one classic board, whose values are at most 9, is free of duplicates.
    pub(crate) fn is_valid_9x9(self, values: &[u8; 81]) -> bool {
        dispatch!(self.0, simd => one::is_valid(simd, values))
    }
}

/// The first 80 values and the last, if `text` is all digits and dots.
///
/// This and [`has_blank`] need only what every processor has, so they inline into any caller.
#[inline(always)]
pub(crate) fn digits(text: &[u8; 81]) -> Option<([u8; 80], u8)> {
    let last = if text[80] == b'.' { 0 } else { text[80].wrapping_sub(b'0') };
    dispatch!(Level::baseline(), simd => {
        let (mut most, mut highest) = ([0; 80], u8x16::splat(simd, 0));
        for (values, bytes) in most.as_chunks_mut().0.iter_mut().zip(text.as_chunks().0) {
            let bytes = u8x16::load_array_ref(simd, bytes);
            let decoded = (bytes - b'0') & !bytes.simd_eq(b'.').to_vector().cast_unsigned();
            decoded.store_array(values);
            highest = highest.max(decoded);
        }
        (highest.max(9).simd_eq(9).all_true() && last <= 9).then_some((most, last))
    })
}

#[inline(always)]
pub(crate) fn has_blank(values: &[u8; 81]) -> bool {
    dispatch!(Level::baseline(), simd => {
        let mut lowest = u8x16::splat(simd, 1);
        for block in values.as_chunks().0 {
            lowest = lowest.min(u8x16::load_array_ref(simd, block));
        }
        lowest.simd_eq(0).any_true() || values[80] == 0
    })
}

/// The first 16 of `bytes`, in both halves of a vector.
#[inline(always)]
fn twice<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(simd, &bytes[..16]))
}
