//! The files of a folder.

use std::ops::ControlFlow;
use std::path::Path;

use ignore::WalkBuilder;

use crate::base::error::{Error, escape};
use crate::input::archive;
use crate::input::filter::{Filter, found, is_hidden};
use crate::input::member::{InputFile, Selection, VisitFile};
use crate::reader::Reader;

pub(super) fn visit(root: &Path, selection: Selection, visit: &mut VisitFile) -> ControlFlow<()> {
    let filter = match Filter::new(selection.globs) {
        Ok(filter) => filter,
        Err(error) => return visit(&root.to_string_lossy(), InputFile::Unreadable(error)),
    };
    // The walk does not apply git's rules itself, since what they leave out is counted.
    let mut git = WalkBuilder::new(root).hidden(false).ignore(false).build_matchers();
    let mut git = git.pop().filter(|_| selection.skips_git_ignored);
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(false)
        .filter_entry(|entry| !is_hidden(entry.file_name()))
        // Data set caches are folders of links.
        .follow_links(true)
        .sort_by_file_name(Ord::cmp);
    for entry in walk.build() {
        let path = entry.as_ref().map_or_else(|error| path_of(error).unwrap_or(root), |e| e.path());
        let (name, inner) = (path.to_string_lossy(), path.strip_prefix(root).unwrap_or(path));
        let kind = entry.as_ref().ok().and_then(|entry| entry.file_type());
        let is_wanted = match kind {
            Some(kind) => !kind.is_dir() && filter.wants(inner),
            // It may be a folder with wanted files in it.
            None => path == root || !path.file_name().is_some_and(is_hidden),
        };
        if !is_wanted {
            continue;
        }
        let is_folder = kind.is_none() && path.is_dir();
        if git.as_mut().is_some_and(|git| git.matched(inner, is_folder).is_ignore()) {
            visit(&name, InputFile::GitIgnored)?;
            continue;
        }
        let reader = match &entry {
            Err(error) => Err(unreadable(error)),
            // A named pipe would wait for ever.
            Ok(_) if !kind.is_some_and(|kind| kind.is_file()) => {
                Err(Error::new("cannot read the input: it is not a regular file"))
            }
            Ok(_) => Reader::open(path, selection.options.clone()),
        };
        // The globs chose this file, so if it is an archive, all of it is read.
        let whole = Selection { globs: &[], ..selection };
        archive::visit_or_pass(path, found(path, reader), whole, visit)?;
    }
    ControlFlow::Continue(())
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } | ignore::Error::Loop { child: path, .. } => {
            Some(path)
        }
        ignore::Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}

fn unreadable(error: &ignore::Error) -> Error {
    match error.io_error() {
        Some(error) => std::io::Error::from(error.kind()).into(),
        None => Error::new(escape(&error.to_string())),
    }
}
