//! What an INPUT argument stands for.

use std::ffi::OsString;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use sudoku_check_formats::{Error, Options, Place, Reader};

pub enum Input {
    Stdin,
    File(PathBuf),
    Board(String),
}

impl Input {
    /// The inputs that `arguments` name. With none, standard input.
    pub fn all(arguments: &[OsString]) -> Vec<Self> {
        match arguments {
            [] => vec![Self::Stdin],
            _ => arguments.iter().map(Self::new).collect(),
        }
    }

    pub fn new(argument: &OsString) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if is_board(text) && !Path::new(text).exists() => Self::Board(text.into()),
            _ => Self::File(argument.into()),
        }
    }

    pub fn open(&self, options: &Options) -> Result<Reader<'static>, Error> {
        match self {
            Self::Stdin => Ok(Reader::new(io::stdin(), options.clone())),
            Self::File(path) => Reader::open(path, options.clone()),
            Self::Board(text) => Ok(Reader::new(Cursor::new(text.clone()), options.clone())),
        }
    }

    /// The name in JSON.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "-".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Board(_) => "<argument>".into(),
        }
    }

    /// The name for people, with a place if there is one: `a.txt:3:7`.
    pub fn locate(&self, place: Option<&Place>) -> String {
        let name = match self {
            Self::Stdin => "<stdin>".into(),
            _ => crate::diagnostic::escape(&self.name()),
        };
        match place {
            Some(place) if place.line().is_some() => format!("{name}:{place}"),
            Some(place) => format!("{name}: {place}"),
            None => name,
        }
    }
}

/// Whether `text` is more like a board, even a damaged one, than like a mistyped file name.
fn is_board(text: &str) -> bool {
    let letters =
        text.chars().filter(|symbol| symbol.is_alphabetic() && !"xX".contains(*symbol)).count();
    let is_extension = |end: &str| {
        end.len() > 1
            && end.bytes().all(|byte| byte.is_ascii_lowercase())
            && end.contains(|c| c != 'x')
    };
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    match text.len() {
        _ if text.starts_with(['[', '{']) => true,
        100.. => !text.contains('/'),
        len => len >= 12 && letters * 4 < len && !has_extension && !text.contains('/'),
    }
}
