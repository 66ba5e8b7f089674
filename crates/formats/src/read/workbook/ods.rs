//! OpenDocument's `.ods`, as a stream of cells.
//!
//! `calamine` would expand every count of repeats in memory, to gigabytes from a few bytes.

use std::io::{BufRead, Read};
use std::iter;
use std::num::NonZeroU32;
use std::ops::Range;

use bstr::ByteSlice;
use calamine::{CellErrorType, Data};
use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::base::error::Error;
use crate::base::limits;
use crate::read::archive::Archive;
use crate::read::cap::Cap;
use crate::read::workbook::cell::{self, Address, Trust, corrupt};
use crate::read::workbook::rows::{COLUMNS, LARGEST_GAP, Sheets};
use crate::scan::tasks::Tasks;
use crate::syntax::value::Value;

/// A 0 may have been kept from a writer that cannot calculate. An empty result has a paragraph.
const TRUST: Trust = Trust { zero: false, empty_text: true };
/// As many rows as Excel and LibreOffice have.
const ROWS: u32 = 1 << 20;

const SHEET: &str = "table:table";
const ROW: &str = "table:table-row";
/// A cell, and one that is hidden under a merged cell.
const CELLS: [&str; 2] = ["table:table-cell", "table:covered-table-cell"];

pub(crate) fn read(archive: &Archive, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("ods");
    let cap = cell::cap(&archive.input);
    archive.check_size(cap)?;
    let file = |name| {
        Ok::<_, Error>(
            archive.file(archive.find(name).ok_or_else(|| corrupt(format!("it lacks {name}")))?),
        )
    };
    let mut manifest = Vec::new();
    file("META-INF/manifest.xml")?.open()?.read_to_end(&mut manifest)?;
    if manifest.contains_str(":encryption-data") {
        return Err(cell::encrypted());
    }
    // A sheet does not state its extent, so a second reader goes ahead and measures it.
    let (mut first, mut second) = (file("content.xml")?, file("content.xml")?);
    let (mut scout, mut document) =
        (OdsReader::new(first.open()?, cap), OdsReader::new(second.open()?, cap));
    let mut sheets = Sheets::new(&archive.input);
    while let (Some(_), Some(name)) = (scout.next_sheet()?, document.next_sheet()?) {
        let last = scout.extent()?;
        sheets.read(&name, iter::from_fn(|| document.next_cell().transpose()), last, tasks)?;
    }
    Ok(())
}

/// Equal cells side by side.
struct Run {
    columns: Range<u32>,
    data: Data,
}

struct OdsReader<R> {
    xml: quick_xml::Reader<R>,
    buffer: Vec<u8>,
    cap: Cap,
    /// How many elements are open.
    depth: usize,
    is_in_sheet: bool,
    /// How many more spaces the document may give by their count alone.
    room_for_spaces: u64,
    /// Equal rows, which are stored as one: those that are left, and their filled cells.
    rows: Range<u32>,
    runs: Vec<Run>,
    /// How many columns they have, without padding.
    width: u32,
    /// The run and the column in the first of those rows that come next.
    next_run: usize,
    next_column: u32,
}

impl<R: BufRead> OdsReader<R> {
    fn new(content: R, cap: Cap) -> Self {
        let mut xml = quick_xml::Reader::from_reader(content);
        xml.config_mut().expand_empty_elements = true;
        let (buffer, runs) = Default::default();
        Self {
            xml,
            buffer,
            depth: 0,
            is_in_sheet: false,
            room_for_spaces: cap.bytes,
            cap,
            rows: 0..0,
            runs,
            width: 0,
            next_run: 0,
            next_column: 0,
        }
    }

    fn event(&mut self) -> Result<Event<'_>, Error> {
        self.buffer.clear();
        let event = self.xml.read_event_into(&mut self.buffer).map_err(corrupt)?;
        match event {
            Event::Start(_) if self.depth == limits::NESTING => {
                return Err(Error::new(limits::too_deep()));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            Event::Eof if self.depth > 0 => return Err(corrupt("its content ends early")),
            _ => {}
        }
        Ok(event)
    }

    /// Goes to the start of the next sheet, and returns its name.
    fn next_sheet(&mut self) -> Result<Option<String>, Error> {
        self.rows = 0..0;
        loop {
            match self.event()? {
                Event::Start(tag) if tag.name().0 == SHEET => {
                    let name = attribute(&tag, "table:name")?.unwrap_or_default();
                    self.is_in_sheet = true;
                    return Ok(Some(name));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Reads the rest of the sheet, and returns its last row and column.
    ///
    /// Empty cells count, as they may be a board's blanks, but for the long runs that pad a sheet.
    fn extent(&mut self) -> Result<Address, Error> {
        let mut last = Address::default();
        while self.next_rows()? {
            if self.width > 0 && self.rows.len() <= LARGEST_GAP as usize {
                last = Address {
                    row: self.rows.end.saturating_sub(1),
                    column: last.column.max(self.width - 1),
                };
            }
        }
        Ok(last)
    }

    fn next_cell(&mut self) -> Result<Option<Value<'static>>, Error> {
        while self.rows.is_empty() || self.runs.is_empty() {
            if !self.next_rows()? {
                return Ok(None);
            }
        }
        let run = &self.runs[self.next_run];
        let at = Address { row: self.rows.start, column: self.next_column.max(run.columns.start) };
        self.next_column = at.column + 1;
        self.next_run += usize::from(self.next_column == run.columns.end);
        if self.next_run == self.runs.len() {
            (self.rows.start, self.next_run, self.next_column) = (at.row + 1, 0, 0);
        }
        Ok(Some(cell::value(run.data.clone(), at)))
    }

    /// Reads the next stored row, and tells whether the sheet has one.
    fn next_rows(&mut self) -> Result<bool, Error> {
        let (mut rows, mut column) = (self.rows.end..self.rows.end, 0u32);
        self.runs.clear();
        self.width = 0;
        while self.is_in_sheet {
            match self.event()? {
                Event::Start(tag) if tag.name().0 == ROW => {
                    rows.end =
                        rows.start.saturating_add(count(&tag, "table:number-rows-repeated")?);
                }
                Event::Start(tag) if CELLS.contains(&tag.name().0) => {
                    let end = column.saturating_add(count(&tag, "table:number-columns-repeated")?);
                    let tag = tag.into_owned();
                    let (columns, data) = (column..end, self.data(&tag)?);
                    column = end;
                    if columns.len() <= LARGEST_GAP as usize {
                        self.width = end;
                    }
                    if data == Data::Empty {
                        continue;
                    }
                    if rows.is_empty() || rows.end > ROWS || end > COLUMNS {
                        return Err(corrupt("a cell is outside the sheet"));
                    }
                    self.runs.push(Run { columns, data });
                }
                Event::End(tag) if tag.name().0 == ROW => break,
                Event::End(tag) if tag.name().0 == SHEET => self.is_in_sheet = false,
                _ => {}
            }
        }
        self.rows = rows;
        Ok(self.is_in_sheet)
    }

    /// Reads the rest of the cell that `tag` starts.
    fn data(&mut self, tag: &BytesStart) -> Result<Data, Error> {
        let shown = self.paragraphs()?;
        let text = attribute(tag, "office:string-value")?.filter(|text| !text.is_empty()).or(shown);
        // An error is stored as its text, at times with a number that means nothing.
        let is_error = attribute(tag, "calcext:value-type")?.is_some_and(|kind| kind == "error")
            || text.as_ref().is_some_and(|text| text.starts_with("Err:"));
        let data = match attribute(tag, "office:value")? {
            _ if is_error => Data::Error(CellErrorType::Other(text.unwrap_or("error".into()))),
            Some(number) => Data::Float(number.parse().map_err(corrupt)?),
            None => text.map_or(Data::Empty, Data::String),
        };
        Ok(if attribute(tag, "table:formula")?.is_some() { TRUST.result(data) } else { data })
    }

    /// The text of the cell's own paragraphs, if it has any. Those of a comment lie deeper.
    fn paragraphs(&mut self) -> Result<Option<String>, Error> {
        let (cell_depth, mut lines, mut is_in_paragraph) = (self.depth, None::<String>, false);
        let (mut room, cap) = (self.room_for_spaces, self.cap);
        while self.depth >= cell_depth {
            let is_in_cell_itself = self.depth == cell_depth;
            let event = self.event()?;
            if is_in_cell_itself {
                is_in_paragraph = matches!(&event, Event::Start(tag) if matches!(tag.name().0, "text:p" | "text:h"));
            }
            if !is_in_paragraph {
                continue;
            }
            let lines = lines.get_or_insert_default();
            match event {
                Event::Start(_) if is_in_cell_itself && !lines.is_empty() => lines.push('\n'),
                Event::Start(tag) => match tag.name().0 {
                    "text:line-break" => lines.push('\n'),
                    "text:tab" => lines.push('\t'),
                    "text:s" => {
                        let spaces = count(&tag, "text:c")? as usize;
                        room = room
                            .checked_sub(spaces as u64)
                            .ok_or_else(|| cap.refusal("the workbook"))?;
                        lines.extend(iter::repeat_n(' ', spaces));
                    }
                    _ => {}
                },
                Event::Text(text) => lines.push_str(&text.xml10_content()),
                Event::CData(text) => lines.push_str(&text.xml10_content()),
                Event::GeneralRef(name) => {
                    lines.push_str(
                        &unescape(&format!("&{};", name.xml10_content())).map_err(corrupt)?,
                    );
                }
                _ => {}
            }
        }
        self.room_for_spaces = room;
        Ok(lines)
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Error> {
    let Some(attribute) = tag.try_get_attribute(name).map_err(corrupt)? else { return Ok(None) };
    Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(corrupt)?.into()))
}

/// How many times something is repeated.
fn count(tag: &BytesStart, name: &str) -> Result<u32, Error> {
    attribute(tag, name)?.map_or(Ok(1), |count| count.parse().map(NonZeroU32::get).map_err(corrupt))
}
