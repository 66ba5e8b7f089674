//! Chooses the reader for an input, by its signature.

use crate::base::error::Error;
use crate::base::options::Format;
#[cfg(any(feature = "npz", feature = "xlsx"))]
use crate::read::archive::{Archive, Contents};
use crate::read::cap::Cap;
use crate::read::detect_text::read_text;
#[cfg(feature = "npz")]
use crate::read::npz;
#[cfg(feature = "parquet")]
use crate::read::parquet;
#[cfg(any(feature = "npz", feature = "parquet", feature = "xlsx"))]
use crate::read::stored::Stored;
#[cfg(feature = "xlsx")]
use crate::read::workbook;
use crate::read::{npy, refusal};
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;

/// What a small compressed input may unpack to, if its format has to be held in memory.
const HELD_BYTES: u64 = 96 << 20;

/// A binary format.
enum Binary {
    Npy,
    Parquet,
    Zip,
    /// The container of `.xls`, and of Office's other old formats.
    Compound,
}

impl Binary {
    fn of(sample: &[u8]) -> Option<Self> {
        match sample {
            [b'P', b'A', b'R', b'1', ..] => Some(Self::Parquet),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, ..] => Some(Self::Compound),
            _ => sample.starts_with(npy::MAGIC).then_some(Self::Npy),
        }
    }
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    fn of(sample: &[u8]) -> Option<Self> {
        match sample {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // The second form is a frame to skip, which parallel compressors put first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    /// Its name, which is that of its feature too.
    fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
        }
    }

    fn unpack(self, source: Source) -> Result<Source, Error> {
        match (self, source.into_stream()) {
            #[cfg(feature = "gzip")]
            (Self::Gzip, packed) => Ok(Source::new(flate2::read::MultiGzDecoder::new(packed))),
            #[cfg(feature = "zstd")]
            (Self::Zstd, packed) => Ok(Source::new(zstd::Decoder::new(packed)?)),
            #[cfg(not(all(feature = "gzip", feature = "zstd")))]
            _ => Err(refusal::lacks_feature(self.name())),
        }
    }
}

pub(crate) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    let Some(compression) = Compression::of(&source.sample) else {
        return read_unpacked(source, Cap::NONE, tasks);
    };
    tasks.note_format(compression.name());
    let len = source.region.as_ref().map_or(0, |region| region.end - region.start);
    let is_incidental = source.is_incidental;
    let mut source = compression.unpack(source)?;
    source.is_incidental = is_incidental;
    if Compression::of(&source.sample).is_some() {
        return Err(refusal::compressed_twice());
    }
    read_unpacked(source, Cap::new(HELD_BYTES, len), tasks)
}

/// Reads `source`, of which as much as `held` may be held in memory.
fn read_unpacked(source: Source, held: Cap, tasks: &mut Tasks) -> Result<(), Error> {
    let format = tasks.options.format;
    // No option can make one binary format of another, so a signature settles it.
    match Binary::of(&source.sample) {
        Some(Binary::Npy) => npy::read(source, held, tasks),
        #[cfg(feature = "parquet")]
        Some(Binary::Parquet) => parquet::read(Stored::new(source, held)?, tasks),
        #[cfg(not(feature = "parquet"))]
        Some(Binary::Parquet) => Err(refusal::lacks_feature("parquet")),
        #[cfg(any(feature = "npz", feature = "xlsx"))]
        Some(Binary::Zip) => read_zip(Archive::open(Stored::new(source, held)?)?, tasks),
        #[cfg(not(any(feature = "npz", feature = "xlsx")))]
        Some(Binary::Zip) => Err(refusal::lacks_feature("npz` or `xlsx")),
        #[cfg(feature = "xlsx")]
        Some(Binary::Compound) => workbook::xls::read(Stored::new(source, held)?, tasks),
        #[cfg(not(feature = "xlsx"))]
        Some(Binary::Compound) => Err(refusal::lacks_feature("xlsx")),
        None => match (refusal::by_signature(&source.sample), format) {
            (Some(refusal), _) => Err(refusal),
            (_, Some(Format::Npy)) => Err(lacks_signature("a NumPy array")),
            (_, Some(Format::Parquet)) => Err(lacks_signature("a Parquet file")),
            (_, Some(Format::Xlsx)) => Err(lacks_signature("a workbook")),
            _ => read_text(source.into_text(tasks.options.encoding), format, tasks),
        },
    }
}

#[cfg(any(feature = "npz", feature = "xlsx"))]
fn read_zip(archive: Archive, tasks: &mut Tasks) -> Result<(), Error> {
    match archive.contents()? {
        #[cfg(feature = "npz")]
        Contents::Npz => npz::read(&archive, tasks),
        #[cfg(not(feature = "npz"))]
        Contents::Npz => Err(refusal::lacks_feature("npz")),
        #[cfg(feature = "xlsx")]
        Contents::Xlsx => workbook::xlsx::read(&archive, tasks),
        #[cfg(feature = "xlsx")]
        Contents::Ods => workbook::ods::read(&archive, tasks),
        #[cfg(not(feature = "xlsx"))]
        Contents::Xlsx | Contents::Ods => Err(refusal::lacks_feature("xlsx")),
    }
}

fn lacks_signature(what: &str) -> Error {
    Error::new(format!("this does not start as {what} does"))
}
