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

fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    value.serialize(&mut Serializer::with_formatter(out, Plain)).expect("reports are plain data");
}

/// Writes a small share as `5e-5`, which stored reports have, and nothing that steers a terminal.
struct Plain;

impl Formatter for Plain {
    #[inline]
    fn write_string_fragment<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(true, |all, byte| all & (byte <= b'~')) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|symbol| match is_invisible(symbol) {
            true => symbol
                .encode_utf16(&mut [0; 2])
                .iter()
                .try_for_each(|unit| write!(out, "\\u{unit:04x}")),
            false => write!(out, "{symbol}"),
        })
    }

    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        write!(out, "{value:?}")
    }
}
