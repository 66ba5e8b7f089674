//! The two parts of a page where a few bytes can ask the library for any amount of memory.

use bytes::{Buf, Bytes};

/// Packed levels come in groups of so many, which take a byte for each bit of a level.
const GROUP: usize = 8;

/// Decodes a page's repetition levels a few at a time. The library decodes whole rows, however long.
#[derive(Default)]
pub(super) struct Levels {
    data: Bytes,
    /// The bits in one level: 0 if the column has no lists.
    width: usize,
    /// How many levels are left in this run, and the level if it is a run of one.
    left: usize,
    repeated: Option<u8>,
    /// The end of a group that was decoded whole.
    surplus: Vec<u8>,
}

impl Levels {
    /// Levels up to `highest`, in Parquet's mix of repeated and bit-packed runs.
    pub fn new(data: Bytes, highest: u8) -> Self {
        Self { data, width: (u8::BITS - highest.leading_zeros()) as usize, ..Self::default() }
    }

    /// Fills the empty `levels` with the next `count`, or with fewer if the data ends.
    pub fn read(&mut self, count: usize, levels: &mut Vec<u8>) {
        if self.width == 0 {
            return levels.resize(count, 0);
        }
        levels.append(&mut self.surplus);
        while levels.len() < count && self.read_run(count - levels.len(), levels).is_some() {}
        self.surplus.extend(levels.drain(count.min(levels.len())..));
    }

    /// Adds about as many levels of one run as are `wanted`.
    fn read_run(&mut self, wanted: usize, levels: &mut Vec<u8>) -> Option<()> {
        if self.left == 0 {
            let header = usize::try_from(varint(&mut self.data)?).ok()?;
            (self.left, self.repeated) = match header & 1 {
                0 => (header >> 1, Some(self.data.try_get_u8().ok()?)),
                _ => ((header >> 1).checked_mul(GROUP)?, None),
            };
        }
        let (count, width) = (wanted.min(self.left), self.width);
        if let Some(level) = self.repeated {
            levels.resize(levels.len() + count, level);
            self.left -= count;
            return Some(());
        }
        // Some writers leave the last group unpadded.
        let (groups, start) = (count.div_ceil(GROUP), levels.len());
        let len = self.data.len().min(groups * width);
        for group in self.data[..len].chunks(width) {
            let bits = group.iter().rfold(0, |bits: u64, &byte| bits << 8 | u64::from(byte));
            let level = |nth| (bits >> (nth * width) & ((1 << width) - 1)) as u8;
            levels.extend_from_slice(&std::array::from_fn::<_, GROUP, _>(level));
        }
        levels.truncate(start + len * GROUP / width);
        self.data.advance(len);
        self.left -= groups * GROUP;
        (len == groups * width).then_some(())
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
