//! Zip archives, whose files are streamed, and never written to disk.

use std::io::{BufRead, BufReader, Read};

use zip::ZipArchive;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use crate::base::error::{Error, escape};
use crate::scan::stored::Stored;

/// The list of entries is held in memory, at some hundreds of bytes for each.
const MOST_ENTRIES: usize = 100_000;
/// The record that ends an archive: its signature, and its length before the comment.
const END_SIGNATURE: &[u8] = b"PK\x05\x06";
const END_BYTES: usize = 22;

/// The entry that marks a log of Inspect.
pub(crate) const INSPECT_MARK: &str = "_journal/start.json";

pub(crate) struct Archive {
    #[cfg_attr(not(any(feature = "npz", feature = "xlsx")), expect(dead_code))]
    pub input: Stored,
    /// Its entries, without the folders.
    pub files: Vec<Zipped>,
}

/// A file in an archive. Several can be open at once.
#[derive(Clone)]
pub(crate) struct Zipped {
    pub name: String,
    /// The size that it claims, past which it is never unpacked.
    pub bytes: u64,
    zip: ZipArchive<Stored>,
    index: usize,
}

impl Archive {
    /// # Errors
    /// If it is damaged, or some of `input` could not be reached through its directory.
    pub fn open(input: Stored) -> Result<Self, Error> {
        let listed = ZipIterable::try_new(input.clone(), Config::default()).map_err(corrupt)?.len();
        if listed > MOST_ENTRIES {
            return Err(Error::new(format!(
                "the archive has more entries than the cap of {MOST_ENTRIES}; unpack it"
            )));
        }
        let zip = ZipArchive::new(input.clone()).map_err(corrupt)?;
        if zip.offset() > 0 || has_trailer(&zip, &input)? {
            return Err(Error::new(
                "more data follows the zip archive, as when several are joined end to end",
            ));
        }
        if zip.has_duplicate_names() {
            return Err(Error::new(
                "the archive has two files of one name, and one hides the other",
            ));
        }
        let mut files = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(corrupt)?;
            // Some tools for Windows write backslashes, and macOS adds a file of metadata for each.
            let name = entry
                .name()
                .map_err(corrupt)?
                .replace('\\', "/")
                .trim_start_matches("./")
                .to_owned();
            if !name.ends_with('/') && !name.starts_with("__MACOSX/") {
                files.push(Zipped { name, bytes: entry.size(), zip: zip.clone(), index });
            }
        }
        Ok(Self { input, files })
    }

    /// What its files unpack to at most.
    pub fn unpacked_bytes(&self) -> u64 {
        self.files.iter().fold(0, |bytes, file| bytes.saturating_add(file.bytes))
    }

    /// Whether its files are NumPy's arrays.
    pub fn is_npz(&self) -> bool {
        let is_array = |file: &Zipped| file.name.to_ascii_lowercase().ends_with(".npy");
        !self.files.is_empty() && self.files.iter().all(is_array)
    }

    /// The file called `name`. Office ignores letter case.
    #[cfg(any(feature = "npz", feature = "xlsx"))]
    pub fn find(&self, name: &str) -> Option<Zipped> {
        let is_named = |file: &&Zipped| file.name.eq_ignore_ascii_case(name);
        self.files.iter().find(is_named).cloned()
    }
}

impl Zipped {
    /// Its contents, whose checksum is verified when their end is reached.
    pub fn open(&mut self) -> Result<impl BufRead + Send, Error> {
        self.zip.by_index(self.index).map(BufReader::new).map_err(|cause| {
            Error::new(format!("cannot unpack this file: {}", escape(&cause.to_string())))
        })
    }
}

fn corrupt(cause: ZipError) -> Error {
    Error::corrupt("zip archive or workbook", cause)
}

/// Whether anything but padding follows the record that ends the directory.
fn has_trailer(zip: &ZipArchive<Stored>, input: &Stored) -> Result<bool, Error> {
    let mut tail = Vec::new();
    input.at(zip.central_directory_start()).read_to_end(&mut tail)?;
    let end = memchr::memmem::find(&tail, END_SIGNATURE).unwrap_or(tail.len());
    let mut trailer = tail.iter().skip(end + END_BYTES + zip.comment().len());
    Ok(trailer.any(|byte| *byte != 0 && !byte.is_ascii_whitespace()))
}
