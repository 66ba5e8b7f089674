//! Excel's `.xlsx` and `.xlsm`.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};
use std::iter;

use bstr::ByteSlice;
use calamine::{Hyperlink, Reader, SheetType, Xlsx, XlsxError};

use crate::base::error::Error;
use crate::base::value::Value;
use crate::fpuzzles::link::Link;
use crate::read::archive::Archive;
use crate::read::workbook::cell::{self, Trust, corrupt, decode, place};
use crate::read::workbook::rows::Sheets;
use crate::scan::tasks::Tasks;

/// The tags in the file of styles, each of which takes the library some 150 bytes. Excel stops at
/// 65,490 formats, of a few tags each.
const STYLE_TAGS: usize = 1_000_000;

pub(crate) fn read(archive: &Archive, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("xlsx");
    cell::cap(&archive.input).check("the archive", archive.unpacked_bytes())?;
    check_files(archive)?;
    let trust = trust(archive)?;
    let mut workbook =
        decode(|| Xlsx::new(BufReader::new(archive.input.clone())))?.map_err(corrupt)?;
    cell::check_names(&workbook.sheet_names())?;
    let mut sheets = Sheets::new(&archive.input);
    // Finding the links takes another pass through a sheet, and most have none.
    let has_links = archive.files.iter().any(|file| file.name.contains("worksheets/_rels/"));
    for sheet in workbook.sheets_metadata().to_vec() {
        // A cell that links to a puzzle stands for that link, whatever it shows.
        let mut links = HashMap::new();
        if has_links && sheet.typ == SheetType::WorkSheet {
            let found =
                decode(|| workbook.hyperlinks_by_sheet_name(&sheet.name))?.map_err(corrupt)?;
            let target = |it: Hyperlink| {
                Some((it.range.start, it.target.filter(|to| Link::of(to.as_bytes()).is_some())?))
            };
            links.extend(found.into_iter().filter_map(target));
        }
        let mut reader = match decode(|| workbook.worksheet_cells_reader(&sheet.name))? {
            Err(XlsxError::NotAWorksheet(_)) if sheet.typ != SheetType::WorkSheet => continue,
            reader => reader.map_err(corrupt)?,
        };
        let last = place(reader.dimensions().end);
        let mut next_cell = || {
            let cell = decode(|| reader.next_cell_with_formula_metadata())?.map_err(corrupt)?;
            Ok(cell.map(|cell| {
                let data = cell.value.into();
                let data = if cell.formula.is_some() { trust.result(data) } else { data };
                match links.remove(&cell.pos) {
                    Some(link) => Value::pinned(link.into_bytes(), place(cell.pos)),
                    None => cell::value(data, place(cell.pos)),
                }
            }))
        };
        sheets.read(&sheet.name, iter::from_fn(|| next_cell().transpose()), last, tasks)?;
    }
    Ok(())
}

/// Reads each file to its end, where its checksum is verified. The library stops short of that.
fn check_files(archive: &Archive) -> Result<(), Error> {
    for mut file in archive.files.iter().cloned() {
        let has_styles = file.name.to_ascii_lowercase().ends_with("styles.xml");
        let mut contents = file.open()?;
        if has_styles {
            let mut tags = 0;
            while contents.skip_until(b'<').map_err(corrupt)? > 0 {
                tags += 1;
            }
            if tags > STYLE_TAGS {
                return Err(Error::new(format!(
                    "the workbook has more styles than the cap of {STYLE_TAGS}"
                )));
            }
        }
        io::copy(&mut contents, &mut io::sink()).map_err(corrupt)?;
    }
    Ok(())
}

/// Writers that cannot calculate ask for that to be done on opening. Excel, which has done it,
/// also saves the order that it did it in.
fn trust(archive: &Archive) -> Result<Trust, Error> {
    let mut settings = Vec::new();
    if let Some(mut file) = archive.find("xl/workbook.xml") {
        file.open()?.read_to_end(&mut settings)?;
    }
    let is_calculated = settings
        .split_once_str("fullCalcOnLoad=")
        .is_none_or(|(_, value)| matches!(value, [_quote, b'0' | b'f', ..]));
    let is_from_excel = archive.find("xl/calcChain.xml").is_some();
    Ok(Trust { zero: is_calculated && is_from_excel, empty_text: is_calculated })
}
