//! Pages that another thread unpacks before they are needed.

use std::sync::{Arc, OnceLock};

use parquet::basic::Compression;
use parquet::column::page::Page;

use crate::read::guard::guarded;
use crate::read::parquet::codec;

/// Whichever thread comes first unpacks it, so none waits for a task that has not begun.
pub(super) struct Ahead {
    pub packed: Page,
    codec: Compression,
    most: usize,
    unpacked: OnceLock<Option<Page>>,
}

impl Ahead {
    /// A page that may unpack to at `most` so many bytes.
    pub fn new(packed: Page, codec: Compression, most: usize) -> Arc<Self> {
        Arc::new(Self { packed, codec, most, unpacked: OnceLock::new() })
    }

    /// `None` if it is too large or damaged. Unpacking it in its turn will tell which.
    pub fn unpacked(&self) -> Option<&Page> {
        let unpack = || codec::unpack_page(self.codec, self.packed.clone(), self.most).ok()?;
        self.unpacked.get_or_init(|| guarded(unpack)?).as_ref()
    }
}
