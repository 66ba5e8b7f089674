//! Measures the text in the cells of an `.xls`, before the library makes a copy for each.

use std::iter::{self, Peekable};

/// The kinds of records that matter here.
const PASSWORD: u16 = 0x2f;
const CONTINUATION: u16 = 0x3c;
const STRING_TABLE: u16 = 0xfc;
const STRING_CELL: u16 = 0xfd;

/// The flags of a string.
const WIDE: u8 = 1;
const HAS_PHONETICS: u8 = 4;
const HAS_FORMATS: u8 = 8;

struct XlsRecord<'a> {
    kind: u16,
    data: &'a [u8],
}

/// About how many bytes of shared strings the cells in `stream` refer to.
///
/// `None` if a string is missing, whose cell the library would leave blank.
pub(super) fn bytes_in_cells(stream: &[u8]) -> Option<u64> {
    let (mut records, mut lengths, mut bytes) = (records(stream).peekable(), Vec::new(), 0);
    while let Some(XlsRecord { kind, data }) = records.next() {
        match kind {
            // The rest is encrypted, and the library says so.
            PASSWORD => break,
            STRING_TABLE => {
                let after_counts = data.get(2 * size_of::<u32>()..)?;
                let mut table = StringTable { data: after_counts, records: &mut records };
                lengths = iter::from_fn(|| table.skip_string()).collect();
            }
            STRING_CELL => {
                let after_place_and_format = data.get(3 * size_of::<u16>()..)?;
                bytes += lengths
                    .get(u32::from_le_bytes(*after_place_and_format.first_chunk()?) as usize)?;
            }
            _ => {}
        }
    }
    Some(bytes)
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = XlsRecord<'_>> {
    iter::from_fn(move || {
        let mut number = || Some(u16::from_le_bytes(stream.split_off(..2)?.try_into().ok()?));
        let (kind, len) = (number()?, number()?);
        Some(XlsRecord { kind, data: stream.split_off(..len.into())? })
    })
}

/// What is left of the table of strings, which goes on from record to record.
struct StringTable<'a, 'r, R: Iterator> {
    data: &'a [u8],
    records: &'r mut Peekable<R>,
}

impl<'a, R: Iterator<Item = XlsRecord<'a>>> StringTable<'a, '_, R> {
    fn byte(&mut self) -> Option<u8> {
        while self.data.is_empty() {
            self.data = self.records.next_if(|record| record.kind == CONTINUATION)?.data;
        }
        self.data.split_off_first().copied()
    }

    /// A little-endian number of `len` bytes.
    fn number(&mut self, len: u32) -> Option<u64> {
        (0..len).try_fold(0, |number, nth| Some(number | u64::from(self.byte()?) << (8 * nth)))
    }

    /// Passes over the next string, and returns the bytes that its characters take.
    fn skip_string(&mut self) -> Option<u64> {
        let (characters, mut flags) = (self.number(2)?, self.byte()?);
        let formats = if flags & HAS_FORMATS == 0 { 0 } else { self.number(2)? };
        let phonetic_bytes = if flags & HAS_PHONETICS == 0 { 0 } else { self.number(4)? };
        let mut bytes = 0;
        for _ in 0..characters {
            // A record that starts within the characters says anew how wide they are.
            if self.data.is_empty() {
                flags = self.byte()?;
            }
            let width = if flags & WIDE == 0 { 1 } else { 2 };
            self.number(width)?;
            bytes += u64::from(width);
        }
        (0..4 * formats + phonetic_bytes).try_for_each(|_| self.byte().map(drop))?;
        Some(bytes)
    }
}
