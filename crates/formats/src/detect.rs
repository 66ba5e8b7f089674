//! Chooses the reader for an input, by its content.

use crate::chunks::{read_in_parallel, whole_lines};
use crate::pipeline::Feed;
use crate::source::Source;
use crate::table::Table;
use crate::{Error, Format, json, text};

pub(crate) fn read(source: Source, feed: &mut Feed) -> Result<(), Error> {
    let format = feed.options.format;
    let source = source.into_text();
    if source.sample.iter().filter(|&&byte| byte == 0).count() * 16 > source.sample.len() {
        return Err(Error::new(
            "this is binary data in no known format, or UTF-16 with no byte-order mark",
        ));
    }
    read_text(source, format, feed)
}

fn read_text(source: Source, format: Option<Format>, feed: &mut Feed) -> Result<(), Error> {
    let options = feed.options;
    // The sample's last line may be cut short, unless it is the only one.
    let sample = match whole_lines(&source.sample) {
        len if len > 0 && !source.is_whole => &source.sample[..len],
        _ => &source.sample[..],
    };
    if matches!(format, None | Some(Format::Json)) {
        if json::is_lines(sample) {
            return read_in_parallel(source, json::Lines, feed);
        }
        if format.is_some() || json::is_document(&source.sample) {
            return json::read_document(source.into_stream(), feed);
        }
    }
    let table = match format {
        Some(Format::Grid) => None,
        _ => Table::detect(sample, options)?,
    };
    match table {
        Some(table)
            if format.is_some()
                || table.has_header()
                || !text::has_grid(sample, table.size(), options) =>
        {
            table.read_all(source, feed)
        }
        _ if format == Some(Format::Lines) => Table::of_lines(options).read_all(source, feed),
        table => text::read(source.into_stream(), table.and_then(|table| table.size()), feed),
    }
}
