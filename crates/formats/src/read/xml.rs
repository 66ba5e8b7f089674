//! OpenSudoku XML: `<game data="…"/>`.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::{BytesStart, Event};

use crate::base::error::Error;
use crate::base::error::Fault;
use crate::base::limits;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::records::raw_record::Found;
use crate::scan::jobs::Jobs;
use crate::scan::source::decode;
use crate::syntax::value::Value;

pub(crate) fn read(stream: impl Read, jobs: &mut Jobs) -> Result<(), Error> {
    // Titles in a legacy code page are garbled, which harms no board.
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).build(stream);
    let mut reader =
        quick_xml::Reader::from_reader(Recorder { input: BufReader::new(text), read: Vec::new() });
    let (mut buffer, mut found, mut depth, mut pos) = (Vec::new(), Vec::new(), 0, Pos::START);
    let outcome = loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        let source = std::mem::take(&mut reader.get_mut().read);
        let source = decode(&source);
        let mut piece = Piece { source: &source, pos, options: jobs.options, found: &mut found };
        match event {
            Ok(Event::Start(_)) if depth == limits::NESTING => break Err(limits::too_deep()),
            Ok(Event::Start(tag)) => {
                depth += 1;
                piece.tag(&tag);
            }
            Ok(Event::Empty(tag)) => piece.tag(&tag),
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Text(text)) => piece.text(&text, false),
            Ok(Event::CData(text)) => piece.text(&text, false),
            Ok(Event::Eof) if depth > 0 => {
                break Err("the XML is truncated: an element is still open".into());
            }
            Ok(Event::Eof) => break Ok(()),
            Ok(_) => {}
            Err(quick_xml::Error::Io(error)) => break Err(error.to_string()),
            Err(error) => break Err(Error::corrupt("XML", error).message),
        }
        pos = pos.after(&source);
        if found.len() >= 256 {
            jobs.push_found(&Medium::Text, std::mem::take(&mut found))?;
        }
    };
    jobs.push_found(&Medium::Text, found)?;
    outcome.map_err(|message| Error::in_text(pos, message))
}

/// The text that one event came from.
struct Piece<'a> {
    source: &'a str,
    pos: Pos,
    options: &'a Options,
    found: &'a mut Vec<Found>,
}

impl Piece<'_> {
    fn tag(&mut self, tag: &BytesStart) {
        let is_game = tag.local_name().as_ref() == "game";
        let before = self.found.len();
        for attribute in tag.attributes() {
            match attribute {
                Ok(attribute) if is_game && attribute.key.0 == "data" => {
                    self.text(&attribute.value, true)
                }
                Ok(attribute) if !is_game => self.text(&attribute.value, false),
                Ok(_) => {}
                Err(_) => {
                    return self
                        .found
                        .push(Err(Fault::new(self.pos, "this tag's attributes do not parse")));
                }
            }
        }
        if is_game && self.found.len() == before {
            self.found.push(Err(Fault::new(self.pos, "this game has no `data` attribute")));
        }
    }

    /// Reads `text` as a board, if it `must` be one or looks like one.
    fn text(&mut self, text: &str, must: bool) {
        let before = self.source.find(text).map(|start| &self.source[..start]);
        let value = Value::text(text, self.pos.after(before.unwrap_or_default()), before.is_some());
        if must || (text.len() >= 16 && value.holds_cells(self.options)) {
            self.found.push(value.draft(self.options.known_size(), self.options).map(Into::into));
        }
    }
}

/// Keeps the bytes that the parser takes, from which lines and columns are counted.
struct Recorder<R> {
    input: BufReader<R>,
    read: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}

impl<R: Read> BufRead for Recorder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.read.len() > limits::RECORD_BYTES {
            return Err(io::Error::other(limits::too_long()));
        }
        self.input.fill_buf()
    }

    fn consume(&mut self, len: usize) {
        self.read.extend(&self.input.buffer()[..len]);
        self.input.consume(len);
    }
}
