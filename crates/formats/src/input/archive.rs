//! The files of a zip archive. They are streamed, and never written to disk.

use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::read::Config;
use zip::unstable::read::ZipIterable;

use crate::base::error::{Error, escape};
use crate::base::options::Options;
use crate::input::filter::Filter;
use crate::input::member::{InputFile, Selection, Visit, is_one_of};
use crate::reader::Reader;

/// The list of entries is held in memory, at some hundreds of bytes for each.
const MOST_ENTRIES: usize = 100_000;
/// This bounds the time that a small archive can take. Nine million puzzles with their solutions
/// are a third of it.
const MOST_UNPACKED_GIB: u64 = 4;
/// A format that is not read from start to end is held in memory, and its reader needs room too.
const MOST_HELD_MIB: u64 = 64;

/// How an archive starts, with files or with none.
const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
/// How those formats start: Parquet, zipped workbooks and arrays, `.xls` and `.npy`.
const HELD_SIGNATURES: [&[u8]; 4] = [b"PAR1", SIGNATURES[0], b"\xd0\xcf\x11\xe0", b"\x93NUMPY"];
/// The entries that mark an Office or an OpenDocument file, such as a workbook.
const DOCUMENT_MARKS: [&str; 3] = ["[Content_Types].xml", "xl/workbook.xml", "mimetype"];

type Archive = ZipArchive<BufReader<File>>;

struct Entry {
    path: PathBuf,
    index: usize,
    bytes: u64,
}

/// Visits the files in `member`, which was opened from `path`, or itself if it is no archive.
pub(super) fn visit_or_pass(
    path: &Path,
    member: InputFile,
    selection: Selection,
    visit: &mut Visit,
) -> ControlFlow<()> {
    let name = path.to_string_lossy();
    let is_zip =
        matches!(&member, InputFile::Open { reader, .. } if starts_as(reader, &SIGNATURES));
    // The list of entries is at the end, where a pipe cannot go.
    if !is_zip || !path.is_file() {
        return visit(&name, member);
    }
    let (mut archive, entries) = match open(path, selection.globs) {
        Ok(Some(contents)) => contents,
        Ok(None) => return visit(&name, member),
        Err(error) => return visit(&name, InputFile::Unreadable(error)),
    };
    entries.iter().try_for_each(|entry| {
        let reader = unpack(&mut archive, entry, selection.options);
        visit(&format!("{name}/{}", entry.path.display()), InputFile::found(&entry.path, reader))
    })
}

fn unpack<'a>(
    archive: &'a mut Archive,
    entry: &Entry,
    options: &Options,
) -> Result<Reader<'a>, Error> {
    if is_one_of(entry.path.extension(), &["zip"]) {
        return Err(Error::new(
            "archives nest deeper than the cap of 1 level; unpack the outer one",
        ));
    }
    let file = archive.by_index(entry.index).map_err(|cause| {
        Error::new(format!("cannot unpack this file: {}", escape(&cause.to_string())))
    })?;
    let reader = Reader::new(file, options.clone());
    if entry.bytes > MOST_HELD_MIB << 20 && starts_as(&reader, &HELD_SIGNATURES) {
        return Err(Error::new(format!(
            "a binary file in an archive has a cap of {MOST_HELD_MIB} MiB; unpack it"
        )));
    }
    Ok(reader)
}

fn starts_as(reader: &Reader, signatures: &[&[u8]]) -> bool {
    signatures.iter().any(|signature| reader.source.sample.starts_with(signature))
}

/// The archive and its wanted files in name order, unless it is a workbook or NumPy's arrays.
fn open(path: &Path, globs: &[String]) -> Result<Option<(Archive, Vec<Entry>)>, Error> {
    let mut file = BufReader::new(File::open(path)?);
    if ZipIterable::try_new(&mut file, Config::default()).map_err(corrupt)?.len() > MOST_ENTRIES {
        return Err(Error::new(format!(
            "the archive has more entries than the cap of {MOST_ENTRIES}; unpack it"
        )));
    }
    let archive = ZipArchive::new(file).map_err(corrupt)?;
    if archive.offset() > 0 {
        return Err(Error::new("several zip archives are joined end to end; check each by itself"));
    }
    if archive.has_duplicate_names() {
        return Err(Error::new("the archive has two files of one name, and one hides the other"));
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(corrupt)?;
        if !entry.is_dir() {
            let path = entry.name().map_err(corrupt)?.into_owned().into();
            entries.push(Entry { path, index, bytes: entry.size() });
        }
    }
    let is_array = |entry: &Entry| is_one_of(entry.path.extension(), &["npy"]);
    let is_one_file = DOCUMENT_MARKS.iter().any(|mark| archive.index_for_name(mark).is_some())
        || !entries.is_empty() && entries.iter().all(is_array);
    if is_one_file {
        return Ok(None);
    }
    let filter = Filter::new(globs)?;
    entries.retain(|entry| filter.wants(&entry.path));
    entries.sort_unstable_by(|one, other| one.path.cmp(&other.path));
    // No file is unpacked past the size that it declares.
    let bytes: u128 = entries.iter().map(|entry| u128::from(entry.bytes)).sum();
    if bytes > u128::from(MOST_UNPACKED_GIB) << 30 {
        return Err(Error::new(format!(
            "the archive unpacks to more than the cap of {MOST_UNPACKED_GIB} GiB; unpack it"
        )));
    }
    Ok(Some((archive, entries)))
}

fn corrupt(cause: zip::result::ZipError) -> Error {
    Error::corrupt("zip archive or workbook", cause)
}
