//! JSON Lines.

use serde::Serialize;
use sudoku_check_jobs::formats::is_invisible;
use sudoku_check_jobs::{Address, Summary};

#[derive(Serialize)]
struct JsonLine<'a, T> {
    r#type: &'static str,
    #[serde(flatten)]
    address: Option<Address<'a>>,
    #[serde(flatten)]
    fields: T,
}

/// Writes one object, with the `address` of a record and then its `fields`.
pub fn line(out: &mut Vec<u8>, r#type: &'static str, address: Address, fields: impl Serialize) {
    write(out, &JsonLine { r#type, address: Some(address), fields });
}

pub fn summary(out: &mut Vec<u8>, summary: &Summary<impl Serialize>) {
    write(out, &JsonLine { r#type: "summary", address: None, fields: summary });
}

/// Writes `value` on a line, with nothing in it that steers a terminal.
fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("reports are plain data");
    // One pass over the whole is far quicker than one for each string.
    if !out[start..].iter().fold(true, |all, &byte| all & (byte <= b'~')) {
        for symbol in String::from_utf8_lossy(&out.split_off(start)).chars() {
            if is_invisible(symbol) {
                let escape = |unit: &mut u16| format!("\\u{unit:04x}").into_bytes();
                out.extend(symbol.encode_utf16(&mut [0; 2]).iter_mut().flat_map(escape));
            } else {
                out.extend(symbol.encode_utf8(&mut [0; 4]).bytes());
            }
        }
    }
    out.push(b'\n');
}
