//! What can go wrong with a record, and with a whole input.

use std::{fmt, io};

use crate::base::place::Place;
use crate::base::place::{Medium, Pos};

/// Why an input got no full verdict: it is unreadable, cut short, ambiguous or holds no board.
///
/// Text from the input is escaped in the message, which is safe to print.
#[derive(Debug)]
pub struct Error {
    pub(crate) place: Option<Place>,
    pub(crate) message: String,
    io: Option<io::ErrorKind>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { place: None, message: message.into(), io: None }
    }

    pub(crate) fn at(place: Place, message: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(message) }
    }

    /// A library's complaint, which may quote the input.
    pub(crate) fn corrupt(what: &str, cause: impl fmt::Display) -> Self {
        let cause: String = cause.to_string().chars().take(160).collect();
        Self::new(format!("the {what} is truncated or corrupt: {}", cause.escape_debug()))
    }

    pub(crate) fn in_text(pos: Pos, message: impl Into<String>) -> Self {
        Self::at(Place { medium: Medium::Text, pos }, message)
    }

    /// Where in the input it happened, if that is known.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The kind of error, if the operating system or a decompressor reported it.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let message = match error.kind() {
            io::ErrorKind::UnexpectedEof => format!("the input is truncated: {error}"),
            _ => format!("cannot read the input: {error}"),
        };
        Self { io: Some(error.kind()), ..Self::new(message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// Why one record gave no board.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// Where the record starts.
    pub start: Pos,
    /// Where the trouble is.
    pub pos: Pos,
    pub message: String,
    pub severity: Severity,
    /// The rows and the width of what was found, if the trouble is its shape.
    pub extent: Option<(usize, usize)>,
    pub group: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    /// The record fails.
    Malformed,
    /// The record gets no verdict without an option. Later ones are still read.
    Unsettled,
    /// The input ends here.
    Fatal,
}

impl Fault {
    pub fn new(pos: Pos, message: impl Into<String>) -> Self {
        Self {
            start: pos,
            pos,
            message: message.into(),
            severity: Severity::Malformed,
            extent: None,
            group: None,
        }
    }

    pub fn unsettled(pos: Pos, message: impl Into<String>) -> Self {
        Self { severity: Severity::Unsettled, ..Self::new(pos, message) }
    }

    pub fn fatal(pos: Pos, message: impl Into<String>) -> Self {
        Self { severity: Severity::Fatal, ..Self::new(pos, message) }
    }

    pub fn of_shape(self, rows: usize, width: usize) -> Self {
        Self { extent: Some((rows, width)), ..self }
    }

    pub fn in_record_at(self, start: Pos) -> Self {
        Self { start, ..self }
    }
}

/// Users' text, shortened and escaped for a message.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}
