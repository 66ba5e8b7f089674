//! An input's bytes, with a sample of their start to detect the format from.

use std::fs::{File, Metadata};
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::error::Error;
use crate::base::limits;
use crate::base::lines::{content_lines, whole_lines};
use crate::base::options::{Options, TextEncoding};
use crate::grid::expect::Expect;
use crate::scan::cap::Cap;
use crate::scan::stored::Stored;
use crate::scan::tape::{Failing, Tape};

/// Small enough to stay in a core's cache between the read and the check.
pub(crate) const CHUNK_BYTES: usize = 128 << 10;
/// Several hundred lines of boards, and less than the first chunk.
pub(crate) const SAMPLE_BYTES: usize = 64 << 10;
/// Enough lines for a majority to mean something.
const SAMPLE_LINES: usize = 40;
/// The sample grows to this while it holds only comments or a few long records.
const LARGEST_SAMPLE: usize = 2 << 20;
/// What a small compressed input may unpack to, if its format has to be held in memory.
const HELD_BYTES: u64 = 96 << 20;

/// What says that a file has boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The user named it.
    Named,
    /// It lies in a folder or an archive, with an extension that boards often have.
    Data,
    /// Nothing does. It merely lies there, as a README or a program does.
    Incidental,
}

pub(crate) struct Source<'r> {
    pub sample: Vec<u8>,
    /// Whether the input ends with the sample.
    pub is_whole: bool,
    pub standing: Standing,
    rest: Box<dyn Read + Send + 'r>,
    /// The same bytes, if threads can read them at any offset.
    pub file: Option<Stored>,
    /// The length of the file that it is unpacked from, or 0 for a stream, if it is compressed.
    pub packed_bytes: Option<u64>,
}

impl<'r> Source<'r> {
    pub fn new(reader: impl Read + Send + 'r) -> Self {
        Self::of_length(reader, 0)
    }

    /// With room for `len` bytes and one more, a short input takes one read, and one to find its
    /// end.
    fn of_length(reader: impl Read + Send + 'r, len: u64) -> Self {
        let mut source = Self {
            sample: Vec::with_capacity((len + 1).min(SAMPLE_BYTES as u64) as usize),
            is_whole: false,
            standing: Standing::Named,
            rest: Box::new(reader),
            file: None,
            packed_bytes: None,
        };
        _ = source.fill(SAMPLE_BYTES);
        source
    }

    /// What to expect of its boards.
    pub fn expect<'a>(&self, options: &'a Options) -> Expect<'a> {
        Expect {
            is_stray: self.standing == Standing::Incidental && options.format.is_none(),
            ..Expect::new(options)
        }
    }

    /// The whole of a `file` that has just been opened.
    pub fn of_file(file: File) -> Self {
        // Files under /proc claim to be empty, and pipes have no length.
        let end = file.metadata().ok().filter(Metadata::is_file).map_or(0, |about| about.len());
        let file = Arc::new(file);
        let mut source = Self::of_length(Arc::clone(&file), end);
        source.file = (!source.is_whole && end > 0).then(|| Stored::of_file(file, end));
        source
    }

    /// Grows the sample to `len` bytes. An error comes again at each later try, so it can wait
    /// until the bytes before it are read.
    fn fill(&mut self, len: usize) -> io::Result<()> {
        let wanted = len.saturating_sub(self.sample.len());
        let read = self.rest.by_ref().take(wanted as u64).read_to_end(&mut self.sample);
        match &read {
            Ok(read) if *read == wanted => {}
            Ok(_) => (self.is_whole, self.rest) = (true, Box::new(io::empty())),
            Err(error) => Failing::replace(&mut self.rest, error),
        }
        read.map(drop)
    }

    /// Reads to the end. `take` gets a buffer, how many of its bytes make `whole` records, and
    /// whether they are the last. What it leaves in the buffer comes again, with more after it.
    pub fn each_chunk(
        mut self,
        whole: impl Fn(&[u8]) -> usize,
        mut take: impl FnMut(&mut Vec<u8>, usize, bool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while !self.is_whole {
            // Doubling keeps a long record from being scanned over and over.
            let wanted = (2 * self.sample.len()).clamp(2 * CHUNK_BYTES, limits::RECORD_BYTES);
            self.sample.reserve_exact(wanted - self.sample.len());
            let read = self.fill(wanted);
            if self.is_whole {
                break;
            }
            let len = if read.is_ok() { whole(&self.sample) } else { whole_lines(&self.sample) };
            take(&mut self.sample, len, false)?;
            read?;
            if self.sample.len() >= limits::RECORD_BYTES {
                return Err(Error::new(limits::too_long()));
            }
        }
        let len = self.sample.len();
        take(&mut self.sample, len, true)
    }

    pub fn skip(&mut self, len: usize) {
        self.sample.drain(..len);
        if let Some(file) = &mut self.file {
            file.skip(len as u64);
        }
    }

    /// What `decoder` makes of it.
    #[cfg(any(feature = "gzip", feature = "zstd"))]
    pub fn unpacked<R: Read + Send + 'r>(
        self,
        decoder: impl FnOnce(Box<dyn Read + Send + 'r>) -> io::Result<R>,
    ) -> io::Result<Self> {
        let (standing, packed_bytes) =
            (self.standing, Some(self.file.as_ref().map_or(0, Stored::len)));
        Ok(Self { standing, packed_bytes, ..Self::new(decoder(Box::new(self.into_stream()))?) })
    }

    /// The same input with no byte-order mark, and as UTF-8 if a mark or `encoding` names another.
    pub fn into_text(mut self, encoding: Option<TextEncoding>) -> Self {
        let (encoding, mark) = Encoding::for_bom(&self.sample)
            .unwrap_or((encoding.map_or(UTF_8, |encoding| encoding.0), 0));
        self.skip(mark);
        // UTF-8 is read where it lies, so that threads can share a file.
        if encoding != UTF_8 {
            let standing = self.standing;
            let mut decoder = DecodeReaderBytesBuilder::new();
            let text = decoder.encoding(Some(encoding)).build(self.into_stream());
            self = Self { standing, ..Self::new(text) };
        }
        let mut len = SAMPLE_BYTES;
        while !self.is_whole
            && len < LARGEST_SAMPLE
            && content_lines(&self.sample).nth(SAMPLE_LINES).is_none()
        {
            len *= 2;
            _ = self.fill(len);
        }
        self
    }

    /// How much of it may be held in memory.
    pub fn cap(&self) -> Cap {
        self.packed_bytes.map_or(Cap::NONE, |len| Cap::new(HELD_BYTES, len))
    }

    /// For a format that cannot be streamed. A file is read where it lies, and a stream is held.
    #[cfg(any(
        feature = "folders",
        feature = "npz",
        feature = "parquet",
        feature = "pdf",
        feature = "pdf-exported",
        feature = "xlsx"
    ))]
    pub fn into_stored(mut self) -> Result<Stored, Error> {
        let cap = self.cap();
        self.file.take().map_or_else(|| Stored::hold(self.into_stream(), cap), Ok)
    }

    pub fn into_stream(self) -> impl Read + Send + 'r {
        Cursor::new(self.sample).chain(self.rest)
    }
}

/// What it takes to read a source from its start again.
pub(crate) enum Rewind<'r> {
    Held(Vec<u8>),
    File(Stored),
    Tape(Tape<'r>),
}

impl<'r> Rewind<'r> {
    /// For a `source` of which nothing has been taken yet.
    pub fn of(source: &mut Source<'r>) -> Self {
        match &source.file {
            _ if source.is_whole => Self::Held(source.sample.clone()),
            Some(file) => Self::File(file.clone()),
            None => {
                let rest = std::mem::replace(&mut source.rest, Box::new(io::empty()));
                let tape = Tape::new(&source.sample, rest);
                source.rest = Box::new(tape.clone());
                Self::Tape(tape)
            }
        }
    }

    pub fn into_source(self) -> Option<Source<'r>> {
        Some(match self {
            Self::Held(bytes) => Source::new(Cursor::new(bytes)),
            Self::File(file) => Source { file: Some(file.clone()), ..Source::new(file) },
            Self::Tape(tape) => Source::new(tape.rewound()?),
        })
    }
}
