//! The table of formats, and a reader for each.

#[cfg(any(feature = "folders", feature = "npz", feature = "xlsx"))]
pub(crate) mod archive;
mod detect_text;
mod float;
#[cfg(any(feature = "parquet", feature = "xlsx"))]
mod guard;
#[cfg(any(feature = "npz", feature = "xlsx"))]
mod inspect;
mod json;
mod npy;
#[cfg(feature = "npz")]
mod npz;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(any(feature = "pdf", feature = "pdf-exported"))]
mod pdf;
mod refusal;
mod rows;
mod table;
mod text;
mod unread;
#[cfg(feature = "xlsx")]
mod workbook;
#[cfg(feature = "xml")]
mod xml;
mod yaml;
#[cfg(any(feature = "npz", feature = "xlsx"))]
mod zipped;

use std::str::FromStr;

use bstr::ByteSlice;

use crate::base::bytes;
use crate::base::error::Error;
use crate::base::format::Format;
use crate::scan::source::{SAMPLE_BYTES, Source};
use crate::scan::tasks::Tasks;
use refusal::needs;

struct FormatRow {
    /// Its name in the options, if it has one there.
    name: Option<Format>,
    /// A file in a folder that has one of these is meant as data.
    #[cfg_attr(not(feature = "folders"), expect(dead_code))]
    extensions: &'static [&'static str],
    family: FormatKind,
    /// Whether an input that starts with these bytes is in this format.
    signature: fn(&[u8]) -> bool,
    read: fn(Source, &mut Tasks) -> Result<(), Error>,
}

#[derive(PartialEq)]
enum FormatKind {
    /// Its signature and its reader get UTF-8, and the options overrule the signature.
    Text,
    /// No option can make it another format. Messages call it this.
    Binary(&'static str),
    /// A stream with any other format in it.
    Compression,
}

/// For the layouts that have no signature, and are told apart by their content.
const PLAIN_TEXT: FormatRow = FormatRow {
    name: None,
    extensions: &[],
    family: FormatKind::Text,
    signature: |_| false,
    read: detect_text::read,
};

/// Every format that is read. Where several signatures fit, the first one counts.
const FORMATS: &[FormatRow] = &[
    FormatRow { name: Some(Format::Lines), extensions: &["txt", "sdm"], ..PLAIN_TEXT },
    FormatRow {
        name: Some(Format::Grid),
        extensions: &["sdk", "sdx", "ss", "sudoku"],
        ..PLAIN_TEXT
    },
    FormatRow { name: Some(Format::Csv), extensions: &["csv", "tsv"], ..PLAIN_TEXT },
    FormatRow { name: Some(Format::Json), extensions: &["json", "jsonl", "ndjson"], ..PLAIN_TEXT },
    FormatRow {
        name: Some(Format::Xml),
        extensions: &["xml", "opensudoku"],
        family: FormatKind::Text,
        signature: is_xml,
        read: needs!("xml", xml::read),
    },
    FormatRow {
        name: Some(Format::Yaml),
        extensions: &["yaml", "yml"],
        family: FormatKind::Text,
        signature: yaml::is_yaml,
        read: yaml::read,
    },
    FormatRow {
        name: Some(Format::Npy),
        extensions: &["npy"],
        family: FormatKind::Binary("a NumPy array"),
        signature: |bytes| bytes.starts_with(npy::header::MAGIC),
        read: npy::read,
    },
    FormatRow {
        name: Some(Format::Parquet),
        extensions: &["parquet", "pq"],
        family: FormatKind::Binary("a Parquet file"),
        signature: |bytes| bytes.starts_with(b"PAR1"),
        read: needs!("parquet", parquet::read),
    },
    #[cfg(feature = "pdf-exported")]
    FormatRow {
        name: None,
        extensions: &[],
        family: FormatKind::Binary("an exported PDF"),
        signature: |bytes| bytes.starts_with(b"%PDF-exported\n"),
        read: |source, tasks| {
            pdf::read(source, tasks, |bytes, visit| sudoku_check_pdf::read_exported(bytes, visit))
        },
    },
    FormatRow {
        name: Some(Format::Pdf),
        extensions: &["pdf"],
        family: FormatKind::Binary("a PDF"),
        signature: |bytes| bytes.starts_with(b"%PDF-"),
        read: needs!("pdf", |source, tasks| {
            pdf::read(source, tasks, |bytes, visit| sudoku_check_pdf::read(bytes, visit))
        }),
    },
    FormatRow {
        name: Some(Format::Xlsx),
        extensions: &["xlsx", "xlsm", "ods", "npz", "eval", "zip"],
        family: FormatKind::Binary("a workbook"),
        signature: is_zip,
        read: needs!("npz" | "xlsx", zipped::read),
    },
    FormatRow {
        name: None,
        extensions: &["xls"],
        family: FormatKind::Binary("an old workbook"),
        signature: |bytes| bytes.starts_with(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
        read: needs!("xlsx", workbook::xls::read),
    },
    FormatRow {
        name: None,
        extensions: &["gz"],
        family: FormatKind::Compression,
        signature: |bytes| bytes.starts_with(b"\x1f\x8b"),
        read: needs!("gzip", |source, tasks| {
            tasks.note_format("gzip");
            read_input(source.unpacked(|it| Ok(flate2::read::MultiGzDecoder::new(it)))?, tasks)
        }),
    },
    FormatRow {
        name: None,
        extensions: &["zst"],
        family: FormatKind::Compression,
        // The second form is a frame to skip, which parallel compressors put first.
        signature: |bytes| {
            matches!(bytes, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
        },
        read: needs!("zstd", |source, tasks| {
            tasks.note_format("zstd");
            read_input(source.unpacked(zstd::Decoder::new)?, tasks)
        }),
    },
];

/// Reads `source` in the format that it, or else the options, show it to have.
pub(crate) fn read_input(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    if let Some(row) = by_signature(&source.sample, |family| *family != FormatKind::Text) {
        if row.family == FormatKind::Compression && source.packed_bytes.is_some() {
            return Err(refusal::compressed_twice());
        }
        return (row.read)(source, tasks);
    }
    refusal::by_signature(&source.sample).map_or(Ok(()), Err)?;
    let named = FORMATS.iter().find(|row| row.name.is_some() && row.name == tasks.options.format);
    if let Some(FormatRow { family: FormatKind::Binary(what), .. }) = named {
        return Err(Error::new(format!("this does not start as {what} does")));
    }
    let source = source.into_text(tasks.options.encoding);
    detect_text::refuse_binary(&source)?;
    if named.is_none() {
        unread::refuse(&source.sample)?;
    }
    let row = named.or_else(|| by_signature(&source.sample, |family| *family == FormatKind::Text));
    (row.unwrap_or(&PLAIN_TEXT).read)(source, tasks)
}

fn by_signature(sample: &[u8], among: fn(&FormatKind) -> bool) -> Option<&'static FormatRow> {
    FORMATS.iter().find(|row| among(&row.family) && (row.signature)(sample))
}

/// Whether `text` is XML. With no declaration, its root must close last, if the sample gets there.
fn is_xml(text: &[u8]) -> bool {
    /// These start pages and Markdown, which are prose and need not be well formed.
    const HTML: [&str; 12] = [
        "html",
        "doctype html",
        "p",
        "div",
        "a",
        "h1",
        "img",
        "center",
        "template",
        "script",
        "pre",
        "picture",
    ];
    let (is_cut, mut text) = (text.len() >= SAMPLE_BYTES, text.trim_ascii());
    while let Some((_, rest)) = text.strip_prefix(b"<!--").and_then(|it| it.split_once_str("-->")) {
        text = rest.trim_ascii_start();
    }
    let Some(tag) = text.strip_prefix(b"<") else { return false };
    let (tag, is_declared) = tag.strip_prefix(b"!").map_or((tag, false), |tag| (tag, true));
    let name_len = |tag: &[u8]| {
        bytes::prefix_len(tag, |byte| byte.is_ascii_alphanumeric() || b"_-:.".contains(&byte))
    };
    let is_html = |html: &&str| {
        tag.get(..html.len()).is_some_and(|it| it.eq_ignore_ascii_case(html.as_bytes()))
            && name_len(&tag[html.len()..]) == 0
    };
    let has_root = tag.first().is_some_and(u8::is_ascii_alphabetic)
        && (is_cut || text.ends_with(b">") || tag.find_iter("</").nth(1).is_some());
    starts_with_any(tag, &[b"?xml", b"opensudoku", b"game"])
        || (!HTML.iter().any(is_html) && (is_declared || has_root))
}

fn starts_with_any(bytes: &[u8], starts: &[&[u8]]) -> bool {
    starts.iter().any(|start| bytes.starts_with(start))
}

/// Whether `sample` starts a zip archive, with files or with none.
pub(crate) fn is_zip(sample: &[u8]) -> bool {
    starts_with_any(sample, &[b"PK\x03\x04", b"PK\x05\x06"])
}

/// Whether `sample` starts a format that, if it comes as a stream, may have to be held in memory.
#[cfg(feature = "folders")]
pub(crate) fn may_be_held(sample: &[u8]) -> bool {
    by_signature(sample, |family| matches!(family, FormatKind::Binary(_))).is_some()
}

/// The extensions of all the formats.
#[cfg(feature = "folders")]
pub(crate) fn extensions() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().flat_map(|row| row.extensions).copied()
}

impl Format {
    /// The name of each format, whether or not its feature is on.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().filter_map(|row| Some(row.name?.0))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::names().find(|known| *known == name).map(Self).ok_or_else(|| {
            Error::expected(&format!("one of {}", Vec::from_iter(Self::names()).join(", ")), name)
        })
    }
}
