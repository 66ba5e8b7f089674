//! The header of an `.npy` file, which is a Python literal.

use std::io::Read;

use crate::base::error::Error;
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Value};
use crate::syntax::parser::Parser;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

pub(crate) struct Header {
    /// NumPy's name for the type of the elements, as in `<i8`. `None` for a structure.
    pub dtype: Option<String>,
    pub fortran: bool,
    pub shape: Vec<usize>,
    /// Its length in bytes, from the start of the file.
    pub len: usize,
}

impl Header {
    /// Reads the header, and leaves `input` at the array's data.
    pub fn read(mut input: impl Read) -> Result<Self, Error> {
        let corrupt = || Error::new("the .npy header is truncated or corrupt");
        let mut len = 0;
        let mut take = |count: usize| {
            let mut bytes = Vec::new();
            len += input.by_ref().take(count as u64).read_to_end(&mut bytes)?;
            if bytes.len() == count { Ok(bytes) } else { Err(corrupt()) }
        };
        let length = match take(MAGIC.len() + 2)?.strip_prefix(MAGIC) {
            Some([1, _]) => take(2)?,
            Some([2 | 3, _]) => take(4)?,
            _ => return Err(corrupt()),
        };
        let ([low, high] | [low, high, 0, 0]) = length[..] else { return Err(corrupt()) };
        let literal = take(u16::from_le_bytes([low, high]).into())?;
        Self::parse(&literal, len).ok_or_else(corrupt)
    }

    fn parse(literal: &[u8], len: usize) -> Option<Self> {
        let header = Parser::new(literal, Pos::START).value().ok()?;
        let fortran = match header.get("fortran_order")?.cell().symbol {
            Symbol::Junk(word) if matches!(&*word, "True" | "False") => &*word == "True",
            _ => return None,
        };
        let length = |axis: &Value| match axis.kind {
            Kind::Scalar(Symbol::Number(length)) => usize::try_from(length).ok(),
            // Python 2 wrote `9L`.
            Kind::Scalar(Symbol::Junk(ref word)) => word.strip_suffix('L')?.parse().ok(),
            _ => None,
        };
        let shape = header.get("shape")?;
        let axes = shape.as_list().unwrap_or(std::slice::from_ref(shape));
        let shape = axes.iter().map(length).collect::<Option<_>>()?;
        let dtype = header.get("descr")?.as_text().map(|name| String::from_utf8_lossy(name).into());
        Some(Self { dtype, fortran, shape, len })
    }
}
