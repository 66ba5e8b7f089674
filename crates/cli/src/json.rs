//! JSON Lines.

use std::io;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use sudoku_check_formats::report::{Located, Summary};

/// Room for a failing 9×9 board, so that most objects are never moved.
const USUAL_BYTES: usize = 512;

/// A result as one object. Any thread can write this, before the record's place is known.
pub struct Fields(Vec<u8>);

#[derive(Serialize)]
struct Typed<T> {
    r#type: &'static str,
    #[serde(flatten)]
    rest: T,
}

pub fn fields(report: &impl Serialize) -> Fields {
    let mut object = Vec::with_capacity(USUAL_BYTES);
    write(&mut object, report);
    Fields(object)
}

/// Writes one object, with the address of a record and then its `fields`.
pub fn line(out: &mut Vec<u8>, r#type: &'static str, at: Located, Fields(fields): &Fields) {
    write(out, &Typed { r#type, rest: at.address() });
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
    value.serialize(&mut Serializer::with_formatter(out, Floats)).expect("reports are plain data");
}

/// Writes a small share as `5e-5`, which stored reports have.
struct Floats;

impl Formatter for Floats {
    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        write!(out, "{value:?}")
    }
}
