//! The files of a zip archive.

use std::fs::File;
use std::ops::ControlFlow;
use std::path::Path;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::input::filter::{Filter, found, is_one_of};
use crate::input::member::{InputFile, Selection, VisitFile};
use crate::read::archive::{Archive, INSPECT_MARK, Zipped};
use crate::read::{is_zip, may_be_held};
use crate::reader::Reader;
use crate::scan::source::Source;

/// This bounds the time that a small archive can take. Nine million puzzles with their solutions
/// are a third of it.
const MOST_UNPACKED_GIB: u64 = 4;
/// A format that is not read from start to end is held in memory, and its reader needs room too.
const MOST_HELD_MIB: u64 = 64;
/// The entries that mark an archive as one document, such as a workbook.
const DOCUMENT_MARKS: [&str; 4] =
    ["[Content_Types].xml", "xl/workbook.xml", "mimetype", INSPECT_MARK];

/// Visits the files in `member`, which was opened from `path`, or itself if it is no archive.
pub(super) fn visit_or_pass(
    path: &Path,
    member: InputFile,
    selection: Selection,
    visit: &mut VisitFile,
) -> ControlFlow<()> {
    let name = path.to_string_lossy();
    let is_zip = matches!(&member, InputFile::Open { reader, .. } if is_zip(&reader.source.sample));
    // The list of entries is at the end, where a pipe cannot go.
    if !is_zip || !path.is_file() {
        return visit(&name, member);
    }
    match wanted_files(path, selection.globs) {
        Ok(Some(files)) => files.into_iter().try_for_each(|mut file| {
            let inner = file.name.clone();
            let reader = unpack(&mut file, selection.options);
            visit(&format!("{name}/{inner}"), found(inner.as_ref(), reader))
        }),
        Ok(None) => visit(&name, member),
        Err(error) => visit(&name, InputFile::Unreadable(error)),
    }
}

fn unpack<'a>(file: &'a mut Zipped, options: &Options) -> Result<Reader<'a>, Error> {
    if is_one_of(Path::new(&file.name).extension(), ["zip"]) {
        return Err(Error::new(
            "archives nest deeper than the cap of 1 level; unpack the outer one",
        ));
    }
    let is_large = file.bytes > MOST_HELD_MIB << 20;
    let reader = Reader::new(file.open()?, options.clone());
    if is_large && may_be_held(&reader.source.sample) {
        return Err(Error::new(format!(
            "a binary file in an archive has a cap of {MOST_HELD_MIB} MiB; unpack it"
        )));
    }
    Ok(reader)
}

/// The wanted files in name order, unless the archive is a workbook or NumPy's arrays.
fn wanted_files(path: &Path, globs: &[String]) -> Result<Option<Vec<Zipped>>, Error> {
    let mut archive = Archive::open(Source::of_file(File::open(path)?).into_stored()?)?;
    if archive.is_npz() || archive.files.iter().any(|file| DOCUMENT_MARKS.contains(&&*file.name)) {
        return Ok(None);
    }
    let filter = Filter::new(globs)?;
    archive.files.retain(|file| filter.wants(file.name.as_ref()));
    archive.files.sort_unstable_by(|one, other| Path::new(&one.name).cmp(other.name.as_ref()));
    if archive.unpacked_bytes() > MOST_UNPACKED_GIB << 30 {
        return Err(Error::new(format!(
            "the archive unpacks to more than the cap of {MOST_UNPACKED_GIB} GiB; unpack it"
        )));
    }
    Ok(Some(archive.files))
}
