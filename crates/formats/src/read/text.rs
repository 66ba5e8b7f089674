//! Text in any layout, through the scanner.

use std::io::Read;

use crate::base::error::Error;
use crate::base::limits;
use crate::base::lines::whole_lines;
use crate::grid::scanner::{Piece, Scanner};
use crate::records::text::Pieces;
use crate::scan::chunks::each_chunk;
use crate::scan::sink::Sink;

pub(super) fn read(
    stream: impl Read,
    mut scanner: Scanner,
    mut pieces: Pieces,
    sink: &mut Sink,
) -> Result<(), Error> {
    let (mut text, mut next_try) = (Vec::new(), 0);
    let read = each_chunk(stream, whole_lines, |chunk, is_last| {
        text.extend(chunk);
        // An unfinished literal is tried again when there is twice as much of it.
        if is_last || text.len() >= next_try.min(limits::RECORD_BYTES) {
            text.drain(..scanner.feed(&text, !is_last, &mut |piece| pieces.take(piece, sink)));
            next_try = text.len() * 2;
        }
        if text.len() >= limits::RECORD_BYTES {
            return Err(Error::new(limits::too_long()));
        }
        sink.status()
    });
    scanner.finish(&mut |piece: Piece| pieces.take(piece, sink));
    pieces.finish(sink);
    read
}
