//! What can go wrong with a record, and with a whole input.

use std::{fmt, io};

use crate::base::hint::{Hint, OptionStyle, advised};
use crate::base::labels::Labels;
use crate::base::marks;
use crate::base::place::{Medium, Place, Pos};

/// How many characters of the input a message quotes: enough to find them again.
const QUOTED_CHARS: usize = 24;

/// Why an input got no full verdict: it is unreadable, cut short, ambiguous or holds no board.
///
/// Text from the input is escaped in the message, which is safe to print.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) place: Option<Place>,
    cause: Box<str>,
    /// The cause and the hint.
    message: Box<str>,
    hint: Option<Box<Hint>>,
    pub(crate) kind: ErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    Io(io::ErrorKind),
    /// All of it was read, and nothing in it is like a board.
    NoBoard,
    Other,
}

impl Error {
    /// An error with no place. Its `cause` must be safe to print.
    pub fn new(cause: impl Into<String>) -> Self {
        let cause = cause.into().into_boxed_str();
        Self { place: None, message: cause.clone(), cause, hint: None, kind: ErrorKind::Other }
    }

    pub(crate) fn no_board(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::NoBoard, ..Self::new(message) }
    }

    /// As [`Error::new`], at a `place`.
    pub fn at(place: Place, cause: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(cause) }
    }

    pub(crate) fn in_text(pos: Pos, message: impl Into<String>) -> Self {
        Self::at(Place { medium: Medium::Text, pos }, message)
    }

    /// A library's complaint, which may quote the input.
    #[cfg(any(
        feature = "folders",
        feature = "npz",
        feature = "parquet",
        feature = "xlsx",
        feature = "xml"
    ))]
    pub(crate) fn corrupt(what: &str, cause: impl fmt::Display) -> Self {
        /// How many characters of it are kept. It may quote a whole page of data.
        const COMPLAINT_CHARS: usize = 160;
        let cause: String = cause.to_string().chars().take(COMPLAINT_CHARS).collect();
        Self::new(format!("the {what} is truncated or corrupt: {}", escape(&cause)))
    }

    /// The error for a value that is not `what` it should be.
    pub fn expected(what: &str, found: &str) -> Self {
        Self::new(format!("expected {what}, found {}", quote(found)))
    }

    /// This with the options that would likely settle it, if there are any.
    pub fn with_hint(self, hint: impl Into<Option<Hint>>) -> Self {
        let hint = hint.into().map(Box::new);
        let message = advised(&self.cause, hint.as_deref(), OptionStyle::Flag).into();
        Self { message, hint, ..self }
    }

    /// Says which part of the input it is about.
    #[cfg(feature = "npz")]
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        let [cause, message] =
            [self.cause, self.message].map(|text| format!("in {part}: {text}").into());
        Self { cause, message, ..self }
    }

    /// What went wrong, without the place or the hint.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// All of it in words, with any options in this `style`.
    pub fn worded(&self, style: OptionStyle) -> String {
        let place = self.place().map(|place| format!("{place}: ")).unwrap_or_default();
        place + &advised(&self.cause, self.hint(), style)
    }

    /// Whether all of the input was read, and nothing in it is like a board.
    pub fn found_no_board(&self) -> bool {
        self.kind == ErrorKind::NoBoard
    }

    /// Where in the input it happened, if that is known.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// The cause and any [hint](Error::hint), without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The options that would likely settle it.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_deref()
    }

    /// The kind of error, if the operating system or a decompressor reported it.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        match self.kind {
            ErrorKind::Io(kind) => Some(kind),
            _ => None,
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let message = match error.kind() {
            io::ErrorKind::UnexpectedEof => format!("the input is truncated: {error}"),
            io::ErrorKind::NotFound => "no such file or folder".into(),
            _ => format!("cannot read the input: {error}"),
        };
        Self { kind: ErrorKind::Io(error.kind()), ..Self::new(message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(OptionStyle::Flag))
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
    pub message: Box<str>,
    pub hint: Option<Box<Hint>>,
    pub severity: Severity,
    /// What was found, if the trouble is its shape.
    pub extent: Option<Box<Extent>>,
    pub labels: Option<Box<Labels>>,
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

/// The shape of some cells. A board that is written in one run has one row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub rows: usize,
    pub width: usize,
    /// How many of the cells could be in no board of about this size.
    pub strays: usize,
    /// Whether some blank is written as anything but a number.
    pub has_marks: bool,
    /// Whether one value fills all that is not blank, and more than a row's worth, as in a mask.
    pub is_mask: bool,
    /// Whether it has a puzzle's share of values, which seldom repeat in a row as other numbers do.
    pub is_orderly: bool,
}

impl Fault {
    pub fn new(pos: Pos, message: impl Into<Box<str>>) -> Self {
        Self {
            start: pos,
            pos,
            message: message.into(),
            hint: None,
            severity: Severity::Malformed,
            extent: None,
            labels: None,
        }
    }

    pub fn unsettled(pos: Pos, message: impl Into<Box<str>>) -> Self {
        Self { severity: Severity::Unsettled, ..Self::new(pos, message) }
    }

    /// For a whole board in a `form` that has a name, and no reader.
    pub fn unread(pos: Pos, form: &str) -> Self {
        Self::unsettled(pos, format!("this is {form}, which is not read"))
    }

    pub fn fatal(pos: Pos, message: impl Into<Box<str>>) -> Self {
        Self { severity: Severity::Fatal, ..Self::new(pos, message) }
    }

    pub fn with_hint(self, hint: impl Into<Option<Hint>>) -> Self {
        Self { hint: hint.into().map(Box::new), ..self }
    }

    pub fn with_extent(self, extent: Extent) -> Self {
        Self { extent: Some(extent.into()), ..self }
    }

    pub fn in_record_at(self, start: Pos) -> Self {
        Self { start, ..self }
    }

    /// Moves it to `pos`, for text whose characters have no position of their own.
    pub fn pinned(self, pos: Pos) -> Self {
        Self { start: pos, pos, ..self }
    }

    /// Says which part of a record the trouble is in, as in `in the solution: …`.
    pub fn within(self, part: impl fmt::Display) -> Self {
        Self { message: format!("in {part}: {}", self.message).into(), ..self }
    }

    /// This as an error of the whole input, which is in `medium` if places mean anything there.
    pub fn into_error(self, medium: Option<&Medium>) -> Error {
        let place = medium.map(|medium| Place { medium: medium.clone(), pos: self.pos });
        Error { place, ..Error::new(self.message) }.with_hint(self.hint.map(|hint| *hint))
    }
}

/// Whether `symbol` shows nothing of itself, or could steer a terminal.
pub fn is_invisible(symbol: char) -> bool {
    // After another character, an accent is not escaped.
    symbol.is_control() || (!symbol.is_ascii() && format!("a{symbol}").escape_debug().count() > 2)
}

/// Names an [invisible](is_invisible) `symbol`.
pub(crate) fn code_point(symbol: char) -> String {
    format!("the invisible character U+{:04X}", u32::from(symbol))
}

/// Users' text, shortened and escaped for a message.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    let mut chars = marks::chars(text.as_ref());
    let shown: String = chars.by_ref().take(QUOTED_CHARS).collect();
    format!("`{}{}`", shown.escape_debug(), if chars.next().is_some() { "…" } else { "" })
}

/// Users' text, with nothing left in it that could steer a terminal.
pub fn escape(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '\\' | '\'' | '"' => symbol.to_string(),
        _ => symbol.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}
