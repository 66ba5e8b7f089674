//! Keeps the start of a stream, so that it can be read again.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Room for 100,000 grids of 16×16.
const LONGEST_TAPE: usize = 128 << 20;

type Stream<'r> = Box<dyn Read + Send + 'r>;

/// Reads a stream, and records it for as long as a clone of this lives.
#[derive(Clone)]
pub(crate) struct Tape<'r>(Arc<Mutex<Reels<'r>>>);

struct Reels<'r> {
    /// `None` once some bytes were not recorded.
    recorded: Option<Vec<u8>>,
    rest: Stream<'r>,
}

impl<'r> Tape<'r> {
    /// For the `rest` of a stream that started with `sample`.
    pub fn new(sample: &[u8], rest: Stream<'r>) -> Self {
        Self(Arc::new(Mutex::new(Reels { recorded: Some(sample.into()), rest })))
    }

    fn reels(&self) -> MutexGuard<'_, Reels<'r>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_whole(&self) -> bool {
        self.reels().recorded.is_some()
    }

    /// The stream from its start, if this [is whole](Tape::is_whole).
    pub fn rewound(self) -> Option<impl Read + Send + 'r> {
        let mut reels = self.reels();
        let rest = std::mem::replace(&mut reels.rest, Box::new(io::empty()));
        Some(Cursor::new(reels.recorded.take()?).chain(rest))
    }
}

impl Read for Tape<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_wanted = Arc::strong_count(&self.0) > 1;
        let Reels { recorded, rest } = &mut *self.reels();
        let len = rest.read(buffer).inspect_err(|error| Failing::replace(rest, error))?;
        recorded.take_if(|recorded| !is_wanted || recorded.len() > LONGEST_TAPE);
        recorded.iter_mut().for_each(|recorded| recorded.extend(&buffer[..len]));
        Ok(len)
    }
}

/// A stream that has failed, and says so at each later try.
pub(super) struct Failing(io::ErrorKind, String);

impl Failing {
    /// Takes the place of a `stream` that gave this `error`, unless that is worth another try.
    pub fn replace(stream: &mut Stream, error: &io::Error) {
        if error.kind() != io::ErrorKind::Interrupted {
            *stream = Box::new(Self(error.kind(), error.to_string()));
        }
    }
}

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0, self.1.clone()))
    }
}
