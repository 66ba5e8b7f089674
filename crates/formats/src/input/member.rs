//! One file of an input.

use std::ops::ControlFlow;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::reader::Reader;

/// Which files of a folder or an archive are read, and how.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "folders"), expect(dead_code))]
pub(crate) struct Selection<'a> {
    pub options: &'a Options,
    pub globs: &'a [String],
    pub skips_git_ignored: bool,
}

/// Takes each member with its name.
pub(crate) type Visit<'a> = dyn FnMut(&str, Member) -> ControlFlow<()> + 'a;

pub(crate) enum Member<'r> {
    Open {
        reader: Box<Reader<'r>>,
        may_lack_boards: bool,
    },
    Unreadable(Error),
    #[cfg_attr(not(feature = "folders"), expect(dead_code))]
    GitIgnored,
}

impl<'r> Member<'r> {
    /// A file that the user named.
    pub fn named(reader: Result<Reader<'r>, Error>) -> Self {
        reader.map_or_else(Self::Unreadable, |reader| Self::Open {
            reader: reader.into(),
            may_lack_boards: false,
        })
    }
}
