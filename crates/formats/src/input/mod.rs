//! What an input stands for: one stream, or the files of a folder or an archive.

#[cfg(feature = "folders")]
mod archive;
#[cfg(feature = "folders")]
mod filter;
#[cfg(feature = "folders")]
mod folder;
pub(crate) mod member;

use std::borrow::Cow;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use sudoku_check::Board;

use crate::fpuzzles::link;
use crate::reader::Reader;
use member::{InputFile, Selection, VisitFile};

/// Something to read boards from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// Standard input.
    Stdin,
    /// A file, a folder or a zip archive.
    Path(PathBuf),
    /// The text itself.
    Board(String),
    /// What a file holds, where there are no files.
    Bytes(Arc<[u8]>),
    /// Boards that need no reading.
    Boards {
        /// Its `source` in reports.
        name: String,
        /// A malformed one is `None`.
        boards: Vec<Option<Board>>,
    },
}

impl Input {
    /// Its `source` in reports.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Self::Stdin | Self::Bytes(_) => "-".into(),
            Self::Path(path) => path.to_string_lossy(),
            Self::Board(_) => "<argument>".into(),
            Self::Boards { name, .. } => name.into(),
        }
    }

    /// Opens each file that this stands for, in name order.
    pub fn visit(&self, selection: Selection, visit: &mut VisitFile) -> ControlFlow<()> {
        let options = selection.options.clone();
        let reader = match self {
            Self::Stdin => Ok(Reader::new(io::stdin(), options)),
            Self::Bytes(bytes) => Ok(Reader::new(&**bytes, options)),
            Self::Board(text) => Ok(Reader::new(text.as_bytes(), options)),
            Self::Boards { boards, .. } => {
                Ok(Reader { boards: Some(boards), ..Reader::new(io::empty(), options) })
            }
            Self::Path(path) => {
                let reader = Reader::open(path, options);
                // Asking only of what gave no bytes saves each file a call to the system.
                #[cfg(feature = "folders")]
                if !reader.as_ref().is_ok_and(|reader| !reader.source.sample.is_empty())
                    && path.is_dir()
                {
                    return folder::visit(path, selection, visit);
                }
                let member = InputFile::named(reader);
                #[cfg(feature = "folders")]
                return archive::visit_or_pass(path, member, selection, visit);
                #[cfg(not(feature = "folders"))]
                return visit(&self.name(), member);
            }
        };
        visit(&self.name(), InputFile::named(reader))
    }
}

/// Whether `text` has a link to a puzzle, and so is no path.
pub fn has_link(text: &str) -> bool {
    link::all(text.as_bytes()).next().is_some()
}
