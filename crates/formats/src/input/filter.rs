//! Which files of a folder or an archive are wanted, and which must hold boards.

use std::ffi::OsStr;
use std::path::{Component, Path};

use ignore::overrides::{Override, OverrideBuilder};

use crate::base::error::{Error, escape};
use crate::input::member::InputFile;
use crate::read;
use crate::reader::Reader;
use crate::scan::source::Standing;

/// The extensions of data that we cannot read. Such a file is refused, and not taken for an image.
const UNREAD: [&str; 12] =
    ["xlsb", "tar", "tgz", "bz2", "xz", "7z", "rar", "arrow", "feather", "pkl", "h5", "sqlite"];
/// The extensions of text whose first line may be only a header.
const TABLES: [&str; 2] = ["csv", "tsv"];
/// The names of files that are prose, whatever their extension.
const PROSE: [&str; 5] = ["readme", "license", "licence", "changelog", "requirements"];

pub(super) struct Filter(Override);

impl Filter {
    /// With no `globs`, every file that is not hidden is wanted.
    pub fn new(globs: &[String]) -> Result<Self, Error> {
        let build = || {
            let mut builder = OverrideBuilder::new("");
            globs.iter().try_fold(&mut builder, |builder, glob| builder.add(glob))?.build()
        };
        build().map(Self).map_err(|error| Error::new(escape(&error.to_string())))
    }

    /// Whether to read the file at `path`, which starts from the folder or the archive.
    pub fn wants(&self, path: &Path) -> bool {
        let is_hidden = |part| matches!(part, Component::Normal(name) if is_hidden(name));
        let mut folders = path.ancestors().skip(1).filter(|folder| folder.file_name().is_some());
        !path.components().any(is_hidden)
            && !self.0.matched(path, false).is_ignore()
            && !folders.any(|folder| self.0.matched(folder, true).is_ignore())
    }
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// A file that lies in a folder or an archive.
pub(super) fn found<'r>(path: &Path, reader: Result<Reader<'r>, Error>) -> InputFile<'r> {
    reader.map_or_else(InputFile::Unreadable, |mut reader| {
        // Office keeps such a lock beside a file that is open.
        let is_lock =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"));
        let is_data = is_one_of(path.extension(), read::extensions().chain(UNREAD))
            && !is_one_of(path.file_stem(), PROSE)
            && !is_lock;
        let standing = |is_data| if is_data { Standing::Data } else { Standing::Incidental };
        reader.source.standing = standing(is_data);
        let standing = standing(is_data && !has_words(path, &reader.source.sample));
        InputFile::Open { reader: reader.into(), standing }
    })
}

pub(super) fn is_one_of(
    part: Option<&OsStr>,
    names: impl IntoIterator<Item = &'static str>,
) -> bool {
    part.is_some_and(|part| names.into_iter().any(|name| part.eq_ignore_ascii_case(name)))
}

/// Whether a data file, should it have no board, is about something else, as `config.json` is.
/// If not, it is empty, or in a form that may hide boards.
fn has_words(path: &Path, sample: &[u8]) -> bool {
    let headers = usize::from(is_one_of(path.extension(), TABLES));
    let mut lines = sample.trim_ascii().split(|byte| b"\r\n".contains(byte)).skip(headers);
    lines.any(|line| line.iter().any(u8::is_ascii_alphabetic))
        && memchr::memchr(0, sample).is_none()
}
