//! Measures a file's streams before the interpreter unpacks them, since that has no caps and hides
//! damage.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Read};
use std::iter::repeat_n;

use flate2::bufread::ZlibDecoder;
use hayro_interpret::hayro_syntax::object::{Array, Name, Object, ObjectIdentifier, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, Pdf};
use memchr::memmem;

use crate::error::Error;

/// What one stream may unpack to. The largest fonts take half of it, and a page of grids 100 kB.
const LARGEST_STREAM: u64 = 64 << 20;

/// What all of them may, pictures apart. The interpreter keeps each page's.
pub(crate) const ALL_STREAMS: u64 = 512 << 20;

/// A stream's dictionary starts within so many bytes of its data.
const DICTIONARY_BYTES: usize = 1024;

/// The unpacked length of each stream that is no picture.
pub(crate) struct Streams {
    lengths: HashMap<ObjectIdentifier, u64>,
    /// That of the longest drawing that pages can call on.
    pub longest_form: u64,
}

impl Streams {
    /// Measures the tables of objects in `file`, which are unpacked as it is opened.
    pub fn check_tables(file: &[u8]) -> Result<(), Error> {
        let mut total = 0;
        for at in memmem::find_iter(file, b"stream") {
            let before = &file[at.saturating_sub(DICTIONARY_BYTES)..at];
            let dictionary = &before[memmem::rfind(before, b" obj").unwrap_or(0)..];
            if [&b"/ObjStm"[..], b"/XRef"]
                .iter()
                .any(|kind| memmem::find(dictionary, kind).is_some())
            {
                let data = file[at + b"stream".len()..].trim_ascii_start();
                let len = io::copy(&mut inflated(data, LARGEST_STREAM), &mut io::sink());
                total = add(total, len.unwrap_or(0))?;
            }
        }
        Ok(())
    }

    pub fn of(pdf: &Pdf) -> Result<Self, Error> {
        let (mut streams, mut total) = (Self { lengths: HashMap::new(), longest_form: 0 }, 0);
        for stream in pdf.objects().into_iter().filter_map(Object::into_stream) {
            let subtype = stream.dict().get::<Name>(b"Subtype");
            if subtype.as_deref() != Some(b"Image") {
                let len = length(&stream, LARGEST_STREAM)
                    .ok_or_else(|| Error::damaged("a stream does not unpack"))?;
                total = add(total, len)?;
                streams.lengths.insert(stream.obj_id(), len);
                if subtype.as_deref() == Some(b"Form") {
                    streams.longest_form = streams.longest_form.max(len);
                }
            }
        }
        Ok(streams)
    }

    /// The length of what `page` draws, or `None` if some of that is lost.
    pub fn length_of(&self, page: &Page) -> Option<u64> {
        let len = |stream: Option<Stream>| self.lengths.get(&stream?.obj_id()).copied();
        match page.raw().get::<Array>(b"Contents") {
            _ if !page.raw().contains_key(b"Contents") => Some(0),
            Some(parts) => {
                let found: Option<Vec<_>> =
                    parts.iter::<Object>().map(|part| len(part.into_stream())).collect();
                Some(found.filter(|found| found.len() == parts.raw_iter().count())?.iter().sum())
            }
            None => len(page.raw().get(b"Contents")),
        }
    }
}

fn add(total: u64, len: u64) -> Result<u64, Error> {
    let past = |what, cap: u64| {
        Err(Error::new(format!("{what} unpacks to more than the cap of {} MiB", cap >> 20)))
    };
    match total + len {
        _ if len > LARGEST_STREAM => past("a stream of the PDF", LARGEST_STREAM),
        total if total > ALL_STREAMS => past("the PDF", ALL_STREAMS),
        total => Ok(total),
    }
}

/// At most what `stream` unpacks to, or something above `cap`. `None` if it is damaged.
pub(crate) fn length(stream: &Stream, cap: u64) -> Option<u64> {
    /// The most that one byte can stand for in LZW, and in a run.
    const LZW_GROWTH: u64 = 2731;
    const RUN_GROWTH: u64 = 64;
    let (mut data, filters) = (stream.raw_data(), stream.filters());
    for (nth, filter) in filters.iter().enumerate() {
        let is_last = nth + 1 == filters.len();
        data = Cow::Owned(match filter {
            _ if data.len() as u64 > cap || data.is_empty() => break,
            Filter::FlateDecode if is_last => {
                return io::copy(&mut inflated(&data, cap), &mut io::sink()).ok();
            }
            Filter::FlateDecode => {
                let mut unpacked = Vec::new();
                inflated(&data, cap).read_to_end(&mut unpacked).ok()?;
                unpacked
            }
            Filter::Ascii85Decode => from_ascii85(&data),
            Filter::Crypt => continue,
            _ if !is_last => return Some(u64::MAX / 2),
            Filter::LzwDecode => return Some(data.len() as u64 * LZW_GROWTH),
            Filter::RunLengthDecode => return Some(data.len() as u64 * RUN_GROWTH),
            _ => break,
        });
    }
    Some(data.len() as u64)
}

fn inflated(data: &[u8], cap: u64) -> impl Read {
    ZlibDecoder::new(data).take(cap + 1)
}

fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let symbols =
        text.iter().take_while(|&&byte| byte != b'~').filter(|byte| !byte.is_ascii_whitespace());
    let spelt = |&byte: &u8| {
        if byte == b'z' { repeat_n(0, 5) } else { repeat_n(byte.wrapping_sub(b'!'), 1) }
    };
    let digits: Vec<u8> = symbols.flat_map(spelt).collect();
    let bytes = |group: &[u8]| {
        let padded = (0..5).map(|nth| group.get(nth).map_or(84, |&digit| u32::from(digit)));
        let word = padded.fold(0_u32, |word, digit| word.wrapping_mul(85).wrapping_add(digit));
        word.to_be_bytes().into_iter().take(group.len() - 1)
    };
    digits.chunks(5).flat_map(bytes).collect()
}
