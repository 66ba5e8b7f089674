//! A PDF's pages as data. The interpreter is large, so a web page keeps it in a module apart from
//! the readers, and fetches that only for a PDF.

use std::ops::ControlFlow;

use crate::{Error, Page, read};

const SIGNATURE: &[u8] = b"%PDF-exported\n";

/// The pages, and any error after the last of them.
type Export = (Vec<Page>, Result<(), Error>);

/// All that [`read`] finds in `bytes`, in a form that only this version reads back.
pub fn export(bytes: Vec<u8>) -> Vec<u8> {
    let mut pages = Vec::new();
    let ending = read(bytes, |page| {
        pages.push(page);
        ControlFlow::Continue(())
    });
    let mut exported = SIGNATURE.to_vec();
    serde_json::to_writer::<_, Export>(&mut exported, &(pages, ending))
        .expect("pages are plain data");
    exported
}

/// As [`read`], from what [`export`] gave. This links no interpreter into a program.
///
/// # Errors
/// As [`read`], or if `bytes` are no export.
pub fn read_exported(
    bytes: Vec<u8>,
    visit: impl FnMut(Page) -> ControlFlow<()>,
) -> Result<(), Error> {
    let has_cells = |page: &Page| page.grids.iter().flatten().all(|grid| grid.side > 0);
    let export =
        bytes.strip_prefix(SIGNATURE).and_then(|json| serde_json::from_slice::<Export>(json).ok());
    let (pages, ending) = export
        .filter(|(pages, _)| pages.iter().all(has_cells))
        .ok_or_else(|| Error::damaged("its pages cannot be found"))?;
    if pages.into_iter().try_for_each(visit).is_break() { Ok(()) } else { ending }
}
