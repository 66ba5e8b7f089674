//! Chooses the reader for a text, by its content.

use crate::base::error::Error;
use crate::base::lines::whole_lines;
use crate::base::options::Format;
use crate::grid;
use crate::read::json;
#[cfg(not(feature = "xml"))]
use crate::read::refusal::lacks_feature;
use crate::read::table::Table;
use crate::scan::chunks::read_in_parallel;
use crate::scan::jobs::Jobs;
use crate::scan::source::Source;

pub(super) fn read_text(
    source: Source,
    format: Option<Format>,
    jobs: &mut Jobs,
) -> Result<(), Error> {
    let options = jobs.options;
    if source.sample.iter().filter(|&&byte| byte < 8).count() * 64 > source.sample.len().max(128) {
        return Err(Error::no_board(
            "no board found: this is binary data, or UTF-16 with no byte-order mark",
        ));
    }
    let start = source.sample.trim_ascii_start();
    let is_xml =
        ["<?xml", "<opensudoku", "<game", "<!"].iter().any(|tag| start.starts_with(tag.as_bytes()));
    if format.map_or(is_xml, |format| format == Format::Xml) {
        #[cfg(feature = "xml")]
        return crate::read::xml::read(source.into_stream(), jobs);
        #[cfg(not(feature = "xml"))]
        return Err(lacks_feature("xml"));
    }
    // The sample's last line may be cut short, unless it is the only one.
    let sample = match whole_lines(&source.sample) {
        len if len > 0 && !source.is_whole => &source.sample[..len],
        _ => &source.sample[..],
    };
    if matches!(format, None | Some(Format::Json)) {
        options
            .names_responses
            .get_or_init(|| options.answers.is_some() && json::names_responses(sample));
        if json::is_lines(sample) {
            return read_in_parallel(source, json::Lines, jobs);
        }
        if format.is_some() || json::is_document(&source.sample) {
            return json::read_document(source.into_stream(), jobs);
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
                || !grid::has_grid(sample, table.size(), options) =>
        {
            table.read_all(source, jobs)
        }
        _ if format == Some(Format::Lines) => Table::of_lines(options).read_all(source, jobs),
        table => grid::read(source.into_stream(), table.and_then(|table| table.size()), jobs),
    }
}
