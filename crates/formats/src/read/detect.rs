//! Chooses the reader for an input, by its content.

use crate::base::error::Error;
use crate::base::lines::whole_lines;
use crate::base::options::Format;
use crate::grid;
use crate::read::json;
use crate::read::npy;
use crate::read::table::Table;
use crate::scan::chunks::read_in_parallel;
use crate::scan::jobs::Jobs;
use crate::scan::source::Source;

pub(crate) fn read(source: Source, jobs: &mut Jobs) -> Result<(), Error> {
    let source = decompress(source)?;
    let by_magic = match &source.sample[..] {
        [b'P', b'K', 3, 4, ..] => Some(Format::Xlsx),
        [b'P', b'A', b'R', b'1', ..] => Some(Format::Parquet),
        sample => sample.starts_with(npy::MAGIC).then_some(Format::Npy),
    };
    match jobs.options.format.or(by_magic) {
        Some(Format::Npy) => npy::read(source, jobs),
        #[cfg(feature = "parquet")]
        Some(Format::Parquet) => crate::read::parquet::read(source, jobs),
        #[cfg(feature = "xlsx")]
        Some(Format::Xlsx) => crate::read::workbook::read(source, jobs),
        #[allow(unreachable_patterns, reason = "it depends on the features")]
        Some(Format::Parquet | Format::Xlsx) => Err(lacks_feature("parquet` or `xlsx")),
        format => read_text(source.into_text(jobs.options.encoding), format, jobs),
    }
}

fn decompress(source: Source) -> Result<Source, Error> {
    match source.sample[..] {
        #[cfg(feature = "gzip")]
        [0x1f, 0x8b, ..] => {
            Ok(Source::new(flate2::read::MultiGzDecoder::new(source.into_stream())))
        }
        // The second form is a frame to skip, which parallel compressors put first.
        #[cfg(feature = "zstd")]
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Ok(Source::new(zstd::Decoder::new(source.into_stream())?))
        }
        #[allow(unreachable_patterns, reason = "it depends on the features")]
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => Err(lacks_feature("gzip` or `zstd")),
        _ => Ok(source),
    }
}

fn lacks_feature(feature: &str) -> Error {
    Error::new(format!("this input needs the feature `{feature}` of sudoku-check-formats"))
}

fn read_text(source: Source, format: Option<Format>, jobs: &mut Jobs) -> Result<(), Error> {
    let options = jobs.options;
    if source.sample.iter().filter(|&&byte| byte < 8).count() * 64 > source.sample.len().max(128) {
        return Err(Error::no_board(
            "no board found: this is binary data, or UTF-16 with no byte-order mark",
        ));
    }
    let start = source.sample.trim_ascii_start();
    let is_xml =
        ["<?xml", "<opensudoku", "<game", "<!"].iter().any(|tag| start.starts_with(tag.as_bytes()));
    if format.map_or(is_xml, |format| format == Format::Xml) {
        #[cfg(feature = "xml")]
        return crate::read::xml::read(source.into_stream(), jobs);
        #[cfg(not(feature = "xml"))]
        return Err(lacks_feature("xml"));
    }
    // The sample's last line may be cut short, unless it is the only one.
    let sample = match whole_lines(&source.sample) {
        len if len > 0 && !source.is_whole => &source.sample[..len],
        _ => &source.sample[..],
    };
    if matches!(format, None | Some(Format::Json)) {
        options
            .names_responses
            .get_or_init(|| options.answers.is_some() && json::names_responses(sample));
        if json::is_lines(sample) {
            return read_in_parallel(source, json::Lines, jobs);
        }
        if format.is_some() || json::is_document(&source.sample) {
            return json::read_document(source.into_stream(), jobs);
        }
    }
    let table = match format {
        Some(Format::Grid) => None,
        _ => Table::detect(sample, options)?,
    };
    match table {
        Some(table)
            if format.is_some()
                || table.has_header()
                || !grid::has_grid(sample, table.size(), options) =>
        {
            table.read_all(source, jobs)
        }
        _ if format == Some(Format::Lines) => Table::of_lines(options).read_all(source, jobs),
        table => grid::read(source.into_stream(), table.and_then(|table| table.size()), jobs),
    }
}
