//! Contains the panics that the Parquet and workbook libraries have on some damaged files.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// What `call` returns, or `None` if it panics. The program's panic hook still hears of that.
pub(super) fn guarded<T>(call: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok()
}
