//! JSON Lines.

use std::io;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use sudoku_check_formats::report::{Located, Pointer, Summary, is_invisible};

/// Room for a failing 9×9 board, so that most objects are never moved.
const USUAL_BYTES: usize = 512;

/// A result as one object. Any thread can write this, before the record's place is known.
pub struct Fields(Vec<u8>, Option<Pointer>);

#[derive(Serialize)]
struct Typed<T> {
    r#type: &'static str,
    #[serde(flatten)]
    rest: T,
}

pub fn fields(report: &impl Serialize, pointer: Option<Pointer>) -> Fields {
    let mut object = Vec::with_capacity(USUAL_BYTES);
    write(&mut object, report);
    Fields(object, pointer)
}

/// Writes one object, with the address of a record and then its `fields`.
pub fn line(
    out: &mut Vec<u8>,
    r#type: &'static str,
    at: Located,
    Fields(fields, pointer): &Fields,
) {
    write(out, &Typed { r#type, rest: at.address(*pointer) });
    // A comma takes the place of `}{`.
    out.pop();
    out.push(b',');
    out.extend(&fields[1..]);
    out.push(b'\n');
}

pub fn summary(out: &mut Vec<u8>, summary: &Summary<impl Serialize>) {
    write(out, &Typed { r#type: "summary", rest: summary });
    out.push(b'\n');
}

/// Writes `value`, with nothing in it that steers a terminal.
fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    value
        .serialize(&mut Serializer::with_formatter(&mut *out, Plain))
        .expect("reports are plain data");
    // One pass over the whole is far quicker than one for each string.
    if out[start..].iter().fold(true, |all, &byte| all & (byte <= b'~')) {
        return;
    }
    for symbol in String::from_utf8_lossy(&out.split_off(start)).chars() {
        if is_invisible(symbol) {
            let escape = |unit: &mut u16| format!("\\u{unit:04x}").into_bytes();
            out.extend(symbol.encode_utf16(&mut [0; 2]).iter_mut().flat_map(escape));
        } else {
            out.extend(symbol.encode_utf8(&mut [0; 4]).bytes());
        }
    }
}

/// Writes a small share as `5e-5`, which stored reports have.
struct Plain;

impl Formatter for Plain {
    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        write!(out, "{value:?}")
    }
}
