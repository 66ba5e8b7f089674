//! The other columns of a clean table. Records may differ in them, so the header is known last.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use sudoku_check_jobs::formats::{Column, escape};

/// The columns that every clean table starts with.
pub const BOARDS: [&str; 2] = ["puzzle", "solution"];
/// The most that a spreadsheet holds. Keys that differ in every record would go on without end.
const MOST_COLUMNS: usize = 16_384;

/// The columns after [`BOARDS`], in the order that they were first met.
#[derive(Default)]
pub struct KeptColumns {
    names: Vec<String>,
    positions: HashMap<String, usize>,
}

impl KeptColumns {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Writes the rest of a row after its boards. It stops after the last column that it has.
    pub fn write(&mut self, columns: &[Column], out: &mut impl Write) -> io::Result<()> {
        let mut row = Vec::new();
        for column in columns {
            let (name, text) = (as_text(&column.name, column)?, as_text(&column.text, column)?);
            let position = self.position(name, &row)?;
            row.resize(row.len().max(position + 1), None);
            row[position] = Some(text);
        }
        row.into_iter().try_for_each(|text| write!(out, ",{}", field(text.unwrap_or_default())))
    }

    /// Writes the header, and then `rows`, each filled out to its width.
    pub fn complete(&self, rows: impl BufRead, mut out: impl Write) -> io::Result<()> {
        let names = BOARDS.into_iter().chain(self.names.iter().map(String::as_str));
        let header: Vec<_> = names.map(field).collect();
        writeln!(out, "{}", header.join(","))?;
        let (mut is_quoted, mut fields) = (false, 1);
        for byte in rows.bytes() {
            let byte = byte?;
            match byte {
                b'"' => is_quoted = !is_quoted,
                b',' if !is_quoted => fields += 1,
                b'\n' if !is_quoted => {
                    out.write_all(&b",".repeat(header.len() - fields))?;
                    fields = 1;
                }
                _ => {}
            }
            out.write_all(&[byte])?;
        }
        out.flush()
    }

    /// The column called `name`. If a board or a field of `row` has that, `name_2`, and so on.
    fn position(&mut self, name: &str, row: &[Option<&str>]) -> io::Result<usize> {
        let is_taken = |name: &str| {
            BOARDS.iter().any(|board| board.eq_ignore_ascii_case(name))
                || self
                    .positions
                    .get(name)
                    .is_some_and(|&nth| matches!(row.get(nth), Some(Some(_))))
        };
        let (mut free, mut number) = (Cow::from(name), 1);
        while is_taken(&free) {
            number += 1;
            free = format!("{name}_{number}").into();
        }
        if let Some(&position) = self.positions.get(&*free) {
            return Ok(position);
        }
        if BOARDS.len() + self.names.len() == MOST_COLUMNS {
            let cause = format!("the records have more than {MOST_COLUMNS} columns between them");
            return Err(io::Error::other(cause));
        }
        self.positions.insert(free.to_string(), self.names.len());
        self.names.push(free.into());
        Ok(self.names.len() - 1)
    }
}

/// `bytes` from `column`, unless they would spoil a text file.
fn as_text<'a>(bytes: &'a [u8], column: &Column) -> io::Result<&'a str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| {
        let name = escape(&String::from_utf8_lossy(&column.name));
        io::Error::other(format!("column `{name}` is binary, or is text that needs --encoding"))
    })
}

/// `text` as a field that a reader of CSV gives back whole, and that no spreadsheet runs.
fn field(text: &str) -> Cow<'_, str> {
    let text = if is_formula(text) { format!("'{text}").into() } else { Cow::from(text) };
    if text.contains([',', ';', '\t', '"', '\r', '\n']) || text.trim() != text {
        return format!("\"{}\"", text.replace('"', "\"\"")).into();
    }
    text
}

fn is_formula(text: &str) -> bool {
    let Some(rest) = text.trim().strip_prefix(['=', '+', '-', '@']) else { return false };
    !rest.is_empty() && !text.trim().parse().is_ok_and(f64::is_finite)
}

#[test]
fn text_stays_text() {
    let fields = [
        ("plain words", "plain words"),
        ("-1.5e3", "-1.5e3"),
        ("-", "-"),
        ("a \"b\", c", "\"a \"\"b\"\", c\""),
        ("a\r\nb", "\"a\r\nb\""),
        (" a", "\" a\""),
        ("=1+1", "'=1+1"),
        ("-1+A1", "'-1+A1"),
        ("+inf", "'+inf"),
        ("@SUM(1,2)", "\"'@SUM(1,2)\""),
        ("\t=A1", "\"'\t=A1\""),
    ];
    fields.into_iter().for_each(|(text, written)| assert_eq!(field(text), written));
}
