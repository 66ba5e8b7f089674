//! One file of an input.

use std::ops::ControlFlow;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::reader::Reader;
use crate::scan::source::Standing;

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
pub(crate) type VisitFile<'a> = dyn FnMut(&str, InputFile) -> ControlFlow<()> + 'a;

/// One file of an [`Input`](crate::Input).
pub enum InputFile<'r> {
    /// It is ready to be read.
    Open {
        /// What reads it.
        reader: Box<Reader<'r>>,
        /// What says that it has boards. A file that plainly has other things is incidental.
        standing: Standing,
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
            standing: Standing::Named,
        })
    }
}
