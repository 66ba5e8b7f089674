//! The library behind the npm package. `js/src/module.ts` is the other side of it.
//!
//! A call is JSON, after any bytes that it is about, and so are its replies. That needs no generated
//! bindings, so the package builds with the Rust target alone, and leaves nothing to free.

mod boards;
#[cfg(feature = "formats")]
mod files;
mod host;
mod request;

use std::cell::RefCell;

use sudoku_check::{Board, Rules};

use request::{Fallible, Request};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    /// One classic 9×9 board. It never moves, so the host keeps a view of it.
    static CELLS: RefCell<[u8; 81]> = const { RefCell::new([0; 81]) };
}

// SAFETY: of each `no_mangle` here. The module has no other symbol with any of these names.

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
    let mut input = INPUT.take();
    let request = input.split_off(bytes);
    answer(&request, input).map_err(|cause| host::reply(&cause.to_string())).is_ok()
}

fn answer(request: &[u8], bytes: Vec<u8>) -> Fallible<()> {
    let request: Request = serde_json::from_slice(request)?;
    #[cfg(feature = "formats")]
    if request.reading.is_some() {
        return files::answer(request, bytes);
    }
    boards::answer(request, &bytes)
}

/// Where the board of [`judge_cells`] goes.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn cells() -> *mut u8 {
    CELLS.with_borrow_mut(|cells| cells.as_mut_ptr())
}

/// 1 if those cells, as values or as text, are valid, and 0 if not. -1 leaves them to [`call`].
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn judge_cells(is_text: bool) -> i32 {
    let is_valid = CELLS.with_borrow(|cells| match is_text {
        true => Some(str::from_utf8(cells).ok()?.parse::<Board>().ok()?.is_valid()),
        false => Some(Board::borrowed(Rules::default(), cells).ok()?.is_valid()),
    });
    is_valid.map_or(-1, i32::from)
}
