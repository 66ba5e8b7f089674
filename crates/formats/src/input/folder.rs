//! The files of a folder.

use std::collections::HashSet;
use std::fs::FileType;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder};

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
    // Links may reach one folder, or one file, by very many paths.
    let (folders, mut files, mut parent) = (
        Mutex::new(HashSet::<PathBuf>::from_iter(root.canonicalize())),
        HashSet::new(),
        <(PathBuf, PathBuf)>::default(),
    );
    let is_new = move |entry: &DirEntry| {
        let real = entry
            .file_type()
            .filter(FileType::is_dir)
            .and_then(|_| entry.path().canonicalize().ok());
        real.is_none_or(|real| folders.lock().is_ok_and(|mut folders| folders.insert(real)))
    };
    walk.standard_filters(false)
        .filter_entry(move |entry| !is_hidden(entry.file_name()) && is_new(entry))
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
        if !is_wanted || entry.as_ref().is_err_and(is_loop) {
            continue;
        }
        let is_folder = kind.is_none() && path.is_dir();
        if git.as_mut().is_some_and(|git| git.matched(inner, is_folder).is_ignore()) {
            visit(&name, InputFile::GitIgnored)?;
            continue;
        }
        if entry
            .as_ref()
            .is_ok_and(|entry| real_path(entry, &mut parent).is_some_and(|it| !files.insert(it)))
        {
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

/// Where `entry` is with no link on the way. `parent` is the latest folder, and the same of it.
fn real_path(entry: &DirEntry, parent: &mut (PathBuf, PathBuf)) -> Option<PathBuf> {
    if entry.path_is_symlink() {
        return entry.path().canonicalize().ok();
    }
    let folder = entry.path().parent()?;
    if parent.0 != folder {
        *parent = (folder.into(), folder.canonicalize().ok()?);
    }
    Some(parent.1.join(entry.file_name()))
}

/// Whether `error` is about a link back to a folder that is being read.
fn is_loop(error: &ignore::Error) -> bool {
    match error {
        ignore::Error::WithDepth { err, .. } => is_loop(err),
        error => matches!(error, ignore::Error::Loop { .. }),
    }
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
