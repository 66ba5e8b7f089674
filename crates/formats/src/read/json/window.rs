//! The part of a long document that is in memory.

use std::io::{self, Cursor, Read};

use crate::base::error::{Error, Fault};
use crate::base::limits;
use crate::base::place::Pos;
use crate::scan::source::CHUNK_BYTES;
use crate::syntax::parser::Parser;

/// An amount of a document.
#[derive(Clone, Copy, Default)]
pub(super) struct Amount {
    pub bytes: usize,
    pub values: usize,
}

pub(super) struct Window<R> {
    input: R,
    has_ended: bool,
    /// Why it ended early.
    failure: Option<io::Error>,
    buffer: Vec<u8>,
    at: usize,
    pub pos: Pos,
    /// What has been parsed. The caller takes off what it no longer holds.
    pub held: Amount,
    pub comments: Vec<u8>,
}

impl<R: Read> Window<R> {
    pub fn new(input: R) -> Self {
        let (buffer, comments, held) = Default::default();
        Self {
            input,
            has_ended: false,
            failure: None,
            buffer,
            at: 0,
            pos: Pos::START,
            held,
            comments,
        }
    }

    /// Lets `parse` read on, `depth` brackets in, through about `most` bytes at most.
    /// If it fails, nothing has been read.
    pub fn parse<T>(
        &mut self,
        most: usize,
        depth: usize,
        parse: impl Fn(&mut Parser) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        loop {
            let unread = &self.buffer[self.at..];
            let mut parser = Parser::new(unread, self.pos);
            (parser.depth, parser.values) = (depth, self.held.values);
            let parsed = parse(&mut parser);
            if parser.ran_out && !self.has_ended {
                if unread.len() >= most {
                    return Err(Fault::fatal(self.pos, limits::too_long()));
                }
                drop(parsed);
                self.grow(most);
                continue;
            }
            if let Some(error) = self.failure.as_ref().filter(|_| parser.ran_out) {
                let error = io::Error::new(error.kind(), error.to_string());
                return Err(Fault::fatal(parser.pos, Error::from(error).cause()));
            }
            let parsed = parsed?;
            self.held = Amount { bytes: self.held.bytes + parser.offset, values: parser.values };
            if self.held.bytes > limits::RECORD_BYTES {
                return Err(Fault::fatal(self.pos, limits::too_long()));
            }
            self.comments.append(&mut parser.comments);
            (self.at, self.pos) = (self.at + parser.offset, parser.pos);
            return Ok(parsed);
        }
    }

    /// What is in memory, and has not been read.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    /// Passes `len` bytes of that, after which comes `pos`.
    pub fn skip(&mut self, len: usize, pos: Pos) {
        (self.at, self.pos) = (self.at + len, pos);
    }

    /// Doubling keeps a long value from being parsed over and over.
    fn grow(&mut self, most: usize) {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let wanted = self.buffer.len().min(most - self.buffer.len()).max(CHUNK_BYTES);
        self.buffer.reserve_exact(wanted);
        match self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
            Ok(read) if read == wanted => {}
            ended => (self.has_ended, self.failure) = (true, ended.err()),
        }
    }

    /// All that has not been read.
    pub fn into_rest(mut self) -> Result<impl Read, Error> {
        self.failure.map_or(Ok(()), Err)?;
        self.buffer.drain(..self.at);
        Ok(Cursor::new(self.buffer).chain(self.input))
    }
}
