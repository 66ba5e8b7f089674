//! Caps on what an input may unpack to.
//!
//! They grow with the input, so that a large file reads and a small one cannot act as a large one.

use crate::base::error::Error;

/// How much a cap grows with each byte of input. Worksheets, the most repetitive of real files,
/// unpack to 10 to 40 times their size.
const GROWTH: u64 = 50;

#[derive(Clone, Copy)]
pub(crate) struct Cap {
    pub bytes: u64,
}

impl Cap {
    pub const NONE: Self = Self { bytes: u64::MAX };

    /// The cap for an input of `len` bytes, where the smallest input gets `least`.
    pub fn new(least: u64, len: u64) -> Self {
        Self { bytes: least.saturating_add(len.saturating_mul(GROWTH)) }
    }

    /// # Errors
    /// If `what` unpacks to more `bytes` than this.
    pub fn check(self, what: &str, bytes: u64) -> Result<(), Error> {
        if bytes <= self.bytes { Ok(()) } else { Err(self.refusal(what)) }
    }

    pub fn refusal(self, what: &str) -> Error {
        Error::new(format!("{what} unpacks to more than the cap of {} MiB", self.bytes >> 20))
    }
}
