//! Tells apart the formats that are zip archives, by the files in them.

use std::io::Read;

use crate::base::error::Error;
use crate::read::archive::{Archive, INSPECT_MARK};
use crate::read::refusal::{self, needs};
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;

/// What an OpenDocument spreadsheet, or a template for one, has in its file `mimetype`.
const ODS_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

pub(super) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    let archive = &Archive::open(source.into_stored()?)?;
    let has = |name| archive.find(name).is_some();
    let save_as_xlsx = |what| Err(refusal::data(what, "save it as .xlsx"));
    if let Some(mut file) = archive.find("mimetype") {
        let mut start = Vec::new();
        file.open()?.take(ODS_TYPE.len() as u64).read_to_end(&mut start)?;
        if start == ODS_TYPE {
            needs!("xlsx", crate::read::workbook::ods::read)(archive, tasks)
        } else {
            Err(refusal::not_data("a document"))
        }
    } else if has("word/document.xml") {
        Err(refusal::not_data("a Word document"))
    } else if has("ppt/presentation.xml") {
        Err(refusal::not_data("a PowerPoint presentation"))
    } else if has("xl/workbook.bin") {
        save_as_xlsx("a binary workbook (.xlsb)")
    } else if has("xl/workbook.xml") || has("_rels/.rels") {
        needs!("xlsx", crate::read::workbook::xlsx::read)(archive, tasks)
    } else if has("Index/Document.iwa") {
        save_as_xlsx("a file of Apple's Numbers or its like")
    } else if archive.files.iter().any(|file| file.name.ends_with("/data.pkl")) {
        Err(refusal::pytorch())
    } else if has(INSPECT_MARK) {
        crate::read::inspect::read(archive, tasks)
    } else if archive.is_npz() {
        needs!("npz", crate::read::npz::read)(archive, tasks)
    } else {
        Err(refusal::data("a zip archive of other files", "unpack it first"))
    }
}
