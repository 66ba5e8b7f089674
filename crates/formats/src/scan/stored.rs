//! Inputs that can be read at any offset, by several threads at once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use crate::base::error::Error;
use crate::scan::cap::Cap;

/// A clone shares the bytes, and has a position of its own.
#[derive(Clone)]
pub(crate) struct Stored {
    backing: Backing,
    /// The offset in the backing from which positions count.
    start: u64,
    len: u64,
    position: u64,
}

#[derive(Clone)]
enum Backing {
    File(Arc<File>),
    Memory(Arc<Vec<u8>>),
}

impl Stored {
    pub fn of_file(file: Arc<File>, len: u64) -> Self {
        Self { backing: Backing::File(file), start: 0, len, position: 0 }
    }

    /// All of `stream` in memory, up to `cap`.
    pub fn hold(stream: impl Read, cap: Cap) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let len = stream.take(cap.bytes.saturating_add(1)).read_to_end(&mut bytes)? as u64;
        cap.check("this input, which must be held in memory,", len)?;
        Ok(Self { backing: Backing::Memory(Arc::new(bytes)), start: 0, len, position: 0 })
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Drops the first `len` bytes.
    pub fn skip(&mut self, len: u64) {
        (self.start, self.len) = (self.start + len, self.len.saturating_sub(len));
    }

    /// A reader that starts at `position`.
    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let position = self.position.min(self.len);
        let len = (self.len - position).min(buffer.len() as u64) as usize;
        let (buffer, offset) = (&mut buffer[..len], self.start + position);
        match &self.backing {
            Backing::File(file) => read_exact_at(file, buffer, offset)?,
            Backing::Memory(bytes) => buffer.copy_from_slice(&bytes[offset as usize..][..len]),
        }
        self.position += len as u64;
        Ok(len)
    }
}

impl Seek for Stored {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_exact_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = CURSOR.lock();
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}
