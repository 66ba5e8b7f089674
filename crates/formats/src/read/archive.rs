//! Zip archives, as the container of workbooks and of NumPy's `.npz`.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};

use zip::ZipArchive;

use crate::base::error::Error;
use crate::read::cap::Cap;
use crate::read::refusal;
use crate::read::stored::Stored;

/// The record that ends an archive: its signature, and its length before the comment.
const END_SIGNATURE: &[u8] = b"PK\x05\x06";
const END_BYTES: usize = 22;

/// What an OpenDocument spreadsheet, or a template for one, has in its file `mimetype`.
const ODS_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

/// The formats that are zip archives, and are read.
pub(super) enum Contents {
    Npz,
    Xlsx,
    Ods,
}

pub(super) struct Archive {
    pub input: Stored,
    /// The names of its files, in the order of their numbers.
    pub names: Vec<String>,
    zip: ZipArchive<Stored>,
}

pub(super) fn corrupt(cause: impl Display) -> Error {
    Error::corrupt("zip archive", cause)
}

impl Archive {
    /// # Errors
    /// If it is damaged, or some of `input` could not be reached through its directory.
    pub fn open(input: Stored) -> Result<Self, Error> {
        let zip = ZipArchive::new(input.clone()).map_err(corrupt)?;
        if zip.has_duplicate_names() {
            return Err(corrupt("two of its files have one name"));
        }
        if zip.offset() > 0 || has_trailer(&zip, &input)? {
            return Err(Error::new("more data follows the zip archive"));
        }
        let names = zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into()).collect();
        Ok(Self { input, names, zip })
    }

    /// # Errors
    /// A refusal that names the format, if it is none that is read.
    pub fn contents(&self) -> Result<Contents, Error> {
        let has = |name| self.find(name).is_some();
        let has_any = |test: fn(&str) -> bool| self.names.iter().any(|name| test(name));
        let save_as_xlsx = |what| Err(refusal::data(what, "save it as .xlsx"));
        if let Some(nth) = self.find("mimetype") {
            let mut start = Vec::new();
            self.file(nth).open()?.take(ODS_TYPE.len() as u64).read_to_end(&mut start)?;
            if start == ODS_TYPE { Ok(Contents::Ods) } else { Err(refusal::not_data("a document")) }
        } else if has("word/document.xml") {
            Err(refusal::not_data("a Word document"))
        } else if has("ppt/presentation.xml") {
            Err(refusal::not_data("a PowerPoint presentation"))
        } else if has("xl/workbook.bin") {
            save_as_xlsx("a binary workbook (.xlsb)")
        } else if has("xl/workbook.xml") || has("_rels/.rels") {
            Ok(Contents::Xlsx)
        } else if has("Index/Document.iwa") {
            save_as_xlsx("a file of Apple's Numbers or its like")
        } else if has_any(|name| name.ends_with("/data.pkl")) {
            Err(refusal::pytorch())
        } else if !self.names.is_empty() && !has_any(|name| !name.ends_with(".npy")) {
            Ok(Contents::Npz)
        } else {
            Err(refusal::data(
                "a zip archive of other files",
                "unpack it first, or give the command its path",
            ))
        }
    }

    /// The number of the file called `name`. Office ignores letter case, and the kind of slash.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| other.replace('\\', "/").eq_ignore_ascii_case(name))
    }

    /// # Errors
    /// If the files unpack to more than `cap`. None is ever read past the size that it claims.
    pub fn check_size(&self, cap: Cap) -> Result<(), Error> {
        let mut bytes = 0u64;
        for nth in 0..self.zip.len() {
            bytes = bytes.saturating_add(self.zip.by_index_data(nth).map_err(corrupt)?.size());
        }
        cap.check("the archive", bytes)
    }

    pub fn file(&self, nth: usize) -> File {
        File { zip: self.zip.clone(), nth }
    }
}

/// A file in an archive. Several can be open at once.
pub(super) struct File {
    zip: ZipArchive<Stored>,
    nth: usize,
}

impl File {
    /// Its contents, whose checksum is verified when their end is reached.
    pub fn open(&mut self) -> Result<impl BufRead, Error> {
        Ok(BufReader::new(self.zip.by_index(self.nth).map_err(corrupt)?))
    }
}

/// Whether anything but padding follows the record that ends the directory.
fn has_trailer(zip: &ZipArchive<Stored>, input: &Stored) -> Result<bool, Error> {
    let mut tail = Vec::new();
    input.at(zip.central_directory_start()).read_to_end(&mut tail)?;
    let end = memchr::memmem::find(&tail, END_SIGNATURE).unwrap_or(tail.len());
    let mut trailer = tail.iter().skip(end + END_BYTES + zip.comment().len());
    Ok(trailer.any(|byte| *byte != 0 && !byte.is_ascii_whitespace()))
}
