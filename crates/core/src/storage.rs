//! Where an owned board keeps its cells.

use core::fmt;

use crate::Error;

/// The cells of a [`Board`](crate::Board) that owns them. Up to 9×9 it allocates nothing.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Owned(Storage);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Inline(Inline),
    #[cfg(feature = "alloc")]
    Heap(alloc::boxed::Box<[u8]>),
}

/// The cells, then zeros, then their count. Whole vectors, because a load that spans narrower
/// stores stalls, and every move of a new board would.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(align(16))]
struct Inline([u8; 96]);

impl Inline {
    #[inline]
    fn len(&self) -> usize {
        usize::from(self.0[95]).min(81)
    }
}

impl Owned {
    /// The cells of an empty board.
    #[inline]
    pub(crate) fn blank(size: usize) -> Result<Self, Error> {
        match size {
            ..=9 => Ok(Self::inline(&[0; 80], 0, size * size)),
            #[cfg(feature = "alloc")]
            10..=255 => Ok(Self(Storage::Heap(alloc::vec![0; size * size].into()))),
            _ => Err(Error::Size { size }),
        }
    }

    /// The first `len` of 81 cells.
    #[inline]
    pub(crate) fn inline(most: &[u8; 80], last: u8, len: usize) -> Self {
        let mut bytes = [0; 96];
        bytes[..80].copy_from_slice(most);
        bytes[80..].copy_from_slice(&(u128::from(last) | (len as u128) << 120).to_le_bytes());
        Self(Storage::Inline(Inline(bytes)))
    }

    #[inline]
    pub(crate) fn as_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Inline(inline) => {
                let len = inline.len();
                &mut inline.0[..len]
            }
            #[cfg(feature = "alloc")]
            Storage::Heap(cells) => cells,
        }
    }
}

impl AsRef<[u8]> for Owned {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        match &self.0 {
            Storage::Inline(inline) => &inline.0[..inline.len()],
            #[cfg(feature = "alloc")]
            Storage::Heap(cells) => cells,
        }
    }
}

impl fmt::Debug for Owned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
