//! What JavaScript provides.

use std::fmt::Display;

// SAFETY: the host only reads those bytes, and only during the call. No memory is at stake.
#[expect(unsafe_code, reason = "an import cannot be declared otherwise")]
#[cfg_attr(target_family = "wasm", link(wasm_import_module = "host"))]
unsafe extern "C" {
    safe fn take_json(start: *const u8, len: usize);
    safe fn take_bytes(start: *const u8, len: usize);
}

/// What JavaScript throws. A boxed error would link the `Debug` of every kind.
pub struct Cause(pub String);

impl<T: Display> From<T> for Cause {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

pub type Fallible<T> = Result<T, Cause>;

#[cfg(feature = "boards")]
pub fn reply(value: &impl serde::Serialize) {
    reply_with_json(&serde_json::to_vec(value).expect("replies are plain data"));
}

pub fn reply_with_json(json: &[u8]) {
    take_json(json.as_ptr(), json.len());
}

pub fn reply_with_bytes(bytes: &[u8]) {
    take_bytes(bytes.as_ptr(), bytes.len());
}
