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
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::read::archive::Archive;
use crate::read::workbook::cell::{self, Trust, corrupt, place};
use crate::read::workbook::rows::{COLUMNS, LARGEST_GAP, Sheets};
use crate::scan::cap::Cap;
use crate::scan::tasks::Tasks;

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
    cap.check("the archive", archive.unpacked_bytes())?;
    let file = |name| archive.find(name).ok_or_else(|| corrupt(format!("it lacks {name}")));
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
        sheets.read(&name, document.cells(), last, tasks)?;
    }
    Ok(())
}

/// Equal rows, which are stored as one.
#[derive(Default)]
struct RepeatedRow {
    rows: Range<u32>,
    /// Each value, with the columns that it fills.
    filled: Vec<(Range<u32>, Data)>,
    /// How many columns they have, without padding.
    width: u32,
}

impl RepeatedRow {
    fn cells(self) -> impl Iterator<Item = Value<'static>> {
        let rows = if self.filled.is_empty() { 0..0 } else { self.rows };
        rows.flat_map(move |row| {
            self.filled.clone().into_iter().flat_map(move |(columns, data)| {
                columns.map(move |column| cell::value(data.clone(), place((row, column))))
            })
        })
    }
}

struct OdsReader<R> {
    xml: quick_xml::Reader<R>,
    buffer: Vec<u8>,
    cap: Cap,
    /// How many elements are open.
    depth: usize,
    /// How many rows of this sheet have been read. `None` between sheets.
    rows: Option<u32>,
    /// How many more spaces the document may give by their count alone.
    room_for_spaces: u64,
}

impl<R: BufRead> OdsReader<R> {
    fn new(content: R, cap: Cap) -> Self {
        let mut xml = quick_xml::Reader::from_reader(content);
        xml.config_mut().expand_empty_elements = true;
        Self { xml, buffer: Vec::new(), cap, depth: 0, rows: None, room_for_spaces: cap.bytes }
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
        loop {
            match self.event()? {
                Event::Start(tag) if tag.name().0 == SHEET => {
                    let name = attribute(&tag, "table:name")?.unwrap_or_default();
                    self.rows = Some(0);
                    return Ok(Some(name));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Reads the rest of the sheet, and returns its last row and column.
    ///
    /// Empty cells count, as they may be a board's blanks, but for the long gaps that pad a sheet.
    fn extent(&mut self) -> Result<Pos, Error> {
        let (mut row, mut column) = (0, 0);
        while let Some(RepeatedRow { rows, width, .. }) = self.next_row()? {
            if width > 0 && rows.len() <= LARGEST_GAP as usize {
                (row, column) = (rows.end.saturating_sub(1), column.max(width - 1));
            }
        }
        Ok(place((row, column)))
    }

    /// The filled cells in the rest of the sheet.
    fn cells(&mut self) -> impl Iterator<Item = Result<Value<'static>, Error>> {
        iter::from_fn(|| self.next_row().transpose()).flat_map(|row| {
            let error = row.as_ref().err().cloned();
            row.unwrap_or_default().cells().map(Ok).chain(error.map(Err))
        })
    }

    /// The next stored row of the sheet.
    fn next_row(&mut self) -> Result<Option<RepeatedRow>, Error> {
        let Some(first) = self.rows.take() else { return Ok(None) };
        let (mut rows, mut filled, mut column, mut width) = (first..first, Vec::new(), 0u32, 0);
        loop {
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
                        width = end;
                    }
                    if data == Data::Empty {
                        continue;
                    }
                    if rows.is_empty() || rows.end > ROWS || end > COLUMNS {
                        return Err(corrupt("a cell is outside the sheet"));
                    }
                    filled.push((columns, data));
                }
                Event::End(tag) if tag.name().0 == ROW => break,
                Event::End(tag) if tag.name().0 == SHEET => return Ok(None),
                _ => {}
            }
        }
        self.rows = Some(rows.end);
        Ok(Some(RepeatedRow { rows, filled, width }))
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
