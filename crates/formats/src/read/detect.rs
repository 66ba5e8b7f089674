//! Chooses the reader for an input, by its content.

use crate::base::error::Error;
use crate::base::options::Format;
use crate::read::detect_text::read_text;
use crate::read::npy;
use crate::read::refusal::lacks_feature;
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
