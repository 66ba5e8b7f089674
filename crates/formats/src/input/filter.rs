//! Which paths in a folder or an archive are wanted.

use std::ffi::OsStr;
use std::path::{Component, Path};

use ignore::overrides::{Override, OverrideBuilder};

use crate::base::error::{Error, escape};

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
