//! One file of an input, and whether it must hold boards.

use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::Path;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::reader::Reader;

/// The extensions that promise data. Those that we cannot read are here too, so that such a file
/// is refused and not taken for an image.
const DATA: [&str; 36] = [
    "txt",
    "csv",
    "tsv",
    "json",
    "jsonl",
    "ndjson",
    "xml",
    "sdk",
    "sdm",
    "sdx",
    "ss",
    "sudoku",
    "opensudoku",
    "npy",
    "npz",
    "parquet",
    "pq",
    "xlsx",
    "xlsm",
    "xlsb",
    "xls",
    "ods",
    "gz",
    "zst",
    "zip",
    "tar",
    "tgz",
    "bz2",
    "xz",
    "7z",
    "rar",
    "arrow",
    "feather",
    "pkl",
    "h5",
    "sqlite",
];
/// The extensions of text whose first line may be only a header.
const TABLES: [&str; 2] = ["csv", "tsv"];
/// The names of files that are prose, whatever their extension.
const PROSE: [&str; 5] = ["readme", "license", "licence", "changelog", "requirements"];

/// Which files of a folder or an archive are read, and how.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// How to read each file.
    pub options: &'a Options,
    /// If there are any, only the files that match are read.
    pub globs: &'a [String],
    /// Whether to leave out the files that git ignores.
    pub skips_git_ignored: bool,
}

/// Takes each file with its name.
pub(crate) type Visit<'a> = dyn FnMut(&str, InputFile) -> ControlFlow<()> + 'a;

/// One file of an [`Input`](crate::Input).
pub enum InputFile<'r> {
    /// It is ready to be read.
    Open {
        /// What reads it.
        reader: Box<Reader<'r>>,
        /// Whether it merely lies among the inputs, so that it is no error if it has no board.
        may_lack_boards: bool,
    },
    /// It cannot be opened.
    Unreadable(Error),
    /// It is left out, since git ignores it.
    GitIgnored,
}

impl<'r> InputFile<'r> {
    /// A file that the user named.
    pub(super) fn named(reader: Result<Reader<'r>, Error>) -> Self {
        reader.map_or_else(Self::Unreadable, |reader| Self::Open {
            reader: reader.into(),
            may_lack_boards: false,
        })
    }

    /// A file that lies in a folder or an archive.
    pub(super) fn found(path: &Path, reader: Result<Reader<'r>, Error>) -> Self {
        reader.map_or_else(Self::Unreadable, |mut reader| {
            let is_data =
                is_one_of(path.extension(), &DATA) && !is_one_of(path.file_stem(), &PROSE);
            reader.source.is_incidental = !is_data;
            let may_lack_boards = !is_data || has_words(path, &reader.source.sample);
            Self::Open { reader: reader.into(), may_lack_boards }
        })
    }
}

pub(super) fn is_one_of(part: Option<&OsStr>, names: &[&str]) -> bool {
    part.is_some_and(|part| names.iter().any(|name| part.eq_ignore_ascii_case(name)))
}

/// Whether a data file, should it have no board, is about something else, as `config.json` is.
/// If not, it is empty, or in a form that may hide boards.
fn has_words(path: &Path, sample: &[u8]) -> bool {
    let headers = usize::from(is_one_of(path.extension(), &TABLES));
    let mut lines = sample.trim_ascii().split(|byte| b"\r\n".contains(byte)).skip(headers);
    lines.any(|line| line.iter().any(u8::is_ascii_alphabetic))
        && memchr::memchr(0, sample).is_none()
}
