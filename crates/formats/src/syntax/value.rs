//! Values: the contents of a JSON document, a literal in pasted code, or a table's field.

use std::borrow::Cow;

use crate::base::count::commonest;
use crate::base::count::side_of;
use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::{RawBoard, RawCell};
use crate::base::symbol::Symbol;
use crate::grid;

#[derive(Clone, Debug)]
pub(crate) struct Value<'a> {
    pub pos: Pos,
    pub kind: Kind<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind<'a> {
    /// A number, a null, or a word without quotes.
    Scalar(Symbol),
    /// `verbatim` text stands in the input as it is, so its characters can be located.
    Text {
        text: Cow<'a, str>,
        verbatim: bool,
    },
    List(Vec<Value<'a>>),
    Object(Vec<(String, Value<'a>)>),
    /// A long list of records, which were handed on while it was read.
    Streamed,
}

impl<'a> Value<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>, pos: Pos, verbatim: bool) -> Self {
        Self { pos, kind: Kind::Text { text: text.into(), verbatim } }
    }

    /// A spreadsheet's number. A huge one may once have been a board.
    pub fn number(number: f64, pos: Pos) -> Self {
        match number.abs() < 1e9 {
            true => Self { pos, kind: Kind::Scalar(Symbol::of_word(&number.to_string())) },
            false => Self::text(format!("{number:E}").replace('E', "E+"), pos, false),
        }
    }

    /// A copy that shares this one's text.
    pub fn borrowed(&self) -> Value<'_> {
        match &self.kind {
            Kind::Text { text, verbatim } => Value::text(&**text, self.pos, *verbatim),
            _ => self.clone(),
        }
    }

    /// Whether this is null, or has nothing in it.
    pub fn is_empty(&self) -> bool {
        match &self.kind {
            Kind::Scalar(symbol) => *symbol == Symbol::Empty,
            Kind::Text { text, .. } => text.trim().is_empty(),
            Kind::List(items) => items.is_empty(),
            Kind::Object(members) => members.is_empty(),
            Kind::Streamed => false,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text { text, .. } => Some(text),
            _ => None,
        }
    }

    /// This as a short name, such as a model's or a level's.
    pub fn label(&self) -> Box<str> {
        match (self.as_text(), self.token().symbol) {
            (Some(text), _) => text.into(),
            (_, Symbol::Empty) => "".into(),
            (_, Symbol::Number(number)) => number.to_string().into(),
            (_, Symbol::Char(symbol)) => symbol.to_string().into(),
            (_, Symbol::Junk(word)) => word,
        }
    }

    pub fn as_list(&self) -> Option<&[Value<'a>]> {
        match &self.kind {
            Kind::List(items) => Some(items),
            _ => None,
        }
    }

    /// What this is as one cell.
    pub fn token(&self) -> RawCell {
        let symbol = match &self.kind {
            Kind::Scalar(symbol) => symbol.clone(),
            Kind::Text { text, .. } => Symbol::of_word(text),
            Kind::List(_) | Kind::Streamed => Symbol::Junk("[…]".into()),
            Kind::Object(_) => Symbol::Junk("{…}".into()),
        };
        RawCell { symbol, pos: self.pos }
    }

    fn is_cell(&self) -> bool {
        match &self.kind {
            Kind::Scalar(symbol) => !matches!(symbol, Symbol::Junk(_)),
            Kind::Text { text, .. } => {
                text.len() < 4 && !matches!(Symbol::of_word(text), Symbol::Junk(_))
            }
            _ => false,
        }
    }

    /// The cells of a list that is mostly single cells.
    pub fn as_cells(&self) -> Option<&[Value<'a>]> {
        self.as_list().filter(|items| mostly(items, Self::is_cell))
    }

    /// What this is as one row: a list of cells, or a string of them.
    fn row(&self) -> Vec<RawCell> {
        match &self.kind {
            Kind::List(items) => items.iter().map(Self::token).collect(),
            Kind::Text { text, verbatim } => {
                let mut tokens = grid::tokens(text, self.pos);
                tokens.iter_mut().filter(|_| !verbatim).for_each(|token| token.pos = self.pos);
                tokens
            }
            _ => vec![self.token()],
        }
    }

    /// How many cells this has as a row, if it looks like one.
    fn width(&self, options: &Options) -> Option<usize> {
        match &self.kind {
            Kind::List(_) => self.as_cells().map(<[_]>::len),
            Kind::Text { text, .. }
                if !text.contains('\n') && grid::is_mostly_cells(text, options) =>
            {
                Some(self.row().len())
            }
            _ => None,
        }
    }

    /// Whether this is meant to be one board, however damaged, or several.
    pub fn holds_cells(&self, options: &Options) -> bool {
        let fewest = options.known_size().map_or(12, |size| (size * size).min(12));
        match &self.kind {
            Kind::Text { text, .. } => grid::holds_cells(text, fewest, options),
            Kind::List(items) => match self.as_cells() {
                Some(cells) => cells.len() >= fewest,
                None => {
                    let widths = items.iter().take(255).filter_map(|item| item.width(options));
                    widths.filter(|width| width * width >= fewest).sum::<usize>() >= fewest
                        || items.iter().any(|item| item.holds_cells(options))
                }
            },
            Kind::Object(members) => members.iter().any(|(_, value)| value.holds_cells(options)),
            Kind::Streamed => true,

            Kind::Scalar(_) => false,
        }
    }

    /// Whether `items` are several boards, rather than the rows or the cells of one.
    ///
    /// # Errors
    /// If they could be either, as 16 lists of 16 small values could.
    pub fn are_boards(items: &[Self], options: &Options) -> Result<bool, Fault> {
        if items.is_empty() || mostly(items, Self::is_cell) {
            return Ok(false);
        }
        let first = &items[..items.len().min(300)];
        let widths: Vec<_> = first.iter().filter_map(|item| item.width(options)).collect();
        let Some(width) =
            commonest(widths.iter().copied()).filter(|_| widths.len() * 2 > first.len())
        else {
            return Ok(true);
        };
        let rows: Vec<_> = first.iter().map(|item| item.row()).collect();
        let rows: Vec<_> = rows.iter().map(Vec::as_slice).collect();
        let are_boards = grid::are_boards(&rows, width, options.known_size());
        let is_square = items.len() == width && options.known_size().is_none();
        if !are_boards || !is_square || items[0].as_text().is_some() {
            return Ok(are_boards);
        }
        // Real puzzles have clues, so an empty row settles it.
        if rows.iter().any(|row| row.iter().all(|token| token.symbol.apparent_value() <= 0)) {
            return Ok(false);
        }
        Err(two_readings(items[0].pos, width))
    }

    /// Reads this as exactly one board, of side `size` if that is given.
    pub fn draft(&self, size: Option<usize>, options: &Options) -> Result<RawBoard, Fault> {
        match &self.kind {
            Kind::Text { text, verbatim: true } => grid::only_board(text, self.pos, size, options),
            Kind::Text { text, verbatim: false } => grid::only_board(text, self.pos, size, options)
                .map(|draft| draft.pinned(self.pos))
                .map_err(|fault| Fault { start: self.pos, pos: self.pos, ..fault }),
            Kind::List(items) if items.is_empty() || self.as_cells().is_some() => {
                RawBoard::flat(self.row(), self.pos, size, options)
            }
            Kind::List(items) => match &items[..] {
                [only] if size != Some(1) => only.draft(size, options),
                _ => {
                    let rows: Vec<_> = items.iter().take(256).map(|item| item.row()).collect();
                    let rows = items.iter().zip(&rows).map(|(item, row)| (item.pos, &row[..]));
                    RawBoard::grid(&rows.collect::<Vec<_>>(), size)
                }
            },
            Kind::Scalar(Symbol::Empty) => {
                Err(Fault::new(self.pos, "expected a board, found nothing"))
            }
            Kind::Scalar(symbol) => {
                let message = "expected a board as text or a list, found the number or word";
                Err(Fault::new(self.pos, format!("{message} {}", symbol.quoted())))
            }
            _ => Err(Fault::new(self.pos, "expected one board, found an object or a long list")),
        }
    }
}

/// A square of side `width` whose rows could each be a board.
pub(crate) fn two_readings(pos: Pos, width: usize) -> Fault {
    let side = side_of(width).unwrap_or(width);
    let readings = format!("one {width}×{width} board or {width} boards of {side}×{side}");
    Fault::unsettled(pos, format!("this could be {readings}: pass --size {width} or --size {side}"))
}

fn mostly<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    let first = &items[..items.len().min(300)];
    first.iter().filter(|item| test(item)).count() * 2 > first.len()
}
