//! Inputs that can be read at any offset, for the formats that cannot be streamed.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use crate::base::error::Error;
use crate::read::cap::Cap;
use crate::scan::source::{Region, Source};

/// A clone shares the bytes, and has a position of its own.
#[derive(Clone)]
pub(super) struct Stored {
    storage: Storage,
    position: u64,
}

#[derive(Clone)]
enum Storage {
    File(Region),
    Memory(Arc<Vec<u8>>),
}

impl Stored {
    /// A file is read where it lies, and a stream is held in memory up to `cap`.
    pub fn new(source: Source, cap: Cap) -> Result<Self, Error> {
        match source.region {
            Some(region) => Ok(Self { storage: Storage::File(region), position: 0 }),
            None => Self::hold(source.into_stream(), cap),
        }
    }

    pub fn hold(stream: impl Read, cap: Cap) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        stream.take(cap.bytes.saturating_add(1)).read_to_end(&mut bytes)?;
        cap.check("this input, which must be held in memory,", bytes.len() as u64)?;
        Ok(Self { storage: Storage::Memory(Arc::new(bytes)), position: 0 })
    }

    pub fn len(&self) -> u64 {
        match &self.storage {
            Storage::File(region) => region.end.saturating_sub(region.start),
            Storage::Memory(bytes) => bytes.len() as u64,
        }
    }

    /// A reader that starts at `position`.
    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.position.min(self.len());
        let len = (self.len() - start).min(buffer.len() as u64) as usize;
        let buffer = &mut buffer[..len];
        match &self.storage {
            Storage::File(region) => region.read_exact_at(buffer, region.start + start)?,
            Storage::Memory(bytes) => buffer.copy_from_slice(&bytes[start as usize..][..len]),
        }
        self.position += len as u64;
        Ok(len)
    }
}

impl Seek for Stored {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
