//! Excel's old `.xls`.

use std::io::{BufReader, Read};

use calamine::{Data, Reader, Xls, XlsError, XlsOptions};

use crate::base::error::Error;
use crate::read::refusal;
use crate::read::workbook::cell::{self, Trust, corrupt, decode, place};
use crate::read::workbook::rows::Sheets;
use crate::read::workbook::xls_strings;
use crate::scan::source::Source;
use crate::scan::stored::Stored;
use crate::scan::tasks::Tasks;

/// Nothing in the file tells who wrote it, and `xlwt` stores an empty text for every formula.
const TRUST: Trust = Trust { zero: false, empty_text: false };

pub(crate) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    let input = source.into_stored()?;
    let cap = cell::cap(&input);
    let text_bytes = xls_strings::bytes_in_cells(&decode(|| records(&input))??);
    tasks.note_format("xls");
    // The library holds every sheet as a full rectangle, with a copy of the text in each cell.
    cap.check("the workbook", text_bytes.ok_or_else(|| corrupt("a cell's text is missing"))?)?;
    let mut options = XlsOptions::default();
    options.max_cells = usize::try_from(cap.bytes).unwrap_or(usize::MAX) / size_of::<Data>();
    let workbook = decode(|| Xls::new_with_options(BufReader::new(input.clone()), options))?;
    let mut workbook = workbook.map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => cap.refusal("the workbook"),
        XlsError::Password => cell::encrypted(),
        error => corrupt(error),
    })?;
    let (names, mut sheets) = (workbook.sheet_names(), Sheets::new(&input));
    cell::check_names(&names)?;
    for name in names {
        let mut values = workbook.worksheet_range(&name).map_err(corrupt)?;
        let formulas = workbook.worksheet_formula(&name).map_err(corrupt)?;
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, _) in formulas.used_cells() {
            let at = (top + row as u32, left + column as u32);
            let stored = values.get_value(at).ok_or_else(|| corrupt("a formula has no result"))?;
            values.set_value(at, TRUST.result(stored.clone()));
        }
        let (top, left) = values.start().unwrap_or_default();
        let cells = values.used_cells().map(|(row, column, data)| {
            Ok(cell::value(data.clone(), place((top + row as u32, left + column as u32))))
        });
        sheets.read(&name, cells, place(values.end().unwrap_or_default()), tasks)?;
    }
    Ok(())
}

/// The stream of records that is the workbook, among the streams of its container.
fn records(input: &Stored) -> Result<Vec<u8>, Error> {
    let mut container = cfb::CompoundFile::open(BufReader::new(input.clone())).map_err(corrupt)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| container.is_stream(name)) else {
        let is_encrypted = container.is_stream("EncryptedPackage");
        return Err(if is_encrypted {
            cell::encrypted()
        } else {
            refusal::not_data("an Office document")
        });
    };
    let mut records = Vec::new();
    let stream = container.open_stream(name).map_err(corrupt)?;
    stream.take(input.len()).read_to_end(&mut records).map_err(corrupt)?;
    Ok(records)
}
