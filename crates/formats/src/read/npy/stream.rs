//! An array's boards, from data that can only be read in order.

use std::io::{self, Read};

use crate::base::error::Error;
use crate::read::npy::array::BoardArray;
use crate::scan::cap::Cap;
use crate::scan::stored::Stored;

pub(crate) struct ArrayStream<R> {
    array: BoardArray,
    data: R,
    /// All the data of an array in Fortran order, where each board is spread over the whole.
    held: Option<Stored>,
    pub boards_taken: u64,
    bytes_read: u64,
    /// An error waits until the boards before it are taken.
    failure: Option<io::Error>,
}

impl<R: Read> ArrayStream<R> {
    /// No more of `data` than `cap` is held in memory.
    pub fn new(array: BoardArray, mut data: R, cap: Cap) -> Result<Self, Error> {
        let held = array.fortran.then(|| Stored::hold(&mut data, cap)).transpose()?;
        let bytes_read = held.as_ref().map_or(0, Stored::len);
        Ok(Self { array, data, held, boards_taken: 0, bytes_read, failure: None })
    }

    /// Fills the empty `bytes` with the next `count` boards in C order. There are fewer where the
    /// array or its data ends.
    pub fn take(&mut self, count: u64, bytes: &mut Vec<u8>) {
        let (array, first) = (self.array, self.boards_taken);
        if let Some(held) = &self.held {
            let end = array.whole_boards(held.len()).min(first + count);
            if first < end {
                self.failure = array.load(held, first..end, bytes).err();
            }
        } else if self.failure.is_none() {
            let len = count.min(array.boards - first) * array.board_bytes() as u64;
            bytes.reserve(len as usize);
            self.failure = self.data.by_ref().take(len).read_to_end(bytes).err();
            self.bytes_read += bytes.len() as u64;
        }
        let whole = bytes.len() / array.board_bytes();
        bytes.truncate(whole * array.board_bytes());
        self.boards_taken += whole as u64;
    }

    /// # Errors
    /// Unless the data ends just where the array does.
    pub fn finish(mut self) -> Result<(), Error> {
        let more = self.failure.map_or_else(|| self.data.read(&mut [0]), Err)?;
        self.array.check_len(self.bytes_read + more as u64)
    }
}
