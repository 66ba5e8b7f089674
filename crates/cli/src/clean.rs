//! The file that `audit --write-clean` writes. It takes its place only once it is complete.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sudoku_check::Board;
use sudoku_check_jobs::formats::{Record, escape};
use sudoku_check_jobs::{Input, Settings};

use crate::columns::{BOARDS, KeptColumns};

pub struct CleanFile<'a> {
    path: PathBuf,
    /// It has no name, so it vanishes however the process ends.
    draft: BufWriter<File>,
    is_csv: bool,
    /// `None` unless other columns are kept. The draft then lacks its header.
    columns: Option<KeptColumns>,
    settings: &'a Settings,
}

impl<'a> CleanFile<'a> {
    pub fn create<'i>(
        path: &Path,
        mut inputs: impl Iterator<Item = &'i Input>,
        settings: &'a Settings,
    ) -> io::Result<Self> {
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            return Err(failure(path, "it is not a regular file"));
        }
        // Through a link, it is the file behind it that is replaced.
        let resolved = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let target = Handle::from_path(path).ok();
        let holds_target = |input: &Input| match input {
            Input::Stdin => Handle::stdin().ok() == target,
            Input::Path(folder) if folder.is_dir() => [path.parent(), resolved.parent()]
                .into_iter()
                .filter_map(|parent| parent?.canonicalize().ok())
                .any(|parent| folder.canonicalize().is_ok_and(|folder| parent.starts_with(folder))),
            // Opening a named pipe would take its data.
            Input::Path(path) => path.is_file() && Handle::from_path(path).ok() == target,
            _ => false,
        };
        if target.is_some() && inputs.any(holds_target) {
            return Err(failure(path, "it is one of the inputs"));
        }
        let is_csv =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        let columns = settings.keeps_columns.then(KeptColumns::default);
        if columns.is_some() && !is_csv {
            return Err(failure(path, "--keep-columns needs a name that ends in .csv"));
        }
        let draft = tempfile::tempfile_in(folder_of(&resolved))
            .map_err(|error| failure(path, error.kind()))?;
        let mut draft = BufWriter::new(draft);
        if is_csv && columns.is_none() {
            writeln!(draft, "{}", BOARDS.join(","))?;
        }
        Ok(Self { path: resolved, draft, is_csv, columns, settings })
    }

    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let Ok(puzzle) = record.puzzle() else { return Ok(()) };
        let rules = self.settings.options.rules(puzzle.size());
        if rules.as_ref() != Ok(puzzle.rules()) || !record.unchecked().is_empty() {
            return Err(failure(
                &self.path,
                "some records have rules of their own, which it would lose",
            ));
        }
        // A table's rows all need a solution, and a clean puzzle has just one.
        let found = (self.is_csv && record.solution().is_none())
            .then(|| self.settings.solver.solve(puzzle));
        let found = found.as_ref().and_then(|found| found.witnesses().first());
        let puzzle: &Board = puzzle;
        let mut write = || {
            write!(self.draft, "{puzzle}")?;
            if let Some(solution) = record.solution().map(|stored| &**stored).or(found) {
                write!(self.draft, ",{solution}")?;
            }
            if let Some(columns) = &mut self.columns {
                columns.write(record.other_columns(), &mut self.draft)?;
            }
            writeln!(self.draft)
        };
        write().map_err(|error| failure(&self.path, error))
    }

    /// Whether other columns were to be kept, and no record had any.
    pub fn lacks_columns(&self) -> bool {
        self.columns.as_ref().is_some_and(KeptColumns::is_empty)
    }

    pub fn finish(self) -> io::Result<()> {
        let finish = || {
            let mut draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error)?;
            draft.rewind()?;
            // Only a file with a name can replace another in one step.
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(
                self.path
                    .metadata()
                    .map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |about| {
                        about.permissions()
                    }),
            );
            let mut named = builder.tempfile_in(folder_of(&self.path))?;
            match &self.columns {
                Some(columns) => {
                    columns.complete(BufReader::new(draft), BufWriter::new(&mut named))?
                }
                None => _ = io::copy(&mut draft, named.as_file_mut())?,
            }
            named.as_file().sync_all()?;
            named.persist(&self.path).map(drop).map_err(|error| error.error)
        };
        finish().map_err(|error| failure(&self.path, error))
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn failure(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot write {}: {cause}", escape(&path.to_string_lossy())))
}
