//! The modules behind the npm package. `js/src/module.ts` is the other side of them.
//!
//! A call is text, after any bytes that it is about, and its replies are JSON or bytes. That needs
//! no generated bindings, so the package builds with the Rust target alone, and leaves nothing to free.

#![cfg_attr(target_family = "wasm", no_main)]

#[cfg(feature = "boards")]
mod boards;
mod cells;
#[cfg(not(feature = "boards"))]
mod classic;
#[cfg(feature = "formats")]
mod files;
mod host;
mod plain;
#[cfg(feature = "boards")]
mod request;
#[cfg(feature = "boards")]
mod saved;

use std::cell::RefCell;

use host::Fallible;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
}

/// Any other target only checks the code.
#[cfg(not(target_family = "wasm"))]
fn main() {}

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

/// Answers the request that follows so many `bytes` of the input. If it fails, its last reply is
/// the cause.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn call(bytes: usize) -> bool {
    // It is taken, since a listener to progress may make another call.
    let input = INPUT.take();
    let (bytes, request) = input.split_at(bytes);
    answer(request, bytes).map_err(|cause| host::reply_with_bytes(cause.0.as_bytes())).is_ok()
}

fn answer(request: &[u8], bytes: &[u8]) -> Fallible<()> {
    #[cfg(feature = "pdf")]
    if request.is_empty() {
        host::reply_with_bytes(&sudoku_check_pdf::export(bytes.into()));
        return Ok(());
    }
    #[cfg(not(feature = "boards"))]
    return classic::answer(request, bytes);
    #[cfg(feature = "boards")]
    {
        let request = request::Request::parse(request)?;
        #[cfg(feature = "formats")]
        if request.reading.is_some() {
            return files::answer(request, bytes);
        }
        boards::answer(request, bytes)
    }
}
