//! What JavaScript provides.

use serde::Serialize;

// SAFETY: the host only reads those bytes, and only during the call. No memory is at stake.
#[expect(unsafe_code, reason = "an import cannot be declared otherwise")]
#[cfg_attr(target_family = "wasm", link(wasm_import_module = "host"))]
unsafe extern "C" {
    safe fn take_json(start: *const u8, len: usize);
    safe fn take_bytes(start: *const u8, len: usize);
}

pub fn reply(value: &impl Serialize) {
    let json = serde_json::to_vec(value).expect("replies are plain data");
    take_json(json.as_ptr(), json.len());
}

pub fn reply_with_bytes(bytes: &[u8]) {
    take_bytes(bytes.as_ptr(), bytes.len());
}
