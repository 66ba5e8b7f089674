//! The file that `audit --write-clean` writes. It takes its place only once it is complete.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sudoku_check::{Board, Solver};
use sudoku_check_formats::{Options, Record};
use tempfile::NamedTempFile;

use crate::diagnostic::escape;
use crate::input::Input;

pub struct CleanFile<'a> {
    path: PathBuf,
    draft: BufWriter<NamedTempFile>,
    is_csv: bool,
    options: &'a Options,
    solver: Solver,
}

impl<'a> CleanFile<'a> {
    pub fn create<'i>(
        path: &Path,
        mut inputs: impl Iterator<Item = &'i Input>,
        options: &'a Options,
        solver: Solver,
    ) -> io::Result<Self> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|about| !about.is_file()) {
            return Err(failure(path, "it is not a regular file"));
        }
        let target = Handle::from_path(path).ok();
        let is_target = |input: &Input| match input {
            Input::Stdin => Handle::stdin().ok() == target,
            // Opening a named pipe would take its data.
            Input::File(path) => path.is_file() && Handle::from_path(path).ok() == target,
            Input::Board(_) => false,
        };
        if target.is_some() && inputs.any(is_target) {
            return Err(failure(path, "it is one of the inputs"));
        }
        let is_csv =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        // Through a link, it is the file behind it that is replaced.
        let resolved = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(
            existing.map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |about| {
                about.permissions()
            }),
        );
        let draft = builder
            .tempfile_in(resolved.parent().unwrap_or(&resolved))
            .map_err(|error| failure(path, error.kind()))?;
        let mut draft = BufWriter::new(draft);
        if is_csv {
            writeln!(draft, "puzzle,solution")?;
        }
        Ok(Self { path: resolved, draft, is_csv, options, solver })
    }

    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let Ok(puzzle) = record.puzzle() else { return Ok(()) };
        if self.options.rules(puzzle.size()).as_ref() != Ok(puzzle.rules()) {
            return Err(failure(
                &self.path,
                "some records have rules of their own, which it would lose",
            ));
        }
        // A table's rows all need a solution, and a clean puzzle has just one.
        let found = (self.is_csv && record.solution().is_none()).then(|| self.solver.solve(puzzle));
        let found = found.as_ref().and_then(|found| found.witnesses().first());
        let puzzle: &Board = puzzle;
        let written = match record.solution().map(|stored| &**stored).or(found) {
            Some(solution) => writeln!(self.draft, "{puzzle},{solution}"),
            None => writeln!(self.draft, "{puzzle}"),
        };
        written.map_err(|error| failure(&self.path, error))
    }

    pub fn finish(self) -> io::Result<()> {
        let finish = || {
            let draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(|error| error.error)
        };
        finish().map_err(|error| failure(&self.path, error))
    }
}

fn failure(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot write {}: {cause}", escape(&path.to_string_lossy())))
}
