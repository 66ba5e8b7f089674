//! The library behind the npm package. `js/src/module.ts` is the other side of it.
//!
//! A call is JSON, after any bytes that it is about, and so are its replies. That needs no generated
//! bindings, so the package builds with the Rust target alone, and leaves nothing to free.

mod boards;
#[cfg(feature = "formats")]
mod files;
mod host;
mod plain;
mod request;

use std::cell::RefCell;

use request::{Fallible, Request};
use sudoku_check::Require;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
}

// SAFETY: of each `no_mangle` in this crate. The module has no other symbol with any of these names.

/// Makes room for the `len` bytes of the next call, and says where that is.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn input(len: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        *input = vec![0; len];
        input.as_mut_ptr()
    })
}

/// Answers the request of length `len` that follows so many `bytes` of the input. If it fails, its
/// last reply is the cause.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn call(bytes: usize, len: usize) -> bool {
    // It is taken, since a listener to progress may make another call.
    let input = INPUT.take();
    answer(&input[bytes..][..len], &input[..bytes])
        .map_err(|cause| host::reply(&cause.to_string()))
        .is_ok()
}

fn answer(request: &[u8], bytes: &[u8]) -> Fallible<()> {
    let request: Request = serde_json::from_slice(request)?;
    if !request.call.starts_with("check") && request.require()? != Require::Valid {
        return Err(
            format!("`{}` takes no option `require`, which is for `check`", request.call).into()
        );
    }
    #[cfg(feature = "formats")]
    if request.reading.is_some() {
        return files::answer(request, bytes);
    }
    boards::answer(request, bytes)
}
