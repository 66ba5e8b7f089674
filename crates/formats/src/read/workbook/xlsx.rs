//! Excel's `.xlsx` and `.xlsm`.

use std::io::{self, BufReader, Read};
use std::iter;

use bstr::ByteSlice;
use calamine::{Reader, SheetType, Xlsx, XlsxError};

use crate::base::error::Error;
use crate::read::archive::Archive;
use crate::read::workbook::cell::{self, Trust, corrupt, decode};
use crate::read::workbook::rows::Sheets;
use crate::scan::jobs::Jobs;

pub(crate) fn read(archive: &Archive, jobs: &mut Jobs) -> Result<(), Error> {
    jobs.note_format("xlsx");
    archive.check_size(cell::cap(&archive.input))?;
    // The library stops short of each file's end, where its checksum is verified.
    for nth in 0..archive.names.len() {
        io::copy(&mut archive.file(nth).open()?, &mut io::sink()).map_err(corrupt)?;
    }
    let trust = trust(archive)?;
    let mut workbook =
        decode(|| Xlsx::new(BufReader::new(archive.input.clone())))?.map_err(corrupt)?;
    cell::check_names(&workbook.sheet_names())?;
    let mut sheets = Sheets::new(&archive.input);
    for sheet in workbook.sheets_metadata().to_vec() {
        let mut reader = match decode(|| workbook.worksheet_cells_reader(&sheet.name))? {
            Err(XlsxError::NotAWorksheet(_)) if sheet.typ != SheetType::WorkSheet => continue,
            reader => reader.map_err(corrupt)?,
        };
        let last = reader.dimensions().end.into();
        let mut next_cell = || {
            let cell = decode(|| reader.next_cell_with_formula_metadata())?.map_err(corrupt)?;
            Ok(cell.map(|cell| {
                let data = cell.value.into();
                let data = if cell.formula.is_some() { trust.result(data) } else { data };
                cell::value(data, cell.pos.into())
            }))
        };
        sheets.read(&sheet.name, iter::from_fn(|| next_cell().transpose()), last, jobs)?;
    }
    Ok(())
}

/// Writers that cannot calculate ask for that to be done on opening. Excel, which has done it,
/// also saves the order that it did it in.
fn trust(archive: &Archive) -> Result<Trust, Error> {
    let mut settings = Vec::new();
    if let Some(nth) = archive.find("xl/workbook.xml") {
        archive.file(nth).open()?.read_to_end(&mut settings)?;
    }
    let is_calculated = settings
        .split_once_str("fullCalcOnLoad=")
        .is_none_or(|(_, value)| matches!(value, [_quote, b'0' | b'f', ..]));
    let is_from_excel = archive.find("xl/calcChain.xml").is_some();
    Ok(Trust { zero: is_calculated && is_from_excel, empty_text: is_calculated })
}
