//! Opens a file, and takes it page by page.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use crate::error::Error;
use crate::page::Page;
use crate::recorder::Recorder;
use crate::streams::Streams;

/// The thickest puzzle books have a tenth as many.
const MOST_PAGES: usize = 10_000;

/// The end marker is within so many bytes of the end, since some servers pad a file.
const TRAILER_BYTES: usize = 2048;

/// Hands `visit` each page of the PDF in `bytes`, until it breaks.
///
/// # Errors
/// If the file is encrypted, damaged or past a cap. The pages before the fault have been visited.
pub fn read(bytes: Vec<u8>, mut visit: impl FnMut(Page) -> ControlFlow<()>) -> Result<(), Error> {
    // The interpreter would mend a cut file in silence, by leaving pages out.
    if memmem::find(&bytes[bytes.len().saturating_sub(TRAILER_BYTES)..], b"%%EOF").is_none() {
        return Err(Error::damaged("it has no end marker"));
    }
    Streams::check_tables(&bytes)?;
    let pdf = guarded(|| open(bytes))?;
    let (streams, cache) = (guarded(|| Streams::of(&pdf))?, InterpreterCache::new());
    let mut recorder = Recorder::new(&streams);
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let page = guarded(|| Page::of(number, recorder.record(page, &cache)?));
        if visit(page.map_err(|error| error.on_page(number))?).is_break() {
            break;
        }
    }
    Ok(())
}

fn open(bytes: Vec<u8>) -> Result<Pdf, Error> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => {
            Error::new("the PDF is encrypted; save a copy with no password")
        }
        LoadPdfError::Invalid => Error::damaged("its pages cannot be found"),
    })?;
    let tree =
        pdf.xref().get::<Dict>(pdf.xref().root_id()).and_then(|root| root.get::<Dict>(b"Pages"));
    let (stated, found) = (tree.and_then(|tree| tree.get::<usize>(b"Count")), pdf.pages().len());
    match stated {
        _ if found > MOST_PAGES => {
            Err(Error::new(format!("the PDF has more pages than the cap of {MOST_PAGES}")))
        }
        Some(stated) if stated <= found => Ok(pdf),
        _ => Err(Error::damaged("some of its pages are missing")),
    }
}

/// What `work` gives. The interpreter unwinds on some damage, and is made to at a cap.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        Err(payload
            .downcast()
            .map_or_else(|_| Error::damaged("it cannot be interpreted"), |error| *error))
    })
}
