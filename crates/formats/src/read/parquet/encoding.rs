//! The two parts of a page where a few bytes can ask the library for any amount of memory.

use bytes::{Buf, Bytes};

/// Decodes a page's repetition levels one by one. The library decodes whole rows, however long.
#[derive(Default)]
pub(super) struct Levels {
    data: Bytes,
    /// The bits in one level: 0 if the column has no lists.
    width: u32,
    /// How many levels are left in this run, and the level if it is a run of one.
    left: u64,
    repeated: Option<u8>,
    /// The bits of a packed run that have been read and not yet used.
    bits: u32,
    bit_count: u32,
}

impl Levels {
    /// Levels up to `highest`, in Parquet's mix of repeated and bit-packed runs.
    pub fn new(data: Bytes, highest: u8) -> Self {
        Self { data, width: u8::BITS - highest.leading_zeros(), ..Self::default() }
    }
}

impl Iterator for Levels {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        if self.width == 0 {
            return Some(0);
        }
        while self.left == 0 {
            let header = varint(&mut self.data)?;
            (self.left, self.repeated) = match header & 1 {
                0 => (header >> 1, Some(self.data.try_get_u8().ok()?)),
                _ => ((header >> 1).checked_mul(8)?, None),
            };
        }
        self.left -= 1;
        self.repeated.or_else(|| {
            if self.bit_count < self.width {
                self.bits |= u32::from(self.data.try_get_u8().ok()?) << self.bit_count;
                self.bit_count += u8::BITS;
            }
            let level = self.bits & ((1 << self.width) - 1);
            (self.bits, self.bit_count) = (self.bits >> self.width, self.bit_count - self.width);
            Some(level as u8)
        })
    }
}

/// Passes over a run of delta-encoded integers, and tells how many it claims to hold.
pub(super) fn skip_deltas(data: &mut &[u8]) -> Option<u64> {
    let [per_block, parts, count, _first] = [(); 4].map(|()| varint(data));
    let per_part = per_block?.checked_div(parts?)?;
    let mut left = count?.saturating_sub(1);
    while left > 0 {
        let _least = varint(data)?;
        for &width in data.split_off(..usize::try_from(parts?).ok()?)? {
            if left > 0 {
                let len = usize::try_from(per_part.checked_mul(width.into())? / 8).ok()?;
                // Some writers leave the last part unpadded.
                *data = data.get(len..).unwrap_or_default();
                left = left.saturating_sub(per_part);
            }
        }
    }
    count
}

fn varint(data: &mut impl Buf) -> Option<u64> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = data.try_get_u8().ok()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
