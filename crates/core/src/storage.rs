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

/// Aligned, and filled from its start, so that moving it takes a few whole vectors.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
struct Inline {
    cells: [u8; 81],
    len: u8,
}

impl Owned {
    /// The cells of an empty board.
    #[inline]
    pub(crate) fn blank(size: usize) -> Result<Self, Error> {
        match size {
            ..=9 => Ok(Self(Storage::Inline(Inline { cells: [0; 81], len: (size * size) as u8 }))),
            #[cfg(feature = "alloc")]
            10..=255 => Ok(Self(Storage::Heap(alloc::vec![0; size * size].into()))),
            _ => Err(Error::Size { size }),
        }
    }

    #[inline]
    pub(crate) fn from_9x9(cells: [u8; 81]) -> Self {
        Self(Storage::Inline(Inline { cells, len: 81 }))
    }

    #[inline]
    pub(crate) fn as_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Inline(Inline { cells, len }) => &mut cells[..usize::from(*len)],
            #[cfg(feature = "alloc")]
            Storage::Heap(cells) => cells,
        }
    }
}

impl AsRef<[u8]> for Owned {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        match &self.0 {
            Storage::Inline(Inline { cells, len }) => &cells[..usize::from(*len)],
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
