//! An input's bytes, with a sample of their start to detect the format from.

use std::fs::{File, Metadata};
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::lines::content_lines;
use crate::base::options::TextEncoding;

/// Several hundred lines of boards, and less than the first chunk.
const SAMPLE_BYTES: usize = 64 << 10;
/// Enough lines for a majority to mean something.
const SAMPLE_LINES: usize = 40;
/// The sample grows to this while it holds only comments or a few long records.
const LARGEST_SAMPLE: usize = 2 << 20;

pub(crate) struct Source<'r> {
    pub sample: Vec<u8>,
    /// Whether the input ends with the sample.
    pub is_whole: bool,
    /// Whether it merely lies among the inputs, as a README does, and nothing says that it is data.
    /// Stray digits in it are then no damaged board.
    pub is_incidental: bool,
    rest: Box<dyn Read + Send + 'r>,
    /// The same bytes, if threads can read them at any offset.
    pub region: Option<Region>,
}

/// A part of a regular file.
#[derive(Clone)]
pub(crate) struct Region {
    pub file: Arc<File>,
    pub start: u64,
    pub end: u64,
}

impl Region {
    pub fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_exact_at(&*self.file, buffer, offset);
        #[cfg(not(unix))]
        {
            static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
            let _turn = CURSOR.lock();
            io::Seek::seek(&mut &*self.file, io::SeekFrom::Start(offset))?;
            (&*self.file).read_exact(buffer)
        }
    }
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
            is_incidental: false,
            rest: Box::new(reader),
            region: None,
        };
        source.fill(SAMPLE_BYTES);
        source
    }

    /// The whole of a `file` that has just been opened.
    pub fn of_file(file: File) -> Self {
        // Files under /proc claim to be empty, and pipes have no length.
        let end = file.metadata().ok().filter(Metadata::is_file).map_or(0, |about| about.len());
        let file = Arc::new(file);
        let mut source = Self::of_length(Arc::clone(&file), end);
        source.region = (!source.is_whole && end > 0).then_some(Region { file, start: 0, end });
        source
    }

    /// Grows the sample to `len` bytes. An error waits until the bytes before it are read.
    fn fill(&mut self, len: usize) {
        let wanted = len - self.sample.len();
        match self.rest.by_ref().take(wanted as u64).read_to_end(&mut self.sample) {
            Ok(read) if read == wanted => {}
            Ok(_) => (self.is_whole, self.rest) = (true, Box::new(io::empty())),
            Err(error) => self.rest = Box::new(Failing(error)),
        }
    }

    pub fn skip(&mut self, len: usize) {
        self.sample.drain(..len);
        if let Some(region) = &mut self.region {
            region.start += len as u64;
        }
    }

    /// The same input with no byte-order mark, and as UTF-8 if a mark or `encoding` names another.
    pub fn into_text(mut self, encoding: Option<TextEncoding>) -> Self {
        let (encoding, mark) = Encoding::for_bom(&self.sample)
            .unwrap_or((encoding.map_or(UTF_8, |encoding| encoding.0), 0));
        self.skip(mark);
        // UTF-8 is read where it lies, so that threads can share a file.
        if encoding != UTF_8 {
            let is_incidental = self.is_incidental;
            let mut decoder = DecodeReaderBytesBuilder::new();
            let text = decoder.encoding(Some(encoding)).build(self.into_stream());
            self = Self { is_incidental, ..Self::new(text) };
        }
        let mut len = SAMPLE_BYTES;
        while !self.is_whole
            && len < LARGEST_SAMPLE
            && content_lines(&self.sample).nth(SAMPLE_LINES).is_none()
        {
            len *= 2;
            self.fill(len);
        }
        self
    }

    pub fn into_stream(self) -> impl Read + Send + 'r {
        Cursor::new(self.sample).chain(self.rest)
    }
}

struct Failing(io::Error);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}
